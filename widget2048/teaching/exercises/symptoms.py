"""From a wrong answer to one true sentence about it.

A hint describes what is wrong with the result. It never guesses at the code, since students'
bugs seldom match a textbook's, and it never says what to write.
"""

from ...model import steps
from ...model.board import Board
from ...model.lines import lines_of
from ...model.row_hints import line_hint
from ...reading.moves import DIRECTIONS, TOWARDS
from ...reading.tiles import Row, Rows
from ..checking.hints import difference_hint, shape_hint


def transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def transpose_hint(given: Rows, expected: Rows, got: Rows) -> str:
    if got == given:
        return "The board is unchanged. Row 0 of the result is column 0 of the given board."
    if got in ([row[::-1] for row in expected], expected[::-1]):
        return "That is a quarter turn. In a transpose, the top left cell stays where it is."
    return shape_hint(expected, got) or difference_hint(expected, got)


def move_hint(given: Rows, direction: str, expected: Rows, got: Rows) -> str:
    if hint := shape_hint(given, got):
        return hint
    if got == given:
        return f"Nothing moved, but this board can move {TOWARDS[direction]}."
    board = Board(given)
    resembles = [other for other in DIRECTIONS if board.slide(other) == got]
    mirrored = got in ([row[::-1] for row in expected], expected[::-1])
    if resembles:
        also = ", and the mirror image of the expected one" if mirrored else ""
        return (
            f"The tiles should move {TOWARDS[direction]}, "
            f"but this is a move {TOWARDS[resembles[0]]}{also}."
        )
    if mirrored:
        return "Your board is the mirror image of the expected one."
    turned = transposed(expected)
    if got in (turned, [row[::-1] for row in turned], turned[::-1]):
        return "The tiles are correct, but the board is turned: its rows and columns are swapped."
    return _hint_on_a_line(given, direction, expected, got)


def _lines_of(rows: Rows, direction: str) -> list[Row]:
    """Give a board's rows or columns, each read from the wall that its tiles move to."""
    cells = [value for row in rows for value in row]
    return [cells[line] for line in lines_of((len(rows), len(rows[0])))[direction]]


def _hint_on_a_line(given: Rows, direction: str, expected: Rows, got: Rows) -> str:
    """Speak of the first row or column that went wrong."""
    name = "row" if direction in ("left", "right") else "column"
    before, right, after = (_lines_of(rows, direction) for rows in (given, expected, got))
    lines = range(len(before))
    changed_sums = [number for number in lines if sum(before[number]) != sum(after[number])]
    if changed_sums and sum(map(sum, before)) == sum(map(sum, after)):
        return f"A tile entered or left {name} {changed_sums[0]}. Each must stay in its {name}."
    number = next(number for number in lines if right[number] != after[number])
    hint = line_hint("slide", before[number], right[number], after[number], direction)
    return f"{name.capitalize()} {number}: {hint}"


def points_hint(given: Row, expected: int, got: int) -> str:
    if expected == 0:
        return "Nothing merges in this row, and only merges score."
    if got == 0:
        if steps.merge(given) == given:
            return "A merge in this row scored nothing. Tiles meet across empty cells too."
        return "A merge in this row scored nothing."
    merges = steps.slide(given).count(0) - given.count(0)
    if got * 2 == expected and merges == 1:
        return "That is half the points. A merge scores the value of the tile that it makes."
    if got > expected:
        return "That is too many points. Only merges score, and a tile merges once in a move."
    return f"Too few points. Every merge scores the tile that it makes, and this row has {merges}."


def ending_hint(given: Rows, over: bool, got: bool) -> str:
    if over:
        return "This game is over: no cell is empty, and no equal tiles touch along an edge."
    if Board(given).empty_cells:
        return "This game goes on: there is an empty cell for a tile to slide into."
    where = "side by side" if "left" in Board(given).legal_moves else "one above the other"
    return f"This game goes on: the board is full, but two equal tiles stand {where}."


FULL_BOARD_HINT = "This board is full. What does your function do when no cell is empty?"


def spawn_hint(given: Rows, got: Rows) -> str | None:
    """Give None if `got` is the board with one new 2 or 4, or a full board left alone."""
    cells = [(r, c) for r, row in enumerate(given) for c in range(len(row))]
    changed = [(r, c) for r, c in cells if got[r][c] != given[r][c]]
    is_full = all(0 not in row for row in given)
    if is_full:
        return "A full board has no room for a new tile, so it stays as it is." if changed else None
    for r, c in changed:
        if old := given[r][c]:
            return f"The {old} at row {r}, column {c} was changed. A new tile needs an empty cell."
    if not changed:
        return "No tile appeared, although there was an empty cell."
    if len(changed) > 1:
        return f"{len(changed)} tiles appeared. A spawn adds just one."
    ((r, c),) = changed
    if got[r][c] not in (2, 4):
        return "The new tile is neither a 2 nor a 4."
    return None
