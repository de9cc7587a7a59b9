"""What one student's work gave: the verdicts and the notes, with their code and their words."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...labs.cell_code import names_read, names_set, statements_in
from ...labs.lab import Lab
from ...labs.notebooks import Cell
from ..running.journal import Lost, Verdict
from ..running.places import Places
from ..running.plan import Plan, PlannedCell

MAX_CODE_LENGTH = 20_000  # of one cell, output or module, on a page


@dataclass
class Result:
    """If nothing could be marked, `is_marked` is False and a note says why."""

    is_marked: bool = False
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    # For each question that is marked by hand: its answer as Markdown, and as HTML.
    answers: dict[str, str] = field(default_factory=dict)
    answer_pages: dict[str, str] = field(default_factory=dict)
    # For each test, and under "" for none: the student's code, as pairs of a place and a text.
    code: dict[str, list[list[str]]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    lost: list[Lost] = field(default_factory=list)  # only if marks were lost too
    hit_a_limit: bool = False
    is_untouched: bool = False  # it is the blank handout
    may_differ_next_time: bool = False  # something was missing, or could not be written

    @property
    def total(self) -> float:
        return sum(verdict.points for verdict in self.verdicts.values())

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Result":
        result = cls(**fields)
        result.verdicts = {name: Verdict(**each) for name, each in fields["verdicts"].items()}
        result.lost = [Lost(**each) for each in fields["lost"]]
        return result


def notes_on_markdown(
    lab: Lab, cells: list[Cell], places: Places, definition: re.Pattern[str]
) -> Iterator[str]:
    """Name the answers that did not run because they are not code cells."""
    found = {index: lab.cells[number - 1] for number, index in places.items()}
    for index, cell in enumerate(cells):
        if cell["cell_type"] == "code":
            continue
        if index in found:
            is_answer = found[index].is_code and found[index].is_answer
        else:
            is_answer = bool(definition.search(cell["source"]))
        if is_answer:
            kind = "Markdown" if cell["cell_type"] == "markdown" else "raw"
            yield f"Cell {index + 1} holds an answer, but it is a {kind} cell, so it did not run."


def code_by_test(
    plan: Plan, modules: dict[str, bytes], written: set[str]
) -> dict[str, list[list[str]]]:
    """Give each test the student's cells that define what it uses.

    A cell that no test uses goes to the next test, unless it is part of a `written` answer.
    """
    files = [
        PlannedCell(content.decode(errors="replace"), name, is_students_own=True)
        for name, content in modules.items()
    ]
    cells = [*files, *plan.all_cells]
    own = [cell for cell in cells if cell.is_students_own or cell.is_answer]
    places = dict(_places_behind_tests(cells))
    shown = written.union(*places.values())
    waiting: set[str] = set()
    for cell in cells:
        if cell.test:
            places[cell.test.name] |= waiting
            waiting = set()
        elif cell.place not in shown:
            waiting.add(cell.place)
    places[""] = waiting
    return {
        name: [[cell.place, cut_for_a_page(cell.source)] for cell in own if cell.place in chosen]
        for name, chosen in places.items()
    }


def _places_behind_tests(cells: list[PlannedCell]) -> Iterator[tuple[str, set[str]]]:
    """Give each test the earlier cells that set its names, or names that those functions use."""
    set_in: dict[str, set[str]] = defaultdict(set)
    uses: dict[str, set[str]] = defaultdict(set)
    for cell in cells:
        statements = statements_in(cell.source)
        if cell.test:
            wanted = list({name for each in statements for name in names_read(each)})
            for name in wanted:  # which grows as we go
                wanted += uses[name].difference(wanted)
            yield cell.test.name, {place for name in wanted for place in set_in[name]}
        for statement in statements:
            for name in names_set(statement):
                set_in[name].add(cell.place)
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                uses[statement.name] = names_read(statement)


def cut_for_a_page(text: str) -> str:
    if len(text) > MAX_CODE_LENGTH:
        return f"{text[:MAX_CODE_LENGTH]}\n... (the file has the rest)"
    return text
