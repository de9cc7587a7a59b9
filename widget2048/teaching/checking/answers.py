"""The ways in which a result can be no answer at all."""

from collections.abc import Iterator
from typing import Any

from ...values.kinds import is_board, is_list, is_number, is_truth_value, whole


class WrongAnswer(Exception):
    """Its message is the hint."""


class NotAnAnswer(WrongAnswer):
    """The result is not even of the kind that the exercise asks for."""


def require_something(value: object) -> None:
    """Raise NotAnAnswer for None."""
    if value is None:
        raise NotAnAnswer(
            "Nothing was returned, or only None. Does every way through the function return a "
            "result? Printing is not returning, and methods such as sort() only return None."
        )


def require_list(value: Any, what: str, depth: int) -> None:
    """Raise NotAnAnswer unless the value is a list (depth 1) or a list of lists (depth 2)."""
    require_something(value)
    if isinstance(value, Iterator):
        raise NotAnAnswer(f"That is an iterator, which is not a list yet. Return {what}.")
    if not is_list(value):
        raise NotAnAnswer(f"That is not a list. Return {what}.")
    is_several = isinstance(value, tuple) and len(value) > 1
    if is_several and max(map(_depth, value)) == depth:  # as after `return row, score`
        raise NotAnAnswer(f"That is a tuple of several things. Return only {what}.")


def _depth(value: Any) -> int:
    if not is_list(value):
        return 0
    return 2 if any(map(is_list, value)) else 1


def read_truth(value: object) -> bool:
    """Read True, False, 1 or 0. Raises NotAnAnswer for anything else."""
    require_something(value)
    if not is_truth_value(value) and whole(value) not in (0, 1):
        raise NotAnAnswer("That is neither True nor False.")
    return bool(value)


def require_kind(value: Any, expected: Any) -> None:
    """Raise NotAnAnswer if a wrong result is not even of the expected one's kind."""
    if expected is not None:
        require_something(value)
    if is_truth_value(expected):
        read_truth(value)
    elif is_number(expected) and not is_number(value):
        raise NotAnAnswer("That is not a number. Return the number alone.")
    elif is_list(expected) and not (isinstance(value, tuple) and isinstance(expected, tuple)):
        what = "a list of rows" if is_board(expected) else "a list or a tuple"
        require_list(value, what, _depth(expected))
