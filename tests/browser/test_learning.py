"""The stepper, a student's own slide, hints and autoplay."""

import nbformat
from playwright.sync_api import expect

from widget2048 import Game, hint

from ..design import ROOT
from .jupyter import wait_for
from .test_playing import SEEDED, START

PACK = """def pack(row):
    same = row
    for i in range(1, 3):
        row[i - 1] = row[i]
watch(pack, [0, 8])"""

OWN_SLIDE = """def mine(row):
    while 8 in row:
        pass
    return slide(slide(row))
w = GameWidget(Game([[2, 2, 4, 0]], spawn=False, slide=mine))
w"""


def test_watch(open_notebook, editor):
    notebook = open_notebook(PACK, "", front_end=editor)
    stepper, sources = notebook(".w2048-stepper"), notebook.sources()
    inside, button = stepper.locator, stepper.get_by_role
    expect(stepper).to_contain_text("Step 1 of 6")
    for _ in range(2):
        button("button", name="Next").click()
    expect(inside("[aria-current]")).to_contain_text("row[i - 1] = row[i]")
    expect(inside("td.w2048-read")).to_have_text("8")
    expect(inside("td.w2048-written")).to_have_text("0")
    expect(inside(".w2048-arrow")).to_have_text("▲ i")
    notebook.press("ArrowRight", "ArrowDown", "d", "d", "a", "ArrowLeft")
    expect(stepper).to_contain_text("Step 4 of 6")
    expect(stepper).to_contain_text("row and same: 2 names for one list")
    expect(inside("td.w2048-changed")).to_have_text("8")
    button("button", name="Play").click()
    expect(stepper).to_contain_text("raised IndexError")
    expect(inside("td.w2048-outside")).to_have_text("[2]")
    button("slider").press("Home")
    expect(stepper).to_contain_text("Step 1 of 6")
    assert notebook.sources() == sources


def test_the_stepper_needs_no_kernel_and_keeps_text_as_text(open_notebook, tmp_path):
    code = f"""import os, time
def markup(row):
    print("<img src=x>")
    return ["<b>bold</b>"]
display(watch(markup, [2]))
while not os.path.exists({str(tmp_path / "go on")!r}):
    time.sleep(0.01)"""
    notebook = open_notebook("", code)
    notebook.start(1)
    try:
        notebook(".w2048-stepper").click()
        notebook.press("End")
        expect(notebook(".w2048-printed")).to_contain_text("<img src=x>")
        expect(notebook(".w2048-cell").last).to_have_text("'<b>bold</b>'")
        expect(notebook(".w2048-stepper img, .w2048-stepper b")).to_have_count(0)
    finally:
        (tmp_path / "go on").touch()


def test_a_stepper_can_be_closed(open_notebook):
    notebook = open_notebook("s = watch(lambda row: '</script>&\\'', [2])\ns", "s.close()")
    expect(notebook(".w2048-stepper")).to_contain_text("</script>&")
    notebook.run(1)
    expect(notebook(".w2048-stepper")).to_have_count(0)


def test_a_failed_checks_watch_line_is_text(open_notebook):
    notebook = open_notebook("def mine(row): return row\ncheck(mine, lengths=[2])")
    expect(notebook(".jp-OutputArea img")).to_be_visible()
    expect(notebook(".w2048-notice")).to_contain_text("watch(mine, [0, 2])")


def test_playing_a_wrong_function(open_notebook):
    notebook = open_notebook(OWN_SLIDE)
    notebook.click_board()
    notebook.press("a")
    notebook.shows([[8, 0, 0, 0]])
    expect(notebook(".w2048-note")).to_contain_text("Row 0 differs from the rules")
    notebook.press("d")
    expect(notebook(".w2048-note").last).to_contain_text("did not finish")
    assert notebook.shows_its_game() == [[8, 0, 0, 0]]
    notebook.press("u")
    notebook.shows([[2, 2, 4, 0]])
    expect(notebook(".w2048-note")).to_have_count(0)


def test_exit_and_input_leave_the_kernel_alive(open_notebook):
    code = "print(check(lambda row: exit()), check(lambda row: input()))"
    notebook = open_notebook(code, "print('alive', check.__name__)")
    notebook.run(1)
    expect(notebook(".jp-OutputArea").first).to_contain_text("called exit()")
    expect(notebook(".jp-OutputArea").first).to_contain_text("called input()")
    expect(notebook(".jp-OutputArea").last).to_contain_text("alive check")


def test_hint_and_autoplay(open_notebook):
    notebook = open_notebook(SEEDED)
    notebook.shows(START)
    notebook(".w2048 [data-key=h]").click()
    expect(notebook(".w2048-hint")).to_contain_text(hint(Game(seed=1)))
    button = notebook(".w2048 [data-key=p]")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    notebook.becomes("len(w.game.history) > 3", True)  # so the kernel answers meanwhile
    expect(notebook(".w2048-hint")).to_have_count(0)
    notebook.press("x")
    expect(button).to_have_attribute("aria-pressed", "false")
    assert not notebook.kernel("w.children[1].view['playing']")
    assert notebook.shows_its_game() != START


def test_autoplay_lasts_as_long_as_its_view(open_notebook):
    notebook = open_notebook("w = GameWidget(Game(seed=1))", "w.autoplay()\nw", fresh=True)
    notebook.run(1)
    notebook.becomes("len(w.game.history) > 25", True)  # past several roll calls
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.becomes("w.children[1].view['playing']", False)
    notebook.run(1)
    wait_for(notebook.tiles)
    assert notebook.kernel("w.children[1].view['playing']")
    notebook.page.close()
    notebook.becomes("w.children[1].view['playing']", False)


def test_a_long_simulation_shows_a_bar_and_can_be_interrupted(open_notebook):
    notebook = open_notebook("", "print(simulate('random', 10_000_000))")
    notebook.start(1)
    output = notebook(".jp-OutputArea").last
    expect(output).to_contain_text("game/s")
    notebook.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("interrupted")
    expect(output).not_to_contain_text("game/s")


def test_a_top_level_await_does_not_stop_autoplay(open_notebook):
    code = "from widget2048.ui.link import presence\npresence.ROLL_CALL_SECONDS = 0.3\n" + SEEDED
    waiting = """import asyncio
w.autoplay()
while w.children[1].view['playing'] and len(w.game.history) < 12:
    await asyncio.sleep(0.05)
print("playing:", w.children[1].view['playing'])"""
    notebook = open_notebook(code, waiting)
    notebook.run(1)
    expect(notebook(".jp-OutputArea").last).to_contain_text("playing: True")


OWN_GAME = """place = [0, 0]
def on_key(direction):
    place[direction in ("left", "right")] += 1 if direction in ("right", "down") else -1
    1 / (place[0] + 1)
def draw(canvas):
    canvas.fill_style = "#bbada0"
    canvas.fill_rect(0, 0, 300)
    canvas.fill_style = "#cdc0b4"
    canvas.fill_rects([10, 160, 10, 160], [10, 10, 160, 160], 130)
    canvas.fill_style = "#eee4da"
    canvas.fill_rect(150 * place[1] + 10, 150 * place[0] + 10, 130)
w = GameCanvas(draw, on_key, width=300, height=300)
w"""


def test_a_students_own_game(open_notebook):
    notebook = open_notebook(OWN_GAME, "", fresh=True)
    notebook.shows([[2, 0], [0, 0]])
    sources = notebook.sources()
    notebook.click_board()
    notebook.press("d", "d", "a", "x", "b", "ArrowDown")
    notebook.shows([[0, 0], [0, 2]])
    assert notebook.sources() == sources
    notebook.reload()
    notebook.shows([[0, 0], [0, 2]])
    notebook.click_board()
    notebook.press("w", "w")
    expect(notebook(".w2048-note")).to_contain_text("line 5: 1 / (place[0] + 1)")


def test_the_last_lesson_ends_in_a_game_to_play(open_notebook):
    cells = nbformat.read(ROOT / "notebooks/7-build-the-whole-game.ipynb", as_version=4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"][:-1]
    notebook = open_notebook("\n".join(code), "")
    sources = notebook.sources()
    notebook.click_board()
    notebook.press(*"asdw" * 4, "d", "d")
    notebook.becomes("sum(my_game.children[1].view['answered'].values())", 18)
    assert notebook.kernel("game['score']") > 0
    notebook.shows(notebook.kernel("game['rows']"))
    assert notebook.sources() == sources


def test_a_mended_function_plays_on_in_the_same_canvas(open_notebook):
    mended = "def on_key(direction):\n    place[1] = 1"
    notebook = open_notebook(OWN_GAME.replace("(place[0] + 1)", "0"), mended)
    notebook.click_board()
    notebook.press("s")
    expect(notebook(".w2048-note")).to_contain_text("ZeroDivisionError")
    notebook.run(1)
    expect(notebook(".w2048-note")).to_have_count(0)
    notebook.click_board()
    notebook.press("w")
    notebook.shows([[0, 0], [0, 2]])
