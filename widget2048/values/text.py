"""Users' values, and counts of things, as they stand in messages."""

import inspect
import re
import reprlib
from collections.abc import Iterable
from typing import Any


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() < 130 else "a number of more than 38 digits"

    def repr_instance(self, x: Any, level: int) -> str:
        if isinstance(x, list):
            return self.repr_list(x, level)
        if type(x).__module__ == "numpy" and getattr(x, "size", 10**9) < 10_000:
            return self.repr1(x.tolist(), level) if x.dtype.kind in "biufUO" else str(x)
        if type(x).__module__ == "builtins" and hasattr(x, "__next__"):
            return f"a {type(x).__name__} object"
        return super().repr_instance(x, level)


_brief = _Brief()
_brief.maxlist = _brief.maxtuple = 12
_brief.maxstring = _brief.maxother = 60
_brief.maxlevel = 3

_whole = _Brief()
_whole.maxlist = _whole.maxtuple = _whole.maxdict = _whole.maxset = 40
_whole.maxstring = _whole.maxother = 200
_whole.maxlevel = 3


def brief(value: object) -> str:
    """A short, one-line repr that is the same on every run."""
    return without_addresses(_brief.repr(value)).replace("\n", " ")


def call_text(name: str, arguments: Iterable[Any]) -> str:
    """
    >>> call_text("move", ([[2, 0]], "up"))
    "move([[2, 0]], 'up')"
    """
    return f"{name}({', '.join(map(literal, arguments))})"


def literal(value: Any) -> str:
    """What one would type to get this value. Only a very long one is cut short."""
    if type(value).__name__ == "ndarray":
        return f"np.array({literal(value.tolist())})"
    if inspect.isroutine(value):
        return str(value.__name__)
    return without_addresses(_whole.repr(value))


def without_addresses(text: str) -> str:
    return re.sub(r"( at |\.\.\.\w*? ?)0?x[0-9a-fA-F]{6,}", "", text)


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "move"), count(2, "move")
    ('1 move', '2 moves')
    """
    return f"{number} {noun}{'' if number == 1 else 's'}"
