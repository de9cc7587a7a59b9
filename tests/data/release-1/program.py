"""Uses what the first release's manual shows. program.txt is what it printed there."""

import copy
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from widget2048 import (
    Board,
    Game,
    GameWidget,
    Move,
    Report,
    Results,
    check,
    explain,
    hint,
    merge,
    remove_zeros,
    simulate,
    slide,
    watch,
)


def show(thing):
    print(thing._repr_mimebundle_()[0]["text/plain"])


def twice(row):
    return slide(slide(row))


def pack(row):
    row.sort(key=lambda value: value is None)


print(remove_zeros(row=[2, 0, 2, 4]), merge(row=(2, 2, 4, 0)), slide(row=np.array([2, 0, 2, 4])))

board = Board("2 . 4 / 2 8 .")
show(board)
print(repr(board), board.shape, board.max_tile, board.empty_cells, board.legal_moves)
print(board[1][1], board[0, 2], board[:, 0], board[1:], list(board), len(board), 8 in board)
print(board.slide(direction="up").to_list(), board.with_tile(r=0, c=1, value=16).to_list())
print(board.to_image().size, np.asarray(board).tolist(), board == [[2, 0, 4], [2, 8, 0]])
print({board: "found"}[Board(board)], copy.copy(board) == copy.deepcopy(board))

game = Game(board=None, size=(3, 4), seed=7, four_chance=0.1, goal=16, spawn=True, slide=None)
unsubscribe = game.subscribe(fn=lambda game: print("heard", game.score))
move = game.move(direction="down")
unsubscribe()
print(isinstance(move, Move), bool(move), repr(move), move.direction, move.points, move.spawned)
print(move.before.to_list(), move.after.to_list(), move.paths, move == game.history[-1])
print(len({move, game.history[0]}), copy.deepcopy(move) == move)
show(move)
show(game.play(moves="wasd" * 5, keys="wasd"))
print(game.score, game.best, game.won, game.over, game.seed, game.history, len(game.history))
print(game.undo(), game.redo(), game.redo(), hint(game=game))
game.board = [[2, 2], [4, 0]]
show(game.copy().play("left up"))
game.restart()
show(game)
game.restart(seed=3)
with tempfile.TemporaryDirectory() as folder:
    game.save(path=Path(folder, "game.json"))
    print(Path(folder, "game.json").read_text())
    show(Game.load(path=Path(folder, "game.json")))
    show(pickle.loads(pickle.dumps(game)).play("down"))

    widget = GameWidget(game=Game(seed=1), width=300, animate=False, autosave=f"{folder}/a.json")
    widget.press("left", "ArrowUp", "d", "u", "r", "h", "enter")
    show(widget)
    print(type(widget.canvas).__name__, widget.game.board == Game.load(f"{folder}/a.json").board)
    widget.autoplay(bot="corner")
    widget.stop()
    widget.close()

    for flags in ([f"{folder}/notebooks"], [f"{folder}/solutions", "--solutions"]):
        subprocess.check_output([sys.executable, "-m", "widget2048", *flags, "--no-launch"])
    print(Path(folder, "notebooks/5-homework.ipynb").exists())

show(Game([[2, 2, 4, 0]], spawn=False, slide=twice).play("left"))

explanation = explain([[2, 2], [2, 0]], direction="down")
print(explanation.direction, explanation.points)
print([(stage.name, stage.rows, stage.merged, stage.points) for stage in explanation.stages])

print(repr(watch(twice, [2, 2, 4])).splitlines()[0])

show(check(fn=slide, exercise="slide", lengths=[4], empty=0, in_place=False))
show(check(pack, "remove_zeros", empty=None, in_place=True))
show(check(merge, "merge"))
show(check(lambda row: Game([[*row, 0]], spawn=False).move("left").points, "points", lengths=[3]))
show(check(lambda rows, direction: Board(rows).slide(direction), "move", lengths=[2]))
show(check(lambda rows: Game(rows).over, "is_over", lengths=[3]))
print(bool(check(lambda rows: rows, "spawn", lengths=[2])))
report = check(twice)
failure = report.failure
print(isinstance(report, Report), bool(report), round(report.score, 6))
print(failure.given, failure.expected, failure.got, failure.direction, type(failure.hint))

for bot in ("random", "corner", "greedy", lambda board: board.legal_moves[-1]):
    results = simulate(bot=bot, games=3, seed=5, size=4, four_chance=0.1, progress=False)
    print(results.scores.tolist(), results.max_tiles.tolist(), results.moves.tolist())
show(results.game(i=1))
print(isinstance(results, Results), results.plot(ax=None).get_xlabel())
print(simulate("expectimax", 1, size=(2, 3)).game(0).over)
