"""Refuse a lab in which marks would be lost without a word."""

import ast
import re
import textwrap
from collections.abc import Iterator
from itertools import accumulate

from ..cell_code import is_import, statements_in
from ..lab import Lab, LabCell, first_line, worth_in_heading

OWN_COLUMNS = ("student", "id", "total", "note", "comment")
_AUTOTEST = re.compile(r"^\s*#+\s*(HASHED\s+)?AUTOTEST\b", re.MULTILINE)
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign
_HOW_TO_GIVE_POINTS = "Begin the cell with a line such as `# unique: 2 marks`"


def require_markable(lab: Lab) -> None:
    """Raise ValueError, with the notebook and the cell, for the first fault."""
    for cell in lab.cells:
        for fault in _faults_of(cell, lab):
            raise ValueError(f"{lab.file.name}, cell {cell.number}: {fault}")
    if not lab.tests and not lab.questions:
        raise ValueError(f"{lab.file.name}: no cell gives marks. {_HOW_TO_GIVE_POINTS}")


def _faults_of(cell: LabCell, lab: Lab) -> Iterator[str]:
    if cell.worth:
        name = cell.worth.name.casefold()
        earlier = [other.worth for other in lab.cells[: cell.number - 1]]
        if name in OWN_COLUMNS:
            yield f'marks.csv has a column "{name}" of its own. Choose another name'
        if any(worth and worth.name.casefold() == name for worth in earlier):
            yield f"an earlier cell is called {cell.worth.name} too"
    if cell.is_code:
        yield from _faults_of_code(cell)
    elif _has_marks_that_nothing_gives(cell, lab):
        yield (
            "its first line gives marks, but the cell is not an answer. "
            "Put your own answer between BEGIN SOLUTION and END SOLUTION"
        )


def _faults_of_code(cell: LabCell) -> Iterator[str]:
    if _AUTOTEST.search(cell.source):
        yield "only nbgrader turns an AUTOTEST line into a test. Write an assert in its place"
    if cell.is_answer and (cell.is_test or cell.hidden):
        yield (
            "it is an answer, and also has hidden tests or marks in its first line. "
            "Give the test a cell of its own, after the answer"
        )
    if cell.worth or cell.is_answer:
        return
    if _does_more_than_define(cell.hidden):
        yield f"its hidden tests have no points. {_HOW_TO_GIVE_POINTS}, or with 0 marks"
    speaks_of_marks = re.match(r"#.*\d\s*marks?\b", first_line(cell.source), re.IGNORECASE)
    if speaks_of_marks and re.search(r"^\s*assert\b|\bcheck\(", cell.source, re.MULTILINE):
        yield f"its first line speaks of marks, but cannot be read. {_HOW_TO_GIVE_POINTS}"


def _does_more_than_define(hidden: str) -> bool:
    """Say whether hidden lines test something. A model or an import for later tests does not."""
    for statement in statements_in(textwrap.dedent(hidden)):
        if not is_import(statement) and not isinstance(statement, _DEFINITIONS):
            return True
        if isinstance(statement, ast.Assign) and re.search(r"\bcheck\(", ast.unparse(statement)):
            return True
    return False


def _has_marks_that_nothing_gives(cell: LabCell, lab: Lab) -> bool:
    """A heading with marks is fine above the cells that give those marks."""
    heading = worth_in_heading(cell.cell)
    if cell.worth or not heading:
        return False
    below = [other.worth.points for other in lab.cells[cell.number :] if other.worth]
    return round(heading.points, 6) not in [round(total, 6) for total in accumulate(below)]
