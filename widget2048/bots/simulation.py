"""Let a bot play many games."""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from math import prod
from typing import NamedTuple

import numpy as np

from ..guard.functions import name_of
from ..guard.isolation import Seeded
from ..model.arguments import read_rules, read_size
from ..model.board import Board
from ..model.game import Game, snapshot_of
from ..model.spawns import GAMMA, random_bits, read_seed
from ..model.timeline import after_move, without_past
from ..reading.moves import DIRECTIONS
from ..values.arguments import true_or_false, whole_number
from . import batch, packed
from .choosers import Bot, Player, chooser_for, named_player, student_player
from .cores import on_all_cores, usable_cores
from .guarded import many_calls
from .heuristic import HeuristicBot, Judge
from .played import Played, PlayedSoFar, joined, one_played
from .progress import progress_bar
from .results import Results
from .tables import CannotPack

MAX_GAMES = 10_000_000
BATCH_GAMES = 10_000  # larger batches fall out of the processor's cache
PLAIN_GAMES = 200  # in step, where they cannot be packed
BYTES_PER_GAME = 80_000  # that a heuristic's arrays may take, such as the layers of a network
MOVES_REMEMBERED = 128  # then a state lets go of those before it, to free their memory
LONG_SECONDS = 2  # more work than this is worth starting other processes
PART_SECONDS = 0.2  # of the work that one of them gets at a time
SEARCH_SECONDS = 2.0  # about, for one game

_NUMBER_OF = {direction: number for number, direction in enumerate(DIRECTIONS)}

Keep = Callable[[Played], None]
Tick = Callable[..., object]  # moves the progress bar on; it may take the games that ended in step


def simulate(
    bot: Bot,
    games: int = 1000,
    *,
    seed: int = 0,
    size: int | tuple[int, int] = 4,
    four_chance: float = 0.5,
    progress: bool = True,
) -> Results:
    """Let a bot play many games to their ends. A long run of a named bot uses all the cores.

    Args:
        bot: A function from a `Board` to a direction, or a name. `"random"` plays any legal move.
            `"corner"` plays the first legal one of left, down, right, up. `"greedy"` plays the one
            that scores most at once, with ties as for `"corner"`. `"expectimax"` follows `hint`.
            The quickest function is one that `heuristic_bot` has made.
        games: How many to play.
        seed: It fixes all the games. With the same seed, each game of two bots has the same start.
        size: As for `Game`. Games grow very long with it, so keep to sides of 6 or less.
        four_chance: As for `Game`.
        progress: Whether a run of more than a second shows a progress bar.

    Returns:
        The results. After an Interrupt, they hold the games that were finished. Games that are
            played in step count only once all have ended, or the short ones would be too many.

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
    run = _Games(seed, shape, four_chance)
    played = PlayedSoFar()
    with progress_bar(games, true_or_false(progress, "progress")) as bar:

        def tick(ended: int = 0) -> None:
            bar.update(played.games + ended - bar.n)

        def keep(part: Played) -> None:
            played.add(part)
            tick()

        try:
            if isinstance(bot, str):
                _play_named(bot, games, run, keep, tick)
            elif isinstance(bot, HeuristicBot):
                _play_heuristic(bot, games, run, keep, tick)
            else:
                _play_students(bot, games, run, keep, tick)
        except KeyboardInterrupt:
            if not played.games:
                raise
    return Results(bot if isinstance(bot, str) else name_of(bot), games, played.whole(), run.game)


class _Games(NamedTuple):
    """What fixes all the games."""

    seed: int
    shape: tuple[int, int]
    four_chance: float

    def game(self, number: int) -> Game:
        seed = random_bits(self.seed, number)
        return Game(size=self.shape, seed=seed, four_chance=self.four_chance)

    def chance(self) -> Seeded:
        """Give the `with` block that makes a student's bot repeatable."""
        import_module("numpy.random")  # or its first game would find that unseeded
        return Seeded(self.seed)


def _play_students(
    bot: Callable[[Board], str], games: int, run: _Games, keep: Keep, tick: Tick
) -> None:
    """A student's bot may have side effects, so it stays in this process."""
    chance = run.chance()
    with chance, student_player(bot) as play:
        for number in range(games):
            game = run.game(number)
            chance.restart(game.seed)  # so a bot that uses chance is repeatable too
            keep(_one_game(play, game, tick))


def _play_heuristic(bot: HeuristicBot, games: int, run: _Games, keep: Keep, tick: Tick) -> None:
    """Play many games in step, so that each call of the student's function serves them all."""
    at_once = min(games, BATCH_GAMES if run.shape == (4, 4) else PLAIN_GAMES)
    with run.chance(), many_calls(bot.worth, BYTES_PER_GAME * at_once) as call:
        judge = Judge(bot, call)

        def choose(numbers: range, turn: batch.Turn) -> packed.Array:
            tick(len(numbers) - len(turn.boards))
            return judge.best_packed_moves(turn.boards)

        for start in range(0, games, at_once):
            numbers = range(start, min(games, start + at_once))
            played = _as_a_batch(partial(choose, numbers), run, numbers)
            keep(played or _in_step(judge, run, numbers, tick))


def _play_named(bot: str, games: int, run: _Games, keep: Keep, tick: Tick) -> None:
    """Play here for a start, and share the rest out among the cores if it would take long."""
    at_once = BATCH_GAMES if run.shape == (4, 4) and bot != "expectimax" else 1
    began = time.monotonic()
    done = 0
    # The search takes seconds for one game, so it does not wait to see that.
    seconds_each = SEARCH_SECONDS if bot == "expectimax" and prod(run.shape) >= 16 else 0.0
    while done < games:
        left = games - done
        if left > at_once and left * seconds_each > LONG_SECONDS and usable_cores() > 1:
            size = at_once * max(1, int(PART_SECONDS / (at_once * seconds_each)))
            parts = (range(start, min(games, start + size)) for start in range(done, games, size))
            on_all_cores(partial(_play_part, bot, run), parts, keep, tick)
            return
        numbers = range(done, min(games, done + at_once))
        keep(_play_part(bot, run, numbers, tick))
        done = numbers.stop
        if (spent := time.monotonic() - began) > PART_SECONDS:
            seconds_each = spent / done


def _play_part(bot: str, run: _Games, numbers: range, tick: Tick = lambda: None) -> Played:
    """Play some games of a named bot: on 4 x 4 as arrays of packed boards, or else one by one."""
    played = _as_a_batch(batch.BOTS[bot], run, numbers)
    return played or joined([_one_game(named_player(bot), run.game(n), tick) for n in numbers])


def _as_a_batch(
    choose: Callable[[batch.Turn], packed.Array], run: _Games, numbers: range
) -> Played | None:
    """Give None for games that cannot be packed, or that outgrow the packed form."""
    if run.shape != (4, 4):
        return None
    # The seeds of `run.game`, all at once.
    counted = np.arange(numbers.start, numbers.stop, dtype=np.uint64)
    seeds = packed.random_bits(counted * np.uint64(GAMMA) + np.uint64(run.seed), 0)
    try:
        played = batch.play(choose, seeds, run.four_chance)
    except CannotPack:
        return None
    # The arrays have their own code for new tiles. If someone changes spawns.py, it shows here.
    first = run.game(numbers.start).play(played.directions_of(0))
    if not first.over or (first.score, len(first.history)) != (played.scores[0], played.moves[0]):
        return None
    return played


def _one_game(play: Player, game: Game, tick: Tick) -> Played:
    """Play the states of an ordinary Game, one after the other."""
    state = snapshot_of(game).now
    directions = bytearray()
    while not state.over:
        state = play(state)
        directions.append(_NUMBER_OF[state.cause])
        if state.moves % MOVES_REMEMBERED == 0:
            state = without_past(state)
            tick()
    return one_played(state, directions)


def _in_step(judge: Judge, run: _Games, numbers: range, tick: Tick) -> Played:
    """Play the states of many ordinary Games, with a move in each in turn."""
    states = {number: snapshot_of(run.game(number)).now for number in numbers}
    directions = {number: bytearray() for number in numbers}
    running = [number for number in numbers if not states[number].over]
    while running:
        chosen = judge.best_moves([states[number].board for number in running])
        for number, way in zip(running, chosen.tolist(), strict=True):
            state = after_move(states[number], DIRECTIONS[way])
            if state.moves % MOVES_REMEMBERED == 0:
                state = without_past(state)
            states[number] = state
            directions[number].append(way)
        running = [number for number in running if not states[number].over]
        tick(len(numbers) - len(running))
    return joined([one_played(states[number], directions[number]) for number in numbers])
