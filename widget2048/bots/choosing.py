"""Bots for one game at a time: the named ones, and a student's function under guard."""

from collections.abc import Callable
from functools import partial

from ..model.board import Board, board_of
from ..model.guard import Guard, name_of
from ..model.sliding import can_slide, slide_cells
from ..model.spawning import draw
from ..model.timeline import State
from ..model.typed_moves import read_direction
from ..model.wording import brief
from .hints import best_move

Bot = str | Callable[[Board], str]
Chooser = Callable[[State], str]  # only asked while a move is left

CORNER_ORDER = ("left", "down", "right", "up")
RANDOM_STREAM = 0x5DEECE66D2048B07  # gives the random bot other numbers than the spawns
BOT_STEPS = 50_000_000
BOT_SECONDS = 10


class BotError(ValueError):
    """A student's bot gave no move that can be played."""


def _legal(state: State) -> list[str]:
    return [name for name, cut in state.setting.cuts.items() if can_slide(state.cells, cut)]


def _random(state: State) -> str:
    legal = _legal(state)
    return legal[(draw(state.setting.seed ^ RANDOM_STREAM, state.moves) >> 32) * len(legal) >> 32]


def _corner(state: State) -> str:
    return next(name for name in CORNER_ORDER if can_slide(state.cells, state.setting.cuts[name]))


def _greedy(state: State) -> str:
    legal = sorted(_legal(state), key=CORNER_ORDER.index)
    return max(legal, key=lambda name: slide_cells(state.cells, state.setting.cuts[name])[1])


def _expectimax(state: State) -> str:
    return str(best_move(state.cells, state.setting.shape, state.setting.rules.four_chance))


NAMED: dict[str, Chooser] = {
    "random": _random,
    "corner": _corner,
    "greedy": _greedy,
    "expectimax": _expectimax,
}


def chooser_for(bot: Bot) -> Chooser:
    if callable(bot):
        return partial(_ask, Guard(bot, BOT_STEPS, seconds=BOT_SECONDS))
    if isinstance(bot, str) and bot in NAMED:
        return NAMED[bot]
    raise (ValueError if isinstance(bot, str) else TypeError)(
        f"{brief(bot)} is no bot. Give a function from a board to a direction, "
        f"or one of {', '.join(map(repr, NAMED))}."
    )


def _ask(guard: Guard, state: State) -> str:
    board = board_of(state.cells, state.setting.shape)
    answer, mishap = guard.call(board)

    def complaint(what: str) -> BotError:
        return BotError(
            f"The bot {name_of(guard.fn)} {what}\nThis was the board at move {state.moves + 1} "
            f"of the game with seed {state.setting.seed}:\n{board}\n"
            f"Its legal moves are {board.legal_moves}."
        )

    if mishap:
        raise complaint(mishap.tell()) from (mishap.error if mishap.kind == "error" else None)
    try:
        direction = read_direction(answer)
    except (TypeError, ValueError) as error:
        raise complaint(f"returned {brief(answer)}. {error}") from None
    if not can_slide(state.cells, state.setting.cuts[direction]):
        raise complaint(f"chose {direction!r}, but that way is blocked: no tile would move.")
    return direction
