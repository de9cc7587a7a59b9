"""From an input that went wrong to a Failure, with the most useful hint that is true."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..drawing.graphics import Picture
from ..guard.functions import variable_of
from ..guard.guard import Guard
from ..guard.mishaps import Mishap
from ..guard.reach import Lasting
from ..values.equality import same, shares_rows
from ..values.kinds import is_list
from ..values.text import brief, call_text
from . import hints
from .answers import NotAnAnswer
from .exercise import Exercise
from .trial import RESERVE_LINES, Miss, Trial

MAX_WATCH_LINE = 400

TeachersHint = str | Callable[[Any, Any, Any], str | None] | None


class Part(NamedTuple):
    """A value in a report. If it has an `other`, the report shows where the two differ."""

    label: str
    value: Any
    other: tuple[Any, ...] = ()


@dataclass(frozen=True, repr=False)
class Failure:
    """The simplest input that went wrong. `direction` goes with the exercise "move"."""

    given: Any
    expected: Any
    got: Any
    hint: str
    direction: str | None = None
    mishap: Mishap | None = field(default=None, compare=False)
    parts: tuple[Part, ...] = field(default=(), compare=False)  # none, if no one input is at fault
    printed: str = field(default="", compare=False)
    watch_line: str = field(default="", compare=False)
    plot: Picture | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return (
            f"Failure(given={brief(self.given)}, expected={brief(self.expected)}, "
            f"got={brief(self.got)}, hint={self.hint!r}, direction={self.direction!r})"
        )


def failure_of_the_whole(mishap: Mishap) -> Failure:
    return Failure(None, None, mishap.what, hints.mishap_hint(mishap), mishap=mishap)


def failure_of(miss: Miss, trial: Trial, exercise: Exercise, hint: str) -> Failure:
    case, outcome, mishap = miss.case, miss.outcome, miss.outcome.mishap
    expected, got = exercise.expected(case), exercise.got(case, outcome)
    parts = [Part(*labelled) for labelled in exercise.labelled(case)]
    if not miss.has_wrong_result or (got is None and not mishap):
        for n in miss.changed:
            name = f"{exercise.parameters[n]} " if len(parts) > 1 else ""
            parts.append(Part(f"{name}changed to", outcome.arguments[n], (case.arguments[n],)))
    if mishap:
        got = type(mishap.error).__name__ if mishap.kind == "error" else mishap.what
        parts.append(Part(exercise.expected_label, expected))
    elif miss.wrong:
        parts += [Part(exercise.expected_label, expected, (got,)), Part("got", got, (expected,))]
    given, direction = exercise.given(case), exercise.direction(case)
    line = _watch_line(variable_of(trial.guard.fn), exercise.watched(case))
    return Failure(given, expected, got, hint, direction, mishap, (*parts,), outcome.printed, line)


def _watch_line(name: str, arguments: tuple[Any, ...] | None) -> str:
    name = name if name.isidentifier() else "your_function"
    call = call_text("", arguments or ())
    if not arguments or len(call) > MAX_WATCH_LINE or "<" in call or "=" in call:
        return ""  # it is too long, or holds an object that cannot be typed
    return f"watch({name}, {call[1:]}  # shows this input line by line"


def hint_for(miss: Miss, trial: Trial, exercise: Exercise, teachers: TeachersHint) -> str:
    case, outcome, mishap = miss.case, miss.outcome, miss.outcome.mishap
    expected, got = exercise.expected(case), exercise.got(case, outcome)
    if mishap and isinstance(mishap.error, TypeError) and not mishap.place:
        return hints.arguments_hint(trial.guard.fn, exercise.parameters) or "The call failed."
    if mishap:
        return exercise.mishap_hint(case, mishap)
    if miss.changed and (not miss.wrong or got is None):
        place = miss.changed[0]
        name = f"input {exercise.parameters[place]}" if len(case.arguments) > 1 else "input"
        return hints.changed_hint(name, outcome.arguments[place], got is None)
    if isinstance(miss.wrong, NotAnAnswer):
        return str(miss.wrong)
    if (
        exercise.in_place is True
        and got is not outcome.returned
        and not trial.ever_changed_its_input
    ):
        return hints.NOT_IN_PLACE
    usual = hints.SHARED_ROWS if _sharing_does_harm(got, expected) else str(miss.wrong)
    if not callable(teachers):
        return teachers or usual
    text, mishap = Guard(teachers, RESERVE_LINES).call(*exercise.facts(case, outcome))
    if mishap:  # the mark is already certain, so the student need not lose the report
        return f"{usual} (For the teacher: the exercise's hint {mishap.what}.)"
    return str(text) if text else usual


def _sharing_does_harm(got: Any, expected: Any) -> bool:
    return is_list(expected) and any(
        max(one, other) < len(expected) and not same(expected[one], expected[other])
        for one, other in shares_rows(got)
    )


def leftover_hint(miss: Miss, trial: Trial, exercise: Exercise, lasting: Lasting) -> str | None:
    """Only if the variables that outlive a call really decide what this input gives."""
    if not (names := lasting.changed()):
        return None
    with lasting.as_at_first():
        first = trial.attempt(exercise, miss.case)
        if first:  # it may have been left before this check began
            before = brief(first.outcome.returned), first.outcome.arguments
            again = trial.call(exercise, miss.case)
            if same((brief(again.returned), again.arguments), before):
                return None
    return (
        f"An earlier call left something behind in {' or '.join(names)}, and it changed this "
        "result. A global variable or a default value is made once, and all calls share it."
    )
