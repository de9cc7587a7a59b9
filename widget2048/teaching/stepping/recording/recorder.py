"""Run a student's function, and record each line with the variables as they stood."""

import inspect
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ....drawing.cells import holds_tiles
from ....guard.functions import is_comprehension, name_of
from ....guard.limits import Limits
from ....guard.problems import InternalError, Problem
from ....guard.session import Outcome, run
from ....guard.tracer import Tracer
from ....guard.twin import twinned
from ....values.arguments import require_function
from ....values.copies import copy_of
from ....values.kinds import is_list
from ....values.text import brief, call_text, cut_in_the_middle, summed_up
from .arguments import copies_for
from .caches import cache_remark, full_caches, memo_remark
from .calls import Call, new_call
from .changes import ChangeLog
from .endings import Ending, Endings
from .layout import Step, StepBuilder
from .source import Source, read_source
from .subscripts import Access, AddSpy, Spy
from .traces import Trace
from .variables import CALLERS_SHOWN, Named, callers_variables, locals_of, own_variables

LIMITS = Limits(lines=2_000_000, seconds=10)
FIRST_KEPT = 5000
LAST_KEPT = 1000
# To keep the last steps, we must lay out every step. Past either limit, we keep just the very last.
MAX_FOLLOWED = 20_000
MAX_WORK = 12_000_000
MAX_YIELDED = 100_000
MAX_NOTE_PART = 100  # characters


def trace(
    fn: Callable[..., Any],
    arguments: tuple[Any, ...],
    keywords: dict[str, Any] | None = None,
) -> Trace:
    """Record a call."""
    require_function(fn, "The first argument of watch")
    call = call_text(name_of(fn), arguments, **(keywords or {}))
    arguments, keywords = copies_for(fn, (arguments, keywords or {}))
    first_list = next(filter(is_list, arguments), None)
    recorder = Recorder([fn, *arguments], StepBuilder(holds_tiles(first_list)))
    if keywords:
        fn = partial(fn, **keywords)
    outcome = run(fn, arguments, LIMITS, recorder, then=recorder.run_on, seed=0, quiet=True)
    words = _outcome_words(outcome, recorder.yielded)
    return recorder.trace(call, words, outcome.problem, arguments)


def _outcome_words(outcome: Outcome, yielded: list[Any]) -> str:
    if outcome.problem:
        return outcome.problem.describe(with_message=False)
    if not isinstance(outcome.value, Iterator):
        return f"returned {summed_up(outcome.value)}"
    if len(yielded) > MAX_YIELDED:
        return f"yielded {brief(yielded)}, and goes on"
    return f"yielded {summed_up(yielded)}"


class _LastEvent(NamedTuple):
    """A return or an exception, which may turn out to be the last thing that happens."""

    frame: FrameType
    line: int
    result: Any
    ending: Ending = "raised"


class Recorder:
    """The probe that makes the steps."""

    counts_by_itself = False

    def __init__(self, roots: list[object], builder: StepBuilder) -> None:
        self.calls: list[Call] = []
        self.changes = ChangeLog()
        self.yielded: list[Any] = []
        self.is_following = True
        self._roots = roots
        self._builder = builder
        self._spy = Spy(self._mark)
        self._first: list[Step] = []
        self._last: deque[Step] = deque(maxlen=LAST_KEPT)
        self._count = 0
        self._call_of: dict[FrameType, Call] = {}
        self._sources: dict[CodeType, Source] = {}
        self._endings = Endings()
        self._caches = full_caches(roots)
        # Of a run that is too long to follow:
        self._last_return: _LastEvent | None = None
        self._last_raise: _LastEvent | None = None

    @contextmanager
    def attached(self, tracer: Tracer) -> Iterator[None]:
        self._tracer = tracer
        tracer.observer = self._observe
        with twinned(self._roots, lambda tree, _: AddSpy().visit(tree), self._spy):
            try:
                yield
            finally:
                self._spy.listener = None  # an inner function may outlive the run

    def run_on(self, value: Any) -> Any:
        """Ask a generator for its items, since it runs only then."""
        if isinstance(value, Iterator):
            self.yielded += map(copy_of, islice(value, MAX_YIELDED + 1))
        return value

    def _observe(self, frame: FrameType, event: str, arg: Any) -> None:
        """Hear of a line, a return or an exception, and make a step of it if it is one."""
        if event in ("call", "opcode") or not self._has_steps(frame.f_code):
            return
        if event == "exception":
            _, error, _ = arg
            if error is not self._endings.last_error:
                self._last_raise = _LastEvent(frame, frame.f_lineno, None)
            self._endings.hear_error(frame, error)
        elif event == "return":
            self._on_return(frame, arg)
        elif self.is_following:
            with self._tracer.budget.clock:
                self._on_line(frame)

    def _has_steps(self, code: CodeType) -> bool:
        """An import, an `eval` or a `class` runs code of its own, but is one step."""
        is_a_function = bool(code.co_flags & inspect.CO_OPTIMIZED)
        return is_a_function and not is_comprehension(code)

    def _on_line(self, frame: FrameType) -> None:
        source = self._source_of(frame.f_code)
        line = self._statement_at(frame.f_code, frame.f_lineno)
        call = self._call_of.get(frame) or self._begin_call(frame)
        # A comprehension, or a statement of several lines, is one step.
        if line != call.line or line in source.one_line_loops:
            _count_rounds(call, source, line)
            self._keep(self._new_step(frame, call, line, None))

    def _on_return(self, frame: FrameType, result: Any) -> None:
        call = self._call_of.get(frame)
        ending = self._endings.ending_of(frame, result, call if self.is_following else None)
        gives_a_value = ending in ("returned", "yielded")
        if not self.is_following:
            if gives_a_value:
                self._last_return = _LastEvent(frame, frame.f_lineno, result, ending)
            return
        if gives_a_value:
            with self._tracer.budget.clock:
                call = call or self._begin_call(frame)
                line = self._statement_at(frame.f_code, frame.f_lineno)
                step = self._new_step(frame, call, line, result, has_run=True)
                step.note = _end_call(call, ending, result)
                self._keep(step)
        if call and ending not in ("yielded", "waits"):
            self._let_go(frame, call)

    def _let_go(self, frame: FrameType, call: Call) -> None:
        """Free the variables of a call that has ended, as a plain run does."""
        if call.ending == "raised":
            call.last_step = self._count - 1
        del self._call_of[frame]
        call.variables = {}
        self._builder.forget(call)

    def _keep(self, step: Step) -> None:
        if len(self._first) < FIRST_KEPT:
            self._first.append(step)
        else:
            self._last.append(step)
        if self._count >= MAX_FOLLOWED or self._builder.work > MAX_WORK:
            self.is_following = False
            self._spy.listener = None
            self.changes.is_full = True

    def _statement_at(self, code: CodeType, line: int) -> int:
        return self._source_of(code).statement_of.get(line, line)

    def _source_of(self, code: CodeType) -> Source:
        if code not in self._sources:
            self._sources[code] = read_source(code)
        return self._sources[code]

    def _begin_call(self, frame: FrameType) -> Call:
        call = new_call(frame, self._running_call(frame.f_back), self._count)
        self._call_of[frame] = call
        self.calls.append(call)
        return call

    def _running_call(self, frame: FrameType | None) -> Call | None:
        """Give the call that a frame belongs to. A comprehension belongs to the one around it."""
        for each in self._tracer.frames(frame):
            if each in self._call_of:
                return self._call_of[each]
        return None

    def _variables_of(self, frame: FrameType, call: Call) -> Named:
        return locals_of(frame)

    def _new_step(
        self, frame: FrameType, call: Call, line: int, result: Any, has_run: bool = False
    ) -> Step:
        call.variables = self._variables_of(frame, call)
        call.line = line
        call.last_step = self._count
        own = own_variables(frame, call.variables)
        callers = callers_variables(frame, _nearest_callers(call))
        step = Step(self._count, call, self._source_of(frame.f_code), call.line, has_run)
        step.printed = self._tracer.printed.start()
        self._builder.fill(step, own, callers, result)
        if not self.changes.is_full:
            self.changes.note(own | callers, step)
        self._count += 1
        return step

    def _mark(self, access: Access) -> None:
        if not self._tracer.is_running or not (call := self._running_call(access.frame)):
            return
        try:
            if self._builder.work <= MAX_WORK:  # one comprehension may have any number of them
                self._builder.mark(call, access)
        except RecursionError:
            raise
        except Exception as error:
            self._tracer.stop(InternalError(error))

    def trace(
        self, call: str, words: str, problem: Problem | None, arguments: tuple[Any, ...]
    ) -> Trace:
        """Give all that was recorded. `words` follow the call, and say how it ended."""
        if problem and problem.error:
            self._endings.name_the_error(problem.error)
        ending = problem.describe() if problem else cut_in_the_middle(words, MAX_NOTE_PART)
        steps = self._kept_steps(f"{cut_in_the_middle(call, MAX_NOTE_PART)} {ending}", problem)
        if problem and problem.ran_away:
            changes = self.changes.first_lines()
        else:
            changes = self.changes.lines(arguments)
        remark = cache_remark(self._caches) or memo_remark(steps, self.calls)
        return Trace(call, words, problem, steps, self.calls, changes, self.is_following, remark)

    def _kept_steps(self, note: str, problem: Problem | None) -> list[Step]:
        """Give the steps to keep. The last one has the note on how the run ended."""
        if self.is_following:
            steps = [*self._first, *self._last]
        else:
            steps = list(self._first)
            moment = self._last_raise if problem else self._last_return
            if moment and not (problem and problem.ran_away):
                return [*steps, self._step_at_the_end(moment, note)]
        if not steps:
            return [Step(note=note)]
        if problem or not self.is_following:
            return [*steps, replace(steps[-1], number=self._count, note=note)]
        steps[-1].note = note
        return steps

    def _step_at_the_end(self, moment: _LastEvent, note: str) -> Step:
        """Lay out the last return or exception of a run that we did not follow to its end."""
        frame = moment.frame
        call = self._call_of.get(frame) or new_call(frame, None, self._count)
        if moment.ending != "raised":
            _end_call(call, moment.ending, moment.result)
        line = self._statement_at(frame.f_code, moment.line)
        step = self._new_step(frame, call, line, moment.result, has_run=True)
        step.note = note
        return step


def _count_rounds(call: Call, source: Source, line: int) -> None:
    """At the head of a loop, count its round. It starts anew if the call comes from outside it."""
    for walk in source.walks:
        if line == walk.lines[0]:
            goes_on = call.line in walk.lines
            call.rounds[line] = call.rounds.get(line, -1) + 1 if goes_on else 0


def _end_call(call: Call, ending: Ending, result: Any) -> str:
    """Note a call's result, and give the words for that step."""
    if ending == "yielded":
        call.ending, call.result = "yielded", brief(result)
        return f"{call.function} yields {call.result}"
    if call.ending != "yielded":
        call.ending, call.result = "returned", brief(result)
    return f"{call.function} returns {brief(result)}"


def _nearest_callers(call: Call) -> list[tuple[str, Named]]:
    """Give the variables of the nearest callers. Those of a recursion are in the tree of calls.

    They are not read anew, since a caller may be inside a comprehension.
    """
    callers: list[tuple[str, Named]] = []
    caller = call.caller
    for _ in range(CALLERS_SHOWN):
        if caller is None or caller.function in [call.function, *dict(callers)]:
            break
        callers.append((caller.function, caller.variables))
        caller = caller.caller
    return callers
