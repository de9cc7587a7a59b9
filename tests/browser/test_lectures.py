"""The stepper on a lecture's examples, on a laptop's screen and by keyboard."""

from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from widget2048 import watch

from ..teaching.stepping import lectures
from ..teaching.stepping.test_arrays import WALLS, doubles_each, fill

LAPTOP = {"width": 1366, "height": 650}
SOURCE = Path(lectures.__file__).read_text(encoding="utf-8")
CALLS = [
    "fib, 5",
    "fact, 40",
    "merge_sort, [5, 2, 7, 1, 8, 3, 6, 4]",
    "binary_search, list(range(0, 300, 3)), 222",
    "bubble_sort, [n * 7 % 30 for n in range(30)]",
    "distances, [[int(r % 3 == 1 and c != r) for c in range(10)] for r in range(10)]",
    "remembered_fib, 20",
    "longest_run, 'the quick brown fox'",
]


@pytest.fixture
def stepper(chromium):
    """Opens a stepper on a page of its own, with no Jupyter."""
    page = chromium.new_page(viewport=LAPTOP)

    def open_(*call):
        page.set_content(watch(*call)._repr_mimebundle_()[0]["text/html"])
        page.locator(".w2048-stepper").focus()
        return page

    yield open_
    page.close()


def test_the_tree_grows_and_keys_and_clicks_go_to_calls(stepper):
    page = stepper(lectures.fib, 5)
    stack, shown = page.locator(".w2048-call"), page.locator(".w2048-node:not(.w2048-later)")
    expect(shown).to_have_count(1)
    for _ in range(3):
        page.keyboard.press("PageDown")
    expect(stack).to_have_text(["fib(5)", "fib(4)", "fib(3)", "fib(2)"])
    page.keyboard.press("ArrowRight")
    page.keyboard.press("o")
    expect(page.locator(".w2048-step-note")).to_have_text("fib returns 1")
    expect(shown).to_have_count(6)
    page.keyboard.press("End")
    expect(page.locator(".w2048-repeats")).to_contain_text("fib(2) 3 times")
    page.locator(".w2048-node text").nth(20).click()
    expect(stack).to_have_text(["fib(5)", "fib(3)"])


def test_a_deep_stack_folds_and_gives_its_depth(stepper):
    page = stepper(lectures.fact, 40)
    for _ in range(39):
        page.keyboard.press("PageDown")
    expect(page.locator(".w2048-call")).to_have_text([f"fact({n})" for n in (40, 39, 38, 3, 2, 1)])
    expect(page.locator(".w2048-stack")).to_contain_text("depth 40")


@pytest.mark.real_budgets
def test_play_has_a_speed(stepper):
    page = stepper(lectures.bubble_sort, list(range(30, 0, -1)))
    page.clock.install()
    page.clock.pause_at(2 * 10**9)
    page.keyboard.press(" ")
    page.clock.run_for(1500)
    expect(page.locator(".w2048-where")).to_contain_text("Step 3 of")
    for _ in range(3):
        page.keyboard.press("+")
    page.clock.run_for(20_000)
    expect(page.locator(".w2048-step-note")).to_contain_text("returned None")


def test_each_example_fits_the_notebooks_pane(open_notebook):
    cells = [f"watch({call})" for call in CALLS]
    notebook = open_notebook(SOURCE, *cells, front_end="lab", viewport=LAPTOP)
    pane = notebook(".jp-WindowedPanel-outer").bounding_box()["height"]
    for number in range(1, len(cells) + 1):
        notebook.run(number)
        stepper = notebook(".jp-mod-active .w2048-stepper")
        slider = stepper.get_by_role("slider")
        for share in (0.3, 0.6, 1):
            slider.fill(str(round(share * int(slider.get_attribute("max")))))
            assert stepper.bounding_box()["height"] <= pane, CALLS[number - 1]
            assert stepper.evaluate("el => el.scrollWidth <= el.clientWidth")


def is_on_the_screen(locator):
    box = locator.bounding_box()
    fits_across = box["x"] >= 0 and box["x"] + box["width"] <= LAPTOP["width"] + 1
    return fits_across and box["y"] >= 0 and box["y"] + box["height"] <= LAPTOP["height"] + 1


def test_a_click_on_a_line_goes_to_its_next_run_and_the_legend_is_this_runs(stepper):
    page = stepper(lectures.binary_search, list(range(20)), 19)
    for middle in 9, 14:
        page.locator(".w2048-line", has_text="== target").click()
        expect(page.locator(".w2048-others")).to_contain_text(f"middle = {middle}")
    expect(page.locator(".w2048-legend span")).to_have_text(
        ["the line reads", "between the bounds"]
    )


def test_a_deep_tree_scrolls_by_keyboard_and_is_whole_on_the_full_screen(stepper):
    lectures.memo.clear()
    page = stepper(lectures.remembered_fib, 10)
    page.keyboard.press("End")
    page.keyboard.press("Shift+ArrowDown")
    assert page.locator(".w2048-tree").evaluate("tree => tree.scrollTop") > 0
    page.keyboard.press("f")
    expect(page.locator(".w2048-stepper:fullscreen[style*=zoom]")).to_be_visible()
    for part in page.locator(".w2048-node rect, .w2048-line, .w2048-legend").all():
        assert is_on_the_screen(part)
    assert page.locator(".w2048-line").first.bounding_box()["height"] > 20
    page.keyboard.press("Escape")
    expect(page.locator(".w2048-stepper:focus:not(:fullscreen)")).to_be_visible()


def test_a_board_explains_its_moves_in_the_pane_and_on_the_full_screen(open_notebook):
    code = "w = GameWidget(Game([[0, 2, 2, 0], *[[0] * 4] * 3], seed=1), explain=True)\nw"
    notebook = open_notebook(code, viewport=LAPTOP)
    notebook.click_board()
    stages = notebook(".w2048-stages")
    notebook.press("ArrowLeft", "ArrowDown")
    expect(stages).to_contain_text("7. transpose")
    assert is_on_the_screen(stages)
    notebook.press("f", "u")
    expect(notebook(".w2048:fullscreen .w2048-stages")).to_contain_text("Slide left")
    assert is_on_the_screen(notebook(".w2048 canvas"))
    notebook.press("Escape")
    expect(notebook(".w2048:not(:fullscreen) .w2048-surface")).to_be_focused()


def test_c_goes_from_change_to_change_in_a_tinted_grid(stepper):
    page = stepper(fill, np.array(WALLS), 0, 0)
    filled = page.locator(".w2048-tinted", has_text="3")
    for key, count in [("c", 1), ("c", 2), ("c", 3), ("Shift+C", 2)]:
        page.keyboard.press(key)
        expect(filled).to_have_count(count)
        expect(page.locator("td.w2048-changed")).to_have_text("3")
    colors = "(cells) => new Set(cells.map((x) => getComputedStyle(x).backgroundColor)).size"
    assert page.locator(".w2048-tinted").evaluate_all(colors) == 3


def test_a_stack_is_a_row_of_grids_under_one_caption(stepper):
    page = stepper(doubles_each, np.ones((5000, 4, 4), np.uint8))
    expect(page.locator(".w2048-names")).to_have_text("boards: shape (5000, 4, 4), uint8")
    expect(page.locator("caption")).to_have_text(["[0]", "[1]", "[2]", "[4999]"])
    assert len({table.bounding_box()["y"] for table in page.locator("table").all()}) == 1


def test_a_grid_is_whole_above_the_tree_of_a_fill(stepper):
    page = stepper(fill, np.zeros((6, 6), int), 0, 0)
    page.keyboard.press("End")
    assert page.locator(".w2048-data").evaluate("data => data.scrollHeight <= data.clientHeight")


def count_words(words):
    counts = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1


def test_a_dictionary_wraps_on_the_full_screen_which_a_held_key_does_not_end(stepper):
    page = stepper(count_words, [f"word number {n}" for n in range(12)])
    page.keyboard.press("End")
    page.keyboard.down("f")
    expect(page.locator(".w2048-stepper:fullscreen[style*=zoom]")).to_be_visible()
    page.evaluate("() => { document.exitFullscreen = () => { window.wasEnded = true } }")
    page.keyboard.down("f")  # again, as a held key does
    assert page.evaluate("window.wasEnded") is None
    entries = page.locator(".w2048-entries span").all()
    assert len({entry.bounding_box()["y"] for entry in entries}) > 2
    assert all(map(is_on_the_screen, entries))
    assert page.locator(".w2048-line").first.bounding_box()["height"] > 22
