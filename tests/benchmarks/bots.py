"""`simulate` beside a plain loop, and on all cores: python -m tests.benchmarks.bots"""

import time
from statistics import median
from unittest.mock import patch

from widget2048 import Game, simulate
from widget2048.bots import simulation
from widget2048.model.spawns import random_bits

ROUNDS = 5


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
    all_cores()
