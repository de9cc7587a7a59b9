"""The board, the scores and the buttons show at once, and stay there."""

import pytest
from playwright.sync_api import expect

from .test_playing import SEEDED, START, after
from .test_second_day import LAPTOP

PHONE = {"viewport": {"width": 380, "height": 650}, "has_touch": True, "is_mobile": True}
BELOW = ["\n" * 30, "print('last')"]


def expect_all_in_view(game):
    for part in ("canvas", ".w2048-scores", ".w2048-buttons"):
        expect(game.locator(part)).to_be_in_viewport(ratio=0.995)


def test_running_the_cell_brings_the_whole_game_into_view(open_notebook, editor):
    notebook = open_notebook("", "\n" * 8 + SEEDED, *BELOW, front_end=editor, **LAPTOP)
    notebook(".cm-content").nth(1).click()
    notebook.press("Shift+Enter")
    notebook.shows(START)
    expect_all_in_view(notebook(".w2048"))

    notebook.click_board()
    sources = notebook.sources()
    for keys in ("Shift+Enter", "Control+Enter", "Alt+Enter"):
        notebook.kernel(after="old = w")
        notebook.press(keys, "x", "x")
        notebook.becomes("w is old", False)
        expect(notebook(".w2048-surface")).to_be_focused()
        notebook.press("d", "d")
        notebook.shows(after("right right"))
        expect_all_in_view(notebook(".w2048"))
        assert notebook.sources() == sources


def test_a_second_view_shows_the_whole_game(open_notebook):
    notebook = open_notebook(SEEDED, *BELOW, front_end="lab", **LAPTOP)
    notebook.command("notebook:create-output-view")
    notebook.shows(START, view=1)
    expect_all_in_view(notebook(".jp-LinkedOutputView .w2048"))


def test_the_game_fits_in_a_frame_that_is_taller_than_the_screen(open_notebook):
    """VS Code puts all outputs in one such frame."""
    notebook = open_notebook(SEEDED, front_end="voila", **LAPTOP)
    frame = f'<iframe src="{notebook.page.url}" width="1000" height="11898"></iframe>'
    notebook.page.evaluate("(frame) => { document.body.innerHTML = frame }", frame)
    game = notebook.page.frame_locator("iframe").locator(".w2048")
    expect(game.locator("canvas")).to_have_attribute("width", "600")
    expect_all_in_view(game)
    assert game.bounding_box()["height"] < 500


def test_on_a_phone_nothing_covers_the_game(open_notebook):
    notebook = open_notebook(SEEDED, *BELOW, front_end="lab", **PHONE)
    notebook.shows(START)
    expect(notebook("#filebrowser")).to_be_hidden()
    expect_all_in_view(notebook(".w2048"))
    assert notebook(".w2048 canvas").bounding_box()["width"] > 240


def overlap(one, other):
    sides = [("x", "width"), ("y", "height")]
    return all(one[at] < other[at] + other[n] and other[at] < one[at] + one[n] for at, n in sides)


SIX_DIGITS = """w = GameWidget(Game([[65536, 65536]], goal=2**18, seed=1), interval=3_600_000)
w.game.move("left")
w.board = [[2**17, 2**17, 0], [4, 8, 0], [0, 0, 0]]
w"""
TO_THE_END = "while not w.over: w.game.move(w.board.legal_moves[0])"
IS_WHOLE = """(label) => {
  const text = document.createRange();
  text.selectNodeContents(label);
  const [inner, outer] = [text.getBoundingClientRect(), label.getBoundingClientRect()];
  return inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
}"""


@pytest.mark.parametrize("width", [320, 380])
def test_on_a_phone_the_hint_and_the_endings_are_whole_and_move_nothing(open_notebook, width):
    phone = PHONE | {"viewport": {"width": width, "height": 650}}
    notebook = open_notebook(SIX_DIGITS, *BELOW, front_end="lab", **phone)
    notebook.click_board()
    expect_all_in_view(notebook(".w2048"))
    height = notebook(".w2048").bounding_box()["height"]
    for code, label, words in [
        ("w.press('h')", ".w2048-hint", "Hint"),
        ("w.press('left')", ".w2048-ending", "Keep going"),
        ("w.autoplay()", ".w2048-banner", "Autoplay goes on"),
        (f"w.stop()\n{TO_THE_END}", ".w2048-ending", "You win! Game over"),
    ]:
        notebook.kernel(after=code)
        expect(notebook(label)).to_contain_text(words)
        assert notebook(label).evaluate(IS_WHOLE)
        for other in (".w2048 canvas", ".w2048-scores"):
            assert not overlap(notebook(label).bounding_box(), notebook(other).bounding_box())
        assert notebook(".w2048").bounding_box()["height"] == height
        expect_all_in_view(notebook(".w2048"))


def test_the_points_of_a_move_do_not_move_the_scores(open_notebook):
    notebook = open_notebook("w = GameWidget(Game([[4, 4, 0]], spawn=False))\nw")
    notebook.click_board()
    notebook.shows([[4, 4, 0]])
    place = notebook(".w2048-best").bounding_box()
    notebook.press("a")
    expect(notebook(".w2048-points")).to_have_text("+8")
    assert notebook(".w2048-best").bounding_box() == place


def test_running_the_cell_twice_behind_another_leaves_the_notebook_unharmed(
    open_notebook, editor, tmp_path
):
    busy = f"import os, time\nwhile not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.01)"
    notebook = open_notebook(SEEDED, "print('next')", busy, front_end=editor)
    sources = notebook.sources()
    notebook.start(2)
    try:
        notebook.click_board()
        notebook.press("Shift+Enter", "Shift+Enter", "Alt+Enter", "d", "d")
        assert notebook.sources() == sources
    finally:
        (tmp_path / "go").touch()
    expect(notebook(".w2048-surface")).to_be_focused()
