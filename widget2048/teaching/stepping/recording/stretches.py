"""Find the stretches of a list that a function works on: a search's bounds, or a window.

The cells between two ends always belong. An end itself belongs, or is left out, only if the code
shows that. Otherwise it is unsure, as `high` is after `high = middle`.
"""

import ast
import operator
from collections.abc import Iterator
from typing import Any, NamedTuple

from ....values.kinds import is_list, whole
from .pointers import Bounds, PointerFinder, names_in

Belongs = bool | None  # None is unsure

_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}


class Stretch(NamedTuple):
    """Its ends are sums such as `i - k`. It is drawn on a list that has all its `pointers`."""

    pointers: set[str]
    low: ast.expr
    high: ast.expr
    has_low: Belongs
    has_high: Belongs
    into: str = ""  # the only list that it is drawn on, if the code says which

    def cells(self, variables: dict[str, Any]) -> tuple[range, list[int]]:
        """Give the cells that belong, and the ends that may."""
        low = _value_of(self.low, variables)
        high = _value_of(self.high, variables)
        if low is None or high is None or low > high:
            return range(0), []
        if self.into and low < 0:  # a slice counts that from the end
            return range(0), []
        start = low if self.has_low else low + 1
        stop = high + 1 if self.has_high else high
        ends = [(low, self.has_low), (high, self.has_high)]
        return range(start, stop), [place for place, belongs in ends if belongs is None]


def _value_of(end: ast.expr, variables: dict[str, Any]) -> int | None:
    """Work out a sum such as `i + len(word) - 1`, without running any of the student's code."""
    match end:
        case ast.Constant(number):
            return whole(number)
        case ast.Name() | ast.Attribute():
            return whole(variables.get(ast.unparse(end)))
        case ast.Call(ast.Name("len"), [argument]):
            values: Any = variables.get(ast.unparse(argument))
            if is_list(values) or isinstance(values, str):
                return len(values)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            one, other = _value_of(left, variables), _value_of(right, variables)
            if one is not None and other is not None:
                return int(_OPERATORS[type(sign)](one, other))
    return None


def find_stretches(tree: ast.AST, finder: PointerFinder) -> list[Stretch]:
    """Give the stretches, with the likeliest first."""
    code = _Code(tree)
    pairs = finder.bounds() + finder.named_ends()
    stretches = [_between_pointers(pair, code) for pair in pairs]
    stretches += _sliced_windows(tree)
    for pointer, width in finder.widths():
        stretches += _sliding_windows(pointer, width, code)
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

    def ends_by_span(self, low: str, high: str) -> tuple[Belongs, Belongs] | None:
        """Say which ends belong, if slices or ranges go from one to the other."""
        starts = {low: True, f"{low} + 1": False}
        stops = {high: False, f"{high} + 1": True}
        spans = [(start, stop) for start, stop in self.spans if start in starts and stop in stops]
        if not spans:
            return None
        has_low = _agreed({starts[start] for start, _ in spans})
        has_high = _agreed({stops[stop] for _, stop in spans})
        return has_low, has_high


def _agreed(answers: set[bool]) -> Belongs:
    if len(answers) == 1:
        return answers.pop()
    return None


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _between_pointers(pair: Bounds, code: _Code) -> Stretch:
    low, high = map(_expression, pair)
    return Stretch(set(pair), low, high, *_ends_that_belong(*pair, code))


def _ends_that_belong(low: str, high: str, code: _Code) -> tuple[Belongs, Belongs]:
    ends = code.ends_by_span(low, high)
    if ends:
        return ends
    if code.has(f"{low} <= {high}", f"{low} > {high}", f"{high} - {low} + 1"):
        return True, True
    has_low = code.sets_past_a_cell(low, "+ 1")
    has_high = code.sets_past_a_cell(high, "- 1")
    # If the width is `high - low`, one end is left out, and a subscript does not tell which.
    if not code.has(f"{high} - {low}"):
        has_low |= low in code.indexes or f"{low} - 1" in code.indexes
        has_high |= high in code.indexes
    return has_low or None, has_high or None


def _sliced_windows(tree: ast.AST) -> Iterator[Stretch]:
    """Give each slice whose two ends move with the same variable, as in `text[i : i + k]`."""
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(values, ast.Slice(ast.expr() as low, ast.expr() as high, None)):
                into = ast.unparse(values)
                in_both = set(names_in(low)) & set(names_in(high))
                if in_both - {"len", into}:
                    yield Stretch(set(), low, high, has_low=True, has_high=False, into=into)


def _sliding_windows(pointer: str, width: str, code: _Code) -> Iterator[Stretch]:
    """Give the window of `text[i - k]` with `text[i]`. The one leaves as the other comes in."""
    for low, high in (f"{pointer} - {width}", pointer), (pointer, f"{pointer} + {width}"):
        if {low, high} <= code.indexes:
            ends = _expression(low), _expression(high)
            yield Stretch({pointer}, *ends, has_low=False, has_high=True)
