"""The built JupyterLite site. To run this, set WIDGET2048_PYODIDE to a Pyodide folder."""

import json
import os
import re
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from ..design import ROOT
from .jupyter import Notebook, wait_for

PYODIDE = os.environ.get("WIDGET2048_PYODIDE")
pytestmark = pytest.mark.skipif(not PYODIDE, reason="WIDGET2048_PYODIDE is not set")

RUN = """async (code) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const [future, texts] = [kernel.requestExecute({ code }), []];
  // A progress bar comes as updates, which nbval skips too.
  future.onIOPub = ({ header, content }) => header.msg_type === "update_display_data" ||
    texts.push(content.text ?? content.data?.["text/plain"] ?? content.traceback?.join("") ?? "");
  await future.done;
  return texts.join("");
}"""

IN_ANOTHER_KERNEL = """async (code) => {
  const kernel = await jupyterapp.serviceManager.kernels.startNew({ name: "python" });
  const future = kernel.requestExecute({ code });
  let text = "";
  future.onIOPub = ({ content }) => { text += content.text ?? ""; };
  await future.done;
  return text;
}"""
PLAY_ON = """from widget2048 import Game
game = Game.load("my-game.json").play("LURD" * 3)
game.save("my-game.json")
print(game.board.to_list())"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages") / "course"
    command = [sys.executable, "-m", "widget2048.lite", folder, "--pyodide", PYODIDE]
    subprocess.run(command, cwd=ROOT, check=True)
    settings = json.loads((folder / "jupyter-lite.json").read_text())
    settings["jupyter-config-data"]["exposeAppInBrowser"] = True
    (folder / "jupyter-lite.json").write_text(json.dumps(settings))
    return folder


class Page(Notebook):
    def __init__(self, page):
        self.page, self.front_end = page, "lab"

    def open(self, address):
        self.page.goto(address)
        self.wait_until_ready()

    def text_of(self, code):
        return self.page.evaluate(RUN, code)

    def kernel(self, expression):
        return json.loads(self.text_of(f"print(__import__('json').dumps({expression}))"))


def visit(site, chromium):
    """A browser that reaches nothing but the site, which lies in a subfolder as on Pages."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.parent))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    context = chromium.new_context(viewport={"width": 1366, "height": 650})
    context.set_default_timeout(300_000)
    context.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: route.abort())
    page = Page(context.new_page())
    page.page.on("dialog", lambda dialog: dialog.accept())
    page.address = f"http://127.0.0.1:{server.server_port}/course/lab/index.html?path="
    yield page
    context.close()
    server.shutdown()
    server.server_close()


@pytest.fixture
def student(site, chromium):
    yield from visit(site, chromium)


@pytest.fixture
def student_over_http(site, chromium):
    """A page that is served over plain HTTP from another machine has no service worker."""
    for student in visit(site, chromium):
        student.page.context.add_init_script("delete Navigator.prototype.serviceWorker")
        yield student


def play(student, *keys):
    """Press keys, wait until the game is saved, and give its board."""
    moves = student.kernel("len(widget.game.history)")
    student.click_board()
    student.press(*keys)
    wait_for(lambda: student.kernel("len(widget.game.history)") > moves)
    wait_for(lambda: student.kernel("widget._autosave._is_saved()"))
    return student.kernel("widget.game.board.to_list()")


def test_no_solution_is_on_the_site(site):
    notebooks = list((site / "files").glob("*.ipynb"))
    assert len(notebooks) == len(list((ROOT / "notebooks").glob("*.ipynb")))
    assert not any(re.search("SOLUTION|HIDDEN", file.read_text()) for file in notebooks)
    (wheel,) = (site / "pypi").glob("widget2048*.whl")
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if name.endswith(".ipynb")]


def test_playing(student):
    student.open(student.address + "play.ipynb")
    student.run(1)
    student.click_board()
    student.press(*"wasd", "h")
    expect(student(".w2048-hint")).to_be_visible()
    student.press("p")
    wait_for(lambda: student.kernel("len(widget.game.history)") > 8)
    student.press("Escape")
    wait_for(
        lambda: student.kernel(
            "widget._autosave._is_saved() and not widget.children[1].view['playing']"
        )
    )
    rows = student.kernel("widget.game.board.to_list()")
    student.shows(rows)

    student.open(student.address + "play.ipynb")
    student.run(1)
    student.shows(rows)


def test_a_saved_game_may_be_deleted_or_renamed_in_the_file_browser(student):
    files = "jupyterapp.serviceManager.contents"
    student.open(student.address + "play.ipynb")
    student.run(1)
    play(student, *"wasd")
    student.page.evaluate(f"{files}.rename('my-game.json', 'old.json')")
    rows = play(student, *"wasd")
    assert student.kernel("type(widget.game).load('my-game.json').board.to_list()") == rows

    student.page.evaluate(f"{files}.delete('my-game.json')")
    student.run(1)
    assert student.kernel("len(widget.game.history)") == 0


def test_a_new_notebook_finds_the_package(student):
    student.open(student.address + "play.ipynb")  # whose cells are not run
    assert "Score 0" in student.text_of("from widget2048 import GameWidget\nGameWidget()")


def test_with_no_service_worker_a_game_is_kept_and_a_missing_file_is_explained(student_over_http):
    student = student_over_http
    student.open(student.address + "play.ipynb")
    student.run(1)
    assert not student.kernel("os.path.exists('/drive')")
    rows = play(student, *"wasd")
    assert "HTTPS" in student.text_of("open('1-the-board.ipynb')")
    assert "HTTPS" not in student.text_of("1 / 0")

    student.open(student.address + "play.ipynb")
    student.run(1)
    student.shows(rows)

    # Another kernel plays on from there. Neither game may replace the other.
    others_rows = json.loads(student.page.evaluate(IN_ANOTHER_KERNEL, PLAY_ON))
    later_rows = play(student, *"dsaw")
    student.open(student.address + "play.ipynb")
    student.run(1)
    student.shows(others_rows)
    kept = "type(widget.game).load('my-game.kept-1.json').board.to_list()"
    assert student.kernel(kept) == later_rows


def test_each_lesson_gives_its_stored_text(student):
    has_plots = (Path(PYODIDE) / "pyodide-lock.json").read_text().count('"matplotlib"')
    student.open(student.address + "1-the-board.ipynb")
    student.run(1)
    for file in sorted((ROOT / "notebooks").glob("[0-9]*.ipynb")):
        student.text_of("%reset -f")
        for cell in nbformat.read(file, as_version=4).cells:
            if cell.cell_type == "code" and (has_plots or "matplotlib" not in cell.source):
                stored = (x.get("text") or x.data["text/plain"] for x in cell.outputs)
                assert student.text_of(cell.source) == "".join(stored), cell.source


def test_the_stepper_and_a_students_own_game(student):
    student.open(student.address + "7-build-the-whole-game.ipynb")
    student.run(1)
    student.click_board()
    student.press("d", "d")
    wait_for(lambda: student.kernel("square['x']") == 80)
    student.open(student.address + "2-remove-zeros.ipynb")
    student.run(1)
    student.run(3)
    student(".w2048-stepper").click()
    student.press("ArrowRight", "ArrowRight")
    expect(student("td.w2048-read")).to_have_text("8")
