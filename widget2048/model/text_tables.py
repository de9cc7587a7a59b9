"""Boards written as tables: spaced, delimited, drawn or in Markdown."""

import csv
import re
from itertools import groupby, pairwise

from .tiles import MAX_SIDE, spelled_number
from .wording import brief

Rows = list[list[str]]

_DELIMITERS = "|\t;&,"  # the first that a table has is the one between its cells
_SPACED_CELL = re.compile(r"\"[^\"]{0,40}\"|'[^']{0,40}'|\S+")


def is_rule(line: str) -> bool:
    """Whether this is a drawn line such as +---+ or |:--|, which "- - - -" is not."""
    return bool(re.fullmatch(r"[-+=|:\s]+", line) and re.search(r"--|==|\+|:-|-:", line))


def split_table(lines: list[str]) -> Rows:
    if not any(line.strip() for line in lines):
        return []
    if len(lines) == 1:
        lines = _rows_in_one_line(lines[0])
    if len(lines) > 8 * MAX_SIDE:  # more than rules and padding could account for
        raise ValueError(f"This board has more than the limit of {MAX_SIDE} rows.")
    delimiter, split = _split_lines([line for line in lines if not is_rule(line)])
    cells = iter(split)
    table = [None if is_rule(line) else next(cells) for line in lines]
    _resolve_dash_rows(table, delimiter)
    rows, has_header = _remove_rules(table, delimiter)
    rows = _remove_labels(_remove_blank_lines(rows), has_header)
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        return rows  # the check of every board reports this
    _refuse_unclear_marks(rows, lines, delimiter)
    if not delimiter:
        _refuse_unclear_spacing(rows, [line for line in lines if line.strip()][-len(rows) :])
    return rows if delimiter in "|" else _remove_margins(rows, delimiter)


def _rows_in_one_line(line: str) -> list[str]:
    """A separator ends a row where several cells stand between two of them."""
    for separator in ("\\\\", "/", "|", ";"):
        parts = line.strip(" ").strip(separator).split(separator)
        if len(parts) > 1:
            if any(re.search(r"[^\s,;&][\s,;&]|[,;&]", part.strip()) for part in parts):
                return [part.strip(" ") for part in parts]
            if separator == "/":
                return parts
    return [line]


def _split_lines(lines: list[str]) -> tuple[str, Rows]:
    """The delimiter ("" for spaces) and each line's cells."""
    filled = [line.strip() for line in lines if line.strip()]
    for ending in ("\\\\", "/", ";"):  # these end a row, unless they also stand inside one
        if any(line.endswith(ending) for line in filled) and _holds_several(filled, ending):
            lines = [line.rstrip().removesuffix(ending) for line in lines]
            return _split_lines(lines)
    if filled and all(line[0] == line[-1] == "|" and len(line) > 1 for line in filled):
        if _holds_several([line[1:] for line in filled], "|"):
            return _split_lines([line.strip()[1:-1] for line in lines])
        return "|", [_fields(line.strip()[1:-1], "|") if line.strip() else [] for line in lines]
    for delimiter in _DELIMITERS:
        if delimiter == "\t" and _holds_several(filled, "\t"):
            continue  # these tabs only indent
        if any(delimiter in line for line in lines):
            rows = [_fields(line, delimiter) if line.strip(" ") else [] for line in lines]
            trailing = all(r and not r[-1] and len(r) == len(rows[-1]) + 1 for r in rows[:-1])
            if trailing and _spells_out_empties(rows):  # a comma after every row but the last
                rows[:-1] = [row[:-1] for row in rows[:-1]]
            return delimiter, rows
    return "", [_SPACED_CELL.findall(line) for line in lines]


def _holds_several(lines: list[str], mark: str) -> bool:
    """Whether the lines have several cells, with `mark` nowhere but at their ends."""
    insides = [line.removesuffix(mark).strip() for line in lines]
    return all(mark not in line for line in insides) and any(
        re.search(r"[\s,&]", line) and spelled_number(line[:100]) is None for line in insides
    )


def _fields(line: str, delimiter: str) -> list[str]:
    try:
        fields = next(csv.reader([line], delimiter=delimiter, strict=True)) or [""]
    except csv.Error:
        fields = line.split(delimiter)  # the cell with the stray quote is then named as no tile
    return [field.strip() for field in fields]


def _is_blank(cell: str) -> bool:
    return not cell.strip("\"' ")


def _spells_out_empties(rows: Rows) -> bool:
    return any(not _is_blank(cell) and spelled_number(cell) == 0 for row in rows for cell in row)


def _resolve_dash_rows(table: list[list[str] | None], delimiter: str) -> None:
    """A row of single dashes is empty cells, unless the other rows write those another way."""
    others = [row for row in table if row and set(row) != {"-"}]
    marks = {cell for row in others for cell in row if spelled_number(cell) == 0}
    for index, row in enumerate(table):
        if row and set(row) == {"-"} and "-" not in marks:
            square_without = bool(marks) and len(others) == len(row)
            if (
                delimiter == "|"
                and index == 1
                and (square_without or not _is_numbers(table[0] or []))
            ):
                table[index] = None
            elif marks:
                raise ValueError(
                    f"The dashes in line {index + 1} of the board could be a drawn line or an "
                    "empty row. Remove them, or write every empty cell the same way."
                )


def _is_numbers(row: list[str]) -> bool:
    return all(spelled_number(cell) is not None for cell in row) and not _is_labels(row)


def _remove_rules(table: list[list[str] | None], delimiter: str) -> tuple[Rows, bool]:
    """The rows without drawn lines, and whether a line sets the first one off as a header."""
    bands = [
        [row for row in band if row is not None]
        for ruled, band in groupby(table, lambda row: row is None)
        if not ruled
    ]
    rows = [row for band in bands for row in band]
    if len(bands) == 2 and len(bands[0]) == 1:
        markdown = delimiter == "|" and table[0] is not None
        if markdown and all(map(_is_blank, rows[0])) and len(rows) != len(rows[0]):
            if len(rows) - 1 != len(rows[0]) and not _spells_out_empties(rows):
                raise ValueError(
                    "The table's blank first line could be a header or an empty row. "
                    "Write 0 for the empty cells."
                )
            return rows[1:], False
        return rows, True
    if len(bands) > 1:  # each band is one row, perhaps with blank lines to make its cells square
        rows = []
        for number, band in enumerate(bands):
            filled = [row for row in band if not all(map(_is_blank, row))]
            if len(filled) > 1:
                raise ValueError(
                    f"Part {number + 1} of the table has {len(filled)} rows between two drawn "
                    "lines, so this may be several boards. Give one board."
                )
            rows.append((filled or band)[0])
    return rows, False


def _remove_blank_lines(rows: Rows) -> Rows:
    filled = [row for row in rows if row]
    while rows and not rows[-1]:
        rows = rows[:-1]
    rows = rows[rows.index(filled[0]) :] if filled else rows
    if len(filled) < len(rows):
        double_spaced = not any(a and b for a, b in pairwise(rows))
        if len(filled) != len(filled[0]) and not (double_spaced and len(filled[0]) > 1):
            raise ValueError(
                f"The blank line after row {rows.index([]) - 1} could be an empty row or the "
                "start of another board. Remove it, or write 0 for each empty cell."
            )
    return filled


def _is_labels(cells: list[str]) -> bool:
    """Whether the cells count up, as 0 1 2, A B C or col1 col2 do."""
    names = [cell.strip("\"'*:").lower() for cell in cells]
    if not names or not names[0]:
        return False
    stem, first = names[0][:-1], names[0][-1]
    if first in "01":
        return names == [f"{stem}{int(first) + step}" for step in range(len(names))]
    return first == "a" and names == [stem + chr(ord("a") + step) for step in range(len(names))]


def _remove_labels(rows: Rows, has_header: bool) -> Rows:
    """Drop a header and an index column. Numbered ones need more than their looks to count."""
    if len(rows) < 2:
        return rows
    header, body = rows[0], rows[1:]
    width = len(body[0])
    if len(header) == width - 1:  # pandas prints nothing above the index
        header = ["", *header]
    if len(header) != width or width < 2:
        return rows

    def are_names(cells: list[str]) -> bool:
        worded = all(cell[:3].isalpha() and spelled_number(cell) is None for cell in cells)
        return _is_labels(cells) or (has_header and worded)

    has_corner = _is_blank(header[0]) or spelled_number(header[0]) is None
    has_index = _is_labels([row[0] for row in body]) and width + len(body) > 3
    if has_corner and has_index and not _is_labels(header) and are_names(header[1:]):
        return [row[1:] for row in body]
    numbered = spelled_number(header[0]) is not None
    if are_names(header) and (has_header or not numbered or len(body) == width > 2):
        return body
    return rows


def _remove_margins(rows: Rows, delimiter: str) -> Rows:
    """Blank rows and columns at the edge are cells, unless the table has another way to say so."""
    filled = [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if not _is_blank(x)]
    if not filled:
        return rows
    rs, cs = zip(*filled, strict=True)
    inner = [row[min(cs) : max(cs) + 1] for row in rows[min(rs) : max(rs) + 1]]
    if inner == rows:
        return rows
    height, width = len(rows), len(rows[0])
    side = max(len(inner), len(inner[0]))
    if _spells_out_empties(rows):
        if len(inner) == len(inner[0]):
            return inner
    elif height == width or not 1 < min(height, width) >= side:
        return rows  # no square board is hidden in it
    raise ValueError(
        f"This could be {height} x {width} with blank cells at its edge, or a smaller board with "
        f"a spare line or {delimiter!r} there. Write 0 for each empty cell, and remove the rest."
    )


def _refuse_unclear_marks(rows: Rows, lines: list[str], delimiter: str) -> None:
    """Dashes and bars that may be cells, or only decoration."""
    inner = {cell for row in rows for cell in row[1:]}
    advice = "Remove them if they are not cells, or write 0 for each empty cell."
    if (
        all(row[0] == "-" for row in rows)
        and "-" not in inner
        and _spells_out_empties([list(inner)])
    ):
        raise ValueError(f"The dashes that begin each row could be bullets. {advice}")
    if "-" in inner and "-" * len(rows[0]) in map(str.strip, lines):
        raise ValueError(f"The dashes in {'-' * len(rows[0])!r} could be an empty row. {advice}")
    unframed = delimiter == "|" and all(line[:1] == line[-1:] == " " for line in lines if line)
    if unframed and len(rows) == len(rows[0]) + 2 and not _spells_out_empties(rows):
        raise ValueError(f"The spaces outside the outer bars could be empty cells. {advice}")


def _refuse_unclear_spacing(rows: Rows, lines: list[str]) -> None:
    """Spaces cannot show where a cell is missing, and digits with none cannot show the cells."""
    if len(rows[0]) == 1:
        for r, (cell,) in enumerate(rows):
            if re.fullmatch(r"0\d+", cell):
                raise ValueError(
                    f"{brief(cell)} in row {r} could be one cell or several. "
                    "Put a space between the cells."
                )
    if len(rows) == len(rows[0]) or _spells_out_empties(rows):
        return
    spans = [[match.span() for match in _SPACED_CELL.finditer(line)] for line in lines]
    plain = len({line.index(line.strip()) for line in lines}) == 1 and not any(
        "  " in line.strip() for line in lines
    )
    for c, column in enumerate(zip(*filter(None, spans), strict=False)):
        if not plain and max(start for start, _ in column) >= min(end for _, end in column):
            raise ValueError(
                f"The numbers of column {c} do not stand under each other, so some cells may be "
                "blank. Write 0 or a dot for each empty cell."
            )
