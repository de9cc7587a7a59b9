"""What kind of thing a value is."""

from array import array
from collections import deque
from collections.abc import Iterable, Mapping, Set, ValuesView
from math import inf
from numbers import Real
from types import MemberDescriptorType
from typing import Any


def whole(value: Any) -> int | None:
    """The int that a number equals, or None. True is not 1 here."""
    if type(value) is int:
        return value
    return int(value) if is_number(value) and abs(value) < inf and value % 1 == 0 else None


def is_series(value: object) -> bool:
    """Whether this holds values in an order, as a list does."""
    if getattr(value, "shape", None) == ():
        return False
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)


def is_truth_value(value: object) -> bool:
    """Whether this is True or False, Python's or NumPy's."""
    return type(value).__name__ in ("bool", "bool_")


def is_list(value: Any) -> bool:
    """A list, tuple, array or the like. Reading it uses nothing up, and runs no student's code."""
    if isinstance(value, list | tuple | deque | array | ValuesView):
        return True
    if isinstance(value, range):
        return not value[10**7 :]  # or it could not be gone through
    is_array = hasattr(type(value), "__array__") and not hasattr(value, "columns")
    return is_array and is_series(value)


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_board(value: Any) -> bool:
    """Whether this is a list of rows. A list of pairs such as (row, column) is not."""
    if not is_list(value) or not is_list(next(iter(value), None)):
        return False
    rows = list(value)
    are_pairs = type(value) is list and all(type(row) is tuple and len(row) == 2 for row in rows)
    return all(map(is_list, rows)) and not are_pairs


def attributes_of(value: object) -> dict[str, Any]:
    """Those in its `__dict__`, and those in the `__slots__` of its classes."""
    with_slots = (vars(kind) for kind in type(value).__mro__ if "__slots__" in vars(kind))
    slots = (n for names in with_slots for n, x in names.items() if type(x) is MemberDescriptorType)
    filled = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    return filled | dict(getattr(value, "__dict__", {}))


def set_attributes(value: object, attributes: dict[str, Any]) -> None:
    for name, attribute in attributes.items():
        object.__setattr__(value, name, attribute)
