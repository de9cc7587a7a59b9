"""What a test has seen of the student's code: its calls of their functions, and their variables.

No other value is told, since it may be the teacher's.
"""

import ast
import builtins
import inspect
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from types import FrameType, ModuleType
from typing import Any

from .....guard.functions import PACKAGE_FOLDER, is_students_file, lines_of, name_of
from .....guard.streams import Printed, copying_prints_to
from .....values.text import at_length, brief
from ....labs.cell_code import names_read, names_set
from ..meanings import Meanings
from .teachers_names import PREFIX
from .wording import Wording

MAX_NOTED = 1000  # calls in one test; noting more would use up its seconds
MAX_VARIABLES = 4
_CALLING = f"{PREFIX}calling"

Observation = tuple[str, str]  # such as "mean([1, 2])" and "gave 1.0", or "total" and "was 3"


class Evidence:
    """It lasts as long as the kernel, since a test may call a helper of an earlier one."""

    def __init__(self, wording: Wording, variables: dict[str, Any]) -> None:
        self.calls: list[Observation] = []
        self._wording = wording
        self._variables = variables
        self._meanings = Meanings([], set(), set())
        self._asserts: list[tuple[str, ast.Assert]] = []  # each with its file
        self._left_by_tests: dict[str, object] = {}
        setattr(builtins, _CALLING, self._calling)

    def begin_test(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self.calls = []

    def follow(self, statement: ast.stmt, file: str) -> None:
        """Rewrite a statement, so that its calls report here."""
        for node in list(self._parts_to_follow(statement)):
            if isinstance(node, ast.Assert):
                self._asserts.append((file, node))
            elif isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
                if name and name != "super":  # which works only if it is called by its own name
                    given = [node.func, ast.Constant(name)]
                    asking = ast.Call(ast.Name(_CALLING, ast.Load()), given, [])
                    node.func = ast.fix_missing_locations(ast.copy_location(asking, node.func))

    def _parts_to_follow(self, node: ast.AST) -> Iterator[ast.AST]:
        """Leave a function with no assert as it is, if `check`, `cost` or joblib may get it."""
        is_a_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        has_no_assert = is_a_function and ast.Assert not in map(type, ast.walk(node))
        if has_no_assert and self._wording.tests_pass_functions_on:
            return
        yield node
        for child in ast.iter_child_nodes(node):
            yield from self._parts_to_follow(child)

    def end_statement(self, statement: ast.stmt) -> None:
        for name in set(names_set(statement)) & self._variables.keys():
            self._left_by_tests[name] = self._variables[name]

    def _calling(self, function: Any, name: str) -> Any:
        """Give the function to call. Only a student's is wrapped, so that the call is noted."""
        if self._is_students(function, name):
            return partial(self._noted_call, function, name)
        if name in ("map", "assertRaises", "raises"):  # which only call the function that they get
            return lambda *given, **named: function(*map(self._argument, given), **named)
        return function

    def _argument(self, value: Any) -> Any:
        return self._calling(value, value.__name__) if inspect.isroutine(value) else value

    def _is_students(self, function: Any, name: str) -> bool:
        if name in self._meanings.shared and self._variables.get(name) is function:
            return name in self._meanings.answers and not self._is_a_tests(name)
        is_plain = inspect.isfunction(function) or inspect.ismethod(function)
        return is_plain and self._wording.was_written_by_the_student(function.__code__)

    def _is_a_tests(self, name: str) -> bool:
        """Say whether a variable still has the value that a test gave it."""
        return self._left_by_tests.get(name, self) is self._variables.get(name)

    def _noted_call(self, fn: Callable[..., Any], name: str, /, *given: Any, **named: Any) -> Any:
        if len(self.calls) >= MAX_NOTED:
            return fn(*given, **named)
        texts = [*map(brief, given), *(f"{key}={brief(named[key])}" for key in named)]
        if name not in self._meanings.answers:  # a helper may have its own name for it
            name = name_of(fn)
        call = f"{name}({', '.join(texts)})"
        arguments = [*given, *named.values()]
        before = list(map(at_length, arguments))
        printed = Printed()

        def note(ending: str) -> None:
            deeds = [ending]
            if printed.text:
                deeds.append(f"printed {printed.text!r}")
            for old, new in zip(before, map(at_length, arguments), strict=True):
                if new != old:
                    deeds.append(f"changed its argument {old} to {new}")
            self.calls.append((call, ", and ".join(deeds)))

        try:
            with copying_prints_to(printed):
                result = fn(*given, **named)
        except BaseException as error:
            note(self._wording.what_happened(error))
            raise
        if not isinstance(fn, type):  # a test may build the object that it expects
            note(f"gave {at_length(result)}")
        return result

    def failed_assert(self, error: BaseException) -> tuple[ast.Assert, FrameType] | None:
        """Give the assert of a test that raised this error, if one did."""
        *_, (frame, line) = traceback.walk_tb(error.__traceback__)
        for file, node in reversed(self._asserts):
            is_there = file == frame.f_code.co_filename and line in lines_of(node)
            if is_there and type(error) is AssertionError:
                return node, frame
        return None

    def variables(self, failed: ast.stmt, local: dict[str, Any]) -> list[Observation]:
        """Give those that a failed statement reads, and that hold the student's answers."""
        names = sorted(names_read(failed))
        values = {name: local.get(name, self._variables.get(name)) for name in names}
        own = [name for name in values if self._is_the_students(name, values[name])]
        shown = [name for name in own if name in self._meanings.answers]
        # Beside any other name, an object of their class may be what the test expects.
        kinds = {x: type(values[x]).__name__ for x in names if not hasattr(builtins, x)}
        is_their_object = len(kinds) == 1 and self._meanings.answers.issuperset(kinds.values())
        if not shown and not self.calls:  # an answer may also change a given list, and set no name
            shown = list(kinds) if is_their_object else own
        return [(name, f"was {at_length(values[name])}") for name in shown[:MAX_VARIABLES]]

    def _is_the_students(self, name: str, value: object) -> bool:
        """Say whether a value is data that the student's notebook has under that name."""
        if self._variables.get(name, self) is not value or self._is_a_tests(name):
            return False
        return not callable(value) and not isinstance(value, ModuleType)


def is_a_librarys_assertion(error: BaseException) -> bool:
    """Say whether a function such as pandas' `assert_frame_equal` has raised this."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    file = frame.f_code.co_filename
    is_ours = file.startswith(PACKAGE_FOLDER)
    is_compiled = file.endswith(".pyx")  # its path is that on the machine which built it
    is_a_librarys = is_compiled or not is_students_file(file)
    return isinstance(error, AssertionError) and is_a_librarys and not is_ours


def may_quote_the_teacher(error: BaseException) -> bool:
    """Say whether Python's own message names a value, as that of `got["Paris"]` does."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    is_meant = is_students_file(last.filename) and "raise " in (last.line or "")
    return isinstance(error, KeyError | ValueError) and not is_meant
