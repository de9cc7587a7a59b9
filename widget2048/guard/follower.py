"""The trace functions that follow a call line by line, and stop it.

They count the student's lines, so an endless loop stops at the same place every time, on any
thread. Python ends all tracing when a trace function raises, so these must never raise by
accident: not for an Interrupt, and not because the stack is full.
"""

import dis
import functools
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from time import monotonic
from types import CodeType, FrameType
from typing import Any, NoReturn

from . import stack
from .budget import Budget
from .functions import code_of, is_generated, is_students_file
from .interrupts import interrupt_heard, interruptible
from .memory import Gauge
from .mishaps import Endless, Line, OutOfTime, Overslept, Swollen
from .streams import real_sleep

Observer = Callable[[FrameType, str, Any], None]

SECONDS_BETWEEN_LOOKS = 0.002
STEPS_TO_FIND_THE_LOOP = 3000
SECONDS_TO_FIND_THE_LOOP = 0.2
FRAMES_MEASURED = 8
CALLS_BETWEEN_STACK_CHECKS = 8

# exit() closes stdin in Python and shuts the kernel down in Jupyter, so it must not run.
_EXIT_FILES = ("_sitebuiltins.py", "_sitebuiltins>", "autocall.py")
_EXIT_TYPES = ("Quitter", "ExitAutocall", "ZMQExitAutocall")


class Follower:
    """The observer hears of every call, and of each line and return of the student's code."""

    def __init__(self, fn: object, budget: Budget, observer: Observer | None) -> None:
        self.budget, self.observer = budget, observer
        self.active = False
        self.after_import: Callable[[], None] | None = None
        self.stopped: BaseException | None = None
        code = code_of(fn)
        self._files = {code.co_filename: True} if code else {}
        self._gauge = Gauge()
        self._next_look = monotonic() + SECONDS_BETWEEN_LOOKS
        self._calls_to_stack_check = CALLS_BETWEEN_STACK_CHECKS
        self._loop: list[Line] = []

    def begin(self) -> None:
        self.budget.begin_call()
        self.active, self.stopped, self._loop = True, None, []

    def is_students(self, code: CodeType) -> bool:
        file = code.co_filename
        if (known := self._files.get(file)) is None:
            known = self._files[file] = is_students_file(file)
        return known and not (file == "<string>" and is_generated(code))

    def frames(self, frame: FrameType | None) -> Iterator[FrameType]:
        """The student's frames in this call, from `frame` outwards."""
        while frame and frame.f_code is not interruptible.__code__:
            if self.is_students(frame.f_code):
                yield frame
            frame = frame.f_back

    def lines(self, frame: FrameType | None) -> list[Line]:
        """The student's calls that led to `frame`, outermost first."""
        return [(each.f_code, each.f_lineno) for each in self.frames(frame)][::-1]

    def sleep(self, seconds: float) -> None:
        """Takes the place of time.sleep."""
        if self.active and not self.budget.may_sleep(seconds):
            self.stopped = self.stopped or Overslept()
            raise self.stopped
        with self.budget.clock:
            interruptible(real_sleep, seconds)

    def enter(self, frame: FrameType, event: str, arg: Any) -> Any:
        """Python calls this as any function starts, and then calls the result for its lines."""
        self._calls_to_stack_check -= 1
        if self._calls_to_stack_check <= 0:
            if stack.is_nearly_full():
                self._raise_in(frame, RecursionError("maximum recursion depth exceeded"))
            self._calls_to_stack_check = CALLS_BETWEEN_STACK_CHECKS
        if self.observer and not self.stopped:
            self.observer(frame, event, arg)
        code = frame.f_code
        if self.is_students(code):
            if sys.version_info < (3, 12) and _jumps_to_itself(code):
                frame.f_trace_opcodes = True
            return self.step
        if code.co_name == "_find_and_load":
            self.budget.clock.__enter__()
            return self._importing
        may_exit = code.co_name == "__call__" and code.co_filename.endswith(_EXIT_FILES)
        if may_exit and type(frame.f_locals.get("self")).__name__ in _EXIT_TYPES:
            self._stop(frame, SystemExit())
        return None

    def _importing(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "return":
            self.budget.clock.__exit__()
            if self.after_import:
                self.after_import()

    def step(self, frame: FrameType, event: str, arg: Any) -> None:
        budget = self.budget
        if event == "line" or event == "opcode":
            budget.left -= 1
            if self.stopped:
                self._stop(frame, self.stopped)
            if monotonic() > self._next_look:
                self._look(frame)
            if budget.left < 0:
                self._find_the_loop(frame)
        if self.observer and budget.left >= 0 and not self.stopped:
            self.observer(frame, event, arg)

    def _look(self, frame: FrameType) -> None:
        """The checks that would cost too much on every line."""
        budget = self.budget
        if interrupt_heard():
            self._stop(frame, KeyboardInterrupt())
        if self._gauge.is_swollen(islice(self.frames(frame), FRAMES_MEASURED), budget.lines_run):
            self._stop(frame, Swollen())
        overtime = budget.call_overtime()
        if budget.left >= 0 and overtime > 0:
            budget.too_slow = True
            budget.left = -1
        elif self._loop and overtime > SECONDS_TO_FIND_THE_LOOP:
            self._stop(frame, Endless(*self._loop))
        elif budget.left >= 0 and budget.session_is_over():
            self._stop(frame, OutOfTime())
        self._next_look = monotonic() + SECONDS_BETWEEN_LOOKS

    def _find_the_loop(self, frame: FrameType) -> None:
        """The budget ran out somewhere inside a loop, perhaps deep in a helper. So let the code run
        on a little: the loop begins at the topmost line that the outermost active function reaches.
        """
        depth = sum(1 for _ in islice(self.frames(frame), len(self._loop) + 1))
        if not self._loop or (depth, frame.f_lineno) < (len(self._loop), self._loop[-1][1]):
            self._loop = self.lines(frame)
        if self.budget.left < -STEPS_TO_FIND_THE_LOOP:
            self._stop(frame, Endless(*self._loop))

    def _stop(self, frame: FrameType, error: BaseException) -> NoReturn:
        """Raise this on every line from now on, until the call has ended."""
        self.stopped = error
        self._raise_in(frame, error)

    def _raise_in(self, frame: FrameType, error: BaseException) -> NoReturn:
        frame.f_trace = _Rearm(self, frame)
        raise error


class _Rearm:
    """When Python ends the tracing, it also drops the frame's trace function. That is then this
    object, which starts the tracing again. So a loop around a bare `except:` still ends.
    """

    def __init__(self, follower: Follower, frame: FrameType) -> None:
        self.follower, self.frame = follower, frame

    def __call__(self, *_: object) -> None:
        """Never reached: the frame holds this only while the exception is raised."""

    def __del__(self) -> None:
        if self.follower.active and sys.gettrace() is None:
            if self.follower.is_students(self.frame.f_code):
                self.frame.f_trace = self.follower.step
            sys.settrace(self.follower.enter)


@functools.lru_cache(maxsize=512)
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` on one line makes no line events before Python 3.12."""
    return any("JUMP" in i.opname and i.argval == i.offset for i in dis.get_instructions(code))
