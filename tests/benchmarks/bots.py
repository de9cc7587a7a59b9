"""`simulate` beside a plain loop, and on all cores: python -m tests.benchmarks.bots"""

import time
from itertools import chain
from operator import mul
from statistics import median
from unittest.mock import patch

import numpy as np

from widget2048 import Game, heuristic_bot, simulate
from widget2048.bots import simulation
from widget2048.model.spawns import random_bits

ROUNDS = 15


def first_legal(board):
    return board.legal_moves[0]


def room_after_two_moves(board):
    def room(direction):
        after = board.slide(direction)
        return max(len(after.slide(second).empty_cells) for second in ["left", "down"])

    return max(board.legal_moves, key=room)


def heavy_corner(board):
    best, most = None, -1
    for direction in board.legal_moves:
        after = board.slide(direction)
        weight = 0
        for r in range(4):
            for c in range(4):
                weight += after[r][c] * (r + c)
        if weight > most:
            best, most = direction, weight
    return best


def fewest_tiles(board):
    def tiles(direction):
        return sum(1 for row in board.slide(direction).to_list() for value in row if value)

    return min(board.legal_moves, key=tiles)


def plain_loop(bot, games):
    scores = []
    for number in range(games):
        game = Game(seed=random_bits(0, number))
        while not game.over:
            game.move(bot(game.board))
        scores.append(game.score)
    return scores


def simulated(bot, games, **options):
    return simulate(bot, games, progress=False, **options).scores.tolist()


def timed(fn, *arguments, **options):
    start = time.perf_counter()
    result = fn(*arguments, **options)
    return time.perf_counter() - start, result


def own_bots():
    for bot in first_legal, room_after_two_moves, heavy_corner, fewest_tiles:
        ratios = []
        for _ in range(ROUNDS):
            plain, expected = timed(plain_loop, bot, 60)
            ours, scores = timed(simulated, bot, 60)
            assert scores == expected
            ratios.append(ours / plain)
        print(f"{bot.__name__}: {median(ratios):.2f} times as long as a plain loop")


# Three heuristics, each as array code and in plain Python.

SNAKE = [[4, 3, 2, 1], [5, 6, 7, 8], [12, 11, 10, 9], [13, 14, 15, 16]]
FLAT_SNAKE = [weight for row in SNAKE for weight in row]


def snake(boards):
    return (boards * SNAKE).sum(axis=(1, 2))


def plain_snake(rows):
    return sum(map(mul, chain.from_iterable(rows), FLAT_SNAKE))


def smooth(boards):
    across = abs(np.diff(boards, axis=2)).sum(axis=(1, 2))
    down = abs(np.diff(boards, axis=1)).sum(axis=(1, 2))
    return -across - down


def plain_smooth(rows):
    total = 0
    for a, b, c, d in [*rows, *zip(*rows, strict=True)]:
        total -= abs(a - b) + abs(b - c) + abs(c - d)
    return total


def cornered(boards):
    is_in_the_corner = boards[:, 3, 0] == boards.max(axis=(1, 2))
    return 5 * is_in_the_corner + np.count_nonzero(boards == 0, axis=(1, 2))


def plain_cornered(rows):
    cells = list(chain.from_iterable(rows))
    return 5 * (rows[3][0] == max(cells)) + cells.count(0)


def as_a_plain_bot(worth):
    def bot(board):
        legal = board.legal_moves
        in_order = [way for way in ("left", "down", "right", "up") if way in legal]
        return max(in_order, key=lambda way: worth(board.slide(way).to_list()))

    return bot


def heuristics():
    """A plain loop's rate does not depend on its games, so it plays 100 in each round."""
    simulate(heuristic_bot(snake), 1)  # builds the tables
    for worth, plain in (snake, plain_snake), (smooth, plain_smooth), (cornered, plain_cornered):
        for games in 100, 10_000, 100_000:
            rates, ratios = [], []
            for _ in range(3):
                slow, expected = timed(plain_loop, as_a_plain_bot(plain), 100)
                quick, results = timed(simulate, heuristic_bot(worth), games, progress=False)
                assert results.scores[:100].tolist() == expected
                rates.append(results.moves.sum() / quick)
                ratios.append(rates[-1] / (results.moves[:100].sum() / slow))
            name = f"{worth.__name__}, {games:,} games"
            print(f"{name}: {median(rates):,.0f} moves a second, {median(ratios):.1f}x")


def all_cores():
    for bot, games, size in ("expectimax", 10, 4), ("corner", 3000, 5), ("corner", 20_000, 5):
        shared, scores = timed(simulated, bot, games, size=size)
        with patch.object(simulation, "usable_cores", lambda: 1):
            alone, expected = timed(simulated, bot, games, size=size)
        assert scores == expected
        print(
            f"{bot}, {games} games of side {size}: {shared:.1f} s, {alone / shared:.2f}x one core"
        )


if __name__ == "__main__":
    own_bots()
    heuristics()
    all_cores()
