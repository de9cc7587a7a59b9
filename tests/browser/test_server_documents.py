"""A JupyterLab whose server runs the cells, as with Jupyter AI 3."""

import pytest
from playwright.sync_api import expect

from .conftest import IMPORTS
from .jupyter import Notebook
from .test_playing import SEEDED, START, after

pytestmark = pytest.mark.documents

IS_ASKED = "get_ipython().parent_header['content']['allow_stdin']"


def test_the_board_is_live(chromium, server):
    name = server.write_notebook([f"{IMPORTS}allows_input = {IS_ASKED}\n{SEEDED}"])
    page = chromium.new_page()
    notebook = Notebook(server, page, "lab", server.address_of("lab", name))
    expect(notebook(".jp-Cell")).to_contain_text("GameWidget")
    # That server leaves a cell's outputs untrusted, as "Trust Notebook" would not.
    page.evaluate("jupyterapp.shell.currentWidget.content.model.cells.get(0).trusted = true")
    notebook.run(0)
    notebook.shows(START)
    assert notebook.kernel("allows_input") is False
    notebook.click_board()
    notebook.press("w", "d", "d")
    notebook.shows(after("w d d"))
    notebook.kernel.client.stop_channels()
    page.close()
