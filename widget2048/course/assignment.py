"""A teacher's notebook as what is given, what the student must write, and the tests."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..guard.functions import lines_of
from .markup import Cell, Notebook, for_students, regions, roles_of
from .statements import names_bound, statements_in


@dataclass(frozen=True)
class TeachersCell:
    source: str  # with the answers' lines blank
    secret_lines: list[int]  # which no report may quote
    test: str  # its name, if it gives marks
    points: float


@dataclass(frozen=True)
class Assignment:
    title: str
    folder: Path
    cells: list[TeachersCell]
    answers: list[str]  # the only names that the tests take from a student
    ids: set[str]  # nbgrader's names of its cells
    by_hand: list[str]

    @property
    def tests(self) -> list[TeachersCell]:
        return [cell for cell in self.cells if cell.test]


def code_of(notebook: Notebook) -> list[str]:
    return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]


def ids_in(notebook: Notebook) -> set[str]:
    return {str(roles_of(cell).get("grade_id", "")) for cell in notebook["cells"]} - {""}


def read_assignment(notebook: Notebook, file: Path) -> Assignment:
    words = set(re.findall(r"\w+", "\n".join(map(for_students, notebook["cells"]))))
    cells: list[TeachersCell] = []
    answers, by_hand = [], []
    for number, cell in enumerate(notebook["cells"], 1):
        roles = roles_of(cell)
        name = str(roles.get("grade_id") or f"cell {number}")
        is_test = roles.get("grade") and not roles.get("solution") and cell["cell_type"] == "code"
        if (roles.get("grade") or roles.get("task")) and not is_test:
            by_hand.append(name)
        if cell["cell_type"] != "code":
            continue
        points = roles.get("points") if is_test else 0
        if not isinstance(points, int | float) or points < 0:
            raise ValueError(f"the test cell {name} has no number of points")
        if is_test and name in (other.test for other in cells):
            raise ValueError(f"two test cells are called {name}")
        lines, kinds = map(list, zip(*regions(cell), strict=True))
        for statement, names in _answers_in(cell, kinds, words):
            answers += names
            for line in lines_of(statement):
                lines[line - 1] = ""
        secret = [line for line, kind in enumerate(kinds, 1) if kind]
        cells.append(TeachersCell("\n".join(lines), secret, name if is_test else "", points))
    assignment = Assignment(
        file.stem, file.resolve().parent, cells, answers, ids_in(notebook), by_hand
    )
    if not assignment.tests:
        raise ValueError("it has no test cell: one whose nbgrader metadata has grade and points")
    return assignment


def _answers_in(
    cell: Cell, kinds: list[str], words: set[str]
) -> Iterator[tuple[ast.stmt, list[str]]]:
    """A name in a solution that the handout never mentions is a helper of the teacher's."""
    for statement in statements_in(cell["source"])[0]:
        is_solution = any(kinds[line - 1] == "SOLUTION" for line in lines_of(statement))
        names = [name for name in names_bound(statement) if name in words]
        if is_solution and names and not isinstance(statement, ast.Import | ast.ImportFrom):
            yield statement, names
