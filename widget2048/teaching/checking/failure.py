"""The one input that a report shows, with what was expected and what came of it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...drawing.graphics import Picture
from ...guard.functions import variable_of
from ...guard.problems import Mishap
from ...values.text import brief, call_text
from . import hints
from .exercise import Arguments, Exercise
from .trial import Miss

MAX_WATCH_LINE = 400


class Part(NamedTuple):
    """A value in a report. If it `is_compared`, the report shows where it differs from `other`."""

    label: str
    value: Any
    other: Any = None
    is_compared: bool = False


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
    """Make the failure of a function as such, as when it is not written yet."""
    return Failure(None, None, mishap.what, hints.mishap_hint(mishap), mishap=mishap)


def failure_of(miss: Miss, fn: object, exercise: Exercise, hint: str) -> Failure:
    """Make the failure of a function on one input."""
    case, mishap = miss.case, miss.call.mishap
    got = exercise.got(case, miss.call)
    if mishap:
        got = type(mishap.cause).__name__ if mishap.cause else mishap.what
    return Failure(
        given=exercise.given(case),
        expected=exercise.expected(case),
        got=got,
        hint=hint,
        direction=exercise.direction(case),
        mishap=mishap,
        parts=tuple(_parts_of(miss, exercise)),
        printed=miss.call.printed,
        watch_line=_watch_line(variable_of(fn), exercise.watched(case)),
    )


def _parts_of(miss: Miss, exercise: Exercise) -> list[Part]:
    """Choose the values to show: the input, what became of it, and the two results."""
    case, call = miss.case, miss.call
    expected, got = exercise.expected(case), exercise.got(case, call)
    parts = [Part(label, value) for label, value in exercise.labelled(case)]
    has_several_arguments = len(parts) > 1

    returned_nothing = got is None and not call.mishap
    if returned_nothing or not miss.has_wrong_result:
        for place in miss.changed:
            label = "changed to"
            if has_several_arguments:
                label = f"{exercise.parameters[place]} {label}"
            parts.append(Part(label, call.arguments[place], case.arguments[place], True))
    if call.mishap:
        parts.append(Part(exercise.expected_label, expected))
    elif miss.wrong:
        parts.append(Part(exercise.expected_label, expected, got, is_compared=True))
        parts.append(Part("got", got, expected, is_compared=True))
    return parts


def _watch_line(name: str, arguments: Arguments | None) -> str:
    """Give the line that shows an input step by step, or "" if it cannot be typed."""
    if not arguments:
        return ""
    in_brackets = call_text("", arguments)
    holds_an_object = "<" in in_brackets or "=" in in_brackets
    if holds_an_object or len(in_brackets) > MAX_WATCH_LINE:
        return ""
    if not name.isidentifier():
        name = "your_function"
    return f"watch({name}, {in_brackets.removeprefix('(')}  # shows this input line by line"
