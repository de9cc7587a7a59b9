"""Measure the memory that some values take, in cells."""

from collections import deque
from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from math import ceil
from types import ModuleType
from typing import Any, NamedTuple

from ...values.copies import ATOMS
from ...values.kinds import attributes_of, is_array, owner_of

SEQUENCES = (list, tuple, str, deque)
COLLECTIONS = (*SEQUENCES, dict, set, frozenset, bytes, bytearray)


def has_cells(value: object) -> bool:
    return isinstance(value, COLLECTIONS) or is_array(value)


class Measure(NamedTuple):
    cells: int
    objects: int  # that had to be looked at


class MemoryCounter:
    """Measures for one call. What it was given is no part of its memory, except as it grows."""

    def __init__(self, given: Iterable[Any]) -> None:
        self._given: dict[int, tuple[Any, int]] = {}  # by its id, each with its first length
        for value in list(self._held_by(given)):
            if isinstance(value, Sized):
                self._given[id(value)] = value, _length_of(value)
        # A textbook counts a number as one item. So once the code has written numbers as text,
        # a text has one cell for each so many characters.
        self.digits = 1

    def is_given(self, value: object) -> bool:
        return id(value) in self._given

    def size_of(self, collection: Sized) -> int:
        if isinstance(collection, str):
            return ceil(len(collection) / self.digits)
        return _length_of(collection)

    def measure(self, values: list[Any]) -> Measure:
        held = list(self._held_by(values))
        cells = sum(self.size_of(each) if has_cells(each) else 1 for each in held)
        for value, first_length in self._given.values():
            cells += max(0, _length_of(value) - first_length)
        for cache in {value for value in values if hasattr(type(value), "cache_info")}:
            cells += cache.cache_info().currsize
        return Measure(cells, len(held) + len(self._given))

    def _held_by(self, values: Iterable[Any]) -> Iterator[Any]:
        """Give each collection or object that these values are or hold, but none that was given."""
        waiting = list(values)
        seen = set(self._given)
        while waiting:
            value = waiting.pop()
            if is_array(value):
                value = owner_of(value)  # a view has no cells of its own
            if id(value) in seen or callable(value) or type(value) is ModuleType:
                continue
            seen.add(id(value))
            parts = _parts_of(value)
            if parts or has_cells(value):
                yield value
            if not ATOMS.issuperset(map(type, parts)):  # a text in a list is one of its cells
                waiting += [part for part in parts if type(part) not in ATOMS]


def _length_of(collection: Any) -> int:
    return int(collection.size) if is_array(collection) else len(collection)


def _parts_of(value: Any) -> Any:
    if type(value) in ATOMS:
        return ()
    with suppress(Exception):  # an object that will not be looked into holds nothing
        if isinstance(value, dict):
            return [*value, *value.values()]
        if isinstance(value, COLLECTIONS):
            return value
        return list(attributes_of(value).values())
    return ()
