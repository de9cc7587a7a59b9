"""The exercise "draw": each cell and each number in its place, and to be seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from ...drawing.board import BOARD_COLOR, PITCH, TILE, TILE_COLORS
from ...reading.tiles import Rows
from ..checking.exercise import NotAnAnswer, WrongAnswer
from .symptoms import transposed

if TYPE_CHECKING:  # these load NumPy and Pillow, which no other exercise needs
    from ..canvas.areas import Area, Drawing
    from ..canvas.stand_in import StandInCanvas

SIDE = 4
GAP = (PITCH - TILE) // 2
CELL_TOLERANCE = 1
SMALLEST_FONT = 8
NUMBER_TOLERANCE = 25  # a font's true measures are known only to the browser

Cell = tuple[int, int]
_CELLS = list(product(range(SIDE), range(SIDE)))


def boards(lengths: Sequence[int]) -> Iterator[Rows]:
    """Give boards with one tile, first off the diagonal to show swapped axes; then full ones."""
    if SIDE in lengths:
        for place in sorted(_CELLS, key=lambda cell: cell[0] == cell[1]):
            yield [[2 if (r, c) == place else 0 for c in range(SIDE)] for r in range(SIDE)]
        tiles = [*TILE_COLORS, 4096]
        for shift in range(4):
            yield [[tiles[(5 * r + c + 3 * shift) % 13] for c in range(SIDE)] for r in range(SIDE)]


def blank_canvas() -> StandInCanvas:
    from ..canvas.stand_in import StandInCanvas

    return StandInCanvas()


def model(rows: Rows) -> Drawing:
    """Draw one possible answer."""
    canvas = blank_canvas()
    canvas.font = "50px sans-serif"
    canvas.text_align = "center"
    canvas.text_baseline = "middle"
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


class _Colors(NamedTuple):
    """What shows at four points of a cell, each as red, green, blue and opacity."""

    middle: Any  # a little below it, where the number seldom is
    gap: Any  # beside the cell
    edge: Any
    inside: Any  # just inside the edge


_POINTS = _Colors(middle=(65, 85), gap=(-5, 65), edge=(0.1, 65), inside=(6, 65))


class _Box(NamedTuple):
    area: Area
    left: float
    top: float
    width: float
    height: float


def judge(rows: Rows, drawing: Drawing) -> None:
    """Raise WrongAnswer for the first fault: in the cells, in their colours, in the numbers."""
    from ..canvas.areas import shows

    colors = _colors_of_the_cells(drawing)
    numbers = [text for text in drawing.texts if shows(text, drawing.all)]
    is_painted = any(color[3] for each in colors.values() for color in each)
    if not is_painted and not numbers:
        raise WrongAnswer("Nothing was drawn. Draw on the canvas that the function is given.")
    for r, c in _CELLS:
        _judge_cell(r, c, drawing.shapes, is_tile=bool(rows[r][c]))
    _judge_background(colors)
    _judge_tiles_colors(rows, drawing, colors)
    for text in numbers:
        if text.ignored_font is not None:
            raise WrongAnswer(
                f"A browser ignores the font {text.ignored_font!r}. A font is a size and then a "
                'family, as in "bold 50px sans-serif".'
            )
    if fault := _number_fault(rows, numbers, drawing.texts):
        if not _number_fault(transposed(rows), numbers, drawing.texts):
            fault = "x and y are swapped. x comes from the column, and y from the row."
        raise WrongAnswer(fault)


def _colors_of_the_cells(drawing: Drawing) -> dict[Cell, _Colors]:
    import numpy as np

    from ..canvas.areas import colors_at

    xs = [_corner(*cell)[0] + across for cell in _CELLS for across, _ in _POINTS]
    ys = [_corner(*cell)[1] + down for cell in _CELLS for _, down in _POINTS]
    colors = colors_at(drawing.shapes, xs, ys).reshape(len(_CELLS), len(_POINTS), 4)
    if np.isnan(colors).any():
        raise NotAnAnswer(
            f"This check cannot tell what {drawing.unknown[-1]} paints. Do without it."
        )
    return {cell: _Colors(*each) for cell, each in zip(_CELLS, colors, strict=True)}


def _boxes_at(r: int, c: int, shapes: Sequence[Area]) -> Iterator[_Box]:
    """Give the shapes of about a cell's size that lie over a cell's middle, the topmost last."""
    from ..canvas.areas import box_of

    x, y = _middle(r, c)
    for area in shapes:
        for left, top, right, bottom in map(box_of, area.outlines or area.polygons):
            width, height = right - left, bottom - top
            is_over_it = left < x < right and top < y < bottom
            is_of_its_size = min(width, height) > PITCH / 2 and max(width, height) < 2 * PITCH
            if area.paint and is_over_it and is_of_its_size:
                yield _Box(area, left, top, width, height)


def _judge_cell(r: int, c: int, shapes: Sequence[Area], is_tile: bool) -> None:
    """Take the topmost shape of about a cell's size for the cell, and judge its place and form."""
    import numpy as np

    place = f"row {r}, column {c}"
    x, y = _corner(r, c)
    boxes = list(_boxes_at(r, c, shapes))
    if not boxes:
        raise WrongAnswer(
            f"No cell is drawn at {place}. Each cell, empty or not, is a square of {TILE}, "
            f"and this one has its corner at x = {x}, y = {y}."
        )
    filled = [box for box in boxes if not box.area.outlines]
    area, left, top, width, height = (filled or boxes)[-1]
    if max(abs(width - TILE), abs(height - TILE)) > CELL_TOLERANCE:
        raise WrongAnswer(f"The cell at {place} is {width:g} x {height:g}, not {TILE} x {TILE}.")
    if max(abs(left - x), abs(top - y)) > CELL_TOLERANCE:
        raise WrongAnswer(
            f"The cell at {place} has its corner at x = {left:g}, y = {top:g}, "
            f"not at x = {x}, y = {y}."
        )
    if area.outlines and is_tile:
        raise WrongAnswer(f"The tile at {place} has an outline, but is not painted.")
    across, down = _middle(r, c)
    near_edges = across + np.array([-55, 55, 0, 0]), down + np.array([0, 0, -55, 55])
    if not area.outlines and not area.covers(*near_edges).all():
        raise WrongAnswer(f"The cell at {place} is not a square. Are its corners in order?")


def _differ(one: Any, other: Any) -> bool:
    """Say whether two colours differ by more than rounding."""
    return bool(abs(one - other)[:3].max() > 2)


def _judge_background(colors: dict[Cell, _Colors]) -> None:
    for (r, c), (_, gap, edge, inside) in colors.items():
        if not gap[3]:
            raise WrongAnswer("The background is not painted. Paint the whole board first.")
        if not _differ(inside, gap) and not _differ(edge, gap):
            raise WrongAnswer(
                f"The cell at row {r}, column {c} is painted over, or has the board's own colour. "
                "What is drawn last lies on top."
            )


def _judge_tiles_colors(rows: Rows, drawing: Drawing, colors: dict[Cell, _Colors]) -> None:
    """Raise WrongAnswer for a tile that looks like an empty cell by mistake."""
    of_empty_cells = [colors[r, c].inside for r, c in _CELLS if not rows[r][c]]
    tiles = [(r, c) for r, c in _CELLS if rows[r][c]]
    # A tile that has a smaller shape in its middle is told from an empty cell by that.
    flat = [cell for cell in tiles if not _differ(colors[cell].middle, colors[cell].inside)]
    like_empty = [
        cell for cell in flat if not any(_differ(colors[cell].inside, x) for x in of_empty_cells)
    ]
    if not like_empty or not of_empty_cells:
        return
    # One colour for every cell is a choice, if each tile is painted along with its number.
    are_texts = [area.text is not None for area in drawing.all]
    numbers_come_last = bool(drawing.texts) and are_texts == sorted(are_texts)
    is_a_choice = like_empty == flat and (len(flat) < 2 or not numbers_come_last)
    if not is_a_choice:
        r, c = like_empty[0]
        raise WrongAnswer(
            f"The {rows[r][c]} at row {r}, column {c} has no colour of its own: it looks like an "
            "empty cell. Paint each tile, and then its number."
        )


def _number_fault(rows: Rows, visible: list[Area], texts: Sequence[Area]) -> str | None:
    """Give the first fault of the numbers: one that is missing, or else one that is wrong."""
    for r, c in _CELLS:
        tile = str(rows[r][c])
        if rows[r][c] and not any(area.text == tile for area in _on_cell(r, c, visible)):
            return _why_it_is_missing(tile, r, c, visible, texts)
    for r, c in _CELLS:
        for area in _on_cell(r, c, visible):
            if fault := _fault_of_a_number(area, rows[r][c], r, c):
                return fault
    return None


def _distance(area: Area, r: int, c: int) -> float:
    """Give how far a text is from a cell's middle, on the axis on which it is further."""
    x, y = _middle(r, c)
    return float(max(abs(area.middle[0] - x), abs(area.middle[1] - y)))


def _on_cell(r: int, c: int, texts: list[Area]) -> list[Area]:
    return [area for area in texts if _distance(area, r, c) <= TILE / 2]


def _why_it_is_missing(
    tile: str, r: int, c: int, visible: list[Area], texts: Sequence[Area]
) -> str:
    place = f"row {r}, column {c}"
    x, y = _middle(r, c)
    elsewhere = [area for area in texts if area.text == tile]
    if not elsewhere:
        if others := _on_cell(r, c, visible):
            return f"The {tile} at {place} shows {others[0].text}."
        return f"The {tile} at {place} has no number."
    nearest = min(elsewhere, key=lambda area: abs(area.middle[0] - x) + abs(area.middle[1] - y))
    if nearest not in visible:
        return (
            f"The number {tile} is painted over, transparent or in its tile's own colour. "
            "Set fill_style for it, and draw it last."
        )
    return _off_centre(nearest, place, x, y)


def _fault_of_a_number(area: Area, tile: int, r: int, c: int) -> str | None:
    place = f"row {r}, column {c}"
    left, top, right, bottom = area.box
    if not tile:
        return f"The cell at {place} is empty, but shows {area.text}."
    if area.text != str(tile):
        return f"The {tile} at {place} also shows {area.text}."
    if _distance(area, r, c) > NUMBER_TOLERANCE:
        return _off_centre(area, place, *_middle(r, c))
    if bottom - top < SMALLEST_FONT:
        return f"The number {tile} is too small to read."
    if right - left > TILE + GAP:
        return f"The number {tile} is wider than its tile. Give fill_text a max_width."
    return None


def _off_centre(area: Area, place: str, x: int, y: int) -> str:
    return (
        f"The number {area.text} of {place} has its middle at about x = {area.middle[0]:.0f}, "
        f"y = {area.middle[1]:.0f}, not at x = {x}, y = {y}. That depends on the x and y "
        "that fill_text gets, and on text_align and text_baseline."
    )
