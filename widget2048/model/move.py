"""One move, as it happened."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .board import Board, board_of
from .own_slide import Difference
from .sliding import Cells, Path, Shape, cuts, line_paths
from .wording import count

if TYPE_CHECKING:
    from ..drawing.png import Bundle

Facts = tuple[str, Shape, Cells, Cells, int, int, tuple[Difference, ...]]


class Move:
    """What `Game.move` did. It is falsy when nothing changed.

    >>> from widget2048 import Game
    >>> move = Game([[2, 2, 0]], spawn=False).move("right")
    >>> move.after, move.points, move.paths
    (Board([[0, 0, 4]]), 4, ((0, 0, 0, 2), (0, 1, 0, 2)))
    """

    # A frozen dataclass with its two boards would take longer to make than the move itself.
    __slots__ = ("_facts",)

    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    @property
    def direction(self) -> str:
        """One of "left", "right", "up" and "down"."""
        return self._facts[0]

    @property
    def before(self) -> Board:
        """The board that was slid."""
        return board_of(self._facts[2], self._facts[1])

    @property
    def after(self) -> Board:
        """The board afterwards, with the new tile."""
        return board_of(self._facts[3], self._facts[1])

    @property
    def points(self) -> int:
        """What the merges scored."""
        return self._facts[4]

    @property
    def spawned(self) -> tuple[int, int, int] | None:
        """The new tile's row, column and value, or None."""
        _, (_, width), _, after, _, index, _ = self._facts
        return (*divmod(index, width), after[index]) if index >= 0 else None

    @property
    def paths(self) -> tuple[Path, ...]:
        """(from row, from column, to row, to column) for each tile, also for one that stays."""
        direction, shape, before, *_ = self._facts
        unknown = {difference.number for difference in self._differences}
        lines = (x for n, x in enumerate(cuts(shape)[direction].lines) if n not in unknown)
        return tuple(sorted(path for line in lines for path in line_paths(before, shape[1], line)))

    @property
    def _differences(self) -> tuple[Difference, ...]:
        return self._facts[6]

    def __bool__(self) -> bool:
        return self._facts[2] != self._facts[3]

    def __eq__(self, other: object) -> bool:
        return self._facts == other._facts if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._facts[:6])

    def __reduce__(self) -> tuple[type[Move], tuple[Facts]]:
        return Move, (self._facts,)

    def __repr__(self) -> str:
        return f"<Move {summary(self)}>"

    def __str__(self) -> str:
        return "\n".join([f"Move {summary(self)}", *self._notes(), str(self.after)])

    def _notes(self) -> list[str]:
        return [difference.tell(self.direction) for difference in self._differences]

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from ..drawing.png import bundle
        from ..drawing.sheet import BAD, Sheet, Tiles

        sheet = Sheet(480)
        sheet.write(f"Move {summary(self)}", face="bold", size=14)
        for note in self._notes():
            sheet.write(note, BAD)
        new = [self.spawned[:2]] if self.spawned else []
        before, after = self.before.to_list(), self.after.to_list()
        sheet.boards([Tiles(before, "before"), Tiles(after, "after", new)], per_line=2)
        return bundle(str(self), sheet.picture())


def summary(move: Move) -> str:
    if not move:
        return f"{move.direction}: nothing moved"
    text = f"{move.direction}: {count(move.points, 'point')}"
    if move.spawned:
        row, column, value = move.spawned
        text += f", new {value} at row {row}, column {column}"
    return text
