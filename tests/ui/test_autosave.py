import errno
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from widget2048 import Game, GameWidget
from widget2048.model import save_format

from ..browser.jupyter import wait_for
from ..examples import cell_text, facts, merges_twice
from .page import notes_of, view_of


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def full_disk(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def in_another_kernel(file, code):
    setup = "import sys; from widget2048 import *; w = GameWidget(autosave=sys.argv[1]); "
    subprocess.run([sys.executable, "-c", setup + code, file], check=True)


def test_nothing_is_written_unless_asked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    GameWidget().press("left", "up", "n")
    assert list(tmp_path.iterdir()) == []


def test_each_fresh_game_takes_one_pinned_seed(file, monkeypatch):
    monkeypatch.setenv("WIDGET2048_SEED", "7")
    first = Game().seed
    seeds = [GameWidget(autosave=file).game.seed, GameWidget().game.seed, Game().seed]
    assert seeds == [first + 1, first + 2, first + 3]


def test_the_game_and_its_best_score_outlive_the_kernel(file):
    Game(seed=1).save(file)
    in_another_kernel(file, "w.game.play('LURD' * 5); w.game.restart(); w.game.play('LU')")
    expected = Game(seed=1).play("LURD" * 5)
    expected.restart()
    assert facts(GameWidget(autosave=file).game) == facts(expected.play("LU"))


def test_moves_from_a_cell_are_saved_as_they_come(file):
    game = GameWidget(Game(seed=1), autosave=file).game.play("LURD")
    wait_for(lambda: facts(Game.load(file)) == facts(game))


def test_running_the_cell_again(file):
    first = GameWidget(autosave=file)
    first.game.play("LURD")
    second = GameWidget(autosave=file)
    assert facts(second.game) == facts(first.game)
    third = GameWidget(second.game, autosave=file)
    second.close()
    third.game.save(file)
    third.press("n", "left", "right")
    assert "Not saved" not in cell_text(third)
    assert facts(Game.load(file)) == facts(third.game)


def test_saving_elsewhere_does_not_end_autosave(file):
    widget = GameWidget(Game(seed=1), autosave=file)
    widget.press("up")
    widget.game.play("right").save(file.with_name("other.json"))
    widget.press("down")
    assert facts(Game.load(file)) == facts(widget.game)


def test_a_loaded_game_may_go_on_in_its_own_file(file):
    Game(seed=1).play("LU").save(file)
    GameWidget(Game.load(file).play("RD"), autosave=file)
    assert len(Game.load(file).history) == 4


def test_a_fresh_game_of_the_same_kind_takes_up_the_saved_one(file):
    saved = Game(size=5, seed=1).play("LURD")
    saved.save(file)
    game = Game(size=5, slide=merges_twice)
    assert GameWidget(game, autosave=file).game is game
    assert facts(game) == facts(saved)
    game.board = [[2, 2, 4]]
    assert game.move("left").after[0][0] == 8


@pytest.mark.parametrize("game", [Game(seed=2).play("LURD"), Game(size=5)])
def test_neither_of_two_different_games_is_lost(file, game):
    Game(seed=1).play("LURD").save(file)
    content, before = file.read_bytes(), facts(game)
    with pytest.raises(ValueError, match="different game"):
        GameWidget(game, autosave=file)
    assert (file.read_bytes(), facts(game)) == (content, before)


UNREADABLE = ["", "my essay", '{"format": "widget2048 game", "version": 9}', '{"format": "wid']


def played(file, make=lambda: Game(seed=1)):
    widget = GameWidget(make(), autosave=file)
    widget.game.play("LURD" * 15)
    widget.press("u")
    return widget


def kept(file, number=1):
    return Game.load(file.with_name(f"game.kept-{number}.json"))


@pytest.mark.parametrize("content", UNREADABLE)
def test_an_unreadable_file_is_left_alone_and_the_game_is_there_the_next_day(file, content):
    file.write_text(content)
    in_another_kernel(file, "w.game.restart(seed=1); w.press('up')")
    widget = GameWidget(autosave=file)
    assert widget.game.board == Game(seed=1).play("up").board
    widget.press("right")
    assert "saved in game.kept-1.json, because game.json " in notes_of(widget)
    assert (file.read_text(), facts(kept(file))) == (content, facts(widget.game))


@pytest.mark.parametrize("content", [*UNREADABLE, None])
@pytest.mark.parametrize("make", [lambda: None, lambda: Game(seed=1)])
def test_a_played_game_outlives_its_damaged_file(file, content, make):
    before = facts(played(file, make).game)
    if content is None:
        file.unlink()
        file.mkdir()
    else:
        file.write_text(content)
    again = GameWidget(make(), autosave=file)
    assert facts(again.game) == facts(kept(file)) == before
    assert again.game.redo()


def test_a_mended_file_is_used_again(file):
    widget = played(file)
    content = file.read_bytes()
    file.write_text("")
    widget.press("r")
    file.write_bytes(content)
    widget.press("n")
    assert (facts(Game.load(file)), notes_of(widget)) == (facts(widget.game), "")


@pytest.mark.parametrize("follows", [True, False], ids=["as the kernel's folder", "elsewhere"])
def test_a_played_game_outlives_the_renaming_of_its_folder(tmp_path, follows):
    (old := tmp_path / "old").mkdir()
    widget = played(old / "game.json")
    new = old.rename(tmp_path / "new")
    widget.press("n", "left", "up")
    again = GameWidget(autosave=(new if follows else old) / "game.json")
    assert again.game is widget.game
    if follows:
        assert (facts(Game.load(new / "game.json")), notes_of(again)) == (facts(again.game), "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot rename a folder in use")
def test_saving_goes_on_when_the_kernels_own_folder_is_renamed(tmp_path, monkeypatch):
    (old := tmp_path / "old").mkdir()
    monkeypatch.chdir(old)
    widget = played("game.json")
    new = old.rename(tmp_path / "new")
    widget.press("n")
    assert (facts(Game.load(new / "game.json")), notes_of(widget)) == (facts(widget.game), "")


@pytest.mark.parametrize("plays_on", [True, False])
def test_both_kernels_games_survive(file, plays_on):
    widget = played(file)
    in_another_kernel(file, "w.press('n', 'up', 'right')")
    theirs = file.read_bytes()
    if plays_on:
        widget.press("r")
        assert "game.kept-1.json, because another kernel" in notes_of(widget)
        assert facts(kept(file)) == facts(widget.game)
    mine = facts(widget.game)
    again = GameWidget(autosave=file)
    assert "kept in game.kept-1.json" in notes_of(again)
    assert (file.read_bytes(), facts(again.game)) == (theirs, facts(Game.load(file)))
    again.press("n")
    assert (facts(kept(file)), notes_of(again)) == (mine, "")
    assert len(list(file.parent.iterdir())) == 2


@pytest.mark.parametrize("same_object", [True, False])
def test_a_backup_that_is_copied_over_the_save_is_taken_up(file, same_object):
    widget = played(file)
    widget.game.save(backup := file.with_name("backup.json"))
    for number in (1, 2):
        widget.press(*"nad" * number)
        later = facts(widget.game)
        shutil.copy(backup, file)
        widget = GameWidget(widget.game if same_object else None, autosave=file)
        assert (facts(widget.game), facts(kept(file, number))) == (facts(Game.load(backup)), later)


def test_a_game_that_cannot_be_kept_anywhere_goes_on(file, monkeypatch):
    widget = played(file)
    Game(seed=2).save(file)
    monkeypatch.setattr(os, "fsync", full_disk)
    again = GameWidget(autosave=file)
    assert again.game is widget.game
    assert "No space left" in notes_of(again)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["play", "re-run", "damage", "replace"]), max_size=8))
def test_whatever_befalls_the_file_no_played_game_is_lost(tmp_path_factory, events):
    file = tmp_path_factory.mktemp("saves") / "game.json"
    widget = GameWidget(Game(seed=1), autosave=file)
    for number, event in enumerate(["play", *events, "re-run"]):
        before = facts(widget.game)
        if event == "play":
            widget.press("n", "left", "up")
        elif event == "damage":
            file.write_text("{")
        elif event == "replace":
            Game(seed=100 + number).play("LU").save(file)
        else:
            widget = GameWidget(autosave=file)
            whole = [path for path in file.parent.iterdir() if path.read_text() != "{"]
            on_disk = [facts(Game.load(path)) for path in whole]
            assert before in on_disk
            assert facts(widget.game) in on_disk


def test_what_a_killed_save_left_is_removed(file):
    Game(seed=1).save(file)
    others = [file.with_name(name) for name in (".game.json.notes.tmp", ".a.json.0123abcd.tmp")]
    for path in (*others, file.with_name(".game.json.0123abcd.tmp")):
        path.write_text("{")
    GameWidget(autosave=file)
    assert set(file.parent.iterdir()) == {file, *others}


def test_a_failed_save_shows_and_the_next_one_mends_it(file, monkeypatch):
    widget = GameWidget(Game(seed=1), autosave=file)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        widget.press("up")
        assert "No space left" in notes_of(widget)
        assert Game.load(file).history == []
    widget.press("right")
    assert "No space left" not in notes_of(widget)
    assert len(Game.load(file).history) == 2


@pytest.mark.parametrize("make", [lambda: None, lambda: Game(seed=1)])
def test_one_file_is_one_game_whichever_widget_shows_it(file, make):
    old = GameWidget(make(), autosave=file)
    old.press("left", "up", "right")
    old.autoplay("corner")
    new = GameWidget(make(), autosave=file)
    assert old.game is new.game
    assert not view_of(old)["playing"]
    for widget in (new, old, new):
        widget.press("down", "left", "up")
        assert facts(Game.load(file)) == facts(new.game)
        assert not notes_of(widget)


def test_deleting_the_file_gives_a_fresh_game(file):
    GameWidget(autosave=file).press("left", "up", "right")
    file.unlink()
    assert GameWidget(autosave=file).game.history == Game.load(file).history == []
    assert list(file.parent.iterdir()) == [file]


def test_a_game_that_cannot_be_saved_still_survives_a_re_run(tmp_path):
    file = tmp_path / "no such folder" / "game.json"
    first = GameWidget(autosave=file)
    first.press("left", "up", "right")
    second = GameWidget(autosave=file)
    assert second.game.history == first.game.history != []
    assert "Not saved" in notes_of(second)


def test_past_the_limit_the_note_names_it_and_a_way_on(file, monkeypatch):
    monkeypatch.setattr(save_format, "MAX_CELLS", 64 * 10)
    monkeypatch.chdir(file.parent)
    widget = GameWidget(Game(seed=1, size=8), autosave=file)
    widget.press(*"wasd" * 3)
    assert "10 moves on 8 x 8" in notes_of(widget)
    way_on = eval(notes_of(widget).split(" run ")[1].rstrip("."))
    assert (way_on.game.board, notes_of(way_on)) == (widget.game.board, "")


def long_game(file, **options):
    game = Game(seed=1, size=8)
    while len(game.history) < 110:
        game.move(game.board.legal_moves[len(game.history) % 2])
    game.save(file)
    return GameWidget(autosave=file, **options), facts(game)


def test_a_replay_leaves_the_save_where_play_stopped(file):
    replay, played = long_game(file, controls="replay")
    content = file.read_bytes()
    replay.press("Home", "right")
    assert (replay.move_number, file.read_bytes()) == (1, content)
    replay.close()
    assert (facts(replay.game), file.read_bytes()) == (played, content)


@pytest.mark.parametrize("way", ["re-run", "controls", "key", "autoplay"])
def test_play_goes_on_where_it_stopped(file, way):
    widget, played = long_game(file, interval=3_600_000)
    replay = GameWidget(widget.game, controls="replay")
    replay.press("Home")
    if way == "re-run":
        widget = GameWidget(autosave=file)
    elif way == "controls":
        replay.controls = "play"
    elif way == "key":
        widget.press("left")
        assert "back where play stopped" in notes_of(widget)
    else:
        widget.autoplay()
        widget.stop()
    assert facts(widget.game) == played
    widget.press(widget.board.legal_moves[0])
    assert len(Game.load(file).history) == 111
    assert list(file.parent.iterdir()) == [file]


def test_a_cell_that_moves_on_from_a_replay_loses_no_move(file):
    widget, played = long_game(file)
    for number in (1, 2):
        GameWidget(widget.game, controls="replay").press("Home")
        widget.game.move(widget.board.legal_moves[-number])
        widget.press()
        assert (facts(kept(file, number)), len(Game.load(file).history)) == (played, 1)
        assert f"kept in game.kept-{number}.json" in notes_of(widget)
        played = facts(widget.game)


def test_the_board_for_play_says_that_a_replay_has_moved_its_game(file):
    widget, _ = long_game(file)
    replay = GameWidget(widget.game, controls="replay")
    replay.press("Home")
    assert "A replay has moved this game" in notes_of(widget)
    replay.press("End")
    assert notes_of(widget) == ""


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_bot_stops_when_a_replay_moves_its_game(file, is_saved):
    game = Game(seed=1).play("LURD" * 5)
    widget = GameWidget(game, autosave=file if is_saved else None, interval=3_600_000)
    widget.autoplay("corner")
    GameWidget(game, controls="replay").press("Home")
    total = widget.total_moves
    widget.interval = 0
    wait_for(lambda: not widget.playing)
    assert (widget.move_number, widget.total_moves) == (0, total)


def test_with_no_autosave_a_bot_plays_on_from_what_the_replay_shows():
    widget = GameWidget(Game(seed=1, size=3).play("LURD"), interval=0)
    GameWidget(widget.game, controls="replay").press("left")
    widget.autoplay("corner")
    wait_for(lambda: widget.over)


def test_a_hint_ends_with_play():
    widget = GameWidget(Game(seed=1))
    widget.press("h")
    assert "Hint" in view_of(widget)["html"]["message"]
    widget.controls = "replay"
    assert view_of(widget)["html"]["message"] == ""


def test_with_no_autosave_play_goes_on_from_what_the_replay_shows():
    widget = GameWidget(Game(seed=1).play("LURD"), controls="replay")
    widget.press("left", "left")
    widget.controls = "play"
    widget.press("down")
    assert widget.game.history == Game(seed=1).play("LUD").history


PLAY_KEYS = st.tuples(st.just("play"), st.sampled_from("wasdurn"))
REPLAY_KEYS = st.tuples(st.just("replay"), st.sampled_from(["home", "end", "left", "right"]))


@settings(max_examples=40)
@given(st.lists(PLAY_KEYS | REPLAY_KEYS, max_size=15))
def test_whatever_a_replay_shows_the_save_is_that_of_play_alone(tmp_path_factory, presses):
    file = tmp_path_factory.mktemp("saves") / "game.json"
    widget = GameWidget(Game(seed=1).play("LURD"), autosave=file)
    replay = GameWidget(widget.game, controls="replay")
    alone = GameWidget(widget.game.copy())
    for kind, key in presses:
        if kind == "replay":
            replay.press(key)
            widget.press()
        else:
            widget.press("enter", key)  # the first of these only ends a replay
            alone.press(key)
        assert Game.load(file).__getstate__() == alone.game.__getstate__()
    assert list(file.parent.iterdir()) == [file]
