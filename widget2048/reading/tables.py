"""Lines to a table of cells: spaced, delimited, drawn or in Markdown."""

import csv
import re
from dataclasses import dataclass

from .labels import without_labels
from .tiles import TILES, Words, is_blank, spelled_number

SPACED_CELL = re.compile(r"\"[^\"]{0,40}\"|'[^']{0,40}'|\S+")


@dataclass(frozen=True)
class Table:
    rows: Words
    lines: tuple[str, ...] = ()  # its rows as written, unless brackets made them plain
    rules: tuple[str, ...] = ()  # the drawn lines
    delimiter: str = ""  # what stands between the cells, or "" for spaces
    is_framed: bool = False  # each line begins and ends with a bar
    is_counted: bool = False  # labels or drawn boxes show how many columns there are

    @property
    def is_square(self) -> bool:
        return all(len(row) == len(self.rows) for row in self.rows)


def empty_marks(rows: Words) -> set[str]:
    """Give the marks that these rows write for an empty cell, such as "0" or "."."""
    return {x for row in rows for x in row if not is_blank(x) and spelled_number(x) == 0}


def is_rule(line: str) -> bool:
    """Say whether this looks like a drawn line, such as +---+ or |:--|."""
    has_only_strokes = re.fullmatch(r"[-+=_*~|:\s]+", line)
    has_joined_strokes = re.search(r"([-=_*~])\1|\+|:-|-:", line)
    return bool(has_only_strokes and has_joined_strokes)


def table_in(lines: list[str]) -> Table:
    """Cut lines into cells, and leave out the drawn lines and the labels."""
    if len(lines) == 1:
        lines = _rows_in_one_line(lines[0])
    lines = _without_row_ends(lines)
    texts = [line.strip() for line in lines if line.strip() and not is_rule(line)]
    is_framed = bool(texts) and all(re.fullmatch(r"\|.*\|", text) for text in texts)
    insides = [line.strip()[1:-1] for line in lines] if is_framed else lines
    pairs = zip(insides, lines, strict=True)
    delimiter = _delimiter_of([inside for inside, line in pairs if not is_rule(line)])

    cells = [_cells(inside, delimiter) for inside in insides]
    are_drawn = _which_are_drawn(lines, cells, delimiter)
    rules = tuple(line for line, is_drawn in zip(lines, are_drawn, strict=True) if is_drawn)
    written = tuple(line for line, is_drawn in zip(lines, are_drawn, strict=True) if not is_drawn)
    rows, has_header = _between_rules(cells, are_drawn)
    body = without_labels(rows, has_header)

    had_labels = len(body) < len(rows)
    boxes = [len(re.findall(r"[-=_:]+", rule)) for rule in rules]
    is_counted = bool(body) and (had_labels or (delimiter == "|" and len(body[0]) in boxes))
    return Table(body, written, rules, delimiter, is_framed, is_counted)


def _delimiter_of(texts: list[str]) -> str:
    """Give the first delimiter that the lines have, or "" if there are only spaces."""
    if any(_holds_several(text) for text in texts):
        texts = [text.strip() for text in texts]  # so a tab that only indents does not count
    together = "".join(texts)
    for delimiter in "|\t;&,":
        if delimiter in together:
            return delimiter
    return ""


def _rows_in_one_line(line: str) -> list[str]:
    """Cut one line into rows, at a separator that has several cells between two of it."""
    for separator in ("\\\\", "/", "|", ";"):
        parts = line.strip(" ").strip(separator).split(separator)
        if len(parts) > 1 and (separator == "/" or any(map(_holds_several, parts))):
            return [part.strip(" ") for part in parts]
    return [line]


def _holds_several(text: str) -> bool:
    """Say whether a text has more than one cell."""
    return bool(re.search(r"[\s,;&]", text.strip()))


def _without_row_ends(lines: list[str]) -> list[str]:
    """Take off a sign that stands only at the ends of lines, as LaTeX's and MATLAB's do."""
    for end in ("\\\\", "/", ";"):
        cut = [line.rstrip().removesuffix(end) for line in lines]
        if end in "".join(lines) and end not in "".join(cut) and any(map(_holds_several, cut)):
            return cut
    return lines


def _cells(line: str, delimiter: str) -> list[str]:
    if not line.strip(" "):
        return []
    if not delimiter:
        return SPACED_CELL.findall(line)
    try:
        fields = next(csv.reader([line], delimiter=delimiter, strict=True)) or [""]
    except csv.Error:
        fields = line.split(delimiter)  # the error then names the cell with the stray quote
    return [field.strip() for field in fields]


def _which_are_drawn(lines: list[str], cells: Words, delimiter: str) -> list[bool]:
    """Say of each line whether it is drawn. One such as `-- --` may be a row of empty cells."""
    rows = [row for row, line in zip(cells, lines, strict=True) if row and not is_rule(line)]
    marks = empty_marks(rows)
    widths = {len(row) for row in rows if len(row) > 1}

    def may_be_a_row(row: list[str]) -> bool:
        if marks:
            return set(row) - {""} <= marks and not is_blank(*row)
        is_usual_rule = delimiter == "|" and any(len(cell) > 2 for cell in row)
        return len(row) in widths and bool(empty_marks([row])) and not is_usual_rule

    pairs = zip(lines, cells, strict=True)
    are_drawn = [is_rule(line) and not may_be_a_row(row) for line, row in pairs]
    # Markdown's shortest line, |-|-|, is drawn if what stands above it can only be a header.
    if delimiter == "|" and len(cells) > 1 and set(cells[1]) == {"-"}:
        has_a_word = any(spelled_number(cell) not in TILES for cell in cells[0])
        are_drawn[1] = has_a_word and not are_drawn[0]
    return are_drawn


def _between_rules(cells: Words, are_drawn: list[bool]) -> tuple[Words, bool]:
    """Give the rows, and whether a drawn line sets the first one off as a header."""
    parts: list[Words] = [[]]
    for row, is_drawn in zip(cells, are_drawn, strict=True):
        if is_drawn:
            parts.append([])
        elif row:
            parts[-1].append(row)
    parts = [part for part in parts if part]

    has_header = len(parts) == 2 and len(parts[0]) == 1
    if len(parts) < 2 or has_header:
        return [row for part in parts for row in part], has_header
    # Each part is a box with one row in it, and perhaps blank lines as padding.
    boxes = [[row for row in part if not is_blank(*row)] or part[:1] for part in parts]
    most = max(len(box) for box in boxes)
    if most > 1:
        raise ValueError(f"{most} rows share one box, so this may be several boards.")
    return [box[0] for box in boxes], False
