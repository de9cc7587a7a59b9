"""Each tutorial, step by step. browser/test_install.py runs their installation and `widget2048`."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from .design import ROOT
from .notebook_runs import refresh
from .test_docs import blocks

PLAY, LAB, CI = (f"docs/tutorials/{name}.md" for name in ("play", "lab", "ci"))


class Terminal:
    """Types a tutorial's commands, one block at a time, and compares what they print."""

    def __init__(self, page, folder):
        self.folder = folder
        self.blocks = blocks(page, "console")

    def type_the_next_block(self, status=0):
        for step in self.blocks.pop(0).split("$ ")[1:]:
            command, _, shown = step.partition("\n")
            if command.startswith("cd "):
                self.folder /= command.removeprefix("cd ")
                continue
            path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
            options = {"cwd": self.folder, "env": {**os.environ, "PATH": path}, "text": True}
            done = subprocess.run(command, shell=True, capture_output=True, **options)
            printed = re.sub(r"\x1b\[\d+m", "", done.stdout + done.stderr)  # without colours
            assert done.returncode == status, printed
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_all_begin_with_the_same_installation():
    assert blocks(PLAY, "sh")[0] == blocks(LAB, "sh")[0] == blocks(CI, "sh")[0]


def test_play(capsys):
    names = {}
    for code in blocks(PLAY, "python"):
        exec(code.replace("games=50", "games=50, progress=False"), names)
    _, _, printed = capsys.readouterr().out.partition("Score")
    assert "Score" + printed == "".join(blocks(PLAY, "text"))


@pytest.mark.slow
def test_lab(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "clone/examples")
    terminal = Terminal(LAB, tmp_path / "clone")
    for _ in ("copy", "hand out", "mark"):
        terminal.type_the_next_block()

    sheet = terminal.folder / "marks/marks.csv"
    (typed,) = blocks(LAB, "csv")
    assert sheet.read_text(encoding="utf-8-sig") == re.sub(r"\d(,\d,,\n)", r"\1", typed)
    sheet.write_text(typed)
    terminal.type_the_next_block()
    rows = sheet.read_text(encoding="utf-8-sig").splitlines()[1:]
    assert [row.split(",")[5] for row in rows] == ["5", "3", "0"]

    lab = nbformat.read(file := terminal.folder / "my-lab/lab.ipynb", as_version=4)
    lab.cells += map(nbformat.v4.new_code_cell, blocks(LAB, "python"))
    nbformat.write(lab, file)
    terminal.type_the_next_block()
    assert "evens" in (terminal.folder / "trial/marks.csv").read_text(encoding="utf-8-sig")
    assert not terminal.blocks


@pytest.mark.slow
def test_ci(tmp_path):
    (tmp_path / "clone").mkdir()
    terminal = Terminal(CI, tmp_path / "clone")
    terminal.type_the_next_block()

    cells = list(map(nbformat.v4.new_code_cell, blocks(CI, "python")))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), file := terminal.folder / "lesson.ipynb")
    refresh(file)
    saved = file.read_text(encoding="utf-8")
    terminal.type_the_next_block()

    file.write_text(saved.replace("merge(remove_zeros(row))", "merge(row)"), encoding="utf-8")
    terminal.type_the_next_block(status=1)

    file.write_text(saved.replace("seed=7", "seed=8"), encoding="utf-8")
    (command,) = re.findall(r"\$ (.*)", terminal.blocks[0])
    terminal.type_the_next_block(status=1)
    terminal.type_the_next_block()
    assert not terminal.blocks
    assert f"run: {command}\n" in blocks(CI, "yaml")[0]
