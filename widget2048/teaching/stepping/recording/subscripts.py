"""Hear of each cell and each entry that a student's code reads or writes.

In the twin that `watch` runs, `row[i]` has become `spy.on(row)[i]`. Likewise `x in seen` has
become `x in spy.on_keys(seen)`, and `counts.get(x)` has become `spy.on_keys(counts).get(x)`.
"""

import ast
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

from ....guard.twin import Rewriter, call_listener

# The methods of a set or a dictionary that take a key first, and whether each may write.
_KEY_METHODS = {
    "get": False,
    "setdefault": True,
    "pop": True,
    "add": True,
    "remove": True,
    "discard": True,
}
_ABOUT_THE_SHAPE = ("shape", "size", "ndim", "dtype")


class Access(NamedTuple):
    frame: FrameType
    container: Any
    position: Any  # what stood in the brackets
    writes: bool
    result: Any = None
    only_takes: bool = False  # and reads no cell, as rows[r] in rows[r][c] or len(rows[r])


Listener = Callable[[Access], None]


class Spy:
    def __init__(self, listener: Listener | None) -> None:
        self.listener = listener  # None once nobody listens
        self.last_value: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        """joblib sends a twin to other processes, with its spy. Nobody listens there."""
        return Spy, (None,)

    def keep(self, value: Any) -> None:
        """Take the value of a cell's last expression."""
        self.last_value = value

    def on(self, container: Any, only_takes: bool) -> Any:
        """Give what stands for a container before its brackets."""
        if not self.listener:
            return container
        return _Watched(self.listener, container, only_takes)

    def on_keys(self, container: Any) -> Any:
        """Give what stands for a container after `in`, or before a method that takes a key."""
        if not self.listener or not isinstance(container, dict | set | frozenset):
            return container
        return _Watched(self.listener, container, False)


class _Watched:
    """Does what its container does, and tells the listener."""

    def __init__(self, listener: Listener, container: Any, only_takes: bool) -> None:
        self._listener = listener
        self._container = container
        self._only_takes = only_takes

    def _report(self, position: Any, writes: bool, result: Any = None) -> None:
        students = sys._getframe(2)
        access = Access(students, self._container, position, writes, result, self._only_takes)
        self._listener(access)

    def __getitem__(self, index: Any) -> Any:
        result = None
        try:
            result = self._container[index]
            return result
        finally:  # also for an index that does not exist
            self._report(index, writes=False, result=result)

    def __setitem__(self, index: Any, value: Any) -> None:
        self._report(index, writes=True)
        self._container[index] = value

    def __delitem__(self, index: Any) -> None:
        self._report(index, writes=True)
        del self._container[index]

    def __contains__(self, key: Any) -> bool:
        self._report(key, writes=False)
        return key in self._container

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._container, name)

        def reporting(*arguments: Any, **keywords: Any) -> Any:
            if arguments:
                self._report(arguments[0], writes=_KEY_METHODS[name])
            return method(*arguments, **keywords)

        return reporting


class AddSpy(Rewriter):
    def visit_Subscript(self, node: ast.Subscript, only_takes: bool = False) -> ast.AST:
        node.value = self._visit_what_is_only_taken(node.value)
        node.slice = self.visit(node.slice)
        node.value = _spying("on", node.value, only_takes)
        return node

    def _visit_what_is_only_taken(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Subscript):
            return self.visit_Subscript(node, only_takes=True)
        return self.visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr not in _ABOUT_THE_SHAPE:
            return self.generic_visit(node)
        node.value = self._visit_what_is_only_taken(node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ops[-1], ast.In | ast.NotIn):
            node.comparators[-1] = _spying("on_keys", node.comparators[-1])
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Name) and node.func.id == "len":
            node.args = [self._visit_what_is_only_taken(argument) for argument in node.args]
            return node
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr in _KEY_METHODS:
            node.func.value = _spying("on_keys", node.func.value)
        return node


def _spying(method: str, container: ast.expr, *more: int) -> ast.expr:
    call = call_listener(method, container, *more)
    return ast.fix_missing_locations(ast.copy_location(call, container))
