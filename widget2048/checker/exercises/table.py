"""The table of the built-in exercises."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ...model import steps
from ...model.board import Board
from ...reading.moves import DIRECTIONS
from ...reading.tiles import Row, Rows
from ..exercise import Case, InPlace, InputsOfSize
from ..hints import shape_hint
from ..inputs import as_arguments
from . import answers, draw, inputs, symptoms
from .kinds import DrawExercise, Fits, MoveExercise, SpawnExercise, TileExercise


@dataclass(frozen=True)
class _Entry:
    model: Callable[..., Any]
    inputs: Callable[[Sequence[int]], Iterable[Any]]
    hard: InputsOfSize | None
    read: Callable[[Any, int | None], Any]
    hint: Callable[..., Any]
    parameters: tuple[str, ...] = ("rows",)
    kind: type[TileExercise] = TileExercise
    other_tasks: dict[str, Fits] = field(default_factory=dict)


def _like(model: Callable[..., Any]) -> Fits:
    return lambda case, answer: bool(answer == model(*case.arguments))


def _row_step(step: Callable[[Row], Row], rows: Callable[..., Any], hard: InputsOfSize) -> _Entry:
    backwards = _like(lambda row: step(row[::-1])[::-1])
    tasks = {"works towards the end of the row, not its start": backwards}
    hint = partial(symptoms.line_hint, step.__name__)
    return _Entry(step, rows, hard, answers.read_row, hint, ("row",), other_tasks=tasks)


def _move(rows: Rows, direction: str) -> Rows:
    return Board(rows).slide(direction).to_list()


def _is_over(rows: Rows) -> bool:
    return not Board(rows).legal_moves


def _one_spawn(rows: Rows) -> Rows:
    board = Board(rows)
    return board.with_tile(*board.empty_cells[-1], 2).to_list() if board.empty_cells else rows


def _also_spawns(case: Case, rows: Rows) -> bool:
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
_BOARDS = inputs.hard_boards, answers.read_rows
_TABLE = {
    "remove_zeros": _row_step(steps.remove_zeros, inputs.rows, inputs.hard_rows),
    "merge": _row_step(steps.merge, inputs.packed_rows, inputs.hard_packed_rows),
    "slide": _row_step(steps.slide, inputs.rows, inputs.hard_rows),
    "points": _Entry(
        steps.points,
        inputs.rows,
        inputs.hard_rows,
        answers.read_points,
        symptoms.points_hint,
        ("row",),
    ),
    "transpose": _Entry(symptoms.transposed, inputs.boards, *_BOARDS, symptoms.transpose_hint),
    "move": _Entry(
        _move,
        inputs.moves,
        inputs.hard_moves,
        answers.read_rows,
        symptoms.move_hint,
        ("rows", "direction"),
        MoveExercise,
        _OTHER_MOVES,
    ),
    "spawn": _Entry(_one_spawn, inputs.spawns, *_BOARDS, symptoms.spawn_hint, kind=SpawnExercise),
    "is_over": _Entry(
        _is_over,
        inputs.endings,
        inputs.hard_boards,
        answers.read_ending,
        symptoms.ending_hint,
        other_tasks=_OTHER_ENDINGS,
    ),
    "draw": _Entry(
        draw.model, draw.boards, None, answers.read_rows, str, ("canvas", "rows"), DrawExercise
    ),
}
NAMES = tuple(_TABLE)


def built_in(name: str, lengths: list[int], empty: int | None, in_place: InPlace) -> TileExercise:
    entry = _TABLE[name]
    given = map(as_arguments, entry.inputs(lengths))
    cases = [Case(each, entry.model(*each), inputs.sides_of(each[0])) for each in given]
    hard = entry.hard
    of_size = (lambda size: inputs.with_empty(list(hard(size)), empty)) if hard else None
    facts = name, entry.parameters, cases, in_place, of_size
    return entry.kind(*facts, empty, entry.read, entry.hint, entry.other_tasks)
