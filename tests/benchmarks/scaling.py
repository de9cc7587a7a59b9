"""Long games, many games, checks and hints: python -m tests.benchmarks.scaling"""

import json
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import nbformat

from widget2048 import Game, check, hint

from ..design import ROOT


def seconds(fn):
    start = time.perf_counter()
    fn()
    return time.perf_counter() - start


def cost(fn, repeats):
    """The best of three mean times, and the peak of memory in a further run."""
    best = min(sum(seconds(fn) for _ in range(repeats)) / repeats for _ in range(3))
    tracemalloc.start()
    fn()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return best, peak / 1e6


def play(moves):
    game, choice = Game(seed=1), random.Random(1).choice
    while moves:
        moves -= bool(game.move(choice(["left", "right", "up", "down"])))
        if game.over:
            game.restart()
    return game


def long_games(folder):
    costs = {"play": [], "save": [], "load": []}
    for moves in (10_000, 100_000):
        file = folder / f"{moves}.json"
        repeats = 100_000 // moves  # or the short run alone would fit into a quiet moment
        costs["play"].append(cost(partial(play, moves), repeats))
        costs["save"].append(cost(partial(play(moves).save, file), repeats))
        costs["load"].append(cost(partial(Game.load, file), repeats))
        print(f"{moves:,} moves: a file of {file.stat().st_size / 1000:.0f} kB")
    for what, ((t1, m1), (t2, m2)) in costs.items():
        print(
            f"{what}: {1000 * t1:.0f} -> {1000 * t2:.0f} ms ({t2 / t1:.1f}x), "
            f"{m1:.1f} -> {m2:.1f} MB ({m2 / m1:.1f}x)"
        )


def many_games():
    code = """import sys, time; from widget2048 import simulate, heuristic_bot
bot = {}
simulate(bot, 1); start = time.perf_counter()
simulate(bot, int(sys.argv[1]), four_chance=0.1, progress=False)
peak = next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]
print([time.perf_counter() - start, int(peak) / 1000])"""
    room = "heuristic_bot(lambda boards: (boards == 0).sum(axis=(1, 2)))"
    for bot, games in ('"random"', 10**4), ('"random"', 10**5), (room, 10**4), (room, 10**6):
        command = [sys.executable, "-c", code.format(bot), str(games)]
        runs = (subprocess.check_output(command) for _ in range(5 if games < 10**6 else 1))
        spent, megabytes = min(map(json.loads, runs))
        print(f"{bot}, {games:,} games: {spent:.2f} s, whole process {megabytes:.0f} MB")


def checks():
    names = {}
    exec("import random\nfrom widget2048 import *", names)
    for lesson in sorted((ROOT / "notebooks").glob("[2-5]*.ipynb")):
        for cell in nbformat.read(lesson, as_version=4).cells:
            if "### BEGIN SOLUTION" in cell.source:
                exec(cell.source, names)
    for exercise in ("remove_zeros", "merge", "slide", "points", "move", "spawn", "is_over"):
        assert check(names[exercise], exercise)
        spent = min(seconds(partial(check, names[exercise], exercise)) for _ in range(3))
        print(f"check of the lessons' {exercise}: {spent:.2f} s")


def hints():
    hint(Game())
    for size in (3, 5, 8, 16, 64):
        game, times = Game(size=size, seed=1), []
        while len(times) < 300 and not game.over:
            times.append(seconds(partial(hint, game)))
            game.move(hint(game))
        print(f"slowest of {len(times)} hints on {size} x {size}: {1000 * max(times):.0f} ms")


if __name__ == "__main__":
    hints()  # first, or one of them pays for collecting the long games' garbage
    with tempfile.TemporaryDirectory() as scratch:
        long_games(Path(scratch))
    many_games()
    checks()
