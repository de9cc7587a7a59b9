"""The other functions that a student's function leads to."""

import dis
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, TypeGuard

from .functions import is_students_code

MAX_OBJECTS = 5000
ITEMS_LOOKED_AT = 100  # in a list, which may hold functions, or objects with methods


def nested_codes(code: CodeType) -> Iterator[CodeType]:
    """Give a function's code, and that of each function and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_codes(constant)


def globals_named(code: CodeType) -> list[str]:
    """Give the global names that a function reads or sets."""
    names = set()
    for part in nested_codes(code):
        for instruction in dis.get_instructions(part):
            if instruction.opname.endswith("_GLOBAL"):
                names.add(instruction.argval)
    return sorted(names)


def is_students_function(thing: Any) -> TypeGuard[FunctionType]:
    return type(thing) is FunctionType and is_students_code(thing.__code__)


def reached(roots: Iterable[object]) -> Iterator[Any]:
    """Give the roots, and all that the student's code among them names or holds."""
    waiting = list(roots)
    seen: dict[int, object] = {}  # holding each thing keeps another from getting its id
    while waiting and len(seen) < MAX_OBJECTS:
        thing = waiting.pop()
        if id(thing) in seen:
            continue
        seen[id(thing)] = thing
        yield thing
        if is_students_function(thing):
            waiting += _named_by(thing)
        waiting += _held_by(thing)


def _named_by(fn: FunctionType) -> list[object]:
    """Give the globals that a function names, and what it may take from a module among them."""
    named = [fn.__globals__.get(name) for name in globals_named(fn.__code__)]
    attributes = {name for code in nested_codes(fn.__code__) for name in code.co_names}
    modules = [value for value in named if type(value) is ModuleType]
    return named + [vars(module).get(name) for module in modules for name in attributes]


def _held_by(thing: Any) -> list[object]:
    """Give the things inside `thing` that may be functions, or lead to some."""
    if isinstance(thing, MethodType):
        return [thing.__func__, thing.__self__]
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, property):
        return [thing.fget, thing.fset]
    if type(thing) is dict:
        return [value for value in thing.values() if callable(value)]
    if type(thing) in (list, tuple):
        return list(thing[:ITEMS_LOOKED_AT])
    if isinstance(thing, type):
        return [*filter(_is_method, vars(thing).values()), *thing.__bases__]

    held: list[object] = [type(thing)]
    if _is_method(thing):
        held.append(getattr(thing, "__wrapped__", None))
    if type(thing) is FunctionType:
        held += _remembered_by(thing)
    return held


def _is_method(member: object) -> bool:
    return callable(member) or isinstance(member, property | classmethod)


def _remembered_by(fn: FunctionType) -> list[object]:
    """Give a function's default values, and those of the function around it."""
    values = list(fn.__defaults__ or ())
    for cell in fn.__closure__ or ():
        with suppress(ValueError):  # it has no value yet
            values.append(cell.cell_contents)
    return values
