"""What `check` found, and how that reads. A report is a plain value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from ...drawing.cells import MAX_DRAWN, as_tiles, differing, holds_tiles
from ...drawing.graphics import Picture
from ...drawing.sheet import BAD, FAINT, GOOD, INK, Sheet, Tiles
from ...guard.functions import variable_of
from ...guard.problems import Problem
from ...values.equality import same
from ...values.kinds import is_array, is_board, is_list
from ...values.text import brief, call_text, in_full
from . import hints
from .array_hints import as_array
from .exercise import Arguments, Exercise
from .notice import Notice, Paragraph, plain_text
from .trial import FailedCase

if TYPE_CHECKING:
    from PIL.Image import Image

    from ...drawing.png import Bundle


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
    problem: Problem | None = field(default=None, compare=False)
    parts: tuple[Part, ...] = field(default=(), compare=False)  # none, if no one input is at fault
    printed: str = field(default="", compare=False)
    watch_line: str = field(default="", compare=False)
    are_tiles: bool = field(default=False, compare=False)
    plot: Picture | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return (
            f"Failure(given={brief(self.given)}, expected={brief(self.expected)}, "
            f"got={brief(self.got)}, hint={self.hint!r}, direction={self.direction!r})"
        )


def failure_of_the_whole(problem: Problem, hint: str = "") -> Failure:
    """Make the failure of a function as such, as when it is not written yet."""
    return Failure(None, None, problem.what, hint or hints.problem_hint(problem), problem=problem)


def failure_of(failed: FailedCase, fn: object, exercise: Exercise, hint: str) -> Failure:
    """Make the failure of a function on one input."""
    case, problem = failed.case, failed.call.problem
    got = exercise.got(case, failed.call)
    if problem:
        got = type(problem.cause).__name__ if problem.cause else problem.what
    return Failure(
        given=exercise.given(case),
        expected=exercise.expected(case),
        got=got,
        hint=hint,
        direction=exercise.direction(case),
        problem=problem,
        parts=tuple(_parts_of(failed, exercise)),
        printed=failed.call.printed,
        watch_line=_watch_line(variable_of(fn), exercise.watched(case)),
        are_tiles=exercise.is_about_tiles,
    )


def _parts_of(failed: FailedCase, exercise: Exercise) -> list[Part]:
    """Choose the values to show: the input, what became of it, and the two results."""
    case, call = failed.case, failed.call
    expected, got = exercise.expected_to_show(case), exercise.got(case, call)
    parts = [Part(label, value) for label, value in exercise.labelled(case)]
    has_several_arguments = len(parts) > 1

    returned_nothing = got is None and not call.problem
    if returned_nothing or not failed.has_wrong_result:
        for place in failed.changed:
            label = "changed to"
            if has_several_arguments:
                label = f"{exercise.parameters[place]} {label}"
            parts.append(Part(label, call.arguments[place], case.arguments[place], True))
    if call.problem:
        parts.append(Part(exercise.expected_label, expected))
    elif failed.wrong:
        parts.append(Part(exercise.expected_label, expected, got, is_compared=True))
        parts.append(Part("got", got, expected, is_compared=True))
        if returns := exercise.hidden_return(case, call):
            parts.append(Part("with the return value", returns[0]))
            parts.append(Part("yours returned", returns[1]))
    return parts


def _watch_line(name: str, arguments: Arguments | None) -> str:
    """Give the line that shows an input step by step, or "" if it cannot be typed."""
    if not arguments:
        return ""
    in_brackets = call_text("", arguments)
    holds_an_object = "<" in in_brackets or "=" in in_brackets.replace(" dtype=", "")
    if holds_an_object or len(in_brackets) > MAX_WATCH_LINE:
        return ""
    if not name.isidentifier():
        name = "your_function"
    return f"watch({name}, {in_brackets.removeprefix('(')}  # shows this input line by line"


# The report, in words.


PYTEST_REPR_LENGTH = 240  # pytest cuts the middle out of a longer one


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. It counts as true if the function passed, and `print` gives its words.

    Attributes:
        score: The share of the inputs that were right, from 0 to 1. It is 0 after a forbidden name
            or too high a cost, and where the check gave up before it had tried every input.
        failure: `None`, or the simplest input that went wrong. That has `given`, `expected`, `got`
            and `hint`, and for the exercise `"move"` also `direction`.

    Examples:
        >>> from widget2048 import check, slide
        >>> print(check(slide))
        Passed: slide was right on every input.
        >>> report = check(lambda row: row)
        >>> bool(report), report.failure.given
        (False, [0, 2, 0, 0])
    """

    exercise: str
    score: float
    failure: Failure | None
    function: str = field(default="your function", compare=False)
    tried_all: bool = field(default=True, compare=False)

    def __bool__(self) -> bool:
        return self.failure is None

    def __str__(self) -> str:
        return _text(self._shown(), with_message=True)

    def __repr__(self) -> str:
        return f"<{_one_line(self._shown())}>".replace("\n", " ")

    def _shown(self) -> Report:
        """Give the report to put in words. For an audited one, that must not count as asking."""
        return self

    def to_image(self) -> Image:
        """Give the report as a Pillow image, for slides.

        Examples:
            >>> from widget2048 import check, slide
            >>> check(slide, lengths=[2]).to_image().mode
            'RGB'
        """
        from ...drawing.png import to_image

        return to_image(notice_of(self._shown()).as_picture(), scale=2)

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        # nbval compares this text, and Python words its errors anew from version to version.
        text = _text(self._shown(), with_message=False)
        return notice_of(self._shown()).bundle(text)


def notice_of(report: Report) -> Notice:
    """Give a report's words, with a picture where one helps."""
    picture = None
    if report.failure:
        picture = report.failure.plot or draw_parts(report.failure.parts, report.failure.are_tiles)
    return Notice(_words(report, with_message=True), picture)


def _text(report: Report, with_message: bool) -> str:
    if report.failure is None:  # this text is promised, and names the exercise
        return f"Passed: {report.exercise} was right on every input."
    return plain_text(_words(report, with_message))


def _words(report: Report, with_message: bool) -> list[Paragraph]:
    failure, name = report.failure, report.function
    if failure is None:
        return [Paragraph(f"Passed: {name} was right on every input.", GOOD, "bold")]
    problem = failure.problem
    hint = Paragraph(f"Hint: {failure.hint}")
    if problem and not failure.parts:
        if problem.kind == "unwritten":
            return [Paragraph(f"{name} {problem.what}.", FAINT, "bold")]
        headline = Paragraph(f"Failed: {name} {problem.what}.", BAD, "bold")
        return [headline, Paragraph(problem.place, BAD, "code"), hint]

    words = [Paragraph(_headline(report), BAD, "bold"), Paragraph(_values(failure), INK, "code")]
    if problem:
        words.append(Paragraph(f"Your function {problem.describe(with_message)}", BAD, "code"))
    words.append(hint)
    if failure.printed:
        words.append(Paragraph(f"Printed:\n{failure.printed}", FAINT, "code"))
    words.append(Paragraph(failure.watch_line, INK, "code"))
    return words


def _headline(report: Report) -> str:
    if not report.tried_all:
        return f"Failed: {report.function} had to be stopped, so not every input was tried."
    return f"Failed: {report.function} was correct on {int(report.score * 100)}% of the inputs."


def _values(failure: Failure) -> str:
    """Give a line for each value, with the values below each other."""
    width = max(len(part.label) for part in failure.parts) + len(": ")
    lines = [f"{part.label}:".ljust(width) + around_the_difference(part) for part in failure.parts]
    return "\n".join(lines)


def _one_line(report: Report) -> str:
    """Give the hint, and as much more as pytest will show of a failed assert."""
    failure = report.failure
    if failure is None or not failure.parts:
        return _text(report, with_message=True)
    hint, _, convention = failure.hint.partition("\n")
    sentences = [convention] if convention else []
    for part in failure.parts:
        if not part.is_compared:
            sentences.append(f"{part.label.capitalize()} {brief(part.value)}.")
    got = failure.problem.describe() if failure.problem else brief(failure.got)
    sentences += [f"Got: {got}.", f"Expected {brief(failure.expected)}."]

    text = f"{report.function} failed. {hint}"
    for sentence in sentences:
        if len(f"<{text} {sentence}>") <= PYTEST_REPR_LENGTH:
            text = f"{text} {sentence}"
    return text


# A long value is cut short, but not before the place where it goes wrong.


SHOWN_BEFORE = 10_000  # characters
SHOWN_AFTER = 200


def around_the_difference(part: Part) -> str:
    """Give a value's text, up to a little after the place where it differs from the other."""
    text = in_full(part.value)
    place = _place_of_difference(part.value, part.other) if part.is_compared else 0
    start = max(0, place - SHOWN_BEFORE)
    end = place + SHOWN_AFTER
    shown = text[start:end]
    if start > 0:
        shown = f"... {shown}"
    if end < len(text):
        shown = f"{shown} ..."
    return shown


def _place_of_difference(value: Any, other: Any) -> int:
    """Give roughly how far into the value's text the first difference lies."""
    if isinstance(value, dict) and isinstance(other, dict):
        other = [(key, other.get(key)) for key in value]
        value = list(value.items())
    if not is_list(value) or not is_list(other):
        return _characters_alike(in_full(value), in_full(other))
    place = len("[")
    for mine, theirs in zip(value, other, strict=False):
        if not same(mine, theirs) or not same(theirs, mine):  # `same` is kinder to its first value
            return place + _place_of_difference(mine, theirs)
        place += len(in_full(mine)) + len(", ")
    return place


def _characters_alike(one: str, other: str) -> int:
    for place, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return place
    return min(len(one), len(other))


# The values as rows and boards, with the cells that differ marked.


WIDTH = 440


def draw_parts(parts: Sequence[Part], are_tiles: bool) -> Picture | None:
    """Draw the values of a report, or give None if none is the clearer for being drawn."""
    sheet = Sheet(WIDTH)
    drawings = [part for part in parts if hasattr(part.value, "picture")]  # of the exercise "draw"
    if drawings:
        sheet.pictures([(part.label, part.value.picture()) for part in drawings])
        return sheet.picture()

    parts = [part for part in parts if _is_drawable(part.value)]
    if not parts:
        return None
    are_tiles &= all(holds_tiles(part.value) for part in parts if part.label != "got")
    drawn = [_as_tiles(part, are_tiles) for part in parts]
    if any(is_board(part.value) for part in parts):
        sheet.boards(drawn)
    else:
        for row in drawn:
            sheet.row(row)
    return sheet.picture()


def _as_tiles(part: Part, are_tiles: bool) -> Tiles:
    """Give a value's cells. In the student's result, those that are wrong are marked."""
    rows = as_tiles(part.value, are_tiles) or []
    expected = as_tiles(part.other, are_tiles) if part.label == "got" else None
    wrong = differing(rows, expected) if expected else set()
    shapes = _shapes_that_differ(part)
    if not shapes:
        return Tiles(rows, part.label, wrong, BAD)
    shape, other_shape = shapes
    if expected and len(shape) != len(other_shape):
        wrong = differing(rows, [])  # no cell is where it should be
    return Tiles(rows, f"{part.label} {shape}", wrong, BAD)


def _shapes_that_differ(part: Part) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """Give an array's shape and the other's. The cells of (3,) and (1, 3) look just the same."""
    if not part.is_compared or not (is_array(part.value) or is_array(part.other)):
        return None
    array, other = as_array(part.value), as_array(part.other)
    if array is None or other is None or array.shape == other.shape:
        return None
    return array.shape, other.shape


def _is_drawable(value: Any) -> bool:
    """Say whether this is a short row or a small board. The words hold any other value whole."""
    if not is_list(value) or len(value) > MAX_DRAWN:
        return False
    cells = [x for row in value for x in islice(row, MAX_DRAWN)] if is_board(value) else value
    return not any(is_list(x) or (isinstance(x, str) and not x.isascii()) for x in cells)
