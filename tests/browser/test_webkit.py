"""The game and the stepper in Safari's engine, as WebKitGTK has it."""

import os
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

from .conftest import IMPORTS, missing
from .jupyter import IS_READY, READ_TILES, TILE_OF, wait_for
from .test_layout import FAULTS
from .test_playing import START, after

NO_WEBKIT = "This needs WebKit (Debian: apt install webkit2gtk-driver xvfb) and the `webkit` extra."
CELLS = [
    f"{IMPORTS}GameWidget(Game(seed=1), width=300, explain=True)",
    "def double(values):\n    values[0] *= 2\nwatch(double, [3, 5])",
]
STEPPER = "document.querySelector('[data-steps]')?.shadowRoot?.querySelector('.w2048-stepper')"


@pytest.fixture
def display():
    """A screen in memory, since WebKitGTK has no headless mode."""
    if not all(map(shutil.which, ["Xvfb", "WebKitWebDriver"])) or not find_spec("selenium"):
        missing(NO_WEBKIT)
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield f":{process.stdout.readline().strip()}"
        process.terminate()


@pytest.fixture
def webkit(display):
    from selenium import webdriver

    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    program = shutil.which("WebKitWebDriver")
    service = webdriver.WebKitGTKService(program, env={**os.environ, "DISPLAY": display})
    driver = webdriver.WebKitGTK(options, service)
    driver.set_window_size(1366, 700)
    yield driver
    driver.quit()


def test_the_game_and_the_stepper_also_on_the_full_screen(webkit, server):
    from selenium.webdriver import ActionChains, Keys

    others = server.kernel_ids()

    def script(expression, *arguments):
        return webkit.execute_script(f"return {expression}", *arguments)

    def press(*keys):
        ActionChains(webkit).send_keys(*keys).perform()

    def shows(rows):
        read = f"({READ_TILES})([document.querySelector('.w2048 canvas'), 4, 4, arguments[0]])"
        wait_for(lambda: script(read, TILE_OF), lambda tiles: tiles == rows)
        faults = f"({FAULTS})(document.querySelector('.w2048'), [4, 4], innerHeight)"
        wait_for(lambda: script(faults), lambda found: found == [])

    try:
        webkit.get(server.address_of("lab", server.write_notebook(CELLS)))
        wait_for(lambda: script(f"({IS_READY})()"))
        script("void jupyterapp.commands.execute('notebook:run-cell')")
        shows(START)
        wait_for(lambda: webkit.find_elements("css selector", ".w2048-surface"))[0].click()
        press("w", "d", "d", Keys.ARROW_DOWN, "h")
        shows(after("w d d s"))
        press("f")
        wait_for(lambda: script("document.querySelector(':fullscreen canvas')?.clientWidth > 300"))
        press("a")
        shows(after("w d d s a"))
        press("f")
        wait_for(lambda: script("!document.fullscreenElement"))

        script("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
        script("void jupyterapp.commands.execute('notebook:run-cell')")
        wait_for(lambda: script(f"!!{STEPPER}"))
        script(f"{STEPPER}.focus()")
        press("f")
        wait_for(lambda: script(f"{STEPPER}.matches(':fullscreen')"))
        press(Keys.ARROW_RIGHT)
        wait_for(lambda: "Step 2 of" in script(f"{STEPPER}.innerText"))
        assert script("jupyterapp.shell.currentWidget.content.widgets.length") == 2
    finally:
        webkit.get("about:blank")
        server.end_kernels(keep=others)
