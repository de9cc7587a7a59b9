"""The sheet, the class page and the way back. A stand-in for the kernel keeps these quick."""

import csv
import html
import io
import json
import re
import shutil
import zipfile

import nbformat
import pytest

from widget2048.course.marking.marks import grader
from widget2048.course.marking.marks.folder import held
from widget2048.course.marking.running import solution
from widget2048.course.marking.running.journal import Verdict
from widget2048.course.marking.running.run import Run

from ...design import ROOT
from ..labs import Course, answer, filled, hidden, sheet, text, written

LAB = [
    answer("return 2 * x", "def double(x):"),
    hidden("double", "assert double(3) == 6", 2),
    written("why", 3),
]
SCRIPT = "<script>alert(1)</script>"


def work(body="2 * x", why="Because."):
    return filled(LAB, {0: f"def double(x):\n    return {body}", 2: f"**why: 3 marks**\n\n{why}"})


CANVAS = {"ann_101_9001_lab.ipynb": work(), "bob_102_9002_lab.ipynb": work("x", SCRIPT)}
MOODLE = {
    "Ann Lee_101_assignsubmission_file/lab.ipynb": work(),
    "Bob_Fox_102_assignsubmission_file/lab.ipynb": work("x"),
}


@pytest.fixture(autouse=True)
def runs(monkeypatch):
    """Runs the steps with `exec`, and lists the plans that it was given."""
    plans = []

    def run_plan(plan, *_):
        plans.append(plan)
        run, names = Run(), {}
        for step in plan.all_cells:
            try:
                exec(step.source, names)
                verdict = step.test and Verdict(*step.test)
            except Exception:
                verdict = Verdict(step.test.name, 0, "<p>No.</p>", "No.", [["[1]", SCRIPT]])
            if verdict:
                run.verdicts[verdict.test] = verdict
        return run

    monkeypatch.setattr(grader, "run_plan", run_plan)
    monkeypatch.setattr(solution, "run_plan", run_plan)
    return plans


@pytest.fixture
def course(tmp_path):
    made = Course(tmp_path, LAB)
    made.rows(CANVAS)
    return made


def type_in(course, delimiter=",", **students):
    rows = [row | students.get(row["student"], {}) for row in sheet(course.marks)]
    with (course.marks / "marks.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({k: 0 for x in rows for k in x}), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(rows))


def test_what_was_typed_is_kept_and_nobody_runs_again(course, runs):
    assert list(course.rows()["ann"]) == [
        "student",
        "id",
        "double",
        "why",
        "total",
        "note",
        "comment",
    ]
    type_in(course, ann={"why": "2.5", "comment": "- <b>good</b>"}, bob={"double": "1"})
    runs.clear()
    for _ in range(2):
        rows = course.rows(CANVAS)
        assert [(name, row["total"]) for name, row in rows.items()] == [
            ("bob", "1"),
            ("ann", "4.5"),
        ]
        assert "double was changed by hand, from 0 to 1" in rows["bob"]["note"]
        assert '"comment">- &lt;b&gt;good' in course.page("ann-101")
        assert "4.5 of 5 marks" in course.page("ann-101")
    assert runs == []
    assert rows["ann"]["comment"] == "'- <b>good</b>"


def test_a_sheet_with_semicolons_and_columns_of_their_own(course):
    type_in(course, ";", ann={"why": "1,5", "Gruppe": "=A1", "id": "0101"}, bob={"why": " 3 "})
    file = course.marks / "marks.csv"
    file.write_bytes(file.read_bytes() + b";;;;;;;\r\ncy;103;2;1;;;on paper;B\r\n")
    assert course.grade(CANVAS) == 0
    found = [(x["student"], x["total"], x["Gruppe"]) for x in sheet(course.marks, ";")]
    assert found == [("bob", "3", ""), ("ann", "3,5", "=A1"), ("cy", "3", "B")]


@pytest.mark.parametrize("change", ["work", "test"])
def test_a_changed_mark_lasts_until_the_work_or_the_test_changes(course, capsys, change):
    type_in(course, bob={"double": "1", "why": "2"})
    course.rows(CANVAS)
    again = CANVAS
    if change == "work":
        again = {"bob_102_9005_lab.ipynb": work("x * x", "Now I see.")}
    else:
        course.set_lab([LAB[0], hidden("double", "assert double(4) == 8", 2), LAB[2]])
    bob = course.rows(again)["bob"]
    assert (bob["double"], bob["why"]) == ("0", "2")
    assert ("changed after you marked it" in bob["note"]) == (change == "work")
    printed = capsys.readouterr().out
    assert f"bob: your mark of 1 for double is dropped, since the {change} changed" in printed
    assert "marks.earlier-2.csv" in printed
    assert "bob,102,1,2,3," in (course.marks / "marks.earlier-2.csv").read_text("utf-8")


def test_a_typed_total_or_note_is_replaced_with_a_copy_and_a_word(course, capsys):
    type_in(course, ann={"total": "5", "note": "see me"})
    assert course.rows(CANVAS)["ann"]["total"] == "2"
    printed = capsys.readouterr().out
    assert "the total 5 is replaced" in printed
    assert "text in note is replaced" in printed
    assert "see me" in (course.marks / "marks.earlier-1.csv").read_text("utf-8")


def test_a_late_student_joins_the_others(course, runs):
    type_in(course, ann={"why": "3"})
    runs.clear()
    rows = course.rows({"cy_LATE_103_9003_lab.ipynb": work()})
    assert {name: row["total"] for name, row in rows.items()} == {"ann": "5", "bob": "0", "cy": "2"}
    assert (rows["cy"]["note"], len(runs)) == ("Handed in late.", 1)
    assert len(zipfile.ZipFile(course.marks / "feedback.zip").namelist()) == 3
    assert "67% (2 of 3)" in (course.marks / "index.html").read_text("utf-8")


def test_others_are_noted_when_the_lab_has_changed_since_their_run(course):
    course.set_lab([*LAB, hidden("more", "assert double(0) == 0")])
    rows = course.rows({"cy_103_9003_lab.ipynb": work()})
    assert (rows["cy"]["more"], rows["ann"]["more"]) == ("1", "")
    assert "earlier version of the lab" in rows["ann"]["note"]


def test_changed_data_runs_everyone_again_and_a_new_file_nobody(course, runs):
    course.set_lab(LAB, {"grades.csv": "1"})
    runs.clear()
    course.rows(CANVAS)
    assert runs == []
    lab = [*LAB, text("See a.csv")]
    for content in "12":
        course.set_lab(lab, {"a.csv": content})
        runs.clear()
        course.rows(CANVAS)
        assert len(runs) == 4


def test_another_lab_starts_afresh(course, capsys):
    type_in(course, ann={"why": "3"})
    other = [answer("return -x", "def minus(x):"), hidden("double", "assert minus(1) < 0"), LAB[2]]
    course.set_lab(other)
    rows = course.rows({"ann_101_9101_lab.ipynb": filled(other)})
    assert [(name, row["why"]) for name, row in rows.items()] == [("ann", "")]
    assert "another lab's marks" in capsys.readouterr().out
    assert "ann,101,2,3" in (course.marks / "marks.earlier-1.csv").read_text("utf-8")
    assert [file.name for file in (course.marks / "feedback").iterdir()] == ["ann-101.html"]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda course: type_in(course, ann={"why": "2/3"}), 'ann for why is "2/3"'),
        (lambda course: type_in(course, ann={"why": "30"}), "is 30. Write a number from 0 to 3"),
        (lambda course: type_in(course, ann={"double": "-1"}), "from 0 to 2"),
        (lambda course: type_in(course, bob={"student": "ann", "id": "101"}), "two rows for ann"),
        (lambda course: (course.marks / ".~lock.marks.csv#").touch(), "is open in a spreadsheet"),
        (lambda course: (course.marks / "marks.csv").write_bytes(b"student,\xe9"), "CSV UTF-8"),
    ],
)
def test_a_sheet_that_cannot_be_used_is_found_before_the_run(course, runs, capsys, spoil, words):
    spoil(course)
    before = (course.marks / "marks.csv").read_bytes()
    runs.clear()
    assert course.grade({"cy_103_9003_lab.ipynb": work()}) == 1
    assert words in capsys.readouterr().err
    assert (runs, (course.marks / "marks.csv").read_bytes()) == ([], before)


def test_a_lab_with_only_written_questions(tmp_path, runs):
    lab = [written("why", 3), written("how", 1)]
    cells = filled(lab, {0: "**why: 3 marks** \nOne."})
    cells.insert(1, text("Two."))
    course = Course(tmp_path, lab)
    course.rows({"ann.ipynb": [cell | {"id": "new"} for cell in cells]})
    type_in(course, ann={"why": "3", "how": "0"})
    assert (course.rows({"ann.ipynb": cells})["ann"]["total"], runs) == ("3", [])
    page = (course.marks / "index.html").read_text("utf-8")
    assert "<blockquote><p>One.</p>\n<p>Two.</p>\n</blockquote>" in page
    assert "(no answer)" in page


def test_the_class_page_counts_and_keeps_text_as_text(course):
    page = (course.marks / "index.html").read_text("utf-8")
    assert "50% (1 of 2)" in page
    assert f"1 student failed on <code>[1]</code></b><ul><li>{html.escape(SCRIPT)}" in page
    assert f"<blockquote><p>{html.escape(SCRIPT)}" in page
    assert '<td><a href="feedback/ann-101.html">ann</a></td><td>2</td>' in page
    assert page.count("SECRET") == page.count("why: 3 marks") == 1
    assert "SECRET" not in course.page("ann-101")
    assert "<script" not in page
    assert "http:" not in page


def test_a_written_answer_loses_nothing_without_a_word(tmp_path):
    def shows(**data):
        return {"output_type": "display_data", "data": {k.replace("_", "/"): data[k] for k in data}}

    lab = [answer("return 1", "def f():"), hidden("f", "assert f()"), written("why", 1)]
    words = (
        'See\n<center>\n    <img width=300 src="my plot.png">\n</center>\n<IMG SRC=gone.png>\n'
        "\\begin{align}\na*b*c &= 1 \\\\\n- d &= 2\n\\end{align}\n`<img src=code.png>`"
        "\n\n| a | b |\n| - | - |\n| $|x|$ | last cell |\n\nIt costs $5 or $6."
    )
    cells = filled(lab, {0: "def f(): return 1", 2: words}, more=["str('below')"])
    cells[-1]["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": ["<b>one\n", "two\n"]},
        shows(text_plain="   n\n0  7", text_html="<table></table>"),
        shows(text_plain="<Figure size 1x1>", image_svg="<svg/>"),
        {"output_type": "error", "ename": "KeyError", "evalue": "'k'"},
        "damaged",
    ]
    course = Course(tmp_path, lab)
    course.rows({"ann/lab.ipynb": cells, "ann/my plot.png": b"PNG"})
    page = course.page("ann")
    assert page.count('<img src="data:image/png;base64,UE5H"') == 1
    assert page.count("[an output that cannot be shown here]") == 2
    assert "<b>one" not in page
    for part in (
        "[a picture that is not here: gone.png]",
        "a*b*c &= 1 \\\\\n- d &= 2",
        "<img src=code.png>",
        "<b>one\ntwo",
        "   n\n0  7",
        "KeyError: 'k'",
        "last cell",
        "$5 or $6",
        "str('below')",
    ):
        assert html.unescape(page).count(part) == 1, part


def test_a_written_answer_is_shown_whole_with_its_pictures_and_loads_nothing(tmp_path):
    question = "**cost: 2 marks**\n\n- linear\n- quadratic\n\n{}\n\nThank you."
    lab = [text(question.format("BEGIN SOLUTION\nx\nEND SOLUTION"))]
    words = """- quadratic

## It is $a * b * c$, see ![](attachment:a%20b.png) ![](my.png) ![](http://x.test/a.png)
<img src="attachment:c.png" onerror="alert(1)"> [link](javascript:alert(1))"""
    pasted = {"a b.png": {"image/png": "QUFB"}, "c.png": {"image/png": ["QkJC"]}}
    cell = filled(lab, {0: question.format(words)})[0] | {"attachments": pasted}
    damaged = filled(lab, {0: question.format("Mine.")})[0] | {"attachments": [1]}
    course = Course(tmp_path, lab)
    course.rows({"ann/lab.ipynb": [cell], "ann/my.png": "CCC", "bob/lab.ipynb": [damaged]})
    for page in (course.page("ann"), (course.marks / "index.html").read_text("utf-8")):
        shown = next(part for part in page.split("<blockquote>") if "a * b * c" in part)
        assert shown.startswith("<ul>\n<li>quadratic</li>")
        assert re.findall('src="([^"]*)"', shown) == [
            f"data:image/png;base64,{data}" for data in ("QUFB", "Q0ND", "QkJC")
        ]
        assert not re.search('<h2|href=.java|onerror="|Thank', shown.partition("</blockquote>")[0])
    assert "Mine." in course.page("bob")


CANVAS_BOOK = """Student,ID,SIS Login ID,Section,Lab 1 (77),Lab 10 (78),Lab 1 Current Score
    Points Possible,,,,5.00,9.00,(read only)
"Lee, Ann",101,ann,A,,1,
"Fox, Bob",102,bob,A,4,2,
"Oz, Di",104,di,A,EX,3,
"""
MOODLE_BOOK = """\ufeffID;Vollständiger Name;Gruppe;Bewertung;Bestwertung;Bewertung änderbar\r
Teilnehmer/in101;Ann Lee;Blau;;5,00;Ja\r
Teilnehmer/in102;Bob Fox;Blau;1,00;5,00;Ja\r
"""


def fill(course, files, book, column):
    (course.folder / "book.csv").write_bytes(book.encode())
    return course.grade(files, "--gradebook", course.folder / "book.csv", "--column", column)


def test_canvas_gets_back_only_our_column_and_the_complete_totals(course, capsys):
    type_in(course, ann={"why": "2.5"})
    assert fill(course, CANVAS | {"cy_103_9_lab.ipynb": work()}, CANVAS_BOOK, "Lab 1") == 0
    expected = """Student,ID,SIS Login ID,Section,Lab 1 (77)
    Points Possible,,,,5.00
"Lee, Ann",101,ann,A,4.5
"""
    assert (course.marks / "gradebook.csv").read_bytes() == expected.encode()
    printed = capsys.readouterr().out
    for words in ("(no mark yet for why): bob", "has their id): cy", "not in marks.csv): Oz, Di"):
        assert words in printed


def test_moodle_gets_its_own_sheet_back_and_a_group_is_no_student(tmp_path, capsys):
    course = Course(tmp_path, LAB)
    files = dict([*MOODLE.items()][:1]) | {"Blau_102_assignsubmission_file/lab.ipynb": work()}
    course.rows(files)
    type_in(course, **{"Ann Lee": {"why": "0.5"}, "Blau": {"why": "3"}})
    assert fill(course, files, MOODLE_BOOK, "bewertung") == 0
    expected = MOODLE_BOOK.replace("Blau;;", "Blau;2,5;").partition("Teilnehmer/in102")[0]
    assert (course.marks / "gradebook.csv").read_bytes() == expected.encode()
    assert "as with a group's work): Blau" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("book", "column", "words"),
    [
        (CANVAS_BOOK, "Lab", "several columns"),
        (CANVAS_BOOK, "Section", "no column for marks"),
        (MOODLE_BOOK, "Bewertung", "is from Moodle, but the work is from Canvas"),
        ("name,mark\nann,1", "mark", "is neither"),
    ],
)
def test_a_gradebook_that_will_not_do_is_refused_first(tmp_path, capsys, runs, book, column, words):
    assert fill(Course(tmp_path, LAB), CANVAS, book, column) == 1
    assert words in capsys.readouterr().err
    assert (runs, (tmp_path / "marks").exists()) == ([], False)


def test_canvas_gets_feedback_of_the_kind_that_was_handed_in(tmp_path):
    files = {
        "team_1_101_9001_lab.ipynb": work(why="```\n# Big"),
        "bob_LATE_102_9002_lab.py": "def double(x): return x",
    }
    Course(tmp_path, LAB).rows(files)
    archive = zipfile.ZipFile(tmp_path / "marks/feedback.zip")
    assert archive.namelist() == ["bob_LATE_102_9002_lab.py", "team-1_101_9001_lab.ipynb"]
    script, notebook = (archive.read(name).decode() for name in archive.namelist())
    assert script.startswith("# 0 of 5 marks")
    nbformat.validate(json.loads(notebook))
    assert "````text\n2 of 5 marks" in json.loads(notebook)["cells"][0]["source"]


def test_moodle_gets_a_folder_for_each_student(tmp_path):
    Course(tmp_path, LAB).rows(MOODLE)
    archive = zipfile.ZipFile(io.BytesIO((tmp_path / "marks/feedback.zip").read_bytes()))
    folders = ["Ann Lee_101_assignsubmission_file_", "Bob Fox_102_assignsubmission_file_"]
    assert archive.namelist() == [f"{folder}/feedback.html" for folder in folders]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_folder_of_each_version_opens_whole(tmp_path, version):
    """In each, the teacher has changed bob's 0 to 1, and added a column."""
    shutil.copytree(ROOT / f"tests/data/marks-v{version}", tmp_path / "marks")
    course = Course(tmp_path, LAB)
    rows = course.rows({"cy_103_9003_lab.ipynb": work()})
    found = [(name, row["total"], row["group"]) for name, row in rows.items()]
    assert found == [("ann", "2", "A"), ("bob", "1", "B"), ("di", "", "B"), ("cy", "2", "")]
    assert "Not marked" in rows["di"]["note"]
    assert "test" in course.page("bob-102")
    assert "changed by hand, from 0 to 1" in rows["bob"]["note"]


def test_the_first_zip_does_not_undo_late_work(course):
    course.rows({"bob_LATE_102_9009_lab.ipynb": work()})
    for _ in range(2):
        bob = course.rows(CANVAS)["bob"]
        assert bob["double"] == "2"
        assert "replaces earlier work, whose tests gave 0" in bob["note"]


def test_another_scale_is_told_of(course, capsys):
    assert fill(course, CANVAS, CANVAS_BOOK.replace("5.00", "10"), "Lab 1") == 0
    assert "is out of 10, but the lab is out of 5" in capsys.readouterr().out


def filled_ids(course):
    with (course.marks / "gradebook.csv").open(encoding="utf-8-sig") as file:
        return [row[1] for row in csv.reader(file)][2:]


def test_the_gradebook_gets_no_row_of_an_earlier_lab(course, capsys):
    type_in(course, ann={"why": "1"}, bob={"why": "1"})
    course.set_lab([LAB[0], hidden("double", "assert double(4) == 8", 2), LAB[2]])
    assert fill(course, {"ann_101_9003_lab.ipynb": work()}, CANVAS_BOOK, "Lab 1") == 0
    assert filled_ids(course) == ["101"]
    assert "(not marked with the lab as it is now): bob" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "in_the_book", "ids"),
    [("7", ["7"], ["7"]), ("7", ["7", "7"], []), ("1.23457E+11", ["1.23457E+11"], [])],
)
def test_an_id_must_fit_exactly_one_person(tmp_path, typed, in_the_book, ids):
    course, files = Course(tmp_path, LAB[:2]), {"cy.ipynb": work()}
    course.rows(files)
    type_in(course, cy={"id": typed})
    book = "\n".join(CANVAS_BOOK.split("\n")[:2] + [f"Cy,{id_},cy,A,,," for id_ in in_the_book])
    assert (fill(course, files, book, "Lab 1"), filled_ids(course)) == (0, ids)


@pytest.mark.parametrize(
    ("name", "row", "is_filled"),
    [
        ("Ann ONeil", "Ann O'Neil,", True),
        ("Participant", ",", True),
        ("Team 1", f"Bob Fox,{'x' * 200_000}", False),
    ],
    ids=["an apostrophe", "blind marking", "a group"],
)
def test_moodles_row_must_have_the_name_on_the_work(tmp_path, name, row, is_filled):
    course = Course(tmp_path, LAB[:2])
    book = f"Identifier,Full name,Online text,Grade\nParticipant 7,{row},\n"
    assert fill(course, {f"{name}_7_assignsubmission_file/lab.ipynb": work()}, book, "Grade") == 0
    assert (course.marks / "gradebook.csv").read_text("utf-8").endswith(",2\n") == is_filled


@pytest.mark.parametrize(
    "names",
    [
        ["ann_1_99_lab.ipynb", "ann_1_100_a.ipynb"],
        [f"Lab_ann_attempt_2027-01-0{day}-09-00-00_lab.ipynb" for day in (1, 3)],
        [f"1-5 - ann - {x}/lab.ipynb" for x in ("Sep 9, 2026 926 AM", "Sep 9, 2026 101 PM")],
        [f"1-5 - ann - {x}/lab.ipynb" for x in ("Sep 30, 2026 926 PM", "Oct 1, 2026 1001 AM")],
        ["ann/lab.ipynb", "ann/lab (1).ipynb", "bob/lab.ipynb"],
    ],
)
def test_of_equal_attempts_the_later_counts(tmp_path, names):
    course = Course(tmp_path, LAB)
    course.rows({name: work(why=f"Try {number}.") for number, name in enumerate(names)})
    assert re.findall("Try [01]", (course.marks / "index.html").read_text("utf-8")) == ["Try 1"]


@pytest.mark.parametrize(
    "upload", [{"ann_101_9009_a.pdf": "%PDF"}, {"ann_101_9009_lab.ipynb": filled(LAB)}]
)
def test_a_later_upload_with_no_work_leaves_the_marks(course, upload):
    type_in(course, ann={"why": "3"})
    for files in (upload, {"cy_103_9_lab.ipynb": work()}):
        ann = course.rows(files)["ann"]
        assert (ann["total"], "last upload gave none" in ann["note"]) == ("5", True)


def test_a_changed_mark_outlasts_the_record(course):
    type_in(course, bob={"double": "1"})
    course.rows(CANVAS)
    (course.marks / ".widget2048-marks.json").unlink()
    bob = course.rows(CANVAS)["bob"]
    assert (bob["double"], bob["note"].count("changed by hand, from 0 to 1")) == ("1", 1)


def test_a_total_or_a_note_in_a_folder_of_version_1_is_told_of(tmp_path, capsys):
    shutil.copytree(ROOT / "tests/data/marks-v1", tmp_path / "marks")
    course = Course(tmp_path, LAB)
    type_in(course, ann={"total": "5", "note": "copied?"})
    course.rows({"cy_103_9003_lab.ipynb": work()})
    losses = re.findall(r"(?m)^(\w+): (the total|your text)", capsys.readouterr().out)
    assert losses == [("ann", "the total"), ("ann", "your text")]
    assert "copied?" in (course.marks / "marks.earlier-1.csv").read_text("utf-8")
    assert "copied?" not in course.page("ann-101")


def test_a_folder_in_use_is_refused(course, capsys):
    with held(course.marks):
        assert course.grade(CANVAS) == 1
    assert "another run is marking into" in capsys.readouterr().err
    assert course.grade(CANVAS) == 0


def test_no_students_file_ends_the_run(course, monkeypatch):
    quiz = "".join(f"What is {n} squared?\n" for n in range(600))
    files = {"ann/lab.ipynb": work(), "ann/quiz.txt": quiz, "bob/lab.ipynb": work("3 * x")}
    cut = grader.find_places
    monkeypatch.setattr(
        grader, "find_places", lambda *x: cut(*x) if "2 * x" in str(x[1]) else [][0]
    )
    rows = Course(course.folder / "other", LAB).rows(files)
    assert (rows["ann"]["total"], rows["ann"]["note"], rows["bob"]["total"]) == ("2", "", "")
    assert "marking failed with IndexError" in rows["bob"]["note"]


def test_another_file_and_changed_data_are_noted(tmp_path):
    course = Course(tmp_path, [*LAB, text("See a.csv")], {"a.csv": "1"})
    files = {"ann/lab.ipynb": work(why=""), "ann/why.pdf": "%PDF", "ann/a.csv": "1\r\n"}
    rows = course.rows(files | {"bob/lab.ipynb": work("x"), "bob/a.csv": "2"})
    assert rows["ann"]["note"].startswith("Other files were not marked: why.pdf")
    assert "a.csv" not in rows["ann"]["note"]
    assert "its own copy of a.csv" in rows["bob"]["note"]
