"""A game in a stock Firefox, which Playwright cannot drive and Mozilla's Marionette can."""

import json
import shutil
import subprocess
from importlib.util import find_spec

import pytest

from widget2048 import Game

from .conftest import IMPORTS, missing
from .jupyter import IS_READY, READ_TILES, TILE_OF, wait_for
from .test_playing import SEEDED, START

PREFERENCES = {
    "marionette.port": 0,  # any free port on loopback
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program or not find_spec("marionette_driver"):
        missing("This needs Firefox (Debian: apt install firefox-esr) and the `firefox` extra.")
    from marionette_driver.marionette import Marionette

    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (tmp_path / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        port = tmp_path / "MarionetteActivePort"
        client = Marionette("127.0.0.1", int(wait_for(lambda: port.exists() and port.read_text())))
        client.start_session()
        client.set_window_rect(width=1200, height=1100)
        yield client
        client.delete_session()
    finally:
        process.terminate()
        process.wait()


def test_a_whole_game(firefox, server):
    """In Notebook 7, the front end whose shortcuts are hardest to keep the keys from."""
    others = server.kernel_ids()

    def script(expression, *arguments):
        return firefox.execute_script(f"return {expression}", arguments, sandbox=None)

    def shows(rows):
        read = f"({READ_TILES})([document.querySelector('.w2048 canvas'), 4, 4, arguments[0]])"
        wait_for(lambda: script(read, TILE_OF), lambda tiles: tiles == rows)

    try:
        firefox.navigate(server.address_of("notebook", server.write_notebook([IMPORTS + SEEDED])))
        wait_for(lambda: script(f"({IS_READY})()"))
        script("void jupyterapp.commands.execute('notebook:run-cell')")
        shows(START)
        wait_for(lambda: firefox.find_elements("css selector", ".w2048-surface"))[0].click()
        twin = Game(seed=1)
        while not twin.over:
            firefox.actions.sequence("key", "keys").send_keys("a\ue013dds").perform()
            twin.play("left up right right down")
        shows(twin.board.to_list())
        wait_for(lambda: "Game over" in script("document.querySelector('.w2048').innerText"))
        assert script("jupyterapp.shell.currentWidget.content.widgets.length") == 1
    finally:
        firefox.navigate("about:blank")
        server.end_kernels(keep=others)
