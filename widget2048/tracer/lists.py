"""A list as one step shows it, and the cells of it that a subscript touches."""

import operator
from collections import Counter
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any

from ..drawing.cells import MAX_DRAWN, has_tile_color, start_of
from ..values.kinds import is_board, is_list, whole
from ..values.text import brief
from .subscripts import Access

MAX_CELL_TEXT = 16

Cell = tuple[int, int]  # a plain row has only row 0
Path = tuple[int, ...]  # the indexes that lead to a cell, or to a whole row


@dataclass
class ShownList:
    names: tuple[str, ...]  # more than one, if they are names for the same list
    rows: list[list[int | str]]  # a tile is a number, and anything else is text
    is_board: bool
    arrows: list[tuple[str, int, int]] = field(default_factory=list)  # name, axis, index
    shared: list[str] = field(default_factory=list)  # a letter for each row, or ""
    changed: set[Cell] = field(default_factory=set)  # since the step before
    read: set[Cell] = field(default_factory=set)
    written: set[Cell] = field(default_factory=set)
    outside: set[Path] = field(default_factory=set)

    def mark(self, path: Path, access: Access, is_inside: bool) -> None:
        if not is_inside:
            self.outside.add(path)
        elif len(path) == 2 or not self.is_board:
            cell = (path[0], path[-1]) if self.is_board else (0, path[0])
            (self.written if access.writes else self.read).add(cell)
        elif path[0] < len(self.rows):
            cells = {(path[0], c) for c in range(len(self.rows[path[0]]))}
            (self.written if access.writes else self.read).update(cells)


def show(value: Any, names: tuple[str, ...], in_game: bool) -> ShownList:
    """`in_game` says that the function was given tiles. Only then do lists get their colours."""
    board = is_board(value)
    rows = [
        start_of(row) if is_list(row) else [row] for row in (start_of(value) if board else [value])
    ]
    if isinstance(value, str):
        rows = [start_of(value)]
    tiles = in_game and all(x is ... or has_tile_color(x) for r in rows for x in r)
    return ShownList(names, [[_cell(x, tiles) for x in row] for row in rows], board)


def _cell(value: object, tiles: bool) -> int | str:
    if tiles and (number := whole(value)) is not None and not isinstance(value, float):
        return number
    text = "..." if value is ... else brief(value)
    return text if len(text) <= MAX_CELL_TEXT else text[: MAX_CELL_TEXT - 2] + ".."


def label_shared_rows(lists: list[tuple[Any, ShownList]]) -> None:
    """Give one letter to each row that is shown in more than one place."""
    rows = [start_of(value) if shown.is_board else [value] for value, shown in lists]
    places = Counter(id(row) for each in rows for row in each if isinstance(row, list))
    repeated = [row for row, count in places.items() if count > 1]
    letters = dict(zip(repeated, ascii_uppercase, strict=False))
    for each, (_, shown) in zip(rows, lists, strict=True):
        if any(id(row) in letters for row in each):
            shown.shared = [letters.get(id(row), "") for row in each]


def paths_of(container: Any, index: Any) -> list[tuple[Path, bool]]:
    """What a subscript reaches, and whether each is inside the container."""
    try:
        if isinstance(index, slice):
            return [((i,), True) for i in range(len(container))[index] if i < MAX_DRAWN]
        shape = getattr(container, "shape", (len(container),))
        parts = index if isinstance(index, tuple) else (index,)
        if all(whole(part) is not None for part in parts):
            given = list(zip(map(operator.index, parts), shape, strict=False))
            path = tuple(i + side if -side <= i < 0 else i for i, side in given)
            return [(path, all(-side <= i < side for i, side in given))]
        is_array = hasattr(container, "shape")
        return [(path, True) for path in _selected(shape, index)] if is_array else []
    except (TypeError, ValueError, IndexError):  # the student's own line reports that
        return []


def _selected(shape: tuple[int, ...], index: Any) -> list[Path]:
    """NumPy's own answer, for a mask, a list of indexes or slices on both axes."""
    import numpy as np

    mask = np.zeros(shape, dtype=bool)
    mask[index] = True
    return [tuple(path[:2]) for path in np.argwhere(mask)[: MAX_DRAWN**2].tolist()]
