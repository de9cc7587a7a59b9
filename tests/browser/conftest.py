import os

import pytest
from playwright.sync_api import expect, sync_playwright

from .jupyter import CHROMIUM_FLAGS, NO_CHROMIUM, Notebook, Server, find_chromium

IMPORTS = "from widget2048 import *\n"
expect.set_options(timeout=30_000)


def missing(message):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(message)


@pytest.fixture(scope="package")
def chromium():
    if not (path := find_chromium()):
        missing(NO_CHROMIUM)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("jupyter"))
    yield server
    server.stop()


@pytest.fixture
def open_notebook(chromium, server):
    """Opens a notebook of the given cells, with the first one run."""
    opened = []

    def open_(first, *cells, front_end="notebook", **options):
        context = chromium.new_context(**{"viewport": {"width": 1200, "height": 1100}, **options})
        context.set_default_timeout(60_000)
        address = server.address_of(front_end, server.write_notebook([IMPORTS + first, *cells]))
        opened.append(notebook := Notebook(server, context.new_page(), front_end, address))
        notebook.run(0)
        return notebook

    yield open_
    for notebook in opened:
        notebook.kernel.client.stop_channels()
    for context in chromium.contexts:
        context.close()
    server.end_kernels()
    ours = [e for n in opened for e in n.errors if any(x in e for x in ("blob:", "ipycanvas"))]
    assert not ours


@pytest.fixture(params=["lab", "notebook", "voila"])
def front_end(request):
    return request.param


@pytest.fixture(params=["lab", "notebook"])
def editor(request):
    return request.param
