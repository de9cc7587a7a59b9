"""How a row slides left: remove zeros, merge, remove zeros.

These are the rules. Every other direction, cache and table in the package is made from them.
"""

from collections.abc import Iterable

from ..reading.tiles import read_row


def remove_zeros(row: Iterable[int]) -> list[int]:
    """Pack the tiles to the left, and fill the rest of the row with zeros.

    >>> remove_zeros([2, 0, 2, 4])
    [2, 2, 4, 0]
    """
    cells = read_row(row)
    tiles = [value for value in cells if value != 0]
    return tiles + [0] * (len(cells) - len(tiles))


def merge(row: Iterable[int]) -> list[int]:
    """From the left, turn each pair of equal neighbours into their sum and a zero.

    >>> merge([2, 2, 4, 0])
    [4, 0, 4, 0]
    """
    cells = read_row(row)
    for i in range(len(cells) - 1):
        if cells[i] == cells[i + 1]:
            cells[i] = cells[i] * 2
            cells[i + 1] = 0
    return cells


def slide(row: Iterable[int]) -> list[int]:
    """Slide a row to the left.

    >>> slide([2, 0, 2, 4])
    [4, 4, 0, 0]
    """
    return remove_zeros(merge(remove_zeros(row)))


def points(row: Iterable[int]) -> int:
    """What sliding a row scores: the value of each tile that a merge makes.

    >>> points([2, 2, 4, 4])
    12
    """
    packed = remove_zeros(row)
    return sum(new for old, new in zip(packed, merge(packed), strict=True) if new > old)
