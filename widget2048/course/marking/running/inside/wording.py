"""Tell a student what went wrong, with their own lines and none of the teacher's."""

import ast
import builtins
import re
import traceback
from types import CodeType
from typing import Any

from IPython.core.error import StdinNotImplementedError

from .....guard.problems import diagnose
from .....teaching.checking.notice import Notice
from .....teaching.checking.report import Report, notice_of
from ....labs.cell_code import is_import, names_read, names_set
from ..journal import Job
from ..plan import PlannedCell

# What a value's text may name, and how a student's copy can get it.
_IMPORTS = {
    "watch": "from widget2048 import watch",
    "Board": "from widget2048 import Board",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "deque": "from collections import deque",
    "inf": "from math import inf",
    "nan": "from math import nan",
}


class Wording:
    def __init__(self, job: Job, variables: dict[str, Any]) -> None:
        self._job = job
        self._variables = variables
        self._students_cells: set[str] = set()  # given ones too
        self._edited_cells: set[str] = set()
        self._teachers_names: set[str] = set()

        secret = [planned.source for planned in job.cells_to_run if planned.meanings]
        secret += [content.decode(errors="replace") for content in job.teachers_modules.values()]
        public = [planned.source for planned in job.cells_to_run if not planned.meanings]
        self.tests_pass_functions_on = re.search(r"\b(check|cost|delayed)\(", "\n".join(secret))
        self._secret_lines = _stripped_lines(secret) - _stripped_lines(public)

    def add_cell(self, file: str, planned: PlannedCell) -> None:
        """Take the name under which IPython runs a cell."""
        if not planned.meanings:
            self._students_cells.add(file)
        if planned.is_students_own:
            self._edited_cells.add(file)

    def add_teachers_names(self, statement: ast.stmt) -> None:
        """Note what a test's statement sets, since the student's copy will not have it."""
        names = set(names_set(statement))
        if is_import(statement):  # which leaves the student's names as they are
            names -= self._variables.keys()
        self._teachers_names |= names

    def _is_students(self, code: CodeType) -> bool:
        file = code.co_filename
        if any(file == str(self._job.folder / name) for name in self._job.teachers_modules):
            return False
        return file in self._students_cells or file.startswith(str(self._job.folder))

    def was_written_by_the_student(self, code: CodeType) -> bool:
        """Say whether code is from a cell or a module that is not as it was handed out."""
        file = code.co_filename
        return file in self._edited_cells or file in self._job.students_modules

    def what_happened(self, error: BaseException) -> str:
        """Give words that follow the name of a line or a test, such as "raised NameError: ..."."""
        if isinstance(error, StdinNotImplementedError):
            return "waited for input"
        problem = diagnose(error, self._is_students)
        if problem.kind in ("unwritten", "unfinished"):
            return "reached raise NotImplementedError"
        if problem.kind == "recursion":
            return "reached a function that calls itself without end (RecursionError)"
        if not problem.message:
            return problem.what
        # The folder's name differs from run to run.
        return f"{problem.what}: {problem.message}".replace(str(self._job.folder), ".")

    def students_line(self, error: BaseException) -> str:
        """Give the last line of the student's that led to an error, or ""."""
        return diagnose(error, self._is_students).place.removeprefix("in <module>, ")

    def may_not_be_the_students_fault(self, error: BaseException) -> bool:
        """Say whether the code might have run on the student's own machine."""
        if isinstance(error, ImportError | OSError | MemoryError | StdinNotImplementedError):
            return True
        # A stub in a module: the student may have written it, and not handed it in.
        if not isinstance(error, NotImplementedError):
            return False
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        return frame.f_code.co_filename.startswith(str(self._job.folder))

    def notice_for_the_student(self, report: Report) -> Notice:
        """Give a check's report as the student may read it."""
        notice = notice_of(report)
        watch_line = report.failure.watch_line if report.failure else ""
        words = []
        for each in notice.words:
            if watch_line and each.text == watch_line:
                text = self._runnable(watch_line)
            else:
                text = re.sub(r"(line \d+): (.*)", self._without_secret, each.text)
            words.append(each._replace(text=text))
        return Notice(words, notice.picture)

    def _without_secret(self, quote: re.Match[str]) -> str:
        if quote[2].strip() in self._secret_lines:
            return f"{quote[1]} of the test"
        return quote[0]

    def _runnable(self, watch_line: str) -> str:
        """Put before a `watch` line the imports that it needs. Give "" if it cannot run."""
        try:
            names = names_read(ast.parse(watch_line))
        except SyntaxError:
            return ""
        students = self._variables.keys() - self._teachers_names
        for name in names - _IMPORTS.keys():
            if name not in students and not hasattr(builtins, name):
                return ""
        imports = [line for name, line in _IMPORTS.items() if name in names]
        return "; ".join([*imports, watch_line])


def _stripped_lines(texts: list[str]) -> set[str]:
    return {line.strip() for text in texts for line in text.split("\n")}
