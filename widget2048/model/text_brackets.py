"""Boards written with brackets, as in the source or output of a programming language."""

import re
from dataclasses import dataclass, field

from .wording import brief

MAX_NESTING = 8

_CLOSING = {"[": "]", "(": ")", "{": "}"}
_CELL_START = r"(?:[-.'\"]|\d[\d.e+]{0,40}\s{0,40}[,;\s\])}]|None|nan|null|nil)"
OPENS_DATA = re.compile(rf"[\[{{](?!\d+ rows)|\(\s{{0,40}}(?:$|[(\[]|{_CELL_START})|^\s*[\])}}]")

# What a language puts around the numbers, each with its replacement.
_SYNTAX = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b(?:dtype|device)\s?=\s?[\w.'\"<:]{1,30}", ""),
        (r"\A\s*[A-Za-z_][^=(\n]{0,100}=(?=\s*[A-Za-z\[({])", ""),  # int board[4][4] =
        (r"\bnew\b[\w ]{0,30}(?:\[[,\d]{0,4}\]){1,2}", ""),  # new int[][]
        (r"(?:\[\d{0,2}\]){1,2}[a-z]\w{1,10}(?=\{)", ""),  # [4][4]int{
        (r"\b(?:\w{1,9}\.)?(?:u?int\d{0,2}|float\d{0,2}|Some)\(([^()\[\],]{1,40})\)", r"\1"),
        (r"(?<![\w.])(?!None|null|nil|nan)[A-Za-z_][\w.:]{0,40}!?(?=[\[({])", ""),  # array(
    ]
]
_CELL = re.compile(r"'[^']{0,40}'|\"[^\"]{0,40}\"|\S+")


@dataclass
class _Group:
    closing: str
    text: str = ""  # what stands directly inside it
    groups: list["_Group"] = field(default_factory=list)


def split_brackets(text: str) -> tuple[list[list[str]] | None, list[str]]:
    """The rows; or None and a table's lines, where the brackets do not mark the rows."""
    for pattern, replacement in _SYNTAX:
        text = pattern.sub(replacement, text)
    group = top = _parse(text)
    while len(group.groups) == 1 and group.groups[0].groups:
        _refuse_loose_text(group)
        group = group.groups[0]
    _refuse_loose_text(group)
    if any(row.groups for row in group.groups):
        raise ValueError(
            "These brackets hold more than one board, or lists inside the rows. "
            "A board is a list of rows, such as [[2, 0], [0, 4]]."
        )
    if len(group.groups) == 1 and (group is top or group.closing == ")"):
        inside = group.groups[0].text.strip().rstrip(",;")
        if ";" in inside and all(len(_cells(part)) == 1 for part in inside.split(";")):
            raise ValueError(
                f"[{brief(inside)[1:-1]}] is a row, a column or a repeat, depending on the "
                "language. Write out the rows, as in [[2, 0], [0, 4]]."
            )
        lines = [line.strip().removesuffix(",") for line in inside.splitlines()]
        if all(len(_cells(line)) <= 1 for line in lines) and ";" not in inside:
            lines = [" ".join(lines)]  # one flat list, printed an item to a line
        return None, lines
    rows = [_cells(row.text) for row in group.groups]
    if group is top and all(len(row) <= 1 for row in rows) and "," not in top.text:
        # [2][ ][4]: each cell has brackets of its own.
        lines = [re.sub(r"[\])}]\s*[\[({]", "|", line.strip()) for line in text.splitlines()]
        return None, [f"|{line[1:-1]}|" for line in lines if line]
    return rows, []


def _parse(text: str) -> _Group:
    open_groups = [_Group("")]
    line = 1
    for piece in re.split(r"([\[\](){}])", text):
        if piece in _CLOSING:
            if len(open_groups) > MAX_NESTING:
                raise ValueError(f"Line {line} nests brackets past the limit of {MAX_NESTING}.")
            open_groups[-1].groups.append(_Group(_CLOSING[piece]))
            open_groups.append(open_groups[-1].groups[-1])
        elif piece in _CLOSING.values():
            if open_groups.pop().closing != piece:
                raise ValueError(f"The {piece} in line {line} closes no bracket of its kind.")
        else:
            open_groups[-1].text += piece
            line += piece.count("\n")
    if len(open_groups) > 1:
        raise ValueError(f"A {open_groups[-1].closing} is missing at the end, in line {line}.")
    return open_groups[0]


def _refuse_loose_text(group: _Group) -> None:
    if loose := re.sub(r"[\s,;]+", " ", group.text).strip():
        raise ValueError(
            f"{brief(loose)} stands outside the rows' brackets. The text is read, never run, "
            "so write out every row, as in [[2, 0], [0, 4]]."
        )


def _cells(text: str) -> list[str]:
    """A row's cells. Nothing between two commas is an empty cell, as in JavaScript."""
    fields = text.strip().removesuffix(",").split(",")
    if fields == [""]:
        return []
    return [cell for part in fields for cell in _CELL.findall(part) or [""]]
