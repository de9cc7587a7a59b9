"""Copies of values, which later calls cannot change."""

import copy
from collections import deque
from collections.abc import Iterable, Iterator, KeysView, MappingView
from itertools import islice
from types import ModuleType
from typing import Any

from .kinds import attributes_of

MAX_YIELDED = 1_000_000
ATOMS = {int, float, str, bool, type(None)}


class TooManyItems(Exception):
    """An iterator goes on for longer than we will follow it."""


def copy_of(value: Any, ready: dict[int, Any] | None = None) -> Any:
    """Make a deep copy. What cannot be copied, such as a generator, stays itself.

    `ready` has what to take in place of some of its parts, by their ids.
    """
    if type(value) in ATOMS:
        return value
    if type(value) is list and ATOMS.issuperset(map(type, value)) and not ready:
        return list(value)  # the usual case, at once
    try:
        return copy.deepcopy(value, dict(ready or {}))
    except Exception:
        if type(value) in (list, tuple):
            return type(value)(copy_of(item, ready) for item in value)
        return value


def parts_in(values: Iterable[Any]) -> list[Any]:
    """Give these values, and each collection or object in them, however deep."""
    waiting = list(values)
    seen = {}  # holding each value keeps another from getting its id
    while waiting:
        value = waiting.pop()
        if id(value) in seen or callable(value) or isinstance(value, ModuleType):
            continue
        seen[id(value)] = value
        if isinstance(value, dict):
            parts = [*value, *value.values()]
        elif isinstance(value, list | tuple | set | frozenset | deque):
            parts = list(value)
        else:
            parts = list(attributes_of(value).values())
        waiting += [part for part in parts if type(part) not in ATOMS]
    return list(seen.values())


def is_plain_data(value: Any, depth: int = 4) -> bool:
    """Say whether a value is only numbers and texts, in lists, arrays and the like."""
    if type(value) in ATOMS or type(value).__module__ == "numpy":
        return True
    if type(value) not in (list, tuple, dict, set, deque) or depth == 0:
        return False
    parts = value.values() if type(value) is dict else value
    return ATOMS.issuperset(map(type, parts)) or all(is_plain_data(x, depth - 1) for x in parts)


def is_lazy(value: Any, depth: int = 4) -> bool:
    """Say whether this is, or holds, an iterator or a dictionary's view."""
    if type(value) in ATOMS:
        return False
    if type(value) in (list, tuple, dict):
        parts = value.values() if type(value) is dict else value
        return depth > 0 and any(is_lazy(x, depth - 1) for x in parts if type(x) not in ATOMS)
    return isinstance(value, Iterator | MappingView)


def settled(value: Any) -> Any:
    """Give the value with each iterator in it run to its end, as a list.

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
    items = [copy_of(settled(item)) for item in islice(value, MAX_YIELDED + 1)]
    if len(items) > MAX_YIELDED:
        raise TooManyItems
    return tuple(items) if type(value) is tuple else items
