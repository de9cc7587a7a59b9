"""Try a student's function on one input, and on all of them."""

from dataclasses import dataclass, field, replace

from ...guard.limits import Limits
from ...guard.memory import MEGABYTE, size_of
from ...guard.problems import UNWRITTEN, Problem, has_body
from ...guard.session import Session
from ...values.copies import copy_of
from ...values.equality import same
from .exercise import CallResult, Case, Exercise, WrongAnswer
from .inputs import cells_in

LINES_PER_CALL = 20_000
RESERVE_LINES = 1_500_000  # for a function that first builds a table
MAX_EARNED_LINES = 10**8
SECONDS_PER_CALL = 1.5
TOTAL_SECONDS = 15
LINES_PER_SECOND = 200_000  # on the slowest machine that we think of
TIMES_THE_MODEL = 20
MAX_RUNAWAYS = 20
MAX_RUNAWAYS_IN_A_ROW = 3


@dataclass(frozen=True)
class FailedCase:
    """An input that went wrong. With no `wrong` and no problem, only its arguments were changed."""

    case: Case
    call: CallResult
    wrong: WrongAnswer | None
    changed: list[int]  # the arguments that it should have left alone

    @property
    def has_wrong_result(self) -> bool:
        return bool(self.wrong or self.call.problem)


@dataclass
class Findings:
    """An input that is in neither list was not tried."""

    passed: list[Case] = field(default_factory=list)
    failed: list[Case] = field(default_factory=list)
    shown: FailedCase | None = None
    timed_out: Problem | None = None  # all the calls together took too long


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
        """Let a long input earn lines and seconds. A bubble sort is not an endless loop."""
        earned_lines = min(8 * cells_in(case.arguments) ** 2, MAX_EARNED_LINES)
        earned_lines += TIMES_THE_MODEL * case.model_lines
        earned_seconds = earned_lines / LINES_PER_SECOND + TIMES_THE_MODEL * case.model_seconds
        self._total_seconds += earned_seconds + exercise.our_seconds
        lines = LINES_PER_CALL + earned_lines
        if not self._runaways:  # after one, the verdict is certain, and others need not take long
            lines += RESERVE_LINES
        return Limits(lines, SECONDS_PER_CALL + earned_seconds, self._total_seconds)

    def call(self, exercise: Exercise, case: Case) -> CallResult:
        """Call the function once."""
        arguments = exercise.arguments(case)
        if not self._has_body:
            return CallResult(arguments, None, UNWRITTEN)
        given = tuple(map(exercise.convert, arguments)) if exercise.convert else arguments
        outcome = exercise.run(self.session, case, given, self._limits_for(case, exercise))
        kind = outcome.problem.kind if outcome.problem else None
        if kind in ("endless", "recursion"):
            self._count_runaway(case)
            # If its lines are slow, then even without the reserve each input would take seconds.
            self._is_hopeless |= outcome.was_slow and outcome.lines < LINES_PER_CALL
        else:
            self._runaways_in_a_row = 0
        self._is_hopeless |= kind in ("memory", "sleep", "slow")
        self.ran_away |= self._is_hopeless
        return CallResult(arguments, outcome.value, outcome.problem, outcome.printed)

    def _count_runaway(self, case: Case) -> None:
        """Count a call that did not end. One on a long input takes as long as several others."""
        self.ran_away = True
        self._runaways += 1 + 8 * cells_in(case.arguments) ** 2 // LINES_PER_CALL
        self._runaways_in_a_row += 1
        self._is_hopeless |= self._runaways >= MAX_RUNAWAYS
        self._is_hopeless |= self._runaways_in_a_row >= MAX_RUNAWAYS_IN_A_ROW

    def attempt(self, exercise: Exercise, case: Case) -> FailedCase | None:
        """Let the exercise judge one case, and give what went wrong."""
        given = exercise.arguments(case)
        attempts: list[FailedCase] = []  # one for each call, as if it had gone wrong

        def ask() -> CallResult:
            call = self.call(exercise, case)
            changed = [n for n, old in enumerate(given) if not same(call.arguments[n], old)]
            self.ever_changed_its_input |= bool(changed)
            attempts.append(FailedCase(case, call, None, [] if exercise.in_place else changed))
            if call.problem:
                raise _CallFailed
            return call

        try:
            exercise.judge(case, ask)
        except WrongAnswer as wrong:
            return replace(attempts[-1], wrong=wrong)
        except _CallFailed:
            return attempts[-1]
        return next((failed for failed in attempts if failed.changed), None)

    def try_all(self, exercise: Exercise) -> Findings:
        """Try every input in turn, for as long as that is worth the wait."""
        findings = Findings()
        for case in exercise.cases:
            failed = self.attempt(exercise, case)
            if failed is None:
                findings.passed.append(case)
                continue
            findings.failed.append(case)
            shown = findings.shown
            # A changed input must not hide a wrong result.
            if shown is None or (failed.has_wrong_result and not shown.has_wrong_result):
                findings.shown = replace(failed, call=_as_it_is_now(failed.call))
            problem = failed.call.problem
            if problem and problem.kind in ("sleep", "slow") and not self._runaways:
                findings.timed_out = problem
            if self._is_hopeless:
                break
        return findings


def _as_it_is_now(call: CallResult) -> CallResult:
    """Copy a result. A function may return the same list each time, and change it in between."""
    if size_of([call.returned]) > 10 * MEGABYTE:
        return call
    return call._replace(returned=copy_of(call.returned))
