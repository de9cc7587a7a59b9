import numpy as np
import pytest

from widget2048 import check, cost, remove_zeros, slide

from ...examples import cell_image, cell_text
from . import textbook
from .textbook import BOOK, searches


@pytest.mark.parametrize(
    ("fn", "inputs", "steps", "memory"), BOOK, ids=[x[0].__name__ for x in BOOK]
)
def test_the_growth_is_the_textbooks(fn, inputs, steps, memory):
    found = cost(fn, inputs=inputs)
    assert (found.growth, found.memory) == (steps, memory)


def test_the_costliest_line_is_named_with_its_reason():
    found = cost(textbook.merge_sort_by_popping, textbook.kadane)
    first, line, reason, second, *_ = cell_text(found).splitlines()
    assert first == "merge_sort_by_popping: its steps grow like n^2, and its memory grows like n."
    assert "left.pop(0)" in line
    assert "pop() moves every item" in reason
    assert second.startswith("kadane: its steps grow like n,")
    colors = {color for _, color in cell_image(found).getcolors()}
    assert {(198, 40, 40), (21, 101, 192)} <= colors


def test_the_steps_are_exact_and_the_function_is_left_as_it_was():
    code, known = textbook.linear_search.__code__, dict(textbook.stairs.__defaults__[0])
    assert cost(textbook.linear_search, inputs=searches).steps[256] == 257
    cost(textbook.stairs, inputs=textbook.number)
    assert (textbook.linear_search.__code__, textbook.stairs.__defaults__[0]) == (code, known)


def hides_it(values):
    try:
        return np.convolve(values, values)
    except BaseException:
        return values


def endless_when_long(values):
    while len(values) > 20:
        pass


@pytest.mark.parametrize(
    ("fn", "words"),
    [
        (hides_it, "It calls convolve, and the work in there cannot be counted"),
        (lambda values: slide([2] * len(values)), "It calls slide"),
        (eval("lambda values: 0"), "whose source is missing"),
        (lambda values: values[99], "size 8, it raised IndexError"),
        (endless_when_long, "size 24, it took too many steps"),
    ],
)
def test_it_never_guesses(fn, words):
    found = cost(fn)
    assert (found.growth, found.memory) == (None, None)
    assert words in cell_text(found)


def has(values, target):
    return target in values


def pack_by_swapping(row):
    free = 0
    for i in range(len(row)):
        if row[i]:
            row[free], row[i] = row[i], row[free]
            free += 1


def pack_by_writing(row):
    free = 0
    for tile in (value for value in row if value):
        row[free], free = tile, free + 1
    while free < len(row):
        row[free], free = 0, free + 1


def pack_by_copying(row):
    row[:] = [value for value in row if value] + [0] * row.count(0)


@pytest.mark.parametrize("growth", ["log n", "O(log n)", "O(log(n))", "logn", "n**2", "O(n²)"])
def test_a_right_and_quick_answer_passes(growth):
    assert check(textbook.recursive_search, textbook.linear_search, inputs=searches, growth=growth)


def test_a_slow_answer_fails_with_the_line_but_a_wrong_result_comes_first():
    report = check(has, has, inputs=searches, growth="log n")
    assert (bool(report), report.score) == (False, 0)
    assert "steps grow like n.\nin has, line" in cell_text(report)
    assert "<img" in report._repr_mimebundle_()[0]["text/html"]
    assert "should be True" in str(check(lambda v, t: -1 in v, has, inputs=searches, growth="1"))


def test_in_place_means_no_copy():
    options = {"in_place": True, "memory": "1", "lengths": [3]}
    for fn in (pack_by_swapping, pack_by_writing):
        assert check(fn, "remove_zeros", **options)
    assert "memory grows like n.\nin pack_by_copying" in str(
        check(pack_by_copying, "remove_zeros", **options)
    )
    assert "cannot be counted" in str(check(remove_zeros, "remove_zeros", growth="n", lengths=[3]))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"growth": "fast"}, "must be one of"), ({"inputs": [[1]], "memory": "1"}, "of any size")],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        check(
            max,
            max,
            **{"inputs": "lists", "lengths": None if "inputs" in options else [1], **options},
        )
