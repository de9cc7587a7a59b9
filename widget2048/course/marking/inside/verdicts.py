"""The verdict of one test: its points if nothing in it fails, or the number that it ends in."""

import ast
import builtins
import math
import numbers
import traceback
from typing import NamedTuple

import numpy

from ....checker import audit
from ....checker.report import Report
from ....drawing.notice import Notice, Words, plain_text
from ....drawing.sheet import BAD
from ....values.text import brief, in_full
from ...cell_code import is_import, names_read
from ...lab import Worth
from ..journal import Verdict
from ..steps import Step
from .teachers_names import PREFIX, TeachersNames
from .wording import Wording

MAX_VALUE_LENGTH = 500
_COMPARE = f"{PREFIX}compare"
_IMPORT = f"{PREFIX}import"


class Compared(NamedTuple):
    """The student's side of an `assert a == b`."""

    source: str
    line: int
    value: object


class RunningTest:
    def __init__(self, step: Step, names: TeachersNames, wording: Wording) -> None:
        assert step.meanings
        self._meanings = step.meanings
        self._names = names
        self._wording = wording
        self._notices: list[Notice] = []
        self._inputs: list[str] = []
        self._hints: list[str] = []
        self._remarks: list[str] = []
        self._has_failed = False
        self._was_stopped = False
        self._last_value: object = None
        self._entries_seen = 0
        audit.start()

    def prepare(self, statements: list[ast.stmt]) -> None:
        self._names.begin_test(self._meanings, statements)
        setattr(builtins, _COMPARE, _remember)
        setattr(builtins, _IMPORT, self._names.run_import)

    def rewrite(self, statement: ast.stmt) -> ast.stmt:
        """Give what is to run for a statement of the test."""
        self._wording.add_teachers_names(statement)
        if self._was_stopped and isinstance(statement, ast.Assert):
            return _in_place_of(statement, "pass")  # the marks are gone, so why wait again
        if is_import(statement) and getattr(statement, "module", "") != "__future__":
            return _in_place_of(statement, f"{_IMPORT}({ast.unparse(statement)!r})")
        for node in ast.walk(statement):
            if isinstance(node, ast.Assert):
                self._watch_students_side(node)
        return self._names.protect(statement)

    def _watch_students_side(self, assertion: ast.Assert) -> None:
        """In `assert a == b`, pass the student's side through `_remember`."""
        test = assertion.test
        if not isinstance(test, ast.Compare) or [type(op) for op in test.ops] != [ast.Eq]:
            return
        sides = [test.left, test.comparators[0]]
        students = [side for side in sides if names_read(side) & self._meanings.answers]
        if not students:  # an answer may change a given list, and set no name
            students = [side for side in sides if names_read(side)]
            if len(students) != 1:
                return
        side = students[0]
        facts = [ast.Constant(ast.unparse(side)), ast.Constant(assertion.lineno)]
        call = ast.Call(ast.Name(_COMPARE, ast.Load()), [*facts, side], [])
        ast.fix_missing_locations(ast.copy_location(call, side))
        if side is test.left:
            test.left = call
        else:
            test.comparators = [call]

    def add_outcome(self, value: object, error: BaseException | None) -> None:
        """Take what one statement gave, or raised."""
        self._last_value = value
        new_entries = audit.entries()[self._entries_seen :]
        self._entries_seen = len(audit.entries())
        if error is None:
            return
        a_report_tells = isinstance(error, AssertionError) and new_entries
        # A later error may only follow from the first, and name what is hidden.
        if not self._has_failed and not a_report_tells:
            self._explain(error)
        self._has_failed = True

    def _explain(self, error: BaseException) -> None:
        """Tell the student of an error, and note it for the class page."""
        what = self._wording.what_happened(error)
        text = f"The test {what}\n{self._wording.students_line(error)}".strip()
        hint = f"The test {what}"
        if compared := _compared_in(error):
            value = in_full(compared.value)
            if len(value) > MAX_VALUE_LENGTH:
                value = f"{value[:MAX_VALUE_LENGTH]} ..."
            text = f"The test expected another value. Your code gave: {value}\n{error}".strip()
            hint = f"{compared.source} gave {brief(compared.value)}"
            self._inputs.append(compared.source)
        self._notices.append(Notice([Words(text, BAD, "code")]))
        self._hints.append(hint)
        if self._wording.may_not_be_the_students_fault(error):
            self._remarks.append(what)

    def add_lost_statement(self, what: str, was_stopped: bool) -> None:
        """Take a statement that cannot run at all."""
        if what not in self._remarks:
            self._notices.append(Notice([Words(f"The test {what}", BAD, "code")]))
            self._hints.append(f"The test {what}")
            self._remarks.append(what)
        self._has_failed = True
        self._was_stopped |= was_stopped

    def _add_report(self, report: Report) -> None:
        self._notices.append(self._wording.notice_for_the_student(report))
        failure = report.failure
        if failure is None:
            return
        if failure.parts:
            self._inputs.append(brief(failure.given))
        self._hints.append(failure.hint)
        mishap = failure.mishap
        if mishap and mishap.ran_away:
            self._remarks.append(f"stopped a function that {mishap.what}")
        elif mishap and mishap.error and self._wording.may_not_be_the_students_fault(mishap.error):
            self._remarks.append(self._wording.what_happened(mishap.error))

    def verdict(self, worth: Worth) -> Verdict:
        checks = [entry for entry in audit.entries() if entry.report is not None]
        a_check_failed = any(entry.fails_its_cell for entry in checks)
        for entry in checks:
            assert entry.report is not None
            self._add_report(entry.report)
        points = 0.0
        if not self._has_failed and not a_check_failed:
            points = self._points_of_last_value(worth.points)
        html = "".join(notice.html() for notice in self._notices)
        text = plain_text(words for notice in self._notices for words in notice.words)
        return Verdict(worth.name, points, html, text, self._inputs, self._hints, self._remarks)

    def _points_of_last_value(self, most: float) -> float:
        value = self._last_value
        if isinstance(value, bool | numpy.bool_):
            if not value:
                self._remarks.append("ends in False, which fails no test without an assert")
            return most
        if not isinstance(value, numbers.Real):
            return most
        score = float(value)
        if math.isnan(score) or score < 0:
            return 0
        if score > most:
            self._remarks.append(f"ends in {brief(value)}, which is more than its marks")
        return min(score, most)


_compared: Compared | None = None


def _remember(source: str, line: int, value: object) -> object:
    global _compared
    _compared = Compared(source, line, value)
    return value


def _compared_in(error: BaseException) -> Compared | None:
    """Give the student's side, if this error is the `assert a == b` that ran last."""
    global _compared
    compared, _compared = _compared, None
    if compared is None or type(error) is not AssertionError:
        return None
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    # Python blames the assert's own line, or a later one if its comparison begins there.
    if _COMPARE in frame.f_code.co_names and line in (compared.line, compared.line + 1):
        return compared
    return None


def _in_place_of(statement: ast.stmt, source: str) -> ast.stmt:
    """Parse one line that is to run at a statement's line."""
    (new,) = ast.parse(source).body
    return ast.increment_lineno(new, statement.lineno - 1)
