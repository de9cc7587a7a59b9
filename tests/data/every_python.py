"""Prints results that every Python must agree on, the one in a browser too. It draws nothing."""

import random
import tempfile
import warnings
from pathlib import Path
from time import sleep

from widget2048 import (
    Board,
    Game,
    check,
    cost,
    explain,
    heuristic_bot,
    hint,
    remove_zeros,
    simulate,
    slide,
)
from widget2048.teaching.checking.report import _text
from widget2048.teaching.stepping.recording.recorder import trace

warnings.simplefilter("error")


def double(row):
    return [2 * value for value in row]


def comprehensions(rows):
    new = [double(row) for row in rows]
    places = [(r, c) for r in range(len(new)) for c in range(len(new[r])) if not new[r][c]]
    r, c = random.choice(places)
    new[r][c] = max(value for row in LARGEST for value in row)
    return {row[0]: double(row) for row in new}


LARGEST = [[4]]


def too_far(row):
    return [row[i + 1] for i in range(len(row))]


def too_early(row):
    packed = [value for value in row if value != empty]  # noqa: F821
    empty = 0
    return packed, empty


def endless_comprehension(row):
    return [row.append(0) for _ in row]


def endless_around_one(row):
    while row:
        row = [value for value in row for _ in range(1)]


def recurses(row):
    return [recurses(row) for _ in range(2)]


def hides_its_recursion(row):
    try:
        recurses(row)
    except RecursionError:
        while True:
            pass


def picks_from_nothing(row):
    return random.choice([])


def sleeps(row):
    sleep(100)


def sorts(row):
    return [each.sort() or each for each in [list(row)]][0]  # noqa: RUF015


def text(report):
    return _text(report, with_message=False)


game = Game(seed=2**63 + 1).play("LURD" * 20)
with tempfile.TemporaryDirectory() as folder:
    game.save(Path(folder, "game.json"))
    print(Game.load(Path(folder, "game.json")))
print(Board("2,0\n0,4"), explain(game.history[-1]))
print([game.move(hint(game)) for _ in range(30)], hint(Game(seed=1, size=5)))
for bot in ("random", "corner", "greedy", lambda board: random.choice(board.legal_moves)):
    results = simulate(bot, 20, seed=3)
    print(results, results.scores.tolist(), results.game(7))

print(trace(comprehensions, ([[2, 0], [0, 0]],)).text())
for step in trace(comprehensions, ([[2, 0], [0, 0]],)).steps:
    calls = tuple(call.function for call in step.call.stack())
    print(step.line, calls, tuple(step.others), [(x.names, sorted(x.read)) for x in step.lists])
mistakes = [too_far, too_early, endless_comprehension, endless_around_one, recurses]
for fn in (*mistakes, hides_its_recursion, picks_from_nothing, sleeps, double):
    print(text(check(fn, lengths=[1])), trace(fn, ([2],)).text().splitlines()[:2])
print(text(check(slide, lengths=[3])), text(check(remove_zeros, lengths=[3])))
print(text(check(sorts, sorted, lengths=[2], forbid=["sort"])))


def merge_sort(values):
    if len(values) < 2:
        return values
    left, right = merge_sort(values[::2]), merge_sort(values[1::2])
    merged = [(left if left[0] < right[0] else right).pop(0) for _ in values if left and right]
    return merged + left + right


def distinct(values):
    return [value for i, value in enumerate(values) if value not in values[:i]]


print(cost(merge_sort, distinct, sum), cost(distinct).steps)


def room(boards):
    return (boards == 0).sum(axis=(1, 2))


for size in 4, (2, 3):
    results = simulate(heuristic_bot(room), 20, size=size, progress=False)
    print(results.scores.tolist(), results.game(19).score)
