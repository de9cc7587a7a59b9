"""On a slow link a key shows at once, and the kernel still has the last word."""

import pytest
from playwright.sync_api import expect

from widget2048 import Game

from .jupyter import Notebook, wait_for
from .relay import Relay
from .test_playing import SEEDED, START, after

# Counts the pictures that have arrived ahead, since a key before that is only sent.
COUNT_AHEAD = """() => {
  const json = Response.prototype.json;
  window.aheads = [];
  Response.prototype.json = async function () {
    const found = await json.call(this);
    if (!this.url) aheads.push(found);
    return found;
  };
}"""


@pytest.fixture
def relay(server):
    relay = Relay(server.url, delay=0)
    yield relay
    relay.close()


@pytest.fixture
def remote(open_notebook, relay):
    notebook = open_notebook("", SEEDED, relay=relay)
    notebook.page.evaluate(COUNT_AHEAD)
    relay.delay = 0.075
    notebook.run(1)
    notebook.shows(START)
    notebook.click_board()
    return notebook


def until_ahead(notebook):
    """Until the page has the pictures of the kernel's next moves."""
    names = notebook.kernel(
        "{way: w._presenter._view._draw(w.game.copy().play([way])._now, False).name"
        " for way in w.game.board.legal_moves}"
    )
    latest = "Object.entries(aheads.at(-1) ?? {}).map(([way, picture]) => [way, picture.name])"
    wait_for(lambda: dict(notebook.page.evaluate(latest)) == names)
    said = notebook.kernel("w.children[1].view['said']")
    expect(notebook(".w2048-speech")).to_have_text(said)


def test_races(remote, relay):
    twin = Game(seed=1)

    def ends_on_the_kernels_board():
        remote.becomes("list(map(repr, w.game.history))", list(map(repr, twin.history)))
        remote.shows(twin.board.to_list())
        until_ahead(remote)

    # With nothing getting through, the first key still shows, and the second says that it waits.
    until_ahead(remote)
    with relay.holding():
        remote.press("w")
        remote.shows(after("w"))
        remote.press("d")
        expect(remote(".w2048-waiting")).to_be_visible()
    twin.play("up right")
    ends_on_the_kernels_board()
    expect(remote(".w2048-waiting")).to_be_hidden()

    # A cell's move, or its undo, gets to the kernel before the key.
    for code in ("game.move('down')", "game.undo()"):
        with relay.holding():
            remote.press("a")
            remote.shows(twin.copy().play("left").board.to_list())
            remote.kernel(after=f"w.{code}")
        exec(code, {"game": twin})
        twin.move("left")
        ends_on_the_kernels_board()

    # The replayed move turns out to be blocked.
    with relay.holding():
        remote.press("d")
        remote.kernel(after="w.game.board = '0 2 / 0 4'")
    twin.board = "0 2 / 0 4"
    ends_on_the_kernels_board()

    remote.press("u", *"wdsa" * 5, "u")
    twin.undo()
    twin.play("URDL" * 5).undo()
    ends_on_the_kernels_board()


def test_lost_messages(remote, relay):
    until_ahead(remote)
    relay.losing = True
    remote.press("w", "d")
    remote.shows(after("w"))
    relay.cut()
    remote.shows(after("wd"))
    assert remote.kernel("len(w.game.history)") == 2

    until_ahead(remote)
    relay.losing = True
    remote.kernel(after="w.game.play('down left up')")
    relay.cut()
    remote.shows(after("wdsaw"))
    expect(remote(".w2048-score")).to_have_text(str(Game(seed=1).play("wdsaw").score))


def test_an_old_view_that_comes_late(open_notebook):
    """After a reconnect, ipywidgets fetches all state. Keys on a subshell can overtake that."""
    notebook = open_notebook(SEEDED)
    notebook.shows(START)
    notebook.kernel(after="old = w.children[1].get_state('view'); w.press('up', 'right')")
    notebook.shows(after("wd"))
    number = notebook.kernel("w.children[1].view['number']")
    notebook.kernel(after="w.children[1].comm.send({'method': 'update', 'state': old})")
    wait_for(lambda: notebook.kernel("w.children[1].view['number']") > number)
    notebook.shows(after("wd"))


def test_a_second_tab(remote, relay):
    remote.command("docmanager:save")
    address = remote.server.address_of("notebook", remote.file.name)
    other = Notebook(remote.server, remote.page.context.new_page(), "notebook", address)
    other.kernel.client.stop_channels()
    other.shows(START)
    other.click_board()
    until_ahead(remote)
    with relay.holding():
        remote.press("w")
        other.press("d")
        other.shows(after("right"))
    for notebook in (remote, other):
        notebook.shows(after("right up"))
    assert remote.kernel("len(w.game.history)") == 2
