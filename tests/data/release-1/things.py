"""One thing of each public type. things.pickle holds these, as the first release pickled them."""

import widget2048
from widget2048 import Board, Game, check, explain, remove_zeros, simulate, slide


def raised_by(fn, *arguments):
    try:
        fn(*arguments)
    except Exception as error:
        return error


def things():
    game = Game(seed=1, goal=16, four_chance=0.1).play("LURD" * 3)
    game.restart()
    game.board = [[2, 2, 0], [0, 4, 4]]
    game.play("LUR").undo()
    own = Game([[2, 2, 0], [0, 4, 0]], seed=2, slide=remove_zeros).play("left")
    return {
        "board": Board([[2, 0], [4, 2048]]),
        "row": Board([[2, 0]])[0],
        "game": game,
        "game with its own slide": own,
        "history": game.history,
        "move": Game(seed=1).move("up"),
        "blocked move": Game([[2, 0]]).move("left"),
        "move that left the rules": own.history[0],
        "explanation": explain([[2, 2], [2, 0]], "down"),
        "passed": check(slide, lengths=[2]),
        "failed": check(remove_zeros, lengths=[4]),
        "failed with an error": check(lambda row: row[9], lengths=[2]),
        "failed with input": check(lambda row: input(), lengths=[2]),
        "results": simulate("corner", 3, seed=1),
        "results of a function": simulate(lambda board: board.legal_moves[0], 2, size=3),
        "off the board": raised_by(Board([[2]]).with_tile, 5, 5, 2),
        "bad slide": raised_by(Game([[2, 0]], slide=len).move, "left"),
        "bad bot": raised_by(simulate, len, 1),
        "functions": [
            getattr(widget2048, name)
            for name in ("check", "explain", "hint", "merge", "simulate", "slide", "watch")
        ],
    }
