"""One move, as it happened."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..values.text import count
from .board import Board, cells_of
from .lines import TilePath, line_paths, lines_of
from .own_slide import Difference

if TYPE_CHECKING:
    from ..drawing.graphics import Picture
    from ..drawing.png import Bundle


class Move:
    """What one move did. `Game.move` and `Game.history` give it. It is false if nothing changed.

    Examples:
        >>> from widget2048 import Game
        >>> move = Game([[2, 2, 0]], spawn=False).move("right")
        >>> move.after, move.points, move.paths
        (Board([[0, 0, 4]]), 4, ((0, 0, 0, 2), (0, 1, 0, 2)))
    """

    # Written out, since a frozen dataclass takes four times as long to make.
    __slots__ = (
        "_after",
        "_before",
        "_differences",
        "_direction",
        "_points",
        "_score",
        "_spawn_index",
    )

    def __init__(
        self,
        direction: str,
        before: Board,
        after: Board,
        points: int,
        spawn_index: int | None,
        differences: tuple[Difference, ...],
        score: int | None = None,
    ) -> None:
        self._direction = direction
        self._before = before
        self._after = after
        self._points = points
        self._spawn_index = spawn_index
        self._differences = differences
        self._score = score

    @property
    def direction(self) -> str:
        """One of "left", "right", "up" and "down"."""
        return self._direction

    @property
    def before(self) -> Board:
        """The board before the move."""
        return self._before

    @property
    def after(self) -> Board:
        """The board after the move, with the new tile."""
        return self._after

    @property
    def points(self) -> int:
        """What the merges scored."""
        return self._points

    @property
    def score(self) -> int | None:
        """The game's score after the move. Only a move that 0.4.0 or earlier pickled has `None`."""
        return self._score

    @property
    def spawned(self) -> tuple[int, int, int] | None:
        """The new tile's row, column and value, or None if there was no new tile."""
        if self._spawn_index is None:
            return None
        row, column = divmod(self._spawn_index, self.after.shape[1])
        return row, column, cells_of(self.after)[self._spawn_index]

    @property
    def paths(self) -> tuple[TilePath, ...]:
        """(from row, from column, to row, to column) for each tile, also for one that stays."""
        cells, shape = cells_of(self.before), self.before.shape
        unknown = {difference.number for difference in self._differences}
        paths = []
        for number, line in enumerate(lines_of(shape)[self.direction].slices):
            if number not in unknown:
                paths += line_paths(cells, shape[1], line)
        return tuple(sorted(paths))

    def __bool__(self) -> bool:
        return self.before != self.after

    def _values(self) -> tuple[str, Board, Board, int, int | None]:
        return self.direction, self.before, self.after, self.points, self._spawn_index

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return self._values() == other._values() and self._differences == other._differences

    def __hash__(self) -> int:
        return hash(self._values())

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (*self._values(), self._differences, self._score)

    def __repr__(self) -> str:
        return f"<Move {summary(self)}>"

    def __str__(self) -> str:
        return "\n".join([f"Move {summary(self)}", *self._notes(), str(self.after)])

    def _notes(self) -> list[str]:
        return [difference.describe(self.direction) for difference in self._differences]

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from ..drawing.png import bundle

        return bundle(str(self), _picture(self))


def differences(move: Move) -> tuple[Difference, ...]:
    """The lines on which a student's slide left the rules."""
    return move._differences


def summary(move: Move) -> str:
    if not move:
        return f"{move.direction}: nothing moved"
    text = f"{move.direction}: {count(move.points, 'point')}"
    if move.spawned:
        row, column, value = move.spawned
        text += f", new {value} at row {row}, column {column}"
    return text


def _picture(move: Move) -> Picture:
    from ..drawing.sheet import BAD, Sheet, Tiles

    sheet = Sheet(480)
    sheet.write(f"Move {summary(move)}", face="bold", size=14)
    for note in move._notes():
        sheet.write(note, BAD)
    new = [move.spawned[:2]] if move.spawned else []
    before, after = move.before.to_list(), move.after.to_list()
    sheet.boards([Tiles(before, "before"), Tiles(after, "after", new)], per_line=2)
    return sheet.picture()
