"""Try a student's function on one input."""

import copy
import dis
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..drawing.sketch import Sketch
from ..guard.follower import Observer
from ..guard.functions import code_of
from ..guard.guard import Guard
from ..guard.memory import MEGABYTE, size_of
from ..guard.mishaps import Mishap, describe
from ..guard.streams import Printed
from ..values.equality import same
from ..values.kinds import is_list
from ..values.text import brief
from .exercises.answers import NotAnAnswer, WrongAnswer
from .exercises.inputs import Case, size_of_input
from .exercises.table import Exercise, Judge

STEPS_PER_CALL = 20_000
MAX_STEPS_PER_CALL = 400_000  # on a teacher's long inputs
RESERVE_STEPS = 1_500_000  # for a solution that first builds a table
TOTAL_SECONDS = 15  # of work, and as many again of sleep


@dataclass(frozen=True)
class Convention:
    """The options of `check` in which courses differ."""

    lengths: tuple[int, ...]
    empty: int | None
    in_place: bool


@dataclass(frozen=True)
class Miss:
    """An input that went wrong. One of `wrong` and `mishap` says how."""

    case: Case
    got: Any
    wrong: WrongAnswer | None
    mishap: Mishap | None
    printed: str


class InputChanged(NotAnAnswer):
    def __init__(self, now: Any, returned: Any) -> None:
        start = "Nothing was returned, and the" if returned is None else "The"
        super().__init__(
            f"{start} input was changed: it is now {brief(now)}. "
            "Its owner still needs it as it was."
        )
        self.now = now


class _CallFailed(Exception):
    def __init__(self, mishap: Mishap) -> None:
        self.mishap = mishap


def guard_for(
    fn: Callable[..., Any], inputs: list[tuple[Any, ...]], observer: Observer | None = None
) -> Guard:
    """Two nested loops over the longest input, as in a bubble sort, are no endless loop."""
    cells = max((size_of_input(arguments)[1] for arguments in inputs), default=0)
    steps = min(max(STEPS_PER_CALL, 4 * cells**2), MAX_STEPS_PER_CALL)
    return Guard(fn, steps, RESERVE_STEPS, total_seconds=TOTAL_SECONDS, observer=observer)


def with_empty(value: Any, empty: int | None) -> Any:
    """A copy of a row or a board, with the course's empty cell."""
    if type(value) is not list:
        return value
    # `+ 0` makes each large tile an object of its own, so that `is` fails as it does in play.
    return [with_empty(x, empty) if type(x) is list else x + 0 or empty for x in value]


def as_it_is_now(value: Any) -> Any:
    """A function may return the same list each time, and change it in its next call."""
    try:
        return copy.deepcopy(value) if is_list(value) and size_of([value]) < MEGABYTE else value
    except Exception:
        return value


class Trial:
    """One function and one exercise."""

    def __init__(self, guard: Guard, exercise: Exercise) -> None:
        self.guard, self.exercise = guard, exercise
        self.printed = Printed()
        self.ever_changed_its_input = False
        self._has_body = _has_body(guard.fn)
        self._got: Any = None

    def shown(self, value: Any, convention: Convention) -> Any:
        """A copy of a case's value, as the function sees it."""
        return copy.deepcopy(value) if self.exercise.own else with_empty(value, convention.empty)

    def attempt(self, case: Case, convention: Convention, judge: Judge) -> Miss | None:
        try:
            judge(case, lambda: self._answer(case, convention))
        except WrongAnswer as wrong:
            return Miss(case, self._got, wrong, None, self.printed.start())
        except _CallFailed as failed:
            mishap = failed.mishap
            got = type(mishap.error).__name__ if mishap.kind == "error" else mishap.what
            return Miss(case, got, None, mishap, self.printed.start())
        return None

    def _answer(self, case: Case, convention: Convention) -> Any:
        """Call the function once, and read its answer."""
        self.printed.text = ""
        if not self._has_body:
            raise _CallFailed(describe(NotImplementedError(), lambda _: False))
        arguments = [self.shown(given, convention) for given in case.arguments]
        canvas = [Sketch()] if self.exercise.style.on_canvas else []
        returned, mishap = self.guard.call(*canvas, *arguments)
        if mishap:
            raise _CallFailed(mishap)
        if canvas:
            returned = canvas[0].drawing()

        changed = [
            now
            for now, given in zip(arguments, case.arguments, strict=True)
            if (is_list(given) or isinstance(given, dict | set))
            and not same(now, self.shown(given, convention))
        ]
        self.ever_changed_its_input |= bool(changed)
        in_place = convention.in_place and is_list(case.expected) and bool(arguments)
        self._got = arguments[0] if in_place else returned
        if changed and not convention.in_place:
            raise InputChanged(as_it_is_now(changed[0]), returned)
        answer = self.exercise.read(self._got, case, convention.empty)
        for expected in case.also_returns:
            if same(answer, case.expected) and not same(returned, expected):
                raise NotAnAnswer(
                    f"The list is correct, but the function must also return {brief(expected)}, "
                    f"and it returned {brief(returned)}."
                )
        return answer


def _has_body(fn: Callable[..., Any]) -> bool:
    """Whether the function is more than `pass`, `...` or a docstring."""
    if (code := code_of(fn)) is None:
        return True
    doing = [i for i in dis.get_instructions(code) if i.opname not in ("RESUME", "NOP")]
    return len(doing) > 2 or any(i.argval is not None for i in doing)
