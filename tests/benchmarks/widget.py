"""The widget beside a bare key -> kernel -> fill_rect canvas: python -m tests.benchmarks.widget"""

import itertools
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from widget2048 import Game

from ..browser.jupyter import CHROMIUM_FLAGS, NO_CHROMIUM, Notebook, Server, find_chromium
from ..browser.relay import Relay

BARE = """import ipycanvas, itertools
bare = ipycanvas.Canvas(width=600, height=600)
places = itertools.count()
bare.on_key_down(lambda *_: bare.fill_rect(next(places) % 500, 0, 100, 100))
bare.add_class("bare")"""

OURS = """from widget2048 import *
import time
w = GameWidget(Game(seed=1))
long = Game(seed=1)
for _ in range(20_000):
    while not any(map(long.move, ["left", "down", "right", "up"])):
        long.restart()
saved = GameWidget(long, autosave="long.json")
display(w.add_class("plain"), saved.add_class("saved"))"""

EXPLAINED = """from widget2048 import *
import time
w = GameWidget(Game(seed=1), explain=True)
display(w.add_class("plain"))"""

LOOP = """def loop(game):
    game.restart(seed=1)
    start = time.perf_counter()
    for number in range(10_000):
        game.move(["left", "up", "right", "down"][number % 4])
        if game.over:
            game.restart()
    return time.perf_counter() - start"""

HINTS = """def hint_times(seed):
    game, times = Game(seed=seed), []
    while not (game.won or game.over):
        start = time.perf_counter()
        direction = hint(game)
        times.append(1000 * (time.perf_counter() - start))
        game.move(direction)
    return times"""

# Notes when each key goes down and each picture reaches a canvas on the page. Reading a pixel
# of the first picture makes the browser really draw it.
CLOCK = """
window.keys = []; window.draws = [];
addEventListener("keydown", () => keys.push(performance.now()), true);
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...args) {
  drawImage.apply(this, args);
  if (!draws.length) this.getImageData(0, 0, 1, 1);
  draws.push(performance.now());
};
"""
QUIET = "draws.length && performance.now() - draws.at(-1) > 250"
TARGETS = {"bare": "canvas.bare", "w": ".plain .w2048-surface", "saved": ".saved .w2048-surface"}


def moving_keys(notebook, name, count):
    """Focus a target, and give keys that each change its picture, with the board they end on."""
    notebook(TARGETS[name]).click()
    twin, keys = Game(seed=3), []
    if name != "bare":
        notebook.kernel(after=f"{name}.game.restart(seed=3)")
    while len(keys) < count:
        direction = max(twin.board.legal_moves, key=lambda d: twin.copy().move(d).points)
        twin.move(direction)
        keys.append(f"Arrow{direction.title()}")
    time.sleep(0.4)
    return keys, twin


def timed(page, keys, rate=30):
    """The ms from each key to its first picture, and from the last key to the last picture."""
    page.evaluate("keys.length = draws.length = 0")
    start = time.perf_counter()
    for number, key in enumerate(keys):
        time.sleep(max(0, start + number / rate - time.perf_counter()))
        page.keyboard.press(key)
    time.sleep(0.3)  # polling would compete for the cores
    page.wait_for_function(QUIET, polling=100)
    firsts = "keys.map((key) => draws.find((draw) => draw > key) - key)"
    return page.evaluate(f"[{firsts}, draws.at(-1) - keys.at(-1)]")


def report(what, times, unit="ms"):
    bare = median(times["bare"])
    for name, values in times.items():
        print(f"{what}, {name}: {median(values):.1f} {unit} = {median(values) / bare:.2f}x")


def latency(notebook, names):
    first, lag = ({name: [] for name in names} for _ in range(2))
    for _, name in itertools.product(range(5), names):
        keys, _ = moving_keys(notebook, name, 10)
        first[name] += [timed(notebook.page, [key])[0][0] for key in keys]
        keys, twin = moving_keys(notebook, name, 150)
        lag[name].append(timed(notebook.page, keys)[1])
        if name != "bare":
            assert notebook.kernel(f"len({name}.game.history)") == 150, "a key was lost"
            notebook.shows(twin.board.to_list(), view=int(name == "saved"))
    report("lag after 150 keys", lag)
    report("key to first pixel", first)


def remote(notebook, relay):
    """At 4 keys a second an animation has ended before the next key, so each draw is its key's."""
    relay.delay = 0.075
    single, steady = ({"bare": [], "w": []} for _ in range(2))
    for _, name in itertools.product(range(2), single):
        keys, _ = moving_keys(notebook, name, 10)
        single[name] += [timed(notebook.page, [key])[0][0] for key in keys]
        keys, twin = moving_keys(notebook, name, 40)
        before = relay.bytes_passed
        steady[name] += timed(notebook.page, keys, rate=4)[0]
        if name == "w":
            notebook.shows(twin.board.to_list())
            print(f"traffic for a move: {(relay.bytes_passed - before) / len(keys) / 1000:.1f} kB")
    report("150 ms away, single keys", single)
    report("150 ms away, 4 keys a second", steady)


def loops(notebook, game, what):
    notebook.kernel(after=LOOP)
    times = {"bare": [], what: []}
    for _ in range(7):
        times["bare"].append(1000 * notebook.kernel("loop(Game())"))
        times[what].append(1000 * notebook.kernel(f"loop({game})"))
        notebook.shows_its_game()
    assert "IOPub" not in notebook.server.log.read_text()
    report("10,000 moves", times)


def browser_megabytes(notebook):
    notebook.page.context.new_cdp_session(notebook.page).send("HeapProfiler.collectGarbage")
    time.sleep(2)
    chromium = [p for p in psutil.Process().children(recursive=True) if "chrom" in p.name()]
    return sum(process.memory_full_info().uss for process in chromium) / 1e6


def reruns(notebook, selector, what):
    notebook.run(1)
    notebook(selector).wait_for()
    before = browser_megabytes(notebook)
    for _ in range(200):
        notebook.run(1)
        notebook.page.wait_for_selector(selector)
    time.sleep(2)
    print(f"200 re-runs, {what}: {browser_megabytes(notebook) - before:+.0f} MB in the browser")


def main(browser, server):
    def open_notebook(cells, density, url=server.url):
        for context in browser.contexts:
            context.close()
        server.end_kernels()
        (server.root / "long.json").unlink(missing_ok=True)
        size = {"width": 1200, "height": 1000}
        page = browser.new_context(viewport=size, device_scale_factor=density).new_page()
        page.add_init_script(CLOCK)
        address = server.address_of("lab", server.write_notebook(cells)).replace(server.url, url)
        notebook = Notebook(server, page, "lab", address)
        notebook.run(0)
        return notebook

    for density in (1, 2):
        print(f"\nScreen density {density}")
        notebook = open_notebook([f"{OURS}\n{BARE}"], density)
        latency(notebook, TARGETS)
        if density == 1:
            notebook.kernel(after=f"hint(Game())\n{HINTS}")
            times = sorted(notebook.kernel("sum(map(hint_times, range(5)), [])"))
            slow = times[len(times) * 99 // 100]
            print(f"hint, 99th percentile: {slow:.1f} ms")
            loops(notebook, "w.game", "with a live view")
        print("With explain=True")
        latency(open_notebook([f"{EXPLAINED}\n{BARE}"], density), ["bare", "w"])

    relay = Relay(server.url, delay=0)
    remote(open_notebook([f"{OURS}\n{BARE}"], 1, relay.url), relay)
    relay.close()

    first = "from widget2048 import *\nimport time\ngame = Game()"
    notebook = open_notebook([first, "w = GameWidget(game)\nw"], 2)
    reruns(notebook, ".w2048 canvas[width='1200']", "the widget")
    print("views that a move reaches:", notebook.kernel("len(game._subscribers)"))
    loops(notebook, "game", "after the re-runs")
    notebook = open_notebook(["", BARE.replace("bare.add", "bare.fill_rect(0, 0, 9)\nbare.add")], 2)
    reruns(notebook, "canvas.bare", "the bare canvas")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = find_chromium() or sys.exit(NO_CHROMIUM)
        jupyter = Server(Path(folder))
        try:
            main(playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS), jupyter)
        finally:
            jupyter.stop()
