import copy
import errno
import json
import os
import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from widget2048 import Game
from widget2048.model import save_files
from widget2048.model.game import snapshot_of
from widget2048.model.save_format import Writer, decode

from ..design import DATA
from ..examples import facts, games, merges_twice

V1 = (DATA / "save-v1.json").read_text()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def assert_same_game(one, other):
    """Now, through all of its past, and on into the future."""
    for walk in ("redo", "undo"):
        a, b = one.copy(), other.copy()
        while True:
            assert facts(a) == facts(b)
            went = getattr(a, walk)()
            assert getattr(b, walk)() == went
            if not went:
                break
    for game in (a := one.copy(), b := other.copy()):
        game.play("LURD").restart()
        game.play("LURD")
    assert facts(a) == facts(b)


@given(games())
def test_round_trips(tmp_path_factory, game):
    file = tmp_path_factory.getbasetemp() / "round.json"
    game.subscribe(lambda _: pytest.fail("a copy has the subscribers"))
    game.save(file)
    for twin in (Game.load(file), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert_same_game(twin, game)
        twin.restart()


@given(games(), games())
def test_a_writer_that_remembers_writes_the_same(game, other):
    writer = Writer()
    for act in (game.undo, game.undo, lambda: game.play("LU"), game.restart, game.undo):
        act()
        assert writer.encode(snapshot_of(game)) == Writer().encode(snapshot_of(game))
    assert writer.encode(snapshot_of(other)) == Writer().encode(snapshot_of(other))


def test_format_version_1_opens():
    game = Game.load(DATA / "save-v1.json")
    assert repr(game) == "Score 92, best 100, 10 moves, won\n64  .  2\n 2  2  .\n 4  .  ."
    assert game.redo()
    assert (
        repr(game.play("LURD"))
        == "Score 116, best 116, 15 moves, won\n .  .  2\n . 64  2\n 2  8  8"
    )
    assert sum(iter(Game.load(DATA / "save-v1.json").undo, False)) == 18


@pytest.mark.slow
def test_a_long_game_needs_no_recursion(file):
    game = Game(size=8, seed=1).play("LURD" * 5000)
    game.save(file)
    assert file.stat().st_size < 22_000
    assert Game.load(file).board == pickle.loads(pickle.dumps(game)).board == game.board
    assert len(pickle.loads(pickle.dumps(game.history))) == len(game.history) > 19_000


def test_wrong_moves_are_kept_but_the_function_is_not(file):
    game = Game([[2, 2, 4, 0]], seed=1, slide=merges_twice).play("left")
    game.save(file)
    loaded = Game.load(file)
    assert facts(loaded) == facts(game)
    assert loaded.board[0][0] == 8
    loaded.undo()
    assert loaded.move("left").after[0][:2] == [4, 4]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_from_an_editor_opens(file, encoding):
    file.write_bytes(json.dumps(json.loads(V1), indent=4).replace("\n", "\r\n").encode(encoding))
    assert_same_game(Game.load(file), Game.load(DATA / "save-v1.json"))


def changed(**fields):
    return json.dumps(json.loads(V1) | fields)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("\ufeff \r\n", "is empty"),
        ("hello", "not a saved widget2048 game"),
        ('{"cells": []}', "not a saved widget2048 game"),
        ("[" * 100_000, "not a saved widget2048 game"),
        (V1.replace('"score":', '"score"'), "damaged in line"),
        (changed(version=2), "version 2, from a newer"),
        (changed(version="1"), "inconsistent: version"),
        (changed(score=2), "inconsistent: its score"),
        (changed(best=0), "inconsistent: best"),
        (changed(board=[[2]]), "inconsistent: its board"),
        (changed(undone=999), "inconsistent: undone"),
        (changed(timeline=["L"]), "does not begin with a seed"),
        (changed(timeline=[{"seed": 1, "board": [[2]]}, "L"]), "step 1 .* moves no tile"),
        (changed(timeline=[{"seed": 1, "size": [64, 64]}, "L" * 8000]), "too long"),
        (V1.replace('"goal"', '"gaol"'), "'goal' is missing"),
        (" " * 16_000_001, "larger than the limit"),
    ],
    ids=lambda value: value[-24:].strip(),
)
def test_a_bad_file_says_what_is_wrong(file, text, message):
    file.write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=f"game.json.*{message}"):
        Game.load(file)


def test_a_file_cut_anywhere_says_so():
    for length in range(1, len(V1.strip())):
        with pytest.raises(ValueError, match="cut short"):
            decode(V1[:length].encode(), "game.json")


WORDS = st.sampled_from(["seed", "size", "board", "move", "slid", "left", "LURD"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
)


@settings(max_examples=250)
@given(st.sampled_from(list(json.loads(V1))), ANY_JSON, st.binary())
def test_any_content_gives_a_game_or_a_value_error(field, value, noise):
    longer = changed(timeline=[*json.loads(V1)["timeline"], value])
    for content in (
        changed(**{field: value}).encode(),
        longer.encode(),
        json.dumps(value).encode(),
        noise,
    ):
        try:
            snapshot = decode(content, "game.json")
        except ValueError as error:
            assert str(error).startswith("game.json ")  # noqa: PT017
        else:  # then the game is the one that the file describes
            said, found = json.loads(content), Writer().document(snapshot)
            for name in ("score", "best", "undone", "goal", "spawn", "four_chance"):
                assert found[name] == said[name]


SAVE_A_LONG_GAME = "game = Game(size=8, seed=1).play('LURD' * 500)\ngame.save(sys.argv[1])"


def run_save(file, first):
    code = f"import os, signal, sys\nfrom widget2048 import Game\n{first}\n{SAVE_A_LONG_GAME}"
    return subprocess.run([sys.executable, "-B", "-c", code, file], capture_output=True, text=True)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
@pytest.mark.parametrize("handler", ["SIG_DFL", "SIG_IGN"], ids=["killed", "write refused"])
def test_a_write_that_stops_halfway_leaves_the_earlier_file(file, handler):
    """The system ends the process, or fails its write, at byte 1,000 of about 2,400."""
    file.write_text(V1)
    limits = "r.setrlimit(r.RLIMIT_CORE, (0, 0)); r.setrlimit(r.RLIMIT_FSIZE, (1000, 1000))"
    result = run_save(file, f"import resource as r; {limits}; signal.signal(25, signal.{handler})")
    assert result.returncode == (-25 if handler == "SIG_DFL" else 1)
    assert file.read_text() == V1
    Game().save(file)
    assert list(file.parent.iterdir()) == [file]


def test_a_full_disk_leaves_the_earlier_file(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_text(V1)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*game.json'"):
        Game().save(file)
    assert (file.read_text(), list(file.parent.iterdir())) == (V1, [file])


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_saving_keeps_a_link_and_the_mode(file):
    file.touch(mode=0o600)
    (link := file.with_name("link.json")).symlink_to(file)
    Game(seed=5).save(link)
    assert (link.is_symlink(), file.stat().st_mode & 0o777, Game.load(file).seed) == (
        True,
        0o600,
        5,
    )


def test_bad_paths(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"game\.json'"):
        Game().save(tmp_path / "missing" / "game.json")
    with pytest.raises(OSError, match="not an ordinary file"):
        Game().save(tmp_path)
    with pytest.raises(TypeError, match="path"):
        Game.load(3)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such lock")
def test_no_other_kernel_can_write_between_the_last_check_and_the_swap(file):
    import fcntl

    def try_to_take_a_turn():
        descriptor = os.open(file.parent, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        finally:
            os.close(descriptor)

    with pytest.raises(BlockingIOError):
        save_files.write(file, b"{}", last_check=try_to_take_a_turn)
    try_to_take_a_turn()
