"""Whether a result is the expected one, whatever kind of value it is."""

from collections import OrderedDict
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from itertools import chain
from math import isclose
from typing import Any

from .kinds import (
    attributes_of,
    is_array,
    is_list,
    is_number,
    is_pandas_series,
    is_truth_value,
    whole,
)
from .text import in_full

Pairs = Iterable[tuple[Any, Any]]


def same(got: Any, expected: Any, noise: float = 0) -> bool:
    """Say whether two values are equal. Floats may differ by rounding, and by `noise` besides.

    >>> same((2.0, [0.1 + 0.2]), [2, [0.3]]), same(True, 1), same(0.0, 1e-30)
    (True, False, False)
    """
    if _is_ints(got) and _is_ints(expected):
        return bool(got == expected)  # the usual case, at once
    # Not recursive, since a linked list can be deeper than Python's stack, or be a circle.
    waiting = [(got, expected)]
    seen = {}
    try:
        while waiting:
            got, expected = waiting.pop()
            if got is expected or (id(got), id(expected)) in seen:
                continue
            found = _compare(got, expected, noise)
            if found is False:
                return False
            if found is not True:
                seen[id(got), id(expected)] = got, expected  # holding them keeps their ids unique
                waiting += found
    except Exception:  # they cannot even be compared
        return False
    return True


def _is_ints(value: Any) -> bool:
    """Say whether this is a list of ints, or a list of such lists."""
    if type(value) is not list:
        return False
    kinds = set(map(type, value))
    if kinds == {list}:
        kinds = set(map(type, chain.from_iterable(value)))
    return kinds <= {int}


def _compare(got: Any, expected: Any, noise: float) -> bool | Pairs:
    """Give the verdict, or else the parts that must all be the same."""
    if type(got) is int and type(expected) is int:
        return got == expected
    if is_array(expected) and expected.ndim:
        return _compare_with_an_array(got, expected)
    if is_list(expected):
        return _compare_lists(got, expected)
    if isinstance(expected, Mapping):
        return _compare_mappings(got, expected)
    if isinstance(expected, Set):
        is_collection = is_list(got) or isinstance(got, Set)
        return is_collection and _in_any_order(got, expected)
    if is_truth_value(expected):
        return (is_truth_value(got) or whole(got) in (0, 1)) and bool(got) == bool(expected)
    if is_list(got) or is_truth_value(got):
        return False
    if is_float(expected) and is_number(got):
        return _are_close(got, expected, noise)
    return _compare_objects(got, expected)


def _compare_with_an_array(got: Any, expected: Any) -> bool | Pairs:
    """An array must have the same shape. A mask needs True and False, since 0 and 1 are indexes."""
    if type(got).__name__ == "matrix":  # whose rows are matrices again
        got = got.__array__()
    if is_array(got) and got.shape != expected.shape:
        return False
    if is_array(got) and got.dtype == expected.dtype and got.dtype.kind in "biu":
        return bool((got == expected).all())  # the usual case, at once
    is_a_mask = expected.dtype.kind == "b" and expected.ndim == 1
    if is_a_mask and is_list(got) and not all(map(is_truth_value, got)):
        return False
    return _compare_lists(got, expected)


def _compare_lists(got: Any, expected: Any) -> bool | Pairs:
    if not is_list(got) or len(got) != len(expected):
        return False
    # Each value must have its label. Equal values may change places, as ties in a sort do.
    has_labels = is_pandas_series(got) and is_pandas_series(expected)
    if has_labels and not _in_any_order(list(got.items()), list(expected.items())):
        return False
    return zip(got, expected, strict=True)


def _compare_mappings(got: Any, expected: Mapping[Any, Any]) -> bool | Pairs:
    if not isinstance(got, Mapping):
        return False
    if isinstance(got, OrderedDict) and isinstance(expected, OrderedDict):  # as `==` does
        return [(list(got.items()), list(expected.items()))]
    if got.keys() != expected.keys():  # they may still be the same but for rounding
        return _in_any_order(got.items(), expected.items())
    return ((got[key], expected[key]) for key in expected)


def _are_close(got: Any, expected: Any, noise: float) -> bool:
    if is_nan(got) and is_nan(expected):
        return True
    has_a_small_float = any(getattr(number, "itemsize", 8) < 8 for number in (got, expected))
    digits = 5 if has_a_small_float else 9
    return isclose(got, expected, rel_tol=10**-digits, abs_tol=noise)


def is_nan(number: Any) -> bool:
    """Say whether this is "not a number", the only number that differs from itself."""
    return bool(number != number)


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


def shared_rows(value: object) -> list[tuple[int, int]]:
    """Give the pairs of places that hold one and the same list, as after [[0] * 4] * 4."""
    if not isinstance(value, list | tuple):
        return []
    first_places: dict[int, int] = {}
    pairs = []
    for place, row in enumerate(value):
        if type(row) is list:
            first = first_places.setdefault(id(row), place)
            if first != place:
                pairs.append((first, place))
    return pairs
