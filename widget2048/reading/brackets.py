"""Boards written with brackets, as in the source or output of a programming language."""

import re

from ..values.text import brief
from .tables import SPACED_CELL, Table, empty_marks, table_in

MAX_NESTING = 8

_CELL_START = r"(?:[-.'\"]|\d[\d.e+]{0,40}\s{0,40}[,;\s\])}]|None|nan|null|nil)"
OPENING = re.compile(rf"[\[{{](?!\d+ rows)|\(\s{{0,40}}(?:$|[(\[]|{_CELL_START})|^\s*[\])}}]")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_CLOSING = {"[": "]", "(": ")", "{": "}"}
# What a language puts around the numbers, each with its replacement.
_SYNTAX = [
    (r"\b(?:dtype|device)\s?=\s?[\w.'\"<:]{1,30}", ""),
    (r"\A\s*[A-Za-z_][^=(\n]{0,100}=(?=\s*[A-Za-z\[({])", ""),  # int board[4][4] =
    (r"\bnew\b[\w ]{0,30}(?:\[[,\d]{0,4}\]){1,2}", ""),  # new int[][]
    (r"(?:\[\d{0,2}\]){1,2}[a-z]\w{1,10}(?=\{)", ""),  # [4][4]int{
    (r"\b(?:\w{1,9}\.)?(?:u?int\d{0,2}|float\d{0,2}|Some)\(([^()\[\],]{1,40})\)", r"\1"),
    (r"(?<![\w.])(?!None|null|nil|nan)[A-Za-z_][\w.:]{0,40}!?(?=[\[({])", ""),  # array(
]


def split_brackets(lines: list[str]) -> Table:
    """The innermost brackets hold the rows, or a whole table, or one cell each."""
    text = "\n".join(lines)
    for pattern, replacement in _SYNTAX:
        text = re.sub(pattern, replacement, text)
    _require_pairs(text)
    insides = _INNERMOST.findall(text)
    between = _INNERMOST.sub("[]", text)
    if loose := re.sub(r"[\s,;\[\](){}]+", " ", between).strip():
        raise ValueError(
            f"{brief(loose)} stands outside the rows' brackets. The text is read, never run, "
            "so write out every row, as in [[2, 0], [0, 4]]."
        )
    before, _, after = re.sub(r"[\s,;]", "", between).partition("[]" * len(insides) or "[]")
    if set(before) - _CLOSING.keys() or set(after) & _CLOSING.keys():
        raise ValueError(
            "These brackets hold more than one board, or lists inside the rows. "
            "A board is a list of rows, such as [[2, 0], [0, 4]]."
        )
    rows = [_cells(inside) for inside in insides]
    if len(rows) == 1 and before[-1:] in ("", "("):
        return table_in(_table_lines(insides[0]))
    if not before and "," not in between and all(len(row) <= 1 for row in rows):  # [2][ ][4]
        boxes = [_INNERMOST.findall(line) for line in text.splitlines() if line.strip()]
        return Table([[box.strip() for box in line] for line in boxes])
    if "  " in text and not re.search(r"[,\n]", "".join(insides)) and not empty_marks(rows):
        return Table(rows, tuple(f"|{inside}|" for inside in insides), is_framed=True)
    if all(x.rstrip().endswith(",") for x in insides) and any("" in row for row in rows):
        raise ValueError("A row's last comma could stand before a blank cell. Write 0 for each.")
    return Table(rows)


def _require_pairs(text: str) -> None:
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
    """The lines of MATLAB's [2 0; 0 4], or of one flat list."""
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
    """A row's cells. Nothing between two commas is an empty cell, as in JavaScript."""
    fields = text.strip().removesuffix(",").split(",")
    if fields == [""]:
        return []
    return [cell for field in fields for cell in SPACED_CELL.findall(field) or [""]]
