"""What a call in a twin costs. A twin counts for itself, and a built-in has its price."""

import copy
import itertools
import math
import operator
import sys
from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from functools import partial
from types import MethodDescriptorType
from typing import Any

from ...guard.functions import code_of, is_students_file, is_students_function, name_of
from ...values.kinds import is_array
from .arrays import ArrayWork, is_numpys
from .memory import COLLECTIONS
from .prices import Price, price_of
from .tally import Tally


class Calls:
    def __init__(
        self, tally: Tally, twins: set[int], reasons: dict[int, str], arrays: ArrayWork
    ) -> None:
        self._tally = tally
        self._twins = twins
        self._reasons = reasons
        self._arrays = arrays

    def callee(self, site: int, fn: Any) -> Any:
        """Give what to call in place of `fn`."""
        is_twin = id(getattr(fn, "__code__", None)) in self._twins
        if is_twin:
            self._tally.calls[fn.__code__.co_name, site] += 1
            return fn
        if fn is len or fn is range:  # the commonest, at once
            return fn
        if isinstance(fn, MethodDescriptorType):  # such as str.lower
            return partial(self._call_method, site, fn)
        if self._tally.counts_arrays and callable(fn) and is_numpys(fn):
            return partial(self._arrays.call, site, fn)
        price = price_of(fn)
        if price is None:
            return self._unpriced(site, fn)
        if not price.reason:
            return self._free(site, fn)
        if fn is itertools.accumulate and self._tally.counts_arrays:
            return partial(self._accumulate, site)
        self._reasons[site] = f"{fn.__name__}() {price.reason}"
        return partial(self._call_priced, site, fn, price)

    def _free(self, site: int, fn: Any) -> Any:
        """Give a function that takes no steps on numbers. Some of them work on arrays too."""
        is_an_operator = fn in (abs, pow, divmod) or getattr(fn, "__module__", "") == "_operator"
        if self._tally.counts_arrays and is_an_operator:
            return partial(self._arrays.call_built_in, site, fn)
        return fn

    def _accumulate(self, site: int, values: Any, func: Any = operator.add, **named: Any) -> Any:
        """Count each sum, since the items may be arrays."""
        counted = self._tally.counted(site, values)
        self._reasons[site] = "accumulate() goes through every item"
        return itertools.accumulate(counted, self.callee(site, func or operator.add), **named)

    def _call_method(self, site: int, method: Any, owner: Any, /, *more: Any, **named: Any) -> Any:
        return self.callee(site, method.__get__(owner))(*more, **named)

    def _unpriced(self, site: int, fn: Any) -> Any:
        """Give a function that hides no work, or else give up."""
        if isinstance(fn, partial):
            return partial(self.callee(site, fn.func), *fn.args, **fn.keywords)
        if not callable(fn):
            return fn  # the student's own line then says so
        is_getter = type(fn).__module__ == "operator"
        if is_getter or _is_plain_class(fn) or id(code_of(fn)) in self._twins:
            return fn
        if is_students_function(fn):
            self._tally.give_up(site, f"calls {name_of(fn)}, whose source is missing")
        self._tally.give_up(site, f"calls {name_of(fn)}")

    def _call_priced(self, site: int, fn: Any, price: Price, /, *given: Any, **named: Any) -> Any:
        """Call a built-in, and count the items that it reads, its other steps and its result."""
        reads_items = not price.reads_nothing and not (fn in (min, max) and len(given) > 1)
        adds_lists = fn is sum and bool(given) and isinstance(given[-1], list | tuple)
        steps_before = self._tally.steps_at[site]
        arguments = []
        for value in given:
            self._tally.require_plain(site, value)
            if callable(value):
                value = self.callee(site, value)
            elif reads_items and isinstance(value, Iterable):
                value = self._read(site, value, price, price.needs_all or adds_lists)
            arguments.append(value)
        for name, value in named.items():
            if callable(value):
                named[name] = self.callee(site, value)

        owner = getattr(fn, "__self__", None)
        with_owner = [owner, *arguments] if isinstance(owner, COLLECTIONS) else arguments
        with suppress(TypeError):  # the call itself then says what is wrong
            more = price.more(*with_owner, **named)
            if isinstance(owner, str):
                more /= self._tally.cells.digits
            self._tally.charge(site, more)
        result = fn(*arguments, **named)
        self._count_an_array(site, fn, result, self._tally.steps_at[site] - steps_before)
        if price.writes_numbers:
            return self._tally.written(site, result)
        if price.builds:
            return self._tally.made(site, result)
        return result

    def _count_an_array(self, site: int, fn: Any, array: Any, items: int) -> None:
        """Count a result that is a new array. `sum` makes one for each item that it reads."""
        if not is_array(array):
            return
        if fn in (copy.copy, copy.deepcopy):
            self._tally.copy_items(site, array.size)
        elif fn in (sum, math.prod):
            self._tally.hold(site, array.size)
            self._tally.charge(site, items * array.size)

    def _read(self, site: int, values: Iterable[Any], price: Price, needs_all: bool) -> Any:
        """Count the items of an argument: all at once, or each as the built-in takes it."""
        if isinstance(values, Iterator) and needs_all:
            return list(self._tally.counted(site, values))
        if isinstance(values, Iterator) or price.is_lazy:
            return self._tally.counted(site, values)
        if isinstance(values, str):
            self._tally.charge(site, self._tally.cells.size_of(values))
        elif isinstance(values, Sized):
            self._tally.charge(site, len(values))  # of a grid, a built-in takes the rows
        return values


def _is_plain_class(fn: object) -> bool:
    """Say whether this is an exception or a student's class, whose methods are twins."""
    if not isinstance(fn, type):
        return False
    if issubclass(fn, BaseException):
        return True
    file = getattr(sys.modules.get(fn.__module__), "__file__", None) or ""  # a notebook has none
    return fn.__module__ != "builtins" and is_students_file(file)
