"""Try a student's function on many inputs, and report the simplest one that it gets wrong."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from ..guard.functions import name_of, require_function
from ..guard.ledger import ledger
from ..guard.reach import Lasting
from ..values.text import brief
from .ban_names import read_forbidden
from .bans import Lookout
from .costs import too_costly
from .exercise import Exercise, InPlace
from .failure import TeachersHint, failure_of, failure_of_the_whole, hint_for, leftover_hint
from .growth import read_growth
from .model_exercise import Accept
from .options import read_exercise
from .report import Report
from .trial import Trial
from .variants import other_convention


def check(
    fn: Callable[..., Any],
    exercise: str | Callable[..., Any] = "slide",
    *,
    lengths: Iterable[int] | None = None,
    empty: int | None = 0,
    in_place: InPlace = False,
    inputs: str | Iterable[Any] | Callable[[int], Iterable[Any]] | None = None,
    hint: TeachersHint = None,
    forbid: Iterable[str] = (),
    accept: Accept | None = None,
    growth: str | None = None,
    memory: str | None = None,
) -> Report:
    """Test a student's function. The report is truthy when it passed.

    >>> report = check(lambda row: sorted(row, reverse=True), "remove_zeros")
    >>> report.failure.given, report.failure.got
    ([2, 4, 0, 0], [4, 2, 0, 0])
    >>> report.failure.hint
    'The tiles changed order. They slide along, and never pass each other.'

    The exercise may also be a function of the teacher's, which gives the expected results.

    >>> check(lambda values: values[::-1], sorted, inputs="lists").failure.given
    [0, 1]
    """
    require_function(fn, "The first argument of check")
    if not (hint is None or isinstance(hint, str) or callable(hint)):
        raise TypeError(f"hint must be a text or a function, not {brief(hint)}.")
    lookout = Lookout(fn, read_forbidden(forbid, fn, exercise), exercise)
    chosen = read_exercise(exercise, inputs, lengths, empty, in_place, accept)
    growth = None if growth is None else read_growth(growth, "growth")
    memory = None if memory is None else read_growth(memory, "memory")
    if (growth or memory) and not chosen.of_size:
        raise ValueError("growth= and memory= need inputs of any size: a name, or a function.")
    report = _verdict(fn, chosen, lookout, hint, exercise if isinstance(exercise, str) else None)
    if chosen.of_size and (growth or memory) and report.failure is None:
        failure = too_costly(fn, chosen.of_size, growth, memory)
        report = replace(report, _score=0, _failure=failure) if failure else report
    ledger.add_report(report)
    return report


def _verdict(
    fn: Callable[..., Any],
    chosen: Exercise,
    lookout: Lookout,
    hint: TeachersHint,
    title: str | None,
) -> Report:
    # A student has never heard of the teacher's model, so that exercise takes the answer's name.
    name = name_of(fn) if name_of(fn).isidentifier() else "your function"
    title = title or name
    trial, lasting = Trial(fn, lookout.observe if lookout.names else None), Lasting(fn)
    with trial.guard.session(trial.printed, seed=0):
        run = trial.run(chosen)
        miss, score = run.shown, len(run.passed) / len(chosen.cases)
        mishap = miss and miss.outcome.mishap
        if mishap and mishap.kind == "unwritten" and not run.passed:
            return Report(title, 0, failure_of_the_whole(mishap), name)
        if fault := lookout.found() or run.timed_out:
            return Report(title, 0, failure_of_the_whole(fault), name)
        if not miss:
            return Report(title, 1.0, None, name)
        text = hint_for(miss, trial, chosen, hint)
        if not run.ran_away:
            if leftover := leftover_hint(miss, trial, chosen, lasting):
                text = leftover
            elif other := other_convention(trial, chosen, run.failed + run.passed):
                text = f"{text}\n{other}"
        return Report(title, score, failure_of(miss, trial, chosen, text), name)
