"""The values of a report as rows and boards, with the cells that differ marked."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from ...drawing.cells import MAX_DRAWN, as_tiles, differing, holds_tiles
from ...drawing.graphics import Picture
from ...drawing.sheet import BAD, Sheet, Tiles
from ...values.kinds import is_board, is_list
from .failure import Part

WIDTH = 440


def draw_parts(parts: Sequence[Part]) -> Picture | None:
    """Draw the values of a report, or give None if none is the clearer for being drawn."""
    sheet = Sheet(WIDTH)
    drawings = [part for part in parts if hasattr(part.value, "picture")]  # of the exercise "draw"
    if drawings:
        sheet.pictures([(part.label, part.value.picture()) for part in drawings])
        return sheet.picture()

    parts = [part for part in parts if _is_drawable(part.value)]
    if not parts:
        return None
    are_tiles = all(holds_tiles(part.value) for part in parts if part.label != "got")
    drawn = [_as_tiles(part, are_tiles) for part in parts]
    if any(is_board(part.value) for part in parts):
        sheet.boards(drawn)
    else:
        for row in drawn:
            sheet.row(row)
    return sheet.picture()


def _as_tiles(part: Part, are_tiles: bool) -> Tiles:
    """Give a value's cells. In the student's result, those that are wrong are marked."""
    rows = as_tiles(part.value, are_tiles) or []
    expected = as_tiles(part.other, are_tiles) if part.label == "got" else None
    wrong = differing(rows, expected) if expected else set()
    return Tiles(rows, part.label, wrong, BAD)


def _is_drawable(value: Any) -> bool:
    """Say whether this is a short row or a small board. The words hold any other value whole."""
    if not is_list(value) or len(value) > MAX_DRAWN:
        return False
    cells = [x for row in value for x in islice(row, MAX_DRAWN)] if is_board(value) else value
    return not any(is_list(x) or (isinstance(x, str) and not x.isascii()) for x in cells)
