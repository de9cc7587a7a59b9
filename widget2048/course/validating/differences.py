"""Show, in a few lines, how a cell's text differs from another."""

import re
from itertools import groupby, zip_longest
from os.path import commonprefix

from ...values.text import count, shortened

MAX_NAMED = 8
MAX_LINES = 80  # the tallest board fits, with the cells that are named
LINE_WIDTH = 100
WIDEST_LINE = 600
_ROW = re.compile(r" *(\d+|\.)( +(\d+|\.))+")

Grid = list[list[str]]


def start_of(text: str) -> str:
    """Give a text whole if it is short, and else its first lines."""
    lines = text.split("\n")
    if len(lines) <= MAX_LINES and max(map(len, lines)) <= WIDEST_LINE:
        return text
    start = [shortened(line, LINE_WIDTH) for line in lines[:MAX_NAMED]]
    return "\n".join([*start, f"... {count(len(lines), 'line')} in all"])


def first_differences(one: str, other: str, name: str, other_name: str, most: int = 3) -> str:
    """Give the first lines that differ, each after the name of its text.

    >>> print(first_differences("a\\nb\\nc", "a\\nB\\nc\\nd", "stored", "now", most=1))
    stored: b
    now:    B
    and 1 more line with a difference
    """
    beside_each_other = zip_longest(one.split("\n"), other.split("\n"), fillvalue="(no line)")
    pairs = [(line, other_line) for line, other_line in beside_each_other if line != other_line]
    width = max(len(name), len(other_name)) + len(": ")
    shown = []
    for line, other_line in pairs[:most]:
        alike = len(commonprefix([line, other_line]))  # noqa: RUF071 (they are not paths)
        shown.append(f"{name}:".ljust(width) + _around(line, alike))
        shown.append(f"{other_name}:".ljust(width) + _around(other_line, alike))
    if len(pairs) > most:
        shown.append(f"and {count(len(pairs) - most, 'more line')} with a difference")
    return "\n".join(shown)


def _around(line: str, place: int) -> str:
    """Cut a long line so that this place shows."""
    if len(line) > LINE_WIDTH and place > LINE_WIDTH // 2:
        line = f"..{line[place - LINE_WIDTH // 2 :]}"
    return shortened(line, LINE_WIDTH)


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
