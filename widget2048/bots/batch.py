"""Many 4 x 4 games in step, with the same choices and spawns as one Game would have."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..model.spawns import four_limit
from ..reading.moves import DIRECTIONS
from . import packed
from .choosers import RANDOM_STREAM
from .hints import best_move
from .judgement import CORNER_ORDER
from .packed import ROWS, Array, Boards, U
from .played import Played, bytes_for, squeezed

# A move adds at most 4 to the tiles, so up to here every game fits the packed form.
MAX_MOVES = packed.TILE_SUM_LIMIT // 4 - 3

# By the four bits that say which of DIRECTIONS are legal:
_LEGAL = [[d for d in range(4) if bits >> d & 1] for bits in range(16)]
_COUNT = np.array([len(legal) for legal in _LEGAL], dtype=U)
_NTH = np.array([(legal + [0] * 4)[:4] for legal in _LEGAL], dtype=np.uint8).ravel()
_CORNER = np.array(
    [min(legal or [0], key=lambda d: CORNER_ORDER.index(DIRECTIONS[d])) for legal in _LEGAL],
    dtype=np.uint8,
)


class Turn(NamedTuple):
    """What a bot may look at, for every game that still runs."""

    boards: Boards
    transposed: Boards
    legal: Array
    seeds: Boards
    number: int
    four_chance: float


def _random(turn: Turn) -> Array:
    bits = packed.random_bits(turn.seeds ^ U(RANDOM_STREAM), turn.number)
    nth = (bits >> U(32)) * _COUNT.take(turn.legal) >> U(32)
    places: Array = turn.legal * 4 + nth.view(np.int64)
    return _NTH.take(places)


def _corner(turn: Turn) -> Array:
    return _CORNER.take(turn.legal)


def _greedy(turn: Turn) -> Array:
    # Opposite directions score alike, and the corner's order has left first and down second.
    points = packed.tables().points
    down_is_better = packed.row_sum(points, turn.transposed) > packed.row_sum(points, turn.boards)
    return np.where(down_is_better, np.uint8(DIRECTIONS.index("down")), _corner(turn))


def _expectimax(turn: Turn) -> Array:
    """Here the arrays are the thousands of boards of each search."""
    tiles = packed.as_tiles(packed.ranks_of(turn.boards)).tolist()
    moves = (best_move(tuple(cells), (4, 4), turn.four_chance) for cells in tiles)
    return np.array([DIRECTIONS.index(str(move)) for move in moves], dtype=np.uint8)


BOTS: dict[str, Callable[[Turn], Array]] = {
    "random": _random,
    "corner": _corner,
    "greedy": _greedy,
    "expectimax": _expectimax,
}


def play(bot: Callable[[Turn], Array], seeds: Boards, four_chance: float) -> Played:
    """Play each seed's game to its end, or for MAX_MOVES moves."""
    limit = four_limit(four_chance)
    bits = packed.random_bits(seeds, 0)
    boards = U(1) << (bits >> U(60)) * U(4) + packed.is_four(bits, limit)
    boards = packed.spawn(boards, packed.random_bits(seeds, 1), limit)
    final = np.zeros_like(boards)
    moves = np.zeros(len(seeds), dtype=np.int64)
    games: Array = np.arange(len(seeds))
    log = []
    for number in range(MAX_MOVES + 1):
        transposed = packed.transpose(boards)
        legal = _legal_bits(boards, transposed) * (number < MAX_MOVES)
        if not legal.all():
            ended = np.flatnonzero(legal == 0)
            going = np.flatnonzero(legal)
            final[games[ended]] = boards[ended]
            moves[games[ended]] = number
            games = games.take(going)
            seeds = seeds.take(going)
            legal = legal.take(going)
            boards = boards.take(going)
            transposed = transposed.take(going)
            if not len(games):
                break
        directions = bot(Turn(boards, transposed, legal, seeds, number, four_chance))
        log.append((games, directions))
        slid = _slide(boards, transposed, directions)
        boards = packed.spawn(slid, packed.random_bits(seeds, number + 2), limit)

    places = 4 * bytes_for(moves)
    starts = np.cumsum(places) - places
    record = np.zeros(int(places.sum()), dtype=np.uint8)
    for number, (games, directions) in enumerate(log):
        record[number:][starts.take(games)] = directions
    ranks = packed.ranks_of(final)
    # The last board tells the score: what its tiles took to make, less the 4s that were given.
    fours = packed.as_tiles(ranks).sum(axis=1) // 2 - (moves + 2)
    scores = packed.merge_points(ranks).sum(axis=1) - 4 * fours
    return Played(scores, 1 << ranks.max(axis=1), moves, squeezed(record))


def _legal_bits(boards: Boards, transposed: Boards) -> Array:
    movable = packed.tables().movable
    bits: Array = movable.take(packed.rows_of(boards)).view(np.uint32)
    bits |= movable.take(packed.rows_of(transposed)).view(np.uint32) << 2
    bits |= bits >> 16
    bits |= bits >> 8
    return (bits & 15).astype(np.int64)


def _slide(boards: Boards, transposed: Boards, directions: Array) -> Boards:
    vertical = -(directions >> 1).astype(U)  # all ones for up and down: faster than numpy.where
    lines = boards ^ (boards ^ transposed) & vertical
    table_half = np.repeat((directions & 1).astype(np.int64) * ROWS, 4)
    slid = packed.tables().slid.take(packed.rows_of(lines) + table_half).view(U)
    return slid ^ (slid ^ packed.transpose(slid)) & vertical
