"""Doing things later, and not too often."""

import asyncio
import threading
import time
from collections.abc import Callable


def later(seconds: float, fn: Callable[[], object]) -> None:
    """Call `fn` on a timer thread, which runs even while a cell does."""
    timer = threading.Timer(seconds, fn)
    timer.daemon = True
    try:
        timer.start()
    except RuntimeError:  # JupyterLite has no threads
        later_when_idle(seconds, fn)


def later_when_idle(seconds: float, fn: Callable[[], object]) -> None:
    """Call `fn` on the kernel's event loop, between cells. Outside a kernel, never."""
    try:
        asyncio.get_running_loop().call_later(seconds, fn)
    except RuntimeError:
        return


class Throttle:
    """Calls `fn` at once for the first `burst` requests, then once per interval, and always
    after the last request. A loop of 10,000 moves would otherwise meet Jupyter's message limit.
    """

    def __init__(self, fn: Callable[[], object], interval: float, burst: int) -> None:
        self._fn, self._interval, self._burst = fn, interval, burst
        self._credit, self._since = float(burst), time.monotonic()
        self._waiting = False

    def request(self, *_: object) -> None:
        if self._waiting:
            return
        now = time.monotonic()
        self._credit = min(self._burst, self._credit + (now - self._since) / self._interval)
        self._since = now
        if self._credit >= 1:
            self._credit -= 1
            self._fn()
        else:
            self._waiting = True
            later(self._interval, self._trail)

    def _trail(self) -> None:
        self._since = time.monotonic()
        self._waiting = False
        self._fn()
