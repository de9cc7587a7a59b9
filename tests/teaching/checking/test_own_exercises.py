import itertools
import pickle

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from widget2048 import Board, check, watch
from widget2048.drawing.graphics import Text
from widget2048.teaching.checking import trial
from widget2048.teaching.checking.hints import difference_hint
from widget2048.teaching.checking.report import draw_parts
from widget2048.values.equality import same

from ...examples import cell_text


def reverse(row):
    return row[::-1]


def rotate(rows):
    return [list(column) for column in zip(*rows[::-1], strict=True)]


def places(rows):
    return [(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value]


def drawn(report):
    picture = draw_parts(report.failure.parts, report.failure.are_tiles)
    return [graphic.text for graphic in picture.graphics if isinstance(graphic, Text)]


@pytest.mark.parametrize(
    ("answer", "model", "inputs"),
    [
        (lambda row: np.flip(row), reverse, None),
        (lambda rows: np.rot90(rows, -1), rotate, "boards"),
        (lambda rows: Board(rotate(rows)), lambda rows: np.rot90(rows, -1), "boards"),
        (lambda rows: np.argwhere(rows), places, "boards"),
        (lambda rows: places(rows)[::-1], lambda rows: set(places(rows)), "boards"),
        (lambda row: np.any(row), any, "rows"),
        (lambda row: sum(x / 10 for x in row), lambda row: sum(row) / 10, "rows"),
        (lambda a, b: sorted(b + a), lambda a, b: sorted(a + b), [([3], [-1, 2.5]), ([], [])]),
        (lambda word: word[::-1], reverse, ["abc", ""]),
        (lambda row: row[0] if row else None, lambda row: next(iter(row), None), "rows"),
    ],
)
def test_right_answers_pass_in_any_form(answer, model, inputs):
    lengths = None if isinstance(inputs, list) else [0, 1, 2, 3]
    assert check(answer, model, inputs=inputs, lengths=lengths)


def shared(rows):
    new = [[0] * len(rows)] * len(rows[0])
    for r, row in enumerate(rotate(rows)):
        new[r][:] = row
    return new


@pytest.mark.parametrize(
    ("answer", "model", "words"),
    [
        (lambda rows: print(rows), rotate, "Nothing was returned"),
        (lambda rows: rows.reverse() or rotate(rows[::-1]), rotate, "input was changed"),
        (shared, rotate, "one and the same list"),
        (lambda rows: rotate(rows)[1:], rotate, "shape is wrong"),
        (lambda rows: rotate(rows) if len(rows) == len(rows[0]) else rows, rotate, "on its side"),
        (lambda rows: iter(rotate(rows)), rotate, "iterator"),
        (lambda rows: places(rows)[::-1], places, "their order is not"),
        (lambda rows: places(rows)[1:], places, "length is wrong"),
        (lambda rows: len(rows) - 1, len, "too small"),
        (lambda rows: True, lambda rows: 1, "not a number"),
        (lambda rows: "no", any, "neither True nor False"),
        (lambda rows: rows[9], rotate, "index is outside"),
        (lambda: 0, rotate, "It takes (), but it gets 1 argument: (rows)"),
    ],
)
def test_general_hints(answer, model, words):
    report = check(answer, model, inputs="boards", lengths=[2, 3])
    assert words in report.failure.hint
    assert cell_text(pickle.loads(pickle.dumps(report))) == cell_text(report)


cells = st.lists(st.integers(-2, 2), max_size=4)
results = cells | st.lists(cells, min_size=1, max_size=3)


@given(results, results)
def test_a_general_hint_is_true(expected, got):
    assume(got != expected)
    assert not same(got, expected)
    hint = difference_hint(expected, got)
    if "length is wrong" in hint or "shape is wrong" in hint:
        assert len(got) != len(expected)
    elif "at index" in hint:
        index = int(hint.split("at index ")[1][0])
        assert got[:index] == expected[:index]
        assert f"you have {got[index]}, not {expected[index]}." in hint
    elif "at row" in hint:
        r, c = (int(hint.split(word)[1][0]) for word in ("at row ", "column "))
        assert f"you have {got[r][c]}, not {expected[r][c]}." in hint
    else:
        assert list(map(len, got)) != list(map(len, expected))


def test_the_simplest_input_is_shown_and_the_teachers_list_is_left_alone():
    inputs = [[5, 3, 1, 0], [], [3, 1], [7]]
    report = check(lambda row: row.sort(), sorted, inputs=inputs)
    assert report.failure.given == [7]
    assert inputs == [[5, 3, 1, 0], [], [3, 1], [7]]


def test_what_is_not_a_tile_is_shown_as_what_it_is():
    assert drawn(check(lambda row: row, sorted, inputs=[[3, 0]])).count("0") == 3
    assert "0" not in drawn(check(lambda row: row, sorted, inputs=[[2, 0]]))


def test_in_place():
    def sort_and_count(row):
        row.sort()
        return row.count(0)

    for model in (sorted, list.sort):
        assert check(lambda row: row.sort(), model, in_place=True, lengths=[3])
        assert "In place means" in check(sorted, model, in_place=True, lengths=[3]).failure.hint
    assert check(sort_and_count, sort_and_count, in_place=True, lengths=[3])
    assert "must also return 2" in str(check(list.sort, sort_and_count, in_place=True, lengths=[3]))


def test_none_for_empty_reaches_the_model_too():
    report = check(lambda row: row, reverse, empty=None)
    assert report.failure.expected == [None, None, None, 2]


def test_the_teachers_hint():
    def hint_of(hint, answer=list):
        return check(answer, reverse, hint=hint, lengths=[2]).failure.hint

    assert hint_of("Start at the end.") == "Start at the end."
    assert hint_of(lambda *facts: str(facts)) == "([2, 0], [0, 2], [2, 0])"
    assert hint_of(lambda *_: None) == hint_of(None)
    assert hint_of(lambda *_: 1 / 0).endswith("since it raised ZeroDivisionError.")
    assert "Nothing was returned" in hint_of("Start at the end.", print)
    assert check(list, "slide", hint="Mine.").failure.hint == "Mine."


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"exercise": lambda row: row[0]}, r"in the exercise.*\(\[\]\) raised IndexError"),
        ({"exercise": list.sort, "in_place": "allowed"}, "give in_place=True"),
        ({"exercise": print}, "Add a return"),
        ({"inputs": "row"}, "inputs must be"),
        ({"inputs": 4}, "inputs must be"),
        ({"inputs": []}, "from 1 to"),
        ({"inputs": iter(list, None)}, "from 1 to"),
        ({"exercise": "slide", "inputs": "rows"}, "an exercise of your own"),
        ({"hint": 3}, "hint must be"),
        ({"forbid": [sorted]}, "in quotes"),
        ({"forbid": ["if"]}, "not a name"),
        ({"forbid": ["sortd"]}, "Did you mean 'sort"),
        ({"forbid": ["heapq.heappuhs"]}, "Did you mean 'heappush"),
        ({"inputs": [[1]], "lengths": [1]}, "lengths= would do nothing"),
        ({"inputs": "lists", "empty": None}, "empty=None would do nothing"),
        ({"inputs": lambda size: size}, "not a list of inputs"),
        ({"inputs": lambda size: [1 / size]}, "size 0, that function raised ZeroDivisionError"),
        ({"in_place": "yes"}, '"allowed"'),
        ({"exercise": "slide", "accept": max}, "an exercise of your own"),
        ({"accept": lambda *_: False}, "refuses the model's answer"),
        ({"accept": lambda got: True}, "raised TypeError"),
        ({"exercise": lambda row: itertools.count()}, "over 1,000,000 items"),
    ],
)
def test_a_faulty_exercise_is_the_teachers_error(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        check(lambda row: 1 / 0, **{"exercise": reverse, **options})


def empty_places(rows):
    return {(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if not value}


@pytest.mark.parametrize(
    ("answer", "model", "hint"),
    [
        (lambda rows: {(c, r) for r, c in empty_places(rows)}, empty_places, "Yours lacks (0, 1)."),
        (lambda rows: [(0, 1), (9, 9)], empty_places, "Yours has (9, 9), which does not belong."),
        (lambda rows: [(0, 1)] * 2, empty_places, "An item comes more than once in yours."),
        (
            lambda rows: {"a": 1, "b": 3},
            lambda rows: {"a": 1, "b": 2},
            "For 'b' you have 3, not 2.",
        ),
        (lambda rows: {}, lambda rows: {"a": 1}, "The keys are wrong. Yours lacks 'a'."),
        (lambda rows: [[0, 0]] * 2, lambda rows: [[0, 0], [0, 0]], "Several of your rows are one"),
    ],
)
def test_sets_dictionaries_and_shared_rows(answer, model, hint):
    assert check(answer, model, inputs=[[[2, 0], [4, 8]]]).failure.hint.startswith(hint)
    assert check(model, model, inputs=[[[2, 0], [4, 8]]])


def test_two_nested_loops_fit_a_long_input(monkeypatch):
    def count_pairs(row):
        pairs = 0
        for one in row:
            for other in row:
                pairs += one < other
        return pairs

    monkeypatch.setattr(trial, "RESERVE_LINES", 0)
    assert check(count_pairs, count_pairs, inputs=[list(range(150))])


def nth(number, row):
    return row[number]


def test_a_watch_line_is_offered_only_if_it_runs():
    def last_line(*arguments):
        return str(check(lambda number, row: -1, nth, inputs=[arguments])).splitlines()[-1]

    stepper = eval(last_line(1, [5, 6]), {"watch": watch, "your_function": nth})
    assert "nth(1, [5, 6]) returned 6" in repr(stepper)
    assert "watch" not in last_line(1, list(range(999)))
    assert "watch" not in last_line(1, [0, object()])


def test_the_model_is_never_blamed_for_an_answer_or_its_inputs():
    assert str(check(lambda *_: 0, nth, inputs=[(0, [5])])).startswith("Failed: your function was")
    with pytest.raises(ValueError, match="give a tuple of arguments"):
        check(nth, nth)
