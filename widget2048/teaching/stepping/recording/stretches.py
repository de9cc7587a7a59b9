"""Find the stretches of a list that a function works on: a search's bounds, or a window.

The cells between two ends always belong. An end itself belongs only if the code shows that it does.
"""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from ....values.kinds import whole
from .pointers import Bounds, PointerFinder


class Stretch(NamedTuple):
    """Its ends are sums such as "i - k". It is drawn on a list that has all its `pointers`."""

    pointers: set[str]
    low: str
    high: str
    has_low: bool
    has_high: bool

    def cells(self, variables: dict[str, Any]) -> range:
        low = _value_of(self.low, variables)
        high = _value_of(self.high, variables)
        if low is None or high is None:
            return range(0)
        start = low if self.has_low else low + 1
        stop = high + 1 if self.has_high else high
        return range(start, stop)


def _value_of(end: str, variables: dict[str, Any]) -> int | None:
    """Work out "i", "i - k" or "i + k"."""
    first, *rest = end.split()
    value = whole(variables.get(first))
    if value is None or not rest:
        return value
    sign, second = rest
    width = whole(variables.get(second))
    if width is None:
        return None
    return value + width if sign == "+" else value - width


def find_stretches(tree: ast.AST, finder: PointerFinder) -> list[Stretch]:
    """Give the stretches, with the likeliest first."""
    code = _Code(tree)
    pairs = finder.bounds() + finder.named_ends()
    stretches = [_between_pointers(pair, code) for pair in pairs]
    for pointer, width in finder.widths():
        stretches += _windows(pointer, width, code)
    return stretches


class _Code:
    """The parts of a function that tell of ends, as texts in Python's own spelling."""

    def __init__(self, tree: ast.AST) -> None:
        self.expressions: set[str] = set()
        self.indexes: set[str] = set()
        self.spans: set[tuple[str, str]] = set()  # a slice's or a range's start and stop
        for node in ast.walk(tree):
            match node:
                case ast.Slice(ast.expr() as start, ast.expr() as stop, None) | ast.Call(
                    ast.Name("range"), [start, stop]
                ):
                    self.spans.add((ast.unparse(start), ast.unparse(stop)))
                case ast.Subscript(slice=index) | ast.For(
                    ast.Tuple([index, _]), ast.Call(ast.Name("enumerate"))
                ):
                    self.indexes.add(ast.unparse(index))
                case ast.BinOp() | ast.Compare() | ast.Assign():
                    self.expressions.add(ast.unparse(node))

    def has(self, *expressions: str) -> bool:
        return not self.expressions.isdisjoint(expressions)

    def sets_past_a_cell(self, name: str, step: str) -> bool:
        """Say whether there is a line such as `low = middle + 1`, for a cell that is ruled out."""
        return self.has(*(f"{name} = {index} {step}" for index in self.indexes - {name}))

    def ends_by_span(self, low: str, high: str) -> tuple[bool, bool] | None:
        """Say which ends belong, if slices or ranges go from one to the other."""
        starts = {low: True, f"{low} + 1": False}
        stops = {high: False, f"{high} + 1": True}
        spans = [(start, stop) for start, stop in self.spans if start in starts and stop in stops]
        if not spans:
            return None
        return all(starts[start] for start, _ in spans), all(stops[stop] for _, stop in spans)


def _between_pointers(pair: Bounds, code: _Code) -> Stretch:
    return Stretch(set(pair), pair.low, pair.high, *_ends_that_belong(*pair, code))


def _ends_that_belong(low: str, high: str, code: _Code) -> tuple[bool, bool]:
    if ends := code.ends_by_span(low, high):
        return ends
    if code.has(f"{low} <= {high}", f"{low} > {high}", f"{high} - {low} + 1"):
        return True, True
    has_low = code.sets_past_a_cell(low, "+ 1")
    has_high = code.sets_past_a_cell(high, "- 1")
    # If the width is `high - low`, one end is left out, and a subscript does not tell which.
    if not code.has(f"{high} - {low}"):
        has_low |= low in code.indexes or f"{low} - 1" in code.indexes
        has_high |= high in code.indexes
    return has_low, has_high


def _windows(pointer: str, width: str, code: _Code) -> Iterator[Stretch]:
    """Give the window of `text[i : i + k]`, or of `text[i - k]` with `text[i]`."""
    for low, high in (f"{pointer} - {width}", pointer), (pointer, f"{pointer} + {width}"):
        if ends := code.ends_by_span(low, high):
            yield Stretch({pointer}, low, high, *ends)
        elif {low, high} <= code.indexes:  # the one leaves as the other comes in
            yield Stretch({pointer}, low, high, has_low=False, has_high=True)
