"""What kind of thing a value is."""

from array import array
from collections import deque
from collections.abc import Iterable, Mapping, Set, ValuesView
from math import inf
from numbers import Real
from types import MemberDescriptorType
from typing import Any


def whole(value: Any) -> int | None:
    """Give the int that a number equals, or None. True is not 1 here."""
    if type(value) is int:
        return value
    if is_number(value) and abs(value) < inf and value % 1 == 0:
        return int(value)
    return None


def is_list_like(value: object) -> bool:
    """Say whether this holds values in an order, as a list does."""
    if getattr(value, "shape", None) == ():
        return False
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)


def is_truth_value(value: object) -> bool:
    """Say whether this is True or False, Python's or NumPy's."""
    return type(value).__name__ in ("bool", "bool_")


def is_list(value: Any) -> bool:
    """Say whether this is a list, tuple, array or the like, which reading does not use up."""
    if isinstance(value, list | tuple | deque | array | ValuesView):
        return True
    if isinstance(value, range):
        return not value[10**7 :]  # or it could not be gone through
    is_array = hasattr(type(value), "__array__") and not hasattr(value, "columns")
    return is_array and is_list_like(value)


def is_array(value: object) -> bool:
    """Say whether this is a plain NumPy array. Asking does not load NumPy."""
    return type(value).__name__ == "ndarray"


def owner_of(array: Any) -> Any:
    """Give the array whose memory this one uses. That is itself, unless it is a view."""
    owner = array
    base = array.base
    while base is not None:  # what stands between two arrays may be another kind of object
        if is_array(base):
            owner = base
        base = getattr(base, "base", None)
    return owner


def vectorizer_of(value: object) -> str:
    """Name NumPy's function that has made this one out of a Python function, or give ""."""
    if type(value).__name__ == "vectorize" and type(value).__module__.startswith("numpy"):
        return "vectorize"
    if type(value).__name__ == "ufunc" and str(value).endswith("(vectorized)'>"):
        return "frompyfunc"
    return ""


def is_pandas_series(value: object) -> bool:
    """Say whether this is a pandas Series, whose values have labels."""
    return type(value).__name__ == "Series" and hasattr(value, "index")


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_board(value: Any) -> bool:
    """Say whether this is a list of rows. A list of pairs such as (row, column) is not."""
    if not is_list(value) or not is_list(next(iter(value), None)):
        return False
    rows = list(value)
    are_pairs = type(value) is list and all(type(row) is tuple and len(row) == 2 for row in rows)
    return all(map(is_list, rows)) and not are_pairs


def attributes_of(value: object) -> dict[str, Any]:
    """Give an object's attributes: those in its classes' `__slots__`, and in its `__dict__`."""
    attributes = {}
    for kind in type(value).__mro__:
        if "__slots__" in vars(kind):
            for name, member in vars(kind).items():
                if type(member) is MemberDescriptorType and hasattr(value, name):
                    attributes[name] = getattr(value, name)
    return attributes | dict(getattr(value, "__dict__", None) or {})


def set_attributes(value: object, attributes: dict[str, Any]) -> None:
    for name, attribute in attributes.items():
        object.__setattr__(value, name, attribute)
