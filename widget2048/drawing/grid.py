"""Boards as text."""

from math import isqrt

from .board import Rows


def could_be_square(count: int) -> bool:
    """Whether so many numbers in one row or column may be a square board that lost its shape."""
    return count >= 9 and isqrt(count) ** 2 == count


def grid_text(rows: Rows) -> str:
    """Right-aligned numbers, with a dot for each empty cell.

    >>> print(grid_text([[2, 0], [16, 4]]))
     2  .
    16  4
    """
    width = max(len(str(value)) for row in rows for value in row)
    lines = [" ".join(str(value or ".").rjust(width) for value in row) for row in rows]
    if 1 in (len(rows), len(rows[0])) and could_be_square(len(rows) * len(rows[0])):
        return "[[" + "]\n [".join(lines) + "]]"  # so that it reads back as the same board
    return "\n".join(lines)
