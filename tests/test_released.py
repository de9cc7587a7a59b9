"""The programs, games and boards of each release keep working."""

import os
import pickle
import runpy
import subprocess
import sys

import pytest

from .design import DATA
from .examples import facts

pytestmark = pytest.mark.parametrize(
    "release", sorted(DATA.glob("release-*")), ids=lambda folder: folder.name
)


@pytest.mark.slow
def test_a_program_prints_what_it_printed(release):
    env = {**os.environ, "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, release / "program.py"], env=env)
    assert printed.splitlines() == (release / "program.txt").read_bytes().splitlines()


def test_pickled_games_and_boards_are_whole(release):
    then = pickle.loads((release / "games.pickle").read_bytes())
    now = runpy.run_path(DATA / "pickled.py")["things"]()
    assert repr(then.pop("board")) == repr(now.pop("board"))
    if release.name != "release-1":
        assert then["game with its own slide"].last == now["game with its own slide"].last
    for old, new in zip(then.values(), now.values(), strict=True):
        assert (old.redo(), facts(old.play("LURD"))) == (new.redo(), facts(new.play("LURD")))
        while new.undo():
            assert old.undo()
            assert facts(old) == facts(new)
