"""Find in a function's source the variables that point into its lists."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

_INDEXED_METHODS = ("pop", "insert")
MAX_RELATED = 3  # as in `middle = (low + high) // 2`


class Pointer(NamedTuple):
    """On a board, axis 0 is the rows and 1 the columns. A stack of boards has three axes."""

    into: str
    axis: int
    variable: str


class Bounds(NamedTuple):
    """Two variables that may stand at the two ends of a stretch."""

    low: str
    high: str


class PointerFinder:
    def __init__(self, tree: ast.AST) -> None:
        self._nodes = list(ast.walk(tree))
        self._lengths = set()  # as `n` is after `n = len(values)`
        self._moving = set()  # set inside a loop, unlike the `k` in `values[i - k]`
        self._offsets = set()  # as `dr` is in `for dr in (-1, 1)`
        self._whole_indexes = set()  # as `i` is in `values[i]`
        for node in self._nodes:
            if isinstance(node, ast.For | ast.comprehension) and not _counts_places(node.iter):
                self._offsets |= set(names_in(node.target))
            if isinstance(node, ast.Subscript):
                parts = _parts_of(node.slice)
                self._whole_indexes |= {part.id for part in parts if isinstance(part, ast.Name)}
            match node:
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("len"))):
                    self._lengths.add(name)
                case ast.For() | ast.While():
                    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
                    self._moving |= {each.id for each in names if isinstance(each.ctx, ast.Store)}

    def pointers(self) -> set[Pointer]:
        """Give the indexes, and each variable that is set from one, sets one or bounds one."""
        found = {pointer for node in self._nodes for pointer in self._indexes_in(node)}
        groups = [self._related_by(node) - self._lengths for node in self._nodes]
        groups += [set(bounds) for bounds in self.bounds()]
        groups = [group for group in groups if 1 < len(group) <= MAX_RELATED]
        waiting = list(found)
        while waiting:
            pointer = waiting.pop()
            for group in groups:
                if pointer.variable in group:
                    new = {pointer._replace(variable=name) for name in group} - found
                    found |= new
                    waiting += new
        widths = {width for _, width in self.widths()}
        return {pointer for pointer in found if pointer.variable not in widths}

    def widths(self) -> list[tuple[str, str]]:
        """Give each `i` and `k` of a subscript such as `[i - k]`, where only `i` moves."""
        indexes = [node.slice for node in self._nodes if isinstance(node, ast.Subscript)]
        pairs = []
        for node in (part for index in indexes for part in ast.walk(index)):
            match node:
                case ast.BinOp(ast.Name(pointer), ast.Add() | ast.Sub(), ast.Name(width)):
                    only_it_moves = pointer in self._moving and width not in self._moving
                    if only_it_moves and self._place_in_a_sum(pointer, width) == pointer:
                        pairs.append((pointer, width))
        return list(dict.fromkeys(pairs))

    def bounds(self) -> list[Bounds]:
        """Give the pairs in `while low < high`, `(low + high) // 2` and `right - left`."""
        pairs = []
        for node in self._nodes:
            match node:
                case ast.While(ast.Compare(ast.Name(low), [op, *_], [ast.Name(high), *_])):
                    if isinstance(op, ast.Lt | ast.LtE):
                        pairs.append(Bounds(low, high))
                case ast.BinOp(ast.BinOp(ast.Name(low), ast.Add(), ast.Name(high)), ast.FloorDiv()):
                    pairs.append(Bounds(low, high))
                case ast.BinOp(ast.Name(high), ast.Sub(), ast.Name(low)):
                    if {low, high} <= self._moving:
                        pairs.append(Bounds(low, high))
        return [pair for pair in pairs if self._lengths.isdisjoint(pair)]

    def named_ends(self) -> list[Bounds]:
        """Give the pairs whose names say that they are two ends, as those of a window do."""
        names = {node.id for node in self._nodes if isinstance(node, ast.Name)}
        usual = ["left right", "start end", "low high", "lo hi", "first last"]
        pairs = [Bounds(*pair.split()) for pair in usual]
        return [pair for pair in pairs if names.issuperset(pair)]

    def _indexes_in(self, node: ast.AST) -> Iterator[Pointer]:
        """Read row[i + 1], rows[r][c], grid[r, c], row.pop(i) and `for i, x in enumerate(row)`."""
        match node:
            case ast.Subscript():
                into, indexes = _by_axis(node)
            case ast.Call(ast.Attribute(into, method), [index, *_]) if method in _INDEXED_METHODS:
                indexes = [index]
            case ast.For(ast.Tuple([index, _]), ast.Call(ast.Name("enumerate"), [into])):
                indexes = [index]
            case _:
                return
        for axis, part in enumerate(indexes):
            for variable in self._positions_in(part):
                yield Pointer(ast.unparse(into), axis, variable)

    def _positions_in(self, node: ast.AST | None) -> list[str]:
        """Give the variables that stand for a place in `i + 1`, `i:j` and `(low + high) // 2`."""
        match node:
            case ast.Name(name):
                return [name]
            case ast.Slice(lower, upper):
                return self._positions_in(lower) + self._positions_in(upper)
            case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant()):
                return self._positions_in(left)
            case ast.BinOp(left, ast.FloorDiv() | ast.RShift(), ast.Constant()):
                return names_in(left)
            case ast.BinOp(left, ast.Add(), right):
                return self._positions_in_a_sum(left, right)
            case ast.BinOp(left, ast.Sub(), ast.Name(offset)) if offset in self._offsets:
                return self._positions_in(left)
            case ast.BinOp(left, ast.Sub(), ast.Name(width)) if width not in self._moving:
                return [name for name in self._positions_in(left) if name in self._moving]
        return []

    def _positions_in_a_sum(self, left: ast.expr, right: ast.expr) -> list[str]:
        if isinstance(left, ast.Name) and isinstance(right, ast.Name):
            return [self._place_in_a_sum(left.id, right.id)]
        if isinstance(left, ast.Name):  # as in `low + (high - low) // 2`
            return [left.id, *self._positions_in(right)]
        return self._positions_in(left)

    def _place_in_a_sum(self, one: str, other: str) -> str:
        """Tell the place in `r + dr` from the offset. If nothing tells them apart, it is first."""
        return min(one, other, key=lambda x: (x not in self._whole_indexes, x in self._offsets))

    def _related_by(self, node: ast.AST) -> set[str]:
        """Give the variables that one statement sets from each other, or compares in a `while`."""
        match node:
            case ast.Assign([ast.Name(name)], value):
                return {name, *self._positions_in(value)}
            case ast.While(ast.Compare(left, _, others)):
                return {name for part in (left, *others) for name in self._positions_in(part)}
        return set()


def names_in(node: ast.AST) -> list[str]:
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]


def _counts_places(loop: ast.expr) -> bool:
    """Say whether a loop goes through indexes. One that begins below 0 goes through offsets."""
    match loop:
        case ast.Call(ast.Name("range"), [ast.UnaryOp(ast.USub()), *_]):
            return False
        case ast.Call(ast.Name("range" | "enumerate")):
            return True
    return False


def _parts_of(index: ast.expr) -> list[ast.expr]:
    return index.elts if isinstance(index, ast.Tuple) else [index]


def _by_axis(node: ast.Subscript) -> tuple[ast.expr, list[ast.expr]]:
    """Give what is indexed, and an index for each axis. `grid[r][c]` is as `grid[r, c]`."""
    indexes = _parts_of(node.slice)
    if any(ast.unparse(index) in ("...", "None", "np.newaxis") for index in indexes):
        return node.value, []  # the axes are shifted
    if isinstance(node.value, ast.Subscript):
        into, earlier = _by_axis(node.value)
        if earlier and not any(isinstance(index, ast.Slice) for index in earlier):
            return into, earlier + indexes
    return node.value, indexes
