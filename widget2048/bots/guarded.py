"""The limits of a student's bot, and the words for what goes wrong in it."""

from contextlib import AbstractContextManager
from typing import Any

from ..guard.functions import name_of
from ..guard.limits import Limits
from ..guard.problems import Problem
from ..guard.pulse import Call, quick_calls
from ..guard.session import run

BOT_LIMITS = Limits(lines=50_000_000, seconds=10)  # for one move


class BotError(ValueError):
    """A student's bot did not give a move that can be played."""


def single_calls(fn: Any) -> Call:
    """Give a function that calls `fn` within the limits, and gives its value and its problem."""
    return lambda argument: run(fn, [argument], BOT_LIMITS)[:2]


def many_calls(fn: Any, spare_bytes: int = 0) -> AbstractContextManager[Call]:
    """Give the same for the length of a `with` block, in which it runs much faster."""
    return quick_calls(fn, BOT_LIMITS._replace(spare_bytes=spare_bytes))


def bot_error(bot: object, what: str) -> BotError:
    """`what` follows the bot's name. A name that says nothing is left out."""
    name = name_of(bot)
    if name == "bot" or not name.isidentifier():
        return BotError(f"The bot {what}")
    return BotError(f"The bot {name} {what}")


def words_on(problem: Problem) -> str:
    """Describe a problem. For a bot that is only slow, name the limit and the way round it."""
    if problem.kind not in ("endless", "sleep"):
        return problem.describe()
    return (
        f"{problem.describe()}\n"
        f"One move may take {BOT_LIMITS.seconds:g} seconds, or {BOT_LIMITS.lines:,} lines. "
        "Does each of its loops end? If it is slow only at first, as when Numba compiles, call it "
        "once yourself beforehand. If it always needs longer, play without limits:\n"
        "    while not game.over: game.move(bot(game.board))"
    )
