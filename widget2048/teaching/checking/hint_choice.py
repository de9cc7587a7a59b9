"""Choose the most useful hint that is true of a miss."""

from collections.abc import Callable
from typing import Any

from ...guard.limits import Limits
from ...guard.session import run
from ...values.equality import same, shared_rows
from ...values.kinds import is_list
from ...values.text import brief
from . import hints
from .answers import NotAnAnswer
from .exercise import Exercise
from .shared_variables import SharedVariables
from .trial import RESERVE_STEPS, Miss, Trial

TeachersHint = str | Callable[[Any, Any, Any], str | None] | None


def hint_for(miss: Miss, trial: Trial, exercise: Exercise, teachers: TeachersHint) -> str:
    """Speak of the first of these that went wrong: the call, the input, the kind, the value."""
    case, call = miss.case, miss.call
    if call.mishap:
        never_began = isinstance(call.mishap.error, TypeError) and not call.mishap.place
        if never_began:
            return hints.arguments_hint(trial.fn, exercise.parameters) or "The call failed."
        return exercise.mishap_hint(case, call.mishap)

    got = exercise.got(case, call)
    if miss.changed and (got is None or not miss.wrong):
        place = miss.changed[0]
        name = f"input called {exercise.parameters[place]}" if len(case.arguments) > 1 else "input"
        return hints.changed_hint(name, call.arguments[place], returned_nothing=got is None)
    if isinstance(miss.wrong, NotAnAnswer):
        return str(miss.wrong)
    is_read_from_an_argument = exercise.in_place is True and got is not call.returned
    if is_read_from_an_argument and not trial.ever_changed_its_input:
        return hints.NOT_IN_PLACE
    return _hint_on_the_value(miss, exercise, teachers)


def _hint_on_the_value(miss: Miss, exercise: Exercise, teachers: TeachersHint) -> str:
    """Give the teacher's hint if there is one, and else ours."""
    ours = str(miss.wrong)
    if _sharing_does_harm(exercise.got(miss.case, miss.call), exercise.expected(miss.case)):
        ours = hints.SHARED_ROWS
    if not callable(teachers):
        return teachers or ours
    outcome = run(teachers, exercise.facts(miss.case, miss.call), Limits(RESERVE_STEPS))
    if outcome.mishap:  # the mark is already certain, so the student need not lose the report
        return f"{ours} (For the teacher: the exercise's hint {outcome.mishap.what}.)"
    return str(outcome.value or ours)


def _sharing_does_harm(got: Any, expected: Any) -> bool:
    """Say whether two rows are one list where they should differ."""
    if not is_list(expected):
        return False
    pairs = [(one, other) for one, other in shared_rows(got) if other < len(expected)]
    return any(not same(expected[one], expected[other]) for one, other in pairs)


def leftover_hint(
    miss: Miss, trial: Trial, exercise: Exercise, shared: SharedVariables
) -> str | None:
    """Blame the variables that outlive a call, but only if they really decide this result."""
    names = shared.changed()
    if not names:
        return None
    with shared.as_at_first():
        fresh_miss = trial.attempt(exercise, miss.case)
        # It still fails. But the leftover may be from before this check: then each call differs.
        if fresh_miss:
            first = brief(fresh_miss.call.returned), fresh_miss.call.arguments
            again = trial.call(exercise, miss.case)
            if same((brief(again.returned), again.arguments), first):
                return None
    return (
        f"An earlier call left something behind in {' or '.join(names)}, and it changed this "
        "result. A global variable or a default value is made once, and all calls share it."
    )
