"""Mistakes and conventions of real solutions, and what each one is told."""

import random

import pytest

from widget2048 import Board, Game, check, remove_zeros, slide, watch

from ...examples import cell_text


def skips_the_last_cell(row):
    tiles = [value for value in row[:-1] if value]
    row[:-1] = tiles + [0] * (len(row[:-1]) - len(tiles))


def only_left_and_no_merge(rows, direction):
    if direction == "left":
        return [remove_zeros(row) for row in rows]


def keeps_the_raise(row):
    row[:] = remove_zeros(row)
    raise NotImplementedError()


def tries_again(rows):
    board = Board(rows)
    while True:
        r, c = random.randrange(len(rows)), random.randrange(len(rows[0]))
        if not rows[r][c]:
            return board.with_tile(r, c, 2)


def test_a_gap_in_place_is_a_gap():
    hint = check(skips_the_last_cell, "remove_zeros", in_place=True).failure.hint
    assert hint.startswith("A gap is left")


def test_directions_come_in_turn_and_right_is_never_praise():
    assert check(only_left_and_no_merge, "move").failure.direction == "left"
    report = check(lambda rows, _: Board(rows).slide("left"), "move", lengths=[4])
    text = f"{cell_text(report)} {report!r}".replace("to the right", "").replace("'right'", "")
    assert report.failure.direction == "right"
    assert "right" not in text


def test_a_leftover_raise_is_named():
    text = cell_text(check(keeps_the_raise, "remove_zeros", in_place=True, lengths=[2]))
    assert "in keeps_the_raise, line 24: raise NotImplementedError()" in text
    assert "delete the line" in text


def test_an_endless_retry_hears_of_the_full_board():
    assert "This board is full" in check(tries_again, "spawn", lengths=[2]).failure.hint


def in_place(row):
    row[:] = slide(row)
    return row


def only_left_and_up(rows):
    return all(slide(list(line)) == list(line) for line in [*rows, *zip(*rows, strict=True)])


def four_nones_in_place(row):
    row[:] = [tile or None for tile in slide([row[i] for i in range(4)])]


@pytest.mark.parametrize(
    ("fn", "asked", "words", "options"),
    [
        (lambda row: slide([row[i] for i in range(4)]), {}, "not have 4 cells", {"lengths": [4]}),
        (lambda row: slide([row[0], *row[1:]]), {}, "not empty", {"lengths": [1, 2, 3, 4]}),
        (in_place, {}, "changes the list", {"in_place": "allowed"}),
        (slide, {"in_place": True}, "returns a new list", {"in_place": False}),
        (lambda row: [x or None for x in slide(row)], {}, "takes None", {"empty": None}),
        (four_nones_in_place, {}, "4 cells", {"lengths": [4], "empty": None, "in_place": True}),
    ],
)
def test_another_convention_is_named_and_an_option_accepts_it(fn, asked, words, options):
    asked = {"lengths": range(5), **asked}
    hint = check(fn, **asked).failure.hint
    assert words in hint
    assert "teacher" not in hint
    assert check(fn, **{**asked, **options})


@pytest.mark.parametrize(
    ("exercise", "fn", "words"),
    [
        ("is_over", lambda rows: bool(Board(rows).legal_moves), "the other way round"),
        ("move", lambda rows, way: Game(rows, seed=1).play([way]).board, "also adds a new tile"),
        ("is_over", only_left_and_up, 'only two of the four moves, "left" and "up".'),
        ("move", lambda rows: rows, "takes (rows), but it gets 2 arguments: (rows, direction)"),
        ("slide", lambda row: slide(row[::-1])[::-1], "towards the end of the row"),
    ],
)
def test_another_task_is_named(exercise, fn, words):
    assert words in check(fn, exercise, lengths=[2, 3]).failure.hint


def test_a_wrong_function_is_not_called_correct():
    for fn in (remove_zeros, skips_the_last_cell, lambda row: slide(slide(row))):
        assert "except" not in check(fn, lengths=range(5)).failure.hint
    assert "except" not in check(lambda row: [*row, 0], lengths=[1]).failure.hint


def test_a_changed_input_is_shown_in_place_of_two_equal_results():
    assert cell_text(check(in_place, lengths=[2])).splitlines()[:3] == [
        "Failed: in_place was correct on 62% of the inputs.",
        "given:      [0, 2]",
        "changed to: [2, 0]",
    ]


def test_the_watch_line_runs_the_failing_input():
    report = check(only_left_and_no_merge, "move", lengths=[2])
    stepper = eval(cell_text(report).splitlines()[-1], {"watch": watch, **globals()})
    assert f"({report.failure.given}, 'left') returned {report.failure.got}" in cell_text(stepper)
