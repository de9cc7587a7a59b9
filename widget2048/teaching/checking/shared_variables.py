"""The variables that all calls of a function share: globals, default values and enclosing ones."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import getitem, setitem
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple

from ...guard.functions import globals_named, is_students_function, reached
from ...guard.memory import MEGABYTE, size_of
from ...values.copies import copy_of
from ...values.equality import same


class _Variable(NamedTuple):
    name: str
    get: Callable[[], Any]
    set: Callable[[Any], None]


def _entry(variables: dict[str, Any], name: str) -> _Variable:
    return _Variable(name, partial(getitem, variables, name), partial(setitem, variables, name))


def _attribute(owner: object, attribute: str, name: str) -> _Variable:
    return _Variable(name, partial(getattr, owner, attribute), partial(setattr, owner, attribute))


def _has_a_value(cell: CellType) -> bool:
    try:
        _ = cell.cell_contents
    except ValueError:
        return False
    return True


def _variables_of(fn: FunctionType) -> Iterator[_Variable]:
    code = fn.__code__
    for name in globals_named(code):
        if name in fn.__globals__:
            yield _entry(fn.__globals__, name)
    for name in vars(fn):  # as in `fib.calls += 1`
        yield _entry(vars(fn), name)
    if fn.__defaults__:
        parameters = code.co_varnames[: code.co_argcount]
        with_default = " or ".join(parameters[-len(fn.__defaults__) :])
        yield _attribute(fn, "__defaults__", f"the default value of {with_default}")
    for name, cell in zip(code.co_freevars, fn.__closure__ or (), strict=True):
        if _has_a_value(cell):
            yield _attribute(cell, "cell_contents", name)


class SharedVariables:
    """Those of a function and its helpers, with a copy of what each held when this was made."""

    def __init__(self, fn: object) -> None:
        self._variables: list[_Variable] = []
        for function in filter(is_students_function, reached([fn])):
            for variable in _variables_of(function):
                value = variable.get()
                is_data = not callable(value) and type(value) is not ModuleType
                if is_data and size_of([value]) < MEGABYTE:
                    self._variables.append(variable)
        self._first_values = [copy_of(value) for value in self.values()]

    def values(self) -> list[Any]:
        return [variable.get() for variable in self._variables]

    def changed(self) -> list[str]:
        """Name those that no longer hold what they held at first."""
        pairs = zip(self._variables, self._first_values, strict=True)
        return sorted({each.name for each, first in pairs if not same(each.get(), first)})

    @contextmanager
    def as_at_first(self) -> Iterator[None]:
        """Give each a copy of its first value for a while."""
        now = self.values()
        try:
            self._set([copy_of(value) for value in self._first_values])
            yield
        finally:
            self._set(now)

    def _set(self, values: list[Any]) -> None:
        for variable, value in zip(self._variables, values, strict=True):
            variable.set(value)
