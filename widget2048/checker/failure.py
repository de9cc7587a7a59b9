"""From an input that went wrong to a Failure, with the most useful hint that is true."""

from collections.abc import Callable
from typing import Any

from ..guard.guard import Guard
from ..guard.mishaps import Mishap
from ..values.equality import same, shares_rows
from ..values.kinds import is_list
from . import hints
from .exercises import symptoms
from .exercises.answers import NotAnAnswer
from .report import Failure
from .trial import RESERVE_STEPS, Convention, InputChanged, Miss, Trial

TeachersHint = str | Callable[[Any, Any, Any], str | None] | None


def failure_of_the_whole(mishap: Mishap) -> Failure:
    """For a fault that belongs to no one input."""
    return Failure(None, None, mishap.what, hints.mishap_hint(mishap), _mishap=mishap)


def failure_of(miss: Miss, trial: Trial, convention: Convention, hint: TeachersHint) -> Failure:
    arguments = tuple(trial.shown(given, convention) for given in miss.case.arguments)
    direction = arguments[1] if trial.exercise.style.has_direction else None
    given = arguments[0] if direction or len(arguments) == 1 else arguments
    expected = trial.shown(miss.case.expected, convention)

    if miss.mishap:
        text = _mishap_hint(miss, miss.mishap, trial)
    elif isinstance(miss.wrong, NotAnAnswer):
        text = str(miss.wrong)
    elif convention.in_place and is_list(expected) and not trial.ever_changed_its_input:
        text = hints.NOT_IN_PLACE
    else:
        text = hints.SHARED_ROWS if _has_shared_rows(miss) else str(miss.wrong)
        text = _teachers(hint, text, given, expected, miss.got)
    changed = miss.wrong.now if isinstance(miss.wrong, InputChanged) else None
    return Failure(
        given, expected, miss.got, text, direction, miss.mishap, miss.printed, arguments, changed
    )


def _has_shared_rows(miss: Miss) -> bool:
    """Only where it does harm: rows that are one list should not all be alike."""
    expected = miss.case.expected
    return is_list(expected) and any(
        max(one, other) < len(expected) and not same(expected[one], expected[other])
        for one, other in shares_rows(miss.got)
    )


def _mishap_hint(miss: Miss, mishap: Mishap, trial: Trial) -> str:
    style, arguments = trial.exercise.style, miss.case.arguments
    if isinstance(mishap.error, TypeError) and not mishap.place:
        names = style.parameters[: len(arguments) + style.on_canvas]
        return hints.arguments_hint(trial.guard.fn, names) or "The call itself failed."
    hint = hints.mishap_hint(mishap)
    is_full = style.many_answers and arguments[0] == miss.case.expected
    if is_full and mishap.kind in ("error", "endless", "recursion"):
        return f"{symptoms.FULL_BOARD_HINT} {hint}"
    return hint


def _teachers(hint: TeachersHint, usual: str, *facts: Any) -> str:
    if not callable(hint):
        return hint or usual
    text, mishap = Guard(hint, RESERVE_STEPS).call(*facts)
    if mishap:  # the mark is already certain, so the student need not lose the report
        return f"{usual} (For the teacher: the exercise's hint {mishap.what}.)"
    return str(text) if text else usual
