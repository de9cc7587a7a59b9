"""Show how a board in a cell's text differs from the stored one."""

import re
from itertools import groupby, zip_longest

MAX_NAMED = 8
_ROW = re.compile(r" *(\d+|\.)( +(\d+|\.))+")

Grid = list[list[str]]


def boards_in(text: str) -> list[Grid]:
    boards = []
    for is_a_board, lines in groupby(text.splitlines(), lambda line: bool(_ROW.fullmatch(line))):
        if is_a_board:
            boards.append([line.split() for line in lines])
    return boards


def side_by_side(stored: str, new: str) -> str:
    """Give two texts beside each other, and name the cells in which their first boards differ.

    >>> print(side_by_side("2 .\\n. 4", "2 .\\n4 ."))
      stored     now
      2 .        2 .
    > . 4        4 .
    <BLANKLINE>
    row 1, column 0: stored empty, now 4
    row 1, column 1: stored 4, now empty
    """
    width = max(len(line) for line in ["stored", *stored.splitlines()]) + 5
    lines = ["  " + "stored".ljust(width) + "now"]
    for left, right in zip_longest(stored.splitlines(), new.splitlines(), fillvalue=""):
        mark = "  " if left == right else "> "
        lines.append(mark + left.ljust(width) + right)
    for old_board, new_board in zip(boards_in(stored), boards_in(new), strict=False):
        if old_board != new_board:
            lines += ["", *_differing_cells(old_board, new_board)]
            break
    return "\n".join(lines)


def _differing_cells(stored: Grid, new: Grid) -> list[str]:
    if list(map(len, stored)) != list(map(len, new)):
        return [
            f"The board was {len(stored)} x {len(stored[0])}, and is {len(new)} x {len(new[0])}."
        ]
    lines = []
    for r, (old_row, new_row) in enumerate(zip(stored, new, strict=True)):
        for c, (old, now) in enumerate(zip(old_row, new_row, strict=True)):
            if old != now:
                lines.append(f"row {r}, column {c}: stored {old}, now {now}".replace(".", "empty"))
    if len(lines) > MAX_NAMED + 1:
        lines[MAX_NAMED:] = [f"and {len(lines) - MAX_NAMED} more cells"]
    return lines
