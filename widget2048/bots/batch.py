"""Many 4 x 4 games in step, with the same choices and spawns as one Game would have."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..model.spawns import four_limit
from ..reading.moves import DIRECTIONS
from . import packed, tables
from .choosers import RANDOM_STREAM
from .hints import best_move
from .judgement import CORNER_ORDER
from .packed import Array, Boards, U
from .played import Played, bytes_for, squeezed
from .tables import ROWS, UNKNOWN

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
    rows = packed.rows_and_columns(turn.boards, turn.transposed)
    left, up = packed.by_board(tables.POINTS[:ROWS].take(rows)).reshape(2, -1)
    right, down = packed.by_board(tables.POINTS[ROWS:].take(rows)).reshape(2, -1)
    points = {"left": left, "right": right, "up": up, "down": down}
    best = _corner(turn)
    most = np.zeros_like(left)  # a move that is not legal scores nothing
    for direction in CORNER_ORDER:
        best = np.where(points[direction] > most, np.uint8(DIRECTIONS.index(direction)), best)
        most = np.maximum(most, points[direction])
    return best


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
    """Play each seed's game to its end. Raises CannotPack if one outgrows the packed form."""
    limit = four_limit(four_chance)
    bits = packed.random_bits(seeds, 0)
    boards = U(1) << (bits >> U(60)) * U(4) + packed.is_four(bits, limit)
    boards = packed.spawn(boards, packed.random_bits(seeds, 1), limit)
    final = np.zeros_like(boards)
    moves = np.zeros(len(seeds), dtype=np.int64)
    scores = np.zeros_like(moves)
    points = np.zeros_like(moves)  # so far, of the games that still run
    games: Array = np.arange(len(seeds))
    log = []
    for number in itertools.count():
        transposed = packed.transpose(boards)
        legal = _legal_bits(boards, transposed)
        if not legal.all():
            ended = np.flatnonzero(legal == 0)
            going = np.flatnonzero(legal)
            final[games[ended]] = boards[ended]
            moves[games[ended]] = number
            scores[games[ended]] = points[ended]
            games = games.take(going)
            points = points.take(going)
            seeds = seeds.take(going)
            legal = legal.take(going)
            boards = boards.take(going)
            transposed = transposed.take(going)
            if not len(games):
                break
        directions = bot(Turn(boards, transposed, legal, seeds, number, four_chance))
        log.append((games, directions))
        slid, gained = _slide(boards, transposed, directions)
        points += gained
        boards = packed.spawn(slid, packed.random_bits(seeds, number + 2), limit)

    places = 4 * bytes_for(moves)
    starts = np.cumsum(places) - places
    record = np.zeros(int(places.sum()), dtype=np.uint8)
    for number, (games, directions) in enumerate(log):
        record[number:][starts.take(games)] = directions
    return Played(scores, 1 << packed.ranks_of(final).max(axis=1), moves, squeezed(record))


def _legal_bits(boards: Boards, transposed: Boards) -> Array:
    """Give four bits for each board. Afterwards the tables know all its rows and columns."""
    bits: Array = tables.MOVABLE.take(packed.rows_of(boards)).view(np.uint32)
    bits |= tables.MOVABLE.take(packed.rows_of(transposed)).view(np.uint32) << 2
    bits |= bits >> 16
    bits |= bits >> 8
    bits &= 255
    is_new = bits >= UNKNOWN
    if is_new.any():
        tables.learn(packed.rows_and_columns(boards[is_new], transposed[is_new]))
        bits[is_new] = _legal_bits(boards[is_new], transposed[is_new])
    return bits.astype(np.int64)


def _slide(boards: Boards, transposed: Boards, directions: Array) -> tuple[Boards, Array]:
    """Give the boards after their slides, and the points."""
    vertical = -(directions >> 1).astype(U)  # all ones for up and down: faster than numpy.where
    lines = boards ^ (boards ^ transposed) & vertical
    table_half = np.repeat((directions & 1).astype(np.int64) * ROWS, 4)
    entries = packed.rows_of(lines) + table_half
    slid = tables.SLID.take(entries).view(U)
    points = packed.by_board(tables.POINTS.take(entries))
    return slid ^ (slid ^ packed.transpose(slid)) & vertical, points
