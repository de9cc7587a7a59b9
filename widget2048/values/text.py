"""Values, and counts of things, as they stand in messages. The text is the same on every run."""

import inspect
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from .kinds import attributes_of

MAX_ITEMS = 200_000  # in one text; a list can hold itself, or the same list many times over

_BRACKETS: dict[type, str] = {
    list: "[{}]",
    tuple: "({})",
    set: "{{{}}}",
    dict: "{{{}}}",
    deque: "deque([{}])",
}


class _Writer:
    def __init__(self, items: int, characters: int) -> None:
        self._items, self._characters, self._left = items, characters, MAX_ITEMS

    def text(self, value: Any, depth: int) -> str:
        kind = list if isinstance(value, list) else type(value)
        self._left -= 1
        if kind is int:
            is_huge = value.bit_length() > min(3 * self._characters - 50, 14_000)
            return "a number of more than 38 digits" if is_huge else repr(value)
        if kind.__module__ == "numpy" and getattr(value, "size", MAX_ITEMS) < MAX_ITEMS:
            return self.text(value.tolist(), depth) if value.dtype.kind in "biufUO" else str(value)
        if kind in _BRACKETS and value:
            end = "," if kind is tuple and len(value) == 1 else ""
            return _BRACKETS[kind].format(self._joined(self._parts(value, depth), depth) + end)
        if kind.__module__ == "builtins" and isinstance(value, Iterator):
            return f"a {kind.__name__} object"
        if kind.__repr__ is object.__repr__ and (attributes := attributes_of(value)):
            parts = (f"{name}={self.text(x, depth - 1)}" for name, x in attributes.items())
            return f"{kind.__name__}({self._joined(parts, depth)})"
        try:
            text = repr(value) if kind is str else without_addresses(repr(value))
        except Exception:  # such as an object that is only half made
            text = f"<{kind.__name__} object>"
        return text if len(text) <= self._characters else f"{text[: self._characters]}..."

    def _parts(self, value: Any, depth: int) -> Iterator[str]:
        if type(value) is dict:
            return (": ".join(self.text(x, depth - 1) for x in pair) for pair in value.items())
        if type(value) is set:  # whose own order changes from run to run
            value = sorted(
                value, key=lambda x: (0, x) if type(x) in (int, float) else (1, brief(x))
            )
        return (self.text(x, depth - 1) for x in value)

    def _joined(self, parts: Iterator[str], depth: int) -> str:
        most = min(self._items, self._left) if depth > 0 else 0
        shown = list(islice(parts, most + 1)) if most > 0 else [""]
        return ", ".join([*shown[:-1], "..."] if len(shown) > most else shown)


def brief(value: object) -> str:
    """A short text in one line.

    >>> brief(range(99)), brief(list(range(99)))
    ('range(0, 99)', '[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, ...]')
    """
    return _Writer(items=12, characters=60).text(value, depth=3).replace("\n", " ")


def in_full(value: object) -> str:
    return _Writer(items=MAX_ITEMS, characters=MAX_ITEMS).text(value, depth=50)


def call_text(name: str, arguments: Iterable[Any], /, **keywords: Any) -> str:
    """
    >>> call_text("move", ([[2, 0]], "up"))
    "move([[2, 0]], 'up')"
    """
    named = (f"{key}={_literal(value)}" for key, value in keywords.items())
    return f"{name}({', '.join([*map(_literal, arguments), *named])})"


def _literal(value: Any) -> str:
    """What one would type to get this value."""
    if type(value).__name__ == "ndarray":
        return f"np.array({in_full(value)})"
    return str(value.__name__) if inspect.isroutine(value) else in_full(value)


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]{6,}", "", text)


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "move"), count(2, "move")
    ('1 move', '2 moves')
    """
    return f"{number} {noun}{'' if number == 1 else 's'}"
