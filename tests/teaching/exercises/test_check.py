import random
import re
from collections import deque
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from widget2048 import Board, check, merge, remove_zeros, slide
from widget2048.model.row_hints import line_hint
from widget2048.model.steps import points

from ...examples import MISTAKES, cell_text, merges_twice, rows, small_tiles


def move(rows, direction):
    return Board(rows).slide(direction).to_list()


def is_over(rows):
    return not Board(rows).legal_moves


def spawn(rows, choose=random.choice):
    board = Board(rows)
    if not board.empty_cells:
        return rows
    return board.with_tile(*choose(board.empty_cells), random.choice([2, 4])).to_list()


def retrying_spawn(rows):
    new = [list(row) for row in rows]
    while True:
        r, c = random.randrange(len(new)), random.randrange(len(new[0]))
        if not new[r][c]:
            new[r][c] = 2
            return new


def recursive_spawn(rows):
    r, c = random.randrange(len(rows)), random.randrange(len(rows[0]))
    if not rows[r][c]:
        return Board(rows).with_tile(r, c, 4)
    return rows if all(map(all, rows)) else recursive_spawn(rows)


RIGHT = {
    "remove_zeros": remove_zeros,
    "merge": merge,
    "slide": slide,
    "points": points,
    "move": move,
    "spawn": spawn,
    "is_over": is_over,
}


@pytest.mark.parametrize("exercise", RIGHT)
def test_right_solutions_pass_with_a_fixed_text(exercise):
    report = check(RIGHT[exercise], exercise)
    assert report
    assert (report.score, report.failure) == (1, None)
    assert cell_text(report) == f"Passed: {exercise} was right on every input."


@pytest.mark.parametrize("exercise", ["slide", "move", "spawn"])
@pytest.mark.parametrize("kind", [tuple, deque, np.array, lambda x: np.array(x, dtype=float)])
def test_any_kind_of_list_passes(exercise, kind):
    assert check(lambda *given: kind(RIGHT[exercise](*given)), exercise, lengths=[0, 1, 2, 3])


def test_other_right_solutions_pass():
    assert check(lambda row: np.int32(points(row)), "points", lengths=[4])
    assert check(lambda rows: np.bool_(is_over(rows)), "is_over")
    assert check(lambda rows: rows if all(map(all, rows)) else retrying_spawn(rows), "spawn")
    assert check(recursive_spawn, "spawn")
    generator = np.random.default_rng()
    assert check(lambda rows: spawn(rows, lambda xs: xs[generator.integers(len(xs))]), "spawn")
    assert check(lambda row: slide(row) if len(row) == 4 else None, lengths=[4])


@pytest.mark.real_budgets
@pytest.mark.slow
def test_our_budgets_admit_a_table_and_end_a_loop():
    table = {}

    def with_table(row):
        while len(table) < 100_000:
            table[len(table)] = 0
        return slide(row)

    assert check(with_table, lengths=[2])
    assert "did not finish" in cell_text(check(retrying_spawn, "spawn"))


@pytest.mark.parametrize("exercise", RIGHT)
def test_courses_with_none_and_in_place(exercise):
    def nones(value):
        return [nones(x) if isinstance(x, list) else x or None for x in value]

    def in_place(cells, *direction):
        assert 0 not in cells
        result = RIGHT[exercise](cells, *direction)
        if not isinstance(result, list):
            return result
        cells[:] = nones(result)

    assert check(in_place, exercise, lengths=[2, 3], empty=None, in_place=True)


@pytest.mark.slow
def test_the_wrong_convention_is_named():
    assert "written None here, not 0" in check(slide, empty=None).failure.hint
    assert check(slide, empty=None).failure.given == [2, None, None, None]
    assert "In place means" in check(lambda row: print(row), in_place=True).failure.hint
    assert "In place means" in check(slide, in_place=True).failure.hint


def deletes_while_advancing(row):
    row = list(row)
    for i in range(len(row)):
        if row[i] == 0:
            row.append(row.pop(i))
    return remove_zeros(merge(row))


def skips_the_last_pair(row):
    packed = remove_zeros(row)
    return remove_zeros(merge(packed[:-1]) + packed[-1:])


def leaves_a_gap(row):
    """After a merge it pulls up only the next tile."""
    row = merge(remove_zeros(row))
    if len(row) > 2 and not row[1]:
        row[1], row[2] = row[2], 0
    return row


def runs_past_the_end(row):
    return [row[i + 1] for i in range(len(row))] if len(row) == 1 else slide(row)


BUGS = {
    "a merged tile merges again": (merges_twice, "merged twice"),
    "no zeros removed before merging": (
        lambda r: remove_zeros(merge(r)),
        "only empty cells between",
    ),
    "zeros deleted while the index advances": (deletes_while_advancing, "only empty cells between"),
    "a gap is left after merging": (leaves_a_gap, "A gap is left"),
    "merges from the wrong end": (lambda r: remove_zeros(slide(r[::-1])[::-1]), "the wrong end"),
    "the last pair is skipped": (skips_the_last_pair, "did not merge. Every pair"),
    "length 4 is hard-coded": (lambda r: [*slide(r), 0, 0, 0, 0][:4], "length is wrong"),
    "an index runs past the end": (runs_past_the_end, "index is outside"),
}


@pytest.mark.parametrize("case", MISTAKES, ids=lambda case: case["mistake"])
def test_real_mistakes_get_a_fitting_hint(case):
    bug, words = BUGS[case["mistake"]]

    def only_there(row):
        return bug(row) if row == case["given"] else slide(row)

    failure = check(only_there, lengths=[len(case["given"])]).failure
    assert (failure.given, failure.got, failure.expected) == (
        case["given"],
        case["got"],
        case["expected"],
    )
    assert words in failure.hint
    assert words in check(bug).failure.hint


def test_the_simplest_row_of_four_comes_first():
    assert check(merges_twice).failure.given == [4, 2, 2, 0]
    assert check(lambda row: row).failure.given == [0, 2, 0, 0]


def compares_with_is(row):
    row = remove_zeros(row)
    for i in range(len(row) - 1):
        if row[i] is row[i + 1]:
            row[i : i + 2] = 2 * row[i], 0
    return remove_zeros(row)


def changes_its_input(row):
    row[:] = slide(row)
    return row


def move_into_shared_rows(rows, direction):
    new = [[0] * len(rows[0])] * len(rows)
    for r, row in enumerate(move(rows, direction)):
        new[r][:] = row
    return new


def spawn_into_shallow_copy(rows):
    new = list(rows)
    for row, fresh in zip(new, spawn(rows), strict=True):
        row[:] = fresh
    return new


def turned(rows):
    return [list(column) for column in zip(*rows, strict=True)]


SYMPTOMS = [
    ("slide", compares_with_is, "pair of (1024|2048)s did not merge"),
    ("slide", changes_its_input, "The input was changed"),
    ("slide", lambda row: row.sort(), "Nothing was returned, and the input was changed"),
    ("slide", lambda row: print(slide(row)), "Nothing was returned"),
    ("slide", lambda row: (slide(row), points(row)), "tuple"),
    ("slide", lambda row: iter(slide(row)), "iterator"),
    ("slide", lambda row: str(slide(row)), "not a list"),
    ("slide", lambda row: [slide(row)], "A cell holds"),
    ("slide", lambda row: slide(row[::-1])[::-1], "at the wrong end"),
    ("slide", lambda row: [max(row), 0, 0, 0], "was lost"),
    ("slide", lambda row: [2 * x for x in slide(row)], "appeared or grew"),
    ("slide", lambda row: [sum(row), 0, 0, 0], "Only equal tiles"),
    ("slide", lambda row: [x for x in slide(row) if x], "length is wrong"),
    ("slide", lambda row, extra: row, "could not be called"),
    ("remove_zeros", slide, "only moves tiles"),
    ("merge", slide, "gap after a merge was closed"),
    ("merge", lambda row: merge(row[::-1])[::-1], "wrong cell"),
    ("points", lambda row: points(row) // 2, "half"),
    ("points", lambda row: points(row) // (1 + (row == [2] * 4)), "this row has 2"),
    ("move", lambda rows, d: move(rows, d) if d == "left" else None, "for a move to the right"),
    ("spawn", lambda rows: spawn(rows) if Board(rows).empty_cells[0] else 0, "board is full"),
    ("is_over", lambda rows: is_over(rows) or Board(rows).max_tile == 2048, "goes on"),
    ("points", sum, "Nothing merges"),
    ("points", lambda row: points(row) if merge(row) != row else 0, "across empty cells"),
    ("points", lambda row: (slide(row), points(row)), "points alone"),
    ("move", lambda rows, _: move(rows, "left"), "to the right, but this is a move to the left"),
    ("move", lambda rows, d: turned(move(rows, d)), "turned"),
    ("move", move_into_shared_rows, "one and the same list"),
    ("move", lambda rows, d: (move(rows, d), 0), "tuple"),
    ("move", lambda rows, d: spawn(move(rows, d)), "appeared"),
    ("move", lambda rows, d: move(move(rows, d), d), "(Row|Column) 1: A tile merged twice"),
    ("move", lambda rows, d: [row[: len(rows)] for row in move(rows, d)], "length of row 0"),
    ("spawn", retrying_spawn, "never ends"),
    ("spawn", lambda rows: spawn(rows, min), "no tile ever appeared at row 0, column 1"),
    ("spawn", lambda rows: spawn(spawn(rows)), "2 tiles appeared"),
    ("spawn", lambda rows: rows, "No tile appeared"),
    ("spawn", lambda rows: [[8, *rows[0][1:]], *rows[1:]], "neither a 2 nor a 4"),
    (
        "spawn",
        lambda rows: spawn(rows, lambda cells: random.choice([(0, 0), *cells])),
        "was changed",
    ),
    ("spawn", lambda rows: spawn(rows) if not all(map(all, rows)) else rows[::-1], "full board"),
    ("spawn", spawn_into_shallow_copy, "input was changed"),
    ("is_over", lambda rows: all(map(all, rows)), "side by side"),
    ("is_over", lambda rows: is_over([[x or 64 for x in row] for row in rows]), "empty cell"),
    ("is_over", lambda rows: all(all(r) and slide(r) == r for r in rows), "one above the other"),
    (
        "is_over",
        lambda rows: is_over([[*row, row[0]] for row in rows]) and is_over(rows),
        "is over",
    ),
    ("is_over", lambda rows: "yes", "neither True nor False"),
]


@pytest.mark.parametrize(("exercise", "fn", "words"), SYMPTOMS, ids=[s[2] for s in SYMPTOMS])
def test_symptoms(exercise, fn, words):
    report = check(fn, exercise)
    assert not report
    assert 0 <= report.score < 1
    assert re.search(words, report.failure.hint)
    assert report.failure.hint in cell_text(report)
    assert report.failure.hint.splitlines()[0] in repr(report)
    assert len(repr(report)) <= 240


@given(rows, st.data())
def test_a_hint_is_true_of_any_wrong_answer(row, data):
    expected = slide(row)
    others = st.lists(small_tiles, max_size=9)
    got = data.draw(
        others | st.permutations(expected) | st.permutations(row) | st.just(slide(expected))
    )
    assume(got != expected)
    hint, tiles = line_hint("slide", row, expected, got), [x for x in got if x]
    claims = {
        "length is wrong": len(got) != len(row),
        "lost": sum(got) < sum(row),
        "appeared": sum(got) > sum(row),
        "gap is left": got != remove_zeros(got),
        "at the wrong end.": got[0:1] == [0] or len(tiles) == len([x for x in expected if x]),
        "did not merge": merge(tiles) != tiles,
        "merged twice": len(tiles) <= len([x for x in row if x]) - 2,
        "changed order": sorted(got) == sorted(expected),
        "not made from neighbours": not set(accumulate(tiles)) <= set(accumulate(row)),
        "Only equal tiles merge": len(tiles) < len([x for x in row if x]),
        "began at the wrong end": any(row.count(x) >= 3 for x in row if x),
    }
    made = [is_true for words, is_true in claims.items() if words in hint]
    assert made, f"nothing known is claimed in {hint!r}"
    assert all(made)


def test_the_same_function_gets_the_same_report_and_random_is_left_alone():
    def sometimes(rows):
        return spawn(rows) if random.random() < 0.99 and np.random.rand() < 0.99 else rows

    random.seed(1)
    first = check(sometimes, "spawn")
    assert random.random() == random.Random(1).random()
    assert 0 < first.score < 1
    assert check(sometimes, "spawn") == first


def test_a_list_that_outlives_the_call_is_reported_as_it_was():
    result = []

    def accumulates(row):
        result.extend(slide(row))
        return result

    assert check(accumulates, lengths=[2]).failure.got == [2, 0, 2, 0]


def test_a_nearly_right_function_scores_more():
    assert check(lambda row: row).score < check(merges_twice).score < 1


def test_an_unwritten_function_says_so():
    def raises(row):
        raise NotImplementedError

    def passes(row):
        """To do."""

    for fn in (raises, passes):
        assert (cell_text(check(fn)), check(fn).score) == (f"{fn.__name__} is not written yet.", 0)
    assert (
        cell_text(check(lambda row: raises(row)))
        == "your function needs raises, which is not written yet."
    )


def test_a_failed_assert_gives_the_reason():
    names = {"check": check, "wrong": merges_twice}
    with pytest.raises(AssertionError, match=r"(?s)given: +\[4, 2, 2, 0\].*merged twice"):
        exec("assert check(wrong)", names)  # as nbgrader and Otter run it
    with pytest.raises(AssertionError, match=r"merged twice.*Given \[4, 2, 2, 0\]"):
        assert check(merges_twice)
    names["report"] = check(merges_twice)
    exec("assert not report; assert report or True\nif report: 1 / 0", names)
    with pytest.raises(AssertionError, match=r"^mine$"):
        exec("assert report, 'mine'", names)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"fn": [2, 0]}, "without brackets"),
        ({"exercise": "slid"}, "not an exercise"),
        ({"lengths": 4}, r"\[4\]"),
        ({"lengths": []}, "nothing to try"),
        ({"lengths": [0], "exercise": "move"}, "nothing to try"),
        ({"lengths": [99]}, "99"),
        ({"empty": ""}, "empty"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        check(**{"fn": slide, **arguments})
