"""What went wrong in a student's function, told with their line and none of our frames."""

import linecache
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType
from typing import Literal

from ..reading.wording import without_addresses


class Endless(BaseException):
    """Stops a function that has run for too long."""

    def __init__(self, code: CodeType, line: int) -> None:
        self.code, self.line = code, line


class AskedForInput(BaseException):
    """Stops a function that would wait for the keyboard."""


Kind = Literal["error", "endless", "recursion", "input", "exit", "unwritten"]

_KINDS: dict[type[BaseException], tuple[Kind, str]] = {
    Endless: ("endless", "did not finish"),
    RecursionError: ("recursion", "called itself without end (RecursionError)"),
    AskedForInput: ("input", "called input()"),
    SystemExit: ("exit", "called exit()"),
    NotImplementedError: ("unwritten", "is not written yet"),
}


@dataclass(frozen=True)
class Mishap:
    kind: Kind
    what: str  # follows "The function ..."
    place: str  # the student's line, if there is one
    message: str  # Python's own words, which differ between its versions
    error: BaseException

    def tell(self, with_message: bool = True) -> str:
        message = f": {self.message}" if with_message and self.message else ""
        return f"{self.what}{message}" + (f"\n{self.place}" if self.place else "")


def is_comprehension(code: CodeType) -> bool:
    """Most of these have a frame of their own only before Python 3.12, so we never show one."""
    return code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def describe(error: BaseException, is_students: Callable[[CodeType], bool]) -> Mishap:
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(code, line) for code, line in frames if is_students(code)]
    kind, what = _KINDS.get(type(error), ("error", f"raised {type(error).__name__}"))
    if isinstance(error, Endless):
        own = [(error.code, error.line)]
    elif kind == "recursion" and own:
        # The stack overflows in any frame. The call that repeats is the one to show.
        own = [max(dict.fromkeys(own), key=lambda place: own.count(place) > len(own) // 10)]
    elif kind == "unwritten" and len({code for code, _ in own}) > 1:
        what = f"needs {own[-1][0].co_name}, which is not written yet"
    place = ""
    if own and kind != "unwritten":
        code, line = own[-1]
        names = [c.co_name for c, _ in own if not is_comprehension(c)]
        source = linecache.getline(code.co_filename, line).strip()
        place = f"in {(names or [code.co_name])[-1]}, line {line}" + (source and f": {source}")
    return Mishap(kind, what, place, _message(error) if kind == "error" else "", error)


def _message(error: BaseException) -> str:
    try:
        return without_addresses(str(error))[:300]
    except Exception:
        return ""
