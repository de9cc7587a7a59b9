"""A class that packs its work in every unruly way, and the command as the manual gives it."""

import json
import re
import subprocess
import sys

import pytest

from widget2048.course import command
from widget2048.course.marking.command import main
from widget2048.course.marking.submissions import files

from ...design import ROOT
from ..labs import sheet
from ..unruly import CLASS, RIGHT, export, notebook, teachers, write_lab, zipped

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "class.zip").write_bytes(export("canvas"))
    command = [sys.executable, "-m", "widget2048.grade", write_lab(folder / "lab"), "class.zip"]
    printed = subprocess.check_output(command, cwd=folder, encoding="utf-8")
    assert f"[{len(CLASS)}/{len(CLASS)}]" in printed
    return folder / "marks"


@pytest.mark.parametrize(("number", "name"), list(enumerate(CLASS, 100)))
def test_each_student_gets_the_right_marks(graded, number, name):
    (row,) = [row for row in sheet(graded) if row["id"] == str(number)]
    assert list(row) == ["student", "id", "test_unique", "test_top", "total", "note", "comment"]
    assert row["student"] == ("'" + name if name[0] == "=" else name)
    assert row["total"] == CLASS[name][1]
    assert ("Not marked: lab.ipynb: it is" in row["note"]) == (not row["total"])
    assert ("best of 2" in row["note"]) == (name == "twice")
    assert ("'absent'" in row["note"]) == (name == "no colon")


def test_a_feedback_page_has_the_reports_and_no_secret(graded):
    pages = {file.stem: file.read_text("utf-8") for file in (graded / "feedback").iterdir()}
    assert len(pages) == len(sheet(graded)) == len(CLASS)
    assert "1.5 of 3.5 marks" in pages["endless-115"]
    assert "line 2: while True:" in pages["endless-115"]
    assert "def unique(v)" in pages["no-colon-114"]
    for words in ("=cheat&lt;b&gt;", "uses set", "Failed: top was"):
        assert words in pages["cheat-b-116"]
    assert not re.search(r"secret|first_of_each|assert |src=\"http", "".join(pages.values()))


@pytest.mark.parametrize(
    ("cell", "old", "new", "message"),
    [
        (4, "nlargest", "nsmallest", "your own solution fails the test cell test_top"),
        (
            3,
            "assert check",
            "assert True or check",
            "blank handout passes the test cell test_unique",
        ),
        (2, "### END SOLUTION", "", "cell 3: BEGIN SOLUTION is never closed"),
    ],
)
def test_a_faulty_lab_stops_before_any_student(tmp_path, capsys, cell, old, new, message):
    lab = teachers()
    lab.cells[cell].source = lab.cells[cell].source.replace(old, new)
    (tmp_path / "class.zip").write_bytes(export("moodle"))
    arguments = [write_lab(tmp_path, lab), tmp_path / "class.zip", "--out", tmp_path / "out"]
    assert main(list(map(str, arguments))) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_zip_writes_nothing_outside_and_has_a_limit(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    lab = str(write_lab(tmp_path / "lab"))
    (tmp_path / "a.zip").write_bytes(
        zipped({"../../up.ipynb": notebook(*RIGHT), "/abs.pdf": "x" * 999})
    )
    (tmp_path / "marks").mkdir()
    (tmp_path / "marks/marks.csv").write_text("my corrections")
    assert main([lab, "a.zip"]) == 0
    assert sorted(row["total"] for row in sheet(tmp_path / "marks")) == ["", "3.5"]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.zip", "lab", "marks"]
    assert (tmp_path / "marks/marks.earlier-1.csv").read_text() == "my corrections"
    monkeypatch.setattr(files, "MAX_EXPORT_BYTES", 900)
    assert main([lab, "a.zip"]) == 1
    assert "more than the limit" in capsys.readouterr().err


def test_the_homework_is_marked_as_the_manual_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command.main(["student", "--no-launch"])
    source = ROOT / "notebooks/5-homework.ipynb"
    blank = json.loads((tmp_path / "student" / source.name).read_text("utf-8"))
    only_four = "def points(row):\n    a, b, c, d = packed = remove_zeros(row)\n"
    only_four += "    return sum(new for old, new in zip(packed, merge(packed)) if new > old)"
    blank["cells"][5]["source"] = only_four
    (tmp_path / "in").mkdir()
    (tmp_path / "in/one.ipynb").write_text(json.dumps(blank))
    assert main([str(source), "in"]) == 0
    assert [(row["student"], row["total"]) for row in sheet(tmp_path / "marks")] == [("one", "2")]
