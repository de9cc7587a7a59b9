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
from .tables import Table, Words, empty_marks, is_blank
from .tiles import could_be_square

ADVICE = "Write 0 for each empty cell, and remove what is not a cell."


def cells_of(table: Table) -> Words:
    """Its rows, without the blank rows and columns of a table that writes its empty cells."""
    if not empty_marks(table.rows):
        return table.rows
    rows = [row for row in table.rows if not is_blank(*row)]
    used = sorted({c for row in rows for c, cell in enumerate(row) if not is_blank(cell)})
    return [[row[c] for c in used if c < len(row)] for row in rows]


def doubts(table: Table) -> Iterator[str]:
    """Reasons to think that the text means another board than these rows, which are all tiles."""
    yield from _of_the_shape(table)
    of_empties = _of_blanks if table.delimiter else _of_spaces
    if empty_marks(table.rows):
        of_empties = _of_marks
    yield from (f"{sign}. {ADVICE}" for sign in of_empties(table))


def _of_the_shape(table: Table) -> Iterator[str]:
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
    steps = [b - a for a, b in pairwise(n for n, x in enumerate(table.lines) if x.strip(" "))]
    signs = table.is_square, bool(empty_marks(table.rows)), len(set(steps)) == 1 < width
    if max(steps, default=1) > 1 and sum(signs) < 2:  # the last sign is double spacing
        yield (
            f"The blank line after row {steps.index(max(steps))} could be an empty row or the "
            "start of another board. Remove it, or write 0 for each empty cell."
        )


def _of_marks(table: Table) -> Iterator[str]:
    """Dashes, stars and dots also draw lines, bullets and frames."""
    rows, marks = table.rows, empty_marks(table.rows)
    if any(is_blank(cell) for row in rows for cell in row):
        yield f"Some empty cells are written {min(marks)}, and others are blank"
    for mark in sorted(mark for mark in marks if not re.search(r"[^\W_]", mark)):
        lines = [r for r, row in enumerate(rows) if set(row) == {mark}]
        left = all(row[0] == mark for row in rows)
        right = left and all(row[-1] == mark for row in rows)
        inner = [row[left : len(row) - right] for r, row in enumerate(rows) if r not in lines]
        is_a_cell = marks == {mark} and any(mark in row for row in inner)
        is_frame = right and {0, len(rows) - 1} <= {*lines} and any(inner)
        if marks == {"."} or (is_a_cell and table.is_square and not is_frame):
            continue  # a board prints itself with dots, and most boards are square
        if lines:
            yield f"A line of {mark} could be a drawn line or an empty row"
        elif left:
            yield f"The {mark} that begins each row could be bullets or a frame"


def _of_blanks(table: Table) -> Iterator[str]:
    """A delimiter may stand after each cell, before it or on both sides, and not only between."""
    rows, size = table.rows, f"{len(table.rows)} x {len(table.rows[0])}"
    is_boxed = len(table.rules) >= max(2, len(rows) - 1)
    if any(is_blank(*row) for row in rows) and not table.is_square and not is_boxed:
        yield "A blank row could be an empty row, a header or only a margin"
    if table.is_counted:
        return
    blank = [is_blank(*column) for column in zip(*rows, strict=True)]
    fields = [line.split(table.delimiter) for line in table.lines if table.delimiter in line]
    has_edge = blank[0] or blank[-1]
    is_full = all(row.count("") == sum(blank) for row in rows)  # but for its blank columns
    if table.is_framed and table.delimiter == "|":  # which may have lost blank cells outside it
        cell = min(len(field) for row in fields for field in row[1:-1])
        has_room = (fields[0][0] and cell - 2 <= len(fields[0][0]) <= cell) or fields[0][-1]
        is_clear = table.is_square and not has_room and not (is_full and has_edge)
    else:  # a spreadsheet leaves nothing at all in a blank cell, whereas a print pads it
        is_sheet = table.delimiter != "|" and any("" in row[1:-1] for row in fields)
        is_clear = not has_edge or (table.is_square and is_sheet and not is_full)
    is_striped = all(blank[::2]) or all(blank[1::2])
    if not is_clear or (is_striped and (len(blank) % 2 or is_full)):
        yield f"This could be {size}, or have a column more or less"


def _of_spaces(table: Table) -> Iterator[str]:
    """Spaces cannot show where a cell is missing, but they can show that one may be."""
    texts = [x.strip()[1:-1] if table.is_framed else x for x in table.lines if x]
    height, width = len(table.rows), len(table.rows[0])
    # All the lines on top of each other show the columns, and the blank strips around them.
    ink = "".join(" " if is_blank(*x) else "x" for x in zip_longest(*texts, fillvalue=""))
    columns, (left, *strips, right) = ink.split(), map(len, re.split("x+", ink))
    if table.is_counted:
        return
    if width == 1 and (table.rules or table.is_framed):
        yield "A frame stands around a single column, so some cells may be blank"
    elif not all(map(str.strip, texts)):
        yield "A line holds only spaces, so some cells may be blank"
    elif len(columns) != width:
        if re.search("^ |  ", dedent("\n".join(texts)), re.MULTILINE):
            yield "The numbers do not stand under each other, so some cells may be blank"
    else:
        room = max(map(len, columns)) + 1  # the least that another column would take
        if table.is_square and width > 2 and max(strips) < min(strips) + room:
            room += min(strips)  # the columns are evenly spaced
        if max(*strips, right, left if table.is_framed or height > width else 0) > room:
            yield "The spaces leave room for another column, so some cells may be blank"
