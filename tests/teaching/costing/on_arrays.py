"""NumPy code with its steps and its memory, which are model-labelled.

`python -m tests.benchmarks.arrays` compares the steps with timings.
"""

import copy
from functools import reduce
from itertools import accumulate

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def ordered(n):
    return [np.arange(n)]


def doubles_in_place(a):
    a *= 2


def clears_negatives(a):
    a[a < 0] = 0


def clears(grid):
    grid.flat = 0


def puts(a):
    for i in range(len(a)):
        np.put(a, i, 0)


def shifts(a):
    a[1:] += 1


def sorts(a):
    a.sort()


def grows(a):
    out = np.zeros(0)
    for x in a:
        out = np.concatenate([out, [x]])
    return out


def selection_sort(a):
    for i in range(len(a)):
        j = i + a[i:].argmin()
        a[[i, j]] = a[[j, i]]


def shrinks(a):
    while a.size:
        a = np.delete(a, 0)


def halves_a_view(a):
    while len(a) > 1:
        a = a[len(a) // 2 :]
    return a[0]


def halves_a_copy(a):
    while len(a) > 1:
        a = a[len(a) // 2 :].copy()
    return a[0]


def counts_each(a):
    return [np.count_nonzero(a == x) for x in a]


def has_each(a):
    return all(x in a for x in a)


def adds_rows(grid):
    total = 0
    for row in grid:
        total += row
    return total


def doubles_listed_rows(grid):
    rows = list(grid)
    for i in range(len(rows)):
        rows[len(rows) - 1 - i] *= 2


def cell_by_cell(grid):
    for r in range(len(grid)):
        for c in range(len(grid[r])):
            grid[r][c] = -grid[r, c]


def life(grid):
    around = sum(np.roll(grid, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1))
    return (around == 3) | (grid & (around == 4))


def from_a_list(values):
    import numpy

    return numpy.array(values) ** 2


TABLE = np.arange(10)

# Each with its inputs, its steps and its memory.
CASES = {
    "a / 2": (lambda a: a / 2, "arrays", "n", "n"),
    "-a": (lambda a: -a, "arrays", "n", "n"),
    "abs": (lambda a: abs(a), "arrays", "n", "n"),
    "a *= 2": (doubles_in_place, "arrays", "n", "1"),
    "a[a < 0] = 0": (clears_negatives, "arrays", "n", "n"),
    "a[1:] += 1": (shifts, "arrays", "n", "1"),
    "put in a loop": (puts, "arrays", "n", "1"),
    "max": (lambda a: a.max(), "arrays", "n", "1"),
    "cumsum": (np.cumsum, "arrays", "n", "n"),
    "std": (lambda a: a.std(), "arrays", "n", "n"),
    "where": (lambda a: np.where(a > 0, a, 0), "arrays", "n", "n"),
    "a dot product": (lambda a: a @ a, "arrays", "n", "1"),
    "a short window": (lambda a: sliding_window_view(a, 2).max(axis=1), "arrays", "n", "n"),
    "half a window": (
        lambda a: sliding_window_view(a, len(a) // 2).max(axis=1),
        "arrays",
        "n^2",
        "n",
    ),
    "views": (lambda a: a[::-1][1:].reshape(-1, 1).T, "arrays", "1", "1"),
    "two cells": (lambda a: a[[0, -1]] + np.sqrt(abs(a[0])), "arrays", "1", "1"),
    "sort in place": (sorts, "arrays", "n log n", "1"),
    "argsort": (lambda a: a[np.argsort(a)], "arrays", "n log n", "n"),
    "searchsorted": (lambda a: np.searchsorted(a, 7), ordered, "log n", "1"),
    "searchsorted for a float": (lambda a: a.searchsorted(7.5), ordered, "n", "n"),
    "searchsorted for each": (lambda a: np.searchsorted(a, a), ordered, "n log n", "n"),
    "concatenate in a loop": (grows, "arrays", "n^2", "n"),
    "delete in a loop": (shrinks, "arrays", "n^2", "n"),
    "selection sort": (selection_sort, "arrays", "n^2", "1"),
    "halving a view": (halves_a_view, "arrays", "log n", "1"),
    "halving a copy": (halves_a_copy, "arrays", "n", "n"),
    "a count for each": (counts_each, "arrays", "n^2", "n"),
    "in for each": (has_each, "arrays", "n^2", "n"),
    "all differences": (lambda a: abs(a[:, None] - a).max(), "arrays", "n^2", "n^2"),
    "outer": (lambda a: np.subtract.outer(a, a), "arrays", "n^2", "n^2"),
    "a transpose": (lambda grid: grid.T, "grids", "1", "1"),
    "a column": (lambda grid: grid[:, 0].sum(), "grids", "n", "1"),
    "sums along an axis": (lambda grid: grid.sum(axis=0), "grids", "n^2", "n"),
    "ravel of a transpose": (lambda grid: grid.T.ravel(), "grids", "n^2", "n^2"),
    "Python's sum of rows": (lambda grid: sum(grid), "grids", "n^2", "n"),
    "reduce of rows": (lambda grid: reduce(np.maximum, grid), "grids", "n^2", "n"),
    "a loop over rows": (adds_rows, "grids", "n^2", "n"),
    "rows in a list": (doubles_listed_rows, "grids", "n^2", "n"),
    "cell by cell": (cell_by_cell, "grids", "n^2", "1"),
    "accumulate rows": (lambda grid: list(accumulate(grid)), "grids", "n^2", "n^2"),
    "flat = 0": (clears, "grids", "n^2", "1"),
    "trace": (lambda grid: np.trace(grid), "grids", "n", "1"),
    "deepcopy": (lambda grid: copy.deepcopy(grid), "grids", "n^2", "n^2"),
    "life": (life, "grids", "n^2", "n^2"),
    "a matrix product": (lambda grid: grid @ grid.T, "grids", "n^3", "n^2"),
    "sorting short rows": (lambda a: np.sort(np.tile(a, (4, 1)), axis=0), "arrays", "n", "n"),
    "from a list": (from_a_list, "lists", "n", "n"),
    "a list as an operand": (lambda values: np.sum(values), "lists", "n", "n"),
    "np.r_": (lambda values: np.r_[values, 0], "lists", "n", "n"),
    "a global table": (lambda values: TABLE[3] + TABLE.sum(), "lists", "1", "1"),
}
