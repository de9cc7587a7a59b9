"""What a student gets back: as a page, and as plain text."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from ..lab import Lab, Worth
from .standings import Standing
from .tables import number_text

MAX_LOST = 20
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ max-width: 1000px; margin: 2em auto; padding: 0 1em; font: 16px Arial, sans-serif; }}
h2 {{ margin: 1.4em 0 0.4em; font-size: 18px; }}
pre, blockquote {{ white-space: pre-wrap; overflow-wrap: anywhere; }}
blockquote {{ margin: 0.4em 0; padding: 0.3em 0.8em; border-left: 4px solid #bbada0; }}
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
        yield _piece("blockquote", standing.comment)
    for note in standing.notes:
        yield _piece("p", note)
    if standing.total is None:
        return

    for cell in lab.cells:
        if cell.worth:
            yield from _pieces_of(cell.worth, standing)
    if standing.entry and standing.entry.result.lost:
        yield _piece("h2", "What did not run")
        for lost in standing.entry.result.lost[:MAX_LOST]:
            yield _piece("pre", f"{lost.place} {lost.what}\n    {lost.line}")


def _pieces_of(worth: Worth, standing: Standing) -> Iterator[Piece]:
    """Give the feedback on one test or question."""
    name, most = worth
    if name in standing.marks:
        yield _piece("h2", f"{name}: {number_text(standing.marks[name])} of {number_text(most)}")
    else:
        yield _piece("h2", f"{name}: not marked yet")
    if standing.entry is None:
        return
    result = standing.entry.result
    if name in result.answers:
        yield _piece("blockquote", result.answers[name] or "(no answer)")
    elif verdict := result.verdicts.get(name):
        if verdict.html:
            yield Piece(verdict.html, verdict.text)
        elif verdict.points >= most:
            yield _piece("p", "Passed.")
        else:
            yield _piece("p", f"The test scored your answer {number_text(verdict.points)}.")


def feedback_page(standing: Standing, lab: Lab) -> bytes:
    body = "\n".join(piece.html for piece in _pieces(standing, lab))
    return as_page(f"{lab.file.stem}: {standing.name}", body)


def feedback_text(standing: Standing, lab: Lab) -> str:
    return "\n".join(piece.text for piece in _pieces(standing, lab))
