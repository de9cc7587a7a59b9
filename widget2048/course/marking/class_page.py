"""index.html: what the class got right and wrong, for the next lecture.

Students' names come only below the part that a teacher would show.
"""

from collections import Counter
from collections.abc import Iterator
from html import escape
from statistics import mean
from urllib.parse import quote

from ...values.text import count
from ..lab import Lab, Worth
from .feedback import as_page
from .standings import Standing
from .tables import number_text

MOST_COMMON = 5
MAX_ANSWER_LENGTH = 10_000
STYLE = """h2 { font-size: 22px; border-bottom: 1px solid #bbada0; }
h3 { margin: 1.2em 0 0.3em; }
table { border-collapse: collapse; }
th, td { padding: 0.25em 1em 0.25em 0; text-align: left; vertical-align: top; }
td { overflow-wrap: anywhere; }
td:first-child { min-width: 6.5em; }
progress { width: 14em; accent-color: #2e7d32; }
.mistakes { display: flex; flex-wrap: wrap; gap: 0 2em; align-items: flex-start; }
.mistakes table:first-child { flex: 1 1 18em; }
.mistakes table:last-child { flex: 2 1 28em; }
.mistakes table { background: #faf8ef; margin-bottom: 0.5em; }
.mistakes th { border-bottom: 1px solid #bbada0; }
.mistakes th, .mistakes td { padding-left: 0.5em; }
.mistakes td:first-child { width: 6.5em; }
"""


def class_page(standings: list[Standing], lab: Lab) -> bytes:
    parts = [
        *_overview(standings, lab),
        *_mistakes(standings, lab),
        *_notes(standings),
        *_written_answers(standings, lab),
    ]
    return as_page(f"{lab.file.stem}: the class", "\n".join(parts), STYLE)


def _table(headers: list[str], rows: list[list[str]]) -> str:
    """Make a table of cells that are HTML already."""
    lines = ["<table>", "<tr>" + "".join(f"<th>{header}</th>" for header in headers)]
    for row in rows:
        lines.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in row))
    return "\n".join([*lines, "</table>"])


def _overview(standings: list[Standing], lab: Lab) -> Iterator[str]:
    marked = sum(standing.total is not None for standing in standings)
    yield f"<p>{count(len(standings), 'student')}, of whom {marked} have marks.</p>"
    rows = [_share_that_passed(cell.worth, standings) for cell in lab.cells if cell.worth]
    yield _table(["question", "full marks", "", "mean mark"], rows)


def _share_that_passed(worth: Worth, standings: list[Standing]) -> list[str]:
    name, most = worth
    marks = [standing.marks[name] for standing in standings if name in standing.marks]
    if not marks:
        return [escape(name), "not marked yet", "", ""]
    passed = sum(mark >= most for mark in marks)
    return [
        escape(name),
        f'<progress value="{passed}" max="{len(marks)}"></progress>',
        f"{passed / len(marks):.0%} ({passed} of {len(marks)})",
        f"{number_text(round(mean(marks), 1))} of {number_text(most)}",
    ]


def _mistakes(standings: list[Standing], lab: Lab) -> Iterator[str]:
    """Give each test's commonest failing inputs and hints. A student counts once for each."""
    sections = []
    for name, most in lab.tests:
        inputs: Counter[str] = Counter()
        hints: Counter[str] = Counter()
        for standing in standings:
            verdict = standing.entry and standing.entry.result.verdicts.get(name)
            if verdict and verdict.points < most:
                inputs.update(dict.fromkeys(verdict.inputs, 1))
                hints.update(dict.fromkeys(verdict.hints, 1))
        if hints:
            tables = _commonest("failing input", inputs, "code") + _commonest("hint", hints, "span")
            sections.append(f'<h3>{escape(name)}</h3>\n<div class="mistakes">{tables}</div>')
    if sections:
        yield "<h2>What went wrong</h2>"
        yield from sections


def _commonest(header: str, counts: Counter[str], tag: str) -> str:
    rows = [
        [count(number, "student"), f"<{tag}>{escape(text)}</{tag}>"]
        for text, number in counts.most_common(MOST_COMMON)
    ]
    if len(counts) > MOST_COMMON:
        rows.append(["", f"and {len(counts) - MOST_COMMON} rarer ones"])
    return _table(["met by", header], rows) if rows else ""


def _link_to(standing: Standing) -> str:
    if standing.entry is None:
        return escape(standing.name)
    return f'<a href="feedback/{quote(standing.entry.page)}">{escape(standing.name)}</a>'


def _notes(standings: list[Standing]) -> Iterator[str]:
    rows = []
    for standing in standings:
        if standing.note:
            total = "" if standing.total is None else number_text(standing.total)
            rows.append([_link_to(standing), total, escape(standing.note)])
    if rows:
        yield "<h2>Notes that need a look</h2>"
        yield f"<details><summary>Show {count(len(rows), 'student')}, by name</summary>"
        yield _table(["student", "total", "note"], rows)
        yield "</details>"


def _written_answers(standings: list[Standing], lab: Lab) -> Iterator[str]:
    if lab.questions:
        yield "<h2>Written answers</h2>"
    for name, most in lab.questions:
        yield f"<details><summary><b>{escape(name)}</b>, out of {number_text(most)}</summary>"
        for standing in standings:
            if standing.entry and standing.entry.result.is_marked:
                answer = standing.entry.result.answers.get(name, "(its cell was not found)")
                if len(answer) > MAX_ANSWER_LENGTH:
                    answer = f"{answer[:MAX_ANSWER_LENGTH]} ... (the student's page has the rest)"
                mark = "not marked yet"
                if name in standing.marks:
                    mark = f"{number_text(standing.marks[name])} of {number_text(most)}"
                yield f"<p>{_link_to(standing)}: {mark}</p>"
                yield f"<blockquote>{escape(answer or '(no answer)')}</blockquote>"
        yield "</details>"
