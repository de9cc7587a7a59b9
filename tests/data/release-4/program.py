"""Uses what the fourth release added to the manual. program.txt is what it printed there."""

from widget2048 import Game, check, cost


def backwards(values):
    return values[::-1]


def by_hand(values):
    return [values[-1 - i] for i in range(len(values))]


def doubled(values):
    return [*values, *values]


print(check(by_hand, backwards, inputs="lists", forbid=["slice", "reverse", "reversed"]))
print(bool(check(backwards, by_hand, inputs="lists", forbid=["slice"])))
found = cost(doubled)
print(found.growth, found.memory)
game = Game(seed=4)
for direction in ["left", "up", "right", "down"] * 5:
    game.move(direction)
print(game)
print(game.history[-1].direction)
