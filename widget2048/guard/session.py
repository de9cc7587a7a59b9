"""Call a student's code within limits. `check`, `watch`, `cost`, bots and widgets all use this."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .interrupts import interrupt_is_pending
from .isolation import Then, call_traced, isolation
from .limits import Limits
from .problems import InternalError, Problem, diagnose
from .streams import Printed
from .tracer import Probe, Tracer


class Outcome(NamedTuple):
    value: Any  # None after a problem
    problem: Problem | None
    printed: str = ""  # the start of it, in a quiet session
    lines: int = 0
    seconds: float = 0
    was_slow: bool = False  # it ran out of seconds before it ran out of lines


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

    >>> run(max, [2, 8], Limits(lines=100)).value
    8
    >>> run(max, [], Limits(lines=100)).problem.what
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
        self._tracer = Tracer(fn, Printed())
        self._is_traced = not (probe and probe.counts_by_itself)
        self._changes = isolation(fn, self._tracer, probe, seed, quiet)

    def __enter__(self) -> "Session":
        self._changes.__enter__()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._changes.__exit__(kind, error, traceback)

    @property
    def is_over(self) -> bool:
        """Whether the calls so far have used up the last one's `session_seconds`."""
        return self._tracer.budget.session_is_over()

    def run(self, arguments: Sequence[object], limits: Limits, then: Then | None = None) -> Outcome:
        """Call the function. `then` gets its result within the same limits, and gives the value.

        That is for a generator, which does its work only when it is asked for its items.
        """
        tracer = self._tracer
        tracer.begin(limits)
        ((value, error),) = call_traced(self.fn, arguments, then, tracer, self._is_traced)
        problem = self.problem_of(error)
        if problem:
            value = None
        budget = tracer.budget
        printed = tracer.printed.start()
        return Outcome(value, problem, printed, budget.lines, budget.seconds, budget.was_slow)

    def problem_of(self, error: BaseException | None) -> Problem | None:
        """Say what went wrong in the call that has just ended, with this error or with none."""
        error = self._tracer.stopped or error  # the function may have caught it, and carried on
        if isinstance(error, KeyboardInterrupt):
            raise error
        if interrupt_is_pending():
            raise KeyboardInterrupt
        if isinstance(error, InternalError):
            message = "widget2048 failed while it followed your function. The fault is not yours."
            raise RuntimeError(message) from error.args[0]
        if error is None:
            return None
        return diagnose(error, self._tracer.is_students)
