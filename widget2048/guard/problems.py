"""What can go wrong in a student's function, and the exceptions with which we stop one."""

from dataclasses import dataclass
from types import CodeType
from typing import Literal, NamedTuple

Kind = Literal[
    "error",  # any exception that has no kind of its own
    "endless",
    "memory",
    "sleep",
    "slow",  # all the calls together took too long
    "recursion",
    "input",
    "exit",
    "unwritten",  # the function is only a stub
    "unfinished",  # it has code, and still reaches the stub's line
    "forbidden",
    "costly",
]


class Line(NamedTuple):
    code: CodeType
    number: int


@dataclass(frozen=True)
class Mishap:
    kind: Kind
    what: str  # follows "The function ..."
    place: str = ""  # the student's line, if there is one
    message: str = ""  # Python's own words, which differ between its versions
    error: BaseException | None = None

    @property
    def ran_away(self) -> bool:
        """Whether the function was stopped at a limit."""
        return self.kind in ("endless", "memory", "sleep", "slow")

    @property
    def cause(self) -> BaseException | None:
        """The student's own exception, if its traceback is worth showing."""
        if self.kind == "error":
            return self.error
        return None

    def describe(self, with_message: bool = True) -> str:
        """Give words that follow the function's name, with its line below them."""
        text = self.what
        if with_message and self.message:
            text += f": {self.message}"
        if self.place:
            text += f"\n{self.place}"
        return text


UNWRITTEN = Mishap("unwritten", "is not written yet")


# None of these is an Exception, so that `except Exception:` in the student's code lets them pass.


class Endless(BaseException):
    """Stops a function that has run for too long. It holds the Lines down to the loop."""


class Swollen(BaseException):
    """Stops a function whose values would fill the memory."""


class Overslept(BaseException):
    """Stops a function that asks for too much sleep."""


class OutOfTime(BaseException):
    """Stops a function whose calls together have taken too long."""


class AskedForInput(BaseException):
    """Stops a function that would wait for the keyboard."""


class OwnFault(BaseException):
    """Stops a function because our own code has failed. It holds that error."""
