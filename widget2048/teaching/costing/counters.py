"""The rewrite for `cost`: a twin that counts its own steps, and asks the meter what built-ins hide.

A loop's body begins with `meter.step(site)`, and `x in seen` becomes
`meter.contains(site, x, seen)`.

Where there may be arrays, even `a + 1` and `a[i]` may be any amount of work. Then each operator and
each subscript asks the meter. That is slower, so other functions do without it.
"""

import ast
import copy
import re
from typing import Any, NamedTuple

from ...guard.twin import Rewriter, call_listener

# The names that the module `operator` has for these.
_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Mod: "mod",
    ast.BitOr: "or_",
    ast.BitAnd: "and_",
    ast.BitXor: "xor",
}
_ARRAY_OPERATORS: dict[type, str] = _OPERATORS | {
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.MatMult: "matmul",
    ast.USub: "neg",
    ast.UAdd: "pos",
    ast.Invert: "invert",
}
_COMPARISONS: dict[type, str] = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
_PRINTS = re.compile(r"(pprint\.)?p?print|display|(logging|logger|log)\.(debug|info|warning)")
_STAR = "* copies every item"


class Site(NamedTuple):
    file: str
    function: str
    line: int
    reason: str  # or "", if the meter learns it from the values


class AddCounters(Rewriter):
    """Each `visit_` method gives what takes the place of one kind of node."""

    def __init__(self, sites: list[Site], file: str, counts_arrays: bool) -> None:
        self._sites = sites
        self._counts_arrays = counts_arrays
        self._file = file
        self._function = "<lambda>"

    def _new_site(self, node: ast.stmt | ast.expr | ast.pattern, reason: str = "") -> int:
        self._sites.append(Site(self._file, self._function, node.lineno, reason))
        return len(self._sites) - 1

    def visit(self, node: ast.AST) -> Any:
        """Give each new node the line of the old one, so that an error names the right line."""
        return ast.copy_location(super().visit(node), node)

    # Calls and loops.

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        around = self._function
        self._function = node.name
        self.generic_visit(node)
        enter = ast.Expr(call_listener("enter", self._new_site(node, f"{node.name} is called")))
        leave = ast.Expr(call_listener("leave"))
        node.body = [enter, ast.Try(body=node.body, handlers=[], orelse=[], finalbody=[leave])]
        self._function = around
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        """A lambda has no statements, so its body becomes `meter.step(site) and body`."""
        counted = call_listener("step", self._new_site(node, "this function is called"))
        node.body = ast.BoolOp(ast.And(), [counted, self.visit(node.body)])
        return node

    def visit_For(self, node: ast.For | ast.While) -> ast.AST:
        self.generic_visit(node)
        site = self._new_site(node, "this loop goes round")
        node.body.insert(0, ast.Expr(call_listener("step", site)))
        return node

    visit_While = visit_For

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        site = self._new_site(node.iter, "this loop goes round")
        self.generic_visit(node)
        node.ifs.insert(0, call_listener("step", site))
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """Leave a line that only prints, since it is no part of the algorithm."""
        if isinstance(node.value, ast.Call) and _PRINTS.fullmatch(ast.unparse(node.value.func)):
            return node
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.func = call_listener("callee", self._new_site(node), node.func)
        for keyword in node.keywords:
            if keyword.arg is None:
                keyword.value = self._copied(keyword.value, "** copies every entry")
        return node

    # What builds a collection or a text.

    def _copied(self, node: ast.expr, reason: str) -> ast.expr:
        return call_listener("made", self._new_site(node, reason), node)

    def visit_ListComp(self, node: ast.expr) -> ast.AST:
        self.generic_visit(node)
        return self._copied(node, "it builds a new collection")

    visit_SetComp = visit_DictComp = visit_ListComp

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        self.generic_visit(node)
        has_double_star = None in node.keys
        return self._copied(node, "** copies every entry") if has_double_star else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        for part in node.values:  # but not its format, which must stay a plain f-string
            if isinstance(part, ast.FormattedValue):
                part.value = self.visit(part.value)
        site = self._new_site(node, "it builds a new text, and copies every character into it")
        return call_listener("written", site, node)

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = call_listener("unpacked", self._new_site(node, _STAR), node.value)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        """Count the copy in `first, *rest = values`."""
        self.generic_visit(node)
        targets = getattr(node.targets[0], "elts", [])
        if any(isinstance(target, ast.Starred) for target in targets):
            node.value = call_listener("unpacked", self._new_site(node, _STAR), node.value)
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        """Count the copy in `case [first, *rest]`. A pattern itself may hold no call."""
        node.body = [self.visit(statement) for statement in node.body]
        for pattern in ast.walk(node.pattern):
            if isinstance(pattern, ast.MatchStar) and pattern.name:
                rest = ast.Name(pattern.name, ast.Load())
                count = call_listener("made", self._new_site(pattern, _STAR), rest)
                node.body.insert(0, ast.Expr(count))
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        is_slice = isinstance(node.slice, ast.Slice)
        is_read = isinstance(node.ctx, ast.Load)
        if isinstance(node.ctx, ast.Del) or (is_slice and not is_read):
            site = self._new_site(node, "it writes each new item, and moves all those after them")
            node.value = call_listener("resized", site, node.value)
        if self._counts_arrays and not isinstance(node.ctx, ast.Del):
            node.value = call_listener("subscripted", self._new_site(node), node.value, not is_read)
        if is_slice and is_read:
            return self._copied(node, "a slice copies each of its items")
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """Count `array.flat = 0`, which writes every cell."""
        self.generic_visit(node)
        if self._counts_arrays and node.attr == "flat" and isinstance(node.ctx, ast.Store):
            node.value = call_listener("overwritten", self._new_site(node), node.value)
        return node

    # Operators.

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        may_hide_work = _may_hide_work(node.op, node.left, node.right)
        self.generic_visit(node)
        if not may_hide_work and not self._counts_arrays:
            return node
        name = _ARRAY_OPERATORS[type(node.op)]
        return call_listener("combine", self._new_site(node), name, node.left, node.right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        if not self._counts_arrays or isinstance(node.op, ast.Not):
            return node
        name = _ARRAY_OPERATORS[type(node.op)]
        return call_listener("unary", self._new_site(node), name, node.operand)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        """Turn `a += b` into `a += meter.adding(site, "add", a, b)`."""
        if not _may_hide_work(node.op, node.target, node.value) and not self._counts_arrays:
            return self.generic_visit(node)
        old = _read_again(node.target)
        self.generic_visit(node)
        name = _ARRAY_OPERATORS[type(node.op)]
        node.value = call_listener("adding", self._new_site(node), name, old, node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if len(node.ops) > 1:
            return node
        (operator,) = node.ops
        left, right = node.left, node.comparators[0]
        if isinstance(operator, ast.In | ast.NotIn):
            site = self._new_site(node, "`in` looks at one item after another")
            found = call_listener("contains", site, left, right)
            return found if isinstance(operator, ast.In) else ast.UnaryOp(ast.Not(), found)
        has_a_constant = isinstance(left, ast.Constant) or isinstance(right, ast.Constant)
        if (has_a_constant and not self._counts_arrays) or type(operator) not in _COMPARISONS:
            return node
        site = self._new_site(node, "comparing two collections looks at their items")
        return call_listener("compare", site, _COMPARISONS[type(operator)], left, right)


def _may_hide_work(operator: ast.operator, left: ast.expr, right: ast.expr) -> bool:
    """Say whether an operator may work on a collection. Beside a plain number, only `*` can."""
    if isinstance(operator, ast.Mod):  # as in "%s" % value
        return isinstance(left, ast.Constant) and isinstance(left.value, str)
    if isinstance(operator, ast.Mult):
        return True
    constants = [side.value for side in (left, right) if isinstance(side, ast.Constant)]
    has_a_number = any(isinstance(value, int | float) for value in constants)
    return type(operator) in _OPERATORS and not has_a_number


def _read_again(target: ast.Name | ast.Attribute | ast.Subscript) -> ast.expr:
    """Give an expression for a target's value, or for None if that would run a call twice."""
    if any(isinstance(part, ast.Call | ast.NamedExpr | ast.Slice) for part in ast.walk(target)):
        return ast.Constant(None)
    again = copy.deepcopy(target)
    again.ctx = ast.Load()
    return again
