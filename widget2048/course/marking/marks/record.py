"""What a folder of marks remembers of the last run, so that the next can tell what was typed.

Every later release must read this file. A change to it, or to Result or Verdict, needs a new
VERSION, a migration here, and a folder of the old version among the tests.
"""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ...labs.lab import Lab
from .cache import digest_of
from .results import Result

FILE = ".widget2048-marks.json"
VERSION = 3  # version 1 had no record


@dataclass
class StudentRecord:
    """One student, as last marked. A digest is "" where a folder with no record did not keep it."""

    name: str
    id: str
    result: Result
    page: str = ""  # in feedback/
    layout: str = ""
    upload_names: list[str] = field(default_factory=list)
    key: str = ""  # in the cache
    work_digest: str = ""
    lab_digest: str = ""
    test_digests: dict[str, str] = field(default_factory=dict)
    # The works that this one has replaced: from each one's digest to what its tests gave.
    replaced: dict[str, float] = field(default_factory=dict)
    # Marks by hand that were given before the answer changed.
    outdated: dict[str, float] = field(default_factory=dict)
    later_upload: str = ""  # the note on one that had no work in it
    # What we wrote in the sheet.
    total: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Identity:
    """What tells a lab that was edited or moved from another lab."""

    path: str
    asks: list[str]  # the names that students write, or else the written questions
    cells: list[str]

    @classmethod
    def of(cls, lab: Lab, names_to_write: set[str]) -> "Identity":
        asks = sorted(names_to_write) or [worth.name for worth in lab.tests + lab.questions]
        cells = [digest_of(cell.visible.split()) for cell in lab.cells if cell.visible.strip()]
        return cls(digest_of(lab.file.resolve()), asks, cells)

    def is_same_lab(self, other: "Identity") -> bool:
        """It must ask for much the same, and either be the same file or read much the same."""
        reads_the_same = _overlap(self.cells, other.cells) > 0.75
        return _overlap(self.asks, other.asks) >= 0.5 and (
            self.path == other.path or reads_the_same
        )


def _overlap(one: list[str], other: list[str]) -> float:
    """Give the share of the longer list that the shorter one has too."""
    return len(set(one) & set(other)) / max(len(set(one)), len(set(other)), 1)


@dataclass
class Record:
    identity: Identity
    tests: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    entries: list[StudentRecord] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)  # of each file, as we wrote it

    def as_bytes(self) -> bytes:
        return json.dumps({"version": VERSION} | asdict(self), indent=1).encode()


def read_record(file: Path) -> Record:
    """Read a record. Raises ValueError if it is damaged, or from a later release."""
    try:
        fields = json.loads(file.read_bytes())
        version = fields.pop("version")
        if version == 2:
            _upgrade_from_version_2(fields)
        if version <= VERSION:
            record = Record(**fields)
            record.identity = Identity(**fields["identity"])
            record.entries = [
                StudentRecord(**(entry | {"result": Result.from_json(entry["result"])}))
                for entry in fields["entries"]
            ]
            return record
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{file} is damaged. Delete it: the marks in the sheet are kept") from None
    raise ValueError(f"a later version of widget2048 wrote {file.parent}. Upgrade this one")


def _upgrade_from_version_2(fields: dict[str, Any]) -> None:
    """A verdict had a list of inputs and a list of hints. Only lists of one length pair up."""
    for entry in fields["entries"]:
        for verdict in entry["result"]["verdicts"].values():
            inputs = verdict.pop("inputs")
            hints = verdict.pop("hints")
            if len(inputs) != len(hints):
                inputs = [""] * len(hints)
            verdict["mistakes"] = [list(pair) for pair in zip(inputs, hints, strict=True)]


def page_name(name: str, id_: str, taken: set[str]) -> str:
    """Choose the name of a student's page, and add it to those that are taken."""
    stem = re.sub(r"\W+", "-", f"{name[:50]} {id_[:20]}").strip("-") or "student"
    page = f"{stem}.html"
    number = 1
    while page.casefold() in taken:  # Windows and macOS ignore case
        number += 1
        page = f"{stem}-{number}.html"
    taken.add(page.casefold())
    return page
