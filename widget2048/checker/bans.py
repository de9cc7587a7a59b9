"""Notice a function, method, class, module or piece of syntax that an exercise forbids.

Each line of the student's code is read as it first runs, when its names have their values. So
`from heapq import heappop as take` hides nothing, and the student's own `pop` is left in peace.
"""

import dis
import inspect
import linecache
import re
import traceback
from collections import ChainMap
from functools import partial
from types import FrameType, ModuleType
from typing import Any

from ..guard.functions import PACKAGE_FOLDER, code_of, is_comprehension, is_students_file
from ..guard.mishaps import Mishap, place_of

_VARIABLE_LOADS = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF", "LOAD_FAST", "STORE_FAST_LOAD_FAST")
_SYNTAX = {"FOR_ITER": "for", "CONTAINS_OP": "in", "DELETE_SUBSCR": "del"}
_UNKNOWN = object()

Use = tuple[str, int, str]  # a file, a line and a name


class Lookout:
    def __init__(self, fn: object, names: frozenset[str], model: object) -> None:
        self.names, self._model = names, model
        code = code_of(fn)
        self._file = code.co_filename if code else ""
        self._read: set[tuple[int, int]] = set()
        self._uses: dict[Use, str] = {}  # to its place in words
        self._unsure: set[Use] = set()  # methods of something that had no value yet
        self._own_calls: set[Use] = set()
        if name := self._forbidden_name(fn, {}):
            self._uses["", 0, name] = ""

    def found(self) -> Mishap | None:
        for use, place in self._uses.items():
            if not (use in self._unsure and use in self._own_calls):
                what = f"uses {use[2]}, which this exercise forbids"
                return Mishap("forbidden", what, place, "", ValueError(what))
        return None

    def observe(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "call":
            self._notice_call(frame)
        elif event == "line" and (line := (id(frame.f_code), frame.f_lineno)) not in self._read:
            self._read.add(line)
            if self._is_own_file(frame.f_code.co_filename):
                self._read_line(frame)

    def _is_own_file(self, file: str) -> bool:
        is_the_answers = file == self._file and not file.startswith(PACKAGE_FOLDER)
        return is_the_answers or is_students_file(file)

    def _notice_call(self, frame: FrameType) -> None:
        """The package's code is known when it runs, however the student got hold of it."""
        code, caller = frame.f_code, frame.f_back
        if "recursion" in self.names and caller and self._is_own_file(code.co_filename):
            self._notice_recursion(frame, caller)
        if code.co_name in self.names and code is code_of(self._model) and caller:
            if self._is_own_file(caller.f_code.co_filename):
                self._note(caller, code.co_name)
        elif code.co_filename.startswith(PACKAGE_FOLDER):
            if caller and self._is_own_file(caller.f_code.co_filename):
                classes = type(frame.f_locals.get("self")).__mro__
                ours = [c.__name__ for c in classes if c.__module__.startswith("widget2048.")]
                for name in sorted(self.names & {code.co_name, *ours}):
                    self._note(caller, name)
        elif code.co_name in self.names and caller and self._is_own_file(code.co_filename):
            self._own_calls.add(_use(caller, code.co_name))

    def _notice_recursion(self, frame: FrameType, caller: FrameType) -> None:
        if not self._uses and not is_comprehension(frame.f_code):
            callers = (each.f_code for each, _ in traceback.walk_stack(caller))
            if any(code is frame.f_code for code in callers):
                self._note(caller, "recursion")

    def _read_line(self, frame: FrameType) -> None:
        variables = ChainMap(dict(frame.f_locals), frame.f_globals, frame.f_builtins)
        code, value = frame.f_code, _UNKNOWN
        spans = [range(a, b) for a, b, line in code.co_lines() if line == frame.f_lineno]
        for step in dis.get_instructions(code):
            if not any(step.offset in span for span in spans) or step.opname == "EXTENDED_ARG":
                continue
            if (word := _SYNTAX.get(step.opname) or _while(frame, step)) in self.names:
                self._note(frame, word)
            if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                value = _attribute(value, step.argval)
                if value is _UNKNOWN and step.argval in self.names and _calls(frame, step.argval):
                    self._unsure.add(_use(frame, step.argval))
                    self._note(frame, step.argval)
                self._consider(frame, value, step.argval)
            elif step.opname.startswith(_VARIABLE_LOADS):
                # From Python 3.13, one instruction may load two variables.
                for name in step.argval if isinstance(step.argval, tuple) else [step.argval]:
                    is_unset = name in code.co_varnames and name not in frame.f_locals
                    value = _UNKNOWN if is_unset else variables.get(name, _UNKNOWN)
                    self._consider(frame, value, name)
            else:
                value = _UNKNOWN

    def _consider(self, frame: FrameType, value: object, written: str) -> None:
        if name := self._forbidden_name(value, frame.f_globals, written):
            self._note(frame, name)

    def _forbidden_name(self, value: object, module: dict[str, Any], written: str = "") -> str:
        if not callable(value) and not isinstance(value, ModuleType):
            return ""
        inside = value.func if isinstance(value, partial) else value
        # Its own name, the one in the code, and its module's: _bisect is the C part of bisect.
        own_name = str(getattr(inside, "__name__", ""))
        home = own_name if isinstance(inside, ModuleType) else getattr(inside, "__module__", "")
        aliases = own_name, written, str(home).lstrip("_").partition(".")[0]
        names = [name for name in aliases if name in self.names and name != "recursion"]
        if not names:
            return ""
        if isinstance(value, type):
            codes = [code_of(member) for member in vars(value).values()]
            is_own = value.__module__ == module.get("__name__")
        else:
            codes, is_own = [code_of(value)], False
        is_own |= any(code and self._is_own_file(code.co_filename) for code in codes)
        return "" if is_own else names[0]

    def _note(self, frame: FrameType, name: str) -> None:
        around = frame
        while is_comprehension(around.f_code) and around.f_back:
            around = around.f_back
        place = place_of([(around.f_code, 0), (frame.f_code, frame.f_lineno)])
        self._uses.setdefault(_use(frame, name), place)


def _use(frame: FrameType, name: str) -> Use:
    return frame.f_code.co_filename, frame.f_lineno, name


def _while(frame: FrameType, step: dis.Instruction) -> str:
    """ "while" if the line begins such a loop. With no source, it is a jump back with no `for`."""
    code = frame.f_code
    if text := linecache.getline(code.co_filename, frame.f_lineno):
        return "while" if re.match(r"\s*while\b", text) else ""
    if "JUMP" not in step.opname or step.argval > step.offset:
        return ""
    goal = dis.opname[code.co_code[step.argval]]
    return "" if goal in ("FOR_ITER", "EXTENDED_ARG") else "while"


def _calls(frame: FrameType, method: str) -> bool:
    """Whether the line has `.method(`, as far as its text can be found."""
    text = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
    return f".{method}" not in text or f".{method}(" in text.replace(" ", "")


def _attribute(owner: object, name: str) -> object:
    """What `owner.name` is, found without running any code."""
    if owner is _UNKNOWN:
        return _UNKNOWN
    value = inspect.getattr_static(owner, name, _UNKNOWN)
    return value.__func__ if isinstance(value, classmethod | staticmethod) else value
