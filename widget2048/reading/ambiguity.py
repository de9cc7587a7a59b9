"""Whether a table clearly means one board. A wrong board is far worse than a refusal.

The rule: a text either writes its empty cells or leaves them blank, never both. So where it writes
them, its blanks are only decoration. Where it does not, a blank may be a cell or may not, and we
look for signs that the text holds other cells than we have counted.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from math import isqrt
from textwrap import dedent

from ..values.text import brief
from .tables import Table, empty_marks
from .tiles import Words, could_be_square, is_blank

ADVICE = "Write 0 for each empty cell, and remove what is not a cell."


def cells_of(table: Table) -> Words:
    """Give a table's rows. If it marks its empty cells, its blank rows and columns are dropped."""
    if not empty_marks(table.rows):
        return table.rows
    rows = [row for row in table.rows if not is_blank(*row)]
    used = sorted({c for row in rows for c, cell in enumerate(row) if not is_blank(cell)})
    return [[row[c] for c in used if c < len(row)] for row in rows]


def doubts(table: Table) -> Iterator[str]:
    """Give each reason to think that the text means another board than these rows of tiles."""
    yield from _doubts_on_the_shape(table)
    if empty_marks(table.rows):
        signs = _doubts_on_marks(table)
    elif table.delimiter:
        signs = _doubts_on_blanks(table)
    else:
        signs = _doubts_on_spaces(table)
    for sign in signs:
        yield f"{sign}. {ADVICE}"


def _doubts_on_the_shape(table: Table) -> Iterator[str]:
    height, width = len(table.rows), len(table.rows[0])
    if 1 in (height, width) and could_be_square(height * width):
        side = isqrt(height * width)
        yield (
            f"These numbers could be one {'row' if height == 1 else 'column'} or a {side} x {side} "
            f"board. End each row with a / or a new line, or write lists such as [[2, 4], [8, 0]]."
        )
    for r, row in enumerate(table.rows):
        if width == 1 and re.fullmatch(r"0\d+", row[0]):
            yield f"{brief(row[0])} in row {r} could be one cell or several. Put spaces between."

    written = [number for number, line in enumerate(table.lines) if line.strip(" ")]
    distances = [later - earlier for earlier, later in pairwise(written)]
    has_a_blank_line = max(distances, default=1) > 1
    marks_its_empty_cells = bool(empty_marks(table.rows))
    is_double_spaced = width > 1 and len(set(distances)) == 1
    signs_of_one_board = [table.is_square, marks_its_empty_cells, is_double_spaced]
    if has_a_blank_line and signs_of_one_board.count(True) < 2:
        yield (
            f"The blank line after row {distances.index(max(distances))} could be an empty row or "
            "the start of another board. Remove it, or write 0 for each empty cell."
        )


# A table that marks its empty cells.


def _doubts_on_marks(table: Table) -> Iterator[str]:
    """Doubt the dashes, stars and dots, since they also draw lines, bullets and frames."""
    rows = table.rows
    marks = empty_marks(rows)
    if any(is_blank(cell) for row in rows for cell in row):
        yield f"Some empty cells are written {min(marks)}, and others are blank"
    if marks == {"."}:  # a Board prints itself with dots
        return
    for mark in sorted(marks):
        has_a_letter_or_digit = re.search(r"[^\W_]", mark)
        if has_a_letter_or_digit or (marks == {mark} and _is_surely_a_cell(mark, table)):
            continue
        if any(set(row) == {mark} for row in rows):
            yield f"A line of {mark} could be a drawn line or an empty row"
        elif all(row[0] == mark for row in rows):
            yield f"The {mark} that begins each row could be bullets or a frame"


def _is_surely_a_cell(mark: str, table: Table) -> bool:
    """Say whether a mark also stands among the tiles of a square board, and is not its frame."""
    rows = table.rows
    is_on_the_left = all(row[0] == mark for row in rows)
    is_on_both_sides = is_on_the_left and all(row[-1] == mark for row in rows)
    inner = [row for row in rows if set(row) != {mark}]
    if is_on_the_left:
        inner = [row[1:] for row in inner]
    if is_on_both_sides:
        inner = [row[:-1] for row in inner]
    is_frame = is_on_both_sides and set(rows[0]) == set(rows[-1]) == {mark}
    return table.is_square and not is_frame and any(mark in row for row in inner)


# A table with a delimiter, whose empty cells are blank.


def _doubts_on_blanks(table: Table) -> Iterator[str]:
    """Doubt the blank edges, since a delimiter may also stand before each cell or after it."""
    rows = table.rows
    is_boxed = len(table.rules) >= max(2, len(rows) - 1)
    if any(is_blank(*row) for row in rows) and not table.is_square and not is_boxed:
        yield "A blank row could be an empty row, a header or only a margin"
    if not table.is_counted and not _has_clear_columns(table):
        yield f"This could be {len(rows)} x {len(rows[0])}, or have a column more or less"


def _has_clear_columns(table: Table) -> bool:
    """Say whether each blank column is surely one of the board's, and none can be missing."""
    are_blank = [is_blank(*column) for column in zip(*table.rows, strict=True)]
    has_a_blank_edge = are_blank[0] or are_blank[-1]
    # With no other blank cell, the blank columns look like decoration.
    is_otherwise_full = all(row.count("") == sum(are_blank) for row in table.rows)
    is_striped = all(are_blank[::2]) or all(are_blank[1::2])  # as after a doubled delimiter
    if is_striped and (len(are_blank) % 2 == 1 or is_otherwise_full):
        return False

    fields = [line.split(table.delimiter) for line in table.lines if table.delimiter in line]
    if table.is_framed and table.delimiter == "|":
        is_decorated = is_otherwise_full and has_a_blank_edge
        return table.is_square and not is_decorated and not _has_room_outside_the_frame(fields)
    if not has_a_blank_edge:
        return True
    # A spreadsheet leaves nothing at all in a blank cell, whereas a print pads it.
    is_from_a_sheet = table.delimiter != "|" and any("" in row[1:-1] for row in fields)
    return table.is_square and is_from_a_sheet and not is_otherwise_full


def _has_room_outside_the_frame(fields: Words) -> bool:
    """Say whether the outer bars may be no frame, but stand beside a blank first or last cell."""
    cell_width = min(len(field) for row in fields for field in row[1:-1])
    before, after = fields[0][0], fields[0][-1]
    is_as_wide_as_a_cell = before != "" and cell_width - 2 <= len(before) <= cell_width
    return is_as_wide_as_a_cell or after != ""


# A table with only spaces between its cells, and no marks.


def _doubts_on_spaces(table: Table) -> Iterator[str]:
    """Look for signs of a missing cell. Spaces cannot show where one is, only that one may be."""
    if table.is_counted:
        return
    texts = [line for line in table.lines if line]
    if table.is_framed:
        texts = [line.strip()[1:-1] for line in texts]
    width = len(table.rows[0])
    # All the lines on top of each other show the columns, and the blank strips around them.
    places = zip_longest(*texts, fillvalue="")
    ink = "".join(" " if is_blank(*characters) else "x" for characters in places)

    if width == 1 and (table.rules or table.is_framed):
        yield "A frame stands around a single column, so some cells may be blank"
    elif any(not text.strip() for text in texts):
        yield "A line holds only spaces, so some cells may be blank"
    elif len(ink.split()) != width:
        has_spare_spaces = re.search("^ |  ", dedent("\n".join(texts)), re.MULTILINE)
        if has_spare_spaces:
            yield "The numbers do not stand under each other, so some cells may be blank"
    elif _has_room_for_a_column(ink, table):
        yield "The spaces leave room for another column, so some cells may be blank"


def _has_room_for_a_column(ink: str, table: Table) -> bool:
    """Say whether a blank strip is wide enough to hide a column. `ink` has an x where text is."""
    height, width = len(table.rows), len(table.rows[0])
    left, *between, right = [len(strip) for strip in re.split("x+", ink)]
    needed = max(len(column) for column in ink.split()) + 1
    is_evenly_spaced = table.is_square and width > 2 and max(between) < min(between) + needed
    if is_evenly_spaced:  # then another column would have the same space beside it
        needed += min(between)
    strips = [*between, right]
    if table.is_framed or height > width:  # otherwise the left one is only an indent
        strips.append(left)
    return max(strips) > needed
