"""The game is kept, fits a laptop's screen, and says what is going on."""

import pytest
from playwright.sync_api import expect

from widget2048 import Game

from .jupyter import wait_for
from .test_playing import SEEDED, START, after

LAPTOP = {"viewport": {"width": 1366, "height": 650}}
SAVING_STATE = """async () => {
  const command = "@jupyter-widgets/jupyterlab-manager:saveWidgetState";
  if (!jupyterapp.commands.isToggled(command)) await jupyterapp.commands.execute(command);
}"""


def test_a_re_run_and_an_unsaved_reload_keep_the_game(open_notebook, tmp_path):
    code = f"w = GameWidget(Game(seed=1), autosave={str(tmp_path / 'game.json')!r})\nw"
    notebook = open_notebook(code, "", front_end="lab", fresh=True)
    notebook.click_board()
    notebook.press("w")
    notebook.shows(after("w"))
    notebook.command("docmanager:save")
    notebook.press("Shift+Enter")
    notebook.becomes("len(w._autosave._listeners)", 2)
    notebook.shows(after("w"))
    notebook.click_board()
    notebook.press("d")
    notebook.becomes("len(w.game.history)", 2)
    notebook.reload(save=False)
    notebook.shows(after("wd"))
    notebook.click_board()
    notebook.press("s")
    wait_for(lambda: Game.load(tmp_path / "game.json").board == after("wds"))


def test_folded_widgets_come_back_inside_a_box(open_notebook):
    both = "import ipywidgets\nw = GameWidget(Game(seed=1))\ns = watch(slide, [2, 2])\n"
    notebook = open_notebook(f"{both}box = ipywidgets.VBox([w, s])\nbox", "box")
    notebook.shows(START)
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.becomes("bool(w._screen._folded and s._folded)", True)
    notebook.run(1)
    notebook.shows(START)
    expect(notebook(".w2048-stepper")).to_contain_text("Step 1 of")
    notebook.click_board()
    notebook.press("w")
    notebook.shows(after("w"))


def test_stored_state_shows_the_last_position_with_no_kernel(open_notebook):
    notebook = open_notebook(SEEDED, "watch(slide, [2, 2])", front_end="lab", fresh=True)
    notebook.page.evaluate(SAVING_STATE)
    try:
        notebook.run(1)
        notebook.click_board()
        notebook.press("w", "d")
        expect(notebook(".w2048-speech")).to_contain_text("Last move right")
        notebook.command("docmanager:save")
        address = notebook.page.url
        notebook.page.goto("about:blank")
        notebook.server.api(f"kernels/{notebook.kernel.id}", "DELETE")
        notebook.page.goto(address)
        notebook.wait_until_ready()
        notebook.shows(after("wd"))
    finally:
        notebook.command("@jupyter-widgets/jupyterlab-manager:saveWidgetState")
    expect(notebook(".w2048-orphaned")).to_be_visible()
    expect(notebook(".w2048").get_by_role("status")).to_contain_text("The kernel has stopped")
    icons = """(all) => all.map((el) => getComputedStyle(el, "::before"))
      .filter(({ content, display }) => content !== "none" && display !== "none").length"""
    assert notebook(".jupyter-widgets-disconnected").evaluate_all(icons) == 0
    notebook(".w2048-stepper").get_by_role("button", name="Next").click()
    expect(notebook(".w2048-stepper")).to_contain_text("Step 2 of")


def test_a_click_brings_the_scores_and_the_whole_board_into_view(open_notebook, editor):
    notebook = open_notebook("\n" * 8 + SEEDED, "\n" * 20, front_end=editor, **LAPTOP)
    notebook.shows(START)
    notebook(".w2048-unfocused").click()
    for part in (".w2048-scores", ".w2048 canvas"):
        expect(notebook(part)).to_be_in_viewport(ratio=0.999)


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


def test_keys_wait_for_a_running_cell_and_p_twice_only_stops(open_notebook, tmp_path):
    busy = f"import os, time\nwhile not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.01)"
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
        notebook.click_board()
        notebook.press("p", "p")
        expect(notebook(".w2048-waiting")).to_be_visible()
    finally:
        (tmp_path / "go").touch()
    expect(notebook(".w2048-waiting")).to_be_hidden()
    assert not notebook.kernel("w._playing")


def test_on_a_phone_the_prompt_says_swipe_and_a_win_hides_no_tile(open_notebook):
    phone = {"viewport": {"width": 380, "height": 800}, "has_touch": True, "is_mobile": True}
    notebook = open_notebook("w = GameWidget(Game('1024 1024 / 0 2'))\nw", **phone)
    expect(notebook(".w2048-unfocused")).to_have_text("Swipe to play")
    notebook.kernel(after="w.press('left')")
    ending = notebook(".w2048-ending").bounding_box()
    assert ending["y"] + ending["height"] <= notebook(".w2048 canvas").bounding_box()["y"]
