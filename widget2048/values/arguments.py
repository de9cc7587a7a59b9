"""The checks on plain arguments."""

from numbers import Integral

from .kinds import is_truth_value
from .text import brief


def whole_number(value: object, name: str, lowest: int, highest: int) -> int:
    """An argument that must be a whole number within bounds."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {brief(value)}.")
    if not lowest <= int(value) <= highest:
        raise ValueError(f"{name} must be from {lowest} to {highest:,}, not {brief(value)}.")
    return int(value)


def true_or_false(value: object, name: str) -> bool:
    if not is_truth_value(value):
        raise TypeError(f"{name} must be True or False, not {brief(value)}.")
    return bool(value)
