"""The widget in every combination of its modes.

`python -m tests.browser.layouts` puts screenshots of some of them on one sheet: build/layouts.png.
"""

import io
import itertools
import random
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from widget2048 import Game, GameWidget, slide

from ..design import ROOT
from .jupyter import CHROMIUM_FLAGS, Notebook, Server, find_chromium

WINDOWS = {"laptop": (1366, 650), "phone": (360, 640), "sideways": (740, 360)}

FIND_THE_MODEL = """async (id) => {
  const area = jupyterapp.shell.currentWidget.content.widgets[0].outputArea;
  const manager = await area.widgets[0].widgets[1]._manager.promise;
  const model = await manager.get_model(id);
  // The page's own numbers go on, so that it takes each state for the newest.
  window.show = ({ view, settings }) => {
    document.querySelector(".w2048-notes").replaceChildren(); // they would stay to be read
    model.set({ view: { ...model.get("view"), notes: [] } });
    model.set({ settings, view: { ...view, number: model.get("view").number + 1 } });
  };
}"""

# The page takes a new size at once. Jupyter lays its panes out some frames later.
PANE_FILLS_THE_WINDOW = """([width, height]) => {
  const pane = document.querySelector(".jp-WindowedPanel-outer").getBoundingClientRect();
  const reaches = (edge, end) => edge <= end && edge > end - 5;
  return reaches(pane.right, width) && reaches(pane.bottom, height);
}"""


class Combination(NamedTuple):
    width: int
    shape: tuple[int, int]
    controls: str
    explain: bool
    message: str
    note: bool


COMBINATIONS = [
    Combination(*choices)
    for choices in itertools.product(
        [100, 400, 2000],
        [(4, 4), (2, 8), (24, 10)],
        ["play", "replay", "none"],
        [False, True],
        ["", "hint", "win", "over"],
        [False, True],
    )
]
# A replay has no hint and no ending.
COMBINATIONS = [each for each in COMBINATIONS if not (each.controls == "replay" and each.message)]


def keeps_fours_apart(row):
    return row if row.count(4) == 2 else slide(row)


def state_of(combination):
    """Give what the kernel would send to the page, after a move down."""
    width, (rows, columns), controls, explain, message, note = combination
    cells = [[8 << (r + 2 * c) % 5 for c in range(columns)] for r in range(rows)]
    cells[0][0] = cells[1][0] = 1024
    cells[0][-1] = cells[1][-1] = 0
    if note:
        cells[0][1] = cells[1][1] = 4
    goal = 2048 if message in ("win", "over") else 2**20
    game = Game(cells, seed=1, goal=goal, slide=keeps_fours_apart if note else None)
    widget = GameWidget(game, width=width, controls=controls, explain=explain)
    game.move("down")
    if message == "over":
        game.board = [[2048 << (r + c) % 2 for c in range(columns)] for r in range(rows)]
    if message == "over" and note:
        game.subscribe(lambda game: print("a line of the student's own"))
        widget.press("undo", "redo")
    if message == "hint":
        widget.press("h")
    widget._presenter.refresh()
    state = widget.children[1].get_state(["view", "settings"])
    widget.close()
    return state


def take_over(notebook):
    """Give the page a function `show`, which puts a state in place of that of the widget `w`."""
    notebook.click_board()
    notebook.kernel(after="w._presenter._show = lambda: None")
    notebook.page.evaluate(FIND_THE_MODEL, notebook.kernel("w.children[1].model_id"))


def set_window(notebook, name):
    width, height = WINDOWS[name]
    notebook.page.set_viewport_size({"width": width, "height": height})
    notebook.page.wait_for_function(PANE_FILLS_THE_WINDOW, arg=[width, height])


def set_full_screen(notebook, is_on):
    if bool(notebook(".w2048:fullscreen").count()) != is_on:
        notebook(".w2048-surface").press("f")
    notebook(".w2048:fullscreen" if is_on else ".w2048:not(:fullscreen)").wait_for()
    notebook.page.evaluate("new Promise((done) => requestAnimationFrame(done))")


def screenshots(notebook, choose):
    for window, is_full in itertools.product(WINDOWS, [False, True]):
        set_full_screen(notebook, False)
        set_window(notebook, window)
        set_full_screen(notebook, is_full)
        for combination in choose():
            notebook.page.evaluate("show", state_of(combination))
            notebook(".w2048").evaluate("(root) => root.scrollIntoView()")
            notebook.page.wait_for_timeout(700)  # for the tiles and the ending to come to rest
            picture = Image.open(io.BytesIO(notebook.page.screenshot()))
            yield " ".join(map(str, combination)), picture


def main():
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        server = Server(Path(folder))
        try:
            name = server.write_notebook(["from widget2048 import *\nw = GameWidget()\nw"])
            address = server.address_of("notebook", name)
            notebook = Notebook(server, browser.new_page(), "notebook", address)
            notebook.run(0)
            take_over(notebook)
            pictures = list(screenshots(notebook, lambda: chance.sample(COMBINATIONS, 5)))
            notebook.kernel.client.stop_channels()
        finally:
            server.stop()
    sheet = Image.new("RGB", (5 * 600, len(pictures) // 5 * 380), "gray")
    for number, (label, picture) in enumerate(pictures):
        row, column = divmod(number, 5)
        picture.thumbnail((590, 360))
        sheet.paste(picture, (600 * column, 380 * row + 16))
        ImageDraw.Draw(sheet).text((600 * column, 380 * row), label, font_size=13)
    (ROOT / "build").mkdir(exist_ok=True)
    sheet.save(ROOT / "build/layouts.png")


if __name__ == "__main__":
    main()
