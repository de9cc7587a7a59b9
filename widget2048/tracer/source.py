"""What the stepper needs to know from a function's source text."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import NamedTuple

from ..guard.functions import lines_of

_INDEXED_METHODS = ("pop", "insert")
_LOOPS = (ast.For, ast.While)


class Pointer(NamedTuple):
    """A variable that points into a list. On a board, axis 0 is the rows and 1 the columns."""

    into: str
    axis: int
    variable: str


@dataclass
class Source:
    lines: list[tuple[int, str]] = field(default_factory=list)
    pointers: set[Pointer] = field(default_factory=set)
    subscripted: set[str] = field(default_factory=set)
    statement_of: dict[int, int] = field(default_factory=dict)  # line -> its statement's first
    one_line_loops: set[int] = field(default_factory=set)


def read_source(code: CodeType) -> Source:
    """All that can be found. A function made by `exec` has no source, and still runs."""
    source = Source()
    try:
        lines, first = inspect.getsourcelines(code)
        text = textwrap.dedent("".join(lines))
        source.lines = list(enumerate(text.expandtabs(4).splitlines(), first))
        tree = ast.increment_lineno(ast.parse(text), first - 1)
    except (OSError, SyntaxError, TypeError, IndexError):
        return source
    for node in ast.walk(tree):  # outer statements come first, so inner ones overrule them
        if isinstance(node, ast.stmt | ast.ExceptHandler):
            for line in lines_of(node):
                source.statement_of[line] = node.lineno
        if isinstance(node, _LOOPS) and node.body[0].lineno == node.lineno:
            source.one_line_loops.add(node.lineno)
        if isinstance(node, ast.Subscript):
            source.subscripted.add(ast.unparse(node.value))
        source.pointers.update(_pointers(node))
    _add_bounds(source.pointers, tree)
    return source


def _pointers(node: ast.AST) -> Iterator[Pointer]:
    """Those in row[i + 1], rows[r][c], grid[r, c], row.pop(i) and `for i, x in enumerate(row)`."""
    indexes: list[ast.expr | None]
    match node:
        case ast.Subscript(value=ast.Subscript(value=into), slice=column):
            indexes = [None, column]
        case ast.Subscript(value=into, slice=ast.Tuple(elts=[row, column])):
            indexes = [row, column]
        case ast.Subscript(value=into, slice=index):
            indexes = [index]
        case ast.Call(func=ast.Attribute(value=into, attr=method), args=[index, *_]):
            indexes = [index] if method in _INDEXED_METHODS else []
        case ast.For(
            target=ast.Tuple(elts=[index, _]),
            iter=ast.Call(func=ast.Name(id="enumerate"), args=[into]),
        ):
            indexes = [index]
        case _:
            return
    for axis, part in enumerate(indexes):
        for variable in _positions_in(part):
            yield Pointer(ast.unparse(into), axis, variable)


def _positions_in(node: ast.AST | None) -> list[str]:
    """The variables that stand for a position in `i`, `i + 1`, `i:j` and `(low + high) // 2`."""
    match node:
        case ast.Name(id=name):
            return [name]
        case ast.Slice(lower=lower, upper=upper):
            return _positions_in(lower) + _positions_in(upper)
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub(), right=ast.Constant()):
            return _positions_in(left)
        case ast.BinOp(left=left, op=ast.FloorDiv() | ast.RShift(), right=ast.Constant()):
            return [part.id for part in ast.walk(left) if isinstance(part, ast.Name)]
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _positions_in(left) + _positions_in(right)
    return []


def _add_bounds(pointers: set[Pointer], tree: ast.AST) -> None:
    """A variable that is set from a pointer, sets one or bounds one points into the same list."""
    groups, lengths = [], set()
    for node in ast.walk(tree):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=ast.Name(id="len"))):
                lengths.add(name)
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                groups.append({name, *_positions_in(value)})
            case ast.While(test=ast.Compare(left=left, comparators=others)):
                groups.append({name for part in (left, *others) for name in _positions_in(part)})
    groups = [group - lengths for group in groups if len(group) <= 3]
    while bounds := {
        pointer._replace(variable=name)
        for pointer in pointers
        for group in groups
        if pointer.variable in group
        for name in group
    }.difference(pointers):
        pointers |= bounds
