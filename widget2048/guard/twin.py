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
from contextlib import contextmanager
from types import CodeType
from typing import Any

from .functions import is_students_function, nested_codes, reached

# A name for the listener would show among the student's variables. So the rewritten tree holds this
# text as a constant, and the listener takes the text's place in the compiled code.
_PLACEHOLDER = "\0the listener"
_ANNOTATIONS = ("annotation", "returns")  # the fields of a node that hold one

Rewrite = Callable[[ast.Module, str], ast.Module]  # gets a tree and its file's name


class Rewriter(ast.NodeTransformer):
    """Rewrites the code that runs. A program may read its own annotations and docstrings, as
    `dataclass` does, so those stay as they were written.
    """

    def visit(self, node: ast.AST) -> Any:
        annotations = {name: getattr(node, name) for name in _ANNOTATIONS if hasattr(node, name)}
        for name in annotations:
            setattr(node, name, None)
        docstring = None
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None:
            docstring = node.body[0]

        rewritten = super().visit(node)

        for name, annotation in annotations.items():
            setattr(rewritten, name, annotation)
        if docstring and rewritten.body[0] is not docstring:
            rewritten.body.insert(0, docstring)
        return rewritten


def the_listener() -> ast.expr:
    """Give the expression that stands for the listener in a rewritten tree."""
    return ast.Constant(_PLACEHOLDER)


def call_listener(method: str, *arguments: ast.expr | int | str) -> ast.Call:
    """Give the expression `listener.method(*arguments)`."""
    given = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(ast.Attribute(the_listener(), method, ast.Load()), given, [])


@contextmanager
def twinned(
    roots: Iterable[object], rewrite: Rewrite, listener: object
) -> Iterator[list[CodeType]]:
    """Swap the code of each of the student's functions that the roots lead to. Gives the twins."""
    originals = {fn: fn.__code__ for fn in reached(roots) if is_students_function(fn)}
    twins = []
    try:
        for fn, code in originals.items():
            if twin := _twin_of(code, rewrite):
                fn.__code__ = with_listener(twin, listener)
                twins.append(fn.__code__)
        yield twins
    finally:
        for fn, code in originals.items():
            fn.__code__ = code


def _twin_of(code: CodeType, rewrite: Rewrite) -> CodeType | None:
    """Compile a twin, but only if the source still compiles to this very code."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the student has seen these when the cell ran
            for tree in _trees_around(code):
                plain = _compile_like(code, tree)
                if code not in plain:
                    continue
                rewritten = rewrite(copy.deepcopy(tree), code.co_filename)
                twins = _compile_like(code, ast.fix_missing_locations(rewritten))
                if len(twins) == len(plain):
                    return twins[plain.index(code)]
    except SyntaxError:  # the file has changed since it ran
        pass
    return None


def _trees_around(code: CodeType) -> list[ast.Module]:
    """Give a function's statement alone, as Jupyter compiles it, and then its whole file."""
    whole = ast.parse("".join(linecache.getlines(code.co_filename)))
    from_there_on = [each for each in whole.body if (each.end_lineno or 0) >= code.co_firstlineno]
    return [ast.Module(from_there_on[:1], []), whole]


def _compile_like(code: CodeType, tree: ast.Module) -> list[CodeType]:
    """Compile a tree with the settings that `code` had, and give every function in it."""
    flags = code.co_flags & __future__.annotations.compiler_flag
    return list(nested_codes(compile(tree, code.co_filename, "exec", flags, dont_inherit=True)))


def with_listener(code: CodeType, listener: object) -> CodeType:
    """Put the listener in the placeholder's place, also in the functions inside this one."""
    constants = []
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            constant = with_listener(constant, listener)
        elif isinstance(constant, str) and constant == _PLACEHOLDER:
            constant = listener
        constants.append(constant)
    return code.replace(co_consts=tuple(constants))
