"""Values, and counts of things, as they stand in messages. The text is the same on every run."""

import inspect
import re
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from .kinds import attributes_of, is_pandas_series

MAX_ITEMS = 200_000  # so that even the text of a list that holds itself has an end

_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    dict: ("{", "}"),
    OrderedDict: ("OrderedDict({", "})"),
    deque: ("deque([", "])"),
}


class _ValueWriter:
    """Writes one value, with at most so many items of each list and characters of each item."""

    def __init__(self, items: int, characters: int) -> None:
        self._items = items
        self._characters = characters
        self._left = MAX_ITEMS

    def text(self, value: Any, depth: int) -> str:
        kind = list if isinstance(value, list) else type(value)
        self._left -= 1
        if kind is int:
            return self._int_text(value)
        is_array = kind.__module__ == "numpy" and hasattr(value, "size")
        if is_array and value.size < MAX_ITEMS:
            is_plain = value.dtype.kind in "biufUO"  # truth values, numbers, texts or objects
            return self.text(value.tolist(), depth) if is_plain else str(value)
        if is_pandas_series(value):
            values, labels = self.text(list(value), depth), self.text(list(value.index), depth)
            return f"pd.Series({values}, {labels})"
        if kind in _BRACKETS and value:
            inside = self._joined(self._parts(value, depth), depth)
            if kind is tuple and len(value) == 1:
                inside += ","
            opening, closing = _BRACKETS[kind]
            return opening + inside + closing
        return self._object_text(value, depth)

    def _int_text(self, value: int) -> str:
        """Write a number, unless it is too long. Python refuses one of over 4,300 digits."""
        # A digit is over 3 bits. The message is true of all that is too long for `brief`.
        most_bits = min(3 * self._characters - 50, 14_000)
        if value.bit_length() > most_bits:
            return "a number of more than 38 digits"
        return repr(value)

    def _object_text(self, value: Any, depth: int) -> str:
        kind: Any = type(value)
        if kind.__module__ == "builtins" and isinstance(value, Iterator):
            return f"a {kind.__name__} object"
        if kind.__repr__ is object.__repr__ and (attributes := attributes_of(value)):
            parts = (f"{name}={self.text(x, depth - 1)}" for name, x in attributes.items())
            return f"{kind.__name__}({self._joined(parts, depth)})"
        try:
            text = repr(value) if kind is str else without_addresses(repr(value))
        except Exception:  # such as an object that is only half made
            text = f"<{kind.__name__} object>"
        if len(text) > self._characters:
            return f"{text[: self._characters]}..."
        return text

    def _parts(self, value: Any, depth: int) -> Iterator[str]:
        if isinstance(value, dict):
            return (": ".join(self.text(x, depth - 1) for x in pair) for pair in value.items())
        if type(value) is set:  # whose own order changes from run to run
            value = in_order(value)
        return (self.text(x, depth - 1) for x in value)

    def _joined(self, parts: Iterator[str], depth: int) -> str:
        most = min(self._items, self._left)
        if depth <= 0 or most <= 0:
            return "..."
        shown = list(islice(parts, most + 1))
        if len(shown) > most:
            shown[-1] = "..."
        return ", ".join(shown)


def in_order(members: Iterable[Any]) -> list[Any]:
    """Sort the members of a set: numbers by their size, and then the others by their text."""
    numbers = [member for member in members if type(member) in (int, float)]
    others = [member for member in members if type(member) not in (int, float)]
    return sorted(numbers) + sorted(others, key=brief)


def brief(value: object) -> str:
    """Give a value as a short text in one line.

    >>> brief(range(99)), brief(list(range(99)))
    ('range(0, 99)', '[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, ...]')
    """
    return _ValueWriter(items=12, characters=60).text(value, depth=3).replace("\n", " ")


def in_full(value: object) -> str:
    """Give a value as a text, whole unless it is huge."""
    return _ValueWriter(items=MAX_ITEMS, characters=MAX_ITEMS).text(value, depth=50)


def call_text(name: str, arguments: Iterable[Any], /, **keywords: Any) -> str:
    """Give a call as one would type it.

    >>> call_text("move", ([[2, 0]], "up"))
    "move([[2, 0]], 'up')"
    """
    named = (f"{key}={_literal(value)}" for key, value in keywords.items())
    return f"{name}({', '.join([*map(_literal, arguments), *named])})"


def _literal(value: Any) -> str:
    """Give what one would type to get this value."""
    if type(value).__name__ == "ndarray":
        return f"np.array({in_full(value)})"
    return str(value.__name__) if inspect.isroutine(value) else in_full(value)


def cut_in_the_middle(text: str, most: int) -> str:
    """Shorten a text, so that both its start and its end still show.

    >>> cut_in_the_middle(str(list(range(20))), 24)
    '[0, 1, 2, ... 19]'
    """
    if len(text) <= most:
        return text
    start = text[: most // 2]
    end = text[-most // 4 :]
    whole_words, _, _ = start.rpartition(" ")
    _, _, last_words = end.partition(" ")
    return f"{whole_words or start} ... {last_words or end}"


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]{6,}", "", text)


def count(number: int, noun: str) -> str:
    """Give a number with its noun.

    >>> count(1, "move"), count(2, "move")
    ('1 move', '2 moves')
    """
    return f"{number} {noun}{'' if number == 1 else 's'}"
