"""What the names in a test mean. A student may have a `list` or a `check` of their own."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...labs.cell_code import is_import, names_read, names_set, statements_in
from ...labs.lab import Lab, LabCell


class Fixed(NamedTuple):
    """A statement that gives the teacher's names: an import, or a list of what is forbidden."""

    source: str
    gives_data: bool  # False for a given cell's import, whose data is the notebook's


@dataclass(frozen=True)
class Meanings:
    """What the lab has made of its names, by the end of one cell."""

    fixed: list[Fixed]
    shared: set[str]  # the lab sets these in another way, so a test takes them from the notebook
    answers: set[str]  # of those, the ones that a solution sets


def _statements(cell: LabCell) -> Iterator[tuple[ast.stmt, bool]]:
    """Give each statement of a cell, and whether any of it lies in a solution."""
    handed_out = set()
    if cell.is_answer:
        handed_out = {ast.dump(statement) for statement in statements_in(cell.visible)}
    for statement in statements_in(cell.source):
        yield statement, cell.is_answer and ast.dump(statement) not in handed_out


def _forbidden_lists(lab: Lab) -> set[str]:
    """Give the names that a test passes as `forbid=`. No student may choose what is forbidden."""
    names = set()
    for cell in lab.code_cells:
        for statement in statements_in(cell.source):
            for node in ast.walk(statement):
                if isinstance(node, ast.keyword) and node.arg == "forbid":
                    names |= names_read(node.value)
    return names


def read_meanings(lab: Lab) -> dict[int, Meanings]:
    """Give the meanings for each code cell, by its number."""
    forbidden_lists = _forbidden_lists(lab)
    fixed: list[Fixed] = []
    shared: set[str] = set()
    answers: set[str] = set()
    meanings = {}
    for cell in lab.code_cells:
        hidden = [ast.unparse(statement) for statement in statements_in(cell.hidden)]
        for statement, is_solution in _statements(cell):
            names = set(names_set(statement))
            is_constant = isinstance(statement, ast.Assign) and not names_read(statement)
            sets_a_list = is_constant and names <= forbidden_lists
            if is_solution and is_import(statement):
                continue  # it never runs for a student
            if not is_solution and (is_import(statement) or sets_a_list):
                is_given = not cell.is_test and ast.unparse(statement) not in hidden
                fixed.append(Fixed(ast.unparse(statement), sets_a_list or not is_given))
                continue
            shared |= names
            if is_solution:
                answers |= names
        meanings[cell.number] = Meanings(list(fixed), set(shared), set(answers))
    return meanings


def names_to_write(lab: Lab) -> set[str]:
    """Give the names that the solutions set and the handout or a test uses."""
    solved = set()
    used = set()
    for cell in lab.code_cells:
        for statement in statements_in(cell.visible if cell.is_answer else cell.source):
            used |= names_read(statement) | set(names_set(statement))
        for statement, is_solution in _statements(cell):
            if is_solution and not is_import(statement):
                solved |= set(names_set(statement))
    return solved & used
