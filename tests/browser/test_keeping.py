"""The game is kept, and says what is going on."""

import pytest
from playwright.sync_api import expect

from widget2048 import Game

from .jupyter import wait_for
from .test_playing import SEEDED, START, after


def test_a_re_run_and_an_unsaved_reload_keep_the_game(open_notebook, tmp_path):
    code = f"w = GameWidget(Game(seed=1), autosave={str(tmp_path / 'game.json')!r})\nw"
    notebook = open_notebook(code, "", front_end="lab", fresh=True)
    notebook.click_board()
    notebook.press("w")
    notebook.shows(after("w"))
    notebook.command("docmanager:save")
    notebook.kernel(after="old = w")
    notebook.press("Shift+Enter")
    notebook.becomes("w is old", False)
    notebook.shows(after("w"))
    notebook.click_board()
    notebook.press("d")
    notebook.becomes("len(w.game.history)", 2)
    notebook.reload(save=False)
    notebook.shows(after("wd"))
    notebook.click_board()
    notebook.press("s")
    wait_for(lambda: Game.load(tmp_path / "game.json").board == after("wds"))


def test_a_board_comes_back_inside_a_box(open_notebook):
    code = "import ipywidgets\nw = GameWidget(Game(seed=1))\nbox = ipywidgets.VBox([w])\nbox"
    notebook = open_notebook(code, "box")
    notebook.shows(START)
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.becomes("w.canvas.width", 1)
    notebook.run(1)
    notebook.shows(START)
    notebook.click_board()
    notebook.press("w")
    notebook.shows(after("w"))


def test_the_canvas_catches_up_after_an_interrupt(open_notebook):
    """The Interrupt lands after the move, and before the widget has heard of it."""
    first = "def interrupt(game): raise KeyboardInterrupt\ngame = Game(seed=1)\n"
    notebook = open_notebook(
        f"{first}game.subscribe(interrupt)\nw = GameWidget(game)\nw", "game.move('up')"
    )
    notebook.shows(START)
    notebook.run(1)
    notebook.shows(after("w"))


@pytest.mark.parametrize("width", [1366, 520])
def test_a_note_is_seen_without_scrolling_and_outlasts_the_next_move(open_notebook, width):
    game = "Game([[2, 2, 4, 0]] + [[0] * 4] * 3, spawn=False, slide=lambda r: slide(slide(r)))"
    size = {"width": width, "height": 650}
    notebook = open_notebook(f"w = GameWidget({game}, width=400)\nw", "\n" * 20, viewport=size)
    notebook.click_board()
    notebook.page.clock.install()
    notebook.press("a")
    expect(notebook(".w2048-note")).to_be_in_viewport(ratio=0.99)
    notebook.page.clock.pause_at(notebook.page.evaluate("Date.now() / 1000 + 1"))
    notebook.press("s")
    expect(notebook(".w2048-earlier")).to_contain_text("merged twice")
    notebook.page.clock.run_for(20_000)
    expect(notebook(".w2048-note")).to_have_count(0)


def test_a_key_stops_autoplay_while_a_cell_runs_and_p_twice_only_stops(open_notebook, tmp_path):
    busy = f"""import os, time
open({str(tmp_path / "started")!r}, "w").close()
while not os.path.exists({str(tmp_path / "go")!r}):
    time.sleep(0.01)"""
    notebook = open_notebook(SEEDED, busy)
    button = notebook(".w2048 [data-key=p]")
    on_a_subshell = notebook.is_heard_on_a_subshell(button.click)
    expect(button).to_have_attribute("aria-pressed", "true")
    if on_a_subshell:
        pytest.skip("This ipykernel runs callbacks on a subshell, where keys never wait.")
    notebook.press("Escape")
    expect(button).to_have_attribute("aria-pressed", "false")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    notebook.start(1)
    try:
        wait_for((tmp_path / "started").exists)
        notebook.click_board()
        notebook.press("p", "p")
        expect(button).to_have_attribute("aria-pressed", "false")
        expect(notebook(".w2048-waiting")).to_be_visible()
    finally:
        (tmp_path / "go").touch()
    expect(notebook(".w2048-waiting")).to_be_hidden()
    assert not notebook.kernel("w.children[1].view['playing']")


def test_on_a_phone_the_prompt_says_swipe_and_a_win_hides_no_tile(open_notebook):
    phone = {"viewport": {"width": 380, "height": 800}, "has_touch": True, "is_mobile": True}
    notebook = open_notebook("w = GameWidget(Game('1024 1024 / 0 2'))\nw", **phone)
    expect(notebook(".w2048-unfocused")).to_have_text("Swipe to play")
    notebook.kernel(after="w.press('left')")
    ending = notebook(".w2048-ending").bounding_box()
    assert ending["y"] + ending["height"] <= notebook(".w2048 canvas").bounding_box()["y"]
