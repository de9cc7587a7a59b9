import pytest
from hypothesis import given

from widget2048 import Game, slide

from ..examples import boards, cell_text, directions, facts, merges_twice


@given(boards(), directions)
def test_a_right_slide_plays_the_same_game(rows, direction):
    own = Game(rows, seed=1, slide=lambda row: tuple(slide(row)))
    assert own.move(direction) == Game(rows, seed=1).move(direction)


def test_a_wrong_result_is_played_and_told():
    game = Game([[0, 2], [4, 2], [2, 0], [2, 0]], spawn=False, slide=merges_twice)
    move = game.move("down")
    assert game.board == [[0, 0], [0, 0], [0, 0], [8, 4]]
    assert game.score == 4
    assert (
        "Column 0, bottom first, differs from the rules: your slide turned [2, 2, 4, 0] "
        "into [8, 0, 0, 0], but the rules give [4, 4, 0, 0]."
    ) in cell_text(move)


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (None, "return missing"),
        ([2], "2 cells, not 1"),
        ([6, 0], "6 at index 0 is not a tile"),
        (([2, 0], 0), "no score"),
        ("20", "as a list"),
        (iter([2, 0]), "as a list"),
    ],
)
def test_a_malformed_result_changes_nothing(result, message):
    game = Game([[0, 2]], slide=lambda row: result)
    with pytest.raises(ValueError, match=message):
        game.move("left")
    assert (game.board, game.history) == ([[0, 2]], [])


def test_play_makes_all_its_moves_or_none():
    game = Game([[0, 2, 2]], spawn=False, slide=lambda row: None if 4 in row else slide(row))
    before = facts(game)
    with pytest.raises(ValueError, match="No move was made"):
        game.play("left right")
    assert facts(game) == before
    assert not game.redo()
