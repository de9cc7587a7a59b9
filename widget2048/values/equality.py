"""Whether two values are the same."""

from collections.abc import Mapping, Set
from math import isclose
from typing import Any

from .kinds import is_list, is_number, is_truth_value, whole


def same(got: Any, expected: Any) -> bool:
    """Equal as plain values: a tuple or an array may stand for a list, and 2.0 for 2."""
    if type(got) is int and type(expected) is int:
        return got == expected
    try:
        if is_list(expected):
            return is_list(got) and len(got) == len(expected) and all(map(same, got, expected))
        if isinstance(expected, Mapping) and isinstance(got, Mapping):
            return got.keys() == expected.keys() and all(same(got[k], expected[k]) for k in got)
        if isinstance(expected, Set) and is_list(got):  # in any order
            return len(got) == len(expected) and as_set(got) == expected
        if is_truth_value(expected):
            return (is_truth_value(got) or whole(got) in (0, 1)) and bool(got) == bool(expected)
        if isinstance(expected, float) and is_number(got):  # sums in another order round otherwise
            return isclose(got, expected, abs_tol=1e-12) or (got != got and expected != expected)
        return not is_list(got) and not is_truth_value(got) and bool(got == expected)
    except (TypeError, ValueError, OverflowError):  # they cannot even be compared
        return False


def as_set(items: Any) -> set[Any]:
    """A place may be a list or a tuple. Raises TypeError for what no set can hold."""
    return {tuple(x) if is_list(x) else x for x in items}


def shares_rows(value: object) -> list[tuple[int, int]]:
    """The pairs of places that hold one and the same list, as after [[0] * 4] * 4."""
    first: dict[int, int] = {}
    rows = value[:100] if isinstance(value, list | tuple) else []
    places = [(first.setdefault(id(row), r), r) for r, row in enumerate(rows) if type(row) is list]
    return [(one, other) for one, other in places if one != other]
