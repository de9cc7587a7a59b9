"""Values, and counts of things, as they stand in messages. The text is the same on every run."""

import inspect
import re
import zlib
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from .kinds import attributes_of, is_array, is_pandas_series

MAX_ITEMS = 200_000  # so that even the text of a list that holds itself has an end
LONG_TEXT = 500  # characters
LARGE_ARRAY = 200  # cells
MAX_CHECKSUMMED = 20_000_000

_USUAL_DTYPES = ("bool", "int64", "float64")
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

    def __init__(
        self, items: int, characters: int, sums_up_arrays: bool = False, in_all: int = MAX_ITEMS
    ) -> None:
        self._items = items
        self._characters = characters
        self._sums_up_arrays = sums_up_arrays
        self._left = in_all

    def text(self, value: Any, depth: int) -> str:
        kind = list if isinstance(value, list) else type(value)
        self._left -= 1
        if kind is int:
            return self._int_text(value)
        if self._sums_up_arrays and is_large_array(value):
            return _summary_of(value)
        is_numpys = kind.__module__ == "numpy" and hasattr(value, "size")
        if is_numpys and is_array(value) and value.ndim:
            value = value[(slice(self._items + 1),) * value.ndim]  # no more can be written
        if is_numpys and value.size < MAX_ITEMS:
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


def is_large_array(value: Any) -> bool:
    return is_array(value) and value.size > LARGE_ARRAY and value.dtype.kind in "biufU"


def _summary_of(array: Any) -> str:
    """Give an array's ends, and a checksum, so that a change in any cell changes the text."""
    first, second, last = (brief(array.item(index)) for index in (0, 1, -1))
    text = f"{' x '.join(map(str, array.shape))} cells: {first}, {second}, ..., {last}"
    if array.size > MAX_CHECKSUMMED:
        return f"<{text}>"
    if array.dtype.kind in "iu":
        array = array.astype("int64", copy=False)  # the usual int has fewer bits in a browser
    return f"<{text}; checksum {zlib.crc32(array.ravel()):08x}>"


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


def at_length(value: object) -> str:
    """Give a value as a text of a few lines. That takes little time, however large it is."""
    writer = _ValueWriter(items=100, characters=LONG_TEXT, in_all=200)
    return shortened(writer.text(value, depth=10), LONG_TEXT)


def in_full(value: object) -> str:
    """Give a value as a text, whole unless it is huge."""
    return _ValueWriter(items=MAX_ITEMS, characters=MAX_ITEMS).text(value, depth=50)


def summed_up(value: object) -> str:
    """Give a value as `in_full` does, but each large array in a few words."""
    return _ValueWriter(MAX_ITEMS, MAX_ITEMS, sums_up_arrays=True).text(value, depth=50)


def call_text(name: str, arguments: Iterable[Any], /, **keywords: Any) -> str:
    """Give a call as one would type it.

    >>> call_text("move", ([[2, 0]], "up"))
    "move([[2, 0]], 'up')"
    """
    named = (f"{key}={_literal(value)}" for key, value in keywords.items())
    return f"{name}({', '.join([*map(_literal, arguments), *named])})"


def _literal(value: Any) -> str:
    """Give what one would type to get this value."""
    if is_array(value) and not is_large_array(value):
        return _array_literal(value)
    return str(value.__name__) if inspect.isroutine(value) else summed_up(value)


def _array_literal(array: Any) -> str:
    """Give the dtype too, unless NumPy would choose it for these values."""
    dtype = ""
    if array.dtype.kind in "biuf" and (array.size == 0 or array.dtype.name not in _USUAL_DTYPES):
        dtype = f", dtype=np.{array.dtype.name}".replace("np.bool", "bool")
    if array.size == 0 and array.ndim > 1:
        return f"np.zeros({array.shape}{dtype})"
    return f"np.array({in_full(array)}{dtype})"


def shortened(text: str, most: int) -> str:
    """Cut off the end of a text, so that it has at most so many characters."""
    return text if len(text) <= most else f"{text[: most - 2]}.."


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
