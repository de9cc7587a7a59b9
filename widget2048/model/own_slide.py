"""Playing with a student's slide function."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..guard.functions import name_of
from ..guard.limits import Limits
from ..guard.session import Outcome, Session
from ..reading.tiles import read_number, require_tile
from ..values.kinds import is_list_like
from ..values.text import brief, count
from .lines import Cells, Lines, slide_line

SlideFunction = Callable[[list[int]], Any]

LINES_PER_ROW = 100_000
RESERVE_LINES = 400_000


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


def slide_with(fn: SlideFunction, cells: Cells, lines: Lines) -> Cells:
    """Slide each line with the student's function. Raises SlideError if one gives no row."""
    slid = list(cells)
    reserve = RESERVE_LINES  # for a function that first builds a table
    with Session(fn) as session:
        for line in lines:
            outcome = session.run([list(cells[line])], Limits(LINES_PER_ROW + reserve))
            reserve -= max(0, outcome.lines - LINES_PER_ROW)
            slid[line] = _row_from(outcome, fn, cells[line])
    return tuple(slid)


def _row_from(outcome: Outcome, fn: SlideFunction, given: Cells) -> list[int]:
    result, problem = outcome.value, outcome.problem
    refusal = f"No move was made: {name_of(fn)}({list(given)})"
    if problem:
        failure = SlideError(f"{refusal} {problem.describe()}")
        failure.ran_away = problem.ran_away
        raise failure from problem.cause
    try:
        return _read_result(result, len(given))
    except (TypeError, ValueError) as error:
        raise SlideError(f"{refusal} returned {brief(result)}. {error}") from None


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


def _read_result(result: Any, length: int) -> list[int]:
    if result is None:
        raise TypeError("Is a return missing?")
    if not is_list_like(result) or not hasattr(result, "__len__"):
        raise TypeError("It must return the row as a list.")
    if len(result) == 2 and is_list_like(next(iter(result))):
        raise TypeError("It must return the row alone, with no score.")
    if len(result) != length:
        raise ValueError(f"It must return {count(length, 'cell')}, not {len(result)}.")
    places = (f"index {index}" for index in range(length))
    return [require_tile(read_number(x, at), at) for x, at in zip(result, places, strict=True)]
