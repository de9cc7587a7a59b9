"""What a step holds of a list, or of an array: its cells, and which of them are marked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_LENGTH = 1000  # of a list, and of a board's cells in all
MAX_ROWS = 64
MAX_CELL_TEXT = 16
MARKS = ("changed", "read", "written")  # the first is since the step before

Cell = tuple[int, int]  # a plain list has only row 0
Path = tuple[int, ...]  # the indexes that lead to a cell, or to a whole row


class PointerPlace(NamedTuple):
    name: str
    axis: int
    place: int


@dataclass(kw_only=True)
class Shown:
    """A row or a table. Each kind has its cells, and an attribute for each of the MARKS."""

    names: tuple[str, ...]  # more than one, if they are names for the same list
    is_board: bool
    is_news: bool = False  # it is new, or has changed since the step before
    are_tiles: bool = False
    is_text: bool = False
    is_cut: bool = False  # it has more cells than these
    bars: list[int] | None = None  # the heights, for a long list of numbers
    arrows: list[PointerPlace] = field(default_factory=list)
    stretch: range = range(0)
    unsure_ends: list[int] = field(default_factory=list)  # which may belong to the stretch
    shared: dict[Path, str] = field(default_factory=dict)  # letters; the path () is the whole
    outside: set[Path] = field(default_factory=set)

    @property
    def size(self) -> tuple[int, int]:
        """The number of rows, and of cells in the longest."""
        raise NotImplementedError

    def length_of(self, row: int) -> int:
        raise NotImplementedError

    def texts_at(self, rows: Sequence[int], columns: Sequence[int]) -> list[list[str | None]]:
        """Give the texts in these rows and columns, with None where a row is too short."""
        raise NotImplementedError

    def few_texts(self, most: int) -> set[str] | None:
        """Give the different texts of its cells, or None if there are more than so many."""
        raise NotImplementedError

    def touched(self) -> tuple[list[int], list[int]]:
        """Give the rows and the columns that have a marked cell."""
        raise NotImplementedError

    def marked(self, mark: str, row_starts: list[int], column_starts: list[int]) -> set[Cell]:
        """Cut it into blocks that begin at these indexes. Give the places of those with a mark."""
        raise NotImplementedError

    def mark(self, path: Path, writes: bool, is_inside: bool) -> None:
        """Note that the step's line touches a cell, or a whole row of a board."""
        raise NotImplementedError
