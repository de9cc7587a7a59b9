"""What can go wrong in a student's function, and how that is told."""

import ast
import dis
import functools
import linecache
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType
from typing import Literal, NamedTuple

from ..values.copies import MAX_YIELDED, TooManyItems
from ..values.text import without_addresses
from .functions import code_of, is_comprehension, is_students_code, lines_of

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


class CodeLine(NamedTuple):
    code: CodeType
    number: int


@dataclass(frozen=True)
class Problem:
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


UNWRITTEN = Problem("unwritten", "is not written yet")


# None of these is an Exception, so that `except Exception:` in the student's code lets them pass.


class LineLimitExceeded(BaseException):
    """Stops a function that has run for too long. It holds the Lines down to the loop."""


class MemoryLimitExceeded(BaseException):
    """Stops a function whose values would fill the memory."""


class SleepLimitExceeded(BaseException):
    """Stops a function that asks for too much sleep."""


class SessionTimeout(BaseException):
    """Stops a function whose calls together have taken too long."""


class AskedForInput(BaseException):
    """Stops a function that would wait for the keyboard."""


class InternalError(BaseException):
    """Stops a function because our own code has failed. It holds that error."""


# From an exception to its words and its line, with none of our frames.


MAX_MESSAGE_LENGTH = 300

_KINDS: dict[type[BaseException], tuple[Kind, str]] = {
    LineLimitExceeded: ("endless", "did not finish"),
    TooManyItems: ("memory", f"gave an iterator of over {MAX_YIELDED:,} items"),
    MemoryLimitExceeded: ("memory", "did not finish, and was filling the memory"),
    MemoryError: ("memory", "did not finish, and was filling the memory"),
    SleepLimitExceeded: ("sleep", "did not finish in time, because it sleeps"),
    SessionTimeout: ("slow", "did not finish all the inputs in time"),
    RecursionError: ("recursion", "called itself without end (RecursionError)"),
    AskedForInput: ("input", "called input()"),
    SystemExit: ("exit", "called exit()"),
}


def diagnose(
    error: BaseException, is_students: Callable[[CodeType], bool] = is_students_code
) -> Problem:
    """Say what an exception means, and choose the student's line that shows it best."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [CodeLine(frame.f_code, number) for frame, number in frames]
    own = [line for line in lines if is_students(line.code)]

    is_raised_by_the_student = bool(own) and own[-1] == lines[-1]
    if type(error) is NotImplementedError and is_raised_by_the_student:
        return _diagnose_stub(own, error)
    if type(error) not in _KINDS:
        what = f"raised {_error_name(error)}"
        return Problem("error", what, place_of(own), _message(error), error)

    kind, what = _KINDS[type(error)]
    if kind == "endless":
        own = list(error.args)  # the lines of the loop, and not the one where it was stopped
    elif kind == "slow":
        own = []  # where the time ran out is chance
    elif kind == "memory":
        own = _down_to_the_loop(own)
        error.__traceback__ = None  # its frames hold the values that grew
    elif kind == "recursion":
        own = _down_to_the_repeated_call(own)
    return Problem(kind, what, place_of(own), error=error)


def place_of(calls: list[CodeLine]) -> str:
    """Put the last of these lines in words. A comprehension belongs to the function around it."""
    if not calls:
        return ""
    code, number = calls[-1]
    functions = [line.code for line in calls if not is_comprehension(line.code)] or [code]
    name = functions[-1].co_name.replace("<module>", "the cell")
    place = f"in {name}, line {number}"
    if source := linecache.getline(code.co_filename, number).strip():
        place += f": {source}"
    return place


def _error_name(error: BaseException) -> str:
    """Name an exception alike on every Python. In a comprehension, 3.12 changed this one."""
    if type(error) is NameError and "free variable" in _message(error):
        return "UnboundLocalError"
    return type(error).__name__


def _message(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:  # a student's exception may have a broken __str__
        return ""
    return without_addresses(text[: 3 * MAX_MESSAGE_LENGTH])[:MAX_MESSAGE_LENGTH]


def _down_to_the_repeated_call(calls: list[CodeLine]) -> list[CodeLine]:
    """Cut the calls after the first that repeats. The stack itself may overflow in any helper."""
    times = Counter(calls)
    for depth, line in enumerate(calls):
        if times[line] > len(calls) // 10:
            return calls[: depth + 1]
    return calls[:1]


def _down_to_the_loop(calls: list[CodeLine]) -> list[CodeLine]:
    """Cut the calls at the innermost `while` around them, or else at the innermost `for`."""
    for kind in (ast.While, ast.For):
        for depth in reversed(range(len(calls))):
            code, number = calls[depth]
            loops = [block for block in _blocks_around(code) if isinstance(block, kind)]
            starts = [
                loop.lineno
                for loop in loops
                if loop.lineno >= code.co_firstlineno and number in lines_of(loop)
            ]
            if starts:
                return [*calls[:depth], CodeLine(code, max(starts))]
    return calls


# Stubs.


def _diagnose_stub(calls: list[CodeLine], error: BaseException) -> Problem:
    """Tell apart a stub, a helper that is a stub, and a stub's line that was left in."""
    if _has_more_than_the_raise(calls[-1]):
        what = "reached raise NotImplementedError"
        return Problem("unfinished", what, place_of(calls), error=error)
    is_a_helper = any(line.code != calls[-1].code for line in calls)
    if is_a_helper:
        what = f"needs {calls[-1].code.co_name}, which is not written yet"
        return Problem("unwritten", what, error=error)
    return Problem("unwritten", UNWRITTEN.what, error=error)


def has_body(fn: object) -> bool:
    """Say whether a function has more than a docstring, `pass` or `...`."""
    code = code_of(fn)
    if code is None or code.co_name == "<lambda>":
        return True
    doing = [each for each in dis.get_instructions(code) if each.opname not in ("RESUME", "NOP")]
    only_returns_none = len(doing) <= 2 and all(each.argval is None for each in doing)
    # `return None` compiles as `pass` does, so only the source can tell them apart.
    return not only_returns_none or bool(_statements(code))


def _has_more_than_the_raise(line: CodeLine) -> bool:
    """Look at the source if there is one, since Python compiles nothing after a raise."""
    statements = _statements(line.code)
    if statements is not None:
        return not all(isinstance(statement, ast.Raise) for statement in statements)
    numbers = [number for _, _, number in line.code.co_lines() if number]
    return any(line.code.co_firstlineno < number < line.number for number in numbers)


def _statements(code: CodeType) -> list[ast.stmt] | None:
    """Give a function's body without docstring, `pass` and `...`, or None if it has no source."""
    for block in _blocks_around(code):
        starts_there = lines_of(block).start == code.co_firstlineno
        if isinstance(block, ast.FunctionDef) and block.name == code.co_name and starts_there:
            return [statement for statement in block.body if not _is_filler(statement)]
    return None


def _is_filler(statement: ast.stmt) -> bool:
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def _blocks_around(code: CodeType) -> list[ast.stmt]:
    """Give the functions and loops of the file or cell that this code is in."""
    return _blocks_in("".join(linecache.getlines(code.co_filename)))


@functools.lru_cache(maxsize=4)  # a check asks again for each of its inputs
def _blocks_in(source: str) -> list[ast.stmt]:
    try:
        nodes = ast.walk(ast.parse(source))
    except SyntaxError:  # the file has changed since it ran
        return []
    return [node for node in nodes if isinstance(node, ast.FunctionDef | ast.While | ast.For)]
