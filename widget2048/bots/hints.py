"""The expectimax choice."""

from contextlib import suppress

import numpy as np

from ..model.game import Game, snapshot_of
from ..model.lines import Cells, Shape, lines_of
from ..model.timeline import State
from ..values.text import brief
from . import packed, packed_search, plain_search
from .judgement import CHANCE_PARTS, lost_worth
from .tables import CannotPack

# A search ends at the last whole level that fits its budget. So it takes about as long on any
# board, and sees furthest on crowded ones, where there are few spawns and most danger.
PACKED_BUDGET = 12_000  # boards
PLAIN_BUDGET = 6_000  # cells
MAX_DEPTH = 4


def hint(game: Game) -> str | None:
    """Give the move that a search likes best, or `None` if the game is over.

    The search averages over every possible new tile, and never looks at the seed.

    Args:
        game: The game, which stays as it is. For a board, write `hint(Game(board))`.

    Raises:
        TypeError: `game` is not a `Game`.

    Examples:
        >>> hint(Game([[2, 4, 8], [4, 8, 0]])) in ("right", "down")
        True
    """
    if not isinstance(game, Game):
        raise TypeError(
            f"hint takes a Game, not {brief(game)}. For a board, write hint(Game(board)); "
            "as a bot, its name is 'expectimax'."
        )
    return hint_for(snapshot_of(game).now)


def hint_for(state: State) -> str | None:
    return best_move(state.cells, state.shape, state.start.rules.four_chance)


def best_move(cells: Cells, shape: Shape, four_chance: float) -> str | None:
    choices = dict(plain_search.slides(cells, lines_of(shape)))
    if len(choices) < 2:
        return next(iter(choices), None)
    boards = list(choices.values())
    fours = round(four_chance * CHANCE_PARTS)
    lost = lost_worth(cells)
    worths = []
    if shape == (4, 4):
        with suppress(CannotPack):
            numbers = np.array([packed.pack(board) for board in boards], dtype=np.uint64)
            worths = packed_search.worths(numbers, PACKED_BUDGET, MAX_DEPTH, fours, lost).tolist()
    if not worths:
        budget = PLAIN_BUDGET // max(len(cells), 16)
        worths = plain_search.worths(boards, lines_of(shape), budget, MAX_DEPTH, fours, lost)
    best: int = worths.index(max(worths))
    return list(choices)[best]
