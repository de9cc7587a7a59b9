"""A frame's variables, sorted into lists to draw and other values to write."""

from types import CodeType, FrameType, ModuleType, SimpleNamespace
from typing import Any

from ..guard.functions import code_of, is_students_file
from ..model.game import Game
from ..values.kinds import is_list
from ..values.text import brief
from .source import Source, names_in

MAX_ATTRIBUTES = 12


def locals_of(frame: FrameType) -> dict[str, Any]:
    """In a fixed order, with the arguments first."""
    code, values = frame.f_code, frame.f_locals
    names = _local_names(code)
    ordered = sorted(set(names), key=lambda name: (name not in names[: code.co_argcount], name))
    return {name: values[name] for name in ordered if name in values}


def global_lists_of(frame: FrameType) -> dict[str, Any]:
    """Those that the code uses. A dictionary that holds one comes with its other entries."""
    code = frame.f_code
    found: dict[str, Any] = {}
    local = _local_names(code)
    for name in names_in(code):
        if name in frame.f_globals and name not in local:
            parts = _unpacked(name, frame.f_globals[name])
            is_whole = _is_record(frame.f_globals[name])
            found |= {label: x for label, x in parts.items() if is_whole or is_list(x)}
    return found


def unpacked(variables: dict[str, Any]) -> dict[str, Any]:
    """With an object's attributes, or a small dictionary's entries, in its place."""
    return {label: x for item in variables.items() for label, x in _unpacked(*item).items()}


def is_drawn(name: str, value: object, source: Source) -> bool:
    """A text or a short tuple is one value, such as a place, unless the code looks inside it."""
    if isinstance(value, str) or (isinstance(value, tuple) and len(value) <= 2):
        return name in source.subscripted or (
            isinstance(value, tuple) and any(isinstance(x, list) for x in value)
        )
    return is_list(value)


def _local_names(code: CodeType) -> tuple[str, ...]:
    return (*code.co_varnames, *code.co_cellvars, *code.co_freevars)


def _unpacked(name: str, value: Any) -> dict[str, Any]:
    if isinstance(value, Game):
        return {f"{name}.board": value.board}
    if _is_record(value):
        return {f"{name}[{brief(key)}]": x for key, x in value.items()}
    if _is_students_object(value):
        slots = getattr(type(value), "__slots__", ())
        inside = getattr(value, "__dict__", {s: getattr(value, s, None) for s in slots})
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
