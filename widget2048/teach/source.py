"""What the stepper needs to know from a function's source text."""

import ast
import inspect
import textwrap
from dataclasses import dataclass, field
from types import CodeType

_INDEXED_METHODS = ("pop", "insert")
_LOOPS = (ast.For, ast.While)


@dataclass
class Source:
    lines: list[tuple[int, str]] = field(default_factory=list)
    indexes: set[tuple[str, str]] = field(default_factory=set)  # (list's name, index's name)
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
            for line in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                source.statement_of[line] = node.lineno
        if isinstance(node, _LOOPS) and node.body[0].lineno == node.lineno:
            source.one_line_loops.add(node.lineno)
        source.indexes |= _indexes(node)
    return source


def _indexes(node: ast.AST) -> set[tuple[str, str]]:
    """The pairs in row[i], row[i + 1], row.pop(i) and `for i, x in enumerate(row)`."""
    match node:
        case ast.Subscript(value=ast.Name(id=name), slice=index):
            pass
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method), args=[index, *_]):
            if method not in _INDEXED_METHODS:
                return set()
        case ast.For(
            target=ast.Tuple(elts=[index, _]),
            iter=ast.Call(func=ast.Name(id="enumerate"), args=[ast.Name(id=name)]),
        ):
            pass
        case _:
            return set()
    return {(name, part.id) for part in ast.walk(index) if isinstance(part, ast.Name)}
