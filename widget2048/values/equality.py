"""Whether a result is the expected one, whatever kind of value it is."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from math import isclose
from typing import Any

from .kinds import attributes_of, is_list, is_number, is_truth_value, whole
from .text import in_full

Pairs = Iterable[tuple[Any, Any]]


def same(got: Any, expected: Any, noise: float = 0) -> bool:
    """Equal as plain values. Floats may differ by rounding, and by `noise` besides.

    >>> same((2.0, [0.1 + 0.2]), [2, [0.3]]), same(True, 1), same(0.0, 1e-30)
    (True, False, False)
    """
    if type(got) is type(expected) is list and set(map(type, got + expected)) <= {int}:
        return bool(got == expected)  # the usual case, at once
    # Not recursive, since a linked list can be deeper than Python's stack, or be a circle.
    waiting, seen = [(got, expected)], {}
    try:
        while waiting:
            got, expected = pair = waiting.pop()
            if got is expected or (id(got), id(expected)) in seen:
                continue
            found = _compare(got, expected, noise)
            if found is False:
                return False
            if found is not True:
                seen[id(got), id(expected)] = pair  # holding them keeps their ids unique
                waiting += found
    except Exception:  # they cannot even be compared
        return False
    return True


def _compare(got: Any, expected: Any, noise: float) -> bool | Pairs:
    """The verdict, or else the parts that must all be the same."""
    if type(got) is int and type(expected) is int:
        return got == expected
    if is_list(expected):
        return is_list(got) and len(got) == len(expected) and zip(got, expected, strict=True)
    if isinstance(expected, Mapping):
        if not isinstance(got, Mapping) or got.keys() != expected.keys():
            return isinstance(got, Mapping) and _in_any_order(got.items(), expected.items())
        return ((got[key], expected[key]) for key in expected)
    if isinstance(expected, Set):
        is_collection = is_list(got) or isinstance(got, Set)
        return is_collection and _in_any_order(got, expected)
    if is_truth_value(expected):
        return (is_truth_value(got) or whole(got) in (0, 1)) and bool(got) == bool(expected)
    if is_list(got) or is_truth_value(got):
        return False
    if is_float(expected) and is_number(got):
        digits = 9 if min(getattr(x, "itemsize", 8) for x in (got, expected)) >= 8 else 5
        are_nan = got != got and expected != expected
        return bool(are_nan or isclose(got, expected, rel_tol=10**-digits, abs_tol=noise))
    return _compare_objects(got, expected)


def _compare_objects(got: Any, expected: Any) -> bool | Pairs:
    is_alike = type(got).__name__ == type(expected).__name__  # a re-run cell makes a new class
    if hasattr(expected, "columns"):  # pandas compares cell by cell
        return is_alike and [(got.to_dict("split"), expected.to_dict("split"))]
    with suppress(Exception):  # an __eq__ may raise, or meet an array
        if got == expected:
            return True
    if not is_alike or isinstance(expected, type):
        return False
    if attributes := attributes_of(expected):
        return [(attributes_of(got), attributes)]
    return in_full(got) == in_full(expected)


def _in_any_order(got: Any, expected: Any) -> bool:
    if len(got) != len(expected):
        return False
    left = sorted(expected, key=in_full)  # so that a partner is nearly always the first one tried
    for item in sorted(got, key=in_full):
        partner = next((n for n, other in enumerate(left) if same(item, other)), None)
        if partner is None:
            return False
        del left[partner]
    return True


def is_float(value: object) -> bool:
    return isinstance(value, float) or type(value).__name__ in ("float32", "float16")


def shares_rows(value: object) -> list[tuple[int, int]]:
    """The pairs of places that hold one and the same list, as after [[0] * 4] * 4."""
    first: dict[int, int] = {}
    rows = value if isinstance(value, list | tuple) else []
    places = [(first.setdefault(id(row), r), r) for r, row in enumerate(rows) if type(row) is list]
    return [(one, other) for one, other in places if one != other]
