"""Take the manual's pictures of the real product: python -m tests.take_pictures"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from .browser.jupyter import CHROMIUM_FLAGS, Notebook, Server, find_chromium
from .design import ROOT
from .test_docs import blocks

PICTURES = ROOT / "docs/pictures"
MERGE_SORT = """from heapq import merge
from widget2048 import watch

def merge_sort(values):
    if len(values) < 2:
        return values
    middle = len(values) // 2
    left = merge_sort(values[:middle])
    right = merge_sort(values[middle:])
    return list(merge(left, right))"""


def open_notebook(server, browser, name, height=650):
    page = browser.new_context(viewport={"width": 1100, "height": height}).new_page()
    notebook = Notebook(server, page, "lab", server.address_of("lab", name))
    if notebook(".jp-FileBrowser").is_visible():
        notebook.command("application:toggle-left-area")
    return notebook


def take(notebook, name):
    notebook.page.wait_for_timeout(1500)  # for scrolling and gliding tiles to come to rest
    notebook.page.screenshot(path=PICTURES / f"{name}.png")
    notebook.kernel.client.stop_channels()
    notebook.page.context.close()


def of_playing(server, browser):
    shutil.copy(ROOT / "notebooks/play.ipynb", server.root)
    notebook = open_notebook(server, browser, "play.ipynb")
    notebook.run(1)
    notebook.kernel(after="widget.game.restart(seed=5); widget.game.play('LDRD' * 25)")
    notebook.click_board()
    notebook.press("h")
    take(notebook, "play")

    cells = [code.strip() for code in blocks("docs/tutorials/play.md", "python")[:2]]
    notebook = open_notebook(server, browser, server.write_notebook(cells), height=760)
    notebook.command("notebook:run-all-cells")
    take(notebook, "cells")


def of_the_whole(server, browser):
    """For the README."""
    game = "w = GameWidget(Game(seed=5).play('LDRD' * 25 + 'LL'), width=400, explain=True)\nw"
    wrong = "def my_slide(row):\n    return remove_zeros(merge(row))\n\ncheck(my_slide)"
    cells = [f"from widget2048 import *\n{game}", wrong]
    notebook = open_notebook(server, browser, server.write_notebook(cells), height=1000)
    notebook.command("notebook:run-all-cells")
    notebook.click_board()
    take(notebook, "screenshot")


def of_checking(server, browser):
    game, solution = (code.strip() for code in blocks("docs/tutorials/ci.md", "python"))
    broken = solution.replace("merge(remove_zeros(row))", "merge(row)")
    cells = [game.partition("\n")[0], broken]
    notebook = open_notebook(server, browser, server.write_notebook(cells), height=560)
    notebook.command("notebook:run-all-cells")
    take(notebook, "failing")

    cells = [MERGE_SORT, "watch(merge_sort, [5, 2, 7, 1, 6, 3])"]
    notebook = open_notebook(server, browser, server.write_notebook(cells), height=1000)
    notebook.command("notebook:run-all-cells")
    slider = notebook(".w2048-stepper").get_by_role("slider")
    slider.fill(str(int(slider.get_attribute("max")) * 4 // 5))
    notebook(".w2048-stepper").screenshot(path=PICTURES / "watch.png")
    notebook.kernel.client.stop_channels()


def of_marking(server, browser):
    shutil.copytree(ROOT / "examples", server.root, dirs_exist_ok=True)
    shutil.copy(server.root / "my-lab/lab.ipynb", server.root)
    take(open_notebook(server, browser, "lab.ipynb", height=650), "lab")

    command = [sys.executable, "-m", "widget2048.grade", "my-lab/lab.ipynb", "submissions"]
    subprocess.run(command, cwd=server.root, check=True)
    page = browser.new_page(viewport={"width": 900, "height": 600})
    for name, file in [("class", "index.html"), ("feedback", "feedback/student-b.html")]:
        page.goto((server.root / "marks" / file).as_uri())
        page.screenshot(path=PICTURES / f"{name}.png")


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        server = Server(Path(folder))
        try:
            for pictures in (of_the_whole, of_playing, of_checking, of_marking):
                pictures(server, browser)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
