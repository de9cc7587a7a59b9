"""nbgrader's markup: what a student must not see, and what stands in its place."""

import re
from difflib import get_close_matches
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


class MarkedLine(NamedTuple):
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


def lines_of(cell: Cell) -> list[MarkedLine]:
    """Give each line with its region. Raises ValueError if the markers do not pair up."""
    texts = cell["source"].split("\n")
    markers = [marker_in(text) for text in texts]
    is_all_solution = roles_of(cell).get("solution") and Marker("BEGIN", SOLUTION) not in markers
    if is_all_solution:
        return [MarkedLine(text, SOLUTION) for text in texts]

    lines = []
    inside = ""
    for text, marker in zip(texts, markers, strict=True):
        if marker is None:
            lines.append(MarkedLine(text, inside))
        else:
            lines.append(MarkedLine(text, marker.region))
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


def text_in(lines: list[MarkedLine], *regions: str) -> str:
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


# Lines that are meant to hide something, but are not our markers.


_OTTERS_SOLUTION = re.compile(r"#\s*SOLUTION( NO PROMPT)?\s*$|\*\*SOLUTION:?\*\*")
_OTTERS_HIDDEN = re.compile(r"#\s*HIDDEN( TESTS?)?[\s#]*$")
_OTTERS_HIDDEN_CELL = re.compile(r"\s*#+\s*hidden(\s*tests?)?[\s#]*", re.IGNORECASE)

_OPENING = ["BEGIN", "START"]
_CLOSING = ["END", "STOP"]
_SECRETS = ["SOLUTION", "ANSWER", "HIDDEN", "HIDE", "SECRET", "SCHEME"]
_OTHER_WORDS = ["TEST", "MARK", "MARKING", "MODEL", "CODE", "YOUR", "MY", "THE", "OF", "HERE"]
_VOCABULARY = _OPENING + _CLOSING + _SECRETS + _OTHER_WORDS
_LIKENESS = 0.75  # "SOLUTON" and "HIDEN" are this like the word that was meant

_ADVICE = (
    "would hide nothing from students. Put a solution between ### BEGIN SOLUTION and "
    "### END SOLUTION, and a hidden test between ### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS"
)


def refuse_near_markers(lines: list[MarkedLine], is_code: bool) -> None:
    """Raise ValueError if a visible line is Otter's marker, or a misspelling of ours."""
    visible = [line.text for line in lines if not line.region and line.text.strip()]
    suspects = [text for text in visible if _OTTERS_SOLUTION.search(text)]
    if is_code:
        suspects += [text for text in visible if _OTTERS_HIDDEN.search(text)]
        suspects += [text for text in visible[:1] if _is_otters_first_line(text, lines)]
        visible = [text for text in visible if text.lstrip().startswith("#")]
    suspects += _misspelt_markers(visible)
    if suspects:
        raise ValueError(f'"{suspects[0].strip()}" {_ADVICE}')


def _is_otters_first_line(text: str, lines: list[MarkedLine]) -> bool:
    """Say whether this line hides its cell in Otter. Above our own markers it is only a title."""
    has_regions = any(line.region for line in lines)
    return bool(_OTTERS_HIDDEN_CELL.fullmatch(text)) and not has_regions


def _misspelt_markers(texts: list[str]) -> list[str]:
    """Find the lines that read like a marker: any in capitals, and a pair in small letters."""
    opening = [text for text in texts if _reads_like_a_marker(text, _OPENING)]
    closing = [text for text in texts if _reads_like_a_marker(text, _CLOSING)]
    if opening and closing:
        return opening
    return [text for text in opening + closing if text.isupper()]


def _reads_like_a_marker(text: str, edges: list[str]) -> bool:
    """Say whether a line has one of these edges, names a secret, and says nothing else."""
    spaced = re.sub(r"\b(BEGIN|START|END)(?=[A-Z]{4})", r"\1 ", text.upper())
    meant = set()
    for word in re.findall(r"[^\W\d_]+", spaced):
        alike = get_close_matches(word, _VOCABULARY, n=1, cutoff=_LIKENESS)
        if not alike:
            return False
        meant.add(alike[0])
    names_a_secret = not meant.isdisjoint(_SECRETS) or ("TEST" in meant and text.isupper())
    return names_a_secret and not meant.isdisjoint(edges)
