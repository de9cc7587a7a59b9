"""Call a student's function, and come back whatever mistake it makes.

A trace function counts the student's lines, so an endless loop stops at the same place every
time, on any thread, with no signal. This guards against mistakes. It is not a sandbox.
"""

import dis
import functools
import os
import random
import sys
import sysconfig
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType, SimpleNamespace
from typing import Any, NoReturn

from ..reading.wording import brief
from .diverting import diverted
from .mishaps import AskedForInput, Endless, Mishap, describe

Observer = Callable[[FrameType, str, Any], None]

_NOT_THE_STUDENTS = (
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
)
# exit() closes stdin in Python and shuts the kernel down in Jupyter, so it must not run.
_EXIT_FILES = ("_sitebuiltins.py", "_sitebuiltins>", "autocall.py")
_EXIT_TYPES = ("Quitter", "ExitAutocall", "ZMQExitAutocall")
_STEPS_TO_FIND_THE_LOOP = 300
_SECONDS_TO_FIND_THE_LOOP = 0.2
_SLOW_STEP_SECONDS = 0.005
_HUGE_LIST = 2_000_000


def is_students_file(file: str) -> bool:
    return not (file.startswith(_NOT_THE_STUDENTS) or "-packages" + os.sep in file)


def code_of(fn: object) -> CodeType | None:
    """The code behind a function, method, partial, decorated function or callable object."""
    for _ in range(20):
        if isinstance(fn, functools.partial):
            fn = fn.func
        elif hasattr(fn, "__wrapped__"):
            fn = fn.__wrapped__
        else:
            break
    code = getattr(fn, "__code__", None) or getattr(type(fn).__call__, "__code__", None)
    return code if isinstance(code, CodeType) else None


def name_of(fn: object) -> str:
    code = code_of(fn)
    return str(getattr(fn, "__name__", code.co_name if code else "your function"))


def require_function(fn: object, name: str) -> None:
    if not callable(fn):
        raise TypeError(
            f"{name} must be a function, not {brief(fn)}. Give the function's name without "
            "brackets after it: my_slide, not my_slide(row)."
        )


@contextmanager
def seeded_random(seed: int) -> Iterator[None]:
    """Make `random` and `numpy.random` repeatable for a while, then put them back."""
    modules = [(random, random.getstate, random.setstate)]
    if numpy := sys.modules.get("numpy"):
        modules.append((numpy.random, numpy.random.get_state, numpy.random.set_state))
    states = [get_state() for _, get_state, _ in modules]
    for module, _, _ in modules:
        module.seed(seed % 2**32)
    try:
        yield
    finally:
        for (_, _, set_state), state in zip(modules, states, strict=True):
            set_state(state)


def _refuse_input(*_: object) -> NoReturn:
    raise AskedForInput


_NO_STDIN = SimpleNamespace(read=_refuse_input, readline=_refuse_input, readlines=_refuse_input)


@functools.lru_cache(maxsize=512)
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` on one line makes no line events before Python 3.12."""
    return any("JUMP" in i.opname and i.argval == i.offset for i in dis.get_instructions(code))


class _Rearm:
    """Python ends all tracing when a trace function raises, so that a loop around a bare
    `except:` would go on for ever. It also drops the frame's trace function, which is then this
    object, and so the tracing starts again.
    """

    def __init__(self, run: "_Run", frame: FrameType) -> None:
        self.run, self.frame = run, frame

    def __call__(self, *_: object) -> None:
        """Never reached: the frame holds this only while the exception is raised."""

    def __del__(self) -> None:
        if self.run.active and sys.gettrace() is None:
            self.frame.f_trace = self.run.step
            sys.settrace(self.run.enter)


class Guard:
    """Calls `fn`. Each call may run `steps` lines, and all calls share `reserve` more.

    `seconds` ends a call whose lines are slow, such as one that sleeps in a loop.
    """

    def __init__(
        self,
        fn: Callable[..., Any],
        steps: int,
        reserve: int = 0,
        seconds: float = 3,
        observer: Observer | None = None,
    ) -> None:
        self.fn, self.steps, self.reserve, self.seconds = fn, steps, reserve, seconds
        self.observer = observer
        self.too_slow = False
        code = code_of(fn)
        self._files = {code.co_filename: True} if code else {}

    def is_students(self, code: CodeType) -> bool:
        file = code.co_filename
        if (known := self._files.get(file)) is None:
            known = self._files[file] = is_students_file(file)
        return known

    def call(self, *args: object) -> tuple[Any, Mishap | None]:
        """What the function returned, or what went wrong. Only KeyboardInterrupt gets through."""
        run = _Run(self)
        earlier = sys.gettrace()
        try:
            with diverted(input=_refuse_input, stdin=_NO_STDIN):
                sys.settrace(run.enter)
                try:
                    value = self.fn(*args)
                finally:
                    run.active = False
                    sys.settrace(earlier)
            if run.stopped is not None:  # the function caught it, and carried on
                raise run.stopped
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return None, describe(run.stopped or error, self.is_students)
        finally:
            self.reserve = max(0, min(self.reserve, run.left))
        return value, None


class _Run:
    """The trace functions of one call."""

    def __init__(self, guard: Guard) -> None:
        self.guard = guard
        self.left = guard.steps + guard.reserve
        self.last = time.monotonic()
        self.deadline = self.last + guard.seconds
        self.active = True
        self.stopped: BaseException | None = None
        self.loop: tuple[int, int, CodeType] | None = None

    def enter(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        if self.guard.is_students(code):
            if sys.version_info < (3, 12) and _jumps_to_itself(code):
                frame.f_trace_opcodes = True
            return self.step
        may_exit = code.co_name == "__call__" and code.co_filename.endswith(_EXIT_FILES)
        if may_exit and type(frame.f_locals.get("self")).__name__ in _EXIT_TYPES:
            self._stop(frame, SystemExit())
        return None

    def step(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "line" or event == "opcode":
            self.left -= 1
            now = time.monotonic()
            slow = now - self.last > _SLOW_STEP_SECONDS or now > self.deadline
            if slow or self.left < 0 or self.stopped:
                self._consider_stopping(frame, now)
            self.last = now
        if self.guard.observer and self.left >= 0 and not self.stopped:
            self.guard.observer(frame, event, arg)
        return None  # keeps the frame's trace function

    def _consider_stopping(self, frame: FrameType, now: float) -> None:
        if self.stopped:
            self._stop(frame, self.stopped)
        # A list that doubles each time round would fill the memory long before the steps end.
        swollen = any(type(x) is list and len(x) > _HUGE_LIST for x in frame.f_locals.values())
        late = now > self.deadline
        if (swollen or late) and self.left >= 0:
            # So slow that even the steps of an ordinary call would take too long.
            self.guard.too_slow |= self.left > self.guard.reserve
            self.left, self.deadline, late = -1, now + _SECONDS_TO_FIND_THE_LOOP, False
        if self.left < 0:
            # The loop to blame has the first line of the outermost call that is still moving.
            here = _depth(frame), frame.f_lineno, frame.f_code
            if not self.loop or here[:2] < self.loop[:2]:
                self.loop = here
            if swollen or late or self.left < -_STEPS_TO_FIND_THE_LOOP:
                self._stop(frame, Endless(self.loop[2], self.loop[1]))

    def _stop(self, frame: FrameType, error: BaseException) -> NoReturn:
        self.stopped = error
        frame.f_trace = _Rearm(self, frame)
        raise error


def _depth(frame: FrameType | None) -> int:
    depth = 0
    while frame:
        frame, depth = frame.f_back, depth + 1
    return depth
