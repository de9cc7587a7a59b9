"""nbgrader's markup: what a student must not see, and what stands in its place."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]

CODE_STUB = "# YOUR CODE HERE", "raise NotImplementedError()"
TEXT_STUB = ("YOUR ANSWER HERE",)

_MARKER = r"(BEGIN|END)\s+(SOLUTION|HIDDEN\s+TEST|MARK\s+SCHEME)S?"
# In capitals it counts anywhere, as in nbgrader. In small letters it must be all that a line says.
_ANYWHERE, _ALONE = re.compile(_MARKER), re.compile(rf"\W*{_MARKER}\W*", re.IGNORECASE)


def read_notebook(content: bytes) -> Notebook:
    """With each cell's source as one text."""
    try:
        notebook: Notebook = json.loads(content)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell.get("source", "")).replace("\r\n", "\n")
            cell["metadata"] = dict(cell.get("metadata") or {})
            cell.setdefault("cell_type", "code")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is cut off, damaged or not a notebook") from None
    return notebook


def read_teachers(file: Path) -> Notebook:
    """Raises ValueError, with the file and the cell, if its markers do not pair up."""
    place = file.name
    try:
        notebook = read_notebook(file.read_bytes())
        for number, cell in enumerate(notebook["cells"], 1):
            place = f"{file.name}, cell {number}"
            for_students(cell)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
    return notebook


def roles_of(cell: Cell) -> dict[str, Any]:
    roles = cell["metadata"].get("nbgrader")
    return roles if isinstance(roles, dict) else {}


def _marker_in(line: str) -> tuple[str, str] | None:
    found = _ANYWHERE.search(line) or _ALONE.fullmatch(line)
    return (found[1].upper(), " ".join(found[2].upper().split())) if found else None


def has_markers(cell: Cell) -> bool:
    return any(map(_marker_in, cell["source"].split("\n")))


def regions(cell: Cell) -> Iterator[tuple[str, str]]:
    """Each line, with "SOLUTION", "HIDDEN TEST" or "MARK SCHEME" if it belongs to one, or ""."""
    lines, inside = cell["source"].split("\n"), ""
    markers = list(map(_marker_in, lines))
    if roles_of(cell).get("solution") and ("BEGIN", "SOLUTION") not in markers:
        yield from ((line, "SOLUTION") for line in lines)  # the whole cell is the answer
        return
    for line, marker in zip(lines, markers, strict=True):
        edge, kind = marker or ("", inside)
        if marker and (edge, inside) not in (("BEGIN", ""), ("END", kind)):
            fault = f"comes before END {inside}" if inside else "has no BEGIN before it"
            raise ValueError(f"{edge} {kind} {fault}")
        yield line, kind
        inside = "" if edge == "END" else kind
    if inside:
        raise ValueError(f"BEGIN {inside} is never closed")


def for_students(cell: Cell) -> str:
    """Its source with a stub for each solution, and with no hidden test or mark scheme."""
    stub = CODE_STUB if cell["cell_type"] == "code" else TEXT_STUB
    kept, before = [], ""
    for line, kind in regions(cell):
        if not kind:
            kept.append(line)
        elif kind == "SOLUTION" and (before != kind or _marker_in(line) == ("BEGIN", kind)):
            indent = line[: len(line) - len(line.lstrip())] if _marker_in(line) else ""
            kept += [indent + part for part in stub]
        before = kind
    return "\n".join(kept)
