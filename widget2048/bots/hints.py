"""The expectimax choice."""

import numpy as np

from ..model.game import Game
from ..model.sliding import Cells, Shape, cuts
from ..model.wording import brief
from . import packed, packed_search, plain_search
from .judgement import CHANCE_STEPS, lost_worth

# A search ends at the last whole level that fits its budget. So it takes about as long on any
# board, and sees furthest on crowded ones, where there are few spawns and most danger.
PACKED_BUDGET = 12_000  # boards
PLAIN_BUDGET = 6_000  # cells
MAX_DEPTH = 4


def hint(game: Game) -> str | None:
    """The move that expectimax likes best, or None if the game is over. It sees no coming tile.

    >>> hint(Game([[2, 4, 8], [4, 8, 0]])) in ("right", "down")
    True
    """
    if not isinstance(game, Game):
        raise TypeError(
            f"hint takes a Game, not {brief(game)}. For a board, write hint(Game(board)); "
            "as a bot, its name is 'expectimax'."
        )
    now = game._now
    return best_move(now.cells, now.setting.shape, now.setting.rules.four_chance)


def best_move(cells: Cells, shape: Shape, four_chance: float) -> str | None:
    choices = dict(plain_search.slides(cells, cuts(shape)))
    if len(choices) < 2:
        return next(iter(choices), None)
    boards = list(choices.values())
    outlook = MAX_DEPTH, round(four_chance * CHANCE_STEPS), lost_worth(cells)
    if shape == (4, 4) and sum(cells) + 4 * MAX_DEPTH < packed.TILE_SUM_LIMIT:
        numbers = np.array([packed.pack(board) for board in boards], dtype=np.uint64)
        worths: list[int] = packed_search.worths(numbers, PACKED_BUDGET, *outlook).tolist()
    else:
        budget = PLAIN_BUDGET // max(len(cells), 16)
        worths = plain_search.worths(boards, cuts(shape), budget, *outlook)
    return list(choices)[worths.index(max(worths))]
