"""Under nbval a failure that was only shown fails its cell, with no setting."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from ...notebook_runs import nbval, refresh

WRONG = "check(wrong, lengths=[2])"
# Each cell, and whether it must pass.
CELLS = [
    ("from widget2048 import *\ndef wrong(row): return row\ndef todo(row): pass", True),
    (WRONG, False),
    (f"print({WRONG})", False),
    (f"{WRONG}\nx = 1", False),
    (f"report = {WRONG}", False),
    (f"report = {WRONG}", True),
    ("assert not report", True),
    (f"reports = [{WRONG}, {WRONG}]", True),
    ("assert not reports[0]", False),
    (f"reports = [{WRONG}, {WRONG}]", True),
    ("assert not any(reports)", True),
    (f"assert {WRONG}", False),
    (f"assert not {WRONG}\n{WRONG}.failure.hint, {WRONG}.score", True),
    (f"{WRONG}  # tagged", True),
    ("check(todo)", True),
    ("check(slide, lengths=[2])", True),
    ("game = GameCanvas(id, lambda key: 1 / 0)", True),
    ("game.press('up')", False),
    ("GameCanvas(lambda canvas: [][0], print);", False),
    ("GameWidget(Game(seed=1, slide=len)).press('up')", False),
    ("w = GameWidget(Game(seed=1))\nw.game.subscribe(int)\nw.press('up')", False),
]


@pytest.mark.parametrize(
    ("stored", "flag"),
    [
        pytest.param(True, "--nbval", marks=pytest.mark.slow),
        (False, "--nbval"),
        pytest.param(True, "--nbval-lax", marks=pytest.mark.slow),
    ],
)
def test_just_the_broken_cells_fail(tmp_path, stored, flag):
    tags = {"tags": ["shows-failure"]}
    cells = [new_code_cell(code, metadata=tags if "tagged" in code else {}) for code, _ in CELLS]
    notebook = new_notebook(cells=cells)
    if stored:
        NotebookClient(notebook, allow_errors=True).execute()
    nbformat.write(notebook, tmp_path / "course.ipynb")
    printed = nbval(tmp_path, "-rA", flag=flag).stdout
    passed = {int(number) for number in re.findall(r"PASSED .*Cell (\d+)", printed)}
    assert passed == {number for number, (_, passes) in enumerate(CELLS) if passes}
    assert "given:    [0, 2]" in printed
    assert "('up') raised ZeroDivisionError" in printed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("imports", "result"), [("sys, widget2048", "1 passed"), ("sys", "1 failed")]
)
def test_the_font_cache_is_excused_only_in_notebooks_of_ours(tmp_path, imports, result):
    warning = "Matplotlib is building the font cache; this may take a moment."
    cell = new_code_cell(
        f"import {imports}\nprint({warning!r}, file=sys.stderr)", execution_count=1
    )
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "plot.ipynb")
    assert result in nbval(tmp_path).stdout


def write(file, *sources):
    nbformat.write(new_notebook(cells=list(map(new_code_cell, sources))), file)
    return file


@pytest.mark.slow
def test_a_changed_board_stands_beside_the_stored_one_and_a_missing_seed_is_named(tmp_path):
    box = "w = GameWidget(Game([[2, 2], [0, 4]], seed=1))\nprint(w.game)\nVBox([w]);"
    imports = "from widget2048 import *\nfrom ipywidgets import VBox"
    file = write(tmp_path / "a.ipynb", imports, box, "Game(size=20)")
    refresh(file)
    file.write_text(file.read_text("utf-8").replace("[0, 4]]", "[0, 8]]"), "utf-8")
    seeded, unseeded = nbval(tmp_path).stdout.split("Cell outputs differ")[1:3]
    assert re.search(r"> \. 4 +\. 8\n\nrow 1, column 1: stored 4, now 8", seeded)
    assert ("no seed" in seeded, "no seed" in unseeded) == (False, True)


@pytest.mark.slow
def test_other_notebooks_are_left_alone_and_rich_does_no_harm(tmp_path):
    write(tmp_path / "other.ipynb", "import sys", "assert not hasattr(sys, 'last_value')")
    rich = "import rich.pretty\nrich.pretty.install()\nfrom widget2048 import *"
    write(tmp_path / "rich.ipynb", rich, "check(slide, lengths=[2])", "check(sorted, lengths=[2])")
    printed = nbval(tmp_path).stdout
    assert "1 failed, 4 passed" in printed
    assert "Failed: sorted was correct on" in printed


@pytest.mark.slow
def test_the_log_of_a_long_text_has_only_the_first_lines_that_differ(tmp_path):
    fill = "def fill(row):\n    for i in range(len(row)):\n        row[i] = 1"
    cells = "watch(fill, [0] * 150)", "display(*[watch(fill, [0] * 150)] * 2)"
    file = write(tmp_path / "a.ipynb", f"from widget2048 import watch\n{fill}", *cells)
    refresh(file)
    changed = file.read_text("utf-8").replace("row[i] = 1", "row[i] = 2").replace("* 2)", "* 3)")
    file.write_text(changed, "utf-8")
    printed = nbval(tmp_path, "-rN").stdout
    assert "2 failed" in printed
    assert re.search(r"stored:   row: \[1, 0.*\nnow:      row: \[2, 0", printed)
    assert "and 147 more lines with a difference" in printed
    assert len(printed) < 10_000
