"""Any row or board as cells to draw."""

from itertools import islice
from typing import Any

from ..values.kinds import is_array, is_board, is_list, whole
from ..values.text import brief

MAX_DRAWN = 24
CELLS_THAT_TELL = 100_000  # whether a larger array holds tiles


def has_tile_color(value: object) -> bool:
    """Say whether this is drawn as an empty cell or as a tile: None, 0, 2, 4, 8 and so on."""
    number = 0 if value is None else whole(value)
    return number is not None and number != 1 and 0 <= number < 2**63 and number.bit_count() <= 1


def holds_tiles(value: Any) -> bool:
    """Say whether this is a row or a board of nothing but tiles and empty cells."""
    if is_array(value) and value.dtype.kind in "iu" and value.ndim:
        return all(map(has_tile_color, set(value.flat[:CELLS_THAT_TELL].tolist())))
    rows = value if is_board(value) else [value]
    return is_list(value) and all(has_tile_color(x) for row in rows for x in row)


def as_tile(value: object, tiles: bool = True) -> int | str:
    """Give a tile as a number, and anything else as a short text, which is drawn on white."""
    number = whole(value)
    if tiles and has_tile_color(value):
        return number or 0
    if number is not None and number.bit_length() > 128:
        return "huge"
    text = "..." if value is ... else brief(value)
    return text if len(text) <= 8 else text[:6] + ".."


def as_tiles(value: Any, tiles: bool = True) -> list[list[int | str]] | None:
    """Give a row or a board as rows to draw, or None if it is neither."""
    if not is_list(value):
        return None
    rows = start_of(value) if is_board(value) else [value]
    return [[as_tile(x, tiles) for x in (start_of(row) if is_list(row) else [row])] for row in rows]


def start_of(values: Any) -> list[Any]:
    start = list(islice(values, MAX_DRAWN))
    return [*start, ...] if len(values) > MAX_DRAWN else start


def differing(rows: list[list[Any]], others: list[list[Any]]) -> set[tuple[int, int]]:
    """Give the cells of `rows` that `others` lacks, or fills with something else."""
    return {
        (r, c)
        for r, row in enumerate(rows)
        for c, value in enumerate(row)
        if r >= len(others) or others[r][c : c + 1] != [value]
    }
