"""The checks on plain arguments."""

from numbers import Integral

from .kinds import is_truth_value
from .text import brief


def any_whole_number(value: object, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {brief(value)}.")
    return int(value)


def whole_number(value: object, name: str, lowest: int, highest: int) -> int:
    """An argument that must be a whole number within bounds."""
    number = any_whole_number(value, name)
    if not lowest <= number <= highest:
        raise ValueError(f"{name} must be from {lowest} to {highest:,}, not {brief(value)}.")
    return number


def one_of(value: object, name: str, choices: tuple[str, ...]) -> str:
    if isinstance(value, str) and value in choices:
        return value
    message = f"{name} must be one of {', '.join(map(repr, choices))}, not {brief(value)}."
    if isinstance(value, str):
        raise ValueError(message)
    raise TypeError(message)


def true_or_false(value: object, name: str) -> bool:
    if not is_truth_value(value):
        raise TypeError(f"{name} must be True or False, not {brief(value)}.")
    return bool(value)


def require_function(fn: object, name: str) -> None:
    """Raise TypeError unless `fn` can be called. `name` begins the message."""
    if not callable(fn):
        raise TypeError(
            f"{name} must be a function, not {brief(fn)}. Give the function's name without "
            "brackets after it: my_slide, not my_slide(row)."
        )
