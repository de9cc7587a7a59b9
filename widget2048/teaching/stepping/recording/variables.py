"""Which variables a step shows, and which of them are drawn.

An object's attributes, or a small dictionary's lists, stand in its place.
"""

from functools import lru_cache
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any

from ....guard.functions import code_of, globals_named, is_students_code
from ....model.game import Game
from ....values.copies import ATOMS
from ....values.kinds import attributes_of, is_list
from ....values.text import brief
from .source import Source

MAX_ATTRIBUTES = 12
CALLERS_SHOWN = 2
THE_CELL = "the cell"  # stands for a function's name, under %%watch

Named = dict[str, Any]
_globals_named = lru_cache(maxsize=64)(globals_named)


def has_entries(value: object) -> bool:
    return isinstance(value, dict | set | frozenset)


def can_change(value: object) -> bool:
    """Say whether a value is mutable. A class whose values never change has a hash of its own."""
    own_hash = type(value).__hash__
    if own_hash is object.__hash__:
        return not callable(value) and (isinstance(value, Game) or _is_students_object(value))
    return own_hash is None


def is_drawn(name: str, value: object, source: Source) -> bool:
    """Say whether a value is drawn, or only written. A text or a pair may be either."""
    if isinstance(value, tuple) and len(value) <= 2:
        return name in source.looked_into or any(isinstance(item, list) for item in value)
    if isinstance(value, str):
        return name in source.looked_into
    return type(value) not in ATOMS and (is_list(value) or has_entries(value))


def own_variables(frame: FrameType, local: Named) -> Named:
    """Give a function's variables, and the global collections that it names."""
    variables = _unpacked(local)
    for name in _globals_of(frame):
        value = frame.f_globals.get(name)
        for label, part in _parts(name, value).items():
            if _is_record(value) or is_list(part) or has_entries(part):
                variables[label] = part
    return variables


def callers_variables(frame: FrameType, callers: list[tuple[str, Named]]) -> Named:
    """Give the variables of the waiting functions, each with its function's name."""
    variables: Named = {}
    for function, local in callers:
        if function == THE_CELL:  # its variables are the globals, which may be shown already
            local = {x: value for x, value in local.items() if x not in _globals_of(frame)}
        for name, value in _unpacked(local).items():
            variables.setdefault(f"{name} in {function}", value)
    return variables


def _unpacked(variables: Named) -> Named:
    unpacked: Named = {}
    for name, value in variables.items():
        unpacked |= _parts(name, value)
    return unpacked


def _parts(name: str, value: Any) -> Named:
    """Give what is shown for one variable: itself, its parts, or nothing for a function."""
    if type(value) in ATOMS or type(value) is list:
        return {name: value}
    if _is_record(value):
        return {f"{name}[{brief(key)}]": part for key, part in value.items()}
    if isinstance(value, Game):
        return {f"{name}.board": value.board}
    attributes = attributes_of(value) if _is_students_object(value) else {}
    if attributes:
        first = list(attributes.items())[:MAX_ATTRIBUTES]
        return {f"{name}.{key}": part for key, part in first if not callable(part)}
    if callable(value) or type(value) is ModuleType:
        return {}
    return {name: value}


def _globals_of(frame: FrameType) -> list[str]:
    """Give the globals that a function names. A cell does not use those of its functions."""
    if frame.f_code.co_name == "<module>":
        return []
    return _globals_named(frame.f_code)


def locals_of(frame: FrameType) -> Named:
    """Give a frame's variables in a fixed order: the arguments first, and then by name."""
    code, values = frame.f_code, frame.f_locals
    arguments = code.co_varnames[: code.co_argcount]
    others = {*code.co_varnames, *code.co_cellvars, *code.co_freevars} - set(arguments)
    return {name: values[name] for name in sorted(arguments) + sorted(others) if name in values}


def _is_record(value: object) -> bool:
    """Say whether this is a small dictionary with a list in it, as a game's rows and score are."""
    if type(value) is not dict or len(value) > MAX_ATTRIBUTES:
        return False
    return any(type(part) is list for part in value.values())


def _is_students_object(value: object) -> bool:
    kind = type(value)
    if kind.__module__ == "builtins" or is_list(value) or has_entries(value):
        return False
    codes = [code_of(member) for member in vars(kind).values() if callable(member)]
    has_own_code = any(code and is_students_code(code) for code in codes)
    return has_own_code or kind is SimpleNamespace or kind.__module__ == "__main__"
