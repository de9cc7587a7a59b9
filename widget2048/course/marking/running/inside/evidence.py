"""What a failed statement of a test has seen of the student's code.

For an assert, that is the last call of a student's function in it, or else the student's variables
that it read. No other value is told, since it may be the teacher's.
"""

import ast
import builtins
import inspect
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from .....guard.functions import PACKAGE_FOLDER, is_students_file
from .....values.text import brief, in_full
from ....labs.cell_code import names_read, names_set
from ..meanings import Meanings
from .teachers_names import PREFIX
from .wording import Wording

MAX_VALUE_LENGTH = 500
MAX_VARIABLES = 4
_CALLING = f"{PREFIX}calling"
_ASSERTING = f"{PREFIX}asserting"
_NOT_YET = object()


class Observation(NamedTuple):
    subject: str  # such as "mean([1, 2])", or "total"
    outcome: str  # such as "gave 1.0", or "was 3"


@dataclass
class _NotedCall:
    number: int
    text: str
    arguments: list[object]
    result: object = _NOT_YET
    result_at_first: str = ""  # the test may change the result

    @property
    def is_unchanged(self) -> bool:
        return brief(self.result) == self.result_at_first


@dataclass
class _Assert:
    file: str
    node: ast.Assert
    names: list[str]  # that it reads
    calls_before: int = 0  # when it last began


class Evidence:
    """It lasts as long as the kernel, since a test may call a helper of an earlier one."""

    def __init__(self, wording: Wording, variables: dict[str, Any]) -> None:
        self._wording = wording
        self._variables = variables
        self._meanings = Meanings([], set(), set())
        self._asserts: list[_Assert] = []
        self._left_by_tests: dict[str, object] = {}
        self._last_call: _NotedCall | None = None
        self._calls = 0
        self._calls_before_statement = 0
        self._statement_reads: list[str] = []
        setattr(builtins, _CALLING, self._calling)
        setattr(builtins, _ASSERTING, self._asserting)

    # Before and while a statement runs

    def begin_test(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self._last_call = None

    def follow(self, statement: ast.stmt, file: str) -> None:
        """Rewrite a statement, so that its asserts and its calls report here."""
        self._calls_before_statement = self._calls
        self._statement_reads = sorted(names_read(statement))
        for node in list(_parts_to_follow(statement)):
            if isinstance(node, ast.Assert):
                self._asserts.append(_Assert(file, node, sorted(names_read(node.test))))
                # This gives None, so the assert goes on to its own test.
                begin = _call_of(_ASSERTING, node.test, ast.Constant(len(self._asserts) - 1))
                node.test = ast.copy_location(ast.BoolOp(ast.Or(), [begin, node.test]), node.test)
            elif isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
                is_a_method = isinstance(node.func, ast.Attribute)
                facts = [ast.Constant(name), ast.Constant(is_a_method)]
                if name and name != "super":  # which works only if it is called by its own name
                    node.func = _call_of(_CALLING, node.func, node.func, *facts)

    def end_statement(self, statement: ast.stmt) -> None:
        for name in set(names_set(statement)) & self._variables.keys():
            self._left_by_tests[name] = self._variables[name]

    def _asserting(self, number: int) -> None:
        self._asserts[number].calls_before = self._calls

    def _calling(self, function: Any, name: str, is_a_method: bool) -> Any:
        """Give the function to call. Only a student's is wrapped, so that the call is noted."""
        if not self._is_students(function, name, is_a_method):
            return function

        def noted(*arguments: object, **keywords: object) -> object:
            # Written out now, since the function may change its arguments.
            texts = [brief(argument) for argument in arguments]
            texts += [f"{key}={brief(value)}" for key, value in keywords.items()]
            self._calls += 1
            call = _NotedCall(
                self._calls, f"{name}({', '.join(texts)})", [*arguments, *keywords.values()]
            )
            self._last_call = call
            call.result = function(*arguments, **keywords)
            call.result_at_first = brief(call.result)
            self._last_call = call
            return call.result

        return noted

    def _is_students(self, function: Callable[..., Any], name: str, is_a_method: bool) -> bool:
        if not is_a_method and name in self._meanings.shared:
            is_the_notebooks = self._variables.get(name) is function and not self._is_a_tests(name)
            return name in self._meanings.answers and is_the_notebooks
        is_plain = inspect.isfunction(function) or inspect.ismethod(function)
        return is_plain and self._wording.was_written_by_the_student(function.__code__)

    def _is_a_tests(self, name: str) -> bool:
        """Say whether a variable still has the value that a test gave it."""
        return self._left_by_tests.get(name, _NOT_YET) is self._variables.get(name)

    # After it has failed

    def failed_assert(self, error: BaseException) -> tuple[_Assert, FrameType] | None:
        """Give the assert of a test that raised this error, if one did."""
        *_, (frame, line) = traceback.walk_tb(error.__traceback__)
        if type(error) is not AssertionError:
            return None
        for each in reversed(self._asserts):
            lines = range(each.node.lineno, (each.node.end_lineno or 0) + 1)
            if each.file == frame.f_code.co_filename and line in lines:
                return each, frame
        return None

    def of_assert(self, failed: _Assert, frame: FrameType) -> list[Observation]:
        return self._seen(failed.calls_before, failed.names, frame.f_locals)

    def of_statement(self) -> list[Observation]:
        return self._seen(self._calls_before_statement, self._statement_reads, self._variables)

    def call_that_raised(self) -> str:
        call = self._last_call
        if call and call.result is _NOT_YET and call.number > self._calls_before_statement:
            return call.text
        return ""

    def _seen(
        self, calls_before: int, names: list[str], local: dict[str, Any]
    ) -> list[Observation]:
        call = self._last_call
        values = {name: local.get(name, self._variables.get(name, _NOT_YET)) for name in names}
        if call and call.result is not _NOT_YET:
            result = _text_of(call.result) if call.is_unchanged else call.result_at_first
            gave = [Observation(call.text, f"gave {result}")]
            if call.number > calls_before:
                return gave
            # The test may have kept the call's result, or its argument, in a variable of its own.
            kept = [values[name] for name in names if not self._is_the_students(name, values[name])]
            if call.is_unchanged and any(value is call.result for value in kept):
                return gave
            for value in kept:
                if any(value is each for each in call.arguments) and value.__hash__ is None:
                    return [Observation(call.text, f"left its argument as {_text_of(value)}")]

        own = [name for name in names if self._is_the_students(name, values[name])]
        answers = [name for name in own if name in self._meanings.answers]
        if not answers:
            answers = [name for name in names if self._is_of_their_class(values[name])]
        # An answer may also change a given list, and set no name.
        return [Observation(name, f"was {_text_of(values[name])}") for name in answers or own][
            :MAX_VARIABLES
        ]

    def _is_of_their_class(self, value: object) -> bool:
        name = type(value).__name__
        return name in self._meanings.answers and self._variables.get(name) is type(value)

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


def _parts_to_follow(node: ast.AST) -> Iterator[ast.AST]:
    """Give a statement's parts, but no function without an assert, which may be a check's model."""
    is_a_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    if is_a_function and not any(isinstance(part, ast.Assert) for part in ast.walk(node)):
        return
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _parts_to_follow(child)


def _call_of(name: str, place: ast.expr, *arguments: ast.expr) -> ast.Call:
    call = ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
    return ast.fix_missing_locations(ast.copy_location(call, place))


def _text_of(value: object) -> str:
    text = in_full(value)
    if len(text) > MAX_VALUE_LENGTH:
        return f"{text[:MAX_VALUE_LENGTH]} ..."
    return text
