"""The committed notebooks are clean, and nbval fails them when something is broken."""

import copy
import json
import linecache
import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter

import widget2048
from widget2048 import check
from widget2048.course.command import main
from widget2048.values.jupyter import WIDGET_VIEW

from .design import ROOT
from .notebook_runs import assert_cell_failed, assert_passed, nbval, refresh

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.name[0].isdigit()]
MAX_BYTES = 200_000  # the still picture of a stepper takes about 45 kB


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def faults(notebook):
    cells = code_cells(notebook)
    text = re.sub(r'("image/\w+": "|;base64,)[^"]*"', "", json.dumps(notebook))
    found = {
        "unexecuted cell": [cell.execution_count for cell in cells]
        != list(range(1, len(cells) + 1)),
        "widget state": "widgets" in notebook.metadata or WIDGET_VIEW in text,
        "path": re.search(r"(?<![\w./:])/\w+/[\w.]|[A-Z]:\\\\|site-packages|ipykernel_\d", text),
        "exempt cell": re.search("nbval|raises-exception", text, re.IGNORECASE),
        "error": '"output_type": "error"' in text or '"stderr"' in text,
    }
    return [fault for fault, is_there in found.items() if is_there]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_committed_notebook_is_clean_small_and_shows_its_pictures(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert faults(notebook) == []
    assert path.stat().st_size < MAX_BYTES
    outputs = [output.get("data", {}) for cell in code_cells(notebook) for output in cell.outputs]
    pictures = sum(
        "<img" in data.get("text/html", "<img" * ("image/png" in data)) for data in outputs
    )
    html, _ = HTMLExporter().from_notebook_node(notebook)
    assert html.count('src="data:image/png;base64,') == pictures >= 2
    for link in re.findall(r"\]\(([\w-]+\.ipynb)\)", json.dumps(notebook)):
        assert path.with_name(link).exists()


@pytest.mark.parametrize(
    ("fault", "spoil"),
    [
        ("unexecuted cell", lambda n, cell: cell.update(execution_count=None)),
        ("widget state", lambda n, cell: n.metadata.update(widgets={})),
        ("path", lambda n, cell: cell.outputs[0].data.update({"text/plain": "in /home/me/x.py"})),
        ("path", lambda n, cell: cell.update(source=r"open('C:\Users\me')")),
        ("exempt cell", lambda n, cell: cell.update(source="# NBVAL_SKIP")),
    ],
)
def test_an_unclean_notebook_is_refused(fault, spoil):
    notebook = copy.deepcopy(read(ROOT / "notebooks/play.ipynb"))
    spoil(notebook, code_cells(notebook)[0])
    assert faults(notebook) == [fault]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_has_its_parts(path):
    for part in ("**Time:**", "**Goals**", "**Predict", "### BEGIN SOLUTION", "Passed: "):
        assert part in path.read_text(encoding="utf-8")
    cells = read(path).cells
    assert "Run All Cells" in cells[0].source
    for number, cell in enumerate(cells):
        if "### BEGIN SOLUTION" in cell.source:
            text = [earlier for earlier in cells[:number] if earlier.cell_type == "markdown"][-1]
            assert "<summary>Hint" in text.source


@pytest.fixture
def project(tmp_path):
    """A copy of the package and the notebooks, which the kernel imports in place of ours."""
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    shutil.copytree(widget2048.__path__[0], tmp_path / "widget2048")
    return tmp_path


BREAKAGES = {
    "a broken merge": (
        "3-merge-and-slide",
        "widget2048/model/steps.py",
        "[i + 1] = 0",
        "[i + 1] *= 1",
    ),
    "a changed seed": ("1-the-board", "notebooks/1-the-board.ipynb", "seed=1", "seed=2"),
    "a changed generator": ("play", "widget2048/model/spawns.py", "bits >> 27", "bits >> 26"),
    "a swapped key": ("play", "widget2048/ui/keys.py", 'down": "down', 'down": "up'),
    "a wrong solution": (
        "2-remove-zeros",
        "notebooks/2-remove-zeros.ipynb",
        "value != 0",
        "value > 2",
    ),
}


@pytest.mark.slow
def test_the_unbroken_copy_passes_and_leaves_a_players_file_alone(project):
    """So what fails below is the breakage. nbval itself runs the other unbroken notebooks."""
    file = project / "notebooks/my-game.json"
    widget2048.Game(seed=5).play("LURD").save(file)
    content = file.read_bytes()
    assert_passed(nbval(project, "notebooks/play.ipynb", PYTHONPATH=str(project)))
    assert file.read_bytes() == content


@pytest.mark.slow
@pytest.mark.parametrize(("notebook", "file", "old", "new"), BREAKAGES.values(), ids=BREAKAGES)
def test_nbval_fails_on(project, notebook, file, old, new):
    text = (project / file).read_text(encoding="utf-8")
    assert old in text
    (project / file).write_text(text.replace(old, new), encoding="utf-8")
    assert_cell_failed(nbval(project, "-x", f"notebooks/{notebook}.ipynb", PYTHONPATH=str(project)))


WRONG_SOLUTIONS = {
    "1-the-board": ("tiny_is_over", "return True"),
    "2-remove-zeros": ("remove_zeros", "return sorted(row)"),
    "3-merge-and-slide": ("merge", "pass"),
    "4-four-directions": ("transpose", "return rows"),
    "5-homework": ("points", "return 0"),
    "6-thousands-of-games": ("merge_rows", "return rows"),
    "7-build-the-whole-game": ("draw_map", "canvas.fill_rect(0, 0, 600, 600)"),
    "8-search": ("binary_search", "return linear_search(values, target)"),
    "9-sorting": ("merge_sort", "return selection_sort(values := values[:]) or values"),
    "10-one-pass": ("running_totals", "return [sum(values[:i]) for i in range(len(values) + 1)]"),
    "11-views-and-axes": ("slide_left", "board = board.copy()"),
}


def with_a_wrong_solution(name):
    """The lesson with no stored output, up to the first check after that solution."""
    notebook, (function, body) = read(ROOT / f"notebooks/{name}.ipynb"), WRONG_SOLUTIONS[name]
    cells, notebook.cells, is_broken = code_cells(notebook), [], False
    for cell in cells:
        cell.update(outputs=[], execution_count=None)
        notebook.cells.append(cell)
        if f"def {function}(" in cell.source:
            solution = r"(?s)(### BEGIN SOLUTION\n +).*?(\n +### END)"
            cell.source, is_broken = re.sub(solution, rf"\1{body}\2", cell.source), True
        elif is_broken and "check(" in cell.source:
            return notebook


@pytest.mark.slow
def test_nbval_fails_a_wrong_solution_with_no_stored_output(tmp_path):
    for name in WRONG_SOLUTIONS:
        nbformat.write(with_a_wrong_solution(name), tmp_path / f"{name}.ipynb")
    run = nbval(tmp_path)
    assert_cell_failed(run)
    failures = re.split(r"\n_+ \S*?([\w-]+)\.ipynb::Cell \d+ _+\n", run.stdout)[1:]
    pairs = zip(failures[::2], failures[1::2], strict=True)
    audited = {name for name, words in pairs if "A check or a widget failed" in words}
    assert audited == {path.stem for path in LESSONS}


def test_a_student_copy_has_no_solution_and_no_output(tmp_path):
    main([str(tmp_path), "--no-launch"])
    for path in LESSONS:
        text = (tmp_path / path.name).read_text("utf-8")
        assert not re.search("SOLUTION|HIDDEN|assert|image/png|Passed", text)


@pytest.mark.slow
def test_each_student_copy_runs(tmp_path):
    main([str(tmp_path), "--no-launch"])
    assert_passed(nbval(tmp_path, *(path.name for path in LESSONS)))


def run_lesson(name, solutions):
    """Each check's report in a lesson, with some solutions replaced, up to the last of those."""
    names, reports = {"__name__": "__main__"}, []
    waiting = dict(solutions)
    for cell in code_cells(read(ROOT / f"notebooks/{name}.ipynb")):
        function = re.match(r"def (\w+)|", cell.source)[1]
        if "HIDDEN" in cell.source or re.search(
            r"^%%|^(cost|watch)\(|simulate\(.*000", cell.source
        ):
            continue
        source = waiting.pop(function, cell.source)
        file = f"<{source}>"
        linecache.cache[file] = len(source), None, source.splitlines(True), file
        exec(compile(re.sub(r"(?m)^check\(", "report = check(", source), file, "exec"), names)
        reports += [names.pop("report")] if "report" in names else []
        if not waiting and "check(" in source:
            return reports


POPPING_MERGE = """def merge_sorted(left, right):
    result = []
    while left and right:
        result.append(left.pop(0) if left[0] <= right[0] else right.pop(0))
    return result + left + right"""


def test_lesson_nine_tells_the_truth_of_a_merge_that_uses_up_its_lists():
    *_, report = run_lesson("9-sorting", {"merge_sorted": POPPING_MERGE})
    assert report.failure.got == report.failure.expected
    assert "was changed" in report.failure.hint


@pytest.mark.parametrize(
    ("function", "source"),
    [
        (
            "remove_zeros",
            "def remove_zeros(row): return sorted([x for x in row], key=lambda x: not x)",
        ),
        ("is_over", "def is_over(rows):\n    while True: return not Board(rows).legal_moves"),
    ],
)
def test_lesson_sixs_exercises_with_no_loop_refuse_a_loop(function, source):
    source = f"from widget2048 import Board\n{source}"
    *_, report = run_lesson("6-thousands-of-games", {function: source})
    assert "which this exercise forbids" in str(report)


@pytest.mark.slow
@pytest.mark.parametrize(
    "wrong",
    [
        "any(target - x in (values[0], values[-1]) for x in values[1:-1]) or ends",
        "not (values and values[0] > target) and pair_slowly(values, target)",
    ],
    ids=["only pairs with an end", "no negative values"],
)
def test_lesson_tens_inputs_catch_a_wrong_pair(wrong):
    source = f"""def has_pair(values, target):
    ends = len(values) > 1 and values[0] + values[-1] == target
    return {wrong}"""
    cells = code_cells(read(ROOT / "notebooks/10-one-pass.ipynb"))
    (inputs,) = [cell for cell in cells if "def with_targets" in cell.source]
    names = {}
    exec(inputs.source.rpartition("cost(")[0] + source, names)
    assert not check(names["has_pair"], names["pair_slowly"], inputs=names["with_targets"])


@pytest.mark.slow
def test_a_progress_bar_does_not_upset_nbval(tmp_path):
    source = """import os
from widget2048 import simulate
from widget2048.bots import progress
progress.DELAY_SECONDS = float(os.environ.get("DELAY", 1000))
simulate("random", 30_000)"""
    file = tmp_path / "bar.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), file)
    refresh(file)
    run = nbval(tmp_path, "-s", DELAY="0")
    assert_passed(run)
    assert "update_display_data" in run.stdout  # the bar was there


def test_lesson_threes_rows_catch_every_wrong_slide(capsys):
    cells = read(ROOT / "notebooks/3-merge-and-slide.ipynb").cells
    wrong, catching = (
        next(c.source for c in cells if x in c.source) for x in ("def slide_a", "my_rows =")
    )
    rows = re.findall(r"`(\[.*?\])`", cells[-1].source)
    exec(
        wrong + "\n" + re.sub("= .*", f"= [{', '.join(rows)}]", catching, count=1),
        vars(widget2048) | {},
    )
    assert capsys.readouterr().out.count("is caught") == 5


WRONG_KEYS = {
    "always left": ("move(rows, direction)", 'move(rows, "left")'),
    "a line is not scored": ("range(4)", "range(3)"),
    "columns are scored as rows": ("[row[i] for row in rows]", "rows[i]"),
    "the score is replaced": ("+= points(rows[i])", "= points(rows[i])"),
    "a tile after no move": ("moved == rows", "False"),
    "no new tile": ("spawn(moved)", "moved"),
    "a full board is over": ('is_over(game["rows"])', 'not any(0 in row for row in game["rows"])'),
    "it is never over": ('is_over(game["rows"])', "False"),
    "the whole board is scored": ("points(rows[i])", "points(rows)"),
    "points after the move": ("points(rows[i])", "points(moved[i])"),
    "the first line is not scored": ("range(4)", "range(1, 4)"),
    "only left scores rows": ('in ["left", "right"]', '== "left"'),
    "two new tiles": ("spawn(moved)", "spawn(spawn(moved))"),
    "the tile comes before the move": ("spawn(moved)", "move(spawn(rows), direction)"),
    "the move is not stored": ("spawn(moved)", "spawn(rows)"),
    "over is asked too early": ('is_over(game["rows"])', "is_over(moved)"),
}


@pytest.mark.parametrize(("old", "new"), WRONG_KEYS.values(), ids=WRONG_KEYS)
def test_lesson_sevens_check_catches_a_wrong_on_key(old, new):
    cells = code_cells(read(ROOT / "notebooks/7-build-the-whole-game.ipynb"))
    rules, game, on_key, checking = (
        next(cell.source for cell in cells if start in cell.source)
        for start in ("def move(", "game = {", "def on_key", "def outcome")
    )
    checking = checking.replace("check(", "report = check(")
    names = {"__name__": "__main__"}
    exec(f"import random\nfrom widget2048 import *\n{rules}\n{game}\n{on_key}\n{checking}", names)
    assert names["report"]
    assert names["game"] == {"rows": [[0] * 4] * 4, "score": 0, "over": False}
    exec(f"{on_key.replace(old, new)}\n{checking}", names)
    assert not names["report"]


@pytest.mark.slow
def test_nbval_compares_a_steppers_text_and_other_peoples_html(tmp_path):
    cells = [
        "from widget2048 import watch\nwatch(sorted, [2, 1])",
        "from IPython.display import HTML\nHTML('<b>1</b>')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook).execute()
    stored = nbformat.writes(notebook).replace("defineStepper", "asInAnotherRelease")
    for old, new, passed in [("", "", "2 passed"), ("HTML('<b>1", "HTML('<b>2", "1 failed")]:
        (tmp_path / "a.ipynb").write_text(stored.replace(old, new), encoding="utf-8")
        assert passed in nbval(tmp_path).stdout
