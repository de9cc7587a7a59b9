"""Who handed in what."""

import io
import zipfile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from widget2048.course.marking.submissions.exports import BY_NAME, read_export, students_by_name
from widget2048.course.marking.submissions.files import files_in_zip

from ..labs import write
from ..unruly import CLASS, PLATFORMS, export, zipped

WHEN = "attempt_2026-10-01-12-00-00"
SPACE = "Sep 24, 2024 926 PM"


def read(tmp_path, paths):
    files = paths if isinstance(paths, dict) else dict.fromkeys(paths, "x")
    (tmp_path / "export.zip").write_bytes(zipped(files))
    return read_export(tmp_path / "export.zip", "lab", [])


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("ann/lab_2026_10_01.ipynb bob/lab_2026_10_01.ipynb", "ann bob"),
        ("ann/lab_1_2_final.ipynb bob/lab_1_2_final.ipynb", "ann bob"),
        ("ann_2026_10_01.ipynb bob_2026_10_01.ipynb", "ann_2026_10_01 bob_2026_10_01"),
        ("lab_1_10_2026_ann.ipynb lab_2_10_2026_bob.ipynb", "lab_1_10_2026_ann lab_2_10_2026_bob"),
        ("lab_1_2301_ann.ipynb lab_1_2302_bob.ipynb", "lab_1_2301_ann lab_1_2302_bob"),
        ("a/b/ann/lab.ipynb a/b/bob/lab.ipynb a/b/Thumbs.db", "ann bob"),
        ("notes.txt a/ann/lab.ipynb a/bob/lab.ipynb", "ann bob notes"),
        ("am/ann/lab.ipynb am/bob/lab.ipynb pm/ann/lab.ipynb", "am/ann am/bob pm/ann"),
        ("am/ann.ipynb am/bob.ipynb pm/cy.ipynb pm/di.ipynb", "ann bob cy di"),
        ("ann/ps1/lab.ipynb bob/ps1/lab.ipynb bob/ps1/other.ipynb", "ann bob"),
        ("ann/one.ipynb ann/two.ipynb bob/lab.ipynb", "ann bob"),
        ("class/ann.ipynb class/ann.pdf class/bob.py class/cy/", "ann bob cy"),
        ("class/lab_ann.ipynb class/lab_bob.ipynb", "lab_ann lab_bob"),
        ("class/lab-1.ipynb class/lab-2.ipynb", "lab-1 lab-2"),
        ("Ann/lab.ipynb Ann/data/a.csv Ann/Untitled.ipynb", "Ann"),
        ("x/Ann/lab_2026_10_01.ipynb", "Ann"),
        ("late/cy.ipynb", "cy"),
        ("CS_101_2026_fall/ann.ipynb CS_101_2026_fall/bob.ipynb", "ann bob"),
    ],
)
def test_a_file_or_a_folder_for_each_student(tmp_path, paths, names):
    found = read(tmp_path, paths.split())
    assert (found.layout, [student.name for student in found.students]) == (BY_NAME, names.split())


@pytest.mark.parametrize(
    ("layout", "paths", "students"),
    [
        (
            "Canvas",
            ["all_2026_10_01/ann_101_9001_5_lab.ipynb", "all_2026_10_01/bob_102_text.html"],
            [("ann", "101", "5_lab.ipynb"), ("bob", "102", "text.html")],
        ),
        (
            "Canvas",
            ["team_1_101_9001_lab.ipynb", "team_2_LATE_102_9002_lab.ipynb", "cy.ipynb"],
            [
                ("cy", "", "cy.ipynb"),
                ("team_1", "101", "lab.ipynb"),
                ("team_2", "102", "lab.ipynb"),
            ],
        ),
        (
            "Canvas",
            ["lee_1_7_lab-1.ipynb", "lee_1_8_mine-1.py", "lee_2_9_lab_2026_10_01.ipynb"],
            [("lee", "1", "lab-1.ipynb mine.py"), ("lee", "2", "lab_2026_10_01.ipynb")],
        ),
        (
            "Canvas, anonymous",
            ["anon_aB3xZ_9001_lab.ipynb", "LATE_anon_12345_9002_lab.ipynb"],
            [("anon_12345", "12345", "lab.ipynb"), ("anon_aB3xZ", "aB3xZ", "lab.ipynb")],
        ),
        (
            "Moodle",
            [f"Teilnehmer_{n}_assignsubmission_file/lab_1_2_a.ipynb" for n in (7, 8)],
            [("Teilnehmer", "7", "lab_1_2_a.ipynb"), ("Teilnehmer", "8", "lab_1_2_a.ipynb")],
        ),
        (
            "Blackboard",
            [f"Lab_1_{x}_{WHEN}{end}" for x in ("007", "a_lee") for end in (".txt", "_lab.ipynb")],
            [("007", "007", "lab.ipynb"), ("a_lee", "a_lee", "lab.ipynb")],
        ),
        (
            "Blackboard",
            {f"Lab_a_lee_{WHEN}.txt": "Name: Ann Lee (a_lee)", f"Lab_a_lee_{WHEN}_lab.py": "x"},
            [("a_lee", "a_lee", "lab.py")],
        ),
        (
            "Brightspace",
            [
                "index.html",
                f"11-5 - Ann Lee-Fox - {SPACE}/lab.ipynb",
                "11-5 - Ann Lee-Fox - Sep 25, 2024 101 AM/lab.ipynb",
                f"12-5 - 李 - {SPACE}/lab.ipynb",
            ],
            [("Ann Lee-Fox", "11", "lab.ipynb lab.ipynb"), ("李", "12", "lab.ipynb")],
        ),
    ],
)
def test_a_platforms_layout(tmp_path, layout, paths, students):
    found = read(tmp_path, paths)
    assert found.layout == layout
    assert students == [
        (each.name, each.id, " ".join(file.path.name for file in each.files))
        for each in found.students
    ]


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("unpacked", [False, True])
def test_unruly_names_are_read(tmp_path, platform, unpacked):
    names = {name: CLASS[name] for name in CLASS if name not in ("module again", "=cheat<b>")}
    (source := tmp_path / "class.zip").write_bytes(export(platform, names))
    if unpacked:
        zipfile.ZipFile(source).extractall(source := tmp_path / "class")
    students = read_export(source, "lab", []).students
    found = {x.name: (x.id, {str(file.path) for file in x.files}) for x in students}
    assert found == {name: (str(n), set(CLASS[name][0])) for n, name in enumerate(names, 100)}
    assert {student.is_late for student in students} == {platform == "canvas"}


def test_finders_names_have_no_flag_for_utf_8():
    content = zipped({"Zo??.ipynb": "x"}).replace(b"Zo??", "Zoë".encode())
    assert str(files_in_zip(content, 99)[0].path) == "Zoë.ipynb"
    assert not zipfile.ZipFile(io.BytesIO(content)).infolist()[0].flag_bits & 0x800


def test_one_notebook_is_an_export(tmp_path):
    write(tmp_path, {"Ann/lab.ipynb": "x", "mail/cy.py": "x", "bob_LATE_7_99_lab.ipynb": "x"})
    paths = ["Ann", "mail/cy.py", "bob_LATE_7_99_lab.ipynb"]
    names = [read_export(tmp_path / path, "lab", []).students[0].name for path in paths]
    assert names == ["Ann", "cy", "bob"]


@pytest.mark.parametrize("path", ["lab.ipynb", "lab (1).ipynb", "lab-2.ipynb", "lab.zip", "."])
def test_work_that_has_only_the_labs_name_is_refused(tmp_path, path):
    files = dict.fromkeys(["lab.ipynb", "lab (1).ipynb", "lab-2.ipynb"], "x")
    write(tmp_path, files | {"lab.zip": zipped({"lab.ipynb": "x"})})
    with pytest.raises(ValueError, match="Name it after the student"):
        read_export(tmp_path / path, "lab", [])


NAMES = st.text("ab_1 -", min_size=1, max_size=6).filter(str.strip)


@given(
    st.sets(NAMES, min_size=2, max_size=4),
    st.sampled_from(["{}/lab.ipynb", "{}/x/lab_1_2.ipynb", "{}.ipynb", "lab_{}.ipynb", "{}.zip"]),
    st.lists(st.sampled_from(["", "all/", "all/x/", "other/"]), min_size=4, max_size=4),
)
@example(["2024-1", "b", "2024-2"], "{}.ipynb", ["all/", "", "all/", ""])
def test_two_students_are_never_one(names, shape, folders):
    paths = [folder + shape.format(name) for folder, name in zip(folders, names, strict=False)]
    files = files_in_zip(zipped(dict.fromkeys(paths, "x")), 99)
    students = students_by_name(sorted(files, key=lambda file: file.path), "lab", "export")
    assert [len(student.files) for student in students] == [1] * len(names)
    assert len({student.name for student in students}) == len(names)
