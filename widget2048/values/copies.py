"""Copies of values, which later calls cannot change."""

import copy
from collections.abc import Iterable, Iterator, KeysView, MappingView
from itertools import islice
from typing import Any

MAX_YIELDED = 1_000_000
ATOMS = {int, float, str, bool, type(None)}


class TooManyItems(Exception):
    pass


def copy_of(value: Any, but_not: Iterable[object] = ()) -> Any:
    """A deep copy. What cannot be copied, such as a generator, stays itself."""
    if type(value) is list and set(map(type, value)) <= ATOMS and not but_not:
        return list(value)
    try:
        return copy.deepcopy(value, {id(kept): kept for kept in but_not})
    except Exception:
        is_series = type(value) in (list, tuple)
        return type(value)(copy_of(x, but_not) for x in value) if is_series else value


def is_lazy(value: Any, depth: int = 4) -> bool:
    """Whether this is, or holds, an iterator or a dictionary's view."""
    if type(value) in (list, tuple, dict):
        parts = value.values() if type(value) is dict else value
        return depth > 0 and any(is_lazy(x, depth - 1) for x in parts if type(x) not in ATOMS)
    return isinstance(value, Iterator | MappingView)


def settled(value: Any) -> Any:
    """The value with each iterator in it run to its end, as a list.

    >>> settled((reversed([1, 2]), {"a": 1}.keys()))
    ([2, 1], {'a'})
    """
    if not is_lazy(value):
        return value
    if type(value) is dict:
        return {key: settled(x) for key, x in value.items()}
    if isinstance(value, KeysView):
        return set(value)
    # Each item is copied as it comes, since a generator may yield one list again and again.
    items = [x if type(x) in ATOMS else copy_of(settled(x)) for x in islice(value, MAX_YIELDED + 1)]
    if len(items) > MAX_YIELDED:
        raise TooManyItems
    return tuple(items) if type(value) is tuple else items
