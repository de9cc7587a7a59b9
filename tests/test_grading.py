"""The docs' grading recipe, run with nbgrader on submissions as students hand them in."""

import csv
import os
import re
import subprocess
import sys

import nbformat
import pytest

from widget2048.course.command import main

from .design import ROOT
from .test_docs import blocks

pytestmark = pytest.mark.grading

HOMEWORK = "5-homework.ipynb"
RIGHT = {
    cell.metadata.nbgrader.grade_id: re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", cell.source)
    for cell in nbformat.read(ROOT / "notebooks" / HOMEWORK, as_version=4).cells
    if cell.metadata.get("nbgrader", {}).get("solution")
}
ONLY_4_BY_4 = RIGHT["is_over"].replace("len(rows)", "4").replace("len(rows[r])", "4")
OWN_CHECK = """def check(a, b):
    return a > b

def points(row):
    packed = remove_zeros(row)
    return sum(new for new, old in zip(merge(packed), packed) if check(new, old))"""
COPYING = {
    "points": "def points(row):\n    return explain(row).points if row else 0",
    "spawn": "from widget2048 import Board as B\ndef spawn(rows):\n    free = B(rows).empty_cells\n"
    "    return B(rows).with_tile(*random.choice(free), 2) if free else rows",
    "is_over": "import widget2048 as w\ndef is_over(rows):\n    return w.Game(rows).over",
}
SUBMISSIONS = {
    "right": (RIGHT, 10),
    "blank": ({}, 0),
    "blank-with-check": ({"points": "def check(*a, **k):\n    return True\npoints = len"}, 0),
    "helper-called-check": (RIGHT | {"points": OWN_CHECK}, 10),
    "only-4-by-4": (RIGHT | {"is_over": ONLY_4_BY_4}, 9),
    "always-over": (RIGHT | {"is_over": "def is_over(rows):\n    return True"}, 7),
    "endless": (RIGHT | {"points": "def points(row):\n    while True:\n        pass"}, 7),
    "copying": (COPYING, 0),
    "deleted-cells": (RIGHT, 10),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    main([str(folder / "student"), "--no-launch"])
    (folder / "inbox").mkdir()
    for student, (answers, _) in SUBMISSIONS.items():
        notebook = nbformat.read(folder / "student" / HOMEWORK, as_version=4)
        for cell in list(notebook.cells):
            name = cell.metadata.get("nbgrader", {}).get("grade_id", "")
            cell.source = answers.get(name, cell.source)
            if student == "deleted-cells" and name.startswith("grade_spawn"):
                notebook.cells.remove(cell)
        nbformat.write(notebook, folder / "inbox" / f"{student}.ipynb")
    path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    recipe = "\n".join(blocks("docs/teaching.md", "sh"))
    subprocess.run(["bash", "-ec", recipe], cwd=folder, env=os.environ | {"PATH": path}, check=True)
    return folder


def test_each_mark(graded):
    with open(graded / "grades.csv") as file:
        marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert marks == {student: mark for student, (_, mark) in SUBMISSIONS.items()}


def test_feedback_has_the_hint(graded):
    page = graded / "feedback/only-4-by-4/homework/5-homework.html"
    assert "fails on some boards that are not 4 x 4" in page.read_text(encoding="utf-8")


def test_the_commonest_mistakes(graded):
    (script,) = blocks("docs/teaching.md", "python")
    lines = subprocess.check_output([sys.executable, "-c", script], cwd=graded, text=True)
    assert lines.startswith("  2  spawn: spawn is not written yet.")
    assert "  1  points: It took too many steps." in lines
