"""Find where a line works on a whole array, with no subscript: `row *= 2`, or `row.sum()`."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

_WRITING_METHODS = ("sort", "fill", "partition")
_READING_BUILT_INS = ("sum", "min", "max", "any", "all", "sorted", "list", "tuple", "set", "print")
_ONLY_ABOUT_THE_SHAPE = ("_like", "shape", "size", "ndim", "share_memory", "shares_memory")
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_UNCERTAIN = ast.IfExp | ast.BoolOp | ast.Lambda | COMPREHENSIONS  # parts of these may not run


class WholeUse(NamedTuple):
    name: str
    writes: bool


def whole_uses_in(node: ast.AST) -> Iterator[WholeUse]:
    """Give those of a statement itself, and not of the statements inside it."""
    yield from _uses_by(node)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt | _UNCERTAIN):
            yield from whole_uses_in(child)


def _uses_by(node: ast.AST) -> list[WholeUse]:
    read: list[ast.expr] = []
    written: list[ast.expr] = []
    match node:
        case ast.AugAssign(target, _, value):
            read, written = [target, value], [target]
        case ast.Assign([ast.Subscript()], value) | ast.UnaryOp(operand=value):
            read = [value]
        case ast.BinOp(left, _, right):
            read = [left, right]
        case ast.Compare(left, [operator], [right]) if not isinstance(operator, ast.Is | ast.IsNot):
            read = [left, right]
        case ast.Call(ast.Name(name), arguments) if name in _READING_BUILT_INS:
            read = arguments
        case ast.Call(ast.Attribute(ast.Name("np" | "numpy"), name), arguments, keywords):
            read = [] if name.endswith(_ONLY_ABOUT_THE_SHAPE) else arguments
            written = [keyword.value for keyword in keywords if keyword.arg == "out"]
        case ast.Call(ast.Attribute(owner, method)) if method in _WRITING_METHODS:
            written = [owner]
        case ast.Call(ast.Attribute(owner)):
            read = [owner]
    return _named(read, writes=False) + _named(written, writes=True)


def _named(nodes: list[ast.expr], writes: bool) -> list[WholeUse]:
    variables = [node for node in nodes if isinstance(node, ast.Name | ast.Attribute)]
    return [WholeUse(ast.unparse(node), writes) for node in variables]
