"""Try a student's function on many inputs, and report the simplest one that it gets wrong."""

import copy
import dis
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..guard.calling import Guard, code_of, require_function, seeded_random
from ..guard.diverting import Printed, diverted
from ..guard.mishaps import Mishap, describe
from ..model import steps
from ..model.board import Board
from ..reading.tiles import is_series, true_or_false, whole_number
from ..reading.wording import brief
from . import answers, cases, symptoms
from .answers import WrongAnswer
from .report import Failure, Report
from .values import is_list

EXERCISES = ("remove_zeros", "merge", "slide", "points", "move", "spawn", "is_over")
MAX_LENGTH = 12
STEPS_PER_CALL = 20_000
RESERVE_STEPS = 1_500_000  # for a solution that first builds a table
MAX_RUNAWAYS = 20  # after so many endless calls, the inputs not yet tried count as failed
# A cell that is chosen one time in `cells` stays unchosen with a chance below e ** -30.
SPAWN_TRIES_PER_CELL = 30
MIN_SPAWN_TRIES = 30


@dataclass(frozen=True)
class _Case:
    given: Any
    expected: Any
    direction: str | None = None


def check(
    fn: Callable[..., Any],
    exercise: str = "slide",
    *,
    lengths: Iterable[int] = range(7),
    empty: int | None = 0,
    in_place: bool = False,
) -> Report:
    """Test a student's function. The report is truthy when it passed.

    >>> report = check(lambda row: sorted(row, reverse=True), "remove_zeros")
    >>> report.failure.given, report.failure.got
    ([2, 4, 0, 0], [4, 2, 0, 0])
    >>> report.failure.hint
    'The tiles changed order. They slide along, and never pass each other.'
    """
    require_function(fn, "The first argument of check")
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        raise ValueError(f"{brief(exercise)} is not an exercise. Choose {', '.join(EXERCISES)}.")
    if empty is not None and (type(empty) is not int or empty != 0):
        raise ValueError(f"empty must be 0 or None, not {brief(empty)}.")
    if not is_series(lengths) and not isinstance(lengths, set):
        raise TypeError(f"lengths must be a list such as [4], not {brief(lengths)}.")
    chosen = sorted({whole_number(length, "A length", 0, MAX_LENGTH) for length in lengths})
    all_cases = list(_cases(exercise, chosen))
    if not all_cases:
        raise ValueError(f"lengths={chosen} leaves nothing to try for {exercise}.")

    judge = _Judge(fn, exercise, empty, true_or_false(in_place, "in_place"))
    first: Failure | None = None
    passed = runaways = 0
    with diverted(stdout=judge.printed, stderr=judge.printed), seeded_random(0):
        for case in all_cases:
            failure = judge.try_case(case)
            if failure and not first:
                first = replace(failure, got=_as_it_is_now(failure.got))
            passed += failure is None
            kind = failure._mishap.kind if failure and failure._mishap else None
            runaways += kind in ("endless", "recursion")
            if runaways >= MAX_RUNAWAYS or judge.guard.too_slow:
                break
    return Report(exercise, passed / len(all_cases), first)


def _as_it_is_now(answer: Any) -> Any:
    """A function may return the same list each time, and change it in its next call."""
    try:
        return copy.deepcopy(answer) if is_list(answer) else answer
    except Exception:
        return answer


def _cases(exercise: str, lengths: list[int]) -> Iterator[_Case]:
    if exercise == "move":
        for rows, direction in cases.moves(lengths):
            yield _Case(rows, Board(rows).slide(direction).to_list(), direction)
    elif exercise == "is_over":
        for rows in cases.endings(lengths):
            yield _Case(rows, not Board(rows).legal_moves)
    elif exercise == "spawn":
        for board in map(Board, cases.spawns(lengths)):
            example = board.with_tile(*board.empty_cells[-1], 2) if board.empty_cells else board
            yield _Case(board.to_list(), example.to_list())
    else:
        for row in cases.rows(lengths, packed=exercise == "merge"):
            yield _Case(row, getattr(steps, exercise)(row))


def _has_no_body(fn: Callable[..., Any]) -> bool:
    """Whether the function is only `pass`, `...` or a docstring."""
    if (code := code_of(fn)) is None:
        return False
    doing = [i for i in dis.get_instructions(code) if i.opname not in ("RESUME", "NOP")]
    return len(doing) <= 2 and all(i.argval is None for i in doing)


class _Judge:
    def __init__(
        self, fn: Callable[..., Any], exercise: str, empty: int | None, in_place: bool
    ) -> None:
        self.guard = Guard(fn, STEPS_PER_CALL, RESERVE_STEPS)
        self.printed = Printed()
        self._exercise, self._empty, self._in_place = exercise, empty, in_place
        self._unwritten = _has_no_body(fn)
        self._got: Any = None

    def try_case(self, case: _Case) -> Failure | None:
        mishap = None
        try:
            if self._exercise == "spawn":
                self._judge_spawns(case)
            else:
                self._judge(case, self._answer(case))
            return None
        except WrongAnswer as wrong:
            hint = str(wrong)
        except _Mishappened as stopped:
            mishap = stopped.mishap
            hint = symptoms.mishap_hint(mishap)
            if self._exercise == "spawn" and mishap.kind == "error" and case.given == case.expected:
                hint = symptoms.FULL_BOARD_HINT
            self._got = type(mishap.error).__name__ if mishap.kind == "error" else mishap.what
        given, expected = self._in_convention(case.given), self._in_convention(case.expected)
        return Failure(
            given, expected, self._got, hint, case.direction, mishap, self.printed.start()
        )

    def _in_convention(self, value: Any) -> Any:
        """A deep copy, with the course's empty cell."""
        if not isinstance(value, list):
            return value
        # `+ 0` makes each large tile an object of its own, so that `is` fails as it does in play.
        return [self._in_convention(x) if type(x) is list else x + 0 or self._empty for x in value]

    def _answer(self, case: _Case) -> Any:
        """Call the function once, and read its answer as plain numbers."""
        self.printed.text = ""
        if self._unwritten:
            raise _Mishappened(describe(NotImplementedError(), lambda _: False))
        argument = self._in_convention(case.given)
        returned, mishap = self.guard.call(*[argument, case.direction][: 1 + bool(case.direction)])
        if mishap:
            raise _Mishappened(mishap)
        changed = not _same(argument, self._in_convention(case.given))
        gives_tiles = isinstance(case.expected, list)
        self._got = argument if self._in_place and gives_tiles else returned
        if changed and not self._in_place:
            returns = "" if returned is not None else "Nothing was returned, and "
            raise WrongAnswer(
                f"{returns}{'the' if returns else 'The'} input was changed: it is now "
                f"{brief(argument)}. Its owner still needs it as it was."
            )
        if not gives_tiles:
            read = answers.read_points if self._exercise == "points" else answers.read_truth
            return read(returned)
        needs_change = case.expected != case.given
        if self._in_place and needs_change and not changed:
            raise WrongAnswer(
                "The list that was given is unchanged. In place means changing its own cells; "
                "making or returning another list does not."
            )
        if case.direction and self._got is None:
            raise WrongAnswer(f"Nothing was returned for the direction {case.direction!r}.")
        if self._exercise in ("move", "spawn"):
            return answers.read_rows(self._got, self._empty)
        return answers.read_row(self._got, self._empty)

    def _judge(self, case: _Case, answer: Any) -> None:
        if answer == case.expected:
            return
        if self._exercise == "points":
            raise WrongAnswer(symptoms.points_hint(case.given, case.expected, answer))
        if self._exercise == "is_over":
            raise WrongAnswer(symptoms.ending_hint(case.given, case.expected))
        if case.direction is None:
            raise WrongAnswer(symptoms.line_hint(self._exercise, case.given, case.expected, answer))
        hint = symptoms.shape_hint(case.given, answer)
        self._fail_board(
            hint or symptoms.move_hint(case.given, case.direction, case.expected, answer)
        )

    def _judge_spawns(self, case: _Case) -> None:
        board = Board(case.given)
        unchosen = board.empty_cells
        most = SPAWN_TRIES_PER_CELL * board.shape[0] * board.shape[1]
        for tries in range(1, most + 1):
            rows = self._answer(case)
            if hint := symptoms.shape_hint(case.given, rows) or symptoms.spawn_hint(
                case.given, rows
            ):
                self._fail_board(hint)
            unchosen = [(r, c) for r, c in unchosen if not rows[r][c]]
            if not unchosen and tries >= MIN_SPAWN_TRIES:
                return
        r, c = unchosen[0]
        raise WrongAnswer(
            f"In {most} tries, no tile ever appeared at row {r}, column {c}. "
            "Every empty cell must have a chance."
        )

    def _fail_board(self, hint: str) -> None:
        if answers.shares_rows(self._got):
            hint = "Several of your rows are one and the same list: a change to one shows in all."
        raise WrongAnswer(hint)


class _Mishappened(Exception):
    def __init__(self, mishap: Mishap) -> None:
        self.mishap = mishap


def _same(argument: list[Any], original: list[Any]) -> bool:
    try:
        return argument == original
    except (ValueError, RecursionError):  # it now holds arrays, or itself
        return False
