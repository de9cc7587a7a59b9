"""Try a student's function on many inputs, and report the simplest one that it gets wrong."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from ..guard.functions import name_of, require_function
from ..values.arguments import true_or_false, whole_number
from ..values.kinds import is_series
from ..values.text import brief
from .bans import Lookout, read_forbidden
from .exercises.inputs import Case
from .exercises.table import EXERCISES, Exercise
from .failure import TeachersHint, failure_of, failure_of_the_whole
from .model_exercise import own_exercise
from .report import Report
from .trial import Convention, Miss, Trial, as_it_is_now, guard_for
from .variants import other_convention

MAX_LENGTH = 12
MAX_RUNAWAYS = 20  # after so many endless calls, the inputs not yet tried count as failed


def check(
    fn: Callable[..., Any],
    exercise: str | Callable[..., Any] = "slide",
    *,
    lengths: Iterable[int] = range(7),
    empty: int | None = 0,
    in_place: bool = False,
    inputs: str | Iterable[Any] | None = None,
    hint: TeachersHint = None,
    forbid: Iterable[str] = (),
) -> Report:
    """Test a student's function. The report is truthy when it passed.

    >>> report = check(lambda row: sorted(row, reverse=True), "remove_zeros")
    >>> report.failure.given, report.failure.got
    ([2, 4, 0, 0], [4, 2, 0, 0])
    >>> report.failure.hint
    'The tiles changed order. They slide along, and never pass each other.'

    The exercise may also be a function of the teacher's, which gives the expected results.

    >>> check(lambda row: row[::-1], sorted, inputs=[[2, 1], [1, 2]]).failure.given
    [1, 2]
    """
    require_function(fn, "The first argument of check")
    convention = _read_convention(lengths, empty, in_place)
    forbidden = read_forbidden(forbid)
    if not (hint is None or isinstance(hint, str) or callable(hint)):
        raise TypeError(f"hint must be a text or a function, not {brief(hint)}.")
    chosen = _read_exercise(exercise, inputs, convention)
    cases = list(chosen.cases(convention.lengths))
    if not cases:
        raise ValueError(f"lengths={list(convention.lengths)} leaves nothing to try.")

    # A student has never heard of the teacher's model, so that exercise takes the answer's name.
    answers_name = name_of(fn) if name_of(fn).isidentifier() else "your function"
    title = answers_name if chosen.own else chosen.name
    style = replace(chosen.style, function=name_of(fn))
    lookout = Lookout(fn, forbidden)
    given = [case.arguments for case in cases]
    trial = Trial(guard_for(fn, given, lookout.observe if forbidden else None), chosen)
    with trial.guard.session(trial.printed, seed=0):
        run = _Run(trial, cases, convention)
        first = run.first
        if not run.is_unwritten and (fault := lookout.found() or run.timed_out):
            return Report(title, 0, failure_of_the_whole(fault), style)
        if first is None:
            return Report(title, 1.0, None, style)
        failure = failure_of(first, trial, convention, hint)
        if not run.is_unwritten and not run.spent:
            has_lengths = inputs is None or isinstance(inputs, str)
            if other := other_convention(trial, run.failed + run.others, convention, has_lengths):
                failure = replace(failure, hint=f"{failure.hint}\n{other}")
    return Report(title, run.passed / len(cases), failure, style)


class _Run:
    """Every input in turn, for as long as that is worth the wait."""

    def __init__(self, trial: Trial, cases: list[Case], convention: Convention) -> None:
        self.first: Miss | None = None
        self.failed: list[Case] = []
        self.others: list[Case] = []
        self.passed = runaways = 0
        self.spent, self.timed_out = False, None
        for number, case in enumerate(cases):
            miss = trial.attempt(case, convention, trial.exercise.judge)
            if miss is None:
                self.others.append(case)
                self.passed += 1
                continue
            self.failed.append(case)
            self.first = self.first or replace(miss, got=as_it_is_now(miss.got))
            kind = miss.mishap.kind if miss.mishap else None
            if kind in ("sleep", "slow") and not runaways:
                self.timed_out = miss.mishap
            runaways += kind in ("endless", "recursion")
            self.spent = trial.guard.budget.is_spent(miss.mishap)
            if self.spent or runaways >= MAX_RUNAWAYS:
                self.others += cases[number + 1 :]
                break

    @property
    def is_unwritten(self) -> bool:
        mishap = self.first and self.first.mishap
        return bool(mishap and mishap.kind == "unwritten" and not self.passed)


def _read_convention(lengths: Any, empty: Any, in_place: Any) -> Convention:
    if empty is not None and (type(empty) is not int or empty != 0):
        raise ValueError(f"empty must be 0 or None, not {brief(empty)}.")
    if not is_series(lengths) and not isinstance(lengths, set):
        raise TypeError(f"lengths must be a list such as [4], not {brief(lengths)}.")
    chosen = sorted({whole_number(length, "A length", 0, MAX_LENGTH) for length in lengths})
    return Convention(tuple(chosen), empty, true_or_false(in_place, "in_place"))


def _read_exercise(exercise: object, inputs: Any, convention: Convention) -> Exercise:
    if callable(exercise):
        return own_exercise(exercise, "rows" if inputs is None else inputs, convention)
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        raise ValueError(
            f"{brief(exercise)} is not an exercise. Choose {', '.join(EXERCISES)}, "
            "or give a function that solves your own."
        )
    if inputs is not None:
        raise ValueError(f"{exercise!r} has its own inputs. inputs= goes with a model function.")
    return EXERCISES[exercise]
