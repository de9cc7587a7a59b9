"""A game's past: a chain of states that never change, each pointing to the one before it.

So undo, copy and a snapshot for another thread take constant time.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Final, NamedTuple, NoReturn

from ..reading.moves import DIRECTIONS
from ..reading.tiles import MAX_TILE
from ..values.optional import import_optional
from ..values.text import count
from .board import Board, cells_of
from .lines import Cells, Lines, Shape, is_over, lines_of, require_allowed_tiles, slide_cells
from .moves import Move, Position, move_to
from .own_slide import Difference, compare
from .spawns import four_limit, spawn_tile

NEAR_THE_END = 20  # one of so many last moves is found without listing them all


class Rules(NamedTuple):
    four_chance: float
    goal: int
    spawn: bool


@dataclass(frozen=True, slots=True)
class Start:
    """How a game began."""

    rules: Rules
    seed: int
    board: Board | None  # the board that was given, in place of two new tiles
    four_limit: int  # from the rules, worked out once


@dataclass(slots=True, eq=False, repr=False)
class State(Position):
    """A position in a game. It is the one object that a move adds."""

    previous: Final[State | None]  # type: ignore[misc]
    score: Final[int]  # type: ignore[misc]
    start: Final[Start]
    spawns: Final[int]  # how many tiles the seed has given
    moves: Final[int]  # since the last new game
    lines: Final[dict[str, Lines]]  # lines_of(shape), so that no move has to look it up

    @property
    def last_move(self) -> Move | None:
        return move_to(self) if self.cause in DIRECTIONS else None

    @property
    def won(self) -> bool:
        return max(self.cells) >= self.start.rules.goal

    @property
    def over(self) -> bool:
        return is_over(self.cells, self.lines)


class Future(NamedTuple):
    """The states that redo() returns to, nearest first."""

    state: State
    later: Future | None
    total_moves: int  # of the game that `state` belongs to, once all is redone


def total_moves(now: State, undone: Future | None) -> int:
    """The moves so far, and those of the same game that can be redone."""
    if undone is None or undone.state.start is not now.start:
        return now.moves
    return undone.total_moves


def step_back(now: State, undone: Future | None) -> tuple[State, Future]:
    """The state before this one, and all that can be redone from there."""
    assert now.previous is not None, "there is something to undo"
    return now.previous, Future(now, undone, total_moves(now, undone))


@dataclass(frozen=True, eq=False)
class Snapshot:
    """All of a game at one moment. Views, bots and saves read this, and never the game itself."""

    now: State
    undone: Future | None
    best: int
    just_moved: bool = False  # the last change was a new move; a redo is not one
    follows_the_rules: bool = True  # its next move needs nobody's own code
    before_replay: Snapshot | None = None  # where play stopped, while a replay has moved it

    @property
    def as_played(self) -> Snapshot:
        return self.before_replay or self

    @property
    def total_moves(self) -> int:
        return total_moves(self.now, self.undone)


class Bookmark(NamedTuple):
    """A game as play has left it, and the state to which a replay has moved it."""

    played: Snapshot
    shown: State


def at_move(snapshot: Snapshot, number: int) -> Snapshot:
    """The last position of this game that has so many moves, or as near to that as there is."""
    now, undone = snapshot.now, snapshot.undone
    number = max(0, min(number, snapshot.total_moves))
    if number == now.moves:
        return snapshot
    while now.moves > number:
        now, undone = step_back(now, undone)
    while undone and undone.state.start is now.start and undone.state.moves <= number:
        now, undone = undone.state, undone.later
    return Snapshot(now, undone, snapshot.best)


def last_state(snapshot: Snapshot) -> State:
    """The state that redoing everything would lead to."""
    state, undone = snapshot.now, snapshot.undone
    while undone:
        state, undone = undone.state, undone.later
    return state


def new_game(previous: State | None, rules: Rules, seed: int, opening: Board | Shape) -> State:
    limit = four_limit(rules.four_chance)
    if isinstance(opening, Board):
        start = Start(rules, seed, opening, limit)
        cells, shape, spawns = list(cells_of(opening)), opening.shape, 0
    else:
        start = Start(rules, seed, None, limit)
        cells, shape, spawns = [0] * (opening[0] * opening[1]), opening, 2
    for number in range(spawns):
        spawn_tile(cells, seed, number, limit)
    lines = lines_of(shape)
    return State(previous, "new game", tuple(cells), shape, 0, 0, None, (), start, spawns, 0, lines)


def with_board(now: State, board: Board) -> State:
    cells = cells_of(board)
    lines = lines_of(board.shape)
    return replace(now, previous=now, cause="board", cells=cells, shape=board.shape, lines=lines)


def without_past(now: State) -> State:
    """The same state with nothing to undo, so that a very long game can free its memory."""
    return replace(now, previous=None, cause="board")


def after_move(now: State, direction: str, own: Cells | None = None) -> State:
    """The state after a move. If the way is blocked, its `moves` is the same, and no game keeps it.

    `own` is the result of a student's slide, in place of the rules'.
    """
    start = now.start
    cells = now.cells
    lines = now.lines
    differences: tuple[Difference, ...] = ()
    if own is None:
        slid, points, moved = slide_cells(cells, lines[direction])
        if points > MAX_TILE:
            require_allowed_tiles(slid)
    else:
        slid = list(own)
        moved = own != cells
        points, differences = compare(cells, own, lines[direction])

    index = None
    spawns = now.spawns
    moves = now.moves
    if moved:
        moves += 1
        if start.rules.spawn:
            index = spawn_tile(slid, start.seed, spawns, start.four_limit)
        if index is not None:
            spawns += 1
        cells = tuple(slid)
    score = now.score + points
    shape = now.shape
    return State(
        now, direction, cells, shape, score, points, index, differences, start, spawns, moves, lines
    )


def backwards(state: State | None) -> Iterator[State]:
    while state is not None:
        yield state
        state = state.previous


class History(Sequence[Move]):
    """The moves of one game, oldest first. It reads like a list, and later moves leave it as is."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._moves: list[Move] | None = None

    def to_pandas(self) -> Any:
        """Give a pandas DataFrame with a row for each move.

        Its columns are `direction`, `points`, and after the move, `score`, `max_tile` and the
        number of `empty_cells`.

        Raises:
            ImportError: pandas is not installed.

        Examples:
            >>> from widget2048 import Game
            >>> Game(seed=1).play("left up right").history.to_pandas()
              direction  points  score  max_tile  empty_cells
            0      left       0      0         4           13
            1        up       0      0         4           12
            2     right       4      4         4           12
        """
        pandas = import_optional("pandas", "to_pandas()")
        moves = self._all()
        numbers = {
            "points": [move.points for move in moves],
            "score": [move.score for move in moves],
            "max_tile": [move.after.max_tile for move in moves],
            "empty_cells": [move.after._cells.count(0) for move in moves],
        }
        table = pandas.DataFrame(numbers)
        table.insert(0, "direction", [move.direction for move in moves])
        return table

    def __getattr__(self, name: str) -> NoReturn:
        # Whoever asks for more, as pandas.DataFrame(history) does, takes this for a table.
        raise AttributeError(
            f"A history is a list of moves, and has no {name!r}. "
            "For a table, write game.history.to_pandas()."
        )

    def _all(self) -> list[Move]:
        if self._moves is None:
            self._moves = list(reversed(self))[::-1]
        return self._moves

    def __len__(self) -> int:
        return self._state.moves

    def __reversed__(self) -> Iterator[Move]:
        moves = (move_to(state) for state in backwards(self._state) if state.cause in DIRECTIONS)
        return islice(moves, len(self))

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and -min(len(self), NEAR_THE_END) <= index < 0:
            return next(islice(reversed(self), -index - 1, None))
        return self._all()[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, History | list | tuple):
            return self._all() == list(other)
        return NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._all(),)

    def __repr__(self) -> str:
        if not self:
            return "<0 moves>"
        latest = [move.direction for move in islice(reversed(self), 12)]
        if len(self) > 12:
            latest.append("...")
        return f"<{count(len(self), 'move')}: {', '.join(reversed(latest))}>"
