"""What grading writes: the sheet of marks, and a page for each student."""

import csv
import io
import re
from dataclasses import dataclass
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

from .assignment import Assignment
from .submissions import Student

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ max-width: 1000px; margin: 2em auto; padding: 0 1em; font: 16px Arial, sans-serif; }}
h2 {{ margin: 1.4em 0 0.4em; font-size: 18px; }}
pre {{ white-space: pre-wrap; }}
img {{ max-width: 100%; }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


@dataclass(frozen=True)
class Marks:
    assignment: Assignment
    tests: list[dict[str, Any]]  # what marker.py told of each
    lost: list[dict[str, str]]  # and of the student's statements that did not run

    @property
    def is_full(self) -> bool:
        return all(result["passed"] for result in self.tests)

    @property
    def points(self) -> list[float]:
        pairs = zip(self.assignment.tests, self.tests, strict=True)
        return [_tidy(cell.points) if result["passed"] else 0 for cell, result in pairs]

    @property
    def total(self) -> float:
        return _tidy(sum(self.points))


def _tidy(points: float) -> float:
    return int(points) if points == int(points) else round(points, 6)


def write_feedback(
    folder: Path,
    taken: set[str],
    assignment: Assignment,
    student: Student,
    marks: Marks | None,
    note: str,
) -> None:
    parts = [f"<p>{escape(note)}</p>"]
    if marks:
        most = sum(cell.points for cell in assignment.tests)
        parts.insert(0, f"<p><b>{marks.total:g} of {most:g} marks</b></p>")
        for cell, points, result in zip(assignment.tests, marks.points, marks.tests, strict=True):
            parts.append(f"<h2>{escape(cell.test)}: {points:g} of {cell.points:g}</h2>")
            parts.append(result["html"] or "<p>Passed.</p>")
        if marks.lost and not marks.is_full:
            parts.append("<h2>What did not run</h2>")
            lost = list(dict.fromkeys(each["lost"] for each in marks.lost))
            parts += [f"<pre>{escape(words)}</pre>" for words in lost[:10]]
    stem = re.sub(r"\W+", "-", f"{student.name[:50]} {student.id[:20]}").strip("-") or "student"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    page = PAGE.format(title=escape(f"{assignment.title}: {student.name}"), body="\n".join(parts))
    (folder / f"{name}.html").write_text(page, encoding="utf-8", errors="replace")


def write_marks(file: Path, assignment: Assignment, rows: list[list[object]]) -> None:
    header: list[object] = [
        "student",
        "id",
        *(cell.test for cell in assignment.tests),
        "total",
        "note",
    ]
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in [header, *rows])
    content = text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs that mark
    if file.exists() and file.read_bytes() != content:  # the teacher may have written in it
        names = (file.with_name(f"marks.earlier-{number}.csv") for number in count(1))
        file.rename(next(name for name in names if not name.exists()))
    file.write_bytes(content)


def _as_text(value: object) -> object:
    """A spreadsheet would run what begins like a formula."""
    return f"'{value}" if isinstance(value, str) and re.match(r"\s*[=+\-@]", value) else value
