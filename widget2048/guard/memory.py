"""Notice values that swell. One that doubles fills the memory within 30 lines."""

import sys
from collections import deque
from collections.abc import Iterable
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

MEGABYTE = 2**20
ALLOWED_BYTES = 60 * MEGABYTE
BYTES_PER_LINE = 100  # a table that is built entry by entry may be larger
SPURTS = 3  # a value that was large all along, or is made once, does not swell
VALUES_MEASURED = 300
SAMPLE = 4  # of a long list, this many items from each end stand for all

_SINGLE = (str, bytes, bytearray, int)
_COLLECTIONS = (list, tuple, deque, dict, set, frozenset)


class Gauge:
    def __init__(self) -> None:
        self._largest = MEGABYTE
        self._spurts = 0

    def is_swollen(self, frames: Iterable[FrameType], lines_run: int) -> bool:
        size = size_of(value for frame in frames for value in _variables(frame))
        if size > 1.3 * self._largest:
            self._largest, self._spurts = size, self._spurts + 1
        return self._spurts >= SPURTS and size > ALLOWED_BYTES + BYTES_PER_LINE * lines_run


def _variables(frame: FrameType) -> list[Any]:
    return [*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)]


def size_of(values: Iterable[Any]) -> int:
    """A quick estimate, in bytes, of the values and all that they hold."""
    waiting = deque((value, 1.0) for value in values)
    seen: set[int] = set()
    size = 0.0
    while waiting and len(seen) < VALUES_MEASURED:
        value, copies = waiting.popleft()
        if id(value) in seen:
            continue
        seen.add(id(value))
        kind = type(value)
        if issubclass(kind, _SINGLE):
            size += copies * sys.getsizeof(value)
        elif issubclass(kind, _COLLECTIONS):
            size += copies * sys.getsizeof(value)
            sample = _sample(value)
            waiting.extend((item, copies * len(value) / len(sample)) for item in sample)
        elif kind.__name__ == "ndarray":
            size += copies * value.nbytes
        elif kind is not ModuleType and kind.__dictoffset__:
            waiting.append((vars(value), copies))
    return round(size)


def _sample(collection: Any) -> list[Any]:
    items = collection.values() if isinstance(collection, dict) else collection
    if len(items) <= 2 * SAMPLE or isinstance(items, set | frozenset):
        return list(islice(items, 2 * SAMPLE))
    return [*islice(items, SAMPLE), *islice(reversed(items), SAMPLE)]
