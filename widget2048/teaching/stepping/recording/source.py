"""What the stepper needs to know from a function's source text."""

import ast
import inspect
import textwrap
from dataclasses import dataclass, field
from types import CodeType
from typing import NamedTuple

from ....guard.functions import lines_of
from .pointers import Pointer, PointerFinder
from .stretches import Stretch, find_stretches
from .uses import WholeUse, whole_uses_in


class Walk(NamedTuple):
    """A loop such as `for letter in text`, which goes through a list with no index."""

    item: str
    through: str
    lines: range


@dataclass(eq=False)
class Source:
    file: str = ""
    lines: list[tuple[int, str]] = field(default_factory=list)
    statement_of: dict[int, int] = field(default_factory=dict)  # from a line to its first line
    one_line_loops: set[int] = field(default_factory=set)
    looked_into: set[str] = field(default_factory=set)  # by a subscript or a loop
    tables: set[str] = field(default_factory=set)  # which get two subscripts, as in grid[r][c]
    called: set[str] = field(default_factory=set)  # the functions that it calls by name
    walks: list[Walk] = field(default_factory=list)
    whole_uses: dict[int | None, list[WholeUse]] = field(default_factory=dict)  # by line
    pointers: set[Pointer] = field(default_factory=set)
    stretches: list[Stretch] = field(default_factory=list)


def read_source(code: CodeType) -> Source:
    """Read all that can be found. A function made by `exec` has no source, and still runs."""
    source = Source(code.co_filename)
    try:
        lines, first = inspect.getsourcelines(code)
        text = textwrap.dedent("".join(lines))
        source.lines = list(enumerate(text.expandtabs(4).splitlines(), first))
        tree = ast.increment_lineno(ast.parse(text), first - 1)
    except (OSError, SyntaxError, TypeError, IndexError):
        return source
    read_tree(tree, source)
    return source


def read_tree(tree: ast.AST, source: Source) -> None:
    """Fill a source in from its syntax tree."""
    for node in ast.walk(tree):  # outer statements come first, so inner ones overrule them
        _read_lines(node, source)
        _read_lists(node, source)
    finder = PointerFinder(tree)
    source.pointers = finder.pointers()
    source.stretches = find_stretches(tree, finder)


def _read_lines(node: ast.AST, source: Source) -> None:
    if isinstance(node, ast.stmt | ast.ExceptHandler):
        for line in lines_of(node):
            source.statement_of[line] = node.lineno
    if isinstance(node, ast.For | ast.While) and node.body[0].lineno == node.lineno:
        source.one_line_loops.add(node.lineno)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        source.called.add(node.func.id)


def _read_lists(node: ast.AST, source: Source) -> None:
    if isinstance(node, ast.stmt):
        source.whole_uses.setdefault(node.lineno, list(whole_uses_in(node)))
    match node:
        case ast.Subscript(value=ast.Subscript(value=table)):
            source.tables.add(ast.unparse(table))
        case ast.Subscript(value=values) | ast.For(iter=ast.Call(ast.Name("enumerate"), [values])):
            source.looked_into.add(ast.unparse(values))
        case ast.For(ast.Name(item), ast.Name(through)):
            source.looked_into.add(through)
            source.walks.append(Walk(item, through, lines_of(node)))
