"""Read what a student's function gave, whatever its type, or say why it is not an answer."""

import copy
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...model.board import Board
from ...reading.moves import TOWARDS
from ...reading.tiles import MAX_TILE
from ...values.kinds import is_board, is_list, is_number, is_truth_value, whole
from ...values.text import brief
from .inputs import Case

MAX_CELLS = 10_000


class WrongAnswer(Exception):
    """Its message is the hint."""


class NotAnAnswer(WrongAnswer):
    """The result is not even of the kind that the exercise asks for."""


def _require_something(value: object) -> None:
    if value is None:
        raise NotAnAnswer(
            "Nothing was returned, or only None. Does every way through the function return a "
            "result? Printing is not returning."
        )


def _require_list(value: Any, what: str, depth: int, longest: int = MAX_CELLS) -> None:
    _require_something(value)
    if isinstance(value, Iterator):
        raise NotAnAnswer(f"That is an iterator, which is not a list yet. Return {what}.")
    if not is_list(value):
        raise NotAnAnswer(f"That is not a list. Return {what}.")
    if isinstance(value, tuple) and len(value) > 1 and max(map(_depth, value)) == depth:
        raise NotAnAnswer(
            f"That is a tuple of several things, such as a score. Return only {what}."
        )
    if len(value) > longest:
        raise NotAnAnswer(f"The length is wrong: that list has {len(value)} items.")


def _depth(value: Any) -> int:
    if not is_list(value):
        return 0
    return 2 if any(map(is_list, value)) else 1


def _cells(row: Any, empty: int | None) -> list[int]:
    cells = []
    for value in row:
        number = 0 if value is None else whole(value)
        if number is None or not 0 <= number <= MAX_TILE:
            raise NotAnAnswer(f"A cell holds {brief(value)}, which is not a tile.")
        if not number and (value is None) != (empty is None):
            raise NotAnAnswer(f"An empty cell is written {empty} here, not {brief(value)}.")
        cells.append(number)
    return cells


def read_row(value: Any, case: Case, empty: int | None) -> list[int]:
    _require_list(value, "the row", 1)
    return _cells(value, empty)


def read_rows(value: Any, case: Case, empty: int | None) -> list[list[int]]:
    if value is None and len(case.arguments) > 1:
        raise NotAnAnswer(f"Nothing was returned for a move {TOWARDS[case.arguments[1]]}.")
    _require_list(value, "the board, a list of rows", 2)
    for r, row in enumerate(value):
        if not is_list(row):
            raise NotAnAnswer(f"Row {r} is {brief(row)}, but each row must be a list.")
        _require_list(row, "the board, a list of rows", 2)
    return [_cells(row, empty) for row in value]


def read_points(value: object, *_: object) -> int:
    _require_something(value)
    if (number := whole(value)) is None:
        raise NotAnAnswer("That is not a whole number. Return the points alone.")
    return number


def read_truth(value: object, *_: object) -> bool:
    _require_something(value)
    if not is_truth_value(value) and whole(value) not in (0, 1):
        raise NotAnAnswer("That is neither True nor False.")
    return bool(value)


def read_like(value: Any, case: Case, empty: int | None) -> Any:
    """For a teacher's exercise, where the expected result shows what kind is asked for."""
    expected = case.expected
    if expected is not None:
        _require_something(value)
    if is_truth_value(expected):
        return read_truth(value)
    if is_number(expected) and not is_number(value):
        raise NotAnAnswer("That is not a number. Return the number alone.")
    if is_list(expected) and not (isinstance(value, tuple) and len(value) == len(expected)):
        what = "a list of rows" if is_board(expected) else "a list or a tuple"
        _require_list(value, what, _depth(expected), len(expected) + MAX_CELLS)
    return value


def as_expected(value: Any) -> Any:
    """What a model gave, as a value that later calls cannot change."""
    if isinstance(value, Iterator):
        return list(islice(value, MAX_CELLS))
    if isinstance(value, Board) or type(value).__module__ == "numpy":
        return value.to_list() if isinstance(value, Board) else value.tolist()
    return copy.deepcopy(value)
