"""The table of the built-in exercises."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ...model import steps
from ...model.board import Board
from ...model.row_hints import line_hint
from ...reading.moves import DIRECTIONS
from ...reading.tiles import Row, Rows
from ..checking.exercise import Case, InPlace, InputsOfSize
from ..checking.hints import shape_hint
from ..checking.inputs import as_arguments
from . import answers, draw, inputs, symptoms
from .inputs import hard_boards
from .kinds import DrawExercise, Fits, MoveExercise, SpawnExercise, TileExercise


@dataclass(frozen=True)
class _Definition:
    """One exercise. Those on boards need only the first three."""

    model: Callable[..., Any]
    inputs: Callable[[Sequence[int]], Iterable[Any]]
    hint: Callable[..., Any]
    hard: InputsOfSize | None = hard_boards  # for counting
    read: Callable[[Any, int | None], Any] = answers.read_rows
    parameters: tuple[str, ...] = ("rows",)
    kind: type[TileExercise] = TileExercise
    other_tasks: dict[str, Fits] = field(default_factory=dict)


def _like(model: Callable[..., Any]) -> Fits:
    """Make the test of whether an answer is the one that another model gives."""
    return lambda case, answer: bool(answer == model(*case.arguments))


def _row_step(
    step: Callable[[Row], Row], rows: Callable[..., Any], hard: InputsOfSize
) -> _Definition:
    backwards = _like(lambda row: step(row[::-1])[::-1])
    tasks = {"works towards the end of the row, not its start": backwards}
    hint = partial(line_hint, step.__name__)
    return _Definition(step, rows, hint, hard, answers.read_row, ("row",), other_tasks=tasks)


def _move(rows: Rows, direction: str) -> Rows:
    return Board(rows).slide(direction).to_list()


def _is_over(rows: Rows) -> bool:
    return not Board(rows).legal_moves


def _one_spawn(rows: Rows) -> Rows:
    board = Board(rows)
    if not board.empty_cells:
        return rows
    return board.with_tile(*board.empty_cells[-1], 2).to_list()


def _also_spawns(case: Case, rows: Rows) -> bool:
    """Say whether an answer is the right move, and then a new tile."""
    moved = case.expected
    is_blocked = rows == moved == case.arguments[0]
    return is_blocked or not (shape_hint(moved, rows) or symptoms.spawn_hint(moved, rows))


def _swapping(one: str, other: str) -> dict[str, Fits]:
    swapped = {way: way for way in DIRECTIONS} | {one: other, other: one}
    does = f'has "{one}" and "{other}" the other way round'
    return {does: _like(lambda rows, direction: _move(rows, swapped[direction]))}


def _trying_only(one: str, other: str) -> tuple[str, Fits]:
    does = f'tries only two of the four moves, "{one}" and "{other}"'
    return does, _like(lambda rows: not {one, other} & set(Board(rows).legal_moves))


# Tasks that students solve by mistake. Each has the words that follow "it".
_OTHER_MOVES = {
    "also adds a new tile, which is spawn's job": _also_spawns,
    **_swapping("left", "right"),
    **_swapping("up", "down"),
}
_OTHER_ENDINGS = {
    "has every answer the other way round: it says whether the game goes on": _like(
        lambda rows: not _is_over(rows)
    ),
    **dict(_trying_only(one, other) for one in DIRECTIONS[:2] for other in DIRECTIONS[2:]),
}
_TABLE = {
    "remove_zeros": _row_step(steps.remove_zeros, inputs.rows, inputs.hard_rows),
    "merge": _row_step(steps.merge, inputs.packed_rows, inputs.hard_packed_rows),
    "slide": _row_step(steps.slide, inputs.rows, inputs.hard_rows),
    "points": _Definition(
        model=steps.points,
        inputs=inputs.rows,
        hint=symptoms.points_hint,
        hard=inputs.hard_rows,
        read=answers.read_points,
        parameters=("row",),
    ),
    "transpose": _Definition(symptoms.transposed, inputs.boards, symptoms.transpose_hint),
    "move": _Definition(
        model=_move,
        inputs=inputs.moves,
        hint=symptoms.move_hint,
        hard=inputs.hard_moves,
        parameters=("rows", "direction"),
        kind=MoveExercise,
        other_tasks=_OTHER_MOVES,
    ),
    "spawn": _Definition(_one_spawn, inputs.spawns, symptoms.spawn_hint, kind=SpawnExercise),
    "is_over": _Definition(
        model=_is_over,
        inputs=inputs.endings,
        hint=symptoms.ending_hint,
        read=answers.read_ending,
        other_tasks=_OTHER_ENDINGS,
    ),
    "draw": _Definition(
        model=draw.model,
        inputs=draw.boards,
        hint=str,  # never called, since draw.py has the hints
        hard=None,
        parameters=("canvas", "rows"),
        kind=DrawExercise,
    ),
}
NAMES = tuple(_TABLE)


def built_in(name: str, lengths: list[int], empty: int | None, in_place: InPlace) -> TileExercise:
    """Make one of the exercises, with a case for each input of these lengths."""
    entry = _TABLE[name]
    cases = []
    for given in entry.inputs(lengths):
        arguments = as_arguments(given)
        cases.append(Case(arguments, entry.model(*arguments), inputs.sides_of(arguments[0])))
    return entry.kind(
        name=name,
        parameters=entry.parameters,
        cases=cases,
        in_place=in_place,
        of_size=partial(_hard_inputs, entry.hard, empty) if entry.hard else None,
        empty=empty,
        read=entry.read,
        hint=entry.hint,
        other_tasks=entry.other_tasks,
    )


def _hard_inputs(hard: InputsOfSize, empty: int | None, size: int) -> Any:
    return inputs.with_empty(list(hard(size)), empty)
