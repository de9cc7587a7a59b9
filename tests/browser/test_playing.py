"""Real keys, mouse and touch in; real pixels out."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from widget2048 import Game

from ..design import REFERENCE_ROWS, assert_matches_reference
from .jupyter import wait_for

SEEDED = "w = GameWidget(Game(seed=1))\nw"
START = Game(seed=1).board.to_list()
ARROWS = {"left": "ArrowLeft", "up": "ArrowUp", "right": "ArrowRight", "down": "ArrowDown"}

# Keeps a digest of each picture that reaches the canvas on the page.
RECORD_FRAMES = """() => {
  const canvas = document.querySelector(".w2048 canvas"), pen = canvas.getContext("2d");
  const draw = pen.drawImage.bind(pen);
  window.frames_ = new Set();
  pen.drawImage = (...args) => { draw(...args); frames_.add(canvas.toDataURL()); };
}"""


def after(moves):
    return Game(seed=1).play(moves).board.to_list()


def screenshot_of_canvas(notebook):
    # A whole number of pixels from the corner, so that no edge is blended.
    notebook(".w2048").evaluate(
        """(root) => {
          const { x, y } = root.querySelector("canvas").getBoundingClientRect();
          root.style.left = `${Math.ceil(x) - x}px`;
          root.style.top = `${Math.ceil(y) - y}px`;
        }"""
    )
    box = {name: round(x) for name, x in notebook(".w2048 canvas").bounding_box().items()}
    return Image.open(io.BytesIO(notebook.page.screenshot(clip=box)))


def test_the_screen_matches_the_original_and_the_prompt_hides_nothing(open_notebook, front_end):
    notebook = open_notebook(f"w = GameWidget(Game({REFERENCE_ROWS}))\nw", front_end=front_end)
    notebook.shows(REFERENCE_ROWS)
    expect(notebook(".w2048-unfocused")).to_have_text("Click to play")
    expect(notebook(".w2048-unfocused")).to_be_visible()
    assert_matches_reference(screenshot_of_canvas(notebook))


@pytest.mark.parametrize(
    "damage",
    ["b.TILE_COLORS[64] = '#f65e3e'", "b.TILE = 128"],
    ids=["a changed colour", "a changed position"],
)
def test_the_screen_test_can_fail(open_notebook, damage):
    code = f"from widget2048.drawing import board as b\n{damage}\n"
    notebook = open_notebook(f"{code}w = GameWidget(Game({REFERENCE_ROWS}))\nw")
    wait_for(notebook.tiles, lambda tiles: tiles and tiles[0] == REFERENCE_ROWS[0])
    with pytest.raises(AssertionError, match="pixels differ"):
        assert_matches_reference(screenshot_of_canvas(notebook))


def test_a_whole_game_by_keyboard(open_notebook, front_end):
    notebook = open_notebook(SEEDED, "print('final score', w.game.score)", front_end=front_end)
    notebook.shows(START)
    notebook.click_board()
    expect(notebook(".w2048-unfocused")).to_be_hidden()
    twin = Game(seed=1)
    for keys in ("wasd", "WASD", ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"]) * 40:
        if not twin.over:
            notebook.press(*keys)
            twin.play("up left down right")
    assert twin.over
    notebook.shows(twin.board.to_list())
    expect(notebook(".w2048-ending b")).to_have_text("Game over")
    expect(notebook(".w2048-score")).to_have_text(str(twin.score))
    assert notebook.kernel("len(w.game.history)") == len(twin.history)
    if front_end != "voila":
        notebook.run(1)
        expect(notebook(".jp-OutputArea").last).to_contain_text(f"final score {twin.score}")
        notebook.click_board()

    notebook(".w2048-ending [data-key=u]").click()
    notebook.shows(twin.history[-1].before.to_list())
    notebook.press("r")
    notebook(".w2048-ending [data-key=n]").click()
    expect(notebook(".w2048-score")).to_have_text("0")
    expect(notebook(".w2048-best")).to_have_text(str(twin.score))
    notebook.press("u")
    notebook.shows(twin.board.to_list())


def test_keys_leave_the_notebook_unharmed(open_notebook, editor):
    notebook = open_notebook(SEEDED, "print('second')", front_end=editor)
    notebook.shows(START)
    sources = notebook.sources()
    dangerous = ["a", "d", "d", "b", "x", "m", "z", "0", "0", "Enter", "i", "i", "Shift+M", "1"]
    notebook.click_board()
    notebook.press(*dangerous)
    notebook(".w2048 [data-key=ArrowUp]").click()
    notebook.press(*dangerous, "Tab", *dangerous[:9], "Shift+Tab")
    notebook.shows(after("a d d w a d d a d d"))
    assert notebook.sources() == sources
    assert notebook(".jp-Dialog").count() == 0

    expect(notebook(".w2048-surface")).to_be_focused()
    notebook.press("ControlOrMeta+s")
    wait_for(
        lambda: "print('second')" in (saved := notebook.file.read_text()) and "image/png" in saved
    )
    notebook.press("Tab")
    expect(notebook(".w2048 [data-key=ArrowLeft]")).to_be_focused()
    notebook.press("Escape")
    expect(notebook(".w2048-unfocused")).to_be_visible()
    notebook.click_board()
    notebook.press("Shift+Enter")
    notebook.becomes("len(w.game.history)", 0)


def test_the_wheel_scrolls_and_focus_is_never_taken(open_notebook, editor):
    notebook = open_notebook("w = GameWidget(Game(seed=1))", "w", "", "\n" * 80, front_end=editor)
    cell = notebook(".jp-Cell .cm-content").nth(2)
    cell.click()
    notebook.page.evaluate(
        """() => {
          const { content, sessionContext } = jupyterapp.shell.currentWidget;
          content.widgets[1].constructor.execute(content.widgets[1], sessionContext);
        }"""
    )
    notebook.shows(START)
    notebook(".w2048-surface").hover()
    notebook.press(*"wasd")
    expect(cell).to_have_text("wasd")
    assert notebook.kernel("len(w.game.history)") == 0
    notebook.click_board()
    top = notebook(".w2048").bounding_box()["y"]
    notebook.page.mouse.wheel(0, 200)
    wait_for(lambda: notebook(".w2048").bounding_box()["y"] < top - 100)


def test_buttons_swipes_and_other_keyboards(open_notebook):
    notebook = open_notebook(SEEDED)
    notebook.shows(START)
    for key in ARROWS.values():
        notebook(f".w2048 [data-key={key}]").click()
    notebook.shows(after("LURD"))

    box = notebook(".w2048-surface").bounding_box()
    x, y = box["x"] + 300, box["y"] + 300
    devtools = notebook.page.context.new_cdp_session(notebook.page)
    for dx, dy in [(-90, 20), (20, -90), (90, 0), (0, 90), (5, 5)]:
        path = {"touchStart": [{"x": x, "y": y}], "touchMove": [{"x": x + dx, "y": y + dy}]}
        for kind, points in {**path, "touchEnd": []}.items():
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    notebook.shows(after("LURD" * 2))

    # A Russian layout, an input method, AZERTY, and the apostrophes of Hebrew and BÉPO.
    for key, code in [
        ("ф", "KeyA"),
        ("Process", "KeyW"),
        ("a", "KeyQ"),
        ("ד", "KeyS"),
        ("'", "KeyW"),
        ("'", "KeyN"),
        ("q", "KeyA"),
        ("z", "KeyW"),
    ]:
        devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "code": code})
    notebook.shows(after("LURD" * 2 + "LULDULU"))
    notebook(".w2048-actions [data-key=u]").click()
    notebook.shows(Game(seed=1).play("LURD" * 2 + "LULDULU").history[-1].before.to_list())
    notebook(".w2048-actions [data-key=n]").click()
    expect(notebook(".w2048-score")).to_have_text("0")
    expect(notebook(".w2048-actions [data-key=r]")).to_have_attribute("aria-disabled", "true")


def test_winning_and_what_a_screen_reader_hears(open_notebook):
    game = "Game([[1024, 1024], [0, 2]], spawn=False)"
    notebook = open_notebook(f"w = GameWidget({game})\nw")
    notebook.click_board()
    notebook.press("a")
    expect(notebook(".w2048-ending b")).to_have_text("You win!")
    expect(notebook(".w2048-points")).to_have_text("+2048")
    expect(notebook(".w2048").get_by_role("status")).to_contain_text(
        "Last move left: 2048 points. Score 2048. Row 0: 2048, empty. Row 1: 2, empty."
    )
    notebook(".w2048-ending [data-key=Enter]").click()
    notebook.press("d")
    notebook.shows([[0, 2048], [0, 2]])
    expect(notebook(".w2048-ending")).to_have_count(0)
    notebook.kernel(after="w.game.board = [[2048, 4]]")
    expect(notebook(".w2048-ending b")).to_have_text("You win! Game over")


# The view skips an animation if keys come fast. By this clock, ten seconds lie between any two.
NEVER_HURRIED = """import itertools, types, widget2048.ui.board_view as board_view
board_view.time = types.SimpleNamespace(monotonic=itertools.count(10**9, 10).__next__)"""


@pytest.mark.parametrize(
    ("animate", "motion", "moves"),
    [(True, "no-preference", True), (False, "no-preference", False), (True, "reduce", False)],
)
def test_motion(open_notebook, animate, motion, moves):
    code = f"w = GameWidget(Game('0 0 2 2 / 0 0 0 4', seed=1), animate={animate})\nw"
    notebook = open_notebook(code)
    notebook.page.emulate_media(reduced_motion=motion)
    notebook.becomes("w._presenter._view._prefers_stillness", motion == "reduce")
    notebook.shows([[0, 0, 2, 2], [0, 0, 0, 4]])
    notebook.click_board()
    notebook.kernel(after=NEVER_HURRIED)
    notebook.page.evaluate(RECORD_FRAMES)
    notebook.press("a")
    notebook.shows(Game("0 0 2 2 / 0 0 0 4", seed=1).play("a").board.to_list())
    wait_for(lambda: notebook.page.evaluate("frames_.size"), lambda n: n == (10 if moves else 1))
    notebook.page.emulate_media(reduced_motion="no-preference")


def test_a_key_cuts_an_animation_short(open_notebook):
    slow = """from widget2048.ui import board_view
from widget2048.ui.link import painter as c
board_view.ANIMATE_AFTER_SECONDS = -1
"""
    notebook = open_notebook(f"{slow}c.Painter._encode.__defaults__ = (3_600_000,)\n{SEEDED}")
    notebook.click_board()
    notebook.press("w")
    wait_for(notebook.tiles, lambda tiles: tiles and "moving" in str(tiles))
    notebook.press("d", "u")
    notebook.shows(after("w"))


def test_sharp_on_a_dense_screen_and_within_a_narrow_one(open_notebook, front_end):
    phone = {"viewport": {"width": 380, "height": 900}, "device_scale_factor": 2}
    notebook = open_notebook(SEEDED, front_end=front_end, **phone)
    expect(notebook(".w2048 canvas")).to_have_attribute("width", "1200")
    notebook.shows(START)
    board = wait_for(notebook(".w2048 canvas").bounding_box, lambda box: box["width"] > 200)
    assert board["width"] == pytest.approx(board["height"], abs=1)
    assert notebook(".w2048-surface").bounding_box() == pytest.approx(board, abs=1)
    for part in notebook(".w2048 canvas, .w2048 button, .w2048-scores").all():
        box = part.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 380


def test_the_text_follows_the_theme(open_notebook):
    notebook = open_notebook(SEEDED, front_end="lab")
    notebook.shows(START)
    expect(notebook(".w2048-focused")).to_have_css("color", "rgba(0, 0, 0, 0.87)")
    try:
        notebook.command("apputils:change-theme", theme="JupyterLab Dark")
        expect(notebook(".w2048-focused")).to_have_css("color", "rgba(255, 255, 255, 0.87)")
    finally:
        notebook.command("apputils:change-theme", theme="JupyterLab Light")


def test_the_chords_for_undo_and_redo_are_the_games(open_notebook, editor):
    notebook = open_notebook(SEEDED, front_end=editor)
    notebook(".cm-content").first.click()
    notebook.press("Control+End", *"  #edit")
    sources = notebook.sources()
    notebook.click_board()
    notebook.press("w", "d", "s", "Control+z", "Meta+z", "Control+z")
    notebook.press("Control+Shift+Z", "Meta+Shift+Z", "Control+z", "Control+y")
    notebook.becomes("(w.move_number, w.total_moves)", (2, 3))
    notebook.shows(after("wd"))
    assert notebook.sources() == sources
