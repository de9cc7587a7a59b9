"""What a student's function gives, as plain numbers and as tiles to draw."""

from collections.abc import Sized
from itertools import islice
from typing import Any

from ..reading.tiles import TILES, is_series, whole
from ..reading.wording import brief

MAX_DRAWN = 24


def is_list(value: object) -> bool:
    """A list, tuple, array or the like: unlike an iterator, it can be read twice."""
    return type(value) is list or (is_series(value) and isinstance(value, Sized))


def as_tile(value: object) -> int | str:
    """A tile stays a number. Anything else becomes text, which is drawn on white."""
    number = whole(value)
    if value is None or number in TILES:
        return number or 0
    text = "..." if value is ... else brief(value if number is None else number)
    return text if len(text) <= 8 else text[:6] + ".."


def as_tiles(value: Any) -> list[list[int | str]] | None:
    """A row or a board as rows to draw, or None if it is neither."""
    if not is_list(value):
        return None
    items = _start(value)
    if items and all(map(is_list, items)):
        return [[as_tile(cell) for cell in _start(row)] for row in items]
    return [[as_tile(cell) for cell in items]]


def _start(values: Any) -> list[Any]:
    start = list(islice(values, MAX_DRAWN))
    return [*start, ...] if len(values) > MAX_DRAWN else start


def differing(rows: list[list[int | str]], others: list[list[int | str]]) -> set[tuple[int, int]]:
    """The cells of `rows` that `others` lacks, or fills with something else."""
    return {
        (r, c)
        for r, row in enumerate(rows)
        for c, value in enumerate(row)
        if r >= len(others) or others[r][c : c + 1] != [value]
    }
