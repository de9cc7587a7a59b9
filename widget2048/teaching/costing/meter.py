"""The listener of a twin that counts. Each name that counters.py writes into a twin is here."""

import operator
from collections import deque
from collections.abc import Callable, Iterator, MappingView, Set, Sized, ValuesView
from contextlib import contextmanager
from itertools import compress, count
from typing import Any

from ...guard.functions import nested_codes
from ...guard.tracer import Tracer
from ...guard.twin import twinned
from ...values.kinds import is_array
from .arrays import ArrayWork, Subscripted, is_numpys
from .calls import Calls
from .counters import AddCounters, Site
from .memory import COLLECTIONS, SEQUENCES
from .prices import items_searched
from .tally import Tally

_NUMBERS = (int, float)
_UNCHANGEABLE = (str, tuple, bytes, frozenset)
_BUILDS = "it builds a new collection, and copies every item into it"
_BUILDS_TEXT = "it builds a new text, and copies every character into it"


class Meter:
    """A probe for one function. Call `begin` before each `start`, and read `tally` after it."""

    counts_by_itself = True

    def __init__(self, fn: Callable[..., Any], counts_arrays: bool) -> None:
        self.sites = [Site("", "", 0, "")]  # the first is our own call of the function
        self.reasons: dict[int, str] = {}  # for the sites whose reason depends on the values
        self._fn = fn
        self._counts_arrays = counts_arrays

    @contextmanager
    def attached(self, tracer: Tracer) -> Iterator[None]:
        """Swap in the twins."""

        def rewrite(tree: Any, file: str) -> Any:
            return AddCounters(self.sites, file, self._counts_arrays).visit(tree)

        self._tracer = tracer
        with twinned([self._fn], rewrite, self) as twins:
            self._twins = {id(code) for twin in twins for code in nested_codes(twin)}
            yield

    def begin(self, given: list[Any]) -> None:
        """Start a new tally. What is `given` is no part of the call's memory."""
        tally = Tally(self._tracer, len(self.sites), self._twins, given, self._counts_arrays)
        self.tally = tally
        self._arrays = ArrayWork(tally, self.reasons)
        # A twin calls these for every step, so they go straight to where the work is done.
        self.step = tally.step
        self.enter = tally.enter
        self.leave = tally.leave
        self.made = tally.made
        self.written = tally.written
        self.callee = Calls(tally, self._twins, self.reasons, self._arrays).callee

    def start(self, caches: list[Any], *arguments: Any) -> None:
        """Call the function, and count it to its end."""
        for array in filter(is_array, arguments):
            self.tally.require_plain(0, array)
        result = self.callee(0, self._fn)(*arguments)
        if isinstance(result, Iterator):  # a generator does its work only now
            deque(self.tally.counted(0, result), maxlen=0)
        self.tally.measure(result, *caches)
        self.tally.spend_effort()

    def unpacked(self, site: int, values: Any) -> Any:
        """Count `*values`."""
        if not isinstance(values, Sized):
            values = self.tally.counted(site, values)
        return self.made(site, list(values))

    def combine(self, site: int, name: str, left: Any, right: Any) -> Any:
        """Count an operator such as `+`, and give its result."""
        if self._counts_arrays and _is_for_numpy(left, right):
            return self._arrays.operate(site, name, left, right)
        result = getattr(operator, name)(left, right)
        if type(result) in _NUMBERS:
            return result
        self.reasons[site] = _BUILDS_TEXT if isinstance(result, str) else _BUILDS
        if name == "mod":
            return self.written(site, result)
        if isinstance(left, Set) and isinstance(right, Set) and name in ("sub", "and_"):
            looked_at = len(left) if name == "sub" else min(len(left), len(right))
            self.tally.charge(site, looked_at)
        return self.made(site, result)

    def unary(self, site: int, name: str, value: Any) -> Any:
        """Count an operator such as `~`, and give its result."""
        if is_array(value):
            return self._arrays.operate(site, name, value)
        self.tally.require_plain(site, value)
        return getattr(operator, name)(value)

    def adding(self, site: int, name: str, old: Any, new: Any) -> Any:
        """Count an operator such as `+=`, and give its right side."""
        if type(old) in _NUMBERS and type(new) in _NUMBERS:
            return new
        self.tally.require_plain(site, old)
        self.tally.require_plain(site, new)
        size_of = self.tally.cells.size_of
        if is_array(old) or is_array(new):
            self._arrays.update(site, name, old, new)
        elif name == "mul" and isinstance(old, SEQUENCES) and isinstance(new, int):
            self.reasons[site] = _BUILDS
            self.tally.copy_items(site, size_of(old) * max(new, 0))
        elif isinstance(old, _UNCHANGEABLE) and isinstance(new, Sized):
            self.reasons[site] = _BUILDS_TEXT if isinstance(old, str) else _BUILDS
            self.tally.copy_items(site, size_of(old) + size_of(new))
        elif isinstance(new, (*COLLECTIONS, range, MappingView)):
            self.reasons[site] = "it copies every new item"
            self.tally.charge(site, len(new))
        elif isinstance(new, Iterator):
            self.reasons[site] = "it copies every new item"
            return self.tally.counted(site, new)
        return new

    def compare(self, site: int, name: str, left: Any, right: Any) -> Any:
        """Count a comparison such as `==`, and give its result."""
        if self._counts_arrays and _is_for_numpy(left, right):
            return self._arrays.operate(site, name, left, right)
        result = getattr(operator, name)(left, right)
        if type(result) is not bool:
            self.tally.require_plain(site, result)
        elif type(left) is type(right) and isinstance(left, COLLECTIONS):
            self.tally.charge(site, _items_compared(name, left, right))
        return result

    def contains(self, site: int, item: Any, values: Any) -> bool:
        """Count `item in values`, and give its result."""
        self.tally.require_plain(site, values)
        if is_array(values):
            return self._arrays.search(site, item, values)
        if isinstance(values, Iterator):
            return item in self.tally.counted(site, values)
        if isinstance(values, (*SEQUENCES, ValuesView)):
            self.tally.charge(site, items_searched(values, item))
        return item in values

    def subscripted(self, site: int, values: Any, is_target: bool) -> Any:
        """Give what stands for `values` before any brackets, where there may be arrays."""
        if is_target or type(values).__module__.startswith("numpy"):
            return Subscripted(self._arrays, site, values, is_target)
        return values

    def overwritten(self, site: int, values: Any) -> Any:
        if is_array(values):
            self._arrays.write(site, values, ...)
        return values

    def resized(self, site: int, values: Any) -> Any:
        """Give what stands for `values` in `values[a:b] = ...` and in `del values[...]`."""
        self.tally.require_plain(site, values)
        if isinstance(values, list):
            return _Resized(self, site, values)
        return values


def _is_for_numpy(left: Any, right: Any) -> bool:
    """Say whether NumPy works on cells here. Beside one of its numbers, a list becomes an array."""
    if is_array(left) or is_array(right):
        return True
    has_a_list = isinstance(left, list) or isinstance(right, list)
    return has_a_list and (is_numpys(left) or is_numpys(right))


def _items_compared(name: str, left: Any, right: Any) -> int:
    """Give the items that Python looks at to compare two collections of one kind."""
    if name in ("eq", "ne") and len(left) != len(right):
        return 0
    if not isinstance(left, SEQUENCES):
        return len(left)
    places_that_differ = compress(count(), map(operator.ne, left, right))
    return next(places_that_differ, len(left))


class _Resized:
    """A list, while a slice of it is replaced or something is deleted."""

    def __init__(self, meter: Meter, site: int, values: list[Any]) -> None:
        self._meter = meter
        self._site = site
        self._values = values

    def __getitem__(self, where: slice) -> Any:
        return self._meter.made(self._site, self._values[where])

    def __setitem__(self, where: slice, new: Any) -> None:
        new = self._meter.unpacked(self._site, new)
        replaced = range(len(self._values))[where]
        if len(new) != len(replaced):
            self._charge_for_moving(replaced.start)
        self._values[where] = new

    def __delitem__(self, where: Any) -> None:
        before = len(self._values)
        del self._values[where]
        deleted = range(before)[where]
        first = deleted.start if isinstance(deleted, range) else deleted
        self._meter.tally.charge(self._site, before - first)

    def _charge_for_moving(self, first: int) -> None:
        self._meter.tally.charge(self._site, len(self._values) - first)
