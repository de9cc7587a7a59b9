import functools
from collections import namedtuple
from heapq import nsmallest as smallest

import numpy as np
import pytest

import widget2048
from widget2048 import Board as Grid
from widget2048 import check

from ...examples import cell_text


def helper(row):
    row.sort()
    return row


def through_a_helper(row):
    return helper(list(row))


def under_another_name(row):
    return smallest(len(row), row)


def as_a_default(row, order=sorted):
    return order(row)


def in_a_comprehension(row):
    return next(sorted(each) for each in [row])


def on_an_item(row):
    rows = [list(row)]
    rows[0].sort(key=abs)
    return rows[0]


def from_a_library(row):
    return np.sort(row)


def sort(row):
    row = list(row)
    row.sort()
    return row


def renamed_class(row):
    Grid([[2]])
    return helper(list(row))


def looked_up(row):
    getattr(widget2048, "expl" + "ain")(row)
    return helper(list(row))


class Mine(Grid):
    pass


def a_subclass(row):
    Mine([[2]])
    return helper(list(row))


@pytest.mark.parametrize(
    ("fn", "name", "line"),
    [
        (through_a_helper, "sort", "in helper, line 16: row.sort()"),
        (under_another_name, "nsmallest", "return smallest("),
        (as_a_default, "sorted", "return order(row)"),
        (in_a_comprehension, "sorted", "in in_a_comprehension, line"),
        (on_an_item, "sort", "rows[0].sort(key=abs)"),
        (from_a_library, "sort", "np.sort(row)"),
        (sort, "sort", "row.sort()"),
        (renamed_class, "Board", "Grid([[2]])"),
        (looked_up, "explain", "getattr(widget2048"),
        (a_subclass, "Board", "Mine([[2]])"),
        (sorted, "sorted", ""),
    ],
)
def test_a_forbidden_name_fails_with_its_line(fn, name, line):
    assert check(fn, sorted, lengths=[2], forbid=["zip"])
    report = check(fn, sorted, lengths=[2], forbid=["zip", name])
    assert (bool(report), report.score) == (False, 0)
    for text in (cell_text(report), repr(report)):
        assert f"uses {name}, which this exercise forbids" in text
        assert line in text


def test_the_packages_function_is_no_answer():
    for fn in (widget2048.slide, functools.partial(widget2048.slide)):
        assert "uses slide" in str(check(fn, forbid=["slide"], lengths=[2]))
    assert check(lambda row: widget2048.slide(row), forbid=["merge"], lengths=[2])


class Board:
    def __init__(self, cells):
        self.cells = self.points = cells

    def pop(self):
        least = min(self.cells)
        self.cells.remove(least)
        return least


Game = namedtuple("Game", "points")


@functools.cache
def explain(value):
    return value


def with_own_names(row):
    sum, board = 0, Board(list(row))
    boards = [board]
    first = [board.pop() + sum + Game(0).points for _ in row[:1]]
    return first + [explain(boards[0].pop()) for _ in row[1:]]  # not sorted(row)


def test_what_the_student_wrote_is_never_forbidden():
    names = ["Board", "Game", "explain", "pop", "sum", "sorted", "points", "with_own_names"]
    assert check(with_own_names, sorted, lengths=[3], forbid=names)
    assert "uses remove" in str(check(with_own_names, sorted, lengths=[3], forbid=["remove"]))


@pytest.mark.parametrize("forbid", ["sort", "pop, sort", [".sort()"], {"list.sort"}])
def test_names_as_teachers_write_them(forbid):
    assert "uses sort" in str(check(through_a_helper, sorted, lengths=[2], forbid=forbid))


def test_forbidden_comes_before_wrong():
    assert "uses sort" in str(check(through_a_helper, "slide", lengths=[2], forbid=["sort"]))


@pytest.mark.parametrize(
    "line", ["row[::-1]", "row[1:]", "row[: len(row)]", "row[:] = row", "del row[0:0]", "slice(2)"]
)
def test_every_slice_is_seen_and_an_index_is_not(line):
    names = {}
    exec(f"def sliced(row):\n    {line}\n    return sorted(row)", names)
    assert "uses slice" in str(check(names["sliced"], sorted, lengths=[2], forbid=["slice"]))
    assert check(lambda row: row[0] + row[-1], sum, lengths=[2], forbid=["slice"])
