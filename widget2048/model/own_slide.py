"""Where a student's slide function leaves the rules."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .lines import Cells, Lines, slide_line

SlideFunction = Callable[[list[int]], Any]


class SlideError(ValueError):
    """The student's slide did not give a row that can be played."""

    ran_away = False  # it was stopped at a limit


class Difference(NamedTuple):
    """A line on which the student's slide and the rules disagree, as the function saw it."""

    number: int
    given: list[int]
    got: list[int]
    expected: list[int]

    def describe(self, direction: str) -> str:
        line = "Row" if direction in ("left", "right") else "Column"
        order = {"right": ", reversed,", "up": ", top first,", "down": ", bottom first,"}
        return (
            f"{line} {self.number}{order.get(direction, '')} differs from the rules: your slide "
            f"turned {self.given} into {self.got}, but the rules give {self.expected}."
        )


def compare(cells: Cells, slid: Cells, lines: Lines) -> tuple[int, tuple[Difference, ...]]:
    """The points of the lines that follow the rules, and the lines that do not."""
    points = 0
    differences = []
    for number, line in enumerate(lines):
        expected, gained = slide_line(cells[line])
        if slid[line] == expected:
            points += gained
        else:
            lists = map(list, (cells[line], slid[line], expected))
            differences.append(Difference(number, *lists))
    return points, tuple(differences)
