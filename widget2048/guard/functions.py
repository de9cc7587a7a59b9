"""Which code is the student's, and what it is called."""

import ast
import functools
import os
import random
import sysconfig
from types import CodeType
from typing import Any

from ..values.text import brief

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


def require_function(fn: object, name: str) -> None:
    """Raise TypeError unless `fn` can be called. `name` begins the message."""
    if not callable(fn):
        raise TypeError(
            f"{name} must be a function, not {brief(fn)}. Give the function's name without "
            "brackets after it: my_slide, not my_slide(row)."
        )


def lines_of(statement: ast.stmt | ast.ExceptHandler) -> range:
    """Give a statement's line numbers, with those of its decorators."""
    decorators = getattr(statement, "decorator_list", [])
    first = min(node.lineno for node in [statement, *decorators])
    last = statement.end_lineno or statement.lineno
    return range(first, last + 1)
