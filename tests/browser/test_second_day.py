"""A saved notebook can be read again, however often it is reopened and saved."""

import nbformat
from playwright.sync_api import expect

from widget2048 import Game

from ..design import ROOT
from .jupyter import Notebook, wait_for
from .test_playing import SEEDED, after

STORE_STATE = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
LAPTOP = {"viewport": {"width": 1366, "height": 650}}


def code_of(name):
    cells = nbformat.read(ROOT / "notebooks" / name, as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


def next_day(notebook):
    notebook.command("docmanager:save")
    address = notebook.page.url
    notebook.page.goto("about:blank")
    notebook.server.api(f"kernels/{notebook.kernel.id}", "DELETE")
    notebook.kernel.client.stop_channels()
    return Notebook(notebook.server, notebook.page, notebook.front_end, address)


def output_of(notebook, cell):
    notebook.page.evaluate("i => jupyterapp.shell.currentWidget.content.scrollToItem(i)", cell)
    return notebook(f'.jp-Cell[data-windowed-list-index="{cell}"] .jp-OutputArea-output')


def test_a_lesson_can_be_read_after_many_reopenings(open_notebook, editor):
    cells = [code for code in code_of("2-remove-zeros.ipynb") if "matplotlib" not in code]
    notebook = open_notebook("", *cells, SEEDED, front_end=editor, fresh=True, **LAPTOP)
    notebook.command("notebook:run-all-cells")
    for _ in range(2):  # the first of these days saves with no output scrolled into view
        notebook = next_day(notebook)
    saved = nbformat.read(notebook.file, as_version=4)
    assert "widgets" not in saved.metadata
    kinds = []
    for number, cell in enumerate(saved.cells):
        data = str([output.get("data") for output in cell.outputs])
        if "<w2048-stepper" in data:
            output_of(notebook, number).get_by_role("button", name="Next").click()
            expect(output_of(notebook, number)).to_contain_text("Step 2 of")
            kinds.append("stepper")
        elif "widget-view" in data:
            expect(output_of(notebook, number).get_by_alt_text("Score 0")).to_be_visible()
            kinds.append("board")
    assert set(kinds) == {"stepper", "board"}
    expect(notebook("body")).not_to_contain_text("model not found")
    notebook.kernel.client.stop_channels()


def test_with_stored_state_a_board_says_that_it_is_old_and_a_stepper_is_not_in_it(open_notebook):
    secret = "def solution(row):\n    return 'top secret'\nwatch(solution, [2])"
    notebook = open_notebook(SEEDED, secret, front_end="lab", fresh=True)
    notebook.command(STORE_STATE)
    try:
        notebook.run(1)
        notebook.click_board()
        notebook.press("w", "d")
        expect(notebook(".w2048-speech")).to_contain_text("Last move right")
        notebook = next_day(notebook)
        assert "secret" not in str(nbformat.read(notebook.file, as_version=4).metadata.widgets)
        notebook.run(0)
        notebook.reload(save=False)
        old = notebook(".w2048-orphaned").or_(notebook.page.get_by_alt_text("Score 0"))
        expect(old).to_be_visible()
        expect(notebook("body")).not_to_contain_text("kernel has stopped")
        if notebook(".w2048-orphaned").count():  # unless Lab lost its own race to restore it
            notebook.shows(after("wd"))
        notebook = next_day(notebook)
        expect(notebook.page.get_by_alt_text("Score 0")).to_be_visible()
    finally:
        notebook.command(STORE_STATE)
        notebook.kernel.client.stop_channels()


def test_run_all_leaves_the_players_game_as_it_is(open_notebook, tmp_path):
    game = Game(seed=1).play("LURD" * 5)
    game.undo()
    game.save(file := tmp_path / "my-game.json")
    content = file.read_bytes()
    first = f"import os; os.chdir({str(tmp_path)!r})"
    notebook = open_notebook(first, *code_of("play.ipynb"), front_end="lab", fresh=True)
    for _ in range(2):
        notebook.command("notebook:run-all-cells")
        assert notebook.kernel("widget.game.board.to_list()") == game.board
        notebook = next_day(notebook)
        assert file.read_bytes() == content
    notebook.command("notebook:run-all-cells")
    output_of(notebook, 1).locator("[data-key=r]").click()
    game.redo()
    wait_for(lambda: Game.load(file).board == game.board)
    notebook.kernel.client.stop_channels()


# Lab's own race, made certain: a view asks for its model after one restore, and before the other.
ASK_TOO_EARLY = """async () => {
  const area = jupyterapp.shell.currentWidget.content.widgets[0].outputArea;
  const renderer = area.widgets[0].widgets[1];
  const manager = await renderer._manager.promise;
  manager.get_model = async () => Promise.reject(Error("widget model not found"));
  const outputs = area.model.toJSON();
  area.model.clear();
  area.model.fromJSON(outputs);
  window.endTheOtherRestore = () => {
    delete manager.get_model;
    manager.restored.emit();
  };
  const restore = manager.restoreWidgets.bind(manager);
  manager.restoreWidgets = () => {};
  window.letItRestore = () => {
    manager.restoreWidgets = (...options) => (delete manager.get_model, restore(...options));
  };
}"""


def test_a_board_that_asked_for_its_model_too_early_comes_back(open_notebook):
    notebook = open_notebook(SEEDED, front_end="notebook", fresh=True)
    notebook.page.evaluate(ASK_TOO_EARLY)
    expect(notebook.page.get_by_alt_text("Score 0")).to_be_visible()
    notebook.page.evaluate("endTheOtherRestore()")
    notebook.click_board()
    notebook.press("w", "d")
    notebook.shows(after("wd"))


def test_a_board_that_both_restores_have_missed_comes_back(open_notebook):
    notebook = open_notebook(SEEDED, front_end="notebook", fresh=True)
    notebook.page.evaluate(f"async () => {{ await ({ASK_TOO_EARLY})(); letItRestore(); }}")
    notebook.click_board()
    notebook.press("w", "d")
    notebook.shows(after("wd"))
