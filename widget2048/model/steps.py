"""How a row slides left: remove zeros, merge, remove zeros.

These are the rules. Every other direction, cache and table in the package is made from them.
docs/developing.md has a recipe for changing one.
"""

from collections.abc import Iterable

from ..reading.tiles import read_row


def remove_zeros(row: Iterable[int]) -> list[int]:
    """Give a new row with the tiles packed to the left, and zeros in the rest of it.

    Args:
        row: The cells of a row, with 0 for an empty one. It stays as it is.

    Raises:
        TypeError: `row` is not a list.
        ValueError: A cell is not a whole number.

    Examples:
        >>> remove_zeros([2, 0, 2, 4])
        [2, 2, 4, 0]
    """
    cells = read_row(row)
    tiles = [value for value in cells if value != 0]
    return tiles + [0] * (len(cells) - len(tiles))


def merge(row: Iterable[int]) -> list[int]:
    """Give a new row in which, from the left, each equal pair is its sum and a zero.

    Args:
        row: The cells of a row, with 0 for an empty one. It stays as it is.

    Raises:
        TypeError: `row` is not a list.
        ValueError: A cell is not a whole number.

    Examples:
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
    """Give a new row that has slid to the left: remove zeros, merge, remove zeros.

    Args:
        row: The cells of a row, with 0 for an empty one. It stays as it is.

    Raises:
        TypeError: `row` is not a list.
        ValueError: A cell is not a whole number.

    Examples:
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
