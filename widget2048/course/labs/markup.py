"""nbgrader's markup: what a student must not see, and what stands in its place."""

import re
from typing import NamedTuple

from .notebooks import Cell, roles_of

SOLUTION = "SOLUTION"
HIDDEN = "HIDDEN TEST"
CODE_STUB = ["# YOUR CODE HERE", "raise NotImplementedError()"]
TEXT_STUB = ["YOUR ANSWER HERE"]

_MARKER = r"(BEGIN|END)\s+(SOLUTION|HIDDEN\s+TEST|MARK\s+SCHEME)S?"
# In capitals it counts anywhere, as in nbgrader. In small letters it must be all that a line says.
_ANYWHERE = re.compile(_MARKER)
_ALONE = re.compile(rf"\W*{_MARKER}\W*", re.IGNORECASE)


class Marker(NamedTuple):
    edge: str  # "BEGIN" or "END"
    region: str


class Line(NamedTuple):
    text: str
    region: str  # "SOLUTION", "HIDDEN TEST", "MARK SCHEME", or "" for a visible line


def marker_in(line: str) -> Marker | None:
    """Find the marker in a line."""
    found = _ANYWHERE.search(line) or _ALONE.fullmatch(line)
    if not found:
        return None
    region = " ".join(found[2].upper().split())
    return Marker(found[1].upper(), region)


def has_markers(source: str) -> bool:
    """Say whether any line of a text is a marker."""
    return any(marker_in(line) for line in source.split("\n"))


def lines_of(cell: Cell) -> list[Line]:
    """Give each line with its region. Raises ValueError if the markers do not pair up."""
    texts = cell["source"].split("\n")
    markers = [marker_in(text) for text in texts]
    is_all_solution = roles_of(cell).get("solution") and Marker("BEGIN", SOLUTION) not in markers
    if is_all_solution:
        return [Line(text, SOLUTION) for text in texts]

    lines = []
    inside = ""
    for text, marker in zip(texts, markers, strict=True):
        if marker is None:
            lines.append(Line(text, inside))
        else:
            lines.append(Line(text, marker.region))
            inside = _region_after(marker, inside)
    if inside:
        raise ValueError(f"BEGIN {inside} is never closed")
    return lines


def _region_after(marker: Marker, inside: str) -> str:
    """Give the region that follows a marker, which stands inside another region or in none."""
    if marker.edge == "BEGIN" and not inside:
        return marker.region
    if marker == Marker("END", inside):
        return ""
    if inside:
        raise ValueError(f"{marker.edge} {marker.region} comes before END {inside}")
    raise ValueError(f"END {marker.region} has no BEGIN before it")


def text_in(lines: list[Line], *regions: str) -> str:
    """Join the lines that lie in these regions."""
    return "\n".join(line.text for line in lines if line.region in regions)


def for_students(cell: Cell) -> str:
    """Give a cell's source with a stub for each solution, and no hidden test or mark scheme."""
    stub = CODE_STUB if cell["cell_type"] == "code" else TEXT_STUB
    kept = []
    for line in lines_of(cell):
        if not line.region:
            kept.append(line.text)
        elif marker_in(line.text) == Marker("BEGIN", SOLUTION):
            indent = line.text.removesuffix(line.text.lstrip())
            kept += [indent + part for part in stub]
    is_all_solution = not kept and roles_of(cell).get("solution")
    if is_all_solution:
        kept = stub
    return "\n".join(kept)
