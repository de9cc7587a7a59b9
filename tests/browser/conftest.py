import os

import pytest
from playwright.sync_api import expect, sync_playwright

from .jupyter import CHROMIUM_FLAGS, NO_CHROMIUM, Notebook, Server, find_chromium

IMPORTS = "from widget2048 import *\n"
VIEWPORT = {"width": 1200, "height": 1100}
expect.set_options(timeout=120_000)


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


@pytest.fixture(scope="package")
def kept_open(server):
    """A page for each editor, which the tests take in turn."""
    pages = {}
    yield pages
    for notebook in pages.values():
        close(notebook)


def close(notebook):
    notebook.kernel.client.stop_channels()
    notebook.page.context.close()


@pytest.fixture
def open_notebook(chromium, server, kept_open, request):
    """Opens a notebook of the given cells, with the first one run.

    A test that reloads or closes its page, or restarts its kernel, asks for a `fresh` one.
    """
    opened, failures = [], request.session.testsfailed

    def open_(first, *cells, front_end="notebook", fresh=False, relay=None, **options):
        cells = [IMPORTS + first, *cells]
        shared = not (fresh or relay or options or front_end == "voila")
        if shared and front_end in kept_open:
            notebook = kept_open[front_end]
            notebook.refill(cells)
        else:
            context = chromium.new_context(**{"viewport": VIEWPORT, **options})
            context.set_default_timeout(120_000)
            address = server.address_of(front_end, server.write_notebook(cells))
            if relay:
                address = address.replace(server.url, relay.url)
            notebook = Notebook(server, context.new_page(), front_end, address)
        if shared:
            kept_open[front_end] = notebook
        opened.append(notebook)
        notebook.run(0)
        return notebook

    yield open_
    for notebook in opened:
        if kept_open.get(notebook.front_end) is not notebook:
            close(notebook)
        elif request.session.testsfailed > failures:
            close(kept_open.pop(notebook.front_end))
    server.end_kernels(keep=[notebook.kernel.id for notebook in kept_open.values()])
    ours = [e for n in opened for e in n.errors if any(x in e for x in ("blob:", "ipycanvas"))]
    assert not ours


@pytest.fixture(params=["lab", "notebook", "voila"])
def front_end(request):
    return request.param


@pytest.fixture(params=["lab", "notebook"])
def editor(request):
    return request.param
