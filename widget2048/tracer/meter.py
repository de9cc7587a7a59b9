"""Counts the steps and the memory of a twin's run. No clock has a say, so every machine agrees."""

import operator
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from functools import partial
from itertools import compress, count
from types import FunctionType, MethodDescriptorType, ModuleType
from typing import Any, NoReturn

from ..guard.functions import code_of, is_students_file, name_of
from ..values.copies import ATOMS
from ..values.kinds import attributes_of
from .counters import Site
from .prices import SEQUENCES, SORTS, Price, place_of, price_of

COLLECTIONS = (*SEQUENCES, dict, set, frozenset, bytearray)
HIDDEN_PER_EFFORT = 50  # a built-in's steps are that much quicker than ours
MAX_DEPTH, MAX_CELLS = 300, 2_000_000
CELLS_PER_CALL = 4

_OPERATORS = {name.strip("_"): fn for name, fn in vars(operator).items() if name[0] == "_"}


class Spent(BaseException):
    """Ends a run that is too long, too deep or too large to be counted to its end."""


class Uncountable(BaseException):
    """Ends a run whose work goes where we cannot follow. It holds the site and the words."""


class Meter:
    """The names that counters.py writes into a twin are all here."""

    def __init__(self) -> None:
        self.sites = [Site("", "", 0, "")]  # the first is our own call of the function
        self.reasons: dict[int, str] = {}
        self.twins: set[int] = set()  # the id of each code object that counts for itself
        self.begin([], 0)

    def begin(self, given: Iterable[Any], effort: int) -> None:
        """What is `given` is no part of the memory, except as far as it grows."""
        self.at = [0] * len(self.sites)
        self.memory = self.depth = self._deepest = self._most_made = 0
        self.lost: Uncountable | None = None
        self.largest = 0  # the site that has made the largest collection
        self._given = {id(x): (x, len(x)) for x in _held(given, {}) if isinstance(x, Sized)}
        self._limit, self._due = effort, 8
        self.left = self._due  # effort until the next look

    @property
    def effort(self) -> int:
        return self._due - self.left

    def look(self) -> None:
        """Now and then, ever more seldom."""
        if (effort := self.effort) > self._limit:
            raise Spent
        self.left = min(max(8, effort // 4, self.measure()), self._limit - effort)
        self._due = effort + self.left

    def measure(self, *more: Any) -> int:
        """Note the cells that the running functions hold. Gives the number of their objects."""
        values, frame = list(more), sys._getframe()
        while frame := frame.f_back:  # type: ignore[assignment]
            if id(frame.f_code) in self.twins:
                values += frame.f_locals.values()
        found = list(_held(values, self._given))
        cells = sum(len(x) if isinstance(x, COLLECTIONS) else 1 for x in found)
        caches = {x for x in values if hasattr(x, "cache_info")}
        grown = [x.cache_info().currsize for x in caches]
        grown += [len(x) - size for x, size in self._given.values() if len(x) > size]
        self.memory = max(self.memory, cells + sum(grown) + CELLS_PER_CALL * self.depth)
        return len(found) + len(self._given)

    def round(self, site: int) -> bool:
        self.at[site] += 1
        self.left -= 1
        if self.left < 0:
            self.look()
        return True

    def enter(self, site: int) -> None:
        self.round(site)
        self.left -= 2
        self.depth += 1
        if self.depth > self._deepest:
            if self.depth > MAX_DEPTH:
                raise Spent
            self._deepest = self.depth + self.depth // 8
            self.measure()

    def leave(self) -> None:
        if self.depth == 1:
            self.measure()
        for value in sys._getframe(1).f_locals.values():
            if isinstance(value, COLLECTIONS) and id(value) not in self._given:
                self.memory = max(self.memory, len(value))
        self.depth -= 1

    def charge(self, site: int, steps: float) -> None:
        self.at[site] += int(steps)
        self.left -= 1 + int(steps) // HIDDEN_PER_EFFORT
        if self.left < 0:
            self.look()

    def made(self, site: int, value: Any) -> Any:
        if isinstance(value, COLLECTIONS) and id(value) not in self._given:
            if len(value) > MAX_CELLS:
                raise Spent
            if len(value) > self._most_made:
                self._most_made, self.largest = len(value), site
                self.memory = max(self.memory, len(value))
            self.charge(site, len(value))
        self._require_plain(site, value)
        return value

    def _require_plain(self, site: int, value: object) -> None:
        if hasattr(type(value), "__array__") and isinstance(value, Sized):
            self._give_up(site, f"works on a {type(value).__name__}")

    def _give_up(self, site: int, words: str) -> NoReturn:
        self.lost = Uncountable(site, words)  # kept, since the function may catch it
        raise self.lost

    def unpacked(self, site: int, values: Any) -> Any:
        items: Any = values if isinstance(values, Sized) else self.counted(site, values)
        return self.made(site, list(items))

    def counted(self, site: int, values: Iterable[Any]) -> Iterator[Any]:
        for value in values:
            self.round(site)
            yield value

    def pair(self, site: int, name: str, left: Any, right: Any) -> Any:
        if type(left) in (int, float) and type(right) in (int, float):
            return _OPERATORS[name](left, right)
        self._require_plain(site, left)
        self._require_plain(site, right)
        if not isinstance(left, COLLECTIONS) and not isinstance(right, COLLECTIONS):
            return _OPERATORS[name](left, right)
        if name in ("eq", "ne", "lt", "le", "gt", "ge"):
            self.reasons[site] = "comparing two collections looks at their items"
            if (
                isinstance(left, Sized)
                and type(left) is type(right)
                and (name[0] in "lg" or len(left) == len(right))
            ):
                first = next(compress(count(), map(operator.ne, left, right)), len(left))  # type: ignore[call-overload]
                self.charge(site, first if isinstance(left, SEQUENCES) else len(left))
            return _OPERATORS[name](left, right)
        if name[0] == "i" and name != "imul" and not isinstance(left, tuple):  # such as +=
            self.reasons[site] = "it copies every new item"
            right = right if isinstance(right, Sized) else list(self.counted(site, right))
            self.charge(site, len(right))
            return _OPERATORS[name](left, right)
        self.reasons[site] = "it builds a new collection, and copies every item into it"
        if name in ("sub", "and"):
            self.charge(site, len(left) if name == "sub" else min(len(left), len(right)))
        return self.made(site, _OPERATORS[name](left, right))

    def contains(self, site: int, item: Any, values: Any) -> bool:
        self._require_plain(site, values)
        if isinstance(values, Iterator):
            return item in self.counted(site, values)
        if isinstance(values, SEQUENCES) or type(values).__name__ == "dict_values":
            self.charge(site, place_of(values, item))
        return item in values

    def resized(self, site: int, values: Any) -> Any:
        self._require_plain(site, values)
        return _Resized(self, site, values) if isinstance(values, list) else values

    def callee(self, site: int, fn: Any) -> Any:
        """What to call in place of `fn`."""
        if fn is len or fn is range or id(getattr(fn, "__code__", None)) in self.twins:
            return fn
        if isinstance(fn, MethodDescriptorType):  # such as str.lower
            return lambda own, *more, **named: self.callee(site, fn.__get__(own))(*more, **named)
        if (price := price_of(fn)) is None:
            return self._unpriced(site, fn)
        if not price.reason:
            return fn
        self.reasons[site] = f"{fn.__name__}() {price.reason}"
        return partial(self._priced, site, fn, price)

    def _unpriced(self, site: int, fn: Any) -> Any:
        if isinstance(fn, partial):
            return partial(self.callee(site, fn.func), *fn.args, **fn.keywords)
        home = sys.modules.get(getattr(fn, "__module__", None) or "builtins")
        is_own = getattr(home, "__name__", "") != "builtins" and is_students_file(
            getattr(home, "__file__", None) or ""
        )
        is_class = isinstance(fn, type) and (is_own or issubclass(fn, BaseException))
        is_getter = type(fn).__module__ == "operator"
        if is_class or is_getter or not callable(fn) or id(code_of(fn)) in self.twins:
            return fn
        no_source = isinstance(fn, FunctionType) and is_students_file(fn.__code__.co_filename)
        return self._give_up(
            site, f"calls {name_of(fn)}{', whose source is missing' if no_source else ''}"
        )

    def _priced(self, site: int, fn: Any, price: Price, *given: Any, **named: Any) -> Any:
        keeps_them = price.reason == SORTS or (fn is sum and isinstance(given[-1], list))

        def prepared(value: Any) -> Any:
            self._require_plain(site, value)
            if callable(value):
                return self.callee(site, value)
            if (
                price.is_free
                or not isinstance(value, Iterable)
                or (fn in (min, max) and len(given) > 1)
            ):
                return value
            if isinstance(value, Iterator) and keeps_them:
                return list(self.counted(site, value))
            if price.is_lazy or isinstance(value, Iterator):
                return self.counted(site, value)
            self.charge(site, len(value) if isinstance(value, Sized) else 0)
            return value

        arguments = list(map(prepared, given))
        named = {key: self.callee(site, x) if callable(x) else x for key, x in named.items()}
        owner = getattr(fn, "__self__", None)
        facts = [owner, *arguments] if isinstance(owner, COLLECTIONS) else arguments
        with suppress(TypeError):  # the call itself then says what is wrong
            self.charge(site, price.more(*facts, **named))
        result = fn(*arguments, **named)
        return self.made(site, result) if price.builds else result


class _Resized:
    """A list, while a slice of it is replaced or something is deleted."""

    def __init__(self, meter: Meter, site: int, values: list[Any]) -> None:
        self._meter, self._site, self._values = meter, site, values

    def __getitem__(self, where: slice) -> list[Any]:
        return list(self._meter.made(self._site, self._values[where]))

    def __setitem__(self, where: slice, new: Any) -> None:
        new, old = self._meter.unpacked(self._site, new), range(len(self._values))[where]
        self._meter.charge(self._site, 0 if len(new) == len(old) else len(self._values) - old.start)
        self._values[where] = new

    def __delitem__(self, where: Any) -> None:
        old = range(len(self._values))[where]
        self._meter.charge(self._site, len(self._values) - getattr(old, "start", old))
        del self._values[where]


def _held(values: Iterable[Any], but_not: dict[int, Any]) -> Iterator[Any]:
    """Each collection or object that these values are or hold. A text counts only by itself."""
    waiting, seen = deque(values), set()
    while waiting:
        value = waiting.pop()
        if (
            id(value) in seen
            or id(value) in but_not
            or callable(value)
            or type(value) is ModuleType
        ):
            continue
        seen.add(id(value))
        if isinstance(value, COLLECTIONS):
            parts: Any = [*value, *value.values()] if isinstance(value, dict) else value
        elif type(value) in ATOMS or not (parts := attributes_of(value).values()):
            continue
        yield value
        if not set(map(type, parts)) <= ATOMS:
            waiting.extend(part for part in parts if type(part) not in ATOMS)
