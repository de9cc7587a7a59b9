"""The board: an immutable grid of tiles."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterable, Iterator
from numbers import Integral
from typing import TYPE_CHECKING, Any, NoReturn, overload

from ..reading.boards import read_board
from ..reading.moves import read_direction
from ..reading.tiles import MAX_TILE, Rows, could_be_square, read_number, require_tile
from ..values.kinds import attributes_of, set_attributes
from ..values.text import brief, count
from .lines import Cells, Shape, can_slide, lines_of, require_allowed_tiles, slide_cells

if TYPE_CHECKING:
    from PIL.Image import Image

    from ..drawing.png import Bundle

BoardLike = Iterable[Any]


def _refuse_change(row: object, column: object, value: object) -> NoReturn:
    """Show the line to write. It names a game only if the line that has failed does."""
    outside = [entry for entry in traceback.extract_stack() if entry.filename != __file__]
    of_a_game = re.search(r"[\w.]+\.board\b", outside[-1].line or "")
    board = of_a_game[0] if of_a_game else "board"
    raise TypeError(
        "A board cannot be changed, but you can make a new one. Write:\n"
        f"    {board} = {board}.with_tile({row}, {column}, {value})\n"
        "For lists that you can change, use board.to_list()."
    )


class FrozenRow(list[int]):
    """A row of a board. It is a list in every way, but explains why it cannot change."""

    __slots__ = ("_number",)

    def __init__(self, values: Iterable[int], number: int) -> None:
        list.__init__(self, values)
        self._number = number

    def __setitem__(self, column: Any, value: Any) -> NoReturn:
        if isinstance(column, slice):
            self._refuse()
        _refuse_change(self._number, brief(column), brief(value))

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        _refuse_change(self._number, "column", "value")

    append = extend = insert = pop = remove = clear = sort = reverse = __delitem__ = _refuse
    __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)  # whoever copies a row wants to change the copy


class Board:
    """A grid of tiles that never changes. 0 is an empty cell, and places are (row, column).

    `board[r][c]` and `board[r, c]` give a cell, `board[:, c]` a column, and `numpy.asarray(board)`
    an array. A board equals the list of lists with the same numbers, and can be a dictionary's key.

    Args:
        rows_or_text: A list of rows, a NumPy array, a pandas DataFrame, or a board as text.

    Raises:
        TypeError: It is none of those.
        ValueError: A cell is not a tile, the rows differ in length, or a text has two readings.

    Examples:
        >>> board = Board("2 2 / . 4")
        >>> board.slide("left")
        Board([[4, 0], [4, 0]])
        >>> board[1][1], board == [[2, 2], [0, 4]]
        (4, True)
    """

    __slots__ = ("_cells", "_shape")

    def __init__(self, rows_or_text: BoardLike) -> None:
        self._cells: Cells
        self._shape: Shape
        if isinstance(rows_or_text, Board):
            self._cells, self._shape = rows_or_text._cells, rows_or_text._shape
        else:
            rows = read_board(rows_or_text)
            self._cells = tuple(value for row in rows for value in row)
            self._shape = len(rows), len(rows[0])

    @property
    def shape(self) -> Shape:
        """The number of rows and of columns."""
        return self._shape

    @property
    def empty_cells(self) -> list[tuple[int, int]]:
        """The (row, column) of each empty cell, in reading order."""
        width = self._shape[1]
        return [divmod(index, width) for index, value in enumerate(self._cells) if not value]

    @property
    def legal_moves(self) -> list[str]:
        """The directions that change the board, in the order left, right, up, down."""
        lines = lines_of(self._shape)
        return [direction for direction in lines if can_slide(self._cells, lines[direction])]

    @property
    def max_tile(self) -> int:
        """The largest tile, or 0 on an empty board."""
        return max(self._cells)

    def slide(self, direction: str) -> Board:
        """Give the board after a slide, with no new tile.

        Args:
            direction: `"left"`, `"right"`, `"up"` or `"down"`.

        Examples:
            >>> Board([[2, 0], [2, 4]]).slide("up")
            Board([[4, 4], [0, 0]])
        """
        lines = lines_of(self._shape)[read_direction(direction)]
        slid, points, _ = slide_cells(self._cells, lines)
        if points > MAX_TILE:
            require_allowed_tiles(slid)
        return board_of(tuple(slid), self._shape)

    def points(self, direction: str) -> int:
        """Give what a slide would score. That is 0 if it merges nothing, or is not legal.

        Args:
            direction: `"left"`, `"right"`, `"up"` or `"down"`.

        Examples:
            >>> board = Board([[2, 2], [4, 8]])
            >>> board.points("left"), board.points("up")
            (4, 0)
        """
        lines = lines_of(self._shape)[read_direction(direction)]
        _, points, _ = slide_cells(self._cells, lines)
        return points

    def with_tile(self, r: int, c: int, value: int) -> Board:
        """Give a new board with one cell replaced.

        Args:
            r: The cell's row, counted from 0.
            c: Its column.
            value: A tile, or 0 to empty the cell.

        Raises:
            ValueError: The place is off the board, or the value is not a tile.

        Examples:
            >>> Board([[2, 0]]).with_tile(0, 1, 8)
            Board([[2, 8]])
        """
        r, c = self._index(r, 0), self._index(c, 1)
        place = f"row {r}, column {c}"
        cells = list(self._cells)
        cells[r * self._shape[1] + c] = require_tile(read_number(value, place), place)
        return board_of(tuple(cells), self._shape)

    def to_list(self) -> list[list[int]]:
        """Give the rows as new lists, which are yours to change.

        Examples:
            >>> Board("2 . / . 4").to_list()
            [[2, 0], [0, 4]]
        """
        return [list(self._cells[line]) for line in lines_of(self._shape)["left"]]

    def to_image(self) -> Image:
        """Give the board as a Pillow image.

        Examples:
            >>> Board("2 . / . 4").to_image().size
            (600, 600)
        """
        from ..drawing.board import draw_board
        from ..drawing.png import to_image

        return to_image(draw_board(self.to_list()))

    def _index(self, index: object, axis: int) -> int:
        name, length = ("row", "column")[axis], self._shape[axis]
        if not isinstance(index, int | Integral):
            raise TypeError(f"A {name} index is a whole number, not {brief(index)}.")
        if not -length <= int(index) < length:
            raise OffBoardError(
                f"There is no {name} {brief(index)}: the board has {count(length, name)}, "
                f"numbered from 0 to {length - 1}."
            )
        return int(index) % length

    @overload
    def __getitem__(self, key: int | tuple[int, slice] | tuple[slice, int]) -> list[int]: ...
    @overload
    def __getitem__(self, key: tuple[int, int]) -> int: ...
    @overload
    def __getitem__(self, key: slice | tuple[slice, slice]) -> list[list[int]]: ...
    def __getitem__(self, key: Any) -> Any:
        height, width = self._shape
        if type(key) is int and 0 <= key < height:  # the usual case, at once
            return FrozenRow(self._cells[key * width : (key + 1) * width], key)
        if isinstance(key, slice):
            return list(self)[key]
        if isinstance(key, tuple) and len(key) == 2:
            r, c = key
            c = c if isinstance(c, slice) else self._index(c, 1)
            return [row[c] for row in self[r]] if isinstance(r, slice) else self[r][c]
        return self[self._index(key, 0)]

    def __setitem__(self, key: Any, value: Any) -> NoReturn:
        if isinstance(key, tuple) and len(key) == 2:
            _refuse_change(brief(key[0]), brief(key[1]), brief(value))
        _refuse_change("row", "column", "value")

    def __len__(self) -> int:
        return self._shape[0]

    def __iter__(self) -> Iterator[list[int]]:
        lines = lines_of(self._shape)["left"]
        return (FrozenRow(self._cells[line], r) for r, line in enumerate(lines))

    def __contains__(self, item: object) -> bool:
        return item in self._cells or item in self.to_list()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Board):
            return self._cells == other._cells and self._shape == other._shape
        if isinstance(other, list | tuple) and all(isinstance(r, list | tuple) for r in other):
            return self.to_list() == [list(row) for row in other]
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._cells[line] for line in lines_of(self._shape)["left"]))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        return numpy.array(self.to_list(), dtype=numpy.int64 if dtype is None else dtype)

    def __getstate__(self) -> tuple[list[list[int]], dict[str, Any]]:
        added = attributes_of(self)  # a subclass may have more
        return self.to_list(), {name: added[name] for name in added if name not in Board.__slots__}

    def __setstate__(self, state: tuple[list[list[int]], dict[str, Any]]) -> None:
        Board.__init__(self, state[0])
        set_attributes(self, state[1])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.to_list()})"

    def __str__(self) -> str:
        return grid_text(self.to_list())

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from ..drawing.board import draw_board
        from ..drawing.png import bundle

        return bundle(str(self), draw_board(self.to_list(), min(600, 75 * self._shape[1])))


class OffBoardError(IndexError, ValueError):
    """An index outside the board: a list would raise IndexError, a bad argument ValueError."""


def board_of(cells: Cells, shape: Shape) -> Board:
    """A board from cells that are known to be valid."""
    board = object.__new__(Board)
    board._cells = cells
    board._shape = shape
    return board


def cells_of(board: Board) -> Cells:
    return board._cells


def grid_text(rows: Rows) -> str:
    """Right-aligned numbers, with a dot for each empty cell.

    >>> print(grid_text([[2, 0], [16, 4]]))
     2  .
    16  4
    """
    width = max(len(str(value)) for row in rows for value in row)
    lines = [" ".join(str(value or ".").rjust(width) for value in row) for row in rows]
    if 1 in (len(rows), len(rows[0])) and could_be_square(len(rows) * len(rows[0])):
        return "[[" + "]\n [".join(lines) + "]]"  # so that it reads back as the same board
    return "\n".join(lines)
