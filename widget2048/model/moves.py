"""One move, as it happened."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final

from ..values.text import count
from .board import Board, board_of, cells_of
from .lines import Cells, Shape, TilePath, line_paths, lines_of
from .own_slide import Difference

if TYPE_CHECKING:
    from ..drawing.graphics import Picture
    from ..drawing.png import Bundle


@dataclass(slots=True, eq=False, repr=False)
class Position:
    """The cells at one moment, and what has led to them.

    Final stands in place of frozen=True, which would slow every move. mypy refuses any change.
    """

    previous: Final[Position | None]
    cause: Final[str]  # a direction, "new game" or "board"
    cells: Final[Cells]
    shape: Final[Shape]
    score: Final[int | None]
    points: Final[int]
    spawn_index: Final[int | None]
    differences: Final[tuple[Difference, ...]]

    @property
    def board(self) -> Board:
        return board_of(self.cells, self.shape)


class Move:
    """What one move did. `Game.move` and `Game.history` give it. It is false if nothing changed.

    Examples:
        >>> from widget2048 import Game
        >>> move = Game([[2, 2, 0]], spawn=False).move("right")
        >>> move.after, move.points, move.paths
        (Board([[0, 0, 4]]), 4, ((0, 0, 0, 2), (0, 1, 0, 2)))
    """

    __slots__ = ("_position",)  # the one that it led to, which has all the facts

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
        """Make a move that belongs to no game, as unpickling does."""
        shape = before.shape
        start = Position(None, "board", cells_of(before), shape, None, 0, None, ())
        self._position = Position(
            start, direction, cells_of(after), shape, score, points, spawn_index, differences
        )

    @property
    def direction(self) -> str:
        """One of "left", "right", "up" and "down"."""
        return self._position.cause

    @property
    def before(self) -> Board:
        """The board before the move."""
        assert self._position.previous is not None
        return self._position.previous.board

    @property
    def after(self) -> Board:
        """The board after the move, with the new tile."""
        return self._position.board

    @property
    def points(self) -> int:
        """What the merges scored."""
        return self._position.points

    @property
    def score(self) -> int | None:
        """The game's score after the move. Only a move that 0.4.0 or earlier pickled has `None`."""
        return self._position.score

    @property
    def spawned(self) -> tuple[int, int, int] | None:
        """The new tile's row, column and value, or None if there was no new tile."""
        index = self._position.spawn_index
        if index is None:
            return None
        row, column = divmod(index, self.after.shape[1])
        return row, column, self._position.cells[index]

    @property
    def paths(self) -> tuple[TilePath, ...]:
        """(from row, from column, to row, to column) for each tile, also for one that stays."""
        cells, shape = cells_of(self.before), self.before.shape
        unknown = {difference.number for difference in differences(self)}
        paths = []
        for number, line in enumerate(lines_of(shape)[self.direction]):
            if number not in unknown:
                paths += line_paths(cells, shape[1], line)
        return tuple(sorted(paths))

    def __bool__(self) -> bool:
        previous = self._position.previous
        return previous is not None and previous.cells != self._position.cells

    def _values(self) -> tuple[str, Board, Board, int, int | None]:
        return self.direction, self.before, self.after, self.points, self._position.spawn_index

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return self._values() == other._values() and differences(self) == differences(other)

    def __hash__(self) -> int:
        return hash(self._values())

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (*self._values(), differences(self), self._position.score)

    def __repr__(self) -> str:
        return f"<Move {summary(self)}>"

    def __str__(self) -> str:
        return "\n".join([f"Move {summary(self)}", *self._notes(), str(self.after)])

    def _notes(self) -> list[str]:
        return [difference.describe(self.direction) for difference in differences(self)]

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from ..drawing.png import bundle

        return bundle(str(self), _picture(self))


def move_to(position: Position) -> Move:
    """The move that has led to a position."""
    move = object.__new__(Move)
    move._position = position
    return move


def differences(move: Move) -> tuple[Difference, ...]:
    """The lines on which a student's slide left the rules."""
    return move._position.differences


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
