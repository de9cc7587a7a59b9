"""The exercise "draw": each cell and each number in its place, and to be seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from ...drawing.board import BOARD_COLOR, PITCH, TILE, TILE_COLORS
from ...reading.tiles import Rows
from ..answers import NotAnAnswer, WrongAnswer
from .symptoms import transposed

if TYPE_CHECKING:  # these load NumPy and Pillow, which no other exercise needs
    from ...drawing.paint import Mark
    from ...drawing.sketch import Marks, Sketch

SIDE = 4
GAP = (PITCH - TILE) // 2
CELL_TOLERANCE = 1
SMALLEST_FONT = 8
NUMBER_TOLERANCE = 25  # a font's true measures are known only to the browser

_CELLS = list(product(range(SIDE), range(SIDE)))


def boards(lengths: Sequence[int]) -> Iterator[Rows]:
    """One tile off the diagonal shows swapped axes. The last boards hold every tile."""
    if SIDE in lengths:
        for place in sorted(_CELLS, key=lambda cell: cell[0] == cell[1]):
            yield [[2 if (r, c) == place else 0 for c in range(SIDE)] for r in range(SIDE)]
        tiles = [*TILE_COLORS, 4096]
        for shift in range(4):
            yield [[tiles[(5 * r + c + 3 * shift) % 13] for c in range(SIDE)] for r in range(SIDE)]


def blank_canvas() -> Sketch:
    from ...drawing.sketch import Sketch

    return Sketch()


def model(rows: Rows) -> Marks:
    canvas = blank_canvas()
    canvas.font, canvas.text_align, canvas.text_baseline = "50px sans-serif", "center", "middle"
    canvas.fill_style = BOARD_COLOR
    canvas.fill_rect(0, 0, SIDE * PITCH)
    for r, c in _CELLS:
        canvas.fill_style = TILE_COLORS.get(rows[r][c], "#d9a8e8")
        canvas.fill_rect(*_corner(r, c), TILE)
        canvas.fill_style = "black"
        canvas.fill_text(rows[r][c] or "", *_middle(r, c))
    return canvas.finished()


def _corner(r: int, c: int) -> tuple[int, int]:
    return PITCH * c + GAP, PITCH * r + GAP


def _middle(r: int, c: int) -> tuple[int, int]:
    return PITCH * c + PITCH // 2, PITCH * r + PITCH // 2


def judge(rows: Rows, marks: Marks) -> None:
    from ...drawing.paint import colors_at, shows

    # For each cell: near its middle, then the gap beside it, its edge, and just inside that.
    offsets: list[tuple[float, int]] = [(65, 85), (-5, 65), (0.1, 65), (6, 65)]
    xs = [_corner(*cell)[0] + across for cell in _CELLS for across, _ in offsets]
    ys = [_corner(*cell)[1] + down for cell in _CELLS for _, down in offsets]
    seen = colors_at(marks.shapes, xs, ys).reshape(len(_CELLS), 4, 4)
    if (seen != seen).any():
        raise NotAnAnswer(f"This check cannot tell what {marks.unknown[-1]} paints. Do without it.")
    if not seen[:, :, 3].any() and not any(shows(text, marks.all) for text in marks.texts):
        raise WrongAnswer("Nothing was drawn. Draw on the canvas that the function is given.")
    for r, c in _CELLS:
        _judge_cell(r, c, marks.shapes, is_tile=bool(rows[r][c]))
    _judge_colors(rows, marks, dict(zip(_CELLS, seen, strict=True)))
    numbers = [text for text in marks.texts if shows(text, marks.all)]
    for text in numbers:
        if text.ignored_font is not None:
            raise WrongAnswer(
                f"A browser ignores the font {text.ignored_font!r}. A font is a size and then a "
                'family, as in "bold 50px sans-serif".'
            )
    if fault := _number_fault(rows, numbers, marks.texts):
        if not _number_fault(transposed(rows), numbers, marks.texts):
            fault = "x and y are swapped. x comes from the column, and y from the row."
        raise WrongAnswer(fault)


def _judge_cell(r: int, c: int, shapes: Sequence[Mark], is_tile: bool) -> None:
    """The topmost shape of about a cell's size must be the cell."""
    import numpy as np

    from ...drawing.paint import box_of

    place, (x, y), (across, down) = f"row {r}, column {c}", _corner(r, c), _middle(r, c)
    boxes = [
        (mark, left, top, right - left, bottom - top)
        for mark in shapes
        for left, top, right, bottom in map(box_of, mark.outlines or mark.polygons)
        if mark.paint and left < across < right and top < down < bottom
    ]
    boxes = [box for box in boxes if PITCH / 2 < min(box[3:]) <= max(box[3:]) < 2 * PITCH]
    if not boxes:
        raise WrongAnswer(
            f"No cell is drawn at {place}. Each cell, empty or not, is a square of {TILE}, "
            f"and this one has its corner at x = {x}, y = {y}."
        )
    mark, left, top, width, height = ([box for box in boxes if not box[0].outlines] or boxes)[-1]
    if max(abs(width - TILE), abs(height - TILE)) > CELL_TOLERANCE:
        raise WrongAnswer(f"The cell at {place} is {width:g} x {height:g}, not {TILE} x {TILE}.")
    if max(abs(left - x), abs(top - y)) > CELL_TOLERANCE:
        raise WrongAnswer(
            f"The cell at {place} has its corner at x = {left:g}, y = {top:g}, "
            f"not at x = {x}, y = {y}."
        )
    if mark.outlines and is_tile:
        raise WrongAnswer(f"The tile at {place} has an outline, but is not painted.")
    near_edges = across + np.array([-55, 55, 0, 0]), down + np.array([0, 0, -55, 55])
    if not mark.outlines and not mark.covers(*near_edges).all():
        raise WrongAnswer(f"The cell at {place} is not a square. Are its corners in order?")


def _judge_colors(rows: Rows, marks: Marks, seen: dict[tuple[int, int], Any]) -> None:
    def differ(one: Any, other: Any) -> bool:
        return bool(abs(one - other)[:3].max() > 2)

    for (r, c), (_, gap, edge, inside) in seen.items():
        if not gap[3]:
            raise WrongAnswer("The background is not painted. Paint the whole board first.")
        if not differ(inside, gap) and not differ(edge, gap):
            raise WrongAnswer(
                f"The cell at row {r}, column {c} is painted over, or has the board's own colour. "
                "What is drawn last lies on top."
            )
    empties = [colors[3] for (r, c), colors in seen.items() if not rows[r][c]]
    flat = {cell: colors[3] for cell, colors in seen.items() if not differ(colors[0], colors[3])}
    tiles = {(r, c): color for (r, c), color in flat.items() if rows[r][c]}
    plain = [cell for cell, color in tiles.items() if not any(differ(color, x) for x in empties)]
    # One colour for every cell is a choice, if each tile is painted along with its number.
    are_texts = [mark.text is not None for mark in marks.all]
    is_choice = len(plain) == len(tiles) and (
        len(tiles) < 2 or are_texts != sorted(are_texts) or not marks.texts
    )
    if plain and empties and not is_choice:
        r, c = plain[0]
        raise WrongAnswer(
            f"The {rows[r][c]} at row {r}, column {c} has no colour of its own: it looks like an "
            "empty cell. Paint each tile, and then its number."
        )


def _number_fault(rows: Rows, numbers: list[Mark], marks: Sequence[Mark]) -> str | None:
    for r, c in _CELLS:
        place, tile, (x, y) = f"row {r}, column {c}", str(rows[r][c]), _middle(r, c)
        near = [m for m in numbers if max(abs(m.middle[0] - x), abs(m.middle[1] - y)) <= TILE / 2]
        if rows[r][c] and not any(mark.text == tile for mark in near):
            same = [mark for mark in marks if mark.text == tile]
            if not same and near:
                return f"The {tile} at {place} shows {near[0].text}."
            if not same:
                return f"The {tile} at {place} has no number."
            nearest = min(same, key=lambda m: abs(m.middle[0] - x) + abs(m.middle[1] - y))
            if nearest not in numbers:
                return (
                    f"The number {tile} is painted over, transparent or in its tile's own colour. "
                    "Set fill_style for it, and draw it last."
                )
            return _off_centre(nearest, place, x, y)
    for r, c in _CELLS:
        place, tile, (x, y) = f"row {r}, column {c}", str(rows[r][c]), _middle(r, c)
        for mark in numbers:
            off = max(abs(mark.middle[0] - x), abs(mark.middle[1] - y))
            if off > TILE / 2:
                continue
            if not rows[r][c]:
                return f"The cell at {place} is empty, but shows {mark.text}."
            if mark.text != tile:
                return f"The {tile} at {place} also shows {mark.text}."
            if off > NUMBER_TOLERANCE:
                return _off_centre(mark, place, x, y)
            if mark.box[3] - mark.box[1] < SMALLEST_FONT:
                return f"The number {tile} is too small to read."
            if mark.box[2] - mark.box[0] > TILE + GAP:
                return f"The number {tile} is wider than its tile. Give fill_text a max_width."
    return None


def _off_centre(mark: Mark, place: str, x: int, y: int) -> str:
    return (
        f"The number {mark.text} of {place} has its middle at about x = {mark.middle[0]:.0f}, "
        f"y = {mark.middle[1]:.0f}, not at x = {x}, y = {y}. That depends on the x and y "
        "that fill_text gets, and on text_align and text_baseline."
    )
