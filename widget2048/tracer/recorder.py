"""Run a student's function, and record each line with the variables as they stood."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from ..drawing.cells import holds_tiles
from ..guard.functions import is_comprehension, name_of, require_function
from ..guard.guard import Guard
from ..guard.interrupts import Changes
from ..guard.mishaps import Mishap
from ..guard.reach import reached
from ..guard.streams import Printed
from ..values.copies import copy_of
from ..values.kinds import is_list
from ..values.text import brief, call_text, in_full
from .layout import Layout, Step
from .subscripts import Access, AddSpy, Spy
from .twin import twinned
from .variables import CALLERS_SHOWN, PartsOf, Variables

MAX_RECORDED = 500
MAX_RUN = 2_000_000
MAX_YIELDED = 100_000
MAX_CHANGES_TEXT = 500_000  # characters
MAX_COMPARED = 3_000_000  # characters, in the search for changes


@dataclass(frozen=True)
class Trace:
    call: str
    steps: list[Step]
    changes: list[str]
    outcome: str  # follows the call
    mishap: Mishap | None

    def text(self) -> str:
        """The outcome, and the lists' values in turn. Every Python gives the same."""
        return "\n  ".join([f"{self.call} {self.outcome}", *self.changes])


def trace(
    fn: Callable[..., Any],
    arguments: tuple[Any, ...],
    keywords: dict[str, Any] | None = None,
    parts_of: PartsOf = lambda _: {},
) -> Trace:
    """`parts_of` gives what to show in place of an object that the caller knows."""
    require_function(fn, "The first argument of watch")
    call = call_text(name_of(fn), arguments, **keywords or {})
    # What the function can also reach by a name must stay itself, or `is` and `in` would differ.
    arguments, named = copy_of((arguments, keywords or {}), but_not=list(reached([fn])))
    in_game = holds_tiles(next(filter(is_list, arguments), None))
    recorder = _Recorder(
        partial(fn, **named) if named else fn, Layout(in_game), Variables(parts_of)
    )
    twins = twinned([fn, *arguments], lambda tree, _: AddSpy().visit(tree), recorder.spy)
    with Changes(twins), recorder.guard.session(recorder.printed, seed=0):
        value, mishap = recorder.guard.call(*arguments, then=recorder.run_on)

    outcome = f"returned {in_full(value)}"
    if isinstance(value, Iterator):
        is_endless = len(recorder.yielded) > MAX_YIELDED
        items = (
            f"{brief(recorder.yielded)}, and goes on" if is_endless else in_full(recorder.yielded)
        )
        outcome = f"yielded {items}"
    steps, note = recorder.steps, f"{call[:300]} {mishap.tell() if mishap else outcome[:300]}"
    if recorder.overflowed:
        note += f"\nOnly its first {MAX_RECORDED} steps are shown, and this is the last of them."
    if steps and not (mishap or recorder.overflowed):
        steps[-1] = replace(steps[-1], note=note)
    else:
        steps.append(replace(steps[-1], note=note) if steps else Step(note))
    changes = recorder.changes.lines(None if mishap and mishap.ran_away else arguments)
    return Trace(
        call, steps, changes, mishap.tell(with_message=False) if mishap else outcome, mishap
    )


class _Changes:
    """Each value that a list, a dictionary or a set takes, for as long as that fits in a text."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._texts: dict[int, tuple[object, str]] = {}
        self._written = self._compared = 0

    @property
    def is_full(self) -> bool:
        return self._written > MAX_CHANGES_TEXT or self._compared > MAX_COMPARED

    def note(self, variables: dict[str, Any]) -> None:
        self._compared += 300  # what a step costs, even with nothing to compare
        for name, value in variables.items():
            if isinstance(value, dict | set) or (is_list(value) and type(value) is not tuple):
                text, (_, before) = in_full(value), self._texts.get(id(value), (None, None))
                self._texts[id(value)] = value, text
                self._compared += len(text)
                if text != before:
                    names = (other for other, x in variables.items() if other == name or x is value)
                    self._lines.append(f"{' = '.join(names)}: {text}")
                    self._written += len(self._lines[-1])

    def lines(self, arguments: tuple[Any, ...] | None) -> list[str]:
        if arguments is None:  # after an endless loop, only the start tells anything
            return [*self._lines[:20], *(["..."] if len(self._lines) > 20 else [])]
        ends = [f"at the end: {in_full(x)}" for x in arguments if is_list(x)]
        return [*self._lines, "...", *ends] if self.is_full else self._lines


class _Recorder:
    def __init__(self, fn: Callable[..., Any], layout: Layout, variables: Variables) -> None:
        self.guard = Guard(fn, MAX_RUN, seconds=10, observer=self._observe)
        self.printed = Printed()
        self.steps: list[Step] = []
        self.changes = _Changes()
        self.spy = Spy(self._mark)
        self.yielded: list[Any] = []
        self.overflowed = False
        self._layout, self._variables = layout, variables
        self._lines: dict[FrameType, int] = {}  # of each frame's latest step
        self._unwinding = False

    def run_on(self, value: Any) -> Any:
        """A generator runs only when it is asked for its items."""
        if isinstance(value, Iterator):
            self.yielded += map(copy_of, islice(value, MAX_YIELDED + 1))
        return value

    def _observe(self, frame: FrameType, event: str, arg: Any) -> None:
        if self.overflowed and self.changes.is_full:
            self.guard.follower.observer = None
        if event in ("call", "opcode") or not _has_steps(frame.f_code):
            return
        self._unwinding = event == "exception" or (self._unwinding and event == "return")
        source = self._layout.source_of(frame.f_code)
        line = source.statement_of.get(frame.f_lineno, frame.f_lineno)
        # A comprehension, or a statement of several lines, is one step.
        is_same = self._lines.get(frame) == line and line not in source.one_line_loops
        if self._unwinding or (event == "line" and is_same):
            return
        self._lines[frame] = line
        self.overflowed = len(self.steps) == MAX_RECORDED
        self.spy.is_on = not self.overflowed
        with self.guard.budget.clock:
            running = self.guard.follower.frames(frame)
            frames = list(islice(running, 1 + CALLERS_SHOWN if self.overflowed else None))
            own, outer = self._variables.read(frames)
            if not self.changes.is_full:
                self.changes.note(own | outer)
            if not self.overflowed:
                note = _ending(frame, arg) if event == "return" else ""
                step = self._layout.step(frames, line, own, outer, arg)
                self.steps.append(replace(step, note=note, printed=self.printed.start()))

    def _mark(self, access: Access) -> None:
        if self.guard.follower.active:
            self._layout.mark(self.guard.follower.frames(access.frame), access)


def _ending(frame: FrameType, result: Any) -> str:
    code = frame.f_code
    has_yielded = code.co_flags & inspect.CO_GENERATOR and result is not None
    return f"{code.co_name} {'yields' if has_yielded else 'returns'} {brief(result)}"


def _has_steps(code: CodeType) -> bool:
    """An import or an `eval` runs code of its own, but is one step for the student."""
    return code.co_name != "<module>" and not is_comprehension(code)
