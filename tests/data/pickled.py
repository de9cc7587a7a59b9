"""The games and boards that each release's games.pickle holds."""

from widget2048 import Board, Game, remove_zeros


def things():
    game = Game(seed=1, goal=16, four_chance=0.1).play("LURD" * 3)
    game.restart()
    game.board = [[2, 2, 0], [0, 4, 4]]
    game.play("LUR").undo()
    own = Game([[2, 2, 0], [0, 4, 0]], seed=2, slide=remove_zeros).play("left")
    own.last = own.history[-1]  # the first release stored no such attribute
    return {"board": Board([[2, 0], [4, 2048]]), "game": game, "game with its own slide": own}
