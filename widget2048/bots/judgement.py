"""How promising a board looks to the search. The weights are set by hand, and are whole numbers,
so that every machine, and both forms of the search, rank the moves alike.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

CORNER_ORDER = ("left", "down", "right", "up")  # of moves that look alike, bots take the first
CHANCE_PARTS = 1000  # four_chance, as the search uses it, is a whole number of these


def line_worth(ranks: Sequence[Any], ranks_after_slide: Sequence[Any]) -> Any:
    """Give a row's or column's worth, from its tiles' exponents: ints, or an array for each cell.

    Empty cells and waiting merges are good. Large tiles are bad, which rewards merging them,
    and so are tiles that rise and fall along the line.
    """
    empty = sum(rank == 0 for rank in ranks)
    merges = sum(rank == 0 for rank in ranks_after_slide) - empty
    weights = [rank**3 for rank in ranks]
    zigzag = sum(abs(a - b) for a, b in pairwise(weights)) - abs(weights[0] - weights[-1])
    return 20 * empty + 40 * merges - zigzag - sum(weights)


def lost_worth(cells: Sequence[int]) -> int:
    """Give the worth of game over: below that of the boards that can follow this one."""
    return -2 * max(len(cells), 16) * max(11, max(cells).bit_length() - 1) ** 3
