"""A real Jupyter server on loopback, and its notebooks as pages in a real browser."""

import ast
import contextlib
import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
import urllib.request

import nbformat
import zmq
from jupyter_client import BlockingKernelClient

from ..design import COLORS

FRONT_ENDS = {
    "lab": "lab/workspaces/{id}/tree/",
    "notebook": "notebooks/",
    "voila": "voila/render/",
}
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NO_CHROMIUM = (
    "Chromium was not found. Install it (Debian: apt install chromium), "
    "or set WIDGET2048_CHROMIUM to the path of Chrome or Chromium."
)
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"kernelShutdown": False},
}

NO_NBGRADER = {"disabledExtensions": {"@jupyter/nbgrader": True}}

IS_READY = """() => {
  const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
  return kernel?.status === "idle" && kernel.connectionStatus === "connected"
    && !document.querySelector("#jupyterlab-splash");
}"""

FORGET_EVERYTHING = """import ipywidgets, sys
ipywidgets.Widget.close_all()
for name in [name for name in sys.modules if name.startswith("widget2048")]:
    del sys.modules[name]
get_ipython().run_line_magic("reset", "-f")"""
NOTE_THREADS = """import threading
threads = set()
w.children[1].on_msg(lambda *_: threads.add(threading.current_thread().name))"""
REPLACE_CELLS = """async (sources) => {
  const { content } = jupyterapp.shell.currentWidget, { sharedModel } = content.model;
  const old = sharedModel.cells.length;
  const cell = (source) => ({ cell_type: "code", source, metadata: { trusted: true } });
  sharedModel.insertCells(old, sources.map(cell));
  sharedModel.deleteCellRange(0, old);
  content.activeCellIndex = 0;
  await content.scrollToItem(0);
}"""

# The tiles on a canvas, by the colour of a spot on each that no digit reaches.
READ_TILES = """([canvas, height, width, colors]) => {
  if (!canvas || canvas.width < 10) return null;
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const pitch = canvas.width / width;
  const at = (r, c) => [...copy.getImageData(c * pitch, r * pitch, 1, 1).data].slice(0, 3)
    .map((x) => x.toString(16).padStart(2, "0")).join("");
  return Array.from({ length: height }, (_, r) => Array.from({ length: width }, (_, c) => {
    const [near, far, gap] = [at(r + 0.1, c + 0.1), at(r + 0.9, c + 0.9), at(r + 0.04, c + 0.5)];
    return near === far && gap === "bbada0" ? (colors[near] ?? near) : "moving";
  }));
}"""
TILE_OF = {color: value for value, color in COLORS.items()}


def find_chromium():
    names = ["chromium", "chromium-browser", "google-chrome", "chrome"]
    setting = os.environ.get("WIDGET2048_CHROMIUM")
    return next(filter(None, map(shutil.which, [setting] if setting else names)), None)


def wait_for(read, accept=bool, seconds=120):
    """Poll until the value is accepted, and return it."""
    deadline = time.monotonic() + seconds
    while not accept(value := read()):
        assert time.monotonic() < deadline, f"still {value!r} after {seconds} s"
        time.sleep(0.02)
    return value


class Server:
    def __init__(self, folder, command=None, env=None):
        self.root, self.runtime = folder / "root", folder / "runtime"
        self.root.mkdir(exist_ok=True)
        for name, values in SETTINGS.items():
            file = folder / "config/lab/user-settings" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        # Where nbgrader is installed, it would add its own pages to Lab.
        (folder / "config/labconfig").mkdir(exist_ok=True)
        (folder / "config/labconfig/page_config.json").write_text(json.dumps(NO_NBGRADER))
        self.token = secrets.token_hex(16)
        env = {
            **os.environ,
            "JUPYTER_CONFIG_DIR": str(folder / "config"),
            "JUPYTER_DATA_DIR": str(folder / "data"),
            "JUPYTER_RUNTIME_DIR": str(self.runtime),
            "IPYTHONDIR": str(folder / "ipython"),
            "JUPYTER_TOKEN": self.token,
            **(env or {}),
        }
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={20000 + secrets.randbelow(10000)}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
        ]
        self.log = folder / "server.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*(command or [sys.executable, "-m", "jupyterlab"]), *options],
                cwd=self.root,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self.url = wait_for(self._address)
        except BaseException:
            self.stop()
            raise

    def _address(self):
        assert self.process.poll() is None, self.log.read_text()
        with contextlib.suppress(OSError, ValueError, StopIteration):
            self.url = json.loads(next(self.runtime.glob("jpserver-*.json")).read_text())["url"]
            return self.api("status") and self.url

    def api(self, path, method="GET"):
        request = urllib.request.Request(f"{self.url}api/{path}?token={self.token}", method=method)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=60) as response:
            return json.loads(response.read() or "null")

    def write_notebook(self, cells):
        name = f"n{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.root / name)
        return name

    def address_of(self, front_end, name):
        route = FRONT_ENDS[front_end].format(id=secrets.token_hex(4))
        return f"{self.url}{route}{name}?token={self.token}"

    def kernel_ids(self):
        return {kernel["id"] for kernel in self.api("kernels")}

    def end_kernels(self, keep=()):
        for kernel in self.kernel_ids() - set(keep):
            with contextlib.suppress(OSError):  # Voila ends its own when the page closes
                self.api(f"kernels/{kernel}", "DELETE")

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()


class Kernel:
    """Reaches a kernel from outside any cell."""

    def __init__(self, server, id_):
        self.id = id_
        # A context of its own would hang the garbage collector while a channel is open.
        self.client = BlockingKernelClient(context=zmq.Context.instance())
        self.client.load_connection_file(str(server.runtime / f"kernel-{id_}.json"))
        self.client.start_channels(iopub=False, stdin=False, hb=False, control=False)

    def __call__(self, expression="None", after=""):
        """Run `after`, then give the value of an expression that is made of literals."""
        reply = self.client.execute(
            after, user_expressions={"it": f"repr({expression})"}, reply=True, timeout=120
        )["content"]
        assert reply["status"] == "ok", reply
        value = reply["user_expressions"]["it"]
        assert value["status"] == "ok", value
        return ast.literal_eval(ast.literal_eval(value["data"]["text/plain"]))


class Notebook:
    def __init__(self, server, page, front_end, address):
        self.server, self.page, self.front_end = server, page, front_end
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("dialog", lambda dialog: dialog.accept())
        others = server.kernel_ids()
        page.goto(address)
        self.wait_until_ready()
        if front_end == "voila":
            (id_,) = server.kernel_ids() - others
        else:
            id_ = page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.id")
        self.kernel = Kernel(server, id_)

    def refill(self, cells):
        """Start anew with other cells, which is much quicker than a new page and kernel."""
        self.kernel(after=FORGET_EVERYTHING)
        self.page.evaluate(REPLACE_CELLS, cells)
        self.errors.clear()

    def wait_until_ready(self):
        if self.front_end == "voila":
            self.page.wait_for_selector(".jupyter-widgets")
        else:
            self.page.wait_for_function(IS_READY)

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    @property
    def file(self):
        return self.server.root / re.search(r"[\w-]+\.ipynb", self.page.url)[0]

    def select(self, cell):
        self.page.evaluate(
            "i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i }", cell
        )

    def start(self, cell):
        """Run a cell without waiting for its end."""
        self.select(cell)
        self.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")

    def run(self, cell):
        if self.front_end != "voila":
            self.select(cell)
            self.command("notebook:run-cell")

    def sources(self):
        cells = self.page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
        return [cell["source"] for cell in cells]

    def reload(self, save=True):
        if save and self.front_end != "voila":
            self.command("docmanager:save")
        self.page.reload()
        self.wait_until_ready()

    def __call__(self, selector):
        return self.page.locator(selector)

    def tiles(self, shape=(4, 4), view=0):
        return self.page.evaluate(
            f"([view, ...rest]) => ({READ_TILES})"
            "([document.querySelectorAll('.w2048 canvas')[view], ...rest])",
            [view, *shape, TILE_OF],
        )

    def shows(self, rows, view=0):
        rows = [[min(value, 4096) for value in row] for row in rows]  # larger ones look alike
        wait_for(lambda: self.tiles((len(rows), len(rows[0])), view), lambda tiles: tiles == rows)

    def shows_its_game(self, view=0):
        rows = self.kernel("w.game.board.to_list()")
        self.shows(rows, view)
        return rows

    def click_board(self, view=0):
        self(".w2048-surface").nth(view).click(position={"x": 20, "y": 20})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def is_heard_on_a_subshell(self, act):
        """Do something in the page. Whether `w` hears of it on another thread than the cells'."""
        self.kernel(after=NOTE_THREADS)
        act()
        return wait_for(lambda: self.kernel("list(threads)")) != ["MainThread"]

    def becomes(self, expression, value):
        wait_for(lambda: self.kernel(expression), lambda found: found == value)
