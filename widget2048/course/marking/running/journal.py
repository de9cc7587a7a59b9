"""What we tell a kernel, and what it tells us.

The kernel writes each event as a line of JSON in a file. So one that dies has told it all.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TextIO, get_args

from .plan import PlannedCell

MAX_LOST_IN_A_NOTE = 2

Position = tuple[int, int]  # a cell's index, and a statement's number in it, from 1


@dataclass(frozen=True)
class Job:
    """All that a kernel is told about the work that it must run."""

    cells_to_run: list[PlannedCell]
    folder: Path  # where the notebook runs
    journal: Path
    stopped: dict[Position, str]  # the statements to leave out, each with what it did last time
    teachers_modules: dict[str, bytes]
    students_modules: set[str]  # the paths of those that are not as they were handed out
    script: str  # the name of the work, if it is a script


@dataclass(frozen=True)
class Started:
    cell: int
    statement: int


@dataclass(frozen=True)
class Lost:
    """A statement outside the tests that did not run to its end."""

    place: str  # "cell 4, line 2"
    what: str  # "raised NameError: ..."
    line: str


@dataclass(frozen=True)
class MetSomethingMissing:
    """A module or a file was not there. It may be there in the next run."""


@dataclass(frozen=True)
class Verdict:
    test: str
    points: float
    html: str = ""  # what the student reads
    text: str = ""
    # For the class page: pairs of a failing input, or "" for none, and its hint.
    mistakes: list[list[str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # for the note


Event = Started | Lost | MetSomethingMissing | Verdict
_KINDS: dict[str, Any] = {kind.__name__: kind for kind in get_args(Event)}


def write_event(file: TextIO, event: Event) -> None:
    file.write(json.dumps([type(event).__name__, asdict(event)]) + "\n")
    file.flush()


def read_events(journal: Path) -> list[Event]:
    """Read all that the kernel has told, but not a line that it is still writing."""
    *lines, _unfinished = journal.read_bytes().split(b"\n")
    events = []
    for line in lines:
        kind, fields = json.loads(line)
        events.append(_KINDS[kind](**fields))
    return events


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
        yield f"In all, {len(lost)} statements did not run to their end."
