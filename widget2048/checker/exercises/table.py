"""The table of exercises. A teacher's own exercise is one more entry of the same kind."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ...model import steps
from ...model.board import Board
from ...reading.moves import DIRECTIONS
from ...reading.tiles import Row, Rows
from ..hints import shape_hint
from ..report import Style
from . import answers, draw, inputs, symptoms
from .answers import WrongAnswer
from .inputs import Case

# A cell that is chosen one time in `cells` stays unchosen with a chance below e ** -30.
SPAWN_TRIES_PER_CELL = 30
MIN_SPAWN_TRIES = 30

Ask = Callable[[], Any]  # calls the student's function once, and reads its answer
Judge = Callable[[Case, Ask], None]  # raises WrongAnswer


@dataclass(frozen=True)
class Variant:
    """Another task that students often solve in place of the one that was set."""

    does: str  # follows "Your function"
    judge: Judge


@dataclass(frozen=True)
class Exercise:
    name: str
    cases: Callable[[Sequence[int]], Iterable[Case]]  # for these lengths, simplest first
    read: Callable[[Any, Case, int | None], Any]  # the result as plain values, or WrongAnswer
    judge: Judge
    style: Style
    variants: tuple[Variant, ...] = ()
    own: bool = False  # its cases are as the teacher's model takes and gives them


def solved_by(
    model: Callable[..., Any], make: Callable[[Sequence[int]], Iterable[Any]]
) -> Callable[[Sequence[int]], Iterable[Case]]:
    def cases_for(lengths: Sequence[int]) -> Iterable[Case]:
        for arguments in map(inputs.as_arguments, make(lengths)):
            yield Case(arguments, model(*arguments))

    return cases_for


def _comparing(hint: Callable[..., str]) -> Judge:
    """`hint` gets the arguments, the expected result and the wrong one."""

    def judge(case: Case, ask: Ask) -> None:
        if (answer := ask()) != case.expected:
            raise WrongAnswer(hint(*case.arguments, case.expected, answer))

    return judge


def _variant(does: str, model: Callable[..., Any]) -> Variant:
    def judge(case: Case, ask: Ask) -> None:
        if ask() != model(*case.arguments):
            raise WrongAnswer

    return Variant(does, judge)


def _row_step(step: Callable[[Row], Row], inputs: Callable[..., Iterable[Row]]) -> Exercise:
    name = step.__name__
    return Exercise(
        name,
        solved_by(step, inputs),
        answers.read_row,
        _comparing(lambda *rows: symptoms.line_hint(name, *rows)),
        Style(("row",)),
        (_variant("works towards the end of the row, not its start", _from_the_end(step)),),
    )


def _from_the_end(step: Callable[[Row], Row]) -> Callable[[Row], Row]:
    return lambda row: step(row[::-1])[::-1]


def _transpose(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def _move(rows: Rows, direction: str) -> Rows:
    return Board(rows).slide(direction).to_list()


def _is_over(rows: Rows) -> bool:
    return not Board(rows).legal_moves


def _one_spawn(rows: Rows) -> Rows:
    board = Board(rows)
    return board.with_tile(*board.empty_cells[-1], 2).to_list() if board.empty_cells else rows


def _judge_spawns(case: Case, ask: Ask) -> None:
    (given,) = case.arguments
    unchosen = Board(given).empty_cells
    most = SPAWN_TRIES_PER_CELL * len(given) * len(given[0])
    for tries in range(1, most + 1):
        rows = ask()
        if hint := shape_hint(given, rows) or symptoms.spawn_hint(given, rows):
            raise WrongAnswer(hint)
        unchosen = [(r, c) for r, c in unchosen if not rows[r][c]]
        if not unchosen and tries >= MIN_SPAWN_TRIES:
            return
    r, c = unchosen[0]
    raise WrongAnswer(
        f"In {most} tries, no tile ever appeared at row {r}, column {c}. "
        "Every empty cell must have a chance."
    )


def _judge_move_and_spawn(case: Case, ask: Ask) -> None:
    rows, moved = ask(), case.expected
    if rows == moved == case.arguments[0]:
        return
    if shape_hint(moved, rows) or symptoms.spawn_hint(moved, rows):
        raise WrongAnswer


def _swapping(one: str, other: str) -> Variant:
    swapped = {way: way for way in DIRECTIONS} | {one: other, other: one}
    return _variant(
        f'has "{one}" and "{other}" the other way round',
        lambda rows, direction: _move(rows, swapped[direction]),
    )


def _trying_only(one: str, other: str) -> Variant:
    return _variant(
        f'tries only two of the four moves, "{one}" and "{other}"',
        lambda rows: not {one, other} & set(Board(rows).legal_moves),
    )


_TABLE = [
    _row_step(steps.remove_zeros, inputs.rows),
    _row_step(steps.merge, inputs.packed_rows),
    _row_step(steps.slide, inputs.rows),
    Exercise(
        "points",
        solved_by(steps.points, inputs.rows),
        answers.read_points,
        _comparing(symptoms.points_hint),
        Style(("row",)),
    ),
    Exercise(
        "transpose",
        solved_by(_transpose, inputs.boards),
        answers.read_rows,
        _comparing(symptoms.transpose_hint),
        Style(("rows",)),
    ),
    Exercise(
        "move",
        solved_by(_move, inputs.moves),
        answers.read_rows,
        _comparing(symptoms.move_hint),
        Style(("rows", "direction"), has_direction=True),
        (
            Variant("also adds a new tile, which is spawn's job", _judge_move_and_spawn),
            _swapping("left", "right"),
            _swapping("up", "down"),
        ),
    ),
    Exercise(
        "spawn",
        solved_by(_one_spawn, inputs.spawns),
        answers.read_rows,
        _judge_spawns,
        Style(("rows",), many_answers=True),
    ),
    Exercise(
        "is_over",
        solved_by(_is_over, inputs.endings),
        answers.read_truth,
        _comparing(symptoms.ending_hint),
        Style(("rows",)),
        (
            _variant(
                "has every answer the other way round: it says whether the game goes on",
                lambda rows: not _is_over(rows),
            ),
            *(_trying_only(one, other) for one in DIRECTIONS[:2] for other in DIRECTIONS[2:]),
        ),
    ),
    Exercise(
        "draw",
        solved_by(draw.model, draw.boards),
        lambda drawing, *_: drawing,
        lambda case, ask: draw.judge(case.arguments[0], ask()),
        Style(("canvas", "rows"), on_canvas=True),
    ),
]
EXERCISES = {exercise.name: exercise for exercise in _TABLE}
