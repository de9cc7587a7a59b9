"""Marking beside nbgrader, and the checker's waits: python -m tests.benchmarks.teaching"""

import compileall
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil

from widget2048 import check, cost, slide
from widget2048.course.handing_out.handouts import labs_for_students

from ..course.unruly import RIGHT, export, notebook, write_lab
from ..design import ROOT
from ..teaching.costing.textbook import BOOK
from .scaling import seconds

HOMEWORK = ROOT / "notebooks/5-homework.ipynb"
WRONG = {
    12: "def spawn(rows):\n    return rows",
    20: "def is_over(rows):\n    while True:\n        pass",
}


def run(folder, *command, weigh=False):
    """Its seconds, and the most megabytes that it and its children held, if those are wanted.

    Weighing takes processor time, which only a program that uses every core would feel.
    """
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start, most = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", *command], cwd=folder, env=os.environ | {"PATH": path}, **quiet
    )
    while weigh and process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            most = max(most, sum(each.memory_info().rss for each in family))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.1)
    assert process.wait() == 0, command
    return time.perf_counter() - start, most / 1e6


def column(file, name):
    with file.open(encoding="utf-8-sig") as text:
        return sorted(float(row[name]) for row in csv.DictReader(text))


def beside_nbgrader(folder):
    """Tidy notebooks, which both can mark. A third of them have a wrong or an endless answer."""
    (folder / "source/homework").mkdir(parents=True)
    shutil.copy(HOMEWORK, folder / "source/homework")
    run(folder, "nbgrader", "generate_assignment", "homework")
    solved = json.loads(HOMEWORK.read_text("utf-8"))["cells"]
    for number in range(15):
        copy = json.loads(labs_for_students(HOMEWORK).files[HOMEWORK.name])
        for cell in (5, 12, 20):
            is_wrong = number % 6 == {12: 0, 20: 3}.get(cell)
            copy["cells"][cell]["source"] = WRONG[cell] if is_wrong else solved[cell]["source"]
        (file := folder / f"submitted/s{number}/homework" / HOMEWORK.name).parent.mkdir(
            parents=True
        )
        file.write_text(json.dumps(copy), encoding="utf-8")
    ours, _ = run(folder, "widget2048.grade", HOMEWORK, "submitted")
    steps = ("autograde", "homework"), ("generate_feedback", "homework"), ("export",)
    theirs = [run(folder, "nbgrader", *step)[0] for step in steps]
    assert column(folder / "marks/marks.csv", "total") == column(folder / "grades.csv", "score")
    print(f"15 students: {ours:.1f} s; nbgrader {sum(theirs):.1f} s = {sum(theirs) / ours:.1f}x")
    print(f"nbgrader's autograde alone: {theirs[0]:.1f} s = {theirs[0] / ours:.1f}x")


def large_classes(folder):
    lab = write_lab(folder / "lab")
    for size in (30, 300):
        students = {f"s{n}": ({"lab.ipynb": notebook(*RIGHT)}, "") for n in range(size)}
        (folder / "class.zip").write_bytes(export("moodle", students))
        command = "widget2048.grade", lab, "class.zip", "--out", f"m{size}"
        spent, megabytes = run(folder, *command, weigh=True)
        assert column(folder / f"m{size}/marks.csv", "total") == [3.5] * size
        again, _ = run(folder, *command)
        print(f"{size} students: {spent:.1f} s, {megabytes:.0f} MB; again: {again:.1f} s")


def stuck(row):
    while True:
        row = list(row)


def stuck_in_a_library(row):
    while True:
        slide(row)


def waits():
    times = {fn.__name__: seconds(partial(cost, fn, inputs=inputs)) for fn, inputs, *_ in BOOK}
    slowest = max(times, key=times.get)
    print(f"cost, the slowest of {len(times)}: {slowest}, {times[slowest]:.2f} s")
    for fn in (stuck, stuck_in_a_library):
        print(f"check of {fn.__name__}: {seconds(partial(check, fn)):.2f} s")


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "widget2048", quiet=1)  # as pip does, for both sides
    waits()
    with tempfile.TemporaryDirectory() as scratch:
        beside_nbgrader(Path(scratch))
        large_classes(Path(scratch))
