"""The files that go with a handout, and handing out again."""

import re
import zipfile

import pytest

from widget2048.course.handing_out import wheel

from ..labs import Course, answer, as_file, code, filled, hidden, text

FILES = dict.fromkeys(
    ["data/a.csv", "data/more/b.csv", "img/my plot.png", "top.csv", "notes", "data/.DS_Store"], "x"
)


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        (code("open('data/a.csv')"), "data/a.csv"),
        (code(r"open('.\\data\\a.csv')"), "data/a.csv"),
        (code("# Read top.csv."), "top.csv"),
        (text("![](img/my%20plot.png) Take notes on the data."), "img/my plot.png"),
        (text('<img src="./img/my plot.png">'), "img/my plot.png"),
        (code("open('notes')"), "notes"),
        (code('open(f"data/{name}.csv")'), "data/a.csv,data/more/b.csv"),
        (code('open("data/more/" + name)'), "data/more/b.csv"),
        (code('Path("img") / name'), "img/my plot.png"),
        (code('os.path.join("data", "a.csv")'), "data/a.csv,data/more/b.csv"),
        (code('glob("*.csv"), open(city + ".csv"), open(f"to{x}.csv")'), ""),
        (code('table["data"]; open("data/out.txt", "w"); open("desktop.csv")'), ""),
        (answer("open('data/a.csv')"), ""),
    ],
)
def test_the_files_that_the_copy_names_go_along(tmp_path, cell, names):
    course = Course(tmp_path, [cell], FILES)
    assert course.hand_out() == 0
    assert ",".join(sorted(course.handed_out().keys() - {"lab.ipynb"})) == names


def test_what_only_a_secret_names_stays_and_is_listed(tmp_path, capsys):
    lab = [
        code('name = "sales"\nopen(f"data/{name}.csv")'),
        text("The tests use models.py. See [this](data/old.ipynb), and fill in `mine.py`."),
        answer('open(f"data/{name}.csv"), open("data/sales.csv"), open("data/worked.csv")'),
        hidden("t", 'import models, mine\njoin("data", "key.csv")\nopen(f"data/out_{n}.csv")'),
    ]
    secrets = ["data/key.csv", "data/worked.csv", "data/out_1.csv", "data/deep.csv", "notes.txt"]
    files = dict.fromkeys(secrets, "SECRET") | {"data/sales.csv": "1", "data/other.csv": "2"}
    files |= dict.fromkeys(["Untitled1.ipynb", "data/old.ipynb"], as_file([code("SECRET")]))
    files[".ipynb_checkpoints/lab-checkpoint.ipynb"] = "SECRET"
    files["models.py"] = "SECRET = open('data/deep.csv')"
    files["mine.py"] = answer("SECRET")["source"]
    course = Course(tmp_path, lab, files)
    assert course.hand_out() == 0
    handed_out = course.handed_out()
    assert sorted(handed_out) == ["data/other.csv", "data/sales.csv", "lab.ipynb", "mine.py"]
    assert not any(b"SECRET" in content for content in handed_out.values())
    printed = capsys.readouterr().out
    for name in [*secrets, "Untitled1.ipynb", "models.py"]:
        assert f"stayed   {name}: " in printed


def test_a_folder_of_marks_never_goes(tmp_path):
    files = {"marks/marks.csv": "SECRET", "marks/feedback/a.html": "SECRET"}
    course = Course(tmp_path, [code('column = "marks"')], files)
    assert (course.hand_out(), list(course.handed_out())) == (0, ["lab.ipynb"])


def test_a_mended_leak_is_replaced_and_a_students_work_is_kept(tmp_path, capsys):
    leaky = [code("x = open('key.csv'), open('a.csv'), 'SECRET'")]
    files = {"key.csv": "SECRET", "a.csv": "1", "extra.ipynb": as_file([code("SECRET")])}
    course = Course(tmp_path, leaky, files)
    course.hand_out()
    (tmp_path / "out/a.csv").write_text("my work")
    (tmp_path / "lab/extra.ipynb").unlink()
    course.set_lab([code("open('a.csv')"), answer(leaky[0]["source"])], {"a.csv": "2"})
    for _ in range(2):
        assert course.hand_out() == 0
        handed_out = course.handed_out()
        assert (sorted(handed_out), handed_out["a.csv"]) == (["a.csv", "lab.ipynb"], b"my work")
        assert b"SECRET" not in handed_out["lab.ipynb"]
    printed = capsys.readouterr().out
    assert all(word in printed for word in ("replaced ", "removed ", "kept "))


def test_the_wheel_for_a_site_has_the_package_and_no_lesson(tmp_path):
    wheel.pack(tmp_path)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as archive:
        names = archive.namelist()
        metadata = archive.read(next(name for name in names if name.endswith("METADATA"))).decode()
    assert {"widget2048/__init__.py", "widget2048/ui/page/game.css"} <= set(names)
    assert not [name for name in names if name.endswith(".ipynb")]
    assert "Requires-Dist: ipycanvas" in metadata
    for name in ("psutil", "ipykernel", "jupyter-client", "joblib"):
        (line,) = [line for line in metadata.splitlines() if name in line]
        assert line.endswith("sys_platform != 'emscripten'")


def test_an_export_of_the_lab_stays_and_data_of_its_name_goes(tmp_path, capsys):
    files = dict.fromkeys(["lab.html", "Lab.pdf", "lab.py", "docs/lab.md", "lab.csv", "x.csv"], "")
    course = Course(tmp_path, [text("lab.html Lab.pdf lab.py lab.csv docs/")], files)
    assert (course.hand_out(), sorted(course.handed_out())) == (0, ["lab.csv", "lab.ipynb"])
    printed = capsys.readouterr().out
    assert "lab.html: it is an export of the lab" in printed
    assert "To send a file, write its whole name" in printed


WRITES = """import shutil, sqlite3
open("clean.csv", "w").write(open("raw.csv").read())
shutil.copy2("raw.csv", "out/copy.csv")
sqlite3.connect("out/a.db").execute("create table t (x)")
def save(): open("late.txt", "w").close()"""


@pytest.mark.slow
def test_what_the_solution_writes_reaches_no_student(tmp_path, capsys):
    task = text("Save raw.csv as clean.csv, late.txt and in out/.")
    lab = [task, answer(WRITES), hidden("t", "assert open('clean.csv').read() == '1'\nsave()")]
    files = dict.fromkeys(["raw.csv", "clean.csv", "out/copy.csv", "late.txt", "grades.csv"], "1")
    course = Course(tmp_path, lab, files | {"out/a.db": ""})
    assert (course.hand_out(), sorted(course.handed_out())) == (0, ["lab.ipynb", "raw.csv"])
    assert "clean.csv: your solution writes it" in capsys.readouterr().out
    assert (tmp_path / "lab/late.txt").read_text() == "1"
    lists = "import os\ndef save(): pass\nraise OSError(sorted(os.listdir()))  # grades.csv"
    rows = course.rows({"ann.ipynb": filled(lab, {1: lists})})
    assert rows["ann"]["total"] == "0"
    assert "OSError: ['ann.ipynb', 'raw.csv']" in rows["ann"]["note"]


@pytest.mark.slow
def test_a_solution_that_fails_is_told_of_and_handed_out(tmp_path, capsys):
    course = Course(tmp_path, [text("See a.csv"), answer("1 / 0")], {"a.csv": "1"})
    assert (course.hand_out(), sorted(course.handed_out())) == (0, ["a.csv", "lab.ipynb"])
    assert re.search("did not run through.*ZeroDivisionError", capsys.readouterr().out)


def test_with_no_file_to_send_nothing_is_run(tmp_path):
    course = Course(tmp_path, [answer(f"open({str(tmp_path / 'ran')!r}, 'w')")], {"a.csv": "1"})
    assert (course.hand_out(), (tmp_path / "ran").exists()) == (0, False)
