"""Doing things later, and not too often."""

import asyncio
import heapq
import itertools
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from ...values.jupyter import ipython_shell

Task = Callable[[], object]


@cache
def has_threads() -> bool:
    """Say whether this Python can start a thread. The one in a browser cannot."""
    try:
        threading.Thread().start()
    except RuntimeError:
        return False
    return True


class _TimerThread(threading.Thread):
    """A thread of our own."""


def is_on_a_timer() -> bool:
    return isinstance(threading.current_thread(), _TimerThread)


class Timer:
    """One thread for all its tasks, which run even while a cell does. ipykernel opens a socket
    for each thread that sends, so a thread for each task would use them up.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._tasks: list[tuple[float, int, Task]] = []
        self._order = itertools.count()
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None

    def later(self, seconds: float, task: Task) -> None:
        with self._changed:
            if not has_threads():
                asyncio.get_event_loop().call_later(seconds, task)
                return
            heapq.heappush(self._tasks, (time.monotonic() + seconds, next(self._order), task))
            self._changed.notify()
            if not (self._thread and self._thread.is_alive()):
                self._thread = _TimerThread(target=self._run, name=self._name, daemon=True)
                self._thread.start()

    def _run(self) -> None:
        while True:
            try:
                self._next_task()()
            except Exception:  # the other tasks must still run
                sys.excepthook(*sys.exc_info())

    def _next_task(self) -> Task:
        with self._changed:
            while not self._tasks or self._tasks[0][0] > time.monotonic():
                self._changed.wait(self._tasks[0][0] - time.monotonic() if self._tasks else None)
            return heapq.heappop(self._tasks)[2]


later = Timer("widget2048").later
slow_work = Timer("widget2048 slow work")  # redraws must not wait for a bot, or for an observer


class Throttle:
    """Calls `task` at once for the first `burst` requests, then once per interval, and always
    after the last request. A loop of 10,000 moves would otherwise meet Jupyter's message limit.
    """

    def __init__(self, task: Task, interval: float, burst: int) -> None:
        self._task = task
        self._interval = interval
        self._burst = burst
        self._credit = float(burst)
        self._since = time.monotonic()
        self._waiting = False

    def request(self, *_: object) -> None:
        if self._waiting:
            return
        now = time.monotonic()
        self._credit = min(self._burst, self._credit + (now - self._since) / self._interval)
        self._since = now
        if self._credit >= 1:
            self._credit -= 1
            self._task()
        else:
            try:
                self._waiting = True
                later(self._interval, self._trail)
            except KeyboardInterrupt:  # or it would wait for a call that never comes
                self._waiting = False
                raise

    def _trail(self) -> None:
        self._since = time.monotonic()
        self._waiting = False
        self._task()


class WhenQuiet:
    """Calls `task` once the requests have paused for `pause` seconds, or gone on for `longest`."""

    def __init__(self, task: Task, pause: float, longest: float) -> None:
        self._task = task
        self._pause = pause
        self._longest = longest
        self._first: float | None = None
        self._last = 0.0

    def request(self, *_: object) -> None:
        self._last = time.monotonic()
        if self._first is None:
            try:
                self._first = self._last
                later(self._pause, self._look)
            except KeyboardInterrupt:  # or it would wait for a call that never comes
                self._first = None
                raise

    def _look(self) -> None:
        due = min(self._last + self._pause, (self._first or 0) + self._longest)
        if (wait := due - time.monotonic()) > 0:
            later(wait, self._look)
        else:
            self._first = None
            self._task()


class _KernelState:
    """Whether the kernel is at work. A cell that waits in an `await` still holds messages back."""

    def __init__(self) -> None:
        self.is_busy = True  # with a cell, or with a widget's message
        self.in_a_cell = True
        self.after_each: set[Task] = set()
        self._waiting: deque[Task] = deque()
        self._loop: asyncio.AbstractEventLoop | None = None
        shell = ipython_shell()
        if shell:
            with suppress(RuntimeError):  # IPython in a terminal has none
                self._loop = asyncio.get_running_loop()
            shell.events.register("pre_execute", self._on_request)
            shell.events.register("pre_run_cell", self._on_start)
            shell.events.register("post_execute", self._on_idle)
            shell.events.register("post_run_cell", self.on_end)

    def when_free(self, task: Task) -> None:
        """Have the kernel's own thread do a task, between cells. With no kernel, do it now."""
        if self._loop is None:
            task()
            return
        self._waiting.append(task)
        self._loop.call_soon_threadsafe(self._do_waiting_tasks)

    def _do_waiting_tasks(self) -> None:
        while self._waiting and not self.in_a_cell:
            self._waiting.popleft()()

    def _on_request(self) -> None:
        self.is_busy = True

    def _on_start(self, info: object) -> None:
        self.in_a_cell = True

    def _on_idle(self) -> None:
        self.is_busy = False
        self.in_a_cell = False

    def on_end(self, result: object = None) -> None:
        self._do_waiting_tasks()
        for task in list(self.after_each):
            task()


kernel_state = cache(_KernelState)
