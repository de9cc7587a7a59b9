"""Let a bot play many games."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from ..guard.functions import name_of
from ..model.arguments import read_rules, read_size
from ..model.game import Game, snapshot_of
from ..model.spawns import GAMMA, random_bits, read_seed
from ..model.timeline import after_move, without_past
from ..reading.moves import DIRECTIONS
from ..values.arguments import true_or_false, whole_number
from . import batch, packed
from .batch import Played
from .choosers import Bot, chooser_for, chooser_for_one_game
from .progress import progress_bar
from .results import Results

MAX_GAMES = 10_000_000
BATCH_GAMES = 10_000  # larger batches fall out of the processor's cache


def simulate(
    bot: Bot,
    games: int = 1000,
    *,
    seed: int = 0,
    size: int | tuple[int, int] = 4,
    four_chance: float = 0.5,
    progress: bool = True,
) -> Results:
    """Let a bot play many games to their ends.

    Args:
        bot: A function from a `Board` to a direction, or a name. `"random"` plays any legal move.
            `"corner"` plays the first legal one of left, down, right, up. `"greedy"` plays the one
            that scores most at once, with ties as for `"corner"`. `"expectimax"` follows `hint`.
        games: How many to play.
        seed: It fixes all the games. Two bots with the same seed meet the same new tiles.
        size: As for `Game`. Games grow very long with it, so keep to sides of 6 or less.
        four_chance: As for `Game`.
        progress: Whether a run of more than a second shows a progress bar.

    Returns:
        The results. After an Interrupt, they hold the games that were finished.

    Raises:
        TypeError: An argument has the wrong type.
        ValueError: An argument has a wrong value. Or the bot raised, never ended, or gave a move
            that is not possible: the message then shows the board.

    Examples:
        >>> results = simulate(lambda board: board.legal_moves[0], games=3)
        >>> results.game(2).score == int(results.scores[2])
        True
    """
    chooser_for(bot)  # raises for what is not a bot
    games = whole_number(games, "games", 1, MAX_GAMES)
    seed = read_seed(seed)
    shape = read_size(size)
    four_chance = read_rules(four_chance, 2048, True).four_chance
    new_game = partial(_new_game, seed, shape, four_chance)
    parts: list[Played] = []
    with progress_bar(games, true_or_false(progress, "progress")) as bar:
        if isinstance(bot, str) and shape == (4, 4):
            run = _in_batches(bot, games, seed, four_chance, new_game, bar)
        else:
            run = (_one_game(bot, new_game(number), bar) for number in range(games))
        try:
            for part in run:
                parts.append(part)
                bar.update(len(part.scores))
        except KeyboardInterrupt:
            if not parts:
                raise
    played = Played(*map(np.concatenate, zip(*parts, strict=True)))
    return Results(bot if isinstance(bot, str) else name_of(bot), games, played, new_game)


def _new_game(seed: int, shape: tuple[int, int], four_chance: float, number: int) -> Game:
    return Game(size=shape, seed=random_bits(seed, number), four_chance=four_chance)


def _one_game(bot: Bot, game: Game, bar: Any) -> Played:
    """Play one game on the plain path: the states of an ordinary Game, one after the other."""
    state = snapshot_of(game).now
    directions = bytearray()
    with chooser_for_one_game(bot, game.seed) as choose:
        while not state.over:
            move, state = after_move(state, choose(state))
            directions.append(DIRECTIONS.index(move.direction))
            if state.moves % 256 == 0:
                state = without_past(state)
                bar.update(0)
    totals = (np.array([n], np.int64) for n in (state.score, state.board.max_tile, state.moves))
    return Played._make([*totals, np.frombuffer(directions, dtype=np.uint8)])


def _in_batches(
    bot: str, games: int, seed: int, four_chance: float, new_game: Callable[[int], Game], bar: Any
) -> Iterator[Played]:
    """Play games on the quick path, as arrays of packed boards."""
    at_once = 1 if bot == "expectimax" else BATCH_GAMES
    for start in range(0, games, at_once):
        numbers = np.arange(start, min(games, start + at_once), dtype=np.uint64)
        # The seeds of _new_game, all at once.
        seeds = packed.random_bits(numbers * np.uint64(GAMMA) + np.uint64(seed), 0)
        played = batch.play(bot, seeds, four_chance)
        if played.moves.max() < batch.MAX_MOVES:
            yield played
        else:  # a game outgrew the packed form
            yield from (_one_game(bot, new_game(n), bar) for n in numbers.tolist())
