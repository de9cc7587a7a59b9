import json
import os
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from widget2048.course import command
from widget2048.course.handing_out import handouts
from widget2048.course.labs import colab as set_up

from ...design import ROOT
from ..unruly import roles, teachers, write_lab


def unruly():
    lab = teachers()
    lab.metadata.widgets = {}
    forms = [
        "def f():\n    ### BEGIN SOLUTION \n    return 'secret'\n    ### END SOLUTION \n",
        "def f():\n\t### BEGIN SOLUTION\n\treturn 'secret'\n\t### END SOLUTION",
        "# BEGIN SOLUTION\nsecret = 1\n# END SOLUTION\n# BEGIN SOLUTION\nsecret\n# END SOLUTION\nx",
        "  secret = 1\n",
    ]
    for number, form in enumerate(forms):
        lab.cells.append(new_code_cell(form, metadata=roles(f"code{number}", True)))
    for number, form in enumerate(["Why?\n=== BEGIN SOLUTION\nsecret\n=== END SOLUTION", "secret"]):
        lab.cells.append(new_markdown_cell(form, metadata=roles(f"text{number}", True, 1)))
    scheme = "Explain.\n=== BEGIN MARK SCHEME ===\nsecret\n=== END MARK SCHEME ==="
    task = roles("task", points=1)["nbgrader"] | {"task": True, "grade": False}
    lab.cells.append(new_markdown_cell(scheme, metadata={"nbgrader": task}))
    return lab


def hand_out(tmp_path, lab):
    source = write_lab(tmp_path / "mine", lab).parent
    return command.main([str(tmp_path / "out"), "--notebooks", str(source), "--no-launch"])


def test_no_secret_is_in_any_byte_and_only_imported_helpers_come_along(tmp_path):
    lab = unruly()
    lab.metadata.widgets = {"state": "secret"}
    pictures = {name: {"image/png": name} for name in ("secret.png", "a b.png")}
    text = "![](attachment:a%20b.png)\n# begin solution\n![](attachment:secret.png)\n# end solution"
    lab.cells.append(new_markdown_cell(text, attachments=pictures, metadata={"old": "secret"}))
    assert hand_out(tmp_path, lab) == 0
    files = {file.name: file.read_text("utf-8") for file in (tmp_path / "out").iterdir()}
    assert sorted(files) == [".widget2048-handout.json", "lab.ipynb", "samples.py", "shared.py"]
    assert "secret" not in "".join(files.values())
    nbformat.validate(copy := nbformat.reads(files["lab.ipynb"], as_version=4))
    assert "google.colab" in copy.cells[0].source
    assert list(copy.cells[-1].attachments) == ["a b.png"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("### BEGIN SOLUTION\nx", "BEGIN SOLUTION is never closed"),
        ("### BEGIN HIDDEN TESTS\nx\n### END SOLUTION", "END SOLUTION comes before END HIDDEN"),
        ("### BEGIN SOLUTON\nx\n### END SOLUTION", "END SOLUTION has no BEGIN"),
    ],
)
def test_markers_that_do_not_pair_up_are_an_error(tmp_path, capsys, source, message):
    lab = teachers()
    lab.cells.append(new_code_cell(source))
    assert hand_out(tmp_path, lab) == 1
    assert f"lab.ipynb, cell 7: {message}" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_folder_with_solutions_is_refused_for_students(tmp_path, capsys):
    folder = str(tmp_path / "teacher")
    for _ in range(2):
        assert command.main([folder, "--solutions", "--no-launch"]) == 0
    assert command.main([folder, "--no-launch"]) == 1
    assert "holds solutions" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("origin", "package"),
    [
        (
            {"url": "https://me:password@example.org/a/b.git", "vcs_info": {}},
            "git+https://example.org/a/b.git",
        ),
        ({"url": "file:///wheel.whl", "archive_info": {}}, "widget2048-*.whl"),
    ],
)
def test_the_install_cell_names_where_this_copy_came_from(monkeypatch, origin, package):
    class Installed:
        def read_text(self, name):
            return json.dumps(origin)

    monkeypatch.setattr(set_up, "distribution", lambda _: Installed())
    set_up.set_up_for_colab(notebook := {"cells": []})
    assert notebook["cells"][0]["source"].endswith(f" {package}")


@pytest.mark.nbgrader
def test_each_cell_is_as_nbgrader_makes_it(tmp_path):
    source = write_lab(tmp_path / "mine", unruly()).parent
    (source / "homework.ipynb").write_bytes((ROOT / "notebooks/5-homework.ipynb").read_bytes())
    (tmp_path / "source").mkdir()
    source = source.rename(tmp_path / "source/lab")
    nbgrader = [sys.executable, "-m", "nbgrader", "generate_assignment", "lab", "--no-db"]
    subprocess.run(nbgrader, cwd=tmp_path, check=True, env=os.environ | {"HOME": str(tmp_path)})
    ours = handouts.labs_for_students(source).files
    for name in ("lab.ipynb", "homework.ipynb"):
        theirs = nbformat.read(tmp_path / "release/lab" / name, as_version=4).cells
        mine = nbformat.reads(ours[name].decode(), as_version=4).cells
        assert [cell.source for cell in mine] == [cell.source for cell in theirs]
