import copy
import pickle
import subprocess
import sys
import threading
from collections import Counter

import pandas
import pytest
from hypothesis import given

import widget2048
from widget2048 import Game
from widget2048.model.game import snapshot_of
from widget2048.model.scoreboard import game_text
from widget2048.model.spawns import random_bits

from ..examples import cell_text, directions, facts, games, seeds


def test_the_generator_is_splitmix64():
    known = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [random_bits(1234567, number) for number in range(3)] == known


def test_a_seed_gives_this_game_for_ever():
    game = Game(seed=2048)
    assert game.board == [[0, 0, 2, 0], [2, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
    while not game.over:
        game.play("LDRU")
    assert cell_text(game) == (
        "Score 4892, best 4892, 265 moves, game over\n"
        "  2   4   8   2\n"
        "  8 128   2   4\n"
        "  2   8  32  16\n"
        "  4 512  64   4"
    )
    game.restart()
    assert (game.seed, game.board.to_list()) == (
        3649150029057226,
        [[0, 0, 2, 0], [0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
    )
    assert Game(seed=7, size=(2, 3), four_chance=0.1).play("LDRU").board == [[2, 2, 4], [0, 4, 0]]


def test_spawns_are_uniform_and_follow_four_chance():
    board = [[0, 8], [0, 0]]
    spawned = [Game(board, seed=s, four_chance=0.1).move("left").spawned for s in range(3000)]
    places = Counter(spawn[:2] for spawn in spawned)
    assert sorted(places) == [(0, 1), (1, 0), (1, 1)]
    assert all(900 < count < 1100 for count in places.values())
    assert 240 < sum(spawn[2] == 4 for spawn in spawned) < 360


@given(seeds)
def test_a_game_starts_with_two_tiles(seed):
    assert len(Game(seed=seed).board.empty_cells) == 14
    assert Game(seed=seed, four_chance=0).board.max_tile == 2
    assert sum(map(sum, Game(seed=seed, four_chance=1).board)) == 8
    assert Game(seed=seed, size=1).over


def test_a_blocked_move_uses_no_randomness():
    plain, blocked = Game([[2, 0, 0, 0]], seed=5), Game([[2, 0, 0, 0]], seed=5)
    assert not blocked.move("left")
    assert facts(blocked.play("right")) == facts(plain.play("right"))


@given(games(), directions)
def test_undo_rewinds_everything_but_best(game, direction):
    board, score, history = game.board, game.score, game.history
    if move := game.move(direction):
        after = facts(game)
        assert game.history[-1] == move
        assert game.undo()
        assert (game.board, game.score, game.history) == (board, score, history)
        assert game.redo()
        assert facts(game) == after
        game.undo()
        assert game.move(direction) == move
        assert not game.redo()
    assert game.best >= game.score


def test_restarts_and_assigned_boards_can_be_undone():
    game = Game(seed=1).play("LURD" * 3)
    earlier = facts(game)
    game.restart()
    assert (game.score, game.best, game.history) == (0, earlier[1], [])
    game.restart()
    game.board = "2 2 2"
    assert game.board.shape == (1, 3)
    assert all(game.undo() for _ in range(3))
    assert facts(game) == earlier


def test_restart_returns_to_a_puzzle_but_not_to_an_opening():
    puzzle, opening = Game([[8, 8, 0]], spawn=False), Game([[8, 8, 0]])
    for game in (puzzle, opening):
        game.play("left").restart()
    assert puzzle.board == [[8, 8, 0]]
    assert opening.board.max_tile <= 4


def test_a_move_can_win_and_jam_at_once():
    game = Game([[8, 8]], goal=16)
    assert not game.won
    assert not game.over
    game.move("left")
    assert cell_text(game).startswith("Score 16, best 16, 1 move, won, game over\n")


def test_a_copy_goes_its_own_way():
    game, calls = Game(seed=1).play("left"), []
    game.subscribe(calls.append)
    twin = game.copy().play("up")
    assert (len(game.history), calls) == (1, [])
    assert facts(game.play("up")) == facts(twin)


class LoggedGame(Game):
    def __init__(self, player, **options):
        super().__init__(**options)
        self.player, self.log = player, []

    def move(self, direction):
        self.log.append(direction)
        return super().move(direction)

    def __repr__(self):
        return f"{self.player}: {super().__repr__()}"


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_subclass_survives_copies_and_display(clone):
    game = LoggedGame("first", seed=1).play("left")
    twin = clone(game).play("up")
    assert (type(twin), twin.log, game.log) == (LoggedGame, ["left", "up"], ["left"])
    for shown in (twin, widget2048.GameWidget(twin)):
        assert cell_text(shown) == f"first: {Game(seed=1).play('left up')!r}"


def test_a_snapshot_never_changes():
    game = Game(seed=1).play("left")
    snapshot, text = snapshot_of(game), repr(game)
    game.play("up right").restart()
    assert game_text(snapshot) == text
    with pytest.raises(AttributeError):
        snapshot.best = 0


def test_subscribers_hear_each_finished_change_once():
    game, seen = Game([[2, 0, 0]], seed=1), []
    unsubscribe = game.subscribe(lambda g: seen.append(g.board))
    game.move("left")
    move = game.move("right")
    assert seen == [move.after]
    game.undo(), game.undo(), game.redo(), game.restart()
    game.board = game.board
    game.board = [[4]]
    assert len(seen) == 5
    unsubscribe(), unsubscribe()
    game.undo()
    assert len(seen) == 5


def test_a_failing_subscriber_keeps_neither_the_move_nor_the_others_back():
    game, seen = Game(seed=1), []
    game.subscribe(lambda _: 1 / 0)
    game.subscribe(seen.append)
    with pytest.raises(ZeroDivisionError):
        game.move("up")
    assert (len(game.history), seen) == (1, [game])


def test_moves_from_two_threads_are_all_kept():
    game, made = Game(size=8, seed=1), []

    def play():
        made.extend(bool(game.move(direction)) for direction in ["left", "up", "right"] * 500)

    threads = [threading.Thread(target=play) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(game.history) == sum(made) > 2000


def test_a_move_is_frozen():
    with pytest.raises(AttributeError):
        Game().move("left").points = 8


@pytest.mark.parametrize(
    "arguments",
    [
        {"size": 0},
        {"size": 65},
        {"size": (4, 4, 4)},
        {"size": 4.5},
        {"size": 3, "board": [[2]]},
        {"seed": -1},
        {"seed": "1"},
        {"four_chance": 10},
        {"four_chance": float("nan")},
        {"goal": 1000},
        {"spawn": "no"},
        {"slide": [2, 0]},
    ],
)
def test_a_bad_argument_is_named(arguments):
    with pytest.raises((TypeError, ValueError), match=next(iter(arguments))):
        Game(**arguments)


def test_bad_input_changes_nothing():
    game = Game(seed=1).play("left")
    before = facts(game)
    for act in (
        lambda: game.move("sideways"),
        lambda: game.play("up right lfet"),
        lambda: game.restart(seed=-1),
        lambda: setattr(game, "board", [[3]]),
    ):
        with pytest.raises(ValueError, match=r"sideways|lfet|-1|3 at"):
            act()
        assert facts(game) == before


def test_unseeded_games_differ_unless_the_environment_pins_them(monkeypatch):
    assert len({Game().seed for _ in range(5)}) > 1
    monkeypatch.setenv("WIDGET2048_SEED", "7")
    code = "from widget2048 import Game; print(Game().seed, Game().seed, Game(seed=1).seed)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "7",
        "8",
        "1",
    ]


def test_playing_and_checking_load_no_large_library():
    code = """
import sys, widget2048 as w
print(w.Game("2 2").play("left"), w.explain([2, 2]), w.check(w.slide, lengths=[1]))
assert not {"numpy", "PIL", "ipywidgets", "ipycanvas", "anywidget"} & set(sys.modules)
w.hint
tables = sys.modules["widget2048.bots.tables"]
assert (tables.MOVABLE == tables.UNKNOWN).all()
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Passed" in done.stdout


def test_every_public_name_is_there_and_documented():
    assert len(dir(widget2048)) == 17
    assert all(">>>" in getattr(widget2048, name).__doc__ for name in dir(widget2048))


@given(games())
def test_a_move_knows_the_score_and_a_history_is_a_table(game):
    table = game.history.to_pandas()
    assert list(table) == ["direction", "points", "score", "max_tile", "empty_cells"]
    score = 0
    for move, row in zip(game.history, table.itertuples(index=False), strict=True):
        score += move.points
        after = move.after
        assert row == (move.direction, move.points, score, after.max_tile, len(after.empty_cells))
        assert pickle.loads(pickle.dumps(move)).score == score
    assert game.copy().move("left").score >= score == game.score


def test_a_history_that_is_taken_for_a_table_says_what_to_write():
    with pytest.raises(AttributeError, match=r"history\.to_pandas\(\)"):
        pandas.DataFrame(Game(seed=1).play("LU").history)


def test_a_game_plays_the_history_of_another():
    game = Game(seed=1).play("LURD" * 5)
    assert Game(seed=1).play(game.history).history == game.history
    assert Game(seed=1).play([*game.history[:2], "right"]).history == game.history[:3]


def test_a_history_is_listed_once_and_counts_from_either_end():
    game = Game(seed=1).play("LDRU" * 10)
    moves = list(game.history)
    assert game.history is game.history
    assert [game.history[i] for i in range(-len(moves), len(moves))] == moves * 2
    game.undo()
    assert game.history == moves[:-1]
