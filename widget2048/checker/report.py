"""The outcome of a check: as data, as text, as a picture, and as a failed assert."""

from __future__ import annotations

import dis
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from types import FrameType
from typing import TYPE_CHECKING, Any, NamedTuple

from ..drawing.cells import MAX_DRAWN, as_tiles, differing
from ..drawing.graphics import Face, Picture
from ..drawing.sheet import BAD, FAINT, GOOD, INK, MARK, Sheet, Tiles
from ..drawing.sketch import Marks
from ..guard.mishaps import Mishap
from ..reading.moves import TOWARDS
from ..tracer.arguments import can_be_watched
from ..values.equality import same
from ..values.kinds import is_board, is_list
from ..values.text import brief, call_text

if TYPE_CHECKING:
    from PIL.Image import Image

    from ..drawing.png import Bundle

PYTEST_REPR_LENGTH = 240  # pytest cuts the middle out of a longer one


@dataclass(frozen=True)
class Style:
    """How the reports of one exercise show its values."""

    parameters: tuple[str, ...] = ()
    has_direction: bool = False
    on_canvas: bool = False  # the function gets a canvas first, and its result is what it draws
    many_answers: bool = False  # the expected result is only an example
    tiles_given: bool = True
    tiles_expected: bool = True
    function: str = ""  # the student's


@dataclass(frozen=True, repr=False)
class Failure:
    """The simplest input that went wrong. `direction` goes with the exercise "move"."""

    given: Any
    expected: Any
    got: Any
    hint: str
    direction: str | None = None
    _mishap: Mishap | None = field(default=None, compare=False)
    _printed: str = field(default="", compare=False)
    _arguments: tuple[Any, ...] | None = field(default=None, compare=False)
    _changed_input: Any = field(default=None, compare=False)

    def __repr__(self) -> str:
        return (
            f"Failure(given={brief(self.given)}, expected={brief(self.expected)}, "
            f"got={brief(self.got)}, hint={self.hint!r}, direction={self.direction!r})"
        )


class _Part(NamedTuple):
    label: str
    value: Any
    tiles: bool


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
    _style: Style = field(default=Style(), compare=False)

    def __bool__(self) -> bool:
        __tracebackhide__ = True
        # nbgrader and Otter show only the exception, and a bare assert raises an empty one.
        if self.failure and _is_bare_assert(sys._getframe(1)):
            raise AssertionError(str(self))
        return self.failure is None

    def __str__(self) -> str:
        return self._text(with_message=True)

    def __repr__(self) -> str:
        failure = self.failure
        if not failure or self._unwritten:
            return f"<{self._headline}>"
        if not self._parts:
            return f"<{self._text(with_message=True)}>".replace("\n", " ")
        way = f" {TOWARDS[failure.direction]}" if failure.direction else ""
        hint, _, convention = failure.hint.partition("\n")
        got = failure._mishap.tell() if failure._mishap else brief(failure.got)
        text = f"{self._name}{way} failed. {hint}"
        given, expected = brief(failure.given), brief(failure.expected)
        for more in (convention, f"Given {given}.", f"Got: {got}.", f"Expected {expected}."):
            if more and len(longer := f"{text} {more}") + 2 <= PYTEST_REPR_LENGTH:
                text = longer
        return f"<{text}>".replace("\n", " ")

    @property
    def _name(self) -> str:
        function = self._style.function
        return function if function.isidentifier() else self.exercise

    @property
    def _unwritten(self) -> bool:
        mishap = self.failure and self.failure._mishap
        return bool(mishap and mishap.kind == "unwritten" and not self.score)

    @property
    def _headline(self) -> str:
        if not self.failure:
            return f"Passed: {self.exercise} was right on every input."
        mishap = self.failure._mishap
        if mishap and self._unwritten:
            return f"{self._name} {mishap.what}."
        if mishap and not self._parts:
            return f"Failed: {self._name} {mishap.what}."
        return f"Failed: {self._name} was correct on {int(self.score * 100)}% of the inputs."

    @property
    def _parts(self) -> list[_Part]:
        """The values to show. There are none if the fault belongs to no one input."""
        failure, style = self.failure, self._style
        if not failure or self._unwritten or (failure.given is None and not failure._arguments):
            return []
        if failure.direction:
            given = [(f"given, to go {TOWARDS[failure.direction]}", failure.given)]
        elif failure._arguments and len(failure._arguments) > 1:
            named = zip(style.parameters, failure._arguments, strict=False)
            given = [(f"given {name}", value) for name, value in named]
        else:
            given = [("given", failure.given)]
        if failure._changed_input is not None:
            given.append(("changed to", failure._changed_input))
        parts = [_Part(label, value, style.tiles_given) for label, value in given]
        if failure._changed_input is not None and same(failure.got, failure.expected):
            return parts
        expected = "one possible answer" if style.many_answers else "expected"
        parts.append(_Part(expected, failure.expected, style.tiles_expected))
        if not failure._mishap:
            parts.append(_Part("got", failure.got, style.tiles_expected))
        return parts

    def _remarks(self, with_message: bool, with_watch: bool) -> Iterator[tuple[str, str, Face]]:
        """The lines below the values, each with its colour and face."""
        failure = self.failure
        if not failure or self._unwritten:
            return
        if (mishap := failure._mishap) and self._parts:
            yield f"Your function {mishap.tell(with_message)}", BAD, "code"
        elif mishap and mishap.place:
            yield mishap.place, BAD, "code"
        yield f"Hint: {failure.hint}", INK, "plain"
        if failure._printed:
            yield f"Printed:\n{failure._printed}", FAINT, "code"
        if with_watch and (line := self._watch_line):
            yield line, INK, "code"

    @property
    def _watch_line(self) -> str:
        """The call that steps through the failing input."""
        if not self.failure or not self.failure._arguments or not self._parts:
            return ""
        arguments = self.failure._arguments
        if self._style.on_canvas or not can_be_watched(arguments):
            return ""
        name = self._style.function if self._style.function.isidentifier() else "your_function"
        call = call_text("watch", arguments).replace("(", f"({name}, ", 1)
        if "..." in call:  # too long to be written out whole
            return ""
        return f"{call}  # shows this input line by line"

    def _text(self, with_message: bool, with_watch: bool = True) -> str:
        parts = self._parts
        width = max((len(part.label) for part in parts), default=0) + 2
        lines = [self._headline, *(f"{label + ':':{width}}{brief(x)}" for label, x, _ in parts)]
        lines += [text for text, _, _ in self._remarks(with_message, with_watch)]
        return "\n".join(lines)

    def _picture(self, with_watch: bool = True) -> Picture:
        sheet, failure = Sheet(), self.failure
        sheet.write(self._headline, FAINT if self._unwritten else BAD if failure else GOOD, "bold")
        if any(isinstance(part.value, Marks) for part in self._parts):
            drawings = [part for part in self._parts if isinstance(part.value, Marks)]
            sheet.pictures([(label, value.picture()) for label, value, _ in drawings])
        elif failure:
            self._draw_parts(sheet, failure)
        for text, color, face in self._remarks(True, with_watch):
            sheet.write(text, color, face, 13 if face == "code" else 15)
        return sheet.picture()

    def _draw_parts(self, sheet: Sheet, failure: Failure) -> None:
        style = self._style
        compared = failure.given if style.many_answers else failure.expected
        reference = as_tiles(compared, style.tiles_expected)
        drawn, written = [], []
        for label, value, tiles in self._parts:
            rows = as_tiles(value, tiles)
            if rows is None or _is_mixed(value) or (label == "got" and not reference):
                written.append(f"{label}: {brief(value)}")
            else:
                marked = differing(rows, reference) if label == "got" and reference else ()
                drawn.append(Tiles(rows, label, marked, MARK if style.many_answers else BAD))
        if drawn and any(is_board(part.value) for part in self._parts):
            sheet.boards(drawn)
        else:
            for row in drawn:
                sheet.row(row)
        if written:
            sheet.write("\n".join(written), face="code", size=14)

    def to_image(self) -> Image:
        """The report as a Pillow image, for slides."""
        from ..drawing.png import to_image

        return to_image(self._picture(), scale=2)

    def _repr_mimebundle_(self, *, with_watch: bool = True, **_: object) -> Bundle:
        from ..drawing.png import bundle

        # nbval compares this text, and Python words its errors anew from version to version.
        return bundle(self._text(False, with_watch), self._picture(with_watch))

    @property
    def _ipython_display_(self) -> Callable[[], None] | None:
        """Text in a picture cannot be copied, so the watch line gets an output of its own."""
        return self._display_in_two_parts if self._watch_line else None

    def _display_in_two_parts(self) -> None:
        from IPython.display import publish_display_data

        publish: Callable[..., None] = publish_display_data
        publish(*self._repr_mimebundle_(with_watch=False))
        publish({"text/plain": self._watch_line})


def _is_mixed(value: Any) -> bool:
    """Such as (row, score) or a list of places, which tiles would not make any clearer."""
    return not is_board(value) and any(map(is_list, islice(value, MAX_DRAWN)))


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
