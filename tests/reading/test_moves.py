from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from widget2048 import Game
from widget2048.reading.moves import read_moves

from ..examples import TYPED, directions

ERRORS = {
    "ddd": "down in LURD and right in WASD.*keys=",
    "0 1 2 3": "courses number the directions differently",
    "left lfet": "'lfet'.*Did you mean 'left'",
}


@pytest.mark.parametrize("case", TYPED["moves"], ids=lambda case: case["text"])
def test_example_moves(case):
    game = Game(seed=1, size=6)
    if "moves" in case:
        assert read_moves(case["text"], case.get("keys")) == case["moves"]
        played = game.play(case["text"], case.get("keys"))
        assert played.history == Game(seed=1, size=6).play(case["moves"]).history
    else:
        with pytest.raises(ValueError, match=ERRORS[case["text"]]):
            game.play(case["text"])
        assert game.history == []


@given(st.lists(directions), st.sampled_from(["", " ", ", ", "\n", "-", " -> "]))
def test_move_lists_round_trip(moves, between):
    arrows = dict(zip(["left", "up", "right", "down"], "←↑→↓", strict=True))
    wasd = dict(zip(arrows, "awds", strict=True))
    assert read_moves(between.join(moves).title()) == read_moves(str(moves)) == moves
    assert read_moves(between.join(arrows[move] for move in moves)) == moves
    assert read_moves(between.join(move[0] for move in moves), keys="LURD") == moves
    assert read_moves([wasd[move] for move in moves], keys="wasd") == moves


def test_one_move_in_any_spelling():
    for name in ("UP", " top ", "ArrowUp", "KeyW", "↑", "⬆️", "w", "U", np.str_("up")):
        assert repr(Game().move(name).direction) == "'up'"


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda game: game.move("d"), "ambiguous"),
        (lambda game: game.move(0), "ambiguous"),
        (lambda game: game.move("LU"), "not one direction"),
        (lambda game: game.move(None), "None"),
        (lambda game: game.play("left d"), "ambiguous"),
        (lambda game: game.play("lw"), "mix"),
        (lambda game: game.play("w", keys="lurd"), "'w'"),
        (lambda game: game.play("w", keys="vim"), "keys"),
        (lambda game: game.play(repeat("left")), "limit"),
        (lambda game: game.play("L" * 1_000_001), "limit"),
    ],
)
def test_bad_moves(act, message):
    with pytest.raises((TypeError, ValueError), match=message):
        act(Game())
