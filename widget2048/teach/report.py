"""The outcome of a check: as data, as text, as a picture, and as a failed assert."""

from __future__ import annotations

import dis
import sys
from dataclasses import dataclass, field
from types import FrameType
from typing import TYPE_CHECKING, Any

from ..drawing.graphics import Picture
from ..drawing.sheet import BAD, FAINT, GOOD, MARK, Sheet, Tiles
from ..guard.mishaps import Mishap
from ..reading.wording import brief
from .values import as_tiles, differing

if TYPE_CHECKING:
    from ..drawing.png import Bundle

PYTEST_REPR_LENGTH = 240  # pytest cuts the middle out of a longer one


@dataclass(frozen=True)
class Failure:
    """The simplest input that went wrong. `direction` goes with the exercise "move"."""

    given: Any
    expected: Any
    got: Any
    hint: str
    direction: str | None = None
    _mishap: Mishap | None = field(default=None, repr=False, compare=False)
    _printed: str = field(default="", repr=False, compare=False)


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found: truthy when passed, with a `score` from 0 to 1 and a `failure` or None.

    >>> from widget2048 import check, slide
    >>> print(check(slide))
    Passed: slide was right on every input.
    """

    exercise: str
    score: float
    failure: Failure | None

    def __bool__(self) -> bool:
        __tracebackhide__ = True
        # nbgrader and Otter show only the exception, and a bare assert raises an empty one.
        if self.failure and _is_bare_assert(sys._getframe(1)):
            raise AssertionError(str(self))
        return self.failure is None

    def __str__(self) -> str:
        return self._text(with_message=True)

    def __repr__(self) -> str:
        if not self.failure or self._unwritten:
            return f"<{self._headline}>"
        failure = self.failure
        way = f" {failure.direction}" if failure.direction else ""
        text = f"{self.exercise}{way} failed. {failure.hint}"
        got = failure._mishap.tell().replace("\n", " ") if failure._mishap else brief(failure.got)
        for label, value in [
            ("Given", failure.given),
            ("Got:", got),
            ("Expected", failure.expected),
        ]:
            if len(longer := f"{text} {label} {value}.") + 2 <= PYTEST_REPR_LENGTH:
                text = longer
        return f"<{text}>"

    @property
    def _unwritten(self) -> bool:
        mishap = self.failure and self.failure._mishap
        return bool(mishap and mishap.kind == "unwritten" and not self.score)

    @property
    def _headline(self) -> str:
        if not self.failure:
            return f"Passed: {self.exercise} was right on every input."
        if self._unwritten and self.failure._mishap:
            return f"{self.exercise} {self.failure._mishap.what}."
        return f"Failed: {self.exercise} was right on {int(self.score * 100)}% of the inputs."

    def _parts(self, failure: Failure) -> list[tuple[str, Any]]:
        given = f"given, {failure.direction}" if failure.direction else "given"
        expected = "one right answer" if self.exercise == "spawn" else "expected"
        parts = [(given, failure.given), (expected, failure.expected)]
        return parts if failure._mishap else [*parts, ("got", failure.got)]

    def _text(self, with_message: bool) -> str:
        failure = self.failure
        if not failure or self._unwritten:
            return self._headline
        parts = self._parts(failure)
        width = max(len(label) for label, _ in parts) + 2
        lines = [self._headline, *(f"{label + ':':{width}}{brief(x)}" for label, x in parts)]
        if failure._mishap:
            lines.append(f"Your function {failure._mishap.tell(with_message)}")
        lines.append(f"Hint: {failure.hint}")
        if failure._printed:
            lines.append(f"Printed:\n{failure._printed}")
        return "\n".join(lines)

    def _picture(self) -> Picture:
        sheet, failure = Sheet(), self.failure
        sheet.write(self._headline, FAINT if self._unwritten else BAD if failure else GOOD, "bold")
        if not failure or self._unwritten:
            return sheet.picture()
        drawn, written = [], []
        reference = as_tiles(failure.given if self.exercise == "spawn" else failure.expected)
        for label, value in self._parts(failure):
            rows = as_tiles(value)
            if rows is None or (label == "got" and (not reference or _is_mixed(value))):
                written.append(f"{label}: {brief(value)}")
            else:
                marked = differing(rows, reference) if label == "got" and reference else ()
                drawn.append(Tiles(rows, label, marked, MARK if self.exercise == "spawn" else BAD))
        if self.exercise in ("move", "spawn", "is_over"):
            sheet.boards(drawn)
        else:
            for tiles in drawn:
                sheet.row(tiles)
        sheet.write("\n".join(written), face="code", size=14)
        if failure._mishap:
            sheet.write(f"Your function {failure._mishap.tell()}", BAD, "code", 13)
        sheet.write(f"Hint: {failure.hint}")
        if failure._printed:
            sheet.write(f"Printed:\n{failure._printed}", FAINT, "code", 13)
        return sheet.picture()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from ..drawing.png import bundle

        # nbval compares this text, and Python words its errors anew from version to version.
        return bundle(self._text(with_message=False), self._picture())


def _is_mixed(value: Any) -> bool:
    """Such as (row, score), which tiles would not make any clearer."""
    return len({as_tiles(item) is None for item in value}) > 1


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
