"""Notice a function, method, class, module or piece of syntax that an exercise forbids.

Each line of the student's code is read as it first runs, when its names have their values. So
`from heapq import heappop as take` hides nothing, and the student's own `pop` is left in peace.

We read a line's instructions, and not its syntax tree, since a function need not have a source:
one that was typed at Python's prompt or made by `exec` would get past every ban.
"""

import difflib
import dis
import inspect
import keyword
import linecache
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from ...guard.functions import (
    PACKAGE_FOLDER,
    code_of,
    globals_of,
    is_comprehension,
    is_students_code,
)
from ...guard.problems import CodeLine, Problem, place_of
from ...guard.tracer import Tracer
from ...values.kinds import is_list_like, vectorizer_of
from ...values.text import brief

_VARIABLE_LOADS = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF", "LOAD_FAST", "STORE_FAST_LOAD_FAST")
_SYNTAX = {"FOR_ITER": "for", "CONTAINS_OP": "in", "DELETE_SUBSCR": "del"}
# Each of these is a `for` loop in NumPy's clothes: it calls a Python function for each cell or row.
_HIDDEN_LOOPS = ("vectorize", "frompyfunc", "apply_along_axis")
_UNKNOWN = object()  # the value of something that has not been worked out yet


class Use(NamedTuple):
    name: str
    file: str = ""
    line: int = 0


class ForbidProbe:
    """A probe that looks out for the forbidden names."""

    counts_by_itself = False

    def __init__(self, fn: object, forbidden: frozenset[str], model: object) -> None:
        self._forbidden = forbidden
        self._models_code = code_of(model)
        code = code_of(fn)
        self._answers_file = code.co_filename if code else ""
        self._lines_read: set[tuple[int, int]] = set()  # a code's id, and a line
        self._uses: dict[Use, str] = {}  # each with its place in words
        # In `items[0].pop()`, we cannot know whose method that is until it is called.
        self._unsure: set[Use] = set()
        self._own_calls: set[Use] = set()
        if name := self._forbidden_name(fn, {}):  # as in check(sorted, ...)
            self._uses[Use(name)] = ""

    @contextmanager
    def attached(self, tracer: Tracer) -> Iterator[None]:
        if self._forbidden:
            tracer.observer = self._observe
        yield

    @property
    def allows_numpy(self) -> bool:
        return self._forbidden.isdisjoint(["numpy", "np", "array"])

    def found(self) -> Problem | None:
        """Give the first use of a forbidden name."""
        for use, place in self._uses.items():
            turned_out_their_own = use in self._unsure and use in self._own_calls
            if not turned_out_their_own:
                what = f"uses {use.name}, which this exercise forbids"
                if use.name in _HIDDEN_LOOPS and "for" in self._forbidden:
                    what += ", since it is a loop"
                return Problem("forbidden", what, place)
        return None

    def _observe(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "line":
            line = id(frame.f_code), frame.f_lineno
            if line not in self._lines_read:
                self._lines_read.add(line)
                self._read_line(frame)
        elif event == "call" and frame.f_back:
            self._notice_call(frame, frame.f_back)

    def _is_own(self, code: CodeType) -> bool:
        """Say whether the student wrote this code."""
        file = code.co_filename
        is_the_answers = file == self._answers_file and not file.startswith(PACKAGE_FOLDER)
        return is_the_answers or is_students_code(code)

    def _note(self, frame: FrameType, name: str) -> None:
        """Note a use at a frame's line."""
        function = frame
        while is_comprehension(function.f_code) and function.f_back:
            function = function.f_back
        calls = [
            CodeLine(function.f_code, function.f_lineno),
            CodeLine(frame.f_code, frame.f_lineno),
        ]
        self._uses.setdefault(_use_at(frame, name), place_of(calls))

    # Calls.

    def _notice_call(self, frame: FrameType, caller: FrameType) -> None:
        """Know the model and this package's code as they start, however the student got them."""
        code = frame.f_code
        name = code.co_name
        if "recursion" in self._forbidden and self._is_own(code):
            self._notice_recursion(code, caller)
        if name in self._forbidden and code is self._models_code:
            if self._is_own(caller.f_code):
                self._note(caller, name)
        elif code.co_filename.startswith(PACKAGE_FOLDER):
            if self._is_own(caller.f_code):
                for each in sorted(self._forbidden & _names_in_this_package(frame)):
                    self._note(caller, each)
        elif name in self._forbidden and self._is_own(code):
            self._own_calls.add(_use_at(caller, name))

    def _notice_recursion(self, code: CodeType, caller: FrameType) -> None:
        if self._uses or is_comprehension(code):
            return
        if any(frame.f_code is code for frame, _ in traceback.walk_stack(caller)):
            self._note(caller, "recursion")

    # Lines.

    def _read_line(self, frame: FrameType) -> None:
        """Go through a line's instructions, and follow the value of each `a.b.c` in it."""
        if not self._is_own(frame.f_code):
            return
        value = _UNKNOWN
        for instruction in _instructions_of_line(frame):
            if _SYNTAX.get(instruction.opname) in self._forbidden:
                self._note(frame, _SYNTAX[instruction.opname])
            if "slice" in self._forbidden and _makes_a_slice(instruction):
                self._note(frame, "slice")
            if "while" in self._forbidden and _begins_a_while(frame, instruction):
                self._note(frame, "while")

            if instruction.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                value = self._read_attribute(frame, value, instruction.argval)
            elif instruction.opname.startswith(_VARIABLE_LOADS):
                value = self._read_variables(frame, instruction.argval)
            else:
                value = _UNKNOWN

    def _read_variables(self, frame: FrameType, names: str | tuple[str, ...]) -> object:
        """Look at a variable, and give its value. From Python 3.13, two may be loaded at once."""
        value = _UNKNOWN
        for name in [names] if isinstance(names, str) else names:
            value = _value_of(name, frame)
            if forbidden := self._forbidden_name(value, frame.f_globals, name):
                self._note(frame, forbidden)
        return value

    def _read_attribute(self, frame: FrameType, owner: object, name: str) -> object:
        """Look at `owner.name`, and give its value."""
        value = _attribute(owner, name)
        if value is _UNKNOWN and name in self._forbidden and _may_call_method(frame, name):
            self._unsure.add(_use_at(frame, name))
            self._note(frame, name)
        if forbidden := self._forbidden_name(value, frame.f_globals, name):
            self._note(frame, forbidden)
        return value

    def _forbidden_name(self, value: object, module: dict[str, Any], written: str = "") -> str:
        """Give the name under which a value is forbidden, or "". The code calls it `written`."""
        if not callable(value) and not isinstance(value, ModuleType):
            return ""
        vectorizer = vectorizer_of(value)
        if vectorizer in self._forbidden:
            return vectorizer
        for name in _names_of(value, written):
            if name in self._forbidden and name != "recursion":
                return "" if self._is_own_work(value, module) else name
        return ""

    def _is_own_work(self, value: object, module: dict[str, Any]) -> bool:
        """Say whether the student wrote a function or a class."""
        members = [value]
        if isinstance(value, type):
            if value.__module__ == module.get("__name__"):
                return True
            members = list(vars(value).values())
        return any(code and self._is_own(code) for code in map(code_of, members))


def _use_at(frame: FrameType, name: str) -> Use:
    return Use(name, frame.f_code.co_filename, frame.f_lineno)


def _names_of(value: object, written: str) -> list[str]:
    """Give a value's own name, the one in the code, and its module's."""
    if isinstance(value, partial):
        value = value.func
    own = str(getattr(value, "__name__", ""))
    module = own if isinstance(value, ModuleType) else str(getattr(value, "__module__", ""))
    package = module.lstrip("_").partition(".")[0]  # _bisect is the C part of bisect
    return [own, written, package]


def _names_in_this_package(frame: FrameType) -> set[str]:
    """Give the name of one of our functions, and for a method those of its classes too."""
    classes = type(frame.f_locals.get("self")).__mro__
    ours = {each.__name__ for each in classes if each.__module__.startswith("widget2048.")}
    return {frame.f_code.co_name, *ours}


def _instructions_of_line(frame: FrameType) -> Iterator[dis.Instruction]:
    code = frame.f_code
    spans = [range(start, end) for start, end, line in code.co_lines() if line == frame.f_lineno]
    for instruction in dis.get_instructions(code):
        is_of_the_line = any(instruction.offset in span for span in spans)
        if is_of_the_line and instruction.opname != "EXTENDED_ARG":
            yield instruction


def _value_of(name: str, frame: FrameType) -> object:
    if name in frame.f_locals:
        return frame.f_locals[name]
    if name in frame.f_code.co_varnames:  # it is the function's own, and is not set yet
        return _UNKNOWN
    return frame.f_globals.get(name, frame.f_builtins.get(name, _UNKNOWN))


def _attribute(owner: object, name: str) -> object:
    """Give what `owner.name` is, without running any code."""
    if owner is _UNKNOWN:
        return _UNKNOWN
    value = inspect.getattr_static(owner, name, _UNKNOWN)
    if isinstance(value, classmethod | staticmethod):
        return value.__func__
    return value


def _makes_a_slice(instruction: dis.Instruction) -> bool:
    """Say whether this is `a[i:j]`. From Python 3.14, a slice of plain numbers is a constant."""
    return instruction.opname.endswith("_SLICE") or isinstance(instruction.argval, slice)


def _begins_a_while(frame: FrameType, instruction: dis.Instruction) -> bool:
    """Look at the line's text. With no source, a `while` is a jump back that is not a `for`'s."""
    code = frame.f_code
    if text := linecache.getline(code.co_filename, frame.f_lineno):
        return bool(re.match(r"\s*while\b", text))
    jumps_back = "JUMP" in instruction.opname and instruction.argval <= instruction.offset
    if not jumps_back:
        return False
    goal = dis.opname[code.co_code[instruction.argval]]
    return goal not in ("FOR_ITER", "EXTENDED_ARG")


def _may_call_method(frame: FrameType, method: str) -> bool:
    """Say no only if the line's text has `.method`, and no bracket after it."""
    text = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
    return f".{method}" not in text or f".{method}(" in text.replace(" ", "")


# The names, as a teacher writes them. One that means nothing is an error.


SYNTAX = ("for", "while", "in", "del", "slice", "recursion")
# NumPy is last, since it takes time to load.
MODULES = """builtins collections bisect heapq itertools functools math statistics random copy
    operator re string array queue widget2048 numpy"""


def read_forbidden(forbid: Any, exercises: Iterable[str], *functions: object) -> frozenset[str]:
    """Give plain names: "list.sort", ".sort()" and "sort" all mean the same.

    A name may also be that of an exercise, or one that the notebook of one of the functions has.
    """
    given = forbid.replace(",", " ").split() if isinstance(forbid, str) else forbid
    if not is_list_like(given) and not isinstance(given, set | frozenset):
        raise TypeError(f'forbid must be a list of names such as ["sort"], not {brief(forbid)}.')
    names = set()
    for item in given:
        if not isinstance(item, str):
            raise TypeError(f'forbid takes names in quotes, such as "sort", not {brief(item)}.')
        parts = item.strip().removesuffix("()").split(".")
        module, name = parts[0], parts[-1]
        if name not in SYNTAX and (not name.isidentifier() or keyword.iskeyword(name)):
            raise ValueError(f"{brief(item)} in forbid is not a name, or one of {SYNTAX}.")
        if name not in exercises:
            _require_known(name, module, functions)
        names.add(name)
    if "for" in names:
        names.update(_HIDDEN_LOOPS)
    return frozenset(names)


def _require_known(name: str, module: str, functions: tuple[object, ...]) -> None:
    """Raise ValueError for a name that forbids nothing, such as a misspelt one."""
    if any(name in names for names in _known(functions)):
        return
    is_module = module in sys.modules or (module.isidentifier() and find_spec(module))
    if is_module and (name == module or hasattr(import_module(module), name)):
        return
    known = {each for names in _known(functions) for each in names}
    nearest = difflib.get_close_matches(name, known, n=1)
    guess = f" Did you mean {nearest[0]!r}?" if nearest else ""
    raise ValueError(
        f"{name!r} in forbid is not a function, method, class or module that we know.{guess} "
        'For one from another library, write its module too, as in "pandas.unique".'
    )


def _known(functions: tuple[object, ...]) -> Iterator[list[str]]:
    """Give the names that we know, group by group, so that a search can stop early."""
    yield [*SYNTAX, "np", *(getattr(fn, "__name__", "") for fn in functions)]
    for fn in functions:
        yield list(globals_of(fn))
    for module in map(import_module, MODULES.split()):
        yield dir(module)
        classes = (x for x in list(vars(module).values()) if isinstance(x, type))
        yield [name for kind in classes for name in dir(kind)]
