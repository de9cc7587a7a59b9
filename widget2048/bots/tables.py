"""What the rules do to each packed row. No rule stands in here: `model/steps.py` is asked.

A tile's *rank* is its exponent, and a row is a 16-bit number with a rank in each four bits. So
[2, 0, 8, 4] is 0x2301, from right to left. To slide all 65,536 rows would take a second, and games
meet only a few thousand. So each is slid when it is first met.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.lines import Cells, slide_line
from .judgement import line_worth

ROWS = 2**16
UNKNOWN = 16  # in MOVABLE, for a row that has not been met

# These two have an entry for each row slid left, and then one for each row slid right.
SLID = np.zeros(2 * ROWS, dtype=np.uint16)
POINTS = np.zeros(2 * ROWS, dtype=np.int32)
MOVABLE = np.full(ROWS, UNKNOWN, dtype=np.uint8)  # bit 0: left changes the row; bit 1: right does
WORTH = np.zeros(ROWS, dtype=np.int32)  # how good the row looks to the search

_TILES = [0, *(2**rank for rank in range(1, 16))]
RANKS = {tile: rank for rank, tile in enumerate(_TILES)}
_SHIFTS = np.array([0, 4, 8, 12])
_MOST_POINTS = 2**28  # so that those of four rows fit in 32 bits


class CannotPack(Exception):
    """The rules have made what a packed board cannot hold, such as a tile of 65,536 or of 6."""


def learn(rows: NDArray[Any]) -> None:
    """Fill in the tables for those of these rows that are new."""
    is_new = MOVABLE.take(rows) == UNKNOWN
    if not is_new.any():
        return
    new = np.unique(rows[is_new]).astype(np.intp)
    ranks = (new[:, None] >> _SHIFTS) & 15
    left, points_left = _slid_left(ranks)
    mirrored, points_right = _slid_left(ranks[:, ::-1])
    POINTS[new] = points_left
    POINTS[ROWS + new] = points_right
    SLID[new] = (left << _SHIFTS).sum(axis=1)
    SLID[ROWS + new] = (mirrored[:, ::-1] << _SHIFTS).sum(axis=1)
    WORTH[new] = line_worth(list(ranks.T), list(left.T))
    # Last, so that neither an Interrupt nor another thread finds a row half learnt.
    MOVABLE[new] = (SLID[new] != new) + 2 * (SLID[ROWS + new] != new)


def _slid_left(ranks: NDArray[Any]) -> tuple[NDArray[Any], list[int]]:
    """Give each row's ranks after a slide, and its points."""
    slid_ranks = []
    all_points = []
    for row in ranks.tolist():
        line = tuple(_TILES[rank] for rank in row)
        slid, points = slide_line(line)
        if slid != line and not _can_be_packed(slid, points):
            raise CannotPack
        slid_ranks.append([RANKS[tile] for tile in slid])
        all_points.append(points)
    return np.array(slid_ranks), all_points


def _can_be_packed(slid: Cells, points: int) -> bool:
    """Say whether a slid row fits the tables. `packed.spawn` also needs a gap and a tile in it."""
    has_packed_tiles = len(slid) == 4 and all(tile in RANKS for tile in slid)
    has_packed_points = type(points) is int and 0 <= points < _MOST_POINTS
    return has_packed_tiles and has_packed_points and 0 in slid and any(slid)
