"""Fill one column of the sheet that Canvas or Moodle exports, and change nothing else in it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from ..lab import Lab
from .platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from .standings import Standing
from .tables import number_text, read_number, read_table

_CANVAS_IDENTITY = {
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Section",
}
# "Participant 123", in the teacher's language.
_MOODLE_IDENTIFIER = re.compile(r"\D+?(\d+)")


@dataclass
class Filled:
    content: bytes = b""
    count: int = 0
    # Whose cells are left as they were: for each reason, the names.
    left: dict[str, list[str]] = field(default_factory=dict)

    def leave(self, name: str, reason: str) -> None:
        self.left.setdefault(reason, []).append(name)


class Gradebook:
    """Making one reads the file, and raises ValueError if it or the column will not do."""

    def __init__(self, file: Path, column: str) -> None:
        self.file = file
        self._table = read_table(file)
        self._header, *self._rows = [row for row in self._table.rows if any(row)] or [[]]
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

    def _is_a_group(self, standing: Standing) -> bool:
        """Moodle gives a group's work the group's id, which may be some student's id too."""
        if self.platform != MOODLE or standing.entry is None:
            return False
        name = standing.entry.name
        in_group = [row for row in self._rows if any(_is_group_of(x, name) for x in row[2:])]
        return bool(in_group) and not any(row[1] == name for row in self._rows)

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
        """Write each complete total in the row that has its id."""
        filled = Filled()
        rows = {self._id_of(row): row for row in self._rows if self._id_of(row)}
        ids = Counter(standing.id for standing in standings)
        matched = set()
        for standing in standings:
            if self._is_a_group(standing):
                filled.leave(standing.name, "a group, whose id is no student's")
            elif standing.id not in rows:
                filled.leave(
                    standing.name, "in marks.csv, but no row of the gradebook has their id"
                )
            else:
                matched.add(standing.id)
                row = rows[standing.id]
                if reason := self._why_not(standing, row, lab, ids):
                    filled.leave(standing.name, reason)
                else:
                    row[self._column] = self._table.number_text(standing.total or 0)
                    filled.count += 1
        for id_, row in rows.items():
            if id_ not in matched:
                filled.leave(self._name_of(row), "in the gradebook, but not in marks.csv")
        filled.content = self._table.as_bytes()
        return filled

    def _why_not(self, standing: Standing, row: list[str], lab: Lab, ids: Counter[str]) -> str:
        if ids[standing.id] > 1:
            return "another row of marks.csv has the same id"
        if row[self._column].strip().upper() == "EX":
            return "excused in the gradebook"
        if standing.total is None:
            return "not marked"
        if lacks := standing.lacks(lab):
            return f"no mark yet for {', '.join(lacks)}"
        if wrong := standing.out_of_range(lab):
            return (
                f"the mark for {wrong[0].name} is not between 0 and {number_text(wrong[0].points)}"
            )
        return ""


def _is_group_of(cell: str, name: str) -> bool:
    """Moodle names a group's work after the group, and some versions add a hyphen and a member."""
    return len(cell) > 1 and (name == cell or name.startswith(f"{cell}-"))
