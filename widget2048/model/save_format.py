"""A game as JSON: its rules, and what was done. Loading does it again. See docs/formats.md."""

import json
from itertools import groupby
from typing import Any

from ..reading.moves import DIRECTIONS, LETTERS, read_direction
from ..values.arguments import whole_number
from ..values.text import brief
from .arguments import read_rules, read_size
from .board import Board, board_of, cells_of
from .spawns import read_seed
from .timeline import (
    Future,
    Rules,
    Snapshot,
    State,
    after_move,
    backwards,
    new_game,
    step_back,
    with_board,
)

FORMAT = "widget2048 game"
VERSION = 1
MAX_BYTES = 16_000_000
MAX_CELLS = 32_000_000  # over all boards of the timeline: 2,000,000 moves on 4 x 4
SMALLEST_BOARD = 16  # a smaller board costs about as much memory

Event = str | dict[str, Any]

_DIRECTIONS = {letter.upper(): direction for letter, direction in LETTERS["lurd"].items()}


class TooLong(ValueError):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} Game(game.board) goes on from this position, with a new score."


def _limit_for(shape: tuple[int, int]) -> str:
    moves = MAX_CELLS // max(shape[0] * shape[1], SMALLEST_BOARD)
    return f"the limit is {moves:,} moves on {shape[0]} x {shape[1]}"


class Writer:
    """Turns snapshots into JSON. It remembers the last one, so a next move adds little work."""

    def __init__(self) -> None:
        self._positions: dict[State, int] = {}
        self._events: list[Event] = []
        self._cells = 0
        self._shapes: set[tuple[int, int]] = set()

    def encode(self, snapshot: Snapshot) -> bytes:
        fields = self.document(snapshot).items()
        lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(value)}" for name, value in fields)
        content = f"{{\n{lines}\n}}\n".encode()
        too_long = "This game, with those before its restarts, is too long to save"
        if self._cells > MAX_CELLS:
            largest = max(self._shapes, key=lambda shape: shape[0] * shape[1])
            raise TooLong(f"{too_long}: {_limit_for(largest)}.")
        if len(content) > MAX_BYTES:
            raise TooLong(f"{too_long}: the limit is {MAX_BYTES:,} bytes.")
        return content

    def document(self, snapshot: Snapshot) -> dict[str, Any]:
        now, future = snapshot.now, snapshot.undone
        last, undone = now, 0
        while future:
            last = future.state
            future = future.later
            undone += 1
        self._catch_up(last)
        events: list[Any] = []
        for kind, run in groupby(self._events, type):
            alike: list[Any] = list(run)
            events += ["".join(alike)] if kind is str else alike
        return {
            "format": FORMAT,
            "version": VERSION,
            **now.start.rules._asdict(),
            "board": now.board.to_list(),
            "score": now.score,
            "best": snapshot.best,
            "undone": undone,
            "timeline": events,
        }

    def _catch_up(self, last: State) -> None:
        new, kept = [], 0
        for state in backwards(last):
            if state in self._positions:
                kept = self._positions[state] + 1
                break
            new.append(state)
        while len(self._events) > kept:
            self._events.pop()
            self._cells -= _weight(self._positions.popitem()[0])
        for state in reversed(new):
            self._positions[state] = len(self._events)
            self._events.append(_event(state))
            self._cells += _weight(state)
            self._shapes.add(state.shape)


def _weight(state: State) -> int:
    return max(len(state.cells), SMALLEST_BOARD)


def _event(state: State) -> Event:
    start = state.start
    if state.cause in DIRECTIONS:
        if not state.differences:
            return state.cause[0].upper()
        slid = list(state.cells)
        if state.spawn_index is not None:
            slid[state.spawn_index] = 0
        return {"move": state.cause, "slid": board_of(tuple(slid), state.shape).to_list()}
    if state.cause == "board":
        return {"board": state.board.to_list()}
    if start.board:
        return {"seed": start.seed, "board": state.board.to_list()}
    return {"seed": start.seed, "size": list(state.board.shape)}


def decode(content: bytes, name: str) -> Snapshot:
    """The game in a file, or a ValueError that says what is wrong with the file."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"{name} is larger than the limit for a saved game, {MAX_BYTES:,} bytes.")
    foreign = f"{name} is not a saved widget2048 game"
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        raise ValueError(f"{name} {_fault_of(error)}.") from None
    except (ValueError, RecursionError):
        raise ValueError(f"{foreign}: it cannot be read as JSON.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValueError(f'{foreign}: it has no "format": "{FORMAT}".')
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise ValueError(
            f"{name} has format version {brief(version)}, from a newer widget2048. "
            f"This one reads up to version {VERSION}: upgrade it."
        )
    try:
        _require_modest_length(document["timeline"])
        return replay(document)
    except KeyError as error:
        raise ValueError(f"{name} is inconsistent: the field {error} is missing.") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} is inconsistent: {error}") from None


def _fault_of(error: json.JSONDecodeError) -> str:
    text = error.doc.strip()
    if not text:
        return "is empty"
    if not text.startswith("{"):
        return "is not a saved widget2048 game: it cannot be read as JSON"
    if text.count("{") > text.count("}"):
        return "is cut short: it ends in the middle of the game"
    return f"is damaged in line {error.lineno}: {error.msg}"


def _require_modest_length(events: object) -> None:
    """Refuse a huge game before any of it is played."""
    shape, weight, total = (4, 4), SMALLEST_BOARD, 0
    for event in events if isinstance(events, list) else ():
        if isinstance(event, dict) and ("size" in event or "board" in event):
            shape = read_size(event["size"]) if "size" in event else _board(event["board"]).shape
            weight = max(shape[0] * shape[1], SMALLEST_BOARD)
        total += weight * (len(event) if isinstance(event, str) else 1)
        if total > MAX_CELLS:
            raise ValueError(f"its timeline is too long: {_limit_for(shape)}.")


def replay(document: dict[str, Any]) -> Snapshot:
    whole_number(document["version"], "version", 1, VERSION)
    rules = read_rules(document["four_chance"], document["goal"], document["spawn"])
    events = document["timeline"]
    if not isinstance(events, list):
        raise TypeError(f"timeline must be a list, not {brief(events)}.")
    now: State | None = None
    steps = highest = 0
    for event in events:
        for step in event if isinstance(event, str) else [event]:
            now = _apply(now, step, rules, steps)
            steps += 1
            highest = max(highest, now.score)
    if now is None:
        raise ValueError("its timeline is empty.")
    future: Future | None = None
    for _ in range(whole_number(document["undone"], "undone", 0, steps - 1)):
        now, future = step_back(now, future)
    if _board(document["board"]) != now.board.to_list():
        raise ValueError("its board is not the one that its moves lead to.")
    if document["score"] != now.score:
        raise ValueError(
            f"its score is {brief(document['score'])}, but its moves make {now.score}."
        )
    return Snapshot(now, future, whole_number(document["best"], "best", highest, 2**100))


def _apply(now: State | None, step: Any, rules: Rules, number: int) -> State:
    fields = sorted(step) if isinstance(step, dict) else None
    if fields == ["seed", "size"]:
        return new_game(now, rules, read_seed(step["seed"]), read_size(step["size"]))
    if fields == ["board", "seed"]:
        return new_game(now, rules, read_seed(step["seed"]), _board(step["board"]))
    if now is None:
        raise ValueError("its timeline does not begin with a seed.")
    if fields == ["board"]:
        return with_board(now, _board(step["board"]))
    if isinstance(step, str) and step in _DIRECTIONS:
        after = after_move(now, _DIRECTIONS[step])
    elif fields == ["move", "slid"] and (slid := _board(step["slid"])).shape == now.board.shape:
        after = after_move(now, read_direction(step["move"]), cells_of(slid))
    else:
        raise ValueError(f"step {number} of its timeline, {brief(step)}, is not a known step.")
    if after.moves == now.moves:
        raise ValueError(f"step {number} of its timeline, {brief(step)}, moves no tile.")
    return after


def _board(rows: object) -> Board:
    if not isinstance(rows, list):
        raise TypeError(f"a board must be a list of rows, not {brief(rows)}.")
    return Board(rows)
