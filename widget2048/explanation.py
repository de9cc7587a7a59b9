"""A move, stage by stage."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from .drawing.cells import as_tile
from .drawing.graphics import Picture
from .drawing.sheet import Sheet, Tiles
from .model import steps
from .model.board import Board, grid_text
from .model.moves import Move, differences
from .reading.moves import read_direction
from .reading.tiles import MAX_SIDE, Rows, read_row
from .values.kinds import is_list_like
from .values.text import count

if TYPE_CHECKING:
    from PIL.Image import Image

    from .drawing.png import Bundle

# What turns each direction into "left". The same turns, backwards, undo it.
TURNS = {"left": [], "right": ["reverse"], "up": ["transpose"], "down": ["transpose", "reverse"]}
ACTIONS: dict[str, Callable[[Rows], Rows]] = {
    "reverse": lambda rows: [row[::-1] for row in rows],
    "transpose": lambda rows: [list(column) for column in zip(*rows, strict=True)],
    "remove zeros": lambda rows: [steps.remove_zeros(row) for row in rows],
    "merge": lambda rows: [steps.merge(row) for row in rows],
}


@dataclass(frozen=True)
class Stage:
    """The rows after one action. `merged` has the (row, column) of each tile that it made."""

    name: str
    rows: Rows
    merged: tuple[tuple[int, int], ...] = ()
    points: int = 0


@dataclass(frozen=True, repr=False)
class Explanation:
    direction: str
    stages: tuple[Stage, ...]
    _is_what_happened: bool = True  # not so for a move in which a student's slide left the rules

    @property
    def points(self) -> int:
        return sum(stage.points for stage in self.stages)

    @property
    def _is_row(self) -> bool:
        return all(len(stage.rows) == 1 for stage in self.stages)

    def __repr__(self) -> str:
        lines = [title_of(self)]
        for number, stage in enumerate(self.stages):
            before = self.stages[number - 1].rows
            sums = ", ".join(_sum_text(before[r][c:], stage.rows[r][c:]) for r, c in stage.merged)
            if self._is_row:
                lines.append(f"{stage.name:13}{stage.rows[0]}  {sums}".rstrip())
            else:
                lines += [f"{stage.name}: {sums}".rstrip(), grid_text(stage.rows)]
        return "\n".join(lines)

    def to_image(self) -> Image:
        """Give the stages as a Pillow image, for slides."""
        from .drawing.png import to_image

        return to_image(stages_picture(self), scale=2)

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from .drawing.png import bundle

        return bundle(repr(self), stages_picture(self))


def _sum_text(before: list[int], after: list[int]) -> str:
    """Tell how the first tile was made: of itself, and the tiles after it that are gone.

    >>> _sum_text([2, 2, 4, 0], [4, 0, 4, 0])
    '2 + 2 = 4'
    """
    parts = [before[0]]
    for old, new in zip(before[1:], after[1:], strict=True):
        if new or not old:
            break
        parts.append(old)
    return f"{' + '.join(map(str, parts))} = {after[0]}"


def title_of(explanation: Explanation) -> str:
    direction = explanation.direction
    points = count(explanation.points, "point")
    if explanation._is_what_happened:
        return f"Slide {direction}: {points}"
    return f"The rules would slide {direction} like this, for {points}. Your slide did not."


def marked_cells(explanation: Explanation, number: int) -> set[tuple[int, int]]:
    """Give the tiles that a stage has merged, and the pairs that the next one will."""
    marked = set(explanation.stages[number].merged)
    if number + 1 < len(explanation.stages):
        for row, column in explanation.stages[number + 1].merged:
            marked |= {(row, column), (row, column + 1)}
    return marked


def stages_picture(explanation: Explanation) -> Picture:
    """Draw each stage, with the pairs that merge marked before and after."""
    sheet = Sheet()
    sheet.write(title_of(explanation), face="bold")
    boards = []
    for number, stage in enumerate(explanation.stages):
        marked = marked_cells(explanation, number)
        rows = [[as_tile(value) for value in row] for row in stage.rows]
        gain = f"+{stage.points}" if stage.points else ""
        if explanation._is_row:
            sheet.row(Tiles(rows, stage.name, marked), f"{gain} points" if gain else " ")
        else:
            boards.append(Tiles(rows, f"{number}. {stage.name} {gain}", marked))
    if boards:
        sheet.boards(boards, per_line=3 if len(boards) == 6 else 4)
    return sheet.picture()


def explain(row_or_board: Any, direction: str | None = None) -> Explanation:
    """Show a move stage by stage, with the merged pairs and their points marked.

    Args:
        row_or_board: A row, anything that `Board` takes, or a `Move` such as `game.history[-1]`.
        direction: By default `"left"`, or the direction of the `Move`.

    Returns:
        An explanation, which a cell draws. It has `direction`, `points`, `stages`, and `to_image()`
            for slides. A stage has `name`, `rows`, `points`, and the places that `merged`.

    Raises:
        TypeError: `row_or_board` is none of those.
        ValueError: A cell cannot be read, or the direction is not possible.

    Examples:
        >>> explain([2, 0, 2, 4])
        Slide left: 4 points
        start        [2, 0, 2, 4]
        remove zeros [2, 2, 4, 0]
        merge        [4, 0, 4, 0]  2 + 2 = 4
        remove zeros [4, 4, 0, 0]
    """
    usual = "left"
    left_the_rules = False
    if isinstance(row_or_board, Move):
        left_the_rules = bool(differences(row_or_board))
        row_or_board, usual = row_or_board.before, row_or_board.direction
    direction = read_direction(usual if direction is None else direction)
    turns = TURNS[direction]
    stages = [Stage("start", _read_rows(row_or_board, direction))]
    for name in [*turns, "remove zeros", "merge", "remove zeros", *reversed(turns)]:
        before = stages[-1].rows
        rows = ACTIONS[name](before)
        cells = [(r, c) for r, row in enumerate(rows) for c in range(len(row))]
        merged = [(r, c) for r, c in cells if name == "merge" and rows[r][c] > before[r][c]]
        points = sum(map(steps.points, before)) if name == "merge" else 0
        stages.append(Stage(name, rows, tuple(merged), points))
    is_what_happened = not (left_the_rules and direction == usual)
    return Explanation(direction, tuple(stages), is_what_happened)


def _read_rows(source: Any, direction: str) -> Rows:
    if not is_list_like(source) or getattr(source, "ndim", 1) > 1:
        return Board(source).to_list()
    items = list(islice(source, MAX_SIDE + 1))
    if any(map(is_list_like, items)):
        return Board(items).to_list()
    if len(items) > MAX_SIDE:
        raise ValueError(f"This row has more than the limit of {MAX_SIDE} cells.")
    if direction in ("up", "down"):
        raise ValueError(
            f"A row slides left or right. To see {direction}, give a board such as [[2], [0], [2]]."
        )
    return [read_row(items)]
