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

_NOT_THE_STUDENTS = (
    PACKAGE_FOLDER,
    os.path.dirname(random.__file__) + os.sep,  # the standard library, which may be a zip file
    *(sysconfig.get_path(name) + os.sep for name in ("purelib", "platlib")),
    "<frozen",
)


def is_students_file(file: str) -> bool:
    return not (file.startswith(_NOT_THE_STUDENTS) or "-packages" + os.sep in file)


def is_generated(code: CodeType) -> bool:
    """Whether `dataclass` or `namedtuple` wrote this, and not a person."""
    is_special = code.co_name.startswith("__") or code.co_varnames[:1] == ("_cls",)
    return code.co_filename == "<string>" and is_special


def is_comprehension(code: CodeType) -> bool:
    """Most of these have a frame of their own only before Python 3.12, so we never show one."""
    return code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def unwrapped(fn: object) -> Any:
    """The function behind a partial, a decorated function or a callable object."""
    for _ in range(20):
        if isinstance(fn, functools.partial):
            fn = fn.func
        elif hasattr(fn, "__wrapped__"):
            fn = fn.__wrapped__
        else:
            break
    return fn if hasattr(fn, "__code__") else type(fn).__call__


def code_of(fn: object) -> CodeType | None:
    code = getattr(unwrapped(fn), "__code__", None)
    return code if isinstance(code, CodeType) else None


def name_of(fn: object) -> str:
    code = code_of(fn)
    return str(getattr(fn, "__name__", code.co_name if code else "your function"))


def variable_of(fn: object) -> str:
    """Give the name that a cell has for a function, which for a lambda is not its own name."""
    variables = getattr(unwrapped(fn), "__globals__", {})
    names = [name for name, value in list(variables.items()) if value is fn and name[0] != "_"]
    if names and name_of(fn) not in names:
        return str(names[0])
    return name_of(fn)


def require_function(fn: object, name: str) -> None:
    if not callable(fn):
        raise TypeError(
            f"{name} must be a function, not {brief(fn)}. Give the function's name without "
            "brackets after it: my_slide, not my_slide(row)."
        )


def lines_of(statement: ast.stmt | ast.ExceptHandler) -> range:
    """Its line numbers, with those of its decorators."""
    decorators = getattr(statement, "decorator_list", [])
    return range(min(x.lineno for x in [statement, *decorators]), (statement.end_lineno or 0) + 1)
