"""What a student gets back: as a page, and as plain text."""

import textwrap
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from ...labs.lab import Lab, LabCell
from ..marks.results import Result
from ..marks.standings import Standing
from ..marks.tables import number_text
from ..marks.written_answers import pictures_in, question_text, render
from ..running.journal import Verdict

MAX_LOST = 20
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ max-width: 1000px; margin: 2em auto; padding: 0 1em; font: 16px Arial, sans-serif; }}
h2 {{ margin: 1.4em 0 0.4em; font-size: 18px; }}
h4 {{ margin: 0.5em 0; }}
body {{ overflow-wrap: anywhere; }}
pre, .comment {{ white-space: pre-wrap; }}
pre {{ margin: 0.2em 0 0.6em; padding: 0.5em; background: #f4f4f4; font-size: 13px; }}
blockquote {{ margin: 0.4em 0; padding: 0.3em 0.8em; border-left: 4px solid #bbada0; }}
blockquote p {{ margin: 0.4em 0; }}
blockquote table {{ display: block; overflow-x: auto; }}
th, td {{ padding: 0.25em 1em 0.25em 0; text-align: left; vertical-align: top; }}
.question, .place {{ color: #665e55; }}
.place {{ margin: 0.4em 0 0; font-size: 13px; }}
.math {{ font-family: monospace; }}
img {{ max-width: 100%; }}
{style}</style>
<h1>{title}</h1>
{body}
</html>
"""


class Piece(NamedTuple):
    html: str
    text: str


def as_page(title: str, body: str, style: str = "") -> bytes:
    """Make a page that needs no other file."""
    return PAGE.format(title=escape(title), body=body, style=style).encode(errors="replace")


def _piece(tag: str, text: str) -> Piece:
    before = "\n" if tag == "h2" else ""
    return Piece(f"<{tag}>{escape(text)}</{tag}>", before + text)


def _headline(total: float, lacks: list[str], lab: Lab) -> str:
    headline = f"{number_text(total)} of {number_text(lab.points)} marks"
    if lacks:
        headline += f", with {', '.join(lacks)} still to be marked"
    return headline


def _pieces(standing: Standing, lab: Lab) -> Iterator[Piece]:
    """Give the feedback from top to bottom."""
    if standing.total is not None:
        headline = _headline(standing.total, standing.lacks(lab), lab)
        yield Piece(f"<p><b>{escape(headline)}</b></p>", headline)
    if standing.comment:
        comment = f'<blockquote class="comment">{escape(standing.comment)}</blockquote>'
        yield Piece(comment, standing.comment)
    for note in standing.notes:
        yield _piece("p", note)
    if standing.total is not None:
        yield from _questions(standing, lab)


def _questions(standing: Standing, lab: Lab) -> Iterator[Piece]:
    """Give each mark with the student's own work on it, and then what belongs to no test."""
    result = standing.entry.result if standing.entry else Result()
    shown: list[list[str]] = []
    for cell in lab.cells:
        if not cell.worth:
            continue
        name, most = cell.worth
        mark = "not marked yet"
        if name in standing.marks:
            mark = f"{number_text(standing.marks[name])} of {number_text(most)}"
        yield _piece("h2", f"{name}: {mark}")
        if name in result.answers:
            yield from _written_answer(cell, result, name)
        elif verdict := result.verdicts.get(name):
            has_failed = verdict.points < most  # only then is a cell shown again
            code = [each for each in result.code.get(name, []) if has_failed or each not in shown]
            shown += code
            yield from _code(code)
            yield _outcome(verdict, most)
    if result.code.get(""):
        yield _piece("h2", "Your code after the last test")
        yield from _code(result.code[""])
    if result.lost:
        yield _piece("h2", "What did not run")
        for lost in result.lost[:MAX_LOST]:
            yield _piece("pre", f"{lost.place} {lost.what}\n    {lost.line}")


def _code(code: list[list[str]]) -> Iterator[Piece]:
    for place, source in code:
        words = f"Your {place}:"
        yield Piece(f'<p class="place">{escape(words)}</p>', words)
        yield Piece(f"<pre>{escape(source)}</pre>", textwrap.indent(source, "    "))


def _outcome(verdict: Verdict, most: float) -> Piece:
    if verdict.html:
        return Piece(verdict.html, verdict.text)
    if verdict.points >= most:
        return _piece("p", "Passed.")
    return _piece("p", f"The test scored your answer {number_text(verdict.points)}.")


def _written_answer(question: LabCell, result: Result, name: str) -> Iterator[Piece]:
    yield Piece(question_html(question), question_text(question).strip())
    yield Piece(answer_html(result, name), f"Your answer:\n{result.answers[name] or '(none)'}")


def question_html(question: LabCell) -> str:
    html = render(question_text(question), pictures_in(question.cell))
    return f'<div class="question">{html}</div>'


def answer_html(result: Result, name: str) -> str:
    """A record of version 2 has an answer only as text."""
    html = result.answer_pages.get(name) or render(result.answers[name] or "(no answer)")
    return f"<blockquote>{html}</blockquote>"


def feedback_page(standing: Standing, lab: Lab) -> bytes:
    body = "\n".join(piece.html for piece in _pieces(standing, lab))
    return as_page(f"{lab.file.stem}: {standing.name}", body)


def feedback_text(standing: Standing, lab: Lab) -> str:
    return "\n".join(piece.text for piece in _pieces(standing, lab))
