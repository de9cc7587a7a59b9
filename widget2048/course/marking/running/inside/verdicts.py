"""The verdict of one test: its points if nothing in it fails, or what it ends in."""

import ast
import builtins
import linecache
import math
import numbers
import textwrap
from typing import Any

import numpy

from .....drawing.sheet import BAD
from .....guard import audit
from .....teaching.checking.notice import Notice, Paragraph, plain_text
from .....teaching.checking.report import Report
from .....values.text import brief
from ....labs.cell_code import is_import
from ....labs.headings import Worth
from ..journal import Verdict
from ..plan import PlannedCell
from .evidence import (
    MAX_NOTED,
    Evidence,
    Observation,
    is_a_librarys_assertion,
    may_quote_the_teacher,
)
from .teachers_names import PREFIX, TeachersNames
from .wording import Wording

AT_EACH_END = 5  # of a long list of calls
_IMPORT = f"{PREFIX}import"


class RunningTest:
    def __init__(
        self, planned: PlannedCell, names: TeachersNames, wording: Wording, evidence: Evidence
    ) -> None:
        assert planned.meanings
        self._meanings = planned.meanings
        self._names = names
        self._wording = wording
        self._notices: list[Notice] = []
        self._mistakes: list[list[str]] = []
        self._visible = planned.visible
        self._evidence = evidence
        self._statement: ast.stmt = ast.Pass()  # the one that runs, or ran last
        self._file = ""
        self._calls_before = 0  # how many were noted before that statement
        self.errors: list[BaseException] = []  # that checks have caught
        self._remarks: list[str] = []
        self._has_failed = False
        self._was_stopped = False
        self._last_value: object = None
        self._entries_seen = 0
        audit.start()

    def prepare(self, statements: list[ast.stmt]) -> None:
        self._names.begin_test(self._meanings, statements)
        self._evidence.begin_test(self._meanings)
        setattr(builtins, _IMPORT, self._names.run_import)

    def rewrite(self, statement: ast.stmt, file: str) -> ast.stmt:
        """Give what is to run for a statement of the test."""
        self._statement = statement
        self._file = file
        self._calls_before = len(self._evidence.calls)
        self._wording.add_teachers_names(statement)
        if self._was_stopped and isinstance(statement, ast.Assert):
            return _in_place_of(statement, "pass")  # the marks are gone, so why wait again
        if is_import(statement) and getattr(statement, "module", "") != "__future__":
            return _in_place_of(statement, f"{_IMPORT}({ast.unparse(statement)!r})")
        self._evidence.follow(statement, file)
        return self._names.protect(statement)

    def add_outcome(self, value: object, error: BaseException | None) -> None:
        """Take what one statement gave, or raised."""
        self._last_value = value
        self._evidence.end_statement(self._statement)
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
        found = self._evidence.failed_assert(error)
        if found:
            failed, frame = found
            self._tell_of(failed, frame.f_code.co_filename, frame.f_locals, str(error))
        elif is_a_librarys_assertion(error):  # its message would hold the expected value
            self._tell_of(self._statement, self._file, {})
        else:
            what = self._wording.what_happened(error)
            place = self._wording.students_line(error)
            if not place and may_quote_the_teacher(error):
                what = f"raised {type(error).__name__}"
            self._tell(f"The test {what}", place, [])
            if self._wording.may_not_be_the_students_fault(error):
                self._remarks.append(what)

    def _tell_of(self, failed: ast.stmt, file: str, local: dict[str, Any], words: str = "") -> None:
        """Tell of an assert that failed, or of a last line that gave False."""
        lines = linecache.getlines(file)[failed.lineno - 1 : failed.end_lineno]
        source = "".join(lines).rstrip()
        opening = "A hidden test failed."
        if source and f"\n{source}" in f"\n{self._visible}":
            opening = f"This failed: {textwrap.dedent(source)}"
        self._tell(opening, words, self._evidence.variables(failed, local))

    def _tell(self, opening: str, more: str, variables: list[Observation]) -> None:
        """Say that the test failed, and list all that the student's code did, right or wrong."""
        calls = self._evidence.calls
        lines = [" ".join(each) for each in calls]
        if len(calls) > 2 * AT_EACH_END + 1:
            lines[AT_EACH_END:-AT_EACH_END] = [f"... {len(calls) - 2 * AT_EACH_END} more calls"]
        if len(calls) >= MAX_NOTED:
            lines.append("... Any later calls are left out.")
        lines += [" ".join(each) for each in variables]
        heading = "What your code did in this test:" if lines else ""
        listing = textwrap.indent("\n".join(lines), "  ")
        text = "\n".join(filter(None, [opening, more, heading, listing]))
        self._notices.append(Notice([Paragraph(text, BAD, "code")]))

        # The class page names an input only where the failed statement had just one.
        seen = calls[self._calls_before :] + variables
        if len(seen) == 1:
            self._mistakes.append(list(seen[0]))
        else:
            self._mistakes.append(["", " ".join([opening, "; ".join(lines)]).strip()])

    def add_lost_statement(self, what: str, was_stopped: bool) -> None:
        """Take a statement that cannot run at all."""
        if what not in self._remarks:
            self._calls_before = len(self._evidence.calls)
            self._tell(f"The test {what}", "", [])
            self._remarks.append(what)
        self._has_failed = True
        self._was_stopped |= was_stopped

    def _add_report(self, report: Report) -> None:
        self._notices.append(self._wording.notice_for_the_student(report))
        failure = report.failure
        if failure is None:
            return
        self._mistakes.append([brief(failure.given) if failure.parts else "", failure.hint])
        problem = failure.problem
        if not problem or not problem.error:
            return
        self.errors.append(problem.error)
        if problem.ran_away:
            self._remarks.append(f"stopped a function that {problem.what}")
        elif self._wording.may_not_be_the_students_fault(problem.error):
            self._remarks.append(self._wording.what_happened(problem.error))

    def verdict(self, worth: Worth) -> Verdict:
        checks = [entry for entry in audit.entries() if isinstance(entry.outcome, Report)]
        a_check_failed = any(entry.fails_its_cell for entry in checks)
        for entry in checks:
            self._add_report(entry.outcome)
        points = 0.0
        if not self._has_failed and not a_check_failed:
            points = self._points_of_last_value(worth.points)
        html = "".join(notice.html() for notice in self._notices)
        text = plain_text(words for notice in self._notices for words in notice.words)
        return Verdict(worth.name, points, html, text, self._mistakes, self._remarks)

    def _points_of_last_value(self, most: float) -> float:
        value = self._last_value
        if isinstance(value, bool | numpy.bool_):
            if value:
                return most
            self._tell_of(self._statement, self._file, {})
            return 0
        if not isinstance(value, numbers.Real):
            return most
        score = float(value)
        if math.isnan(score) or score < 0:
            return 0
        if score > most:
            self._remarks.append(f"ends in {brief(value)}, which is more than its marks")
        return min(score, most)


def _in_place_of(statement: ast.stmt, source: str) -> ast.stmt:
    """Parse one line that is to run at a statement's line."""
    (new,) = ast.parse(source).body
    return ast.increment_lineno(new, statement.lineno - 1)
