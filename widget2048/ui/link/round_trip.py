"""Run a task where `with out:` can fill an Output widget.

An Output catches what answers one request of the page's, such as running a cell. The page listens
only to requests that it still remembers, and a thread of ours answers none. So the kernel has the
page send a message, and runs the task as the answer to that. This also puts the task behind the
keys that are already on their way.
"""

import contextvars
import itertools
from collections.abc import Callable
from functools import partial

from .timers import Task, kernel_state, slow_work

PATIENCE_SECONDS = 1.0  # the page may have closed, or a cell may have begun to run


class RoundTrip:
    """`ask(number)` has the page call `finish(number)`. It gives False if there is no page."""

    def __init__(self, ask: Callable[[int], bool]) -> None:
        self._ask = ask
        self._numbers = itertools.count()
        self._waiting: dict[int, Task] = {}
        self._first_cell = contextvars.copy_context()

    def soon(self, task: Task) -> None:
        """Run a task as the page's answer. While a cell runs, or with no page, run it at once."""
        number = self._keep(task)
        self._ask_or_else(number, partial(self._finish_beside_the_kernel, number))

    def between_cells(self, task: Task) -> None:
        """Run a task on the kernel's own thread, and never while a cell runs."""
        number = self._keep(task)
        self._ask_or_else(number, partial(kernel_state().when_free, partial(self.finish, number)))

    def _keep(self, task: Task) -> int:
        number = next(self._numbers)
        self._waiting[number] = task
        return number

    def _ask_or_else(self, number: int, without_page: Task) -> None:
        is_blocked = kernel_state().in_a_cell  # the page's message would wait for the cell's end
        if not is_blocked and self._ask(number):
            slow_work.later(PATIENCE_SECONDS, without_page)
        else:
            without_page()

    def finish(self, number: int) -> None:
        """Run a task, unless another page or the timer has done so."""
        task = self._waiting.pop(number, None)
        if task:
            task()

    def _finish_beside_the_kernel(self, number: int) -> None:
        """Answer the cell that made the widget. As an answer to the cell that runs now, an Output
        would catch that cell's prints too. ipykernel keeps the request in context variables.
        """
        self._first_cell.copy().run(self.finish, number)
