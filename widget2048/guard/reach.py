"""The functions that a student's function leads to, and the variables that outlive its calls."""

import dis
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from operator import getitem, setitem
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple, TypeGuard

from ..values.copies import copy_of
from ..values.equality import same
from .functions import is_students_file
from .memory import MEGABYTE, size_of

MOST_OBJECTS = 5000


def nested_codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_codes(constant)


def globals_named(code: CodeType) -> list[str]:
    steps = (step for part in nested_codes(code) for step in dis.get_instructions(part))
    return sorted({step.argval for step in steps if step.opname.endswith("_GLOBAL")})


def reached(roots: Iterable[object]) -> Iterator[Any]:
    """The roots, and all that the student's code among them names or holds."""
    waiting, seen = list(roots), dict[int, object]()
    while waiting and len(seen) < MOST_OBJECTS:
        if id(thing := waiting.pop()) in seen:
            continue
        seen[id(thing)] = thing
        yield thing
        if is_students_function(thing):
            used = [thing.__globals__.get(name) for name in globals_named(thing.__code__)]
            names = {name for part in nested_codes(thing.__code__) for name in part.co_names}
            modules = [vars(module) for module in used if type(module) is ModuleType]
            waiting += [*used, *(module.get(name) for module in modules for name in names)]
        waiting += _held_by(thing)


def is_students_function(thing: Any) -> TypeGuard[FunctionType]:
    return type(thing) is FunctionType and is_students_file(thing.__code__.co_filename)


def _held_by(thing: Any) -> list[object]:
    """The things inside `thing` that may be functions, or lead to some."""
    if isinstance(thing, MethodType):
        return [thing.__func__, thing.__self__]
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, property):
        return [thing.fget, thing.fset]
    if type(thing) in (list, tuple, dict):
        return list(filter(callable, thing.values()) if type(thing) is dict else thing[:100])
    if isinstance(thing, type):
        members = vars(thing).values()
        methods = [x for x in members if callable(x) or isinstance(x, property | classmethod)]
        return [*methods, *thing.__bases__]
    held: list[object] = [type(thing)]
    if callable(thing) or isinstance(thing, classmethod):
        held.append(getattr(thing, "__wrapped__", None))
    if type(thing) is FunctionType:
        held += thing.__defaults__ or ()
        for cell in thing.__closure__ or ():
            with suppress(ValueError):  # it has no value yet
                held.append(cell.cell_contents)
    return held


class _Variable(NamedTuple):
    name: str
    get: Callable[[], Any]
    set: Callable[[Any], None]


def _variables(fn: FunctionType) -> Iterator[_Variable]:
    code, defaults = fn.__code__, fn.__defaults__ or ()
    for space, names in (fn.__globals__, globals_named(code)), (vars(fn), vars(fn)):
        for name in space.keys() & names:
            yield _Variable(name, partial(getitem, space, name), partial(setitem, space, name))
    with_default = code.co_varnames[code.co_argcount - len(defaults) : code.co_argcount]
    places = [(f"the default value of {' or '.join(with_default)}", fn, "__defaults__")]
    cells = zip(code.co_freevars, fn.__closure__ or (), strict=True)
    for name, owner, field in [*places, *((name, c, "cell_contents") for name, c in cells)]:
        with suppress(ValueError):  # a cell that has no value yet
            getattr(owner, field)
            yield _Variable(name, partial(getattr, owner, field), partial(setattr, owner, field))


class Lasting:
    """The globals, defaults and enclosing variables of a function and its helpers, as they were."""

    def __init__(self, fn: object) -> None:
        found = [
            x for each in filter(is_students_function, reached([fn])) for x in _variables(each)
        ]
        data = [x for x in found if not callable(x.get()) and type(x.get()) is not ModuleType]
        self._first = [(x, copy_of(x.get())) for x in data if size_of([x.get()]) < MEGABYTE]

    def values(self) -> list[Any]:
        return [variable.get() for variable, _ in self._first]

    def changed(self) -> list[str]:
        return sorted({x.name for x, first in self._first if not same(x.get(), first)})

    @contextmanager
    def as_at_first(self) -> Iterator[None]:
        now = self.values()
        try:
            for variable, first in self._first:
                variable.set(copy_of(first))
            yield
        finally:
            for (variable, _), value in zip(self._first, now, strict=True):
                variable.set(value)
