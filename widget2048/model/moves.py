"""One move, as it happened."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import showing
from .board import Board, cells_of
from .own_slide import Difference
from .sliding import TilePath, line_paths, lines_of

if TYPE_CHECKING:
    from ..drawing.png import Bundle


@dataclass(frozen=True, repr=False)
class Move:
    """What `Game.move` did. It is falsy when nothing changed.

    >>> from widget2048 import Game
    >>> move = Game([[2, 2, 0]], spawn=False).move("right")
    >>> move.after, move.points, move.paths
    (Board([[0, 0, 4]]), 4, ((0, 0, 0, 2), (0, 1, 0, 2)))
    """

    direction: str  # "left", "right", "up" or "down"
    before: Board
    after: Board  # with the new tile
    points: int  # what the merges scored
    spawned: tuple[int, int, int] | None  # the new tile's row, column and value
    _differences: tuple[Difference, ...] = field(hash=False)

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

    def __repr__(self) -> str:
        return f"<Move {showing.summary(self)}>"

    def __str__(self) -> str:
        return "\n".join([f"Move {showing.summary(self)}", *self._notes(), str(self.after)])

    def _notes(self) -> list[str]:
        return [difference.tell(self.direction) for difference in self._differences]

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from ..drawing.png import bundle

        return bundle(str(self), showing.move_picture(self, self._notes()))


def differences(move: Move) -> tuple[Difference, ...]:
    """The lines on which a student's slide left the rules."""
    return move._differences
