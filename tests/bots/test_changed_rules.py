"""Whoever changes a rule in `model/` changes it for every bot too."""

import json
import shutil
import subprocess
import sys

import pytest

import widget2048
from widget2048 import simulate

from ..design import DATA
from ..test_docs import blocks

EQUAL = "if cells[i] == cells[i + 1]:"
CHANGES = {
    "8s stay apart": ("steps.py", EQUAL, blocks("docs/developing.md", "python")[1].strip()),
    "a merge triples": ("steps.py", "cells[i] * 2", "cells[i] * 3"),
    "only the first pair merges": ("steps.py", EQUAL, "if i == 0 and cells[0] == cells[1]:"),
    "8s are walls": (
        "steps.py",
        "    tiles = [value",
        "    if 8 in cells:\n        return cells\n    tiles = [value",
    ),
    "a merge scores one": ("steps.py", "sum(new for", "sum(1 for"),
    "new tiles are larger": ("spawns.py", "= 4 if bits", "= 8 if bits"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "old", "new"), CHANGES.values(), ids=CHANGES)
def test_simulate_plays_the_changed_game(tmp_path, name, old, new):
    shutil.copytree(widget2048.__path__[0], tmp_path / "widget2048")
    file = tmp_path / "widget2048/model" / name
    assert file.read_text("utf-8").count(old) == 1
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    script = shutil.copy(DATA / "changed_rule.py", tmp_path)
    scores = json.loads(subprocess.check_output([sys.executable, script]))
    for bot, (simulated, in_a_loop) in scores.items():
        assert simulated == in_a_loop, bot
    assert scores["corner"][0] != simulate("corner", 4).scores.tolist()
