"""What Python's built-in functions cost, as a textbook counts it."""

import random
from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from math import log2
from operator import indexOf
from types import ModuleType
from typing import Any, NamedTuple

SEQUENCES = (list, tuple, str, deque)
_OWNERS = (Counter, *SEQUENCES, dict, set, frozenset, range, int, float, random.Random)


class Price(NamedTuple):
    """Each item that a call reads or builds is a step, unless it is `free`. `more` gives the steps
    besides those, from the arguments. A method's own object is the first of them.
    """

    reason: str  # follows the name
    more: Callable[..., float] = lambda *_, **__: 0
    is_free: bool = False
    is_lazy: bool = False  # it may stop before the end of what it is given
    builds: bool = False  # its result is new, and not an item that was there


def place_of(values: Any, item: Any) -> int:
    """How many items a search looks at."""
    with suppress(ValueError):
        return (values.index(item) if isinstance(values, str) else indexOf(values, item)) + 1
    return len(values)


def _after(values: Any, index: int = -1, *_: object) -> int:
    return len(range(len(values))[index:])


def _own_size(values: Any, *_: object, **__: object) -> int:
    return len(values)


def _halvings(values: Any, *_: object, **__: object) -> float:
    return log2(len(values) + 1)


def _sorting(values: Any, *_: object, **__: object) -> float:
    return len(values) * log2(len(values) + 1)


def _adding_lists(values: Any, start: object = 0) -> int:
    return len(values) * sum(map(len, values)) // 2 if isinstance(start, list | tuple) else 0


_READS = Price("looks at every item")
_BUILDS = Price("goes through every item", builds=True)
_MOVES = "moves every item after that place"
SORTS = "compares each item about log n times"
_HALVES = Price("halves the range again and again", _halvings, is_free=True)
_GROUPS = {
    "len range abs round divmod pow ord chr int float bool complex isinstance type id hash print "
    "bin hex format iter next enumerate zip reversed slice super callable getattr hasattr setattr "
    "itertools.repeat "
    "object math.* operator.* functools.* time.* int.* float.* range.* Random.* "
    "collections.namedtuple list.append deque.append deque.appendleft deque.pop deque.popleft "
    "dict.get dict.pop dict.popitem dict.setdefault dict.keys dict.values dict.items "
    "dict.move_to_end set.add set.discard set.remove set.pop": Price("", is_free=True),
    "any all map filter itertools.* Counter.elements": Price(
        "looks at one item after another", is_lazy=True
    ),
    "min max functools.reduce math.prod math.fsum statistics.* list.extend deque.extend "
    "deque.extendleft dict.update set.update Counter.update Counter.subtract heapq.heapify "
    "Random.shuffle str.startswith str.endswith set.issuperset set.isdisjoint": _READS,
    "list tuple set frozenset dict str repr bytearray collections.* dict.fromkeys copy.* "
    "Random.sample Random.choices array.array": _BUILDS,
    "sum": Price("looks at every item", _adding_lists, builds=True),
    "list.count list.reverse list.clear tuple.count deque.* dict.clear "
    "Counter.total": _READS._replace(more=_own_size),
    "list.copy dict.copy Counter.copy set.* frozenset.* str.*": _BUILDS._replace(more=_own_size),
    "list.index tuple.index deque.index": Price(
        "looks at one item after another",
        lambda values, item, *_: place_of(values, item),
        is_free=True,
    ),
    "list.remove": Price("searches, and then moves every later item", _own_size, is_free=True),
    "list.pop list.insert": Price(_MOVES, _after, is_free=True),
    "deque.rotate": Price("moves that many items", lambda _, by=1: abs(by), is_free=True),
    "sorted statistics.median": Price(SORTS, _sorting, builds=True),
    "Counter.most_common": Price(
        "puts the commonest items in order",
        lambda counts, n=None: len(counts) * log2((n or len(counts)) + 1),
        builds=True,
    ),
    "list.sort": Price(SORTS, _sorting),
    "heapq.nsmallest heapq.nlargest": Price(
        "keeps a heap", lambda n, values, **_: len(values) * log2(max(n, 0) + 1), builds=True
    ),
    "bisect.* heapq.heappush heapq.heappop heapq.heapreplace heapq.heappushpop": _HALVES,
    "heapq.merge": Price("looks at one item after another", is_lazy=True),
    "bisect.insort bisect.insort_left bisect.insort_right": Price(
        _MOVES,
        lambda values, item, **_: len(values) - bisect_right(values, item) + _halvings(values),
        is_free=True,
    ),
}
_PRICES = {name: price for names, price in _GROUPS.items() for name in names.split()}


def price_of(fn: Any) -> Price | None:
    """None for a function that we do not know."""
    owner = getattr(fn, "__self__", None)
    kind = owner if isinstance(owner, type) else type(owner)
    module = getattr(fn, "__module__", None) or kind.__module__
    return _look_up(kind, str(module).lstrip("_"), getattr(fn, "__name__", ""))


@lru_cache(maxsize=1024)
def _look_up(kind: type, module: str, name: str) -> Price | None:
    homes = [each.__name__ for each in _OWNERS if issubclass(kind, each)] or [module]
    if homes == ["builtins"]:
        return _PRICES.get(name) if kind in (ModuleType, type(None)) else None
    keys = [f"{home}.{end}" for end in (name, "*") for home in homes]
    return next((_PRICES[key] for key in keys if key in _PRICES and name), None)
