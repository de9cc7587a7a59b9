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

_GUARD_FOLDER = os.path.dirname(__file__) + os.sep
_heard = False


def interruptible(fn: Callable[..., Any], *args: object) -> Any:
    """Call code that an Interrupt may stop. The handler knows such code by this frame."""
    return fn(*args)


def interrupt_heard() -> bool:
    """Say whether an Interrupt has been noted. Only the main thread is ever interrupted."""
    return _heard and threading.current_thread() is threading.main_thread()


def _hear(number: int, frame: FrameType | None) -> None:
    """Handle SIGINT: note it, and raise it unless it has landed in the guard's own work."""
    global _heard
    is_the_second = _heard  # whoever presses twice wants out at any price
    _heard = True
    while frame and not frame.f_code.co_filename.startswith(_GUARD_FOLDER):
        frame = frame.f_back
    is_in_the_guard = frame is not None and frame.f_code is not interruptible.__code__
    if is_the_second or not is_in_the_guard:
        raise KeyboardInterrupt


class Changes:
    """A `with` block for several changes, which are all undone wherever an Interrupt lands."""

    def __init__(self, *changes: AbstractContextManager[object]) -> None:
        self._changes = changes
        self._undo = ExitStack()
        self._listening = False

    def __enter__(self) -> None:
        on_main = threading.current_thread() is threading.main_thread()
        if on_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            self._listening = True
            signal.signal(signal.SIGINT, _hear)
        try:
            for change in self._changes:
                self._undo.enter_context(change)
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        global _heard
        self._undo.close()
        if self._listening:
            heard = _heard
            try:
                signal.signal(signal.SIGINT, signal.default_int_handler)
                heard = _heard  # one may have come during that call
            finally:
                _heard = False
            if heard and not isinstance(error, KeyboardInterrupt):
                raise KeyboardInterrupt
