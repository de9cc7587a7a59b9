"""Hear of each subscript that a student's code runs.

Python tells a tracer of lines, but not of `row[i + 1]`. So for the length of one call, each of the
student's functions runs a twin of its code, in which `row[i]` has become `spy.on(row)[i]`. A
function whose source cannot be found runs as it is.
"""

import __future__

import ast
import copy
import linecache
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from ..guard.functions import is_students_file
from .source import names_in, nested_codes

_PLACEHOLDER = "\0the spy"  # stands in the code until the spy takes its place
_MOST_OBJECTS = 5000


class Access(NamedTuple):
    frame: FrameType
    container: Any
    position: Any  # what stood in the brackets
    writes: bool
    result: Any = None
    is_first_of_two: bool = False  # as rows[r] is in rows[r][c]


class Spy:
    def __init__(self, listener: Callable[[Access], None]) -> None:
        self.listener = listener

    def on(self, container: Any, is_first_of_two: bool) -> "_Watched":
        return _Watched(self.listener, container, is_first_of_two)


class _Watched:
    def __init__(self, tell: Callable[[Access], None], container: Any, is_first: bool) -> None:
        self._tell, self._container, self._is_first = tell, container, is_first

    def __getitem__(self, index: Any) -> Any:
        result = None
        try:
            result = self._container[index]
            return result
        finally:
            self._tell(
                Access(sys._getframe(1), self._container, index, False, result, self._is_first)
            )

    def __setitem__(self, index: Any, value: Any) -> None:
        self._tell(Access(sys._getframe(1), self._container, index, True))
        self._container[index] = value

    def __delitem__(self, index: Any) -> None:
        self._tell(Access(sys._getframe(1), self._container, index, True))
        del self._container[index]


@contextmanager
def spying(spy: Spy, roots: Iterable[object]) -> Iterator[None]:
    """Swap the code of each of the student's functions that the roots lead to."""
    originals = {fn: fn.__code__ for fn in _functions_reached(roots)}
    try:
        for fn, code in originals.items():
            fn.__code__ = _twin(code, spy) or code
        yield
    finally:
        for fn, code in originals.items():
            fn.__code__ = code


def _functions_reached(roots: Iterable[object]) -> Iterator[FunctionType]:
    waiting, seen = list(roots), dict[int, object]()
    while waiting and len(seen) < _MOST_OBJECTS:
        if id(thing := waiting.pop()) in seen:
            continue
        seen[id(thing)] = thing
        if type(thing) is FunctionType and is_students_file(thing.__code__.co_filename):
            yield thing
            names = names_in(thing.__code__)
            used = [thing.__globals__.get(name) for name in names]
            modules = [vars(module) for module in used if type(module) is ModuleType]
            waiting += [*used, *(module.get(name) for module in modules for name in names)]
        waiting += _held_by(thing)


def _held_by(thing: Any) -> list[object]:
    """The things inside `thing` that may be functions, or lead to some."""
    if isinstance(thing, MethodType):
        return [thing.__func__, thing.__self__]
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, property):
        return [thing.fget, thing.fset]
    if type(thing) in (list, tuple, dict):
        return list(filter(callable, thing.values() if type(thing) is dict else thing[:100]))
    if isinstance(thing, type):
        return [*filter(callable, vars(thing).values()), *_properties(thing), *thing.__bases__]
    held = [type(thing), *_wrapped(thing)]
    if type(thing) is FunctionType:
        held += thing.__defaults__ or ()
        for cell in thing.__closure__ or ():
            with suppress(ValueError):  # it has no value yet
                held.append(cell.cell_contents)
    return held


def _properties(kind: type) -> list[object]:
    return [member for member in vars(kind).values() if isinstance(member, property | classmethod)]


def _wrapped(thing: Any) -> list[object]:
    is_wrapper = callable(thing) or isinstance(thing, classmethod)
    return [getattr(thing, "__wrapped__", None)] if is_wrapper else []


class _AddSpy(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript, is_first_of_two: bool = False) -> ast.AST:
        if isinstance(node.value, ast.Subscript):
            self.visit_Subscript(node.value, is_first_of_two=True)
        else:
            node.value = self.visit(node.value)
        node.slice = self.visit(node.slice)
        on = ast.Attribute(ast.Constant(_PLACEHOLDER), "on", ast.Load())
        call = ast.Call(on, [node.value, ast.Constant(is_first_of_two)], [])
        node.value = ast.fix_missing_locations(ast.copy_location(call, node.value))
        return node


def _twin(code: CodeType, spy: Spy) -> CodeType | None:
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
                changed = _AddSpy().visit(copy.deepcopy(tree))
                twins = list(nested_codes(compile(changed, code.co_filename, "exec", flags, True)))
                if len(twins) == len(plain):
                    twin: CodeType = _with_spy(twins[plain.index(code)], spy)
                    return twin
    return None


def _with_spy(constant: Any, spy: Spy) -> Any:
    if isinstance(constant, CodeType):
        return constant.replace(co_consts=tuple(_with_spy(c, spy) for c in constant.co_consts))
    return spy if isinstance(constant, str) and constant == _PLACEHOLDER else constant
