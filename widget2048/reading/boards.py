"""Boards from lists, arrays, tables and text: the one place that checks a board."""

import re
from dataclasses import replace
from itertools import islice
from typing import Any

from ..values.kinds import is_list_like
from ..values.text import brief, count
from .ambiguity import cells_of, doubts
from .brackets import OPENING, split_brackets
from .tables import table_in
from .tiles import MAX_SIDE, TILES, Rows, Words, read_number, require_tile, spelled_number
from .wrapper import doubtful_titles, unwrap

MAX_TEXT, MAX_LINES = 200_000, 5_000


def read_board(source: object) -> Rows:
    """Give rows of equal length that hold only tiles, or raise with the cause and the place."""
    rows = _cells_in(source) if isinstance(source, str) else _rows_of(source)
    numbers = [
        [read_number(value, f"row {r}, column {c}") for c, value in enumerate(row)]
        for r, row in enumerate(rows)
    ]
    values = {number for row in numbers for number in row}
    if strays := values - TILES:
        are_small = min(values) >= 0 and max(values) <= 20
        is_more_than_a_slip = 1 in strays or len(strays) > 1
        remark = ""
        if are_small and is_more_than_a_slip:
            remark = " These look like exponents: change 1 to 2, 3 to 8 and 11 to 2048."
        for r, row in enumerate(numbers):
            for c, number in enumerate(row):
                require_tile(number, f"row {r}, column {c}", remark)
    return numbers


def _cells_in(text: str) -> Words:
    """Cut a text into cells, without the titles and the code around the board.

    Raises ValueError if the text may also mean another board.
    """
    if len(text) > MAX_TEXT or len(text.splitlines()) > MAX_LINES:
        raise ValueError(
            f"The limit for a board is {MAX_TEXT:,} characters in {MAX_LINES:,} lines."
        )
    lines, titles = unwrap(text)
    has_brackets = any(OPENING.search(line) for line in lines)
    table = split_brackets(lines) if has_brackets else table_in(lines)
    is_cut_from_lines = bool(table.lines)  # brackets, by contrast, leave no doubt about the cells
    rows = cells_of(table) if is_cut_from_lines else table.rows
    _require_rectangle(rows)
    # A cell that is not a tile gets its own error later, which says more than any doubt.
    if all(spelled_number(cell) in TILES for row in rows for cell in row):
        found = list(doubtful_titles(titles, rows))
        if is_cut_from_lines:
            found += doubts(replace(table, rows=rows))
        if found:
            raise ValueError(found[0])
    return rows


def _rows_of(source: Any) -> list[list[Any]]:
    """Give the rows of lists, an array or a DataFrame. Of a huge one, read enough to refuse it."""
    if not is_list_like(source):
        what = "a Game: write game.board" if hasattr(source, "board") else brief(source)
        raise TypeError(f"A board is a list of rows such as [[2, 0], [0, 4]], or text, not {what}.")
    if hasattr(source, "iloc"):  # a DataFrame iterates over its column names
        _refuse_row_as_header(list(getattr(source, "columns", [])[: MAX_SIDE + 1]))
        source = source.iloc[: MAX_SIDE + 1]
        if source.ndim == 2:
            source = source.itertuples(index=False, name=None)
    elif getattr(source, "ndim", 0) == 2 and hasattr(source, "tolist"):
        source = source[: MAX_SIDE + 1, : MAX_SIDE + 1].tolist()
    rows = list(islice(source, MAX_SIDE + 1))
    for r, row in enumerate(rows):
        if not is_list_like(row):
            advice = " Give lines of text as one text." if isinstance(row, str) else ""
            raise TypeError(
                f"Row {r} is {brief(row)}, but a row is a list. Write a board as "
                f"[[2, 0], [0, 4]], and a board of one row as [[2, 0, 0, 4]].{advice}"
            )
    rows = [list(islice(row, MAX_SIDE + 1)) for row in rows]
    _require_rectangle(rows)
    return rows


def _refuse_row_as_header(labels: list[object]) -> None:
    """Raise ValueError if pandas has taken a board's first row for the columns' names.

    It then turns a second 0 into "0.1", and a blank into "Unnamed: 2".
    """
    cells = (re.sub(r"^Unnamed: \d+$|\.\d\d?$", "", str(label)) for label in labels)
    if labels != list(range(len(labels))) and all(spelled_number(x) in TILES for x in cells):
        raise ValueError(
            f"The DataFrame's column names, {brief(labels)}, look like the board's top row. Read "
            "the file with header=None or, if they are only names, give frame.to_numpy()."
        )


def _require_rectangle(rows: list[list[Any]]) -> None:
    """Raise ValueError for no cells, too many, or a row whose length is not the usual one."""
    lengths = [len(row) for row in rows]
    if not any(lengths):
        raise ValueError("There are no rows with cells in them. Write, say, [[2, 0], [0, 4]].")
    if len(rows) > MAX_SIDE or max(lengths) > MAX_SIDE:
        what = "rows" if len(rows) > MAX_SIDE else "columns"
        raise ValueError(f"This board has more than the limit of {MAX_SIDE} {what}.")
    usual = max(lengths, key=lambda length: (lengths.count(length), length))
    for r, length in enumerate(lengths):
        if length != usual:
            raise ValueError(
                f"Row {r} (counting from 0) is too {'short' if length < usual else 'long'}: "
                f"{brief(rows[r])} has {count(length, 'cell')}, but row {lengths.index(usual)} "
                f"has {usual}. Write 0 for each empty cell."
            )
