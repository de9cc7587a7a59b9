"""The rewrite for `cost`: a twin that counts its own steps, and asks the meter what built-ins hide.

A loop begins with `meter.at[site] += 1`, and `x in seen` becomes `meter.contains(site, x, seen)`.
"""

import ast
import re
from typing import Any, NamedTuple

from .twin import PLACEHOLDER

_OPERATORS: dict[type, str] = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"},
    **{ast.BitOr: "or", ast.BitAnd: "and", ast.BitXor: "xor"},
    **{ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"},
}
_PRINTS = re.compile(r"(pprint\.)?p?print|display|(logging|logger|log)\.(debug|info|warning)")
_ROUND = "meter.at[{0}] += 1\nmeter.left -= 1\nif meter.left < 0: meter.look()"
_CALL = "meter.enter({0})\ntry: pass\nfinally: meter.leave()"


class Site(NamedTuple):
    """A place in the student's code where steps are counted."""

    file: str
    function: str
    line: int
    reason: str  # or "", if the meter learns it from the values


def _meter(method: str, *arguments: ast.expr | int | str) -> ast.Call:
    given = [x if isinstance(x, ast.expr) else ast.Constant(x) for x in arguments]
    return ast.Call(ast.Attribute(ast.Constant(PLACEHOLDER), method, ast.Load()), given, [])


def _statements(template: str, place: ast.stmt) -> list[Any]:
    tree = ast.parse(template)
    for node in ast.walk(tree):
        ast.copy_location(node, place)
        if isinstance(node, ast.Attribute):
            node.value = ast.copy_location(ast.Constant(PLACEHOLDER), place)
    return tree.body


class AddCounters(ast.NodeTransformer):
    def __init__(self, sites: list[Site], file: str) -> None:
        self._sites, self._file, self._function = sites, file, "<lambda>"

    def _site(self, node: Any, reason: str = "") -> int:
        self._sites.append(Site(self._file, self._function, node.lineno, reason))
        return len(self._sites) - 1

    def visit(self, node: ast.AST) -> Any:
        return ast.copy_location(super().visit(node), node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        around, self._function = self._function, node.name
        body = self.generic_visit(node).body  # type: ignore[attr-defined]
        node.body = _statements(_CALL.format(self._site(node, f"{node.name} is called")), node)
        node.body[-1].body = body  # type: ignore[attr-defined]
        self._function = around
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        counted = _meter("round", self._site(node, "this function is called"))
        node.body = ast.BoolOp(ast.And(), [counted, self.visit(node.body)])
        return node

    def visit_For(self, node: ast.For | ast.While) -> ast.AST:
        self.generic_visit(node)
        node.body[:0] = _statements(_ROUND.format(self._site(node, "this loop goes round")), node)
        return node

    visit_While = visit_For

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        site = self._site(node.iter, "this loop goes round")
        self.generic_visit(node)
        node.ifs.insert(0, _meter("round", site))
        return node

    def visit_ListComp(self, node: ast.expr) -> ast.AST:
        self.generic_visit(node)
        return _meter("made", self._site(node, "it builds a new collection"), node)

    visit_SetComp = visit_DictComp = visit_ListComp

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """A line that only prints is no part of the algorithm."""
        called = ast.unparse(node.value.func) if isinstance(node.value, ast.Call) else ""
        return node if _PRINTS.fullmatch(called) else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.func = _meter("callee", self._site(node), node.func)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        sides = node.left, node.right
        if not _may_hide_work(node.op, *sides):
            return node
        return _meter("pair", self._site(node), _OPERATORS[type(node.op)], *sides)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if not _may_hide_work(node.op, node.value):
            return node
        if not isinstance(node.target, ast.Name):
            node.value = _meter("made", self._site(node, "it copies every item"), node.value)
            return node
        old, name = ast.Name(node.target.id, ast.Load()), f"i{_OPERATORS[type(node.op)]}"
        return ast.Assign([node.target], _meter("pair", self._site(node), name, old, node.value))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        (op, *more), sides = node.ops, (node.left, node.comparators[0])
        if isinstance(op, ast.In | ast.NotIn) and not more:
            found = _meter(
                "contains", self._site(node, "`in` looks at one item after another"), *sides
            )
            return found if isinstance(op, ast.In) else ast.UnaryOp(ast.Not(), found)
        if more or type(op) not in _OPERATORS or any(isinstance(x, ast.Constant) for x in sides):
            return node
        return _meter("pair", self._site(node), _OPERATORS[type(op)], *sides)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        is_slice = isinstance(node.slice, ast.Slice)
        if is_slice and isinstance(node.ctx, ast.Load):
            return _meter("made", self._site(node, "a slice copies each of its items"), node)
        if is_slice or isinstance(node.ctx, ast.Del):
            site = self._site(node, "it writes each new item, and moves all those after them")
            node.value = _meter("resized", site, node.value)
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = _meter("unpacked", self._site(node, "* copies every item"), node.value)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        if any(isinstance(x, ast.Starred) for x in getattr(node.targets[0], "elts", [])):
            node.value = _meter("unpacked", self._site(node, "* copies every item"), node.value)
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.body = [self.visit(part) for part in node.body]  # a pattern may hold no call
        return node


def _may_hide_work(op: ast.operator, *sides: ast.expr) -> bool:
    """Beside a plain number, only `*` can work on a collection."""
    numbers = (isinstance(x, ast.Constant) and isinstance(x.value, int | float) for x in sides)
    return type(op) in _OPERATORS and (isinstance(op, ast.Mult) or not any(numbers))
