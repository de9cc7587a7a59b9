"""Bots for one game at a time: the named ones, and a student's function, within limits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..guard.functions import code_of, name_of
from ..guard.problems import Problem
from ..model.board import Board
from ..model.lines import can_slide
from ..model.spawns import random_bits
from ..model.timeline import State, after_move
from ..reading.moves import DIRECTIONS, read_direction
from ..values.text import brief
from .guarded import BotError, bot_error, many_calls, single_calls, words_on
from .heuristic import HeuristicBot, Judge
from .hints import hint_for
from .judgement import CORNER_ORDER

Bot = str | Callable[[Board], str]
Chooser = Callable[[State], str]  # never asked once the game is over
Player = Callable[[State], State]  # chooses, and makes the move

RANDOM_STREAM = 0x5DEECE66D2048B07  # gives the random bot other numbers than the spawns


def _random(state: State) -> str:
    """Choose as batch.py does with arrays: scale 32 random bits to an index."""
    legal = state.board.legal_moves
    chance = random_bits(state.start.seed ^ RANDOM_STREAM, state.moves) >> 32  # below 2 ** 32
    return legal[chance * len(legal) // 2**32]


def _corner(state: State) -> str:
    return next(way for way in CORNER_ORDER if can_slide(state.cells, state.lines[way]))


def _greedy(state: State) -> str:
    board = state.board
    legal = sorted(board.legal_moves, key=CORNER_ORDER.index)
    return max(legal, key=board.points)


def _expectimax(state: State) -> str:
    direction = hint_for(state)
    assert direction is not None, "the game is not over"
    return direction


NAMED: dict[str, Chooser] = {
    "random": _random,
    "corner": _corner,
    "greedy": _greedy,
    "expectimax": _expectimax,
}


def chooser_for(bot: Bot) -> Chooser:
    """Give a bot by its name, or a student's function that is run within limits."""
    if isinstance(bot, HeuristicBot):
        judge = Judge(bot, single_calls(bot.worth))
        return lambda state: judge.best_move(state.board)
    if callable(bot):
        call = single_calls(bot)
        return lambda state: _read_move(*call(state.board), bot, state)
    if isinstance(bot, str) and bot in NAMED:
        return NAMED[bot]
    message = (
        f"{brief(bot)} is not a bot. Give a function from a board to a direction, "
        f"or one of {', '.join(map(repr, NAMED))}."
    )
    if isinstance(bot, str):
        raise ValueError(message)
    raise TypeError(message)


@contextmanager
def student_player(bot: Callable[[Board], str]) -> Iterator[Player]:
    """Give a student's bot for the length of a `with` block, in which it runs much faster."""
    with many_calls(bot) as call:

        def play(state: State) -> State:
            answer, problem = call(state.board)
            if type(answer) is str and answer in DIRECTIONS:  # the usual case, at once
                after = after_move(state, answer)
                if after.moves > state.moves:
                    return after
            return after_move(state, _read_move(answer, problem, bot, state))

        yield play


def named_player(name: str) -> Player:
    choose = NAMED[name]
    return lambda state: after_move(state, choose(state))


def _read_move(answer: object, problem: Problem | None, bot: Bot, state: State) -> str:
    """Give the direction that a student's bot chose. Raises BotError if it cannot be played."""
    board = state.board

    def complaint(what: str) -> BotError:
        return bot_error(
            bot,
            f"{what}\nThis was the board at move {state.moves + 1} "
            f"of the game with seed {state.start.seed}:\n{board}\n"
            f"Its legal moves are {board.legal_moves}.",
        )

    if problem:
        raise complaint(words_on(problem) + _if_it_wants_a_stack(bot)) from problem.cause
    try:
        direction = read_direction(answer)
    except (TypeError, ValueError) as error:
        raise complaint(f"returned {brief(answer)}. {error}") from None
    if not can_slide(state.cells, state.lines[direction]):
        raise complaint(f"chose {direction!r}, but that way is blocked: no tile would move.")
    return direction


def _if_it_wants_a_stack(bot: Bot) -> str:
    """Go by the name of its parameter, which the manual and the lessons use for a stack."""
    code = code_of(bot)
    if code and code.co_varnames[: code.co_argcount] == ("boards",):
        return f"\nA bot gets one board. For a stack of them, write heuristic_bot({name_of(bot)})."
    return ""
