"""Call a function very many times, at nearly its own speed, and still stop it if it runs away.

Tracing hears of every line and every call. Here the function runs as a twin in its place, in which
each loop and each function begins with `pulse.beat()`. Now and then a beat lets the tracer look.
"""

import ast
import dis
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import length_hint
from time import monotonic
from types import CodeType, FrameType
from typing import Any

from .functions import is_generated, is_students_function, nested_codes, reached
from .interrupts import interruptible
from .limits import Limits
from .problems import Problem
from .session import Session
from .tracer import SECONDS_BETWEEN_LOOKS, Tracer
from .twin import Rewriter, call_listener, twinned

LINES_PER_BEAT = 3  # about
BEATS_PER_READING = 4  # no more, since a value may double with each beat
SHORT = 100  # items
_NEED_TRACING = {"exit", "quit", "exec", "eval"}
_KNOWN_MODULES = {*sys.stdlib_module_names, "numpy", "widget2048"}

Call = Callable[[Any], tuple[Any, Problem | None]]


@contextmanager
def quick_calls(fn: Callable[[Any], Any], limits: Limits) -> Iterator[Call]:
    """Give a function that calls `fn` with one argument, and gives the value and the problem."""
    pulse = _Pulse(fn, limits)
    with Session(fn, pulse) as session:
        if pulse.covers_everything:
            yield partial(pulse.call, session)
            return
    with Session(fn) as session:
        yield lambda argument: session.run([argument], limits)[:2]


class _Pulse:
    counts_by_itself = True

    def __init__(self, fn: Callable[[Any], Any], limits: Limits) -> None:
        self.covers_everything = False
        self._fn = fn
        self._limits = limits
        self._beats = 0  # since the last look
        self._read_the_clock_at = 0  # so many beats
        self._next_look = 0.0
        self._is_new_call = False

    @contextmanager
    def attached(self, tracer: Tracer) -> Iterator[None]:
        self._tracer = tracer
        codes = [each.__code__ for each in reached([self._fn]) if is_students_function(each)]
        codes = [code for code in codes if not is_generated(code)]
        with twinned([self._fn], lambda tree, _: _AddBeats().visit(tree), self) as twins:
            all_are_twins = bool(twins) and len(twins) == len(codes)
            self.covers_everything = all_are_twins and not any(map(_may_leave_our_sight, codes))
            tracer.begin(self._limits)
            yield

    def __reduce__(self) -> tuple[Any, ...]:
        """joblib sends a twin to other processes, with its listener. No limits hold there."""
        return _NoPulse, ()

    def call(self, session: Session, argument: Any) -> tuple[Any, Problem | None]:
        self._is_new_call = True
        try:
            value = interruptible(self._fn, argument)
        except BaseException as error:
            return None, session.problem_of(error)
        if self._tracer.stopped:  # the function has caught that, and carried on
            return None, session.problem_of(None)
        return value, None

    def beat(self, _: object = None) -> bool:
        """It gives True, so that it can stand before a lambda's body, or in a `filter`."""
        self._beats += 1
        if self._beats >= self._read_the_clock_at:
            self._read_the_clock_at += BEATS_PER_READING
            if monotonic() > self._next_look:
                self._look(sys._getframe(1))
        return True

    def beating(self, items: Iterable[Any]) -> Iterable[Any]:
        """Give what a comprehension goes through. A short one ends soon, and needs no beats."""
        try:
            is_short = length_hint(items, SHORT) < SHORT
        except OverflowError:  # as from range(10**20)
            is_short = False
        return items if is_short else filter(self.beat, items)

    def _look(self, frame: FrameType) -> None:
        """A call's limits count from the first look in it. Most calls end before they get one."""
        if not self._tracer.is_running:  # an inner function has outlived the session
            return
        budget = self._tracer.budget
        budget.left -= LINES_PER_BEAT * self._beats
        self._beats = 0
        if self._is_new_call:
            self._is_new_call = False
            budget.end_call()
            budget.begin_call(self._limits)
        elif budget.left < 0 and self._next_look:  # from here on, the tracer looks for the loop
            budget.left = -1
        self._next_look = self._read_the_clock_at = 0  # if it stops the call, each beat does so
        self._tracer.on_line(frame, "line", None)
        if budget.left >= 0:
            self._next_look = monotonic() + SECONDS_BETWEEN_LOOKS


class _NoPulse:
    def beat(self) -> bool:
        return True

    def beating(self, items: Iterable[Any]) -> Iterable[Any]:
        return items


def _may_leave_our_sight(code: CodeType) -> bool:
    """Say whether a function may run code that has no twin, or end Python."""
    for part in nested_codes(code):
        if _NEED_TRACING.intersection(part.co_names):
            return True
        for instruction in dis.get_instructions(part):
            is_an_import = instruction.opname == "IMPORT_NAME"
            if is_an_import and instruction.argval.partition(".")[0] not in _KNOWN_MODULES:
                return True
    return False


class _AddBeats(Rewriter):
    def visit_For(self, node: ast.For | ast.While | ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(_beat_at(node)))
        return node

    visit_While = visit_FunctionDef = visit_For

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        node.body = ast.BoolOp(ast.And(), [_beat_at(node), self.visit(node.body)])
        return node

    def visit_ListComp(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
    ) -> ast.AST:
        """A call in it may make a short list grow, as in `[todo.append(x) for x in todo]`."""
        first = node.generators[0].iter  # this alone is worked out just once
        may_grow = _calls_in(node) > _calls_in(first)
        self.generic_visit(node)
        for loop in node.generators:
            if may_grow:
                loop.ifs.insert(0, _beat_at(loop.iter))
            elif not loop.is_async:
                loop.iter = ast.copy_location(call_listener("beating", loop.iter), loop.iter)
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp


def _calls_in(node: ast.AST) -> int:
    return sum(isinstance(part, ast.Call) for part in ast.walk(node))


def _beat_at(node: ast.stmt | ast.expr) -> ast.expr:
    """Give a beat that stands on a node's first line, so that a message names that line."""
    beat = call_listener("beat")
    beat.lineno = beat.end_lineno = node.lineno
    beat.col_offset = beat.end_col_offset = node.col_offset
    return beat
