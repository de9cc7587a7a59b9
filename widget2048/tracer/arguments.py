"""What `watch` gives to the function: copies, so that the cell's own values stay as they are."""

import copy
from contextlib import suppress
from itertools import islice
from typing import Any

from ..drawing.cells import MAX_DRAWN, holds_tiles
from ..reading.tiles import TILES, read_row
from ..values.kinds import is_board, is_series
from ..values.text import brief


def read_arguments(row: Any, more: tuple[Any, ...]) -> tuple[Any, ...]:
    if isinstance(row, str) or (type(row).__name__ == "ndarray" and is_series(row)):
        first = row
    elif is_series(row):
        first = list(islice(row, MAX_DRAWN + 1))
        if first and all(map(is_series, first)):
            rows = [_read_cells(list(islice(line, MAX_DRAWN + 1))) for line in first]
            first = rows if holds_tiles(rows) or is_board(first) else first
        else:
            first = _read_cells(first)
    elif more:  # as in watch(nth, 2, row)
        return copy.deepcopy((row, *more))
    else:
        raise TypeError(f"A row is a list such as [2, 0, 2, 4], not {brief(row)}.")
    if max(map(len, [first, *(first if is_board(first) else [])])) > MAX_DRAWN:
        raise ValueError(f"watch draws up to {MAX_DRAWN} rows of up to {MAX_DRAWN} cells.")
    return copy.deepcopy((first, *more))


def can_be_watched(arguments: tuple[Any, ...]) -> bool:
    try:
        read_arguments(arguments[0], arguments[1:])
    except (TypeError, ValueError):
        return False
    return True


def _read_cells(cells: list[Any]) -> list[Any]:
    """Tiles that came as text or with NaN, as from a table, become numbers. All else stays."""
    with suppress(TypeError, ValueError):
        tiles = read_row(cells)
        if TILES.issuperset(tiles) and not all(
            type(cell) is float and cell == cell for cell in cells
        ):
            return [None if old is None else new for old, new in zip(cells, tiles, strict=True)]
    return cells
