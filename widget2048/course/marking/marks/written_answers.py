"""What a student wrote for each question that is marked by hand."""

import re
from typing import NamedTuple

from ...labs.lab import Lab, LabCell
from ...labs.markup import TEXT_STUB
from ...labs.notebooks import Cell
from ..running.places import Places, same_text
from .markdown import Pictures, pictures_in, render


class Answer(NamedTuple):
    text: str  # Markdown; "" if there is no answer
    html: str


def written_answers(
    lab: Lab, cells: list[Cell], places: Places, files: Pictures
) -> dict[str, Answer]:
    """Give the answer to each question that was found: its cell, and any added below it."""
    answers = {}
    for question in lab.cells:
        if not (question.worth and question.is_by_hand and question.number in places):
            continue
        start = places[question.number]
        end = min((index for index in places.values() if index > start), default=len(cells))
        parts = [_part(cells[start], _without_question(question, cells[start]["source"]), files)]
        parts += [_part(cell, cell["source"], files) for cell in cells[start + 1 : end]]
        text = "\n\n".join(part.text for part in parts if part.text)
        answers[question.worth.name] = Answer(text, "".join(part.html for part in parts))
    return answers


def question_text(question: LabCell) -> str:
    """Give a question as Markdown, without the stub for its answer."""
    if question.is_code:
        return fenced(question.visible)
    return "\n".join(line for line in question.visible.split("\n") if line.strip() != TEXT_STUB[0])


def fenced(text: str, language: str = "python") -> str:
    """Make Markdown that shows a text as it is. No backticks in it can end its block."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def _part(cell: Cell, source: str, files: Pictures) -> Answer:
    if not source.strip():
        return Answer("", "")
    text = source.strip("\n")
    if cell["cell_type"] == "code":
        text = fenced(text)
    own = pictures_in(cell)
    # Only the text tells whether a pasted picture is still meant, or is the question's.
    always = [name for name in own if name in source or cell["cell_type"] == "code"]
    return Answer(text, render(text, {**files, **own}, always))


def _without_question(question: LabCell, source: str) -> str:
    """Take off the question's words before and after the stub, if they stand there unchanged."""
    if same_text(source, question.visible):
        return ""
    if question.is_code:
        return source
    before, _, after = question.visible.partition(TEXT_STUB[0])
    source = re.sub(rf"\A\s*{_with_any_blanks(before)}(?!\S)", "", source, count=1)
    if after.strip() and TEXT_STUB[0] not in after:
        source = re.sub(rf"{_with_any_blanks(after)}\s*\Z", "", source, count=1)
    return re.sub(rf"\A\s*{TEXT_STUB[0]}", "", source, count=1)


def _with_any_blanks(text: str) -> str:
    return r"\s+".join(map(re.escape, text.split()))
