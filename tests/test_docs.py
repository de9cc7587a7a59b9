"""The docs' examples that are not doctests, and their claims about the project."""

import re

import nbformat
import pytest

from widget2048 import Game

from .design import ROOT
from .notebook_runs import assert_cell_failed, assert_passed, nbval
from .refresh_notebooks import refresh

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_readmes_cell_makes_a_game():
    names = {}
    exec(*blocks("README.md", "python"), names)
    assert len(names["widget"].game.board.empty_cells) == 14


@pytest.mark.slow
def test_the_example_course_passes_nbval_and_can_fail(tmp_path):
    cells = [nbformat.v4.new_code_cell(code) for code in blocks("docs/validating.md", "python")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), file := tmp_path / "course.ipynb")
    refresh(file)
    assert_passed(nbval(tmp_path))
    stored = file.read_text(encoding="utf-8")
    for old, new in [("seed=7", "seed=8"), ("merge(remove_zeros(row))", "merge(row)")]:
        file.write_text(stored.replace(old, new), encoding="utf-8")
        (command,) = re.findall(r"pytest (.*)", *blocks("docs/validating.md", "sh"))
        assert_cell_failed(run := nbval(tmp_path, *command.split(), "-v", CI=""))
        assert "truncated" not in run.stdout


def test_the_example_save_is_what_is_written(tmp_path):
    Game(seed=1).play("LUR").save(tmp_path / "game.json")
    assert [(tmp_path / "game.json").read_text()] == blocks("docs/saves.md", "json")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', text):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_only_the_game_reads_its_private_names():
    private = [name for name in vars(Game()) if name != "_lock"]
    for file in (ROOT / "widget2048").rglob("*.py"):
        if file.name != "game.py":
            text = file.read_text(encoding="utf-8")
            assert not re.findall(rf"(?<!self)\.({'|'.join(private)})\b", text), file.name
