"""A list as it stood at one step, and the cells of it that a subscript touches."""

import operator
import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import isfinite
from typing import Any, NamedTuple

from ....drawing.cells import has_tile_color
from ....values.copies import ATOMS
from ....values.kinds import is_array, is_board, is_list, whole
from ....values.text import brief, shortened
from .recent import Recent
from .shown import MARKS, MAX_CELL_TEXT, MAX_LENGTH, MAX_ROWS, Cell, Path, Shown

FEWEST_BARS = 13  # a shorter list fits in one line of cells
BAR_HEIGHT = 100
MAX_REMEMBERED_BYTES = 1000  # of a value whose text is kept
WORK_PER_TEXT = 10  # beside 1 for an item that has not changed


@dataclass(kw_only=True)
class ShownList(Shown):
    rows: list[list[int | str]]  # a tile is a number, and anything else is text
    holds_objects: bool = False  # and not only numbers and texts
    changed: set[Cell] = field(default_factory=set)
    read: set[Cell] = field(default_factory=set)
    written: set[Cell] = field(default_factory=set)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), max(map(len, self.rows), default=0)

    def length_of(self, row: int) -> int:
        return len(self.rows[row])

    def texts_at(self, rows: Sequence[int], columns: Sequence[int]) -> list[list[str | None]]:
        chosen = [self.rows[r] for r in rows]
        return [[str(row[c]) if c < len(row) else None for c in columns] for row in chosen]

    def few_texts(self, most: int) -> set[str] | None:
        texts = {str(cell) for row in self.rows for cell in row}
        return texts if len(texts) <= most else None

    def _inside(self, mark: str) -> list[Cell]:
        """Give the cells with a mark. A line may touch some beyond those that are kept."""
        cells = getattr(self, mark)
        return [(r, c) for r, c in cells if r < len(self.rows) and c < len(self.rows[r])]

    def touched(self) -> tuple[list[int], list[int]]:
        cells = [cell for mark in MARKS for cell in self._inside(mark)]
        return [r for r, _ in cells], [c for _, c in cells]

    def marked(self, mark: str, row_starts: list[int], column_starts: list[int]) -> set[Cell]:
        return {
            (bisect_right(row_starts, r) - 1, bisect_right(column_starts, c) - 1)
            for r, c in self._inside(mark)
        }

    def mark(self, path: Path, writes: bool, is_inside: bool) -> None:
        touched = self.written if writes else self.read
        if not is_inside:
            self.outside.add(path)
        elif not self.is_board:
            touched.add((0, path[0]))
        elif len(path) == 2:
            touched.add((path[0], path[1]))
        elif path[0] < len(self.rows):
            touched.update((path[0], column) for column in range(len(self.rows[path[0]])))


class _EarlierList(NamedTuple):
    items: list[list[Any]]
    shown: ShownList


class ListReader:
    """Turns lists into cells. It remembers each, to find its changes and to save work."""

    def __init__(self, in_game: bool) -> None:
        self.work = 0
        self._in_game = in_game  # the function was given tiles, so tiles get their colours
        self._seen: Recent[_EarlierList] = Recent()
        self._texts: dict[int, tuple[Any, str]] = {}

    def read(self, value: Any, names: tuple[str, ...], is_a_table: bool) -> ShownList:
        """Give a list as it is now. `is_a_table` says that the code gives it two subscripts."""
        as_board = self._is_board(value, is_a_table)
        items = items_of(value, as_board)
        self.work += sum(map(len, items)) // 4
        before = self._seen.get(value)
        shown = ShownList(names=names, is_board=as_board, is_text=isinstance(value, str), rows=[])
        shown.is_cut = len(value) > (len(items) if as_board else MAX_LENGTH)
        if before and before.shown.is_board == as_board and _is_unchanged(items, before.items):
            old = before.shown
            shown.rows, shown.are_tiles, shown.bars = old.rows, old.are_tiles, old.bars
            return shown

        shown.holds_objects = not all(ATOMS.issuperset(map(type, row)) for row in items)
        are_tiles = self._in_game and all(has_tile_color(item) for row in items for item in row)
        shown.rows = [[self._cell(item, are_tiles) for item in row] for row in items]
        if isinstance(value, str) or (as_board and isinstance(next(iter(value)), str)):
            shown.rows = [[_letter(item) for item in row] for row in items]
        if are_tiles:
            shown.are_tiles = any(isinstance(cell, int) for row in shown.rows for cell in row)
        if not as_board and not are_tiles:
            shown.bars = bars_of(items[0])
        if before:
            shown.changed = _changed_cells(shown.rows, before.shown.rows)
            shown.is_news = shown.rows != before.shown.rows
        else:
            shown.is_news = not isinstance(value, str | tuple | range)
        self._seen.put(value, _EarlierList(items, shown))
        return shown

    def _is_board(self, value: Any, is_a_table: bool) -> bool:
        """Say whether to draw rows. A maze may be a list of texts, and a queue holds tuples."""
        if isinstance(value, str | deque) or len(value) == 0:
            return False
        first = next(iter(value))
        if isinstance(first, str):
            return is_a_table and all(isinstance(row, str) for row in value)
        if isinstance(first, tuple) and not is_a_table and not self._in_game:
            return False
        return is_list(first) and is_board(_start_of(value, MAX_ROWS))

    def _cell(self, item: Any, are_tiles: bool) -> int | str:
        if are_tiles and not isinstance(item, float) and (number := whole(item)) is not None:
            return number
        return self.text_of(item, MAX_CELL_TEXT)

    def text_of(self, value: Any, most: int) -> str:
        """Give a value's text, in at most so many characters."""
        self.work += 1
        if id(value) in self._texts:
            text = self._texts[id(value)][1]
        else:
            self.work += WORK_PER_TEXT
            text = brief(value)
            if _never_changes(value) and sys.getsizeof(value) <= MAX_REMEMBERED_BYTES:
                self._texts[id(value)] = value, text
        return shortened(text, most)


def _letter(letter: str) -> int | str:
    """Give a text's letter without quotes, unless it could not be seen."""
    return letter if letter.isprintable() and not letter.isspace() else repr(letter)


def _start_of(values: Any, most: int) -> list[Any]:
    if is_array(values) and values.ndim == 1:
        return list(values[:most].tolist())
    return list(islice(values, most))


def items_of(value: Any, is_board: bool) -> list[list[Any]]:
    """Give the items that are kept, row by row. A plain list has one row."""
    if not is_board:
        return [_start_of(value, MAX_LENGTH)]
    rows = _start_of(value, MAX_ROWS)
    widest = max(MAX_ROWS, MAX_LENGTH // len(rows))
    return [_start_of(row, widest) for row in rows]


def _never_changes(value: Any) -> bool:
    return type(value) in ATOMS or (type(value) is tuple and ATOMS.issuperset(map(type, value)))


def _is_unchanged(rows: list[list[Any]], before: list[list[Any]]) -> bool:
    """Say whether a list holds the same plain values. Types count, since 1 == 1.0 == True."""
    kinds = [list(map(type, row)) for row in rows]
    if not all(ATOMS.issuperset(row) for row in kinds):
        return False
    return kinds == [list(map(type, row)) for row in before] and rows == before


def _changed_cells(rows: list[list[int | str]], before: list[list[int | str]]) -> set[Cell]:
    changed = set()
    for r, row in enumerate(rows):
        old = before[r] if r < len(before) else []
        for c, cell in enumerate(row):
            if c >= len(old) or (cell != old[c] and str(cell) != str(old[c])):
                changed.add((r, c))
    return changed


def bars_of(items: list[Any]) -> list[int] | None:
    """Give each number a height. The lowest has a little, so that its bar can be seen."""
    if len(items) < FEWEST_BARS or not {int, float}.issuperset(map(type, items)):
        return None
    try:
        lowest, spread = min(items), float(max(items) - min(items))
    except OverflowError:
        return None
    if not isfinite(spread) or not all(item == item for item in items):
        return None
    floor = BAR_HEIGHT // 20
    scale = (BAR_HEIGHT - floor) / (spread or 1)
    return [floor + round((item - lowest) * scale) for item in items]


def paths_of(container: Any, index: Any) -> list[tuple[Path, bool]]:
    """Give what a subscript reaches, and whether each is inside the container."""
    try:
        if isinstance(index, slice):
            places = range(len(container))[index]
            return [((place,), True) for place in places[:MAX_LENGTH]]
        parts = index if isinstance(index, tuple) else (index,)
        if all(whole(part) is not None for part in parts):
            return [_path_of(parts, getattr(container, "shape", (len(container),)))]
    except (TypeError, ValueError, IndexError):  # the student's own line reports that
        pass
    return []


def _path_of(indexes: tuple[Any, ...], shape: tuple[int, ...]) -> tuple[Path, bool]:
    """Count each negative index from the end, as Python does."""
    path = []
    is_inside = True
    for index, side in zip(map(operator.index, indexes), shape, strict=False):
        is_inside &= -side <= index < side
        path.append(index + side if -side <= index < 0 else index)
    return tuple(path), is_inside
