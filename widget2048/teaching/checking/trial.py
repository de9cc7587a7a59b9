"""Try a student's function on one input, and on all of them."""

from dataclasses import dataclass, field, replace

from ...guard.limits import Limits
from ...guard.memory import MEGABYTE, size_of
from ...guard.problems import UNWRITTEN, Mishap, has_body
from ...guard.session import Session
from ...values.copies import copy_of
from ...values.equality import same
from .exercise import Call, Case, Exercise, WrongAnswer
from .inputs import cells_in

STEPS_PER_CALL = 20_000
RESERVE_STEPS = 1_500_000  # for a function that first builds a table
MAX_EARNED_STEPS = 10**8
SECONDS_PER_CALL = 1.5
TOTAL_SECONDS = 15
STEPS_PER_SECOND = 200_000  # on the slowest machine that we think of
TIMES_THE_MODEL = 20
MAX_RUNAWAYS = 20
MAX_RUNAWAYS_IN_A_ROW = 3


@dataclass(frozen=True)
class Miss:
    """An input that went wrong. With no `wrong` and no mishap, only its arguments were changed."""

    case: Case
    call: Call
    wrong: WrongAnswer | None
    changed: list[int]  # the arguments that it should have left alone

    @property
    def has_wrong_result(self) -> bool:
        return bool(self.wrong or self.call.mishap)


@dataclass
class Findings:
    """An input that is in neither list was not tried."""

    passed: list[Case] = field(default_factory=list)
    failed: list[Case] = field(default_factory=list)
    shown: Miss | None = None
    timed_out: Mishap | None = None  # all the calls together took too long


class _CallFailed(Exception):
    """Ends the judging of a case whose call gave no result."""


class Trial:
    """One function, in a session of the guard."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.fn = session.fn
        self.ever_changed_its_input = False
        self.ran_away = False  # so a further call may be a long wait
        self._has_body = has_body(self.fn)
        self._total_seconds = float(TOTAL_SECONDS)
        self._runaways = 0
        self._runaways_in_a_row = 0
        self._is_hopeless = False

    def _limits_for(self, case: Case, exercise: Exercise) -> Limits:
        """Let a long input earn steps and seconds. A bubble sort is not an endless loop."""
        earned_steps = min(8 * cells_in(case.arguments) ** 2, MAX_EARNED_STEPS)
        earned_steps += TIMES_THE_MODEL * case.model_steps
        earned_seconds = earned_steps / STEPS_PER_SECOND + TIMES_THE_MODEL * case.model_seconds
        self._total_seconds += earned_seconds + exercise.our_seconds
        steps = STEPS_PER_CALL + earned_steps
        if not self._runaways:  # after one, the verdict is certain, and others need not take long
            steps += RESERVE_STEPS
        return Limits(steps, SECONDS_PER_CALL + earned_seconds, self._total_seconds)

    def call(self, exercise: Exercise, case: Case) -> Call:
        """Call the function once."""
        arguments = exercise.arguments(case)
        if not self._has_body:
            return Call(arguments, None, UNWRITTEN)
        outcome = exercise.run(self.session, case, arguments, self._limits_for(case, exercise))
        kind = outcome.mishap.kind if outcome.mishap else None
        if kind in ("endless", "recursion"):
            self._count_runaway(case)
            # If its lines are slow, then even without the reserve each input would take seconds.
            self._is_hopeless |= outcome.was_slow and outcome.steps < STEPS_PER_CALL
        else:
            self._runaways_in_a_row = 0
        self._is_hopeless |= kind in ("memory", "sleep", "slow")
        self.ran_away |= self._is_hopeless
        return Call(arguments, outcome.value, outcome.mishap, outcome.printed)

    def _count_runaway(self, case: Case) -> None:
        """Count a call that did not end. One on a long input takes as long as several others."""
        self.ran_away = True
        self._runaways += 1 + 8 * cells_in(case.arguments) ** 2 // STEPS_PER_CALL
        self._runaways_in_a_row += 1
        self._is_hopeless |= self._runaways >= MAX_RUNAWAYS
        self._is_hopeless |= self._runaways_in_a_row >= MAX_RUNAWAYS_IN_A_ROW

    def attempt(self, exercise: Exercise, case: Case) -> Miss | None:
        """Let the exercise judge one case, and give what went wrong."""
        given = exercise.arguments(case)
        misses: list[Miss] = []  # one for each call, as if it had gone wrong

        def ask() -> Call:
            call = self.call(exercise, case)
            changed = [n for n, old in enumerate(given) if not same(call.arguments[n], old)]
            self.ever_changed_its_input |= bool(changed)
            misses.append(Miss(case, call, None, [] if exercise.in_place else changed))
            if call.mishap:
                raise _CallFailed
            return call

        try:
            exercise.judge(case, ask)
        except WrongAnswer as wrong:
            return replace(misses[-1], wrong=wrong)
        except _CallFailed:
            return misses[-1]
        return next((miss for miss in misses if miss.changed), None)

    def try_all(self, exercise: Exercise) -> Findings:
        """Try every input in turn, for as long as that is worth the wait."""
        findings = Findings()
        for case in exercise.cases:
            miss = self.attempt(exercise, case)
            if miss is None:
                findings.passed.append(case)
                continue
            findings.failed.append(case)
            shown = findings.shown
            # A changed input must not hide a wrong result.
            if shown is None or (miss.has_wrong_result and not shown.has_wrong_result):
                findings.shown = replace(miss, call=_as_it_is_now(miss.call))
            mishap = miss.call.mishap
            if mishap and mishap.kind in ("sleep", "slow") and not self._runaways:
                findings.timed_out = mishap
            if self._is_hopeless:
                break
        return findings


def _as_it_is_now(call: Call) -> Call:
    """Copy a result. A function may return the same list each time, and change it in between."""
    if size_of([call.returned]) > 10 * MEGABYTE:
        return call
    return call._replace(returned=copy_of(call.returned))
