"""Uses what the fifth release added to the manual. program.txt is what it printed there."""

import ipywidgets

from widget2048 import Game, GameWidget, simulate

widget = GameWidget(Game(seed=5), width=300)
scores = []
widget.observe(lambda change: scores.append(change.new), "score")
widget.press(*["left", "down", "right", "down"] * 4)
print(scores, widget.last_move.score, widget.total_moves)

slider = ipywidgets.IntSlider(max=widget.total_moves)
ipywidgets.link((widget, "move_number"), (slider, "value"))
slider.value = 6
print(widget.game)

replay = GameWidget(widget.game.copy(), controls="replay")
replay.press("end", "left")
print(replay.move_number, replay.board)
print(Game(seed=5).play(replay.game.history).board == replay.board)
print(replay.game.history.to_pandas().score.tolist())
for bot in "random", "corner", "greedy":
    print(simulate(bot, 20, seed=5).to_pandas().score.tolist())
