"""The picture stays right through cells, reloads, second views and a lost kernel."""

import pytest
from playwright.sync_api import expect

from widget2048 import Game

from .jupyter import Notebook, wait_for
from .test_playing import SEEDED, START, after


def test_cells_drive_every_view(open_notebook, editor):
    cells = ["w", "w.game.move('up');", "w.game.board = '4096 0 2 / 8 0 0'", "w.press('d')"]
    notebook = open_notebook("w = GameWidget(Game(seed=1), width=200)\nw", *cells, front_end=editor)
    notebook.run(1)
    notebook.shows(START, view=1)
    for cell in (2, 3, 4):
        notebook.run(cell)
        assert notebook.shows_its_game(view=0) == notebook.shows_its_game(view=1)
    assert notebook.kernel("w.game.board[0][1:]") == [4096, 2]
    notebook.click_board(view=1)
    notebook.press("u")
    notebook.shows([[4096, 0, 2], [8, 0, 0]], view=0)


def test_a_running_cell_is_shown_live_and_a_long_loop_ends_right(open_notebook, tmp_path):
    loop = f"""import os, time
display(w := GameWidget(Game(seed=1, size=8)))
w.game.play("LURD" * 2500)
while not os.path.exists({str(tmp_path / "go on")!r}):
    time.sleep(0.01)
"""
    notebook = open_notebook("", loop)
    notebook.start(1)
    try:
        notebook.shows(Game(seed=1, size=8).play("LURD" * 2500).board.to_list())
    finally:
        (tmp_path / "go on").touch()
    assert "IOPub" not in notebook.server.log.read_text()


def test_reload_and_reopen(open_notebook, editor):
    notebook = open_notebook(SEEDED, "GameWidget(Game('2 4'))", front_end=editor, fresh=True)
    notebook.click_board()
    notebook.press("w")
    notebook.shows(after("w"))
    notebook.reload()
    notebook.shows(after("w"))
    notebook.click_board()
    notebook.press("d")
    notebook.shows(after("wd"))

    address, context = notebook.page.url, notebook.page.context
    notebook.page.close()
    again = Notebook(notebook.server, context.new_page(), editor, address)
    again.kernel.client.stop_channels()
    again.shows(after("wd"))
    again.run(1)
    again.shows([[2, 4]], view=1)


def test_old_views_are_let_go_and_can_come_back(open_notebook):
    again = "w = GameWidget(game)\nwidgets.append(w)\nw"
    notebook = open_notebook("game, widgets = Game(seed=1), []", again, "widgets[0]")
    for _ in range(5):
        notebook.run(1)
    notebook.becomes("[w.canvas.width for w in widgets]", [1, 1, 1, 1, 600])
    assert notebook.kernel("len(game._subscribers)") == 1
    notebook.click_board()
    notebook.press("w")
    notebook.shows(after("w"))
    notebook.run(2)
    notebook.shows(after("w"), view=1)
    notebook.kernel(after="w.close()")
    expect(notebook(".w2048")).to_have_count(1)


def test_a_notebook_that_is_passed_on_keeps_its_pictures_and_text(open_notebook):
    notebook = open_notebook(SEEDED, "watch(slide, [2, 2])", fresh=True)
    notebook.run(1)
    notebook.shows(START)
    notebook.command("docmanager:save")
    saved = notebook.file.read_text()
    assert "Score 0, best 0, 0 moves" in saved
    assert "slide([2, 2]) returned [4, 0]" in saved
    notebook.file.with_name("received.ipynb").write_text(
        saved.replace("(seed=1)", "()")
    )  # unsigned
    page = notebook.page.context.new_page()
    page.goto(notebook.server.address_of("notebook", "received.ipynb"))
    for output in range(2):
        expect(page.locator(".jp-OutputArea-output img").nth(output)).to_be_visible()


def test_a_callbacks_error_shows_and_the_game_goes_on(open_notebook):
    code = "w = GameWidget(Game(seed=1))\nw.game.subscribe(lambda g: int('<b>x</b>'))\nw"
    notebook = open_notebook(code)
    notebook.click_board()
    notebook.press("w", "d")
    notebook.shows(after("wd"))
    expect(notebook(".w2048-note")).to_contain_text("ValueError")
    expect(notebook(".w2048-note")).to_contain_text("'<b>x</b>'")


def test_autosave_resumes_after_a_kernel_restart(open_notebook, tmp_path):
    file = tmp_path / "game.json"
    notebook = open_notebook(f"w = GameWidget(Game(seed=1), autosave={str(file)!r})\nw", fresh=True)
    notebook.click_board()
    notebook.press(*"wdsa")
    wait_for(lambda: Game.load(file).board == after("wdsa"))
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(notebook(".w2048-orphaned")).to_be_visible()
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.wait_until_ready()
    notebook.run(0)
    notebook.shows(after("wdsa"))


def test_keys_on_a_subshell_thread_race_with_a_running_cell(open_notebook, tmp_path):
    setup = "import os\nw = GameWidget(Game(seed=1, size=8))\nw"
    loop = f"""other = GameWidget(Game(seed=2))
while not os.path.exists({str(tmp_path / "go on")!r}):
    other.press("left", "up", "right", "n")"""
    notebook = open_notebook(setup, loop, front_end="lab")
    notebook.click_board()
    if not notebook.is_heard_on_a_subshell(lambda: notebook.press("w")):
        pytest.skip("This ipykernel runs callbacks on the main thread; 7.1 uses a subshell.")
    notebook.start(1)
    try:
        notebook.click_board()
        notebook.press(*"asdw" * 25)
        notebook.shows(Game(seed=1, size=8).play("w" + "asdw" * 25).board.to_list())
    finally:
        (tmp_path / "go on").touch()
