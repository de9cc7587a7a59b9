"""Print each bot's scores under `simulate`, and in a plain loop. steps.py may have been changed."""

import json

from widget2048 import Game, explain, heuristic_bot, hint, simulate
from widget2048.bots import choosers, hints, simulation
from widget2048.model.game import snapshot_of

hints.PACKED_BUDGET = 40
hints.PLAIN_BUDGET = 40 * 16  # cells, for as many boards
simulation.usable_cores = lambda: 1
BOTS = {name: name for name in choosers.NAMED}
BOTS["room"] = heuristic_bot(lambda boards: (boards == 0).sum(axis=(1, 2)))


def in_a_loop(bot, seed):
    choose = choosers.chooser_for(bot)
    game = Game(seed=seed)
    while not game.over:
        assert hint(game) in game.board.legal_moves
        game.move(choose(snapshot_of(game).now))
    return game.score


row = [2, 2, 4, 4, 8, 8]
assert explain(row).points == Game([row]).move("left").points
scores = {}
for name, bot in BOTS.items():
    results = simulate(bot, 1 if name == "expectimax" else 4, progress=False)
    seeds = [results.game(number).seed for number in range(len(results.scores))]
    scores[name] = results.scores.tolist(), [in_a_loop(bot, seed) for seed in seeds]
print(json.dumps(scores))
