"""The docs' examples that are not doctests, and their claims about the project."""

import inspect
import json
import re
import textwrap

import pytest
from gymnasium.utils.env_checker import check_env
from PIL import Image

import widget2048
from widget2048 import Game

from .design import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return list(map(textwrap.dedent, re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)))


def test_the_readmes_cell_makes_a_game():
    names = {}
    imports, _, last_line = blocks("README.md", "python")[0].strip().rpartition("\n")
    exec(imports, names)
    assert len(eval(last_line, names).game.board.empty_cells) == 14


def test_the_readmes_animation_is_light():
    file = ROOT / "docs/pictures/play.gif"
    with Image.open(file) as animation:
        assert animation.n_frames > 30
    assert file.stat().st_size < 500_000


@pytest.mark.filterwarnings("error")
def test_the_gymnasium_recipe_passes_gymnasiums_own_check():
    names = {}
    exec(*blocks("docs/bots.md", "python"), names)
    check_env(names["Env2048"](), skip_render_check=True)
    env, total, is_over = names["Env2048"](), 0, False
    env.reset(seed=1)
    while not is_over:
        _, reward, is_over, _, _ = env.step(env.action_space.sample())
        total += reward
    assert total == env.game.score > 0


def test_the_example_save_is_what_is_written(tmp_path):
    Game(seed=1).play("LUR").save(tmp_path / "game.json")
    assert [(tmp_path / "game.json").read_text()] == blocks("docs/formats.md", "json")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', text):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", widget2048.__all__)
def test_a_public_name_has_a_place_in_the_reference_an_example_and_each_option(name):
    thing = getattr(widget2048, name)
    assert f"::: widget2048.{name}\n" in (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert ">>>" in thing.__doc__
    callables = [] if name in ("Move", "Report", "Results") else [thing]  # nobody makes those
    if inspect.isclass(thing):
        methods = [getattr(thing, each) for each in vars(thing) if not each.startswith("_")]
        callables += filter(inspect.isroutine, methods)
    for each in callables:
        for option in set(inspect.signature(each).parameters) - {"self"}:
            assert re.search(rf"^ +\**{option}: ", each.__doc__, re.MULTILINE), (each, option)


def test_only_the_game_reads_its_private_names():
    private = [name for name in vars(Game()) if name != "_lock"]
    for file in (ROOT / "widget2048").rglob("*.py"):
        if file.name != "game.py":
            text = file.read_text(encoding="utf-8")
            assert not re.findall(rf"(?<!self)\.({'|'.join(private)})\b", text), file.name


def test_the_manuals_dashboards_are_those_of_the_notebook():
    cells = json.loads((ROOT / "notebooks/dashboards.ipynb").read_text(encoding="utf-8"))["cells"]
    tested = ["".join(cell["source"]) + "\n" for cell in cells if cell["cell_type"] == "code"]
    assert blocks("docs/dashboards.md", "python") == tested[:7]
