"""Try a student's function on one input, and on all of them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from ..guard.follower import Observer
from ..guard.guard import Guard
from ..guard.memory import MEGABYTE, size_of
from ..guard.mishaps import UNWRITTEN, Mishap, has_body
from ..guard.streams import Printed
from ..values.copies import copy_of
from ..values.equality import same
from .answers import WrongAnswer
from .exercise import Case, Exercise, Outcome
from .inputs import cells_in

LINES_PER_CALL = 20_000
RESERVE_LINES = 1_500_000  # for a function that first builds a table
SECONDS_PER_CALL, TOTAL_SECONDS = 1.5, 15  # of work, and as many again of sleep
LINES_PER_SECOND = 200_000  # on the slowest machine that we think of
TIMES_THE_MODEL = 20
MAX_RUNAWAYS = 20


@dataclass(frozen=True)
class Miss:
    """An input that went wrong. With no `wrong` and no mishap, only its arguments were changed."""

    case: Case
    outcome: Outcome
    wrong: WrongAnswer | None
    changed: tuple[int, ...]  # the arguments that it should have left alone

    @property
    def has_wrong_result(self) -> bool:
        return bool(self.wrong or self.outcome.mishap)


@dataclass
class Run:
    """An input that is in neither list was not tried."""

    passed: list[Case] = field(default_factory=list)
    failed: list[Case] = field(default_factory=list)
    shown: Miss | None = None
    timed_out: Mishap | None = None  # all the calls together took too long
    ran_away: bool = False


class _CallFailed(Exception):
    pass


def _allowance(case: Case) -> tuple[int, float]:
    """The lines and seconds that a long input earns. A bubble sort is not an endless loop."""
    lines = min(8 * cells_in(case.arguments) ** 2, 10**8) + TIMES_THE_MODEL * case.model_lines
    return lines, lines / LINES_PER_SECOND + TIMES_THE_MODEL * case.model_seconds


class Trial:
    """One function, under guard."""

    def __init__(self, fn: Callable[..., Any], observer: Observer | None) -> None:
        self.guard = Guard(fn, LINES_PER_CALL, total_seconds=TOTAL_SECONDS, observer=observer)
        self.printed = Printed()
        self.ever_changed_its_input = False
        self.runaways = 0
        self._has_body = has_body(fn)

    def call(self, exercise: Exercise, case: Case) -> Outcome:
        arguments, budget = exercise.arguments(case), self.guard.budget
        if not self._has_body:
            return Outcome(arguments, None, UNWRITTEN, "")
        lines, seconds = _allowance(case)
        budget.steps, budget.seconds = LINES_PER_CALL + lines, SECONDS_PER_CALL + seconds
        budget.total_seconds += seconds
        # After one endless call the verdict is certain, and further ones need not take long.
        budget.reserve = 0 if self.runaways else RESERVE_LINES
        self.printed.text = ""
        returned, mishap = exercise.call(self.guard, case, arguments)
        if mishap and mishap.kind in ("endless", "recursion"):
            self.runaways += 1 + lines // LINES_PER_CALL
        return Outcome(arguments, returned, mishap, self.printed.start())

    def attempt(self, exercise: Exercise, case: Case) -> Miss | None:
        calls: list[tuple[Outcome, tuple[int, ...]]] = []

        def ask() -> Outcome:
            outcome = self.call(exercise, case)
            pairs = enumerate(zip(outcome.arguments, exercise.arguments(case), strict=True))
            changed = tuple(n for n, (now, given) in pairs if not same(now, given))
            self.ever_changed_its_input |= bool(changed)
            calls.append((outcome, () if exercise.in_place else changed))
            if outcome.mishap:
                raise _CallFailed
            return outcome

        try:
            exercise.judge(case, ask)
        except (WrongAnswer, _CallFailed) as error:
            outcome, changed = calls[-1]
            return Miss(case, outcome, error if isinstance(error, WrongAnswer) else None, changed)
        return next((Miss(case, each, None, changed) for each, changed in calls if changed), None)

    def run(self, exercise: Exercise) -> Run:
        """Every input in turn, for as long as that is worth the wait."""
        run = Run()
        for case in exercise.cases:
            miss = self.attempt(exercise, case)
            (run.failed if miss else run.passed).append(case)
            if not miss:
                continue
            # A changed input must not hide a wrong result.
            if not run.shown or (miss.has_wrong_result and not run.shown.has_wrong_result):
                run.shown = replace(miss, outcome=_as_it_is_now(miss.outcome))
            mishap = miss.outcome.mishap
            if mishap and mishap.kind in ("sleep", "slow") and not self.runaways:
                run.timed_out = mishap
            is_spent = self.guard.budget.is_spent(mishap)
            run.ran_away = is_spent or self.runaways > 0
            if is_spent or self.runaways >= MAX_RUNAWAYS:
                break
        return run


def _as_it_is_now(outcome: Outcome) -> Outcome:
    """A function may return the same list each time, and change it in its next call."""
    is_small = size_of([outcome.returned]) < 10 * MEGABYTE
    return replace(outcome, returned=copy_of(outcome.returned)) if is_small else outcome
