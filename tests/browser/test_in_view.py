"""The board, the scores and the buttons show at once, and stay there."""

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


def test_on_a_phone_the_hint_and_the_endings_cover_no_tile_and_move_nothing(open_notebook):
    rows = "[[1024, 1024, 0], [4, 8, 0], [0, 0, 0]]"
    first = f"w = GameWidget(Game({rows}, seed=1))\nw"
    notebook = open_notebook(first, *BELOW, front_end="lab", **PHONE)
    notebook.click_board()
    expect_all_in_view(notebook(".w2048"))
    height = notebook(".w2048").bounding_box()["height"]
    to_the_end = "w.press('Enter')\nwhile not w.game.over: w.game.move(w.game.board.legal_moves[0])"
    for code, label, words in [
        ("w.press('h')", ".w2048-hint b", "Hint"),
        ("w.press('left')", ".w2048-ending", "Keep going"),
        (to_the_end, ".w2048-ending", "Game over"),
    ]:
        notebook.kernel(after=code)
        expect(notebook(label)).to_contain_text(words)
        assert not overlap(notebook(label).bounding_box(), notebook(".w2048 canvas").bounding_box())
        assert notebook(".w2048").bounding_box()["height"] == height
        expect_all_in_view(notebook(".w2048"))
