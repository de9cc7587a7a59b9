import pytest
from hypothesis import given

from widget2048 import Game, check, explain

from .examples import boards, cell_image, cell_text, directions


@pytest.mark.parametrize(
    ("direction", "before", "after"),
    [
        ("left", [], []),
        ("right", ["reverse"], ["reverse"]),
        ("up", ["transpose"], ["transpose"]),
        ("down", ["transpose", "reverse"], ["reverse", "transpose"]),
    ],
)
def test_stages(direction, before, after):
    names = [stage.name for stage in explain([[2, 2], [2, 0]], direction).stages]
    assert names == ["start", *before, "remove zeros", "merge", "remove zeros", *after]


@given(boards(), directions)
def test_the_stages_lead_to_the_move(rows, direction):
    explanation, move = explain(rows, direction), Game(rows, spawn=False).move(direction)
    assert explanation.stages[0].rows == rows
    assert move.after == explanation.stages[-1].rows
    assert explanation.points == move.points


def test_merges_are_marked():
    explanation = explain([2, 2, 0, 4, 4])
    assert [stage.merged for stage in explanation.stages] == [(), (), ((0, 0), (0, 2)), ()]
    assert "2 + 2 = 4, 4 + 4 = 8" in cell_text(explanation)
    blue = (0x15, 0x65, 0xC0)
    assert blue in {color for _, color in cell_image(explanation).getcolors()}
    assert blue not in {color for _, color in cell_image(explain([2, 4])).getcolors()}


def test_a_row_cannot_go_up():
    with pytest.raises(ValueError, match="give a board"):
        explain([2, 2], "up")


def test_a_move_is_explained_and_drawn_for_slides():
    move = Game([[2, 0], [2, 4]], seed=1).move("down")
    assert explain(move) == explain([[2, 0], [2, 4]], "down")
    for thing in (explain(move), check(list, lengths=[2])):
        assert thing.to_image().size == cell_image(thing).size
