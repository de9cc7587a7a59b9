"""Programs and pickles from the first release keep working."""

import os
import pickle
import runpy
import subprocess
import sys

import pytest

from .design import DATA
from .examples import cell_text, facts

RELEASE = DATA / "release-1"


@pytest.fixture(scope="module")
def then():
    return pickle.loads((RELEASE / "things.pickle").read_bytes())


@pytest.fixture(scope="module")
def now():
    return runpy.run_path(RELEASE / "things.py")["things"]()


def test_a_program_prints_what_it_printed():
    env = {**os.environ, "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, RELEASE / "program.py"], env=env)
    assert printed.splitlines() == (RELEASE / "program.txt").read_bytes().splitlines()


def test_pickles_open_as_the_same_types(then, now):
    again = pickle.loads(pickle.dumps(now))
    assert list(map(type, then.values())) == list(map(type, again.values()))
    for name in ("board", "row", "history", "functions", "explanation", "passed"):
        assert then[name] == now[name]


@pytest.mark.parametrize("name", ["move", "blocked move", "move that left the rules"])
def test_a_pickled_move_is_whole(then, now, name):
    assert then[name] == now[name]
    assert (then[name].paths, cell_text(then[name])) == (now[name].paths, cell_text(now[name]))


@pytest.mark.parametrize("name", ["game", "game with its own slide"])
def test_a_pickled_game_is_whole(then, now, name):
    old, new = then[name], now[name]
    assert (old.redo(), facts(old.play("LURD"))) == (new.redo(), facts(new.play("LURD")))
    while new.undo():
        assert old.undo()
        assert facts(old) == facts(new)


@pytest.mark.parametrize("name", ["failed", "failed with an error", "failed with input"])
def test_a_pickled_report_still_shows(then, now, name):
    old, new = then[name], now[name]
    assert (bool(old), old.score, old.failure.got) == (False, new.score, new.failure.got)
    for text in (cell_text(old), str(old), repr(old)):
        assert old.failure.hint in text
        assert str(new.failure.given) in text


@pytest.mark.parametrize("name", ["results", "results of a function"])
def test_pickled_results_replay_their_games(then, now, name):
    assert cell_text(then[name]) == cell_text(now[name])
    assert facts(then[name].game(1)) == facts(now[name].game(1))
