"""What `check` found, and how that reads. A report is a plain value."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...drawing.sheet import BAD, FAINT, GOOD, INK
from ...values.text import brief, count
from .failure import Failure
from .long_values import around_the_difference
from .notice import Notice, Words, plain_text
from .report_picture import draw_parts

if TYPE_CHECKING:
    from PIL.Image import Image

    from ...drawing.png import Bundle

PYTEST_REPR_LENGTH = 240  # pytest cuts the middle out of a longer one


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. It counts as true if the function passed, and `print` gives its words.

    Attributes:
        score: The share of the inputs that were right, among those that were tried, from 0 to 1.
            It is 0 after a forbidden name, too high a cost, or a check that ran out of time.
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
    stopped_after: int | None = field(default=None, compare=False)  # inputs, if not all were tried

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
        picture = report.failure.plot or draw_parts(report.failure.parts)
    return Notice(_words(report, with_message=True), picture)


def _text(report: Report, with_message: bool) -> str:
    if report.failure is None:  # this text is promised, and names the exercise
        return f"Passed: {report.exercise} was right on every input."
    return plain_text(_words(report, with_message))


def _words(report: Report, with_message: bool) -> list[Words]:
    failure, name = report.failure, report.function
    if failure is None:
        return [Words(f"Passed: {name} was right on every input.", GOOD, "bold")]
    mishap = failure.mishap
    hint = Words(f"Hint: {failure.hint}")
    if mishap and not failure.parts:
        if mishap.kind == "unwritten":
            return [Words(f"{name} {mishap.what}.", FAINT, "bold")]
        headline = Words(f"Failed: {name} {mishap.what}.", BAD, "bold")
        return [headline, Words(mishap.place, BAD, "code"), hint]

    words = [Words(_headline(report), BAD, "bold"), Words(_values(failure), INK, "code")]
    if mishap:
        words.append(Words(f"Your function {mishap.describe(with_message)}", BAD, "code"))
    words.append(hint)
    if failure.printed:
        words.append(Words(f"Printed:\n{failure.printed}", FAINT, "code"))
    words.append(Words(failure.watch_line, INK, "code"))
    return words


def _headline(report: Report) -> str:
    start = f"Failed: {report.function} was correct on"
    if report.stopped_after is None:
        return f"{start} {int(report.score * 100)}% of the inputs."
    right = round(report.score * report.stopped_after)
    return f"{start} {right} of {count(report.stopped_after, 'input')}. The rest were not tried."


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
    got = failure.mishap.describe() if failure.mishap else brief(failure.got)
    sentences += [f"Got: {got}.", f"Expected {brief(failure.expected)}."]

    text = f"{report.function} failed. {hint}"
    for sentence in sentences:
        if len(f"<{text} {sentence}>") <= PYTEST_REPR_LENGTH:
            text = f"{text} {sentence}"
    return text
