"""Boards written with brackets, as in the source or output of a programming language."""

import re

from ..values.text import brief
from .tables import SPACED_CELL, Table, empty_marks, table_in

MAX_NESTING = 8

# A round bracket counts only before a cell, since a title may have one: "Board (after a move)".
_CELL_START = r"(?:[-.'\"]|\d[\d.e+]{0,40}\s{0,40}[,;\s\])}]|None|nan|null|nil)"
OPENING = re.compile(rf"[\[{{](?!\d+ rows)|\(\s{{0,40}}(?:$|[(\[]|{_CELL_START})|^\s*[\])}}]")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_CLOSING = {"[": "]", "(": ")", "{": "}"}  # for each opening bracket
# What a language puts around the numbers, each with its replacement.
_SYNTAX = [
    (r"\b(?:dtype|device)\s?=\s?[\w.'\"<:]{1,30}", ""),  # dtype=int64
    (r"\A\s*[A-Za-z_][^=(\n]{0,100}=(?=\s*[A-Za-z\[({])", ""),  # int board[4][4] =
    (r"\bnew\b[\w ]{0,30}(?:\[[,\d]{0,4}\]){1,2}", ""),  # new int[][]
    (r"(?:\[\d{0,2}\]){1,2}[a-z]\w{1,10}(?=\{)", ""),  # [4][4]int{
    (r"\b(?:\w{1,9}\.)?(?:u?int\d{0,2}|float\d{0,2}|Some)\(([^()\[\],]{1,40})\)", r"\1"),  # Some(2)
    (r"(?<![\w.])(?!None|null|nil|nan)[A-Za-z_][\w.:]{0,40}!?(?=[\[({])", ""),  # array(
]


def split_brackets(lines: list[str]) -> Table:
    """Cut a text into a table. Its innermost brackets hold a whole table, a cell each, or rows."""
    text = "\n".join(lines)
    for pattern, replacement in _SYNTAX:
        text = re.sub(pattern, replacement, text)
    _require_pairs(text)
    insides = _INNERMOST.findall(text)
    outside = _INNERMOST.sub("[]", text)
    around = _brackets_around(outside, len(insides))
    rows = [_cells(inside) for inside in insides]

    is_one_table = len(rows) == 1 and around[-1:] in ("", "(")  # [2 0; 0 4]
    if is_one_table:
        return table_in(_table_lines(insides[0]))
    are_boxes = not around and "," not in outside and all(len(row) <= 1 for row in rows)
    if are_boxes:  # [2][ ][4]
        boxes = [_INNERMOST.findall(line) for line in text.splitlines() if line.strip()]
        return Table([[box.strip() for box in line] for line in boxes])
    is_only_spaced = not re.search(r"[,\n]", "".join(insides))
    if is_only_spaced and "  " in text and not empty_marks(rows):  # [2   4] may lack a cell
        return Table(rows, tuple(f"|{inside}|" for inside in insides), is_framed=True)
    end_in_commas = all(inside.rstrip().endswith(",") for inside in insides)
    if end_in_commas and any("" in row for row in rows):
        raise ValueError("A row's last comma could stand before a blank cell. Write 0 for each.")
    return Table(rows)


def _brackets_around(outside: str, count: int) -> str:
    """Give the brackets that open before the rows. Raises ValueError unless they hold one board.

    `outside` is the text with `[]` in place of each row.
    """
    if loose := re.sub(r"[\s,;\[\](){}]+", " ", outside).strip():
        raise ValueError(
            f"{brief(loose)} stands outside the rows' brackets. The text is read, never run, "
            "so write out every row, as in [[2, 0], [0, 4]]."
        )
    brackets = re.sub(r"[\s,;]", "", outside)
    before, _, after = brackets.partition("[]" * max(count, 1))
    only_opens = all(bracket in _CLOSING for bracket in before)
    only_closes = all(bracket not in _CLOSING for bracket in after)
    if not only_opens or not only_closes:
        raise ValueError(
            "These brackets hold more than one board, or lists inside the rows. "
            "A board is a list of rows, such as [[2, 0], [0, 4]]."
        )
    return before


def _require_pairs(text: str) -> None:
    """Raise ValueError, with the line, unless each bracket is closed by one of its kind."""
    expected = []
    for number, line in enumerate(text.split("\n"), 1):
        for bracket in re.findall(r"[\[\](){}]", line):
            if bracket in _CLOSING:
                expected.append(_CLOSING[bracket])
            elif not expected or expected.pop() != bracket:
                raise ValueError(f"The {bracket} in line {number} closes no bracket of its kind.")
            if len(expected) > MAX_NESTING:
                raise ValueError(f"Line {number} nests brackets past the limit of {MAX_NESTING}.")
    if expected:
        raise ValueError(f"A {expected[-1]} is missing at the end, in line {number}.")


def _table_lines(inside: str) -> list[str]:
    """Give the lines of MATLAB's [2 0; 0 4], or of one flat list."""
    inside = inside.strip().rstrip(",;")
    if ";" in inside and all(len(_cells(part)) == 1 for part in inside.split(";")):
        raise ValueError(
            f"[{brief(inside)[1:-1]}] is a row, a column or a repeat, depending on the "
            "language. Write out the rows, as in [[2, 0], [0, 4]]."
        )
    lines = [line.strip().removesuffix(",") for line in inside.splitlines()]
    if ";" not in inside and all(len(_cells(line)) <= 1 for line in lines):
        return [" ".join(lines)]  # printed an item to a line
    return lines


def _cells(text: str) -> list[str]:
    """Give a row's cells. Nothing between two commas is an empty cell, as in JavaScript."""
    fields = text.strip().removesuffix(",").split(",")
    if fields == [""]:
        return []
    return [cell for field in fields for cell in SPACED_CELL.findall(field) or [""]]
