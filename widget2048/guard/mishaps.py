"""What went wrong in a student's function, told with their line and none of our frames."""

import ast
import dis
import functools
import linecache
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType
from typing import Literal

from ..values.copies import MAX_YIELDED, TooManyItems
from ..values.text import without_addresses
from .functions import code_of, is_comprehension, lines_of

Line = tuple[CodeType, int]


class Endless(BaseException):
    """Stops a function that has run for too long. It holds the calls down to the loop."""


class Swollen(BaseException):
    """Stops a function whose values would fill the memory."""


class Overslept(BaseException):
    """Stops a function that asks for too much sleep."""


class OutOfTime(BaseException):
    """Stops a function whose calls together have taken too long."""


class AskedForInput(BaseException):
    """Stops a function that would wait for the keyboard."""


Kind = Literal[
    "error",
    "endless",
    "memory",
    "sleep",
    "slow",
    "recursion",
    "input",
    "exit",
    "unwritten",
    "unfinished",
    "forbidden",
    "costly",
]

_KINDS: dict[type[BaseException], tuple[Kind, str]] = {
    Endless: ("endless", "did not finish"),
    TooManyItems: ("memory", f"gave an iterator of over {MAX_YIELDED:,} items"),
    Swollen: ("memory", "did not finish, and was filling the memory"),
    MemoryError: ("memory", "did not finish, and was filling the memory"),
    Overslept: ("sleep", "did not finish in time, because it sleeps"),
    OutOfTime: ("slow", "did not finish all the inputs in time"),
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

    @property
    def ran_away(self) -> bool:
        return self.kind in ("endless", "memory", "sleep", "slow")

    def tell(self, with_message: bool = True) -> str:
        text = self.what
        if with_message and self.message:
            text += f": {self.message}"
        return f"{text}\n{self.place}" if self.place else text


UNWRITTEN = Mishap("unwritten", "is not written yet", "", "", NotImplementedError())


def describe(error: BaseException, is_students: Callable[[CodeType], bool]) -> Mishap:
    lines = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(code, line) for code, line in lines if is_students(code)]
    kind, what = _KINDS.get(type(error), ("error", f"raised {_error_name(error)}"))
    if kind == "endless":
        own = list(error.args)  # the lines of the loop, and not the one where it was stopped
    elif kind == "slow":
        own = []  # where the time ran out is chance
    elif kind == "memory":
        own = _down_to_the_loop(own)
        error.__traceback__ = None  # its frames hold the swollen values
    elif kind == "recursion" and own:
        # The stack overflows in any frame. The call that repeats is the one to show.
        repeating = max(dict.fromkeys(own), key=lambda line: own.count(line) > len(own) // 10)
        own = own[: own.index(repeating) + 1]
    elif kind == "unwritten" and own[-1:] != lines[-1:]:  # a library has raised it
        kind, what = "error", "raised NotImplementedError"
    elif kind == "unwritten" and own:
        if _has_more_than_the_raise(*own[-1]):
            kind, what = "unfinished", "reached raise NotImplementedError"
        else:
            if len({code for code, _ in own}) > 1:
                what = f"needs {own[-1][0].co_name}, which is not written yet"
            own = []
    return Mishap(kind, what, place_of(own), _message(error) if kind == "error" else "", error)


def place_of(calls: list[Line]) -> str:
    """The last of these lines in words. A comprehension belongs to the function around it."""
    if not calls:
        return ""
    code, line = calls[-1]
    names = [c.co_name for c, _ in calls if not is_comprehension(c)] or [code.co_name]
    place = f"in {names[-1]}, line {line}"
    source = linecache.getline(code.co_filename, line).strip()
    return f"{place}: {source}" if source else place


def _error_name(error: BaseException) -> str:
    # In a comprehension, Python itself changed from the one to the other in 3.12.
    if type(error) is NameError and "free variable" in _message(error):
        return "UnboundLocalError"
    return type(error).__name__


def _statements(code: CodeType) -> list[ast.stmt] | None:
    """A function's body without docstring, `pass` and `...`, or None if it has no source."""
    for node in _blocks_around(code):
        if (
            isinstance(node, ast.FunctionDef)
            and node.name == code.co_name
            and lines_of(node).start == code.co_firstlineno
        ):
            return [part for part in node.body if not _is_filler(part)]
    return None


def _is_filler(part: ast.stmt) -> bool:
    is_text = isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant)
    return is_text or isinstance(part, ast.Pass)


def has_body(fn: object) -> bool:
    if (code := code_of(fn)) is None or code.co_name == "<lambda>":
        return True
    doing = [i for i in dis.get_instructions(code) if i.opname not in ("RESUME", "NOP")]
    return len(doing) > 2 or any(i.argval is not None for i in doing) or bool(_statements(code))


def _has_more_than_the_raise(code: CodeType, line: int) -> bool:
    if (statements := _statements(code)) is not None:  # Python compiles nothing after a raise
        return not all(isinstance(part, ast.Raise) for part in statements)
    return any(code.co_firstlineno < (other or 0) < line for _, _, other in code.co_lines())


def _down_to_the_loop(calls: list[Line]) -> list[Line]:
    """The calls down to the innermost `while` around them, or else to the innermost `for`."""
    for kind in (ast.While, ast.For):
        for depth, (code, line) in reversed(list(enumerate(calls))):
            starts = [
                node.lineno
                for node in _blocks_around(code)
                if isinstance(node, kind)
                and code.co_firstlineno <= node.lineno <= line <= (node.end_lineno or 0)
            ]
            if starts:
                return [*calls[:depth], (code, max(starts))]
    return calls


def _blocks_around(code: CodeType) -> list[ast.AST]:
    """The functions and loops of its file or cell."""
    return _blocks_in("".join(linecache.getlines(code.co_filename)))


@functools.lru_cache(maxsize=4)  # a check asks again for each of its inputs
def _blocks_in(source: str) -> list[ast.AST]:
    try:
        nodes = ast.walk(ast.parse(source))
    except SyntaxError:  # the file has changed since it ran
        return []
    return [node for node in nodes if isinstance(node, ast.FunctionDef | ast.While | ast.For)]


def _message(error: BaseException) -> str:
    try:
        return without_addresses(str(error)[:1000])[:300]
    except Exception:
        return ""
