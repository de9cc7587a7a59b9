"""The notebook of dashboards, replays, and the board among other widgets."""

import pytest
from playwright.sync_api import expect

from widget2048 import Game

from .jupyter import wait_for
from .test_playing import after
from .test_second_day import LAPTOP, code_of

IMPORTS, LABEL, PLOT, ARRAY, SIZE, SLIDER, RIVAL, *_ = code_of("dashboards.ipynb")


def opened(open_notebook, code, name, *cells, **options):
    """Open a dashboard, with its board as `w`."""
    *lines, box = code.splitlines()
    notebook = open_notebook("\n".join([IMPORTS, *lines, f"w = {name}", box]), *cells, **options)
    notebook.click_board()
    return notebook


def by_keys_and_autoplay(notebook):
    """Play in both ways, and pause after each."""
    notebook.click_board()
    moves = notebook.kernel("w.move_number")
    notebook.press(*"awdsawds")
    wait_for(lambda: notebook.kernel("w.move_number") > moves + 3)
    yield
    moves = notebook.kernel("w.move_number")
    notebook.press("p")
    wait_for(lambda: notebook.kernel("w.move_number") > moves + 3)
    notebook.press("x")
    notebook.becomes("w.playing", False)
    yield
    expect(notebook(".w2048-note")).to_have_count(0)


def shows(notebook, selector, expression):
    """Wait until a part of the page has the text that the kernel gives."""

    def texts():
        return notebook(selector).all_inner_texts(), notebook.kernel(expression)

    wait_for(texts, lambda both: [text.strip() for text in both[0]] == [both[1]])


def test_a_label_follows_the_score_and_is_not_cut_off(open_notebook):
    notebook = opened(open_notebook, LABEL.replace("300", "2000"), "scored")
    for _ in by_keys_and_autoplay(notebook):
        shows(notebook, ".widget-label", "f'You have {w.game.score} points'")
        assert notebook(".widget-label").evaluate("x => x.scrollWidth <= x.clientWidth")


def test_a_plot_grows(open_notebook):
    code = PLOT.replace("display(figure)", "display(figure); print(len(scores))")
    notebook = opened(open_notebook, code, "plotted")
    for _ in by_keys_and_autoplay(notebook):
        shows(notebook, ".widget-output pre", "str(w.move_number)")
        expect(notebook(".widget-output img")).to_be_visible()


def test_an_array_is_live_in_each_front_end(open_notebook, front_end):
    notebook = opened(open_notebook, ARRAY, "arrayed", front_end=front_end)
    for _ in by_keys_and_autoplay(notebook):
        shows(notebook, ".widget-output pre", "str(np.array(w.game.board))")


def test_a_dropdown_sets_the_size(open_notebook):
    notebook = opened(open_notebook, SIZE, "sized")
    notebook(".widget-dropdown select").select_option("5")
    notebook.shows(Game(size=5, seed=1).board.to_list())
    for _ in by_keys_and_autoplay(notebook):
        assert len(notebook.shows_its_game()) == 5


def test_a_slider_goes_through_the_game(open_notebook):
    notebook = opened(open_notebook, SLIDER, "rewound")
    expect(notebook(".w2048-scores")).to_be_hidden()
    assert notebook(".w2048").bounding_box() == notebook(".w2048 canvas").bounding_box()
    notebook(".widget-readout").fill("2")
    notebook.press("Enter")
    notebook.shows(after("LU"))
    for _ in by_keys_and_autoplay(notebook):
        shows(notebook, ".widget-readout", "str(w.move_number)")


def test_a_rival_keeps_up_and_stands_level(open_notebook):
    notebook = opened(open_notebook, RIVAL.replace("300", "600"), "you", front_end="lab", **LAPTOP)
    for _ in by_keys_and_autoplay(notebook):
        notebook.becomes("bot.move_number == you.move_number", True)
    earlier = notebook.kernel("bot.game.history[-1].before.to_list()")
    notebook.press("u")
    notebook.shows(earlier, view=1)
    for part in ("canvas", ".w2048-scores", ".w2048-buttons"):
        one, other = (each.bounding_box() for each in notebook(f".w2048 {part}").all())
        assert one | {"x": 0} == pytest.approx(other | {"x": 0}, abs=1)
    notebook.click_board(view=1)
    notebook.press("d", "d")
    notebook.click_board()
    notebook.press("n")
    notebook.becomes("bot.board == you.board and bot.total_moves == 0", True)


SUBSCRIBER = """import ipywidgets, os, time
w, out = GameWidget(Game(seed=1, size=6), width=200, interval=50), ipywidgets.Output()
def show(game):
    with out:
        out.clear_output(wait=True)
        print("move", len(game.history))
w.game.subscribe(show)
ipywidgets.HBox([w, out])"""


def goes_on(notebook):
    for _ in range(3):
        expect(notebook(".widget-output pre")).to_contain_text("move")
        expect(notebook(".widget-output")).not_to_have_text(notebook(".widget-output").inner_text())


def test_an_output_stays_live_through_cells_and_a_reload(open_notebook, tmp_path):
    busy = f"""lines = 0
while not os.path.exists({str(tmp_path / "go on")!r}):
    print("mine", end=" ", flush=True)
    lines += 1
    time.sleep(0.02)"""
    notebook = open_notebook(SUBSCRIBER, "w.autoplay('corner')", busy, front_end="lab", fresh=True)
    notebook.run(1)
    goes_on(notebook)
    notebook.start(2)
    try:
        expect(notebook(".jp-Cell").nth(2).locator(".jp-OutputArea")).to_contain_text("mine")
        goes_on(notebook)
    finally:
        (tmp_path / "go on").touch()
    own = notebook(".jp-Cell").nth(2).locator(".jp-OutputArea-output")
    expect(own).to_have_text("mine " * notebook.kernel("lines"))
    notebook.kernel(after="w.stop()")
    notebook.reload()
    notebook.click_board()
    notebook.press("p")
    goes_on(notebook)


def test_a_slow_observer_does_not_hold_the_board_back(open_notebook):
    code = """import time
w, heard = GameWidget(Game(seed=1, size=8)), []
w.observe(lambda change: (time.sleep(0.5), heard.append(change.new)), "move_number")
w"""
    notebook = open_notebook(code)
    notebook.click_board()
    notebook.press(*"awds" * 25)
    game = Game(seed=1, size=8).play("awds" * 25)
    notebook.shows(game.board.to_list())
    notebook.becomes("heard[-1]", len(game.history))
    assert notebook.kernel("len(heard)") < len(game.history)


LONG_REPLAY = """game = Game(seed=1, size=8)
while len(game.history) < 5000:
    game.play("LURD")
w = GameWidget(game, controls="replay", interval=10)
w.move_number = 5000
w"""


def test_a_replay_by_keys_buttons_and_slider(open_notebook):
    notebook = open_notebook(LONG_REPLAY, front_end="lab", **LAPTOP)
    total, label = notebook.kernel("w.total_moves"), notebook(".w2048-move")
    notebook.click_board()
    notebook.press("Home", "ArrowRight", "ArrowUp", "ArrowRight", "ArrowLeft", *"wasdnuph")
    expect(label).to_have_text(f"Move 2 of {total}: up")
    notebook.page.get_by_label("One move on").click()
    expect(label).to_have_text(f"Move 3 of {total}: right")
    notebook.press("Space")
    wait_for(lambda: notebook.kernel("w.move_number") > 10)
    notebook.page.get_by_label("Pause", exact=True).click()
    notebook.becomes("w.playing", False)

    slider, mouse = notebook(".w2048 input"), notebook.page.mouse
    box = slider.bounding_box()
    mouse.move(box["x"] + 2, box["y"] + 10)
    mouse.down()
    mouse.move(box["x"] + box["width"] * 0.8, box["y"] + 10, steps=200)
    mouse.up()
    number = int(slider.input_value())
    assert number > 3500
    notebook.press("d", "d", "ArrowLeft")
    expect(label).to_contain_text(f"Move {number - 1} of {total}")
    notebook.shows_its_game()
    notebook.press("End")
    notebook.becomes("(w.move_number, w.total_moves)", (total, total))
    assert len(notebook.sources()) == 1


def test_settings_reach_the_page(open_notebook):
    notebook = open_notebook("w = GameWidget(layout={'border': '5px solid', 'width': '400px'})\nw")

    def board_width():
        return notebook(".w2048 canvas").bounding_box()["width"]

    wait_for(board_width, lambda width: width == 390)
    notebook.kernel(after="w.layout.width = None; w.width = 200")
    wait_for(board_width, lambda width: width == 200)
    notebook.click_board()
    notebook.press("Tab")
    notebook.kernel(after="w.controls = 'replay'")
    expect(notebook(".w2048 input")).to_be_visible()
    expect(notebook(".w2048-surface")).to_be_focused()


def test_a_tooltip_the_focus_and_the_tab_order(open_notebook):
    code = "w = GameWidget(Game(seed=1), tooltip='<b>Play</b>')\nw.focus()\nw"
    notebook = open_notebook(code)
    surface = notebook(".w2048-surface")
    expect(surface).to_have_attribute("title", "<b>Play</b>")
    expect(surface).to_be_focused()
    notebook.press("w")
    notebook.shows(after("w"))
    notebook.kernel(after="w.blur()")
    expect(notebook(".w2048-unfocused")).to_be_visible()
    notebook.kernel(after="w.tabbable = False; w.focus()")
    expect(surface).to_be_focused()
    notebook.press("Tab")
    expect(notebook(".w2048:focus-within")).to_have_count(0)


BESIDE_A_CELL = """import threading, time
from matplotlib import pyplot
heard = []
w.observe(lambda change: heard.append((change.new, threading.current_thread().name)), "move_number")
w.interval = 10
pyplot.plot([3, 1, 2])
w.autoplay("corner")
while w.move_number < 5:
    time.sleep(0.01)
meanwhile = list(heard), len(pyplot.gca().lines)
w.interval = 3_600_000"""


def test_observers_wait_for_the_running_cell_and_the_board_plays_on(open_notebook):
    notebook = opened(open_notebook, PLOT, "plotted", BESIDE_A_CELL)
    plot = notebook(".widget-output img")
    before = plot.get_attribute("src")
    notebook.run(1)
    assert notebook.kernel("meanwhile") == ([], 1)
    notebook.becomes("heard[-1:] == [(w.move_number, 'MainThread')]", True)
    expect(plot).not_to_have_attribute("src", before)
    notebook.kernel(after="w.stop()")
    assert notebook.kernel("{thread for _, thread in heard}") == {"MainThread"}
