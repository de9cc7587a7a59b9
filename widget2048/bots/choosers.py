"""Bots for one game at a time: the named ones, and a student's function under guard."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from ..guard.functions import name_of
from ..guard.guard import Guard
from ..model.board import Board, cells_of
from ..model.lines import can_slide, lines_of, slide_cells
from ..model.spawns import random_bits
from ..model.timeline import State
from ..reading.moves import read_direction
from ..values.text import brief
from .hints import hint_for

Bot = str | Callable[[Board], str]
Chooser = Callable[[State], str]  # only asked while a move is left

CORNER_ORDER = ("left", "down", "right", "up")
RANDOM_STREAM = 0x5DEECE66D2048B07  # gives the random bot other numbers than the spawns
BOT_STEPS = 50_000_000
BOT_SECONDS = 10


class BotError(ValueError):
    """A student's bot did not give a move that can be played."""


def _random(state: State) -> str:
    legal = state.board.legal_moves
    bits = random_bits(state.start.seed ^ RANDOM_STREAM, state.moves)
    return legal[(bits >> 32) * len(legal) >> 32]


def _corner(state: State) -> str:
    cells, lines = cells_of(state.board), lines_of(state.board.shape)
    return next(direction for direction in CORNER_ORDER if can_slide(cells, lines[direction]))


def _greedy(state: State) -> str:
    cells, lines = cells_of(state.board), lines_of(state.board.shape)
    legal = sorted(state.board.legal_moves, key=CORNER_ORDER.index)
    return max(legal, key=lambda direction: slide_cells(cells, lines[direction])[1])


def _expectimax(state: State) -> str:
    return str(hint_for(state))


NAMED: dict[str, Chooser] = {
    "random": _random,
    "corner": _corner,
    "greedy": _greedy,
    "expectimax": _expectimax,
}


def chooser_for(bot: Bot) -> Chooser:
    if callable(bot):
        return _OwnBot(bot)
    if isinstance(bot, str) and bot in NAMED:
        return NAMED[bot]
    raise (ValueError if isinstance(bot, str) else TypeError)(
        f"{brief(bot)} is not a bot. Give a function from a board to a direction, "
        f"or one of {', '.join(map(repr, NAMED))}."
    )


def one_game_of(choose: Chooser, seed: int) -> AbstractContextManager[None]:
    """A `with` block in which a student's random bot is repeatable too."""
    return choose.guard.session(seed=seed) if isinstance(choose, _OwnBot) else nullcontext()


class _OwnBot:
    def __init__(self, fn: Callable[[Board], str]) -> None:
        self.guard = Guard(fn, BOT_STEPS, seconds=BOT_SECONDS)

    def __call__(self, state: State) -> str:
        return _ask(self.guard, state)


def _ask(guard: Guard, state: State) -> str:
    board = state.board
    answer, mishap = guard.call(board)

    def complaint(what: str) -> BotError:
        return BotError(
            f"The bot {name_of(guard.fn)} {what}\nThis was the board at move {state.moves + 1} "
            f"of the game with seed {state.start.seed}:\n{board}\n"
            f"Its legal moves are {board.legal_moves}."
        )

    if mishap:
        raise complaint(mishap.tell()) from (mishap.error if mishap.kind == "error" else None)
    try:
        direction = read_direction(answer)
    except (TypeError, ValueError) as error:
        raise complaint(f"returned {brief(answer)}. {error}") from None
    if not can_slide(cells_of(board), lines_of(board.shape)[direction]):
        raise complaint(f"chose {direction!r}, but that way is blocked: no tile would move.")
    return direction
