"""Expectimax on packed boards: a level at a time, with equal boards searched once.

plain_search.py is the same search on any board, and easier to read.
"""

import numpy as np

from . import packed
from .judgement import CHANCE_PARTS
from .packed import ROWS, SHIFTS, Array, Boards, U

_CELL_BITS = U(1) << SHIFTS


def worths(boards: Boards, budget: int, depth: int, fours: int, lost: int) -> Array:
    """Give each board's worth before its spawn, from up to `budget` boards after spawns."""
    tables = packed.tables()
    marks = packed.empty_marks(boards)
    empties = (marks * packed.ONES >> U(60)).astype(np.intp)
    cost = 2 * int(empties.sum())
    if cost > budget or not depth or not cost:
        turned = packed.transpose(boards)
        worth = packed.row_sum(tables.worth, boards) + packed.row_sum(tables.worth, turned)
        return worth.astype(np.int64)

    places = np.flatnonzero((marks[:, None] & _CELL_BITS).astype(bool))
    parents = boards.take(places >> 4)
    twos = _CELL_BITS.take(places & 15)
    spawned = np.concatenate([parents | twos, parents | twos << U(1)])

    both_ways = np.concatenate([spawned, packed.transpose(spawned)])
    rows = packed.rows_of(both_ways).astype(np.intp)
    slid = np.stack([half.take(rows).view(U) for half in (tables.slid[:ROWS], tables.slid[ROWS:])])
    legal = slid != both_ways
    slid[:, len(spawned) :] = packed.transpose(slid[:, len(spawned) :])
    distinct, which = np.unique(slid[legal], return_inverse=True)
    outcomes = np.full(slid.shape, lost, dtype=np.int64)
    outcomes[legal] = worths(distinct, budget - cost, depth - 1, fours, lost).take(which)

    after_two, after_four = outcomes.reshape(4, 2, -1).max(axis=0)
    expected = after_two * (CHANCE_PARTS - fours) + after_four * fours
    totals = np.add.reduceat(expected, np.cumsum(empties) - empties)
    averages: Array = totals // (empties * CHANCE_PARTS)
    return averages
