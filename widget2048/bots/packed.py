"""4 x 4 boards as one uint64 each, so that NumPy moves thousands at a time.

Cell i holds its tile's exponent in bits 4i to 4i + 3. A row is then a 16-bit number, and
sliding it is a look-up in tables.py.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.lines import Cells
from ..model.spawns import GAMMA, MASK, MIX_1, MIX_2
from . import tables
from .tables import ROWS, CannotPack

Boards = NDArray[np.uint64]
Array = NDArray[Any]

U = np.uint64
SHIFTS = np.arange(0, 64, 4, dtype=U)
ONES = U(0x1111111111111111)


def pack(cells: Cells) -> int:
    """Raises CannotPack for a tile that has no exponent of four bits."""
    if not tables.RANKS.keys() >= set(cells):
        raise CannotPack
    return sum(tables.RANKS[tile] << 4 * index for index, tile in enumerate(cells))


def ranks_of(boards: Boards) -> Array:
    """Give each board's sixteen exponents."""
    return (boards[:, None] >> SHIFTS & U(15)).astype(np.int64)


def as_tiles(ranks: Array) -> Array:
    tiles: Array = 1 << ranks & ~1  # an empty cell is 0, and not 2 ** 0
    return tiles


@cache
def _tiles_by_row() -> Array:
    return as_tiles(ranks_of(np.arange(ROWS, dtype=U))[:, :4])


def tiles_of(boards: Boards) -> Array:
    """Unpack boards into a new stack of shape (n, 4, 4)."""
    return _tiles_by_row().take(rows_of(boards), axis=0).reshape(-1, 4, 4)


def rows_of(boards: Boards) -> NDArray[np.uint16]:
    """Four rows for each board, end to end, without a copy."""
    return boards.view(np.uint16)


def rows_and_columns(boards: Boards, transposed: Boards) -> Array:
    """Give the rows of all boards and then their columns, as indexes into a table."""
    return rows_of(np.concatenate([boards, transposed])).astype(np.intp)


def by_board(values: Array) -> Array:
    """Add up each four values."""
    total: Array = values[0::4] + values[1::4] + values[2::4] + values[3::4]
    return total


def transpose(boards: Boards) -> Boards:
    """Swap the cells across each 2 x 2 block's diagonal, then the blocks across the board's."""
    for distance, mask in ((U(12), U(0x0000F0F00000F0F0)), (U(24), U(0x00000000FF00FF00))):
        swap = boards >> distance
        swap ^= boards
        swap &= mask
        boards = boards ^ swap
        swap <<= distance
        boards ^= swap
    return boards


def slides(boards: Boards) -> Boards:
    """Give a row of slid boards for each of left, down, right and up."""
    # Up and down are left and right on the transposed board.
    rows = rows_and_columns(boards, transpose(boards))
    tables.learn(rows)
    left, up = tables.SLID[:ROWS].take(rows).view(U).reshape(2, -1)
    right, down = tables.SLID[ROWS:].take(rows).view(U).reshape(2, -1)
    slid = np.stack([left, down, right, up])
    slid[1::2] = transpose(slid[1::2])
    return slid


def empty_marks(boards: Boards) -> Boards:
    """Give a 1 in each empty cell, and 0 in the others."""
    filled = boards | boards >> U(2)
    filled |= filled >> U(1)
    return ~filled & ONES


def random_bits(seeds: Boards, number: int) -> Boards:
    """Do what `spawns.random_bits` does, for many seeds."""
    bits = seeds + U((number + 1) * GAMMA & MASK)
    for shift, factor in ((30, MIX_1), (27, MIX_2)):
        bits ^= bits >> U(shift)
        bits *= U(factor)
    bits ^= bits >> U(31)
    return bits


def spawn(boards: Boards, bits: Boards, four_limit: int) -> Boards:
    """Do what `spawns.spawn_tile` does, for many boards that have a tile and an empty cell."""
    empty = empty_marks(boards)
    counts = empty * ONES  # each cell now counts the empty cells up to itself
    wanted = ((bits >> U(32)) * (counts >> U(60)) >> U(32)) + U(1)
    chosen = empty_marks(counts ^ wanted * ONES) & empty
    return boards | chosen << is_four(bits, four_limit)


def is_four(bits: Boards, four_limit: int) -> Boards:
    return (bits & U(0xFFFFFFFF) < U(four_limit)).astype(U)
