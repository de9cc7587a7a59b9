"""The one way to call a student's code. `check`, `watch`, `cost`, bots and widgets all use it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .interrupts import interrupt_heard
from .isolation import Then, call_traced, isolation
from .limits import Limits
from .problems import Mishap, OwnFault, diagnose
from .streams import Printed
from .tracer import Follower, Probe


class Outcome(NamedTuple):
    value: Any  # None after a mishap
    mishap: Mishap | None
    printed: str = ""  # the start of it, in a quiet session
    steps: int = 0
    seconds: float = 0
    was_slow: bool = False  # it ran out of seconds before it ran out of steps


def run(
    fn: Callable[..., Any],
    arguments: Sequence[object],
    limits: Limits,
    probe: Probe | None = None,
    *,
    then: Then | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Outcome:
    """Call a function once, within limits. Of all that it may raise, only an Interrupt gets out.

    >>> run(max, [2, 8], Limits(steps=100)).value
    8
    >>> run(max, [], Limits(steps=100)).mishap.what
    'raised TypeError'
    """
    with Session(fn, probe, seed=seed, quiet=quiet) as session:
        return session.run(arguments, limits, then)


class Session:
    """A `with` block in which one function is called many times.

    `seed` makes its chance repeatable, and `quiet` catches what it prints.
    """

    def __init__(
        self,
        fn: Callable[..., Any],
        probe: Probe | None = None,
        *,
        seed: int | None = None,
        quiet: bool = False,
    ) -> None:
        self.fn = fn
        self._follower = Follower(fn, Printed())
        self._is_traced = not (probe and probe.counts_the_steps)
        self._changes = isolation(fn, self._follower, probe, seed, quiet)

    def __enter__(self) -> "Session":
        self._changes.__enter__()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._changes.__exit__(kind, error, traceback)

    @property
    def is_over(self) -> bool:
        """Whether the calls so far have used up the last one's `session_seconds`."""
        return self._follower.budget.session_is_over()

    def run(self, arguments: Sequence[object], limits: Limits, then: Then | None = None) -> Outcome:
        """Call the function. `then` gets its result within the same limits, and gives the value.

        That is for a generator, which does its work only when it is asked for its items.
        """
        follower = self._follower
        follower.begin(limits)
        ((value, error),) = call_traced(self.fn, arguments, then, follower, self._is_traced)
        error = follower.stopped or error  # the function may have caught it, and carried on
        if isinstance(error, KeyboardInterrupt):
            raise error
        if interrupt_heard():
            raise KeyboardInterrupt
        if isinstance(error, OwnFault):
            message = "widget2048 failed while it followed your function. The fault is not yours."
            raise RuntimeError(message) from error.args[0]

        mishap = None
        if error is not None:
            value = None
            mishap = diagnose(error, follower.is_students)
        budget = follower.budget
        printed = follower.printed.start()
        return Outcome(value, mishap, printed, budget.steps, budget.seconds, budget.was_slow)
