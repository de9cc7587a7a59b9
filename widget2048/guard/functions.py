"""Which code is the student's, what it is called, and what it leads to."""

import ast
import dis
import functools
import os
import random
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, TypeGuard

from ..values.kinds import attributes_of

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
MAX_WRAPPERS = 20  # a mock claims to have every attribute, so its wrappers never end

_NOT_THE_STUDENTS = (
    PACKAGE_FOLDER,
    os.path.dirname(random.__file__) + os.sep,  # the standard library, which may be a zip file
    sysconfig.get_path("purelib") + os.sep,
    sysconfig.get_path("platlib") + os.sep,
    "<frozen",
)


def is_students_file(file: str) -> bool:
    """Say whether a file is neither ours, nor Python's, nor an installed package's."""
    is_installed = f"-packages{os.sep}" in file
    return not is_installed and not file.startswith(_NOT_THE_STUDENTS)


def is_students_code(code: CodeType) -> bool:
    return is_students_file(code.co_filename)


def is_generated(code: CodeType) -> bool:
    """Say whether `dataclass` or `namedtuple` wrote this, and not a person."""
    if code.co_filename != "<string>":
        return False
    return code.co_name.startswith("__") or code.co_varnames[:1] == ("_cls",)


def is_comprehension(code: CodeType) -> bool:
    """Say whether this is a comprehension. We show none, since from 3.12 most have no frame."""
    return code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def unwrapped(fn: object) -> Any:
    """Give the function behind a partial, a decorated function or a callable object."""
    for _ in range(MAX_WRAPPERS):
        if isinstance(fn, functools.partial):
            fn = fn.func
        elif hasattr(fn, "__wrapped__"):
            fn = fn.__wrapped__
        else:
            break
    if hasattr(fn, "__code__"):
        return fn
    return type(fn).__call__


def code_of(fn: object) -> CodeType | None:
    """Give a function's code, or None for a built-in one."""
    code = getattr(unwrapped(fn), "__code__", None)
    return code if isinstance(code, CodeType) else None


def globals_of(fn: object) -> dict[str, Any]:
    """Give the variables of the notebook or the module that a function is in."""
    return getattr(unwrapped(fn), "__globals__", {})


def name_of(fn: object) -> str:
    """Give a function's own name."""
    if hasattr(fn, "__name__"):
        return str(fn.__name__)
    code = code_of(fn)
    return code.co_name if code else "your function"


def variable_of(fn: object) -> str:
    """Give the name that a cell has for a function, which for a lambda is not its own name."""
    variables = list(globals_of(fn).items())
    names = [name for name, value in variables if value is fn and not name.startswith("_")]
    if names and name_of(fn) not in names:
        return names[0]
    return name_of(fn)


def lines_of(statement: ast.stmt | ast.ExceptHandler) -> range:
    """Give a statement's line numbers, with those of its decorators."""
    decorators = getattr(statement, "decorator_list", [])
    first = min(node.lineno for node in [statement, *decorators])
    last = statement.end_lineno or statement.lineno
    return range(first, last + 1)


# The other functions that a function leads to.


MAX_OBJECTS = 5000
ITEMS_LOOKED_AT = 100  # in a list, which may hold functions, or objects with methods
_CACHED_FUNCTION = type(functools.cache(id))  # the class has no public name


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


def caches_reached(roots: Iterable[object]) -> list[Any]:
    """Give the functions with a `functools` cache that the roots lead to."""
    return [thing for thing in reached(roots) if isinstance(thing, _CACHED_FUNCTION)]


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
    return held + _helpers_of(thing)


def _helpers_of(thing: Any) -> list[object]:
    """Give the attributes of a student's object. A list's next node would lead to nothing new."""
    if not any(map(is_students_function, vars(type(thing)).values())):
        return []
    return [part for part in attributes_of(thing).values() if type(part) is not type(thing)]


def _is_method(member: object) -> bool:
    return callable(member) or isinstance(member, property | classmethod)


def _remembered_by(fn: FunctionType) -> list[object]:
    """Give a function's default values, and those of the function around it."""
    values = list(fn.__defaults__ or ())
    for cell in fn.__closure__ or ():
        with suppress(ValueError):  # it has no value yet
            values.append(cell.cell_contents)
    return values
