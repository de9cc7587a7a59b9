"""What one student's work gave: the verdicts, the notes and the written answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..lab import Lab, LabCell
from ..notebooks import Cell
from .journal import Lost, Verdict
from .places import Places

MAX_LOST_IN_A_NOTE = 2


@dataclass
class Result:
    """If nothing could be marked, `is_marked` is False and a note says why."""

    is_marked: bool = False
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    answers: dict[str, str] = field(
        default_factory=dict
    )  # to the questions that are marked by hand
    notes: list[str] = field(default_factory=list)
    lost: list[Lost] = field(default_factory=list)  # only if marks were lost too
    hit_a_limit: bool = False

    @property
    def total(self) -> float:
        return sum(verdict.points for verdict in self.verdicts.values())

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Result":
        result = cls(**fields)
        result.verdicts = {name: Verdict(**each) for name, each in fields["verdicts"].items()}
        result.lost = [Lost(**each) for each in fields["lost"]]
        return result


def as_sentence(text: str) -> str:
    """Give a text in one line, with a capital and a full stop."""
    text = " ".join(text.split())
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def notes_on_lost(lost: list[Lost]) -> Iterator[str]:
    """Name the statements that did not run. A limit or a missing file comes before the rest."""
    by_weight = sorted(lost, key=lambda each: not re.search("stopped|NotFound|Import", each.what))
    for each in by_weight[:MAX_LOST_IN_A_NOTE]:
        yield as_sentence(f"{each.place} {each.what[:150]}")
    if len(lost) > MAX_LOST_IN_A_NOTE:
        yield f"In all, {len(lost)} statements were lost; the feedback page lists them."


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


def written_answers(lab: Lab, cells: list[Cell], places: Places) -> dict[str, str]:
    """Give what the student wrote for each question that was found."""
    answers = {}
    for teachers in lab.cells:
        if teachers.worth and teachers.is_by_hand and teachers.number in places:
            answers[teachers.worth.name] = _answer_to(teachers, cells, places)
    return answers


def _answer_to(question: LabCell, cells: list[Cell], places: Places) -> str:
    """Give the student's lines in a question's cell, and in the cells that they added below it."""
    start = places[question.number]
    end = min((index for index in places.values() if index > start), default=len(cells))
    lines = cells[start]["source"].split("\n")
    if not question.is_code:
        given = {line.strip() for line in question.visible.split("\n")} - {""}
        lines = [line for line in lines if line.strip() not in given]
    elif cells[start]["source"].strip() == question.visible.strip():
        lines = []
    texts = ["\n".join(lines), *(cell["source"] for cell in cells[start + 1 : end])]
    return "\n\n".join(text.strip("\n") for text in texts if text.strip())
