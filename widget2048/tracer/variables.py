"""A frame's variables, sorted into lists to draw and other values to write."""

from collections.abc import Callable
from functools import lru_cache
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any

from ..guard.functions import code_of, is_students_file
from ..guard.reach import globals_named
from ..values.kinds import attributes_of, is_list
from ..values.text import brief
from .source import Source

MAX_ATTRIBUTES = 12
CALLERS_SHOWN = 2

Named = dict[str, Any]
PartsOf = Callable[[Any], Named]
_globals_named = lru_cache(maxsize=64)(globals_named)


class Variables:
    """Reads frames. An object's attributes, or a small dictionary's entries, stand in its place."""

    def __init__(self, parts_of: PartsOf) -> None:
        self._parts_of = parts_of
        self._latest: dict[FrameType, Named] = {}

    def read(self, frames: list[FrameType]) -> tuple[Named, Named]:
        """The running function's variables and the global lists that it uses; and its callers'."""
        frame, outer = frames[0], Named()
        self._latest[frame] = _locals_of(frame)
        own = self._unpacked(self._latest[frame])
        for name in _globals_named(frame.f_code):
            value = frame.f_globals.get(name)
            parts = self._unpacked({name: value}).items()
            own |= {label: x for label, x in parts if _is_record(value) or is_list(x)}
        # A caller's are not read anew, since it may be inside a comprehension.
        for caller in [each for each in frames[1:] if each in self._latest][:CALLERS_SHOWN]:
            for name, value in self._unpacked(self._latest[caller]).items():
                outer.setdefault(f"{name} in {caller.f_code.co_name}", value)
        return own, outer

    def _unpacked(self, variables: Named) -> Named:
        parts = (_parts(name, value, self._parts_of) for name, value in variables.items())
        return {label: x for each in parts for label, x in each.items()}


def _locals_of(frame: FrameType) -> Named:
    """In a fixed order, with the arguments first."""
    code, values = frame.f_code, frame.f_locals
    names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
    ordered = sorted(set(names), key=lambda name: (name not in names[: code.co_argcount], name))
    return {name: values[name] for name in ordered if name in values}


def is_drawn(name: str, value: object, source: Source) -> bool:
    """A text or a short tuple is one value, such as a place, unless the code looks inside it."""
    if isinstance(value, str) or (isinstance(value, tuple) and len(value) <= 2):
        return name in source.subscripted or (
            isinstance(value, tuple) and any(isinstance(x, list) for x in value)
        )
    return is_list(value)


def _parts(name: str, value: Any, parts_of: PartsOf) -> dict[str, Any]:
    if _is_record(value):
        return {f"{name}[{brief(key)}]": x for key, x in value.items()}
    if inside := parts_of(value) or (_is_students_object(value) and attributes_of(value)):
        first = list(inside.items())[:MAX_ATTRIBUTES]
        return {f"{name}.{key}": x for key, x in first if not callable(x)}
    return {} if callable(value) or type(value) is ModuleType else {name: value}


def _is_record(value: object) -> bool:
    """A small dictionary with a list in it, such as a game's rows and its score."""
    return (
        type(value) is dict and len(value) <= MAX_ATTRIBUTES and list in map(type, value.values())
    )


def _is_students_object(value: object) -> bool:
    kind = type(value)
    if kind.__module__ == "builtins" or is_list(value):
        return False
    codes = (code_of(member) for member in vars(kind).values() if callable(member))
    has_own_code = any(code and is_students_file(code.co_filename) for code in codes)
    return has_own_code or kind is SimpleNamespace or kind.__module__ == "__main__"
