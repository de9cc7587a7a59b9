"""A CSV file as a spreadsheet or a platform saves it. It is written back in the same form."""

import codecs
import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)")
_LIKE_A_FORMULA = re.compile(r"\s*[=+\-@]")
MAX_CELL_LENGTH = 2**31 - 1  # Moodle's worksheet holds all that students typed online


@dataclass
class CsvFile:
    rows: list[list[str]] = field(default_factory=list)
    delimiter: str = ","
    decimal_mark: str = "."
    line_end: str = "\r\n"
    encoding: str = "utf-8-sig"  # Excel needs that mark at the start, to read other scripts

    def number_text(self, number: float) -> str:
        return number_text(number).replace(".", self.decimal_mark)

    def as_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.line_end).writerows(
            self.rows
        )
        return text.getvalue().encode(self.encoding, errors="replace")


def read_table(file: Path) -> CsvFile:
    """Read a sheet. Raises ValueError if it is not CSV in UTF-8."""
    content = file.read_bytes()
    csv.field_size_limit(MAX_CELL_LENGTH)
    try:
        text = content.decode("utf-8-sig")
        first_line = text.lstrip().partition("\n")[0]
        delimiter = max(",;\t", key=first_line.count)
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except (UnicodeError, csv.Error):
        raise ValueError(f'{file}: save it from your spreadsheet as "CSV UTF-8"') from None
    return CsvFile(
        rows,
        delimiter,
        _decimal_mark(rows, delimiter),
        line_end="\r\n" if first_line.endswith("\r") else "\n",
        encoding="utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8",
    )


def _decimal_mark(rows: list[list[str]], delimiter: str) -> str:
    """Give the mark that the sheet's numbers have. Those who part cells with `;` mostly use `,`."""
    numbers = "".join(cell for row in rows for cell in row if _NUMBER.fullmatch(cell))
    if delimiter == ";" and "." not in numbers:
        return ","
    return max(".,", key=numbers.count)


def read_number(text: str) -> float | None:
    """Read `1.5` or `1,5`. Anything else gives None."""
    if not _NUMBER.fullmatch(text.strip()):
        return None
    return float(text.replace(",", "."))


def number_text(number: float) -> str:
    """
    >>> number_text(2.0), number_text(0.1 + 0.2)
    ('2', '0.3')
    """
    return f"{number:.6f}".rstrip("0").rstrip(".")


def as_text_cell(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would run as a formula."""
    if _LIKE_A_FORMULA.match(text):
        return f"'{text}"
    return text


def from_text_cell(cell: str) -> str:
    """Take that apostrophe off again."""
    if cell.startswith("'") and _LIKE_A_FORMULA.match(cell[1:]):
        return cell[1:]
    return cell
