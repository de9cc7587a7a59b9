"""Random play beside other 2048s, on one core: python -m tests.benchmarks.peers

Needs the `peers` extra. Each rate counts the moves that changed a board.
"""

import os
import random
import time
from statistics import median

if hasattr(os, "sched_setaffinity"):  # before any library starts its threads
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import gymnasium
import jax
import pgx
import pyspiel

from widget2048 import Game, simulate

ROUNDS = 7
BATCH = 10_000


def one_game_at_a_time(seed):
    moves, chance, directions = 0, random.random, ["left", "right", "up", "down"]
    for number in range(300):
        game = Game(seed=1000 * seed + number, four_chance=0.1)
        while not game.over:
            game.move(directions[int(chance() * 4)])
        moves += len(game.history)
    return moves


def gymnasium_2048(seed):
    moves, chance = 0, random.random
    env = gymnasium.make("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0").unwrapped
    for number in range(30):
        env.reset(seed=1000 * seed + number)
        over = False
        while not over:
            _, _, over, _, info = env.step(int(chance() * 4))
            moves += bool(info["is_legal"])
    return moves


def open_spiel(_):
    """A spawn always follows a move, so this never asks whose turn it is."""
    moves, chance = 0, random.random
    game = pyspiel.load_game("2048", {"max_tile": 131072})
    for _ in range(300):
        state = game.new_initial_state()
        legal, apply = state.legal_actions, state.apply_action
        for _ in range(2):
            places = legal()
            apply(places[int(chance() * (len(places) // 2)) * 2 + (chance() < 0.1)])
        while actions := legal():
            apply(actions[int(chance() * len(actions))])
            moves += 1
            # These are a (2, 4) pair for each free cell, or one that adds no tile.
            places = legal()
            pair = int(chance() * (len(places) // 2)) * 2
            apply(places[pair + (chance() < 0.1 and len(places) > 1)])
    return moves


def batch(seed):
    return int(simulate("random", BATCH, seed=seed, four_chance=0.1, progress=False).moves.sum())


@jax.jit
def _pgx_games(key):
    env = pgx.make("2048")

    def step(carry):
        state, key, moves = carry
        key, for_choice, for_spawn = jax.random.split(key, 3)
        actions = jax.random.categorical(for_choice, jax.numpy.log(state.legal_action_mask))
        moves += (~state.terminated).sum()
        return jax.vmap(env.step)(state, actions, jax.random.split(for_spawn, BATCH)), key, moves

    start = jax.vmap(env.init)(jax.random.split(key, BATCH)), key, 0
    return jax.lax.while_loop(lambda carry: ~carry[0].terminated.all(), step, start)[2]


def pgx_batch(seed):
    return int(_pgx_games(jax.random.PRNGKey(seed)))


if __name__ == "__main__":
    rates = {fn: [] for fn in (one_game_at_a_time, gymnasium_2048, open_spiel, batch, pgx_batch)}
    for seed in range(ROUNDS + 1):
        for fn, found in rates.items():
            start = time.perf_counter()
            moves = fn(seed)
            if seed:  # the first round compiles pgx, and builds our table
                found.append(moves / (time.perf_counter() - start))
    for fn, found in rates.items():
        print(f"{fn.__name__}: {median(found):,.0f} moves a second")
    pairs = (
        (one_game_at_a_time, gymnasium_2048),
        (one_game_at_a_time, open_spiel),
        (batch, pgx_batch),
    )
    for ours, peer in pairs:
        ratio = median(a / b for a, b in zip(rates[ours], rates[peer], strict=True))
        print(f"{ours.__name__} / {peer.__name__}: {ratio:.2f}x")
