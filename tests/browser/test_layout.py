"""Whatever the modes and the window, the widget's parts fit together."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .jupyter import wait_for
from .layouts import COMBINATIONS, WINDOWS, set_full_screen, set_window, state_of, take_over
from .test_dashboards import ARRAY, LABEL, PLOT, RIVAL, SIZE, SLIDER
from .test_dashboards import IMPORTS as DASHBOARDS
from .test_playing import SEEDED

FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8").rstrip(";\n")
MEASURE = f"""(root) => states.map(([state, shape]) => {{
  show(state);
  const pane = root.matches(":fullscreen") ? root : root.closest(".jp-WindowedPanel-outer");
  const faults = ({FAULTS})(root, shape, pane.clientHeight);
  return [faults, root.querySelector("canvas").clientWidth];
}})"""


def load(notebook, combinations):
    states = [(state_of(each), each.shape) for each in combinations]
    for state, _ in states:
        state["view"] = state["view"] | {"still": "", "animation": ""}  # the tiles are not needed
    take_over(notebook)
    notebook.page.evaluate("(text) => { window.states = JSON.parse(text) }", json.dumps(states))


def test_every_combination_of_modes_in_every_window(open_notebook):
    notebook = open_notebook(SEEDED, fresh=True)
    load(notebook, COMBINATIONS)
    found = {}
    for window in WINDOWS:
        set_full_screen(notebook, False)
        set_window(notebook, window)
        in_the_notebook = notebook(".w2048").evaluate(MEASURE)
        set_full_screen(notebook, True)
        on_the_full_screen = notebook(".w2048").evaluate(MEASURE)
        for each, usual, full in zip(
            COMBINATIONS, in_the_notebook, on_the_full_screen, strict=True
        ):
            faults = usual[0] + [f"on the full screen, {fault}" for fault in full[0]]
            if full[1] < usual[1]:
                faults.append(f"the full screen shrinks the board from {usual[1]} to {full[1]}")
            for fault in faults:
                found.setdefault((window, fault), each)
    assert not found, "\n".join(f"{fault}: {each}" for fault, each in found.items())


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (".w2048-indexes { top: 9px !important }", "a row's index is out of place"),
        (".w2048-stages { font-size: 10px }", '"0. start" is under 11 px'),
        (".w2048-stages figure > div { --columns: 2 !important }", "a stage has the wrong shape"),
        (".w2048-scores { margin-bottom: -30px }", "w2048-scores overlaps w2048-buttons"),
    ],
)
def test_the_faults_are_seen(open_notebook, damage, fault):
    notebook = open_notebook(SEEDED)
    load(notebook, [COMBINATIONS[0]._replace(width=400, explain=True)])
    style = notebook.page.add_style_tag(content=damage)
    ((faults, _),) = notebook(".w2048").evaluate(MEASURE)
    style.evaluate("(style) => style.remove()")
    assert fault in faults


IS_CUT_OFF = """(row) => row.scrollWidth > row.clientWidth + 1
  || [...row.querySelectorAll(".widget-label")].some((x) => x.scrollWidth > x.clientWidth + 1)"""


def test_on_a_phone_the_manuals_dashboards_are_whole(open_notebook):
    dashboards = [LABEL, PLOT, ARRAY, SIZE, SLIDER, RIVAL]
    viewport = {"width": 360, "height": 6000}
    notebook = open_notebook(DASHBOARDS, *dashboards, viewport=viewport)
    notebook.command("notebook:run-all-cells")
    expect(notebook(".w2048[data-layout]")).to_have_count(7)
    expect(notebook(".widget-output img")).to_be_visible()
    for row in notebook(".widget-hbox:has(.w2048)").all():
        wait_for(lambda row=row: not row.evaluate(IS_CUT_OFF))
    for board in notebook(".w2048 canvas").all():
        assert board.bounding_box()["width"] >= 240


def test_shift_enter_on_the_full_screen_runs_the_cell_and_the_new_board_takes_over(open_notebook):
    notebook = open_notebook(SEEDED, "print('next')")
    notebook.click_board()
    set_full_screen(notebook, True)
    for _ in range(2):  # on the full screen, and then outside it
        notebook.kernel(after="old = w")
        notebook.press("Shift+Enter")
        notebook.becomes("w is not old and w.children[1].greeted", True)
        expect(notebook(".w2048-surface")).to_be_focused()
        notebook.press("d")
        notebook.becomes("w.move_number", 1)
        set_full_screen(notebook, False)


def test_a_message_below_a_board_comes_into_sight(open_notebook):
    code = "\n" * 40 + "w = GameWidget(width=200, controls='none')\nw"
    notebook = open_notebook(code, "\n" * 40, viewport={"width": 1366, "height": 650})
    notebook.click_board()
    notebook(".w2048 canvas").evaluate("(board) => board.scrollIntoView({ block: 'end' })")
    notebook.press("h")
    expect(notebook(".w2048-hint")).to_be_in_viewport(ratio=0.9)


def test_blur_ends_the_full_screen(open_notebook):
    notebook = open_notebook(SEEDED)
    notebook.click_board()
    set_full_screen(notebook, True)
    notebook.kernel(after="w.blur()")
    expect(notebook(".w2048:fullscreen")).to_have_count(0)
    expect(notebook(".jp-Cell").first).to_be_focused()
