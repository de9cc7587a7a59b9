"""Call a student's slide function, within limits. A game loads this only if it has one."""

from typing import Any

from ..guard.functions import name_of
from ..guard.limits import Limits
from ..guard.session import Outcome, Session
from ..reading.tiles import read_number, require_tile
from ..values.kinds import is_list_like
from ..values.text import brief, count
from .lines import Cells, Lines
from .own_slide import SlideError, SlideFunction

LINES_PER_ROW = 100_000
RESERVE_LINES = 400_000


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
