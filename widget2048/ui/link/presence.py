"""Whether anyone is looking at a widget. This is the kernel's end of presence.js."""

from collections.abc import Callable

from .timers import Task, kernel_state, later

ROLL_CALL_SECONDS = 1.0
MISSED_ROLL_CALLS = 3


class Presence:
    """A re-run cell closes nothing, so each page says when its last view has gone.

    `ask` has every page that still shows the widget answer. `wake` is called on each sign of a
    view, and `sleep` when there is none.
    """

    def __init__(self, ask: Task, wake: Task, sleep: Task) -> None:
        self._ask = ask
        self._wake = wake
        self._sleep = sleep
        self.was_shown = False
        self._unanswered = 0

    def seen(self) -> None:
        self.was_shown, self._unanswered = True, 0
        self._wake()

    def gone(self) -> None:
        if self.was_shown:
            self._sleep()
            self._ask()  # another tab may still show it

    def check_while(self, matters: Callable[[], bool]) -> None:
        """Keep asking who looks, since a closed tab says no goodbye."""

        def roll_call() -> None:
            if not matters():
                return
            if kernel_state().is_busy:  # no answer could get through
                self._unanswered = 0
            elif self._unanswered >= MISSED_ROLL_CALLS:
                self._sleep()
            else:
                self._unanswered += 1
                self._ask()
            later(ROLL_CALL_SECONDS, roll_call)

        self._unanswered = 0
        later(ROLL_CALL_SECONDS, roll_call)
