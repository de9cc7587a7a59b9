"""The tables that some lines could stand for: spaced, delimited, drawn or in Markdown."""

import csv
import re
from dataclasses import dataclass, replace
from itertools import groupby

from .tiles import MAX_SIDE, TILES, spelled_number

Words = list[list[str]]  # a table's cells, as they are written

SPACED_CELL = re.compile(r"\"[^\"]{0,40}\"|'[^']{0,40}'|\S+")


@dataclass(frozen=True)
class Table:
    rows: Words
    lines: tuple[str, ...] = ()  # the lines that it was read from, unless brackets marked its rows
    delimiter: str = ""  # what stands between the cells, or "" for spaces
    left_out: str = ""  # what this reading takes for decoration; the first reading takes nothing

    @property
    def is_square(self) -> bool:
        return all(len(row) == len(self.rows) for row in self.rows)

    @property
    def empty_marks(self) -> set[str]:
        """The ways in which it writes an empty cell, with "" for a blank."""
        cells = {cell.strip("\"' ") for row in self.rows for cell in row}
        return {cell for cell in cells if spelled_number(cell) == 0}

    @property
    def writes_empties(self) -> bool:
        return any(self.empty_marks)


def tables_in(lines: list[str]) -> list[Table]:
    """The most literal table, and then those without something that may be decoration."""
    if len(lines) == 1:
        lines = _rows_in_one_line(lines[0])
    if len(lines) > 8 * MAX_SIDE:  # more than rules and padding could account for
        raise ValueError(f"This board has more than the limit of {MAX_SIDE} rows.")
    lines, delimiter = _delimiter(lines)
    rows, has_header = _between_rules(lines, delimiter)
    table = Table(_without_labels(rows, has_header), tuple(lines), delimiter)
    rows = table.rows
    if not rows:
        return [table]
    blank_header = has_header and delimiter == "|" and not is_rule(lines[0]) and _is_blank(rows[0])
    others = {"header": rows[1:]} if blank_header else {}
    if delimiter != "|":
        others["margins"] = _without_margins(table)
    no_dashes = [row for row in rows if set(row) != {"-"}]
    if not any("-" in row for row in no_dashes):
        in_markdown = delimiter == "|" and len(rows) > 2 and no_dashes == [rows[0], *rows[2:]]
        others["markdown" if in_markdown else "dashes"] = no_dashes
    for name, mark in ("bullets", "-"), ("stars", "*"):
        if not delimiter and all(row[0] == mark and mark not in row[1:] for row in rows):
            others[name] = [row[1:] for row in rows]
    return [table] + [
        replace(table, rows=other, left_out=name)
        for name, other in others.items()
        if other != rows and any(other)
    ]


def is_rule(line: str) -> bool:
    """Whether this looks like a drawn line, such as +---+ or |:--|."""
    return bool(re.fullmatch(r"[-+=|:\s]+", line) and re.search(r"--|==|\+|:-|-:", line))


def inside_frame(lines: list[str]) -> list[str] | None:
    """What stands between the outer bars, if every line has them."""
    found = [re.fullmatch(r"\|(.*)\|", x.strip()) for x in lines if x.strip() and not is_rule(x)]
    return [match[1] for match in found if match] if found and all(found) else None


def _rows_in_one_line(line: str) -> list[str]:
    """A separator ends a row where several cells stand between two of them."""
    for separator in ("\\\\", "/", "|", ";"):
        parts = line.strip(" ").strip(separator).split(separator)
        if len(parts) > 1 and (separator == "/" or any(map(_holds_several, parts))):
            return [part.strip(" ") for part in parts]
    return [line]


def _holds_several(text: str) -> bool:
    is_one_large_tile = (number := spelled_number(text)) in TILES and (number or 0) > 1000
    return bool(re.search(r"[\s,;&]", text.strip())) and not is_one_large_tile


def _delimiter(lines: list[str]) -> tuple[list[str], str]:
    """The lines without the marks that end rows, and the first mark that stands between cells."""
    frame = inside_frame(lines)
    texts = frame or [line for line in lines if not is_rule(line)]
    for end in ("\\\\", "/", ";"):
        insides = [text.rstrip().removesuffix(end) for text in texts]
        only_ends_rows = end in "".join(texts) and end not in "".join(insides)
        if only_ends_rows and not frame and any(map(_holds_several, insides)):
            return _delimiter([line.rstrip().removesuffix(end) for line in lines])
    if any(map(_holds_several, texts)):
        texts = [text.strip() for text in texts]  # so a tab that only indents does not count
    elif frame:
        return lines, "|"
    return lines, next((mark for mark in "|\t;&," if mark in "".join(texts)), "")


def _between_rules(lines: list[str], delimiter: str) -> tuple[Words, bool]:
    """The rows, and whether a drawn line sets the first one off as a header."""
    framed = inside_frame(lines) is not None
    split = [_cells(line.strip()[1:-1] if framed else line, delimiter) for line in lines]
    marks = Table([row for row, x in zip(split, lines, strict=True) if not is_rule(x)]).empty_marks
    drawn = [is_rule(x) and not {*row} <= marks - {""} for row, x in zip(split, lines, strict=True)]
    if delimiter == "|" and len(split) > 1 and set(split[1]) == {"-"}:  # Markdown's shortest line
        drawn[1] = any(spelled_number(cell) not in TILES for cell in split[0])
    numbers = [number for number, line in enumerate(lines) if line.strip(" ")]
    runs = groupby(numbers, drawn.__getitem__)
    parts = [[split[number] for number in run] for is_drawn, run in runs if not is_drawn]
    has_header = len(parts) == 2 and len(parts[0]) == 1
    if len(parts) > 1 and not has_header:  # each part is a row, perhaps padded with blank lines
        parts = [[row for row in part if not _is_blank(row)] or part[:1] for part in parts]
        if len(crowded := max(parts, key=len)) > 1:
            raise ValueError(
                f"Part {parts.index(crowded) + 1} of the table has {len(crowded)} rows between "
                "two drawn lines, so this may be several boards. Give one board."
            )
    rows = [row for part in parts for row in part if row]
    if marks - {""} and all(not row[-1] and len(row) == len(rows[-1]) + 1 for row in rows[:-1]):
        rows[:-1] = [row[:-1] for row in rows[:-1]]  # a comma after every row but the last
    return rows, has_header


def _cells(line: str, delimiter: str) -> list[str]:
    if not delimiter:
        return SPACED_CELL.findall(line)
    try:
        fields = next(csv.reader([line], delimiter=delimiter, strict=True)) or [""]
    except csv.Error:
        fields = line.split(delimiter)  # the error then names the cell with the stray quote
    return [field.strip() for field in fields]


def _is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip("\"' ")


def _counts_up(cells: list[str]) -> bool:
    """As 0 1 2, A B C or col1 col2 do."""
    names = [cell.strip("\"'*:").lower() for cell in cells]
    stem, first = names[0][:-1], names[0][-1:]
    if first in ("0", "1"):
        return names == [f"{stem}{int(first) + step}" for step in range(len(names))]
    return first == "a" and names == [stem + chr(ord("a") + step) for step in range(len(names))]


def _without_labels(rows: Words, has_header: bool) -> Words:
    """Drop a header and an index column. Numbered ones need more than their looks to count."""
    if len(rows) < 2:
        return rows
    header, *body = rows
    width = len(body[0])
    if len(header) == width - 1:  # pandas prints nothing above the index
        header = ["", *header]
    if len(header) != width or width < 2:
        return rows

    def are_names(cells: list[str]) -> bool:
        worded = all(cell[:3].isalpha() and spelled_number(cell) is None for cell in cells)
        return _counts_up(cells) or (has_header and worded)

    numbered = spelled_number(header[0]) is not None
    has_corner = (_is_blank(header[:1]) or not numbered) and not _counts_up(header)
    has_index = _counts_up([row[0] for row in body]) and width + len(body) > 3
    if has_corner and has_index and are_names(header[1:]):
        return [row[1:] for row in body]
    if are_names(header) and (has_header or not numbered or len(body) == width > 2):
        return body
    return rows


def _without_margins(table: Table) -> Words:
    """Without blank edges or, where a blank is how empty cells are written, cut to a square."""
    rows = table.rows
    filled = [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if not _is_blank([x])]
    if not filled or len(set(map(len, rows))) > 1:
        return rows
    rs, cs = zip(*filled, strict=True)
    top, left, bottom, right = min(rs), min(cs), max(rs) + 1, max(cs) + 1
    if not table.writes_empties:
        side = min(len(rows), len(rows[0]))
        if side == 1 or side < max(bottom - top, right - left):
            return rows
        top, left = max(0, bottom - side), max(0, right - side)
        bottom, right = top + side, left + side
    return [row[left:right] for row in rows[top:bottom]]
