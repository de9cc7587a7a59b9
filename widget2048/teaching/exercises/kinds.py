"""The kinds of exercise on tiles."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ...guard.limits import Limits
from ...guard.problems import Problem
from ...guard.session import Outcome, Session
from ...model.board import Board
from ...reading.moves import TOWARDS
from ..checking.exercise import (
    Arguments,
    Ask,
    CallResult,
    Case,
    Exercise,
    InPlace,
    NotAnAnswer,
    Variant,
    WrongAnswer,
)
from ..checking.hints import shape_hint
from . import draw, symptoms
from .inputs import with_empty

# A cell that is chosen one time in `cells` stays unchosen with a chance below e ** -30.
SPAWN_TRIES_PER_CELL = 30
MIN_SPAWN_TRIES = 30

Fits = Callable[[Case, Any], bool]  # whether an answer is right for another task


@dataclass(frozen=True)
class TileExercise(Exercise):
    """Its cases hold 0 for an empty cell, whatever the course writes."""

    empty: int | None
    read: Callable[[Any, int | None], Any]  # the result as plain values, or NotAnAnswer
    hint: Callable[..., str]  # gets the arguments, the expected result and the wrong one
    other_tasks: dict[str, Fits]
    fits: Fits | None = None  # one of those, in place of the task that was set

    def arguments(self, case: Case) -> Arguments:
        return tuple(with_empty(given, self.empty) for given in case.arguments)

    def expected(self, case: Case) -> Any:
        return with_empty(case.expected, self.empty)

    def got(self, case: Case, call: CallResult) -> Any:
        is_in_place = self.in_place is True and type(case.expected) is list
        return call.arguments[0] if is_in_place else call.returned

    def answer(self, case: Case, ask: Ask) -> Any:
        """Call the function, and give its result as plain values."""
        return self.read(self.got(case, ask()), self.empty)

    def judge(self, case: Case, ask: Ask) -> None:
        answer = self.answer(case, ask)
        if self.fits:
            if not self.fits(case, answer):
                raise WrongAnswer  # a variant's hint is never shown
        elif answer != case.expected:
            raise WrongAnswer(self.hint(*case.arguments, case.expected, answer))

    def variants(self) -> Iterator[Variant]:
        for does, fits in self.other_tasks.items():
            yield Variant(does, replace(self, fits=fits))
        other = 0 if self.empty is None else None
        does = f"takes {other} for an empty cell, not {self.empty}"
        yield Variant(does, replace(self, empty=other))


class MoveExercise(TileExercise):
    """The function also gets a direction."""

    def given(self, case: Case) -> Any:
        return self.arguments(case)[0]

    def direction(self, case: Case) -> str:
        return str(case.arguments[1])

    def labelled(self, case: Case) -> list[tuple[str, Any]]:
        return [(f"given, to go {TOWARDS[self.direction(case)]}", self.given(case))]

    def answer(self, case: Case, ask: Ask) -> Any:
        if (got := self.got(case, ask())) is None:
            raise NotAnAnswer(f"Nothing was returned for a move {TOWARDS[self.direction(case)]}.")
        return self.read(got, self.empty)


class SpawnExercise(TileExercise):
    """The result depends on chance, so the function is asked until each empty cell was chosen."""

    @property
    def expected_label(self) -> str:
        return "one possible answer"

    def judge(self, case: Case, ask: Ask) -> None:
        (given,) = case.arguments
        unchosen = Board(given).empty_cells
        most = SPAWN_TRIES_PER_CELL * len(given) * len(given[0])
        for tries in range(1, most + 1):
            rows = self.answer(case, ask)
            if hint := shape_hint(given, rows) or self.hint(given, rows):
                raise WrongAnswer(hint)
            unchosen = [(r, c) for r, c in unchosen if not rows[r][c]]
            if not unchosen and tries >= MIN_SPAWN_TRIES:
                return
        r, c = unchosen[0]
        raise WrongAnswer(
            f"In {most} tries, no tile ever appeared at row {r}, column {c}. "
            "Every empty cell must have a chance."
        )

    def more_on(self, case: Case, problem: Problem) -> str:
        is_full = case.arguments[0] == case.expected
        if is_full and problem.kind in ("error", "endless", "recursion"):
            return symptoms.FULL_BOARD_HINT
        return ""


class DrawExercise(TileExercise):
    """The function gets a canvas first, and its result is what it draws there."""

    our_seconds = 2  # the stand-in is much slower than a browser

    @property
    def expected_label(self) -> str:
        return "one possible answer"

    def run(self, session: Session, case: Case, arguments: Arguments, limits: Limits) -> Outcome:
        canvas = draw.blank_canvas()
        outcome = session.run([canvas, *arguments], limits)
        return outcome._replace(value=canvas.finished())

    def judge(self, case: Case, ask: Ask) -> None:
        draw.judge(case.arguments[0], ask().returned)

    def watched(self, case: Case) -> None:
        return None

    def other_places(self) -> list[InPlace]:
        return []
