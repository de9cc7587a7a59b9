"""A game's past: a chain of states that never change, each pointing to the one before it.

So undo, copy and a snapshot for another thread take constant time.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from .board import Board
from .move import Move
from .own_slide import Difference, compare
from .sliding import Cells, Cut, Shape, cuts, slide_cells
from .spawning import four_limit, spawn_tile
from .wording import count


class Rules(NamedTuple):
    four_chance: float
    goal: int
    spawn: bool


@dataclass(frozen=True, slots=True)
class Setting:
    """What stays the same from one move to the next."""

    rules: Rules
    seed: int
    given: Board | None  # the board that this game began with, in place of two tiles
    shape: Shape
    cuts: dict[str, Cut]
    four_limit: int


@dataclass(slots=True, eq=False, repr=False)
class State:
    previous: State | None
    cause: Move | str  # a move, "new game" or "board"
    setting: Setting
    cells: Cells
    score: int
    spawns: int  # how many draws the seed has given
    moves: int  # since the last new game


Future = tuple[State, "Future"] | None


class Timeline(NamedTuple):
    now: State
    undone: Future  # the states that redo() returns to, nearest first
    best: int


def _setting(rules: Rules, seed: int, given: Board | None, shape: Shape) -> Setting:
    return Setting(rules, seed, given, shape, cuts(shape), four_limit(rules.four_chance))


def new_game(previous: State | None, rules: Rules, seed: int, start: Board | Shape) -> State:
    if isinstance(start, Board):
        setting = _setting(rules, seed, start, start.shape)
        return State(previous, "new game", setting, start._cells, 0, 0, 0)
    setting = _setting(rules, seed, None, start)
    cells: Cells = (0,) * (start[0] * start[1])
    for number in range(2):
        cells, _ = spawn_tile(cells, seed, number, setting.four_limit)
    return State(previous, "new game", setting, cells, 0, 2, 0)


def with_board(now: State, board: Board) -> State:
    setting = _setting(now.setting.rules, now.setting.seed, now.setting.given, board.shape)
    return State(now, "board", setting, board._cells, now.score, now.spawns, now.moves)


def after_move(now: State, direction: str, slid: Cells | None = None) -> tuple[Move, State]:
    """The move and the state after it. `slid` is a student's result, in place of the rules'."""
    setting, before = now.setting, now.cells
    differences: tuple[Difference, ...] = ()
    if slid is None:
        slid, points = slide_cells(before, setting.cuts[direction])
    else:
        points, differences = compare(before, slid, setting.cuts[direction])
    if slid == before:
        return Move((direction, setting.shape, before, before, 0, -1, differences)), now
    index = -1
    if setting.rules.spawn:
        slid, index = spawn_tile(slid, setting.seed, now.spawns, setting.four_limit)
    move = Move((direction, setting.shape, before, slid, points, index, differences))
    spawns = now.spawns + (index >= 0)
    return move, State(now, move, setting, slid, now.score + points, spawns, now.moves + 1)


def backwards(state: State | None) -> Iterator[State]:
    while state is not None:
        yield state
        state = state.previous


class History(Sequence[Move]):
    """The moves of one game, oldest first. It reads like a list, and later moves leave it as is."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._moves: list[Move] | None = None

    def _all(self) -> list[Move]:
        if self._moves is None:
            self._moves = list(reversed(self))[::-1]
        return self._moves

    def __len__(self) -> int:
        return self._state.moves

    def __reversed__(self) -> Iterator[Move]:
        causes = (state.cause for state in backwards(self._state))
        return islice((cause for cause in causes if isinstance(cause, Move)), len(self))

    def __getitem__(self, index: Any) -> Any:
        if index == -1 and self:
            return next(reversed(self))
        return self._all()[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, History | list | tuple):
            return self._all() == list(other)
        return NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._all(),)

    def __repr__(self) -> str:
        latest = [move.direction for move in islice(reversed(self), 12)][::-1]
        listed = ", ".join(["..."] * (len(self) > 12) + latest)
        return f"<{count(len(self), 'move')}{listed and ': '}{listed}>"
