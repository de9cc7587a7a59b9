"""marks.csv as the teacher has left it: in any order, and with rows and columns of their own."""

from dataclasses import dataclass, field
from pathlib import Path

from .tables import CsvFile, as_text_cell, from_text_cell, read_number, read_table

FILE = "marks.csv"


def _key(header: str) -> str:
    return from_text_cell(header).strip().casefold()


@dataclass(eq=False)  # two rows with the same cells are still two rows
class SheetRow:
    sheet: "MarksSheet" = field(repr=False)
    cells: list[str]

    def text(self, column: str) -> str:
        if not self.sheet.has_column(column):
            return ""
        return from_text_cell(self.cells[self.sheet.index_of(column)]).strip()

    def number(self, column: str) -> float | None:
        """Give a mark, or None for a blank. Raises ValueError for any other text."""
        text = self.text(column)
        number = read_number(text)
        if text and number is None:
            raise ValueError(
                f'{FILE}: the mark of {self.text("student")} for {column} is "{text}". '
                'Write a number there, or nothing. Words go in the column "comment"'
            )
        return number

    def set_text(self, column: str, text: str) -> None:
        self.cells[self.sheet.index_of(column)] = as_text_cell(text)

    def set_number(self, column: str, number: float | None) -> None:
        text = "" if number is None else self.sheet.table.number_text(number)
        self.cells[self.sheet.index_of(column)] = text


class MarksSheet:
    """Our columns are found by their headers. The other cells are kept, but empty rows go."""

    def __init__(self, table: CsvFile | None = None, header_index: int = 0) -> None:
        self.table = table or CsvFile([["student", "id", "total", "note", "comment"]])
        self._above = self.table.rows[:header_index]
        lines = self.table.rows[header_index:]
        width = max(map(len, lines))
        padded = [line + [""] * (width - len(line)) for line in lines]
        self._header, *others = padded
        self.rows = [SheetRow(self, cells) for cells in others if any(cells)]

    def has_column(self, column: str) -> bool:
        return _key(column) in map(_key, self._header)

    def index_of(self, column: str) -> int:
        keys = [_key(header) for header in self._header]
        if keys.count(_key(column)) > 1:
            raise ValueError(f"{FILE} has two columns called {column}. Rename one")
        return keys.index(_key(column))

    def add_columns(self, columns: list[str]) -> None:
        """Add those that are missing, each right after the one before it."""
        place = 0
        for column in columns:
            if not self.has_column(column):
                self._header.insert(place, as_text_cell(column))
                for row in self.rows:
                    row.cells.insert(place, "")
            place = self.index_of(column) + 1

    def remove_column(self, column: str) -> None:
        index = self.index_of(column)
        for cells in [self._header, *(row.cells for row in self.rows)]:
            del cells[index]

    def add_row(self, name: str, id_: str) -> SheetRow:
        row = SheetRow(self, [""] * len(self._header))
        row.set_text("student", name)
        row.set_text("id", id_)
        self.rows.append(row)
        return row

    def as_bytes(self) -> bytes:
        self.table.rows = [*self._above, self._header, *(row.cells for row in self.rows)]
        self.table.encoding = "utf-8-sig"  # Excel needs that mark to see UTF-8
        return self.table.as_bytes()


def read_sheet(file: Path) -> MarksSheet | None:
    """Read a sheet, or give None if no row of it is a header with `student` in it."""
    table = read_table(file)
    for index, row in enumerate(table.rows):
        if "student" in map(_key, row) and len(row) > 1:  # one cell alone is a title
            sheet = MarksSheet(table, index)
            sheet.add_columns(["student", "id"])
            return sheet
    return None
