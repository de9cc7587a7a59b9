"""Lines to a table of cells: spaced, delimited, drawn or in Markdown."""

import csv
import re
from dataclasses import dataclass
from itertools import groupby

from .tiles import TILES, spelled_number

Words = list[list[str]]  # a table's cells, as they are written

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


def is_blank(*cells: str) -> bool:
    return not "".join(cells).strip("\"' ")


def empty_marks(rows: Words) -> set[str]:
    """The marks that these rows write for an empty cell, such as "0" or "."."""
    return {x for row in rows for x in row if not is_blank(x) and spelled_number(x) == 0}


def is_rule(line: str) -> bool:
    """Whether this looks like a drawn line, such as +---+ or |:--|."""
    return bool(re.fullmatch(r"[-+=_*~|:\s]+", line) and re.search(r"([-=_*~])\1|\+|:-|-:", line))


def table_in(lines: list[str]) -> Table:
    if len(lines) == 1:
        lines = _rows_in_one_line(lines[0])
    lines = _without_row_ends(lines)
    texts = [line.strip() for line in lines if line.strip() and not is_rule(line)]
    is_framed = bool(texts) and all(re.fullmatch(r"\|.*\|", text) for text in texts)
    insides = [line.strip()[1:-1] if is_framed else line for line in lines]
    texts = [x for x, line in zip(insides, lines, strict=True) if not is_rule(line)]
    if any(map(_holds_several, texts)):
        texts = [text.strip() for text in texts]  # so a tab that only indents does not count
    delimiter = next((mark for mark in "|\t;&," if mark in "".join(texts)), "")
    split = [_cells(inside, delimiter) if inside.strip(" ") else [] for inside in insides]
    drawn = _drawn(lines, split, delimiter)
    rules = tuple(line for line, is_drawn in zip(lines, drawn, strict=True) if is_drawn)
    rows, has_header = _between_rules(split, drawn)
    body = _without_labels(rows, has_header)
    boxes = {len(re.findall(r"[-=_:]+", rule)) for rule in rules if delimiter == "|"}
    is_counted = bool(body) and (len(body) < len(rows) or len(body[0]) in boxes)
    written = tuple(line for line, is_drawn in zip(lines, drawn, strict=True) if not is_drawn)
    return Table(body, written, rules, delimiter, is_framed, is_counted)


def _rows_in_one_line(line: str) -> list[str]:
    """A separator ends a row where several cells stand between two of them."""
    for separator in ("\\\\", "/", "|", ";"):
        parts = line.strip(" ").strip(separator).split(separator)
        if len(parts) > 1 and (separator == "/" or any(map(_holds_several, parts))):
            return [part.strip(" ") for part in parts]
    return [line]


def _holds_several(text: str) -> bool:
    return bool(re.search(r"[\s,;&]", text.strip()))


def _without_row_ends(lines: list[str]) -> list[str]:
    for end in ("\\\\", "/", ";"):
        cut = [line.rstrip().removesuffix(end) for line in lines]
        if end in "".join(lines) and end not in "".join(cut) and any(map(_holds_several, cut)):
            return cut
    return lines


def _cells(line: str, delimiter: str) -> list[str]:
    if not delimiter:
        return SPACED_CELL.findall(line)
    try:
        fields = next(csv.reader([line], delimiter=delimiter, strict=True)) or [""]
    except csv.Error:
        fields = line.split(delimiter)  # the error then names the cell with the stray quote
    return [field.strip() for field in fields]


def _drawn(lines: list[str], split: Words, delimiter: str) -> list[bool]:
    """Which lines are drawn. One such as `-- --` may instead be a row of empty cells."""
    rows = [row for row, line in zip(split, lines, strict=True) if row and not is_rule(line)]
    marks, widths = empty_marks(rows), set(map(len, rows))

    def may_be_a_row(cells: list[str]) -> bool:
        if marks:
            return set(cells) - {""} <= marks and not is_blank(*cells)
        is_usual_rule = delimiter == "|" and any(len(cell) > 2 for cell in cells)
        return len(cells) in widths - {1} and bool(empty_marks([cells])) and not is_usual_rule

    drawn = [is_rule(x) and not may_be_a_row(cells) for x, cells in zip(lines, split, strict=True)]
    if delimiter == "|" and len(split) > 1 and set(split[1]) == {"-"}:  # Markdown's shortest line
        drawn[1] = not drawn[0] and any(spelled_number(cell) not in TILES for cell in split[0])
    return drawn


def _between_rules(split: Words, drawn: list[bool]) -> tuple[Words, bool]:
    """The rows, and whether a drawn line sets the first one off as a header."""
    runs = groupby((n for n, cells in enumerate(split) if cells or drawn[n]), drawn.__getitem__)
    parts = [[split[number] for number in run] for is_drawn, run in runs if not is_drawn]
    has_header = len(parts) == 2 and len(parts[0]) == 1
    if len(parts) > 1 and not has_header:  # each part is a row, perhaps padded with blank lines
        parts = [[row for row in part if not is_blank(*row)] or part[:1] for part in parts]
        if len(crowded := max(parts, key=len)) > 1:
            raise ValueError(f"{len(crowded)} rows share one box, so this may be several boards.")
    return [row for part in parts for row in part], has_header


def _counts_up(cells: list[str]) -> bool:
    """As 0 1 2, A B C or col1 col2 do."""
    names = [cell.strip("\"'*:").lower() for cell in cells]
    stem, first = names[0][:-1], names[0][-1:]
    if first in ("0", "1"):
        return names == [f"{stem}{int(first) + step}" for step in range(len(names))]
    return first == "a" and names == [stem + chr(ord("a") + step) for step in range(len(names))]


def _without_labels(rows: Words, has_header: bool) -> Words:
    """Drop a header and an index column. A first row of 0 1 may only be mistyped, so numbers count
    as a header only with an index beside them, a line under them, or a square board below them.
    """
    if len(rows) < 2:
        return rows
    header, *body = rows
    width = len(body[0])
    if len(header) == width - 1:  # pandas prints nothing above the index
        header = ["", *header]
    if len(header) != width or width < 2:
        return rows
    if has_header and is_blank(*header) and len(body) == width:  # Markdown must have a header
        return body

    def are_names(cells: list[str]) -> bool:
        worded = all(cell[:3].isalpha() and spelled_number(cell) is None for cell in cells)
        return _counts_up(cells) or (has_header and worded)

    numbered = spelled_number(header[0]) is not None
    has_corner = (is_blank(header[0]) or not numbered) and not _counts_up(header)
    has_index = _counts_up([row[0] for row in body]) and width + len(body) > 3
    if has_corner and has_index and are_names(header[1:]):
        return [row[1:] for row in body]
    if are_names(header) and (has_header or not numbered or len(body) == width > 2):
        return body
    return rows
