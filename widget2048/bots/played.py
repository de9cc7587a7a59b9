"""What is kept of finished games. A direction takes two bits, so a million games fit."""

from typing import Any, NamedTuple

import numpy as np

from ..model.timeline import State
from ..reading.moves import DIRECTIONS
from .packed import Array

_SHIFTS = np.array([0, 2, 4, 6], dtype=np.uint8)


class Played(NamedTuple):
    scores: Array  # these three are of int64
    max_tiles: Array
    moves: Array
    directions: Array  # indexes into DIRECTIONS, four to a byte; each game begins a new byte

    def directions_of(self, game: int) -> list[str]:
        start = int(bytes_for(self.moves[:game]).sum())
        moves = int(self.moves[game])
        numbers = self.directions[start : start + bytes_for(moves), None] >> _SHIFTS & 3
        return [DIRECTIONS[number] for number in numbers.ravel()[:moves].tolist()]


def bytes_for(moves: Any) -> Any:
    return (moves + 3) // 4


def squeezed(directions: Array) -> Array:
    """Put each four directions in one byte."""
    first, second, third, fourth = directions.reshape(-1, 4).T
    together: Array = first | second << 2 | third << 4 | fourth << 6
    return together


def one_played(last: State, directions: bytearray) -> Played:
    padded = directions.ljust(4 * bytes_for(len(directions)), b"\0")
    totals = [np.array([n], np.int64) for n in (last.score, max(last.cells), last.moves)]
    return Played._make([*totals, squeezed(np.frombuffer(padded, dtype=np.uint8))])


class PlayedSoFar:
    """Grows as parts come. To join them all at the end would take twice the memory."""

    def __init__(self) -> None:
        self.games = 0
        self._numbers = [bytearray(), bytearray(), bytearray()]
        self._directions = bytearray()

    def add(self, part: Played) -> None:
        *numbers, directions = part
        for kept, new in zip(self._numbers, numbers, strict=True):
            kept += new.tobytes()
        self._directions += directions.tobytes()
        self.games += len(part.scores)  # last, so that an Interrupt leaves no half of a part

    def whole(self) -> Played:
        numbers = [np.frombuffer(kept, np.int64, self.games) for kept in self._numbers]
        return Played._make([*numbers, np.frombuffer(self._directions, np.uint8)])


def joined(parts: list[Played]) -> Played:
    so_far = PlayedSoFar()
    for part in parts:
        so_far.add(part)
    return so_far.whole()
