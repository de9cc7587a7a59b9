"""The exercise "draw": each cell and each number in its place, in any colour and font."""

from collections.abc import Iterator, Sequence
from itertools import product

from ...drawing.board import BOARD_COLOR, PITCH, TILE, TILE_COLORS
from ...drawing.sketch import Mark, Marks, Sketch
from ...reading.tiles import Rows
from ..answers import WrongAnswer

SIDE = 4
GAP = (PITCH - TILE) // 2
CELL_TOLERANCE = 1
NUMBER_TOLERANCE = 25  # a font's true measures are known only to the browser

_CELLS = list(product(range(SIDE), repeat=2))


def boards(lengths: Sequence[int]) -> Iterator[Rows]:
    """One tile off the diagonal shows swapped axes. The last boards hold every tile."""
    if SIDE in lengths:
        for place in sorted(_CELLS, key=lambda cell: cell[0] == cell[1]):
            yield [[2 if (r, c) == place else 0 for c in range(SIDE)] for r in range(SIDE)]
        tiles = list(TILE_COLORS)
        for shift in range(4):
            yield [[tiles[(5 * r + c + 3 * shift) % 12] for c in range(SIDE)] for r in range(SIDE)]


def model(rows: Rows) -> Marks:
    canvas = Sketch()
    canvas.font, canvas.text_align, canvas.text_baseline = "50px sans-serif", "center", "middle"
    canvas.fill_style = BOARD_COLOR
    canvas.fill_rect(0, 0, SIDE * PITCH)
    for r, c in _CELLS:
        canvas.fill_style = TILE_COLORS[rows[r][c]]
        canvas.fill_rect(*_corner(r, c), TILE)
        canvas.fill_style = "black"
        canvas.fill_text(rows[r][c] or "", *_middle(r, c))
    return canvas.drawing()


def _corner(r: int, c: int) -> tuple[int, int]:
    return PITCH * c + GAP, PITCH * r + GAP


def _middle(r: int, c: int) -> tuple[int, int]:
    return PITCH * c + PITCH // 2, PITCH * r + PITCH // 2


def judge(rows: Rows, drawing: Marks) -> None:
    if not drawing.marks:
        raise WrongAnswer("Nothing was drawn. Draw on the canvas that the function is given.")
    for r, c in _CELLS:
        _judge_cell(r, c, drawing.marks)
    numbers = [
        mark
        for index, mark in enumerate(drawing.marks)
        if mark.text and not _is_hidden(mark.middle, drawing.marks[index + 1 :])
    ]
    swapped = [list(column) for column in zip(*rows, strict=True)]
    if fault := _number_fault(rows, numbers, drawing.marks):
        if not _number_fault(swapped, numbers, drawing.marks):
            fault = "x and y are swapped. x comes from the column, and y from the row."
        raise WrongAnswer(fault)


def _is_hidden(point: tuple[float, float], later: Sequence[Mark]) -> bool:
    return any(m.text is None and m.filled and m.alpha >= 1 and m.covers(point) for m in later)


def _judge_cell(r: int, c: int, marks: Sequence[Mark]) -> None:
    """The topmost box of about a cell's size must be the cell."""
    place, (x, y) = f"row {r}, column {c}", _corner(r, c)
    boxes = [
        (mark.filled, index)
        for index, mark in enumerate(marks)
        if mark.text is None
        and mark.covers(_middle(r, c))
        and PITCH / 2 < min(mark.width, mark.height) <= max(mark.width, mark.height) < 2 * PITCH
    ]
    if not boxes:
        raise WrongAnswer(
            f"No cell is drawn at {place}. Each cell, empty or not, is a square of {TILE}, "
            f"and this one has its corner at x = {x}, y = {y}."
        )
    index = max(boxes)[1]
    box = marks[index]
    if _is_hidden(box.middle, [m for m in marks[index + 1 :] if m.width >= 2 * PITCH]):
        raise WrongAnswer(f"The cell at {place} is painted over. What is drawn last lies on top.")
    if max(abs(box.width - TILE), abs(box.height - TILE)) > CELL_TOLERANCE:
        raise WrongAnswer(
            f"The cell at {place} is {box.width:g} x {box.height:g}, not {TILE} x {TILE}."
        )
    if max(abs(box.x - x), abs(box.y - y)) > CELL_TOLERANCE:
        raise WrongAnswer(
            f"The cell at {place} has its corner at x = {box.x:g}, y = {box.y:g}, "
            f"not at x = {x}, y = {y}."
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
                return f"The number {tile} is painted over. What is drawn last lies on top."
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
            if mark.width > TILE + GAP:
                return f"The number {tile} is wider than its tile. Give fill_text a max_width."
    return None


def _off_centre(mark: Mark, place: str, x: int, y: int) -> str:
    return (
        f"The number {mark.text} of {place} has its middle at about x = {mark.middle[0]:.0f}, "
        f"y = {mark.middle[1]:.0f}, not at x = {x}, y = {y}. That depends on the x and y "
        "that fill_text gets, and on text_align and text_baseline."
    )
