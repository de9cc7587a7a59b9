"""Take the README's and the manual's pictures of the real product: python -m tests.take_pictures"""

import base64
import html
import io
import math
import shutil
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import nbformat
import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from .browser.jupyter import CHROMIUM_FLAGS, Notebook, Server, find_chromium
from .design import ROOT
from .notebook_runs import nbval, refresh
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
SELECTION_SORT = """from widget2048 import cost

def selection_sort(values):
    for start in range(len(values)):
        least = start
        for i in range(start + 1, len(values)):
            if values[i] < values[least]:
                least = i
        values[start], values[least] = values[least], values[start]"""


def open_notebook(server, browser, name, height=650, width=1100):
    page = browser.new_context(viewport={"width": width, "height": height}).new_page()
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


def of_real_play(server, browser):
    """Film real key presses, for the README."""
    game = "GameWidget(Game(seed=5).play('LDRD' * 25), width=360)"
    name = server.write_notebook([f"from widget2048 import Game, GameWidget\n{game}"])
    notebook = open_notebook(server, browser, name)
    notebook.run(0)
    notebook.click_board()
    notebook.page.mouse.move(0, 0)
    notebook.page.wait_for_timeout(1000)
    board, side = (notebook(f".w2048-{part}").bounding_box() for part in ("board", "side"))
    right = notebook(".w2048-actions").bounding_box()
    box = board["x"] - 8, board["y"] - 8, right["x"] + right["width"] + 8, board["y"] + 368
    assert side["x"] > board["x"], "the scores stand beside the board"

    frames = []
    camera = notebook.page.context.new_cdp_session(notebook.page)

    def keep(frame):
        frames.append((frame["metadata"]["timestamp"], base64.b64decode(frame["data"])))
        camera.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    camera.on("Page.screencastFrame", keep)
    camera.send("Page.startScreencast", {"format": "png"})
    for letter in "LDLDRDLHDLDRDL":
        notebook.page.wait_for_timeout(550)
        notebook.press({"L": "ArrowLeft", "D": "ArrowDown", "R": "ArrowRight", "H": "h"}[letter])
    notebook.page.wait_for_timeout(550)
    camera.send("Page.stopScreencast")
    save_as_gif(frames, box, PICTURES / "play.gif")
    notebook.kernel.client.stop_channels()
    notebook.page.context.close()


def save_as_gif(frames, box, file):
    """Keep about one frame in 60 ms. None is under 20 ms, which browsers would slow down."""
    kept = [frames[0]]
    for (time, content), (next_time, _) in pairwise([*frames[1:], (math.inf, b"")]):
        if next_time - kept[-1][0] > 0.06:
            kept.append((time, content))
    pictures = [Image.open(io.BytesIO(png)).convert("RGB").crop(box) for _, png in kept]
    times = [max(20, 1000 * (end - start)) for (start, _), (end, _) in pairwise(kept)]
    # With one palette, a frame holds only what has changed.
    strip = Image.fromarray(np.vstack(pictures[::4]))
    palette = strip.quantize(128)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(file, save_all=True, append_images=rest, duration=[*times, 1500], loop=0)


def of_a_shared_row(server, browser):
    cells = ["from widget2048 import watch", blocks("README.md", "ipython")[0].strip()]
    notebook = open_notebook(server, browser, server.write_notebook(cells), width=900)
    notebook.command("notebook:run-all-cells")
    stepper = notebook(".w2048-stepper")
    slider = stepper.get_by_role("slider")
    slider.fill(slider.get_attribute("max"))
    slider.blur()
    stepper.screenshot(path=PICTURES / "shared.png")
    notebook.kernel.client.stop_channels()


def of_nbval(server, browser):
    """Store a game, change one key, and picture that part of pytest's output."""
    cell = "from widget2048 import Game\n\nGame(seed=7).play('left up right')"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "lesson.ipynb")
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)]), file)
        refresh(file)
        file.write_text(file.read_text("utf-8").replace("up right", "up down"), "utf-8")
        printed = nbval(folder).stdout
    part = printed[printed.index("Cell 0: Cell outputs differ") : printed.index("If the change")]
    lines = part.partition("Input:")[0] + part.partition("Traceback:\n")[2]
    page = browser.new_page()
    style = "display:inline-block; margin:0; padding:12px; background:#222; color:#eee"
    page.set_content(f'<pre style="{style}">$ pytest --nbval\n{html.escape(lines.strip())}</pre>')
    page.locator("pre").screenshot(path=PICTURES / "nbval.png")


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


def of_cost(server, browser):
    cells = [MERGE_SORT, SELECTION_SORT, "cost(selection_sort, merge_sort)"]
    notebook = open_notebook(server, browser, server.write_notebook(cells), height=1000)
    notebook.command("notebook:run-all-cells")
    notebook(".w2048-notice").screenshot(path=PICTURES / "cost.png")
    notebook.kernel.client.stop_channels()


def of_marking(server, browser):
    shutil.copytree(ROOT / "examples", server.root, dirs_exist_ok=True)
    shutil.copy(server.root / "my-lab/lab.ipynb", server.root)
    take(open_notebook(server, browser, "lab.ipynb", height=650), "lab")

    command = [sys.executable, "-m", "widget2048", "grade", "my-lab/lab.ipynb", "submissions"]
    subprocess.run(command, cwd=server.root, check=True)
    page = browser.new_page(viewport={"width": 900, "height": 600})
    for name, file in [("class", "index.html"), ("feedback", "feedback/student-b.html")]:
        page.goto((server.root / "marks" / file).as_uri())
        page.screenshot(path=PICTURES / f"{name}.png")


SCENES = [of_real_play, of_a_shared_row, of_nbval, of_playing, of_checking, of_cost, of_marking]


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        server = Server(Path(folder))
        try:
            for pictures in SCENES:
                pictures(server, browser)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
