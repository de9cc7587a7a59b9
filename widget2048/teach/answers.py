"""Read what a student's function gave, whatever its type, or say why it is not an answer."""

from collections.abc import Iterator
from typing import Any

from ..reading.tiles import is_truth_value, whole
from ..reading.wording import brief
from .values import is_list

MAX_CELLS = 10_000


class WrongAnswer(Exception):
    """Its message is the hint."""


def _require_something(value: object) -> None:
    if value is None:
        raise WrongAnswer(
            "Nothing was returned. Does every way through the function end in return? "
            "Printing is not returning."
        )


def _require_list(value: Any, what: str, depth: int) -> None:
    _require_something(value)
    if isinstance(value, Iterator):
        raise WrongAnswer(f"That is an iterator, which is not a list yet. Return {what}.")
    if not is_list(value):
        raise WrongAnswer(f"That is not a list. Return {what}.")
    if isinstance(value, tuple) and len(value) > 1 and max(map(_depth, value)) == depth:
        raise WrongAnswer(
            f"That is a tuple of several things, such as a score. Return only {what}."
        )
    if len(value) > MAX_CELLS:
        raise WrongAnswer(f"The length is wrong: that list has {len(value)} items.")


def _depth(value: Any) -> int:
    if not is_list(value):
        return 0
    return 2 if any(map(is_list, value)) else 1


def _cells(row: Any, empty: int | None) -> list[int]:
    cells = []
    for value in row:
        number = 0 if value is None else whole(value)
        if number is None or number < 0:
            raise WrongAnswer(f"A cell holds {brief(value)}, which is not a tile.")
        if not number and (value is None) != (empty is None):
            raise WrongAnswer(f"An empty cell is written {empty} here, not {brief(value)}.")
        cells.append(number)
    return cells


def read_row(value: Any, empty: int | None) -> list[int]:
    _require_list(value, "the row", 1)
    return _cells(value, empty)


def read_rows(value: Any, empty: int | None) -> list[list[int]]:
    _require_list(value, "the board, a list of rows", 2)
    for r, row in enumerate(value):
        if not is_list(row):
            raise WrongAnswer(f"Row {r} is {brief(row)}, but each row must be a list.")
    return [_cells(row, empty) for row in value]


def read_points(value: object) -> int:
    _require_something(value)
    if (number := whole(value)) is None:
        raise WrongAnswer("That is not a whole number. Return the points alone.")
    return number


def read_truth(value: object) -> bool:
    _require_something(value)
    if not is_truth_value(value) and whole(value) not in (0, 1):
        raise WrongAnswer("That is neither True nor False.")
    return bool(value)


def shares_rows(value: object) -> bool:
    """Whether one list stands in the board more than once, as after [[0] * 4] * 4."""
    if not isinstance(value, list | tuple):
        return False
    rows = [id(row) for row in value if isinstance(row, list)]
    return len(set(rows)) < len(rows)
