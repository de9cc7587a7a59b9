"""A NumPy array as it stood at one step. NumPy compares its cells, and few ever become texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, NamedTuple

from ....drawing.cells import holds_tiles
from ....values.text import brief, shortened
from .lists import FEWEST_BARS, bars_of
from .recent import Recent
from .shown import MAX_CELL_TEXT, MAX_LENGTH, MAX_ROWS, Cell, Path, Shown

ALL_PLANES = 5  # of a higher stack, only the first few and the last are shown
FIRST_PLANES = 3
LONGEST_FLOAT = 8  # characters; a longer one is rounded
WORK_PER_PLANE = 20
CELLS_PER_WORK = 8


@dataclass(kw_only=True)
class ShownArray(Shown):
    """An array of one or two dimensions, or one *plane* of a larger one, such as `boards[0]`."""

    shape: tuple[int, ...]  # of the whole array
    dtype: str
    plane: tuple[int, ...]
    part: tuple[Any, ...]  # the index that gives these cells
    cells: Any  # a copy, with rows and columns even if there is one row
    view_of: str = ""  # the array that has all its cells
    shares_with: str = ""  # or else one that has some
    follows_a_gap: bool = False  # the plane before it is left out
    # Each mark is a mask, or None for no cell.
    changed: Any = None
    read: Any = None
    written: Any = None

    @property
    def sharing(self) -> str:
        if self.view_of:
            return f"view of {self.view_of}"
        if self.shares_with:
            return f"shares cells with {self.shares_with}"
        return ""

    @property
    def size(self) -> tuple[int, int]:
        height, width = self.cells.shape
        return height, width

    def length_of(self, row: int) -> int:
        return self.size[1]

    def texts_at(self, rows: Sequence[int], columns: Sequence[int]) -> list[list[str | None]]:
        chosen = self.cells.take(rows, axis=0).take(columns, axis=1)
        text_of = _TEXT_OF.get(self.cells.dtype.kind, _other_text)
        return [list(map(text_of, row)) for row in chosen.tolist()]

    def few_texts(self, most: int) -> set[str] | None:
        values = set(self.cells.ravel().tolist())
        if len(values) > most:
            return None
        return set(map(_TEXT_OF.get(self.cells.dtype.kind, _other_text), values))

    def touched(self) -> tuple[list[int], list[int]]:
        import numpy as np

        masks = [mask for mask in (self.changed, self.read, self.written) if mask is not None]
        if not masks:
            return [], []
        mask = np.logical_or.reduce(masks)
        return np.flatnonzero(mask.any(axis=1)).tolist(), np.flatnonzero(mask.any(axis=0)).tolist()

    def marked(self, mark: str, row_starts: list[int], column_starts: list[int]) -> set[Cell]:
        import numpy as np

        mask = getattr(self, mark)
        if mask is None:
            return set()
        blocks = np.logical_or.reduceat(mask, row_starts, axis=0)
        blocks = np.logical_or.reduceat(blocks, column_starts, axis=1)
        rows, columns = blocks.nonzero()
        return set(zip(rows.tolist(), columns.tolist(), strict=True))

    def mark(self, path: Path, writes: bool, is_inside: bool) -> None:
        """Note only an index that does not exist. The others come to `mark_cells`."""
        if not is_inside and not self.plane and self.cells.size:
            self.outside.add(path[: len(self.shape)])

    def mark_cells(self, mask: Any, writes: bool) -> None:
        if not mask.any():
            return
        mask = mask.reshape(self.cells.shape)
        if writes:
            self.written = mask if self.written is None else self.written | mask
        else:
            self.read = mask if self.read is None else self.read | mask


def _float_text(number: float) -> str:
    text = str(number)
    if len(text) > LONGEST_FLOAT:
        return f"{number:#.4g}"
    return text


def _other_text(item: Any) -> str:
    return shortened(brief(item), MAX_CELL_TEXT)


# By the kind of the dtype. Python's own objects have become texts when they were read.
_TEXT_OF: dict[str, Any] = {"b": str, "i": str, "u": str, "f": _float_text, "O": str}


class _EarlierArray(NamedTuple):
    first_step: int
    planes: list[ShownArray]


class ArrayReader:
    """Copies what can be shown of arrays. It remembers each, to find its changes."""

    def __init__(self, in_game: bool) -> None:
        self.work = 0
        self._in_game = in_game
        self._seen: Recent[_EarlierArray] = Recent()

    def read(
        self, array: Any, names: tuple[str, ...], step: int, pointed_at: list[int]
    ) -> list[ShownArray]:
        """Give an array's planes as they are now. Most arrays have just one."""
        import numpy as np

        before = self._seen.get(array) or _EarlierArray(step, [])
        earlier = {each.plane: each for each in before.planes if each.shape == array.shape}
        stack = array.shape[:-2] if array.size else ()
        numbers = _planes_to_show(stack, pointed_at)
        planes = []
        for number in numbers:
            plane = tuple(map(int, np.unravel_index(number, stack)))
            shown = self._read(array, names, plane, earlier.get(plane))
            shown.follows_a_gap = number > 0 and number - 1 not in numbers
            shown.is_news = not earlier or shown.changed is not None
            planes.append(shown)
        self._seen.put(array, _EarlierArray(before.first_step, planes), array.size)
        return planes

    def first_step_of(self, array: Any) -> int:
        before = self._seen.get(array)
        return before.first_step if before else 0

    def _read(
        self, array: Any, names: tuple[str, ...], plane: tuple[int, ...], old: ShownArray | None
    ) -> ShownArray:
        part = _part_to_show(array, plane)
        shown = ShownArray(
            names=names,
            is_board=array.ndim > 1 and array.size > 0,
            shape=array.shape,
            dtype=str(array.dtype),
            plane=plane,
            part=part,
            cells=_cells_of(array[part]),
        )
        shown.is_cut = shown.cells.size < prod(array.shape[-2:]) and array.size > 0
        self.work += WORK_PER_PLANE + shown.cells.size // CELLS_PER_WORK
        if old and old.dtype == shown.dtype:
            if old.cells.tobytes() == shown.cells.tobytes() and not array.dtype.hasobject:
                shown.cells, shown.are_tiles, shown.bars = old.cells, old.are_tiles, old.bars
                return shown
            shown.changed = _differences(shown.cells, old.cells)
        shown.are_tiles = self._in_game and array.dtype.kind in "iu" and holds_tiles(shown.cells)
        if not shown.is_board and not shown.are_tiles and shown.cells.size >= FEWEST_BARS:
            shown.bars = bars_of(shown.cells[0].tolist())
        return shown


def _planes_to_show(stack: tuple[int, ...], pointed_at: list[int]) -> list[int]:
    """Give their numbers, counted through all the axes of the stack."""
    planes = prod(stack)
    if planes <= ALL_PLANES:
        return list(range(planes))
    wanted = [number for number in pointed_at if 0 <= number < planes and len(stack) == 1]
    return sorted({*range(FIRST_PLANES), *wanted, planes - 1})


def _part_to_show(array: Any, plane: tuple[int, ...]) -> tuple[Any, ...]:
    if array.size == 0:
        return (...,)
    if array.ndim == 1:
        return (slice(MAX_LENGTH),)
    rows, columns = array.shape[-2:]
    return (*plane, slice(_most_along(columns)), slice(_most_along(rows)))


def _most_along(other_side: int) -> int:
    """Give how many cells are kept along one side. A narrow array may be the longer."""
    return max(MAX_ROWS, min(MAX_ROWS**2 // other_side, MAX_LENGTH))


def _cells_of(part: Any) -> Any:
    import numpy as np

    if part.size == 0:
        return np.zeros((1, 0))
    cells = np.array(part, ndmin=2)
    if cells.dtype.hasobject or cells.dtype.names:  # such items may change later, or be lists
        texts = [_other_text(item) for item in cells.ravel().tolist()]
        return np.array(texts, dtype=object).reshape(cells.shape)
    return cells


def _differences(cells: Any, before: Any) -> Any:
    """Give a mask of the cells that differ, or None if none does."""
    were_both_nan = (cells != cells) & (before != before)
    mask = (cells != before) & ~were_both_nan
    return mask if mask.any() else None
