"""Hear of each subscript that a student's code runs.

Python tells a tracer of lines, but not of `row[i + 1]`. So in the twin that `watch` runs, `row[i]`
has become `spy.on(row)[i]`.
"""

import ast
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

from .twin import PLACEHOLDER


class Access(NamedTuple):
    frame: FrameType
    container: Any
    position: Any  # what stood in the brackets
    writes: bool
    result: Any = None
    is_first_of_two: bool = False  # as rows[r] is in rows[r][c]


class Spy:
    def __init__(self, listener: Callable[[Access], None]) -> None:
        self.listener, self.is_on = listener, True

    def on(self, container: Any, is_first_of_two: bool) -> Any:
        return _Watched(self.listener, container, is_first_of_two) if self.is_on else container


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


class AddSpy(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript, is_first_of_two: bool = False) -> ast.AST:
        if isinstance(node.value, ast.Subscript):
            self.visit_Subscript(node.value, is_first_of_two=True)
        else:
            node.value = self.visit(node.value)
        node.slice = self.visit(node.slice)
        on = ast.Attribute(ast.Constant(PLACEHOLDER), "on", ast.Load())
        call = ast.Call(on, [node.value, ast.Constant(is_first_of_two)], [])
        node.value = ast.fix_missing_locations(ast.copy_location(call, node.value))
        return node
