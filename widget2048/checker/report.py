"""The outcome of a check: as data, as text, as a page, and as a failed assert."""

from __future__ import annotations

import dis
import sys
from dataclasses import dataclass, field
from itertools import takewhile
from operator import eq
from types import FrameType
from typing import TYPE_CHECKING, Any

from ..drawing.notice import Notice, Words, plain_text
from ..drawing.sheet import BAD, FAINT, GOOD, INK
from ..guard.ledger import ledger
from ..values.equality import same
from ..values.kinds import is_list
from ..values.text import brief, in_full
from .failure import Failure, Part
from .report_picture import draw_parts

if TYPE_CHECKING:
    from PIL.Image import Image

    from ..drawing.png import Bundle

PYTEST_REPR_LENGTH = 240  # pytest cuts the middle out of a longer one
SHOWN_AFTER, SHOWN_BEFORE = 200, 10_000  # characters of a value, around where it goes wrong


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found: truthy when passed, with a `score` from 0 to 1 and a `failure` or None.

    >>> from widget2048 import check, slide
    >>> print(check(slide))
    Passed: slide was right on every input.
    """

    exercise: str
    _score: float
    _failure: Failure | None
    _name: str = field(default="your function", compare=False)

    @property
    def score(self) -> float:
        ledger.heed(self)
        return self._score

    @property
    def failure(self) -> Failure | None:
        ledger.heed(self)
        return self._failure

    def __bool__(self) -> bool:
        __tracebackhide__ = True
        # nbgrader and Otter show only the exception, and a bare assert raises an empty one.
        if self.failure and _is_bare_assert(sys._getframe(1)):
            raise AssertionError(str(self))
        return self.failure is None

    def __str__(self) -> str:
        return self._text(with_message=True)

    def __repr__(self) -> str:
        failure = self._failure
        if not failure or not failure.parts:
            return f"<{self}>".replace("\n", " ")
        hint, _, convention = failure.hint.partition("\n")
        got = failure.mishap.tell() if failure.mishap else brief(failure.got)
        text = f"{self._name} failed. {hint}"
        given = [f"{x.label.capitalize()} {brief(x.value)}." for x in failure.parts if not x.other]
        for more in (convention, *given, f"Got: {got}.", f"Expected {brief(failure.expected)}."):
            if more and len(longer := f"{text} {more}") + 2 <= PYTEST_REPR_LENGTH:
                text = longer
        return f"<{text}>".replace("\n", " ")

    def _words(self, with_message: bool) -> list[Words]:
        failure = self._failure
        if not failure:
            return [Words(f"Passed: {self._name} was right on every input.", GOOD, "bold")]
        mishap, hint = failure.mishap, Words(f"Hint: {failure.hint}")
        if mishap and not failure.parts:
            if mishap.kind == "unwritten":
                return [Words(f"{self._name} {mishap.what}.", FAINT, "bold")]
            headline = Words(f"Failed: {self._name} {mishap.what}.", BAD, "bold")
            return [headline, Words(mishap.place, BAD, "code"), hint]
        width = max(len(part.label) for part in failure.parts) + 2
        values = (f"{part.label + ':':{width}}{_text_of(part)}" for part in failure.parts)
        share = f"{int(self._score * 100)}% of the inputs"
        return [
            Words(f"Failed: {self._name} was correct on {share}.", BAD, "bold"),
            Words("\n".join(values), INK, "code"),
            Words(f"Your function {mishap.tell(with_message)}" if mishap else "", BAD, "code"),
            hint,
            Words(failure.printed and f"Printed:\n{failure.printed}", FAINT, "code"),
            Words(failure.watch_line, INK, "code"),
        ]

    def _text(self, with_message: bool) -> str:
        if not self._failure:  # this text is promised, and names the exercise
            return f"Passed: {self.exercise} was right on every input."
        return plain_text(self._words(with_message))

    def notice(self) -> Notice:
        failure = self._failure
        picture = (failure.plot or draw_parts(failure.parts)) if failure else None
        return Notice(self._words(with_message=True), picture)

    def to_image(self) -> Image:
        """The report as a Pillow image, for slides."""
        from ..drawing.png import to_image

        return to_image(self.notice().as_picture(), scale=2)

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        # nbval compares this text, and Python words its errors anew from version to version.
        return self.notice().bundle(self._text(with_message=False))


def _text_of(part: Part) -> str:
    """A long value is cut short, but only after the place where it differs from the other."""
    text = in_full(part.value)
    place = _place_of_difference(part.value, *part.other) if part.other else 0
    start, end = max(0, place - SHOWN_BEFORE), place + SHOWN_AFTER
    return f"{'... ' if start else ''}{text[start:end]}{' ...' if end < len(text) else ''}"


def _place_of_difference(value: Any, other: Any) -> int:
    """Roughly how far into the value's text it lies."""
    if isinstance(value, dict) and isinstance(other, dict):
        value, other = list(value.items()), [(key, other.get(key)) for key in value]
    if not (is_list(value) and is_list(other)):
        alike = map(eq, in_full(value), in_full(other))
        return sum(takewhile(bool, alike))
    place = 1
    for mine, theirs in zip(value, other, strict=False):
        if not same(mine, theirs) or not same(theirs, mine):
            return place + _place_of_difference(mine, theirs)
        place += len(in_full(mine)) + 2
    return place


def _is_bare_assert(frame: FrameType) -> bool:
    """Whether the frame is about to raise an AssertionError with no message, if told False."""
    ahead = [i for i in dis.get_instructions(frame.f_code) if i.offset >= frame.f_lasti][:6]
    names = [i.opname for i in ahead if i.opname not in ("TO_BOOL", "NOT_TAKEN", "EXTENDED_ARG")]
    return (
        len(names) >= 3
        and names[0].startswith("POP_JUMP")
        and names[0].endswith("IF_TRUE")
        and names[1] in ("LOAD_ASSERTION_ERROR", "LOAD_COMMON_CONSTANT")
        and names[2] == "RAISE_VARARGS"
    )
