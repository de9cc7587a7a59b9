"""A lab, and what each of its cells is for. Handing out and marking both read it here."""

import math
from dataclasses import dataclass
from pathlib import Path

from .headings import Worth, first_line, read_heading
from .markup import (
    HIDDEN,
    SOLUTION,
    TEXT_STUB,
    MarkedLine,
    for_students,
    lines_of,
    marker_in,
    refuse_near_markers,
    text_in,
)
from .notebooks import Cell, Notebook, grade_id_of, read_notebook, roles_of


@dataclass(frozen=True)
class LabCell:
    cell: Cell  # as it stands in the file
    number: int  # from 1, as a teacher counts
    lines: list[MarkedLine]
    visible: str
    is_answer: bool
    worth: Worth | None
    is_by_hand: bool

    @property
    def is_code(self) -> bool:
        return bool(self.cell["cell_type"] == "code")

    @property
    def source(self) -> str:
        return str(self.cell["source"])

    @property
    def hidden(self) -> str:
        return text_in(self.lines, HIDDEN)

    @property
    def secret_text(self) -> str:
        """The cell's solutions and mark schemes, without their markers."""
        secret = [line.text for line in self.lines if line.region not in ("", HIDDEN)]
        return "\n".join(text for text in secret if not marker_in(text))

    @property
    def is_test(self) -> bool:
        return self.worth is not None and not self.is_by_hand

    @property
    def is_locked(self) -> bool:
        """Whether the teacher's text of this cell counts, whatever a student makes of it."""
        if self.is_answer:
            return False
        return self.is_test or bool(self.hidden) or bool(roles_of(self.cell).get("locked"))


@dataclass(frozen=True)
class Lab:
    file: Path
    notebook: Notebook
    cells: list[LabCell]

    @property
    def code_cells(self) -> list[LabCell]:
        return [cell for cell in self.cells if cell.is_code]

    @property
    def tests(self) -> list[Worth]:
        return [cell.worth for cell in self.cells if cell.worth and cell.is_test]

    @property
    def points(self) -> float:
        """The most that a student can get."""
        return sum(cell.worth.points for cell in self.cells if cell.worth)

    @property
    def questions(self) -> list[Worth]:
        """What the teacher marks by hand."""
        return [cell.worth for cell in self.cells if cell.worth and cell.is_by_hand]


def read_lab(file: Path) -> Lab:
    """Read a lab. Raises ValueError, with the file and the cell, if a secret could leak."""
    try:
        notebook = read_notebook(file.read_bytes())
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        try:
            cells.append(read_cell(cell, number))
        except ValueError as error:
            raise ValueError(f"{file.name}, cell {number}: {error}") from None
    return Lab(file, notebook, cells)


def read_cell(cell: Cell, number: int) -> LabCell:
    """Find out what a cell is for, from nbgrader's metadata or else from its text."""
    is_code = cell["cell_type"] == "code"
    lines = lines_of(cell)
    refuse_near_markers(lines, is_code)
    visible = for_students(cell)
    has_solution = any(line.region == SOLUTION for line in lines)
    is_answer = has_solution or (not is_code and TEXT_STUB[0] in visible.split("\n"))

    roles = roles_of(cell)
    worth = None
    is_by_hand = not is_code
    heading = first_line(cell["source"])
    may_have_heading = is_answer
    if is_code:
        may_have_heading = not is_answer and heading.startswith("#")
    if roles.get("grade") or roles.get("task"):
        worth = _worth_in_metadata(cell, number)
        is_by_hand = not is_code or bool(roles.get("solution") or roles.get("task"))
    elif may_have_heading:
        worth = read_heading(heading)
    return LabCell(cell, number, lines, visible, is_answer, worth, is_by_hand and bool(worth))


def _worth_in_metadata(cell: Cell, number: int) -> Worth:
    """Read the name and the points that nbgrader keeps for a cell."""
    name = grade_id_of(cell) or f"cell {number}"
    points = roles_of(cell).get("points")
    if not isinstance(points, int | float) or not 0 <= points < math.inf:
        raise ValueError(f"the metadata of {name} has no number of points")
    return Worth(name, points)
