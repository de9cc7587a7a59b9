"""What Python's built-in functions cost, as a textbook counts it."""

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from math import log2
from operator import indexOf
from types import ModuleType
from typing import Any, NamedTuple

from .memory import SEQUENCES

# A method is listed under the first of these that its object is.
_OWNERS = (Counter, *SEQUENCES, dict, set, frozenset, range, int, float, random.Random)


def _no_more(*_: object, **__: object) -> float:
    return 0


class Price(NamedTuple):
    """A call takes a step for each item of its arguments that it reads, and each that it builds."""

    reason: str  # follows the name; "" for a call that is free
    more: Callable[..., float] = _no_more  # the other steps; a method's own object comes first
    reads_nothing: bool = False  # `more` has all its steps
    is_lazy: bool = False  # it may stop before the end of what it is given
    needs_all: bool = False  # `more` needs the length, so an iterator becomes a list
    builds: bool = False  # its result is new, and not an item that was there
    writes_numbers: bool = False  # its result is a new text, which may hold numbers


def items_searched(values: Any, item: Any, start: int = 0, stop: int | None = None) -> int:
    """Give how many items a search looks at."""
    span = range(len(values))[start:stop]
    try:
        if isinstance(values, SEQUENCES):
            return int(values.index(item, span.start, span.stop)) - span.start + 1
        return indexOf(values, item) + 1
    except ValueError:
        return len(span)


def _items_after(values: Any, index: int = -1, *_: object) -> int:
    return len(range(len(values))[index:])


def _own_size(values: Any, *_: object, **__: object) -> int:
    return len(values)


def _halvings(values: Any, *_: object, **__: object) -> float:
    return log2(len(values) + 1)


def _sorting(values: Any, *_: object, **__: object) -> float:
    return len(values) * _halvings(values)


def _adding_lists(values: Any, start: object = 0) -> int:
    """`sum(lists, [])` copies all that it has so far for each list."""
    if not isinstance(start, list | tuple):
        return 0
    return len(values) * sum(map(len, values)) // 2


def _most_common(counts: Any, n: int | None = None) -> float:
    return len(counts) * log2((n or len(counts)) + 1)


def _keeping_a_heap(n: int, values: Any, **_: object) -> float:
    return len(values) * log2(max(n, 0) + 1)


def _inserting(values: Any, item: Any, **_: object) -> float:
    return _halvings(values) + len(values) - bisect_right(values, item)


def _rotating(_: Any, by: int = 1) -> int:
    return abs(by)


_READS = "looks at every item"
_SEARCHES = "looks at one item after another"
_BUILDS = "goes through every item"
_MOVES = "moves every item after that place"
_SORTS = "compares each item about log n times"

# Each price, with the functions that have it. `math.*` is all of math that is not listed by name.
_TABLE = [
    (
        Price(""),
        """len range abs round divmod pow ord chr int float bool complex isinstance type id hash
        print bin hex iter next enumerate zip reversed slice super callable getattr hasattr setattr
        object math.* operator.* functools.* time.* int.* float.* range.* Random.*
        itertools.repeat collections.namedtuple list.append
        deque.append deque.appendleft deque.pop deque.popleft
        dict.get dict.pop dict.popitem dict.setdefault dict.keys dict.values dict.items
        dict.move_to_end set.add set.discard set.remove set.pop""",
    ),
    (
        Price(_READS),
        """min max functools.reduce math.prod math.fsum statistics.* heapq.heapify Random.shuffle
        list.extend deque.extend deque.extendleft dict.update set.update Counter.update
        Counter.subtract str.startswith str.endswith set.issuperset set.isdisjoint""",
    ),
    (
        Price(_READS, _own_size),
        "list.count list.reverse list.clear tuple.count deque.* dict.clear Counter.total",
    ),
    (Price(_READS, _adding_lists, builds=True), "sum"),
    (
        Price(_SEARCHES, is_lazy=True),
        "any all map filter itertools.* Counter.elements heapq.merge",
    ),
    (
        Price(_SEARCHES, items_searched, reads_nothing=True),
        "list.index tuple.index deque.index str.index str.find",
    ),
    (
        Price(_BUILDS, builds=True),
        """list tuple set frozenset dict bytearray collections.* dict.fromkeys copy.*
        Random.sample Random.choices array.array""",
    ),
    (Price(_BUILDS, writes_numbers=True), "str repr format str.format"),
    (
        Price(_BUILDS, _own_size, builds=True),
        "list.copy dict.copy Counter.copy set.* frozenset.* str.*",
    ),
    (
        Price("searches, and then moves every later item", _own_size, reads_nothing=True),
        "list.remove",
    ),
    (Price(_MOVES, _items_after, reads_nothing=True), "list.pop list.insert"),
    (
        Price(_MOVES, _inserting, reads_nothing=True),
        "bisect.insort bisect.insort_left bisect.insort_right",
    ),
    (Price("moves that many items", _rotating, reads_nothing=True), "deque.rotate"),
    (Price(_SORTS, _sorting), "list.sort"),
    (Price(_SORTS, _sorting, needs_all=True, builds=True), "sorted statistics.median"),
    (Price("puts the commonest items in order", _most_common, builds=True), "Counter.most_common"),
    (
        Price("keeps a heap", _keeping_a_heap, needs_all=True, builds=True),
        "heapq.nsmallest heapq.nlargest",
    ),
    (
        Price("halves the range again and again", _halvings, reads_nothing=True),
        "bisect.* heapq.heappush heapq.heappop heapq.heapreplace heapq.heappushpop",
    ),
]
_PRICES = {name: price for price, names in _TABLE for name in names.split()}


def price_of(fn: Any) -> Price | None:
    """Give a function's price, or None if we do not know the function."""
    owner = getattr(fn, "__self__", None)
    kind = owner if isinstance(owner, type) else type(owner)
    module = str(getattr(fn, "__module__", None) or kind.__module__)
    return _look_up(kind, module, getattr(fn, "__name__", ""))


@lru_cache(maxsize=1024)
def _look_up(kind: type, module: str, name: str) -> Price | None:
    """`kind` is that of a method's object. A plain function has a module there, or None."""
    module = module.lstrip("_")  # _bisect is the C part of bisect
    module = module.replace("math.integer", "math")  # the home of gcd and others from Python 3.15
    homes = [owner.__name__ for owner in _OWNERS if issubclass(kind, owner)] or [module]
    if homes == ["builtins"]:
        is_plain_function = kind in (ModuleType, type(None))
        return _PRICES.get(name) if is_plain_function else None
    keys = [f"{home}.{name}" for home in homes] + [f"{home}.*" for home in homes]
    for key in keys:
        if name and key in _PRICES:
            return _PRICES[key]
    return None
