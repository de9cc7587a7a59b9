"""What one student's work gave: the verdicts and the notes, with their code and their words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...labs.lab import Lab
from ...labs.notebooks import Cell
from ..running.journal import Lost, Verdict
from ..running.places import Places
from ..running.plan import Plan

MAX_CODE_LENGTH = 20_000  # of one cell or module, on a page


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


def code_by_test(plan: Plan, modules: dict[str, bytes]) -> dict[str, list[list[str]]]:
    """Give each test the answers and the student's own cells since the test before it."""
    code: dict[str, list[list[str]]] = {}
    waiting = [[name, text.decode(errors="replace")] for name, text in modules.items()]
    for planned in plan.all_cells:
        if planned.test:
            code[planned.test.name] = waiting
            waiting = []
        elif planned.is_students_own or planned.is_answer:
            waiting.append([planned.place, planned.source])
    code[""] = waiting
    for pairs in code.values():
        for pair in pairs:
            if len(pair[1]) > MAX_CODE_LENGTH:
                pair[1] = f"{pair[1][:MAX_CODE_LENGTH]}\n... (your file has the rest)"
    return code
