"""The trace functions that follow a call line by line, and stop it.

They count the student's lines, so an endless loop stops at the same place every time, on any
thread. Python ends all tracing when a trace function raises, so these must never raise by
accident: not for an Interrupt, and not because the stack is full.
"""

import dis
import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from time import monotonic
from types import CodeType, FrameType
from typing import Any, NoReturn, Protocol

from . import stack
from .functions import code_of, is_generated, is_students_file
from .interrupts import interrupt_is_pending, interruptible
from .limits import Budget, Limits
from .memory import MemoryGauge
from .problems import (
    CodeLine,
    InternalError,
    LineLimitExceeded,
    MemoryLimitExceeded,
    SessionTimeout,
    SleepLimitExceeded,
)
from .streams import Printed, real_sleep

# It gets what a trace function gets: a frame, an event such as "line", and the event's value.
Observer = Callable[[FrameType, str, Any], None]

SECONDS_BETWEEN_LOOKS = 0.002
LINES_TO_FIND_THE_LOOP = 3000
SECONDS_TO_FIND_THE_LOOP = 0.2
FRAMES_MEASURED = 8
CALLS_BETWEEN_STACK_CHECKS = 8

# exit() closes stdin in Python and shuts the kernel down in Jupyter, so it must not run.
_EXIT_FILES = ("_sitebuiltins.py", "_sitebuiltins>", "autocall.py")
_EXIT_TYPES = ("Quitter", "ExitAutocall", "ZMQExitAutocall")


class Tracer:
    """Follows the calls of one session."""

    def __init__(self, fn: object, printed: Printed) -> None:
        self.budget = Budget()
        self.printed = printed
        # It hears of every call, and of each line and return of the student's code.
        self.observer: Observer | None = None
        self.after_import: Callable[[], None] | None = None
        self.is_running = False
        self.stopped: BaseException | None = None  # what is raised until the call has ended

        self._is_students_file: dict[str, bool] = {}
        if code := code_of(fn):  # the function that we were given counts, wherever it lies
            self._is_students_file[code.co_filename] = True
        self._gauge = MemoryGauge()
        self._next_look = monotonic() + SECONDS_BETWEEN_LOOKS
        self._calls_to_stack_check = CALLS_BETWEEN_STACK_CHECKS
        self._loop: list[CodeLine] = []  # the calls down to the loop that does not end

    def begin(self, limits: Limits) -> None:
        """Get ready for the next call."""
        self.budget.begin_call(limits)
        self.printed.text = ""
        self.stopped = None
        self._loop = []
        self.is_running = True

    def is_students(self, code: CodeType) -> bool:
        """Say whether a student wrote this code."""
        file = code.co_filename
        if file not in self._is_students_file:
            self._is_students_file[file] = is_students_file(file)
        return self._is_students_file[file] and not is_generated(code)

    def frames(self, frame: FrameType | None) -> Iterator[FrameType]:
        """Give the student's frames in this call, from `frame` outwards."""
        while frame and frame.f_code is not interruptible.__code__:
            if self.is_students(frame.f_code):
                yield frame
            frame = frame.f_back

    def stop(self, error: BaseException) -> NoReturn:
        """End the call with this error, even if the student's code catches it."""
        self.stopped = self.stopped or error
        raise self.stopped

    def sleep(self, seconds: float) -> None:
        """Take the place of time.sleep."""
        if self.is_running and not self.budget.may_sleep(seconds):
            self.stop(SleepLimitExceeded())
        with self.budget.clock:
            interruptible(real_sleep, seconds)

    def enter(self, frame: FrameType, event: str, arg: Any) -> Any:
        """Hear that a function starts. Python then calls the result for each of its lines."""
        self._calls_to_stack_check -= 1
        if self._calls_to_stack_check <= 0:
            if stack.is_nearly_full():
                self._raise_in(frame, RecursionError("maximum recursion depth exceeded"))
            self._calls_to_stack_check = CALLS_BETWEEN_STACK_CHECKS
        if self.observer and not self.stopped:
            try:
                self.observer(frame, event, arg)
            except Exception as error:
                self._observer_failed(frame, error)

        code = frame.f_code
        if self.is_students(code):
            if sys.version_info < (3, 12) and _jumps_to_itself(code):
                frame.f_trace_opcodes = True
            return self.on_line
        if code.co_name == "_find_and_load":  # an import begins
            self.budget.clock.__enter__()
            return self._importing
        if code.co_name == "__call__" and _is_exit(frame):
            self._stop_in(frame, SystemExit())
        return None

    def _importing(self, frame: FrameType, event: str, arg: Any) -> None:
        """Follow an import, only to start the clock again at its end."""
        if event == "return":
            self.budget.clock.__exit__()
            if self.after_import:
                self.after_import()

    def on_line(self, frame: FrameType, event: str, arg: Any) -> None:
        """Hear of a line, a return or an exception in the student's code."""
        budget = self.budget
        if event == "line" or event == "opcode":
            budget.left -= 1
            if self.stopped:
                self._stop_in(frame, self.stopped)
            if monotonic() > self._next_look:
                self._look(frame)
            if budget.left < 0:
                self._find_the_loop(frame)
        if self.observer and budget.left >= 0 and not self.stopped:
            try:
                self.observer(frame, event, arg)
            except Exception as error:
                self._observer_failed(frame, error)

    def _observer_failed(self, frame: FrameType, error: Exception) -> NoReturn:
        """Keep a fault of ours from looking like one of the student's line."""
        if isinstance(error, RecursionError | MemoryError):  # their code has used it all up
            self._raise_in(frame, error)
        self._stop_in(frame, InternalError(error))

    def _look(self, frame: FrameType) -> None:
        """Check for an Interrupt, the memory and the time. That is too slow for every line."""
        budget = self.budget
        if interrupt_is_pending():
            self._stop_in(frame, KeyboardInterrupt())
        innermost = islice(self.frames(frame), FRAMES_MEASURED)
        if self._gauge.is_over_the_limit(
            innermost, budget.lines_in_session, budget.limits.spare_bytes
        ):
            self._stop_in(frame, MemoryLimitExceeded())

        overtime = budget.overtime()
        if budget.left < 0:  # we are looking for the loop
            if self._loop and overtime > SECONDS_TO_FIND_THE_LOOP:
                self._stop_in(frame, LineLimitExceeded(*self._loop))
        elif overtime > 0:
            budget.cut_short()
        elif budget.session_is_over():
            self._stop_in(frame, SessionTimeout())
        self._next_look = monotonic() + SECONDS_BETWEEN_LOOKS

    def _find_the_loop(self, frame: FrameType) -> None:
        """Let the code run on a little after its last line, to see which loop does not end.

        The lines may have run out deep in a helper. The loop begins at the topmost line that the
        outermost running function reaches.
        """
        depth = len(list(islice(self.frames(frame), len(self._loop) + 1)))
        is_further_out = not self._loop or depth < len(self._loop)
        is_further_up = depth == len(self._loop) and frame.f_lineno < self._loop[-1].number
        if is_further_out or is_further_up:
            self._loop = [CodeLine(each.f_code, each.f_lineno) for each in self.frames(frame)]
            self._loop.reverse()
        if self.budget.left < -LINES_TO_FIND_THE_LOOP:
            self._stop_in(frame, LineLimitExceeded(*self._loop))

    def _stop_in(self, frame: FrameType, error: BaseException) -> NoReturn:
        """Raise this on every line from now on, until the call has ended."""
        self.stopped = error
        self._raise_in(frame, error)

    def _raise_in(self, frame: FrameType, error: BaseException) -> NoReturn:
        """Raise from a trace function, and see that the tracing goes on afterwards."""
        frame.f_trace = _TraceRestarter(self, frame)
        raise error


class _TraceRestarter:
    """Starts the tracing again, so that a loop around a bare `except:` still ends.

    When a trace function raises, Python ends the tracing and drops the frame's trace function. We
    make that this object, so Python calls its `__del__` at just the right moment.
    """

    def __init__(self, tracer: Tracer, frame: FrameType) -> None:
        self.tracer = tracer
        self.frame = frame

    def __call__(self, *_: object) -> None:
        """Do nothing. The frame holds this only while the exception is raised."""

    def __del__(self) -> None:
        if self.tracer.is_running and sys.gettrace() is None:
            if self.tracer.is_students(self.frame.f_code):
                self.frame.f_trace = self.tracer.on_line
            sys.settrace(self.tracer.enter)


def _is_exit(frame: FrameType) -> bool:
    """Say whether this is a call of Python's or Jupyter's `exit` or `quit`."""
    if not frame.f_code.co_filename.endswith(_EXIT_FILES):
        return False
    return type(frame.f_locals.get("self")).__name__ in _EXIT_TYPES


@functools.lru_cache(maxsize=512)
def _jumps_to_itself(code: CodeType) -> bool:
    """Find `while True: pass` on one line, which makes no line events before Python 3.12."""
    jumps = [each for each in dis.get_instructions(code) if "JUMP" in each.opname]
    return any(jump.argval == jump.offset for jump in jumps)


class Probe(Protocol):
    """`forbid`'s probe, `watch`'s recorder and `cost`'s meter are probes."""

    # A probe that counts the lines spends the tracer's budget itself. The code then runs with no
    # trace function, which is several times faster.
    counts_by_itself: bool

    def attached(self, tracer: Tracer) -> AbstractContextManager[object]:
        """Give a `with` block in which the probe hears of the code, as the tracer's observer or
        through twins of the student's functions.
        """
