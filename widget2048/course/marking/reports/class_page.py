"""index.html: what the class got right and wrong, for the next lecture.

Students' names come only below the part that a teacher would show.
"""

from collections import Counter
from collections.abc import Iterator
from html import escape
from statistics import mean
from urllib.parse import quote

from ....values.text import count
from ...labs.headings import Worth
from ...labs.lab import Lab, LabCell
from ..marks.standings import Standing
from ..marks.tables import number_text
from ..marks.written_answers import fenced, pictures_in, render
from .feedback import answer_html, as_page, question_html

MOST_COMMON = 5
STYLE = """h2 { font-size: 22px; border-bottom: 1px solid #bbada0; }
h3 { margin: 1.2em 0 0.3em; }
summary { padding: 0.3em 0; cursor: pointer; }
table { border-collapse: collapse; }
td:first-child { min-width: 5em; }
.short { overflow-wrap: normal; }
.share { white-space: nowrap; }
progress { width: min(14em, 28vw); accent-color: #2e7d32; }
.mistake { margin-bottom: 0.5em; padding: 0.4em 0.7em; background: #faf8ef; }
.mistake ul { margin: 0.2em 0; padding-left: 1.2em; }
.model { border-color: #2e7d32; }
"""


def class_page(standings: list[Standing], lab: Lab) -> bytes:
    parts = [
        *_overview(standings, lab),
        *_mistakes(standings, lab),
        *_students(standings),
        *_written_answers(standings, lab),
    ]
    return as_page(f"{lab.file.stem}: the class", "\n".join(parts), STYLE)


def _table(headers: list[str], rows: list[list[str]]) -> str:
    """Make a table of cells that are HTML already."""
    lines = ["<table>", "<tr>" + "".join(f'<th class="short">{header}</th>' for header in headers)]
    for row in rows:
        lines.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in row))
    return "\n".join([*lines, "</table>"])


def _overview(standings: list[Standing], lab: Lab) -> Iterator[str]:
    marked = sum(standing.total is not None for standing in standings)
    yield f"<p>{count(len(standings), 'student')}, of whom {marked} have marks.</p>"
    rows = [_share_that_passed(cell.worth, standings) for cell in lab.cells if cell.worth]
    yield _table(["question", "full marks", "mean mark"], rows)


def _share_that_passed(worth: Worth, standings: list[Standing]) -> list[str]:
    name, most = worth
    marks = [standing.marks[name] for standing in standings if name in standing.marks]
    if not marks:
        return [escape(name), "not marked yet", ""]
    passed = sum(mark >= most for mark in marks)
    return [
        escape(name),
        f'<progress value="{passed}" max="{len(marks)}"></progress> '
        f'<span class="share">{passed / len(marks):.0%} ({passed} of {len(marks)})</span>',
        f"{number_text(round(mean(marks), 1))} of {number_text(most)}",
    ]


def _mistakes(standings: list[Standing], lab: Lab) -> Iterator[str]:
    """Give each test's commonest failing inputs, each with its own hints."""
    sections = []
    for name, most in lab.tests:
        students: Counter[str] = Counter()
        hints: dict[str, Counter[str]] = {}
        for standing in standings:
            verdict = standing.entry and standing.entry.result.verdicts.get(name)
            if verdict and verdict.points < most:
                students.update({given: 1 for given, _ in verdict.mistakes})
                for given, hint in dict.fromkeys(map(tuple, verdict.mistakes)):
                    hints.setdefault(given, Counter())[hint] += 1
        if students:
            sections.append(f"<h3>{escape(name)}</h3>")
        for given, number in students.most_common(MOST_COMMON):
            sections.append(_mistake(given, number, hints[given]))
        if len(students) > MOST_COMMON:
            sections.append(f"<p>And {count(len(students) - MOST_COMMON, 'rarer input')}.</p>")
    if sections:
        yield "<h2>What went wrong</h2>"
        yield from sections


def _mistake(given: str, students: int, hints: Counter[str]) -> str:
    title = count(students, "student")
    if given:
        title += f" failed on <code>{escape(given)}</code>"
    items = []
    for hint, number in hints.most_common(MOST_COMMON):
        share = f" ({count(number, 'student')})" if len(hints) > 1 else ""
        items.append(f"<li>{escape(hint)}{share}</li>")
    if len(hints) > MOST_COMMON:
        items.append(f"<li>and {len(hints) - MOST_COMMON} more</li>")
    return f'<div class="mistake"><b>{title}</b><ul>{"".join(items)}</ul></div>'


def _link_to(standing: Standing) -> str:
    if standing.entry is None:
        return escape(standing.name)
    return f'<a href="feedback/{quote(standing.entry.page)}">{escape(standing.name)}</a>'


def _students(standings: list[Standing]) -> Iterator[str]:
    everyone = []
    noted = []
    for standing in standings:
        total = "" if standing.total is None else number_text(standing.total)
        everyone.append([_link_to(standing), total])
        if standing.note:
            noted.append([_link_to(standing), total, escape(standing.note)])
    yield "<h2>Students</h2>"
    yield f"<details><summary>All {count(len(everyone), 'student')}, with their totals</summary>"
    yield _table(["student", "total"], everyone)
    yield "</details>"
    if noted:
        yield f"<details><summary>{count(len(noted), 'note')} to look at</summary>"
        yield _table(["student", "total", "note"], noted)
        yield "</details>"


def _written_answers(standings: list[Standing], lab: Lab) -> Iterator[str]:
    if lab.questions:
        yield "<h2>Written answers</h2>"
    for question in lab.cells:
        if not question.worth or not question.is_by_hand:
            continue
        name, most = question.worth
        yield f"<details><summary><b>{escape(name)}</b>, out of {number_text(most)}</summary>"
        yield question_html(question)
        yield _model_answer(question)
        for standing in standings:
            if not standing.entry or not standing.entry.result.is_marked:
                continue
            mark = "not marked yet"
            if name in standing.marks:
                mark = f"{number_text(standing.marks[name])} of {number_text(most)}"
            yield f"<p>{_link_to(standing)}: {mark}</p>"
            if name in standing.entry.result.answers:
                yield answer_html(standing.entry.result, name)
            else:
                yield "<blockquote>(its cell was not found)</blockquote>"
        yield "</details>"


def _model_answer(question: LabCell) -> str:
    text = question.secret_text
    if not text.strip():
        return ""
    if question.is_code:
        text = fenced(text)
    html = render(text, pictures_in(question.cell))
    return f'<p><b>Your model answer</b></p><blockquote class="model">{html}</blockquote>'
