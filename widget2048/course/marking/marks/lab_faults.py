"""Refuse a lab in which marks would be lost without a word."""

import ast
import re
import textwrap
from collections.abc import Iterator

from ...labs.cell_code import is_import, statements_in
from ...labs.headings import first_line, marks_in
from ...labs.lab import Lab, LabCell
from ...labs.notebooks import roles_of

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
    for heading in _headings_with_marks(cell):
        if not _cells_below_give_its_marks(heading, cell, lab):
            yield f'"{heading}" gives marks, but {_why_it_gives_none(cell)}'


def _why_it_gives_none(cell: LabCell) -> str:
    if cell.is_code:
        return "the cell is an answer. Give the test a cell of its own, after the answer"
    if cell.is_answer:
        return "it cannot be read there. Begin the cell with a line such as `**why: 3 marks**`"
    return (
        "the cell is not an answer, and the tests below do not add up to them. "
        "Put your own answer in this cell, between BEGIN SOLUTION and END SOLUTION"
    )


def _faults_of_code(cell: LabCell) -> Iterator[str]:
    if _AUTOTEST.search(cell.source):
        yield "only nbgrader turns an AUTOTEST line into a test. Write an assert in its place"
    if cell.is_answer and (cell.is_test or cell.hidden):
        yield (
            "it is an answer, and also a test. Give the test a cell of its own, after the answer"
        )
    if cell.worth or cell.is_answer:
        return
    if _does_more_than_define(cell.hidden):
        yield f"its hidden tests have no points. {_HOW_TO_GIVE_POINTS}, or with 0 marks"
    heading = first_line(cell.source)
    speaks_of_marks = heading.startswith("#") and marks_in(heading) is not None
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


def _headings_with_marks(cell: LabCell) -> list[str]:
    """List the headings that speak of marks, in a cell that gives none itself."""
    if cell.worth or roles_of(cell.cell).get("solution"):
        return []
    headings = []
    if not cell.is_code:
        without_code = re.sub(r"(?ms)^```.*?^```", "", cell.visible)
        headings = re.findall(r"(?m)^ {0,3}((?:#|\*\*|__).*)", without_code)
    opening = first_line(cell.visible)
    if cell.is_answer and (opening.startswith("#") or not cell.is_code):
        headings = list(dict.fromkeys([opening, *headings]))
    return [heading.strip() for heading in headings if marks_in(heading) is not None]


def _cells_below_give_its_marks(heading: str, cell: LabCell, lab: Lab) -> bool:
    """Add up the tests and questions below a heading, as far as the next heading like it."""
    points = marks_in(heading) or 0
    total = 0.0
    for below in lab.cells[cell.number :]:
        if total >= round(points, 6):
            break
        if any(_ends_its_part(other, heading) for other in _headings_with_marks(below)):
            break
        if below.worth:
            total = round(total + below.worth.points, 6)
    return total == round(points, 6)


def _ends_its_part(later: str, heading: str) -> bool:
    """A later heading lies inside this one's part if it has fewer marks, or another level."""
    levels = {re.sub(r"[^#*_].*", "", each) for each in (later, heading)}
    return len(levels) == 1 and (marks_in(later) or 0) >= (marks_in(heading) or 0)
