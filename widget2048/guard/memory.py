"""Notice values that swell. One that doubles fills the memory within 30 lines."""

import sys
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

from ..values.kinds import is_array

MEGABYTE = 2**20
ALLOWED_BYTES = 60 * MEGABYTE
BYTES_PER_LINE = 100  # a table that is built entry by entry may be larger
SPURT = 1.3  # a value has had a spurt when it is this many times as large as ever before
SPURTS = 3  # a value that was large all along, or is made once, does not swell
VALUES_MEASURED = 300
SAMPLE = 4  # of a long list, this many items from each end stand for all

_SINGLE = (str, bytes, bytearray, int)
_COLLECTIONS = (list, tuple, deque, dict, set, frozenset)


class MemoryGauge:
    """Remembers how the size of a function's variables has grown."""

    def __init__(self) -> None:
        self._largest = MEGABYTE
        self._spurts = 0

    def is_over_the_limit(self, frames: Iterable[FrameType], lines: int, spare: int) -> bool:
        """Measure the variables, and say whether they are too large and still growing."""
        size = size_of(value for frame in frames for value in _variables(frame))
        if size > SPURT * self._largest:
            self._largest = size
            self._spurts += 1
        return self._spurts >= SPURTS and size > ALLOWED_BYTES + BYTES_PER_LINE * lines + spare


def _variables(frame: FrameType) -> list[Any]:
    """Give the values of a frame's own variables, and of the globals that it names."""
    used_globals = [frame.f_globals.get(name) for name in frame.f_code.co_names]
    return [*frame.f_locals.values(), *used_globals]


def size_of(values: Iterable[Any]) -> int:
    """Estimate, quickly, the bytes of the values and of all that they hold."""
    # Each value comes with the number of values that it stands for.
    waiting = deque((value, 1.0) for value in values)
    seen: set[int] = set()
    size = 0.0
    while waiting and len(seen) < VALUES_MEASURED:
        value, weight = waiting.popleft()
        if id(value) in seen:
            continue
        seen.add(id(value))
        with suppress(Exception):  # an object that will not be measured counts as nothing
            size += weight * _own_size(value)
            waiting.extend((part, weight * share) for part, share in _parts(value))
    return round(size)


def _own_size(value: Any) -> int:
    kind = type(value)  # isinstance could run a student's `__class__`
    if issubclass(kind, _SINGLE + _COLLECTIONS):
        return sys.getsizeof(value)
    if is_array(value):
        return int(value.nbytes)
    return 0


def _parts(value: Any) -> list[tuple[Any, float]]:
    """Give some of what a value holds, each with the number of its parts that it stands for."""
    kind = type(value)
    if issubclass(kind, _COLLECTIONS):
        sample = _sample(value)
        return [(item, len(value) / len(sample)) for item in sample]
    has_attributes = kind is not ModuleType and kind.__dictoffset__ != 0
    if has_attributes:
        return [(object.__getattribute__(value, "__dict__"), 1)]
    return []


def _sample(collection: Any) -> list[Any]:
    items = collection.values() if isinstance(collection, dict) else collection
    has_no_ends = isinstance(items, set | frozenset)
    if has_no_ends or len(items) <= 2 * SAMPLE:
        return list(islice(items, 2 * SAMPLE))
    return [*islice(items, SAMPLE), *islice(reversed(items), SAMPLE)]
