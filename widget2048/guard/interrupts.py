"""Keep an Interrupt from landing while the guard changes Python's settings or puts them back.

In the student's code an Interrupt is raised at once, as usual. In the guard's code it is only
noted, and raised at the next safe place. It stays noted, so `except:` cannot swallow it.
"""

import os
import signal
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from types import FrameType
from typing import Any

from . import forks

_GUARD_FOLDER = os.path.dirname(__file__) + os.sep
_is_pending = False


def interruptible(fn: Callable[..., Any], *args: object) -> Any:
    """Call code that an Interrupt may stop. The handler knows such code by this frame."""
    return fn(*args)


def interrupt_is_pending() -> bool:
    """Say whether an Interrupt has been noted. Only the main thread is ever interrupted."""
    return _is_pending and _is_main_thread()


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _handle_sigint(number: int, frame: FrameType | None) -> None:
    global _is_pending
    is_the_second = _is_pending  # whoever presses twice wants out at any price
    _is_pending = True
    if is_the_second or not _is_guards_work(frame):
        raise KeyboardInterrupt


def _is_guards_work(frame: FrameType | None) -> bool:
    """Look for the nearest frame of the guard's. Unless it is `interruptible`, that is at work."""
    while frame is not None:
        if frame.f_code.co_filename.startswith(_GUARD_FOLDER):
            return frame.f_code is not interruptible.__code__
        frame = frame.f_back
    return False


class TemporaryChanges:
    """One `with` block for several others, which all end wherever an Interrupt lands."""

    def __init__(self, *changes: AbstractContextManager[object]) -> None:
        self._changes = changes
        self._entered = ExitStack()
        self._owns_the_handler = False  # an outer block, or the user, may have set one

    def __enter__(self) -> None:
        if _is_main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            self._owns_the_handler = True
            signal.signal(signal.SIGINT, _handle_sigint)
        forks.to_end.append(self._end)
        try:
            for change in self._changes:
                self._entered.enter_context(change)
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        was_interrupted = self._end()
        if was_interrupted and not isinstance(error, KeyboardInterrupt):
            raise KeyboardInterrupt

    def _end(self) -> bool:
        """Put everything back, and say whether an Interrupt is still to be raised."""
        if self._end not in forks.to_end:  # this is a forked child, which has done so
            return False
        forks.to_end.remove(self._end)
        self._entered.close()
        return self._owns_the_handler and _restore_the_handler()


def _restore_the_handler() -> bool:
    """Put Python's own handler back, and say whether an Interrupt is still to be raised."""
    global _is_pending
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        return _is_pending
    finally:  # from the first line on, a new Interrupt raises at once
        _is_pending = False
