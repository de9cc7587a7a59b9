import numpy as np
import pytest
from hypothesis import given

from widget2048 import Board, Game, merge, remove_zeros, simulate, slide

from ..examples import MOVES, boards, directions, rows


def test_the_three_steps():
    assert remove_zeros([2, 0, 2, 4]) == [2, 2, 4, 0]
    assert merge([2, 2, 4, 0]) == [4, 0, 4, 0]
    assert slide([2, 0, 2, 4]) == [4, 4, 0, 0]
    assert slide([]) == []


@given(rows)
def test_each_step_returns_a_new_list_with_the_same_length_and_sum(row):
    for step in (remove_zeros, merge, slide):
        kept = list(row)
        result = step(row)
        assert result is not row
        assert row == kept
        assert (len(result), sum(result)) == (len(row), sum(row))


def test_steps_take_any_kind_of_row():
    for row in [(2, None, 2), np.array([2.0, np.nan, 2.0]), Board([[2, 0, 2]])[0]]:
        assert repr(slide(row)) == "[4, 0, 0]"


@pytest.mark.parametrize(
    ("row", "message"),
    [("2 2", "A row is a list"), ([2, -2], "-2 at index 1"), ([[2]], "index 0"), ([2.5], "2.5")],
)
def test_steps_name_a_bad_value(row, message):
    with pytest.raises((TypeError, ValueError), match=message):
        slide(row)


def test_every_reference_move():
    assert len(MOVES) == 600
    for case in MOVES:
        game = Game(case["board"], spawn=False)
        assert game.over == case["stuck"] == (not game.board.legal_moves)
        move = game.move(case["direction"])
        assert move.after == move.before.slide(case["direction"]) == case["after"]
        assert move.points == game.score == case["gained"]
        assert [list(path) for path in move.paths] == sorted(case["paths"])
        assert bool(move) == (case["after"] != case["board"])


@given(boards(), directions)
def test_paths_carry_every_tile_to_the_new_board(rows, direction):
    move = Game(rows, spawn=False).move(direction)
    rebuilt = [[0] * len(rows[0]) for _ in rows]
    for r, c, to_r, to_c in move.paths:
        rebuilt[to_r][to_c] += rows[r][c]
    assert move.after == rebuilt
    assert bool(move) == (direction in move.before.legal_moves)


@given(boards())
def test_over_means_no_legal_move(rows):
    assert Game(rows).over == (not Board(rows).legal_moves)


@pytest.mark.parametrize(
    ("four_chance", "score", "deviation", "moves"),
    [(0.5, 889.1, 461, 82.84), (0.1, 1095.6, 535, 118.45)],
)
def test_random_play_matches_the_means_of_a_million_games(four_chance, score, deviation, moves):
    results = simulate("random", 40_000, four_chance=four_chance)
    assert results.scores.mean() == pytest.approx(score, abs=4 * deviation / 200)
    assert results.scores.std() == pytest.approx(deviation, rel=0.02)
    assert results.moves.mean() == pytest.approx(moves, abs=4 * results.moves.std() / 200)
