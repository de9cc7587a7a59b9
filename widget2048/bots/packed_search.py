"""Expectimax on packed boards: a level at a time, with equal boards searched once.

plain_search.py is the same search on any board, and easier to read.
"""

import numpy as np

from . import packed, tables
from .judgement import CHANCE_PARTS
from .packed import SHIFTS, Array, Boards, U

_CELL_BITS = U(1) << SHIFTS  # the lowest bit of each of the 16 cells


def worths(boards: Boards, budget: int, depth: int, fours: int, lost: int) -> Array:
    """Give each board's worth before its spawn, from up to `budget` boards after spawns.

    `fours` is the chance of a 4, out of CHANCE_PARTS. `lost` is the worth of a lost game.
    """
    marks = packed.empty_marks(boards)
    # This product adds the 16 marks up in its top four bits.
    empties = (marks * packed.ONES >> U(60)).astype(np.intp)
    cost = 2 * int(empties.sum())
    if cost > budget or not depth or not cost:
        rows = packed.rows_and_columns(boards, packed.transpose(boards))
        tables.learn(rows)
        halves = packed.by_board(tables.WORTH.take(rows)).reshape(2, -1)
        worth: Array = halves.sum(axis=0, dtype=np.int64)
        return worth

    # Put a 2 in each empty cell, and then a 4. A cell holds its tile's exponent.
    places = np.flatnonzero((marks[:, None] & _CELL_BITS).astype(bool))
    board_indexes = places >> 4
    cell_indexes = places & 15
    parents = boards.take(board_indexes)
    new_two = _CELL_BITS.take(cell_indexes)
    new_four = new_two << U(1)
    spawned = np.concatenate([parents | new_two, parents | new_four])

    slid = packed.slides(spawned)
    legal = slid != spawned
    distinct, which = np.unique(slid[legal], return_inverse=True)
    outcomes = np.full(slid.shape, lost, dtype=np.int64)
    outcomes[legal] = worths(distinct, budget - cost, depth - 1, fours, lost).take(which)

    # Take the best move after each spawn, and then each board's average over its spawns.
    by_move_and_tile = outcomes.reshape(4, 2, -1)
    after_two, after_four = by_move_and_tile.max(axis=0)
    expected = after_two * (CHANCE_PARTS - fours) + after_four * fours
    first_spawns = np.cumsum(empties) - empties
    totals = np.add.reduceat(expected, first_spawns)
    averages: Array = totals // (empties * CHANCE_PARTS)
    return averages
