"""How often the hints reach 2048: python -m tests.benchmarks.strength [FOUR_CHANCE]"""

import sys
from math import sqrt

from widget2048 import Game, hint

SEEDS = range(2_000_000, 2_001_000)  # keep these out of any tuning
Z = 1.96


def wins(seed, four_chance):
    game = Game(seed=seed, four_chance=four_chance)
    while not (game.won or game.over):
        game.move(hint(game))
    return game.won


def wilson_interval(won, games):
    middle = (won + Z**2 / 2) / (games + Z**2)
    reach = Z * sqrt(won * (games - won) / games + Z**2 / 4) / (games + Z**2)
    return middle - reach, middle + reach


if __name__ == "__main__":
    chance = float(sys.argv[1]) if sys.argv[1:] else 0.5
    won = 0
    for games, seed in enumerate(SEEDS, 1):
        won += wins(seed, chance)
        if games % 100 == 0:
            low, high = wilson_interval(won, games)
            print(f"{won} of {games} reach 2048, 95% interval {low:.1%} to {high:.1%}", flush=True)
