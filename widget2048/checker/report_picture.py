"""The values of a report as rows and boards, with the cells that differ marked."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from ..drawing.cells import MAX_DRAWN, as_tiles, differing, holds_tiles
from ..drawing.graphics import Picture
from ..drawing.sheet import BAD, Sheet, Tiles
from ..values.kinds import is_board, is_list
from .failure import Part

WIDTH = 440


def draw_parts(parts: Sequence[Part]) -> Picture | None:
    """None if no value is the clearer for being drawn."""
    sheet = Sheet(WIDTH)
    if pictures := [(x.label, x.value.picture()) for x in parts if hasattr(x.value, "picture")]:
        sheet.pictures(pictures)
        return sheet.picture()
    parts = [part for part in parts if _is_drawable(part.value)]
    are_tiles = all(holds_tiles(part.value) for part in parts if part.label != "got")
    drawn = []
    for label, value, other in parts:
        rows = as_tiles(value, are_tiles) or []
        compared = as_tiles(other[0], are_tiles) if other and label == "got" else None
        drawn.append(Tiles(rows, label, differing(rows, compared) if compared else (), BAD))
    if any(is_board(part.value) for part in parts):
        sheet.boards(drawn)
    else:
        for row in drawn:
            sheet.row(row)
    return sheet.picture() if drawn else None


def _is_drawable(value: Any) -> bool:
    """A row or a board of short values. Any other is left to the words, which hold it whole."""
    if not is_list(value) or len(value) > MAX_DRAWN:
        return False
    cells = [x for row in value for x in islice(row, MAX_DRAWN)] if is_board(value) else value
    return not any(is_list(x) or (isinstance(x, str) and not x.isascii()) for x in cells)
