"""Mark a class's submissions: python -m widget2048.grade NOTEBOOK SUBMISSIONS"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from .assignment import Assignment, code_of, ids_in, read_assignment
from .handouts import student_copy
from .markup import read_notebook, read_teachers
from .sheets import Marks, write_feedback, write_marks
from .statements import modules_imported
from .submissions import MAX_FILE_BYTES, File, Student, files_in_zip, students_in

MAX_RESTARTS = 20
MAX_SECONDS = 3600  # by the wall, where the system has no limit on a process's own time
# The same order in sets for everyone, no window for a plot, and one core for each process.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Work:
    code: list[str]
    ids: set[str] = field(default_factory=set)


def mark(assignment: Assignment, code: list[str], modules: dict[str, bytes]) -> Marks:
    """Run the code and the tests in a process and a folder of their own."""
    cells = list(map(asdict, assignment.cells))
    job: dict[str, Any] = {"cells": cells, "code": code, "answers": assignment.answers, "fatal": []}
    for _ in range(MAX_RESTARTS):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            work, results = Path(name, "work"), Path(name, "results")
            _furnish(work, assignment, modules)
            results.touch()
            job |= {"folder": str(assignment.folder), "results": str(results)}
            try:
                subprocess.run(
                    [sys.executable, "-B", "-m", f"{__package__}.marker"],
                    input=json.dumps(job | {"work": str(work)}).encode(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    cwd=Path(__file__).parents[2],
                    env=os.environ | ENVIRONMENT,
                    timeout=MAX_SECONDS,
                )
            except subprocess.TimeoutExpired:
                break
            news = list(map(json.loads, results.read_text(encoding="utf-8").splitlines()))
        if {"done": True} in news:
            tests, lost = ([each for each in news if key in each] for key in ("test", "lost"))
            return Marks(assignment, tests, lost)
        job["fatal"] += [each["running"] for each in news if "running" in each][-1:]
    raise ValueError("it kept Python from finishing")


def _furnish(work: Path, assignment: Assignment, modules: dict[str, bytes]) -> None:
    """With the student's modules, and copies of the data files that the teacher's code names."""
    work.mkdir()
    for name, content in modules.items():
        (work / name).write_bytes(content)
    texts = re.findall(
        r"""["']([^"'\n]{1,200})["']""", "\n".join(x.source for x in assignment.cells)
    )
    for name in set(texts):
        is_inside = (work / name).resolve().is_relative_to(work.resolve())
        if os.path.isfile(assignment.folder / name) and is_inside:
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(assignment.folder / name, work / name)


def _work_in(file: File) -> Work:
    content = file.read()
    if not content.strip():
        raise ValueError("it is empty")
    if ".ipynb" in file.path.name.lower() or b'"cells"' in content[:500]:
        notebook = read_notebook(content)
        return Work(code_of(notebook), ids_in(notebook))
    if file.path.suffix.lower() not in (".py", ".txt"):
        raise ValueError("it is not a notebook or a script")
    return Work(["\n".join(content.decode("utf-8-sig", errors="replace").splitlines())])


def _unpacked(files: list[File], faults: dict[str, ValueError]) -> Iterator[File]:
    for file in files:
        try:
            is_zip = file.path.suffix.lower() == ".zip"
            found = files_in_zip(file.read(), MAX_FILE_BYTES) if is_zip else [file]
            yield from (each for each in found if each.opened)
        except ValueError as error:
            faults[file.path.name] = error


def _mark_work(assignment: Assignment, work: Work, modules: dict[str, bytes]) -> Marks:
    """Raises ValueError if it is other work, which must not look like a mark of 0."""
    names = "|".join(assignment.answers)
    is_ours = bool(work.ids & assignment.ids)
    if is_ours or re.search(rf"(def|class)\s+({names})\b|\b({names})\s*=", "\n".join(work.code)):
        marks = mark(assignment, work.code, modules)
        if marks.total or is_ours or not work.ids:
            return marks
    raise ValueError("it is not this assignment")


def _module_of(file: File) -> str:
    """The name that imports it, if any does. Canvas adds -1 to a name that was used before."""
    found = re.fullmatch(r"(\w{1,99})(-\d+)?\.py", file.path.name)
    return found[1] if found else ""


def mark_student(assignment: Assignment, student: Student) -> tuple[Marks | None, str]:
    """The best of what was handed in, and the note."""
    faults: dict[str, ValueError] = {}
    works, marked = [], []
    for file in _unpacked(student.files, faults):
        try:
            works.append((file, _work_in(file)))
        except ValueError as error:
            faults[file.path.name] = error
    imported = {
        name.split(".")[0] for _, x in works for name in modules_imported("\n".join(x.code))
    }
    modules = {
        f"{_module_of(file)}.py": file.read()
        for file, _ in works
        if _module_of(file) in imported - {""}
    }
    for file, work in works:
        try:
            if f"{_module_of(file)}.py" not in modules:
                marked.append((_mark_work(assignment, work, modules), file.path.name))
        except ValueError as error:
            faults[file.path.name] = error
    # Beside work that was marked, only a notebook or a zip is worth the teacher's look.
    told = [
        f"{name}: {faults[name]}" for name in faults if not marked or re.search("ipynb|zip", name)
    ]
    notes = [f"Not marked: {'; '.join(told[:3])}."] if told else []
    if not marked:
        return None, " ".join(notes) or "Not marked: no work was handed in."
    best, name = max(marked, key=lambda each: each[0].total)
    if len(marked) > 1:
        notes.insert(0, f"The best of {len(marked)} submissions counts: {name}.")
    if not best.is_full and (missing := [each["missing"] for each in best.lost if each["missing"]]):
        notes.append(f"Something that it needs is missing here: {missing[-1]}.")
    return best, " ".join(notes)


def _require_sound(assignment: Assignment, solved: list[str], blank: list[str]) -> None:
    with ThreadPoolExecutor(2) as pool:
        teachers, handouts = pool.map(lambda code: mark(assignment, code, {}), (solved, blank))
    for test, right, empty in zip(assignment.tests, teachers.tests, handouts.tests, strict=True):
        if not right["passed"]:
            raise ValueError(f"your own solution fails the test cell {test.test}.\n{right['text']}")
        if empty["passed"] and test.points:
            raise ValueError(f"the blank handout passes the test cell {test.test}")


def grade(notebook_file: Path, submissions: Path, out: Path) -> None:
    notebook = read_teachers(notebook_file)
    place = notebook_file
    try:
        assignment, place = read_assignment(notebook, notebook_file), submissions
        submissions.stat()
        if not (students := students_in(submissions, [out.resolve(), notebook_file.resolve()])):
            raise ValueError("it holds no submissions")
        place = notebook_file
        _require_sound(assignment, code_of(notebook), code_of(student_copy(notebook)))
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    rows: list[list[object]] = []
    pages: set[str] = set()
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        results = pool.map(partial(mark_student, assignment), students)
        for student, (marks, note) in zip(students, results, strict=True):
            write_feedback(out / "feedback", pages, assignment, student, marks, note)
            points = [*marks.points, marks.total] if marks else [""] * (len(assignment.tests) + 1)
            rows.append([student.name, student.id, *points, note])
            line = f"[{len(rows)}/{len(students)}] {student.name}: {points[-1]} {note}"
            print("".join(filter(str.isprintable, line)), flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    write_marks(out / "marks.csv", assignment, rows)
    print(f"Wrote {out / 'marks.csv'}, and a page for each student in {out / 'feedback'}")
    if assignment.by_hand:
        print(f"Left for you to mark by hand: {', '.join(assignment.by_hand)}")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m widget2048.grade",
        description="Mark a class's submissions. Their code runs with your rights.",
    )
    parser.add_argument("notebook", type=Path, help="yours, with the solutions and the tests")
    parser.add_argument("submissions", type=Path, help="a zip or a folder, from Canvas or Moodle")
    parser.add_argument(
        "--out", type=Path, default="marks", metavar="FOLDER", help="default: marks"
    )
    options = parser.parse_args(arguments)
    getattr(sys.stdout, "reconfigure", dict)(errors="replace")  # a name may be in any script
    try:
        grade(options.notebook, options.submissions, options.out)
    except (OSError, ValueError) as error:
        print(f"widget2048.grade: {error}", file=sys.stderr)
        return 1
    return 0
