"""Run a student's functions as twins, which also report to a listener.

A twin is compiled from the function's own source, after a rewrite of its syntax tree. It stands in
for the length of a `with` block. A function whose source cannot be found runs as it is.
"""

import __future__

import ast
import copy
import linecache
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from types import CodeType
from typing import Any

from ..guard.reach import is_students_function, nested_codes, reached

PLACEHOLDER = "\0the listener"  # a constant in the rewritten tree, whose place the listener takes

Rewrite = Callable[[ast.Module, str], ast.Module]  # gets a tree and its file's name


@contextmanager
def twinned(
    roots: Iterable[object], rewrite: Rewrite, listener: object
) -> Iterator[list[CodeType]]:
    """Swap the code of each of the student's functions that the roots lead to. Gives the twins."""
    originals = {fn: fn.__code__ for fn in filter(is_students_function, reached(roots))}
    try:
        for fn, code in originals.items():
            fn.__code__ = _twin(code, rewrite, listener) or code
        yield [fn.__code__ for fn, code in originals.items() if fn.__code__ is not code]
    finally:
        for fn, code in originals.items():
            fn.__code__ = code


def _twin(code: CodeType, rewrite: Rewrite, listener: object) -> CodeType | None:
    """None unless the source still compiles to this very code."""
    flags = code.co_flags & __future__.annotations.compiler_flag
    with suppress(SyntaxError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        body = ast.parse("".join(linecache.getlines(code.co_filename))).body
        statement = [part for part in body if (part.end_lineno or 0) >= code.co_firstlineno][:1]
        # Jupyter compiles a cell statement by statement, which can give other code.
        for statements in (statement, body):
            tree = ast.Module(statements, [])
            plain = list(nested_codes(compile(tree, code.co_filename, "exec", flags, True)))
            if code in plain:
                changed = ast.fix_missing_locations(rewrite(copy.deepcopy(tree), code.co_filename))
                twins = list(nested_codes(compile(changed, code.co_filename, "exec", flags, True)))
                if len(twins) == len(plain):
                    twin: CodeType = _with_listener(twins[plain.index(code)], listener)
                    return twin
    return None


def _with_listener(constant: Any, listener: object) -> Any:
    if isinstance(constant, CodeType):
        return constant.replace(
            co_consts=tuple(_with_listener(c, listener) for c in constant.co_consts)
        )
    return listener if isinstance(constant, str) and constant == PLACEHOLDER else constant
