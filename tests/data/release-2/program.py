"""Uses what the second release added to the manual. program.txt is what it printed there."""

from widget2048 import GameCanvas, check, remove_zeros, watch


def show(thing):
    print(thing._repr_mimebundle_()[0]["text/plain"])


def rotate(rows):
    return [list(column) for column in zip(*rows[::-1], strict=True)]


def find(values, target):
    return values.index(target) if target in values else -1


def never(values, target):
    return -1


def pack(row):
    row[:] = remove_zeros(row)


show(check(rotate, rotate, inputs="boards", lengths=[2, 3]))
show(check(lambda rows: list(zip(*rows, strict=True)), "transpose"))
show(check(lambda row: row[::-1], lambda row: list(reversed(row)), inputs="rows", empty=None))
show(check(pack, "remove_zeros", in_place=True, lengths=[3], forbid=["pop", "sort"]))
searches = [([1, 3], target) for target in range(4)]
report = check(never, find, inputs=searches, hint=lambda *facts: str(facts))
failure = report.failure
print(report.score, failure.given, failure.expected, failure.got, failure.hint)
print(check(find, find, inputs=searches, forbid=["index", "bisect"]).score, report.to_image().mode)
stepper = watch(find, [1, 3], 3)
print(repr(stepper).splitlines()[0])
stepper.close()

keys = []
game = GameCanvas(
    lambda canvas: canvas.fill_rect(len(keys), 0, 9), keys.append, width=200, height=100
)
game.press("left", "w")
show(game)
print(keys, game.canvas.width)
game.close()
