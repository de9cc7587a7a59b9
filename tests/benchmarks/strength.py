"""How often the hints reach 2048: python -m tests.benchmarks.strength"""

from widget2048 import Game, hint

SEEDS = range(1_000_000, 1_000_200)  # keep these out of any tuning


def wins(seed, four_chance):
    game = Game(seed=seed, four_chance=four_chance)
    while not (game.won or game.over):
        game.move(hint(game))
    return game.won


if __name__ == "__main__":
    for chance in (0.5, 0.1):
        won = sum(wins(seed, chance) for seed in SEEDS)
        print(f"four_chance={chance}: {won} of {len(SEEDS)} games reach 2048", flush=True)
