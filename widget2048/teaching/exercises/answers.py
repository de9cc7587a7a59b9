"""Read what a student's function gave as plain tiles, or say why it is not an answer."""

from typing import Any

from ...reading.tiles import MAX_TILE
from ...values.kinds import is_list, whole
from ...values.text import brief
from ..checking.exercise import NotAnAnswer
from ..checking.hints import read_truth, require_list, require_something

MAX_CELLS = 10_000


def _cells(row: Any, empty: int | None) -> list[int]:
    if len(row) > MAX_CELLS:
        raise NotAnAnswer(f"The length is wrong: that list has {len(row)} items.")
    cells = []
    for value in row:
        number = 0 if value is None else whole(value)
        if number is None or not 0 <= number <= MAX_TILE:
            raise NotAnAnswer(f"A cell holds {brief(value)}, which is not a tile.")
        if not number and (value is None) != (empty is None):
            raise NotAnAnswer(f"An empty cell is written {empty} here, not {brief(value)}.")
        cells.append(number)
    return cells


def read_row(value: Any, empty: int | None) -> list[int]:
    require_list(value, "the row", 1)
    return _cells(value, empty)


def read_rows(value: Any, empty: int | None) -> list[list[int]]:
    require_list(value, "the board, a list of rows", 2)
    for r, row in enumerate(value):
        if not is_list(row):
            raise NotAnAnswer(f"Row {r} is {brief(row)}, but each row must be a list.")
    return [_cells(row, empty) for row in value]


def read_points(value: object, empty: int | None) -> int:
    require_something(value)
    if (number := whole(value)) is None:
        raise NotAnAnswer("That is not a whole number. Return the points alone.")
    return number


def read_ending(value: object, empty: int | None) -> bool:
    return read_truth(value)
