"""What may stand in a cell, and the checks on plain numbers."""

import re
from collections.abc import Iterable
from decimal import Decimal
from math import isqrt
from numbers import Real

from ..values.equality import is_nan
from ..values.kinds import is_list_like, is_number, whole
from ..values.text import brief

Row = list[int]
Rows = list[Row]
Words = list[list[str]]  # a table's cells, as they are written

MAX_SIDE = 64
MAX_TILE = 2**62  # the largest tile that NumPy's int64 holds
TILES = frozenset({0} | {2**power for power in range(1, 63)})

# Three dots are not an empty cell: NumPy and pandas print them for the cells that they leave out.
_EMPTY = re.compile(r"|[-_*·–—]+|\.{1,2}|\.{4,}|empty|undefined|none|null|nil|(np\.)?nan|<na>|na")
# A number may have the ending that a programming language gives it: 2L, 2.0f or 2u32.
_NUMBER = re.compile(r"([+-]?\d{1,30}(?:\.\d{0,30})?(?:e[+-]?\d{1,2})?)(?:u?l{0,2}|f|[iu]\d\d)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,.' _]\d{3}){1,6}")


def is_blank(*cells: str) -> bool:
    """Say whether these cells hold nothing but spaces and quotes."""
    return not "".join(cells).strip("\"' ")


def spelled_number(text: str) -> int | None:
    """Give the whole number that a cell's text spells, 0 for an empty cell, or else None."""
    word = text.strip().lower()
    if len(word) >= 100:
        return None
    while len(word) > 1 and word[0] == word[-1] and word[0] in "'\"*`":
        word = word[1:-1].strip()
    if _EMPTY.fullmatch(word):
        return 0
    # No tile ends in 000, so "2.000" is 2 and "2.048" is 2048, whatever the writer's locale.
    if _THOUSANDS.fullmatch(word) and not word.endswith("000"):
        return int(re.sub(r"\D", "", word))
    if match := _NUMBER.fullmatch(word.replace(",", ".")):
        number = Decimal(match[1])
        if number == int(number):
            return int(number)
    return None


def read_number(value: object, place: str) -> int:
    """Give a cell's content as an int. None and NaN are empty."""
    if type(value) is int:
        return value
    is_pandas_missing = type(value).__name__ == "NAType"
    if value is None or is_pandas_missing or (is_number(value) and is_nan(value)):
        return 0
    if isinstance(value, bool) or not isinstance(value, str | Real):
        raise TypeError(f"{brief(value)} at {place} is not a number. Write 0 for an empty cell.")
    number = spelled_number(value) if isinstance(value, str) else whole(value)
    if number is None:
        raise ValueError(
            f"{brief(value)} at {place} is not a whole number. "
            "Write a tile such as 2, 4 or 8, or 0 for an empty cell."
        )
    return number


def require_tile(number: int, place: str, remark: str = "") -> int:
    """Give the number back, or raise ValueError if it is not a tile or 0."""
    if number > MAX_TILE:
        raise ValueError(f"{brief(number)} at {place} is above the largest tile, 2**62.")
    if number not in TILES:
        raise ValueError(
            f"{brief(number)} at {place} is not a tile. "
            f"Tiles are 2, 4, 8, 16 and so on, and 0 is an empty cell.{remark}"
        )
    return number


def could_be_square(count: int) -> bool:
    """Say whether so many numbers in a line may be a square board that has lost its shape."""
    return count >= 9 and isqrt(count) ** 2 == count


def read_row(row: Iterable[int]) -> Row:
    """Give a new list of a row's numbers. The three steps work on any whole numbers from 0."""
    if type(row) is not list and not is_list_like(row):
        raise TypeError(f"A row is a list of numbers such as [2, 0, 2, 4], not {brief(row)}.")
    cells = list(row)
    for index, value in enumerate(cells):
        if type(value) is not int or value < 0:
            cells[index] = read_number(value, f"index {index}")
            if cells[index] < 0:
                raise ValueError(f"{brief(value)} at index {index} is negative, unlike any tile.")
    return cells
