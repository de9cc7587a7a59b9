"""Fill one column of the sheet that Canvas or Moodle exports.

A platform takes every cell that it is given for a change, and the sheet may be a week old. So only
the rows that we fill go back, and to Canvas only that one column of marks.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...labs.lab import Lab
from ..marks.standings import Standing
from ..marks.tables import number_text, read_number, read_table
from ..submissions.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, READERS

_CANVAS_IDENTITY = {
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
}
# "Participant 123", in the teacher's language.
_MOODLE_IDENTIFIER = re.compile(r"\D+?(\d+)")


@dataclass
class Filled:
    content: bytes = b""
    count: int = 0
    # Who is left out: for each reason, the names.
    left: dict[str, list[str]] = field(default_factory=dict)

    def leave(self, name: str, reason: str) -> None:
        self.left.setdefault(reason, []).append(name)


class Gradebook:
    """Making one reads the file, and raises ValueError if it or the column will not do."""

    def __init__(self, file: Path, column: str) -> None:
        self.file = file
        self._table = read_table(file)
        self._header, *self._rows = [row for row in self._table.rows if any(row)] or [[]]
        self._exact_header = self._header
        self._header = [header.strip() for header in self._header]
        identifiers = [_MOODLE_IDENTIFIER.fullmatch(row[0].strip()) for row in self._rows]
        if "ID" in self._header[1:] and self._header[0] in _CANVAS_IDENTITY:
            self.platform = CANVAS
        elif identifiers and all(identifiers) and len(self._header) > 2:
            self.platform = MOODLE
        else:
            raise ValueError(
                f"{file} is neither Canvas's gradebook, with the columns Student and ID, nor "
                "Moodle's grading worksheet, whose rows begin like Participant 123"
            )
        for row in self._rows:
            row += [""] * (len(self._header) - len(row))
        self._column = self._find_column(column)
        self.column = self._header[self._column]

    def _find_column(self, wanted: str) -> int:
        """Find a column by its header, or by the start of it. Canvas adds an id to a title."""
        start = re.escape(wanted.strip())
        choices = [
            index
            for index, header in enumerate(self._header)
            if index > 1 and header not in _CANVAS_IDENTITY
        ]
        fitting: list[int] = []
        for pattern in (start, rf"{start} \(\d+\)", f"{start}.*"):
            fitting = [n for n in choices if re.fullmatch(pattern, self._header[n], re.IGNORECASE)]
            if fitting:
                break
        if len(fitting) == 1:
            return fitting[0]
        headers = ", ".join(f'"{self._header[index]}"' for index in fitting or choices)
        fault = "several columns begin" if fitting else "no column for marks begins"
        raise ValueError(f'{self.file}: {fault} with "{wanted}". Choose one of {headers}')

    def require_same_platform(self, layout: str) -> None:
        """One platform's ids would name strangers on another."""
        if layout in (CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE) and layout != self.platform:
            raise ValueError(f"{self.file} is from {self.platform}, but the work is from {layout}")

    def _id_of(self, row: list[str]) -> str:
        if self.platform == CANVAS:
            return row[self._header.index("ID")].strip()
        return re.sub(r"\D", "", row[0])

    def _name_of(self, row: list[str]) -> str:
        if self.platform == MOODLE:
            return f"{row[1]} ({row[0]})"
        return " ".join(row[: self._header.index("ID")])

    def remark_on_scale(self, lab: Lab) -> str:
        """Say if the platform expects marks out of another number than the lab has."""
        if self.platform == CANVAS:  # in the row Points Possible, which has no id
            cells = [row[self._column] for row in self._rows if not self._id_of(row)]
        else:  # in the next column
            cells = self._rows[0][self._column + 1 : self._column + 2]
        for theirs in map(read_number, cells):
            if theirs is not None and round(theirs - lab.points, 6):
                scale = f"{self.column} is out of {number_text(theirs)}"
                return f"{scale}, but the lab is out of {number_text(lab.points)}."
        return ""

    def fill(self, standings: list[Standing], lab: Lab) -> Filled:
        """Write each complete total in the one row that has its id."""
        filled = Filled()
        rows_by_id: dict[str, list[list[str]]] = {}
        for row in self._rows:
            rows_by_id.setdefault(self._id_of(row), []).append(row)
        going = rows_by_id.pop("", [])  # such as Points Possible
        matched = []
        owners = Counter(_id_for(standing) for standing in standings)
        for standing in standings:
            rows = rows_by_id.get(_id_for(standing), [])
            reason = self._why_it_is_not_theirs(standing, rows, owners)
            if not reason:
                matched += rows
                reason = self._why_there_is_no_total(standing, rows[0], lab)
            if reason:
                filled.leave(standing.name, reason)
                continue
            rows[0][self._column] = self._table.number_text(standing.total or 0)
            going += rows
            filled.count += 1
        for row in self._rows:
            if self._id_of(row) and row not in matched:
                filled.leave(self._name_of(row), "in the gradebook, but not in marks.csv")
        filled.content = self._as_bytes([row for row in self._rows if row in going])
        return filled

    def _as_bytes(self, rows: list[list[str]]) -> bytes:
        lines = [self._exact_header, *rows]
        if self.platform == CANVAS:
            naming = [n for n, header in enumerate(self._header) if header in _CANVAS_IDENTITY]
            lines = [[line[n] for n in sorted([*naming, self._column])] for line in lines]
        return replace(self._table, rows=lines).as_bytes()

    def _why_it_is_not_theirs(
        self, standing: Standing, rows: list[list[str]], owners: Counter[str]
    ) -> str:
        """Say why an id does not lead to exactly one person, or give ""."""
        entry = standing.entry
        id_ = _id_for(standing)
        if "E+" in id_.upper():
            return "a spreadsheet has rounded their id"
        if entry and entry.layout in READERS and entry.id and entry.layout != self.platform:
            return f"their id is not one of {self.platform}'s"
        if not rows:
            return "in marks.csv, but no row of the gradebook has their id"
        if len(rows) > 1 or owners[id_] > 1:
            return "another row has the same id"
        # Moodle gives a group's work the group's id, which may be some student's id too. Under
        # blind marking, the name on the work is the first word of the identifier.
        names = [_letters(cell) for cell in rows[0][:2]]
        if self.platform == MOODLE and entry and entry.id and _letters(entry.name) not in names:
            return "the gradebook has another name for that id, as with a group's work"
        return ""

    def _why_there_is_no_total(self, standing: Standing, row: list[str], lab: Lab) -> str:
        if row[self._column].strip().upper() == "EX":
            return "excused in the gradebook"
        if standing.total is None:
            return "not marked"
        if standing.is_of_an_earlier_lab:
            return "not marked with the lab as it is now"
        if lacks := standing.lacks(lab):
            return f"no mark yet for {', '.join(lacks)}"
        return ""


def _id_for(standing: Standing) -> str:
    """Give the id that came with the work, which no spreadsheet has changed, or the typed one."""
    if standing.entry and standing.entry.id:
        return standing.entry.id
    return standing.id


def _letters(name: str) -> list[str]:
    """Give a name's letters in any order. A file's name loses an apostrophe or an underscore."""
    return sorted(filter(str.isalpha, unicodedata.normalize("NFC", name).casefold()))
