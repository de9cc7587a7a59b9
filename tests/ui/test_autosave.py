import errno
import os
import subprocess
import sys

import pytest

from widget2048 import Game, GameWidget
from widget2048.model import save_format

from ..browser.jupyter import wait_for
from ..examples import cell_text, facts, merges_twice
from .test_widget import notes_of


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def in_another_kernel(file, code):
    setup = "import sys; from widget2048 import *; w = GameWidget(autosave=sys.argv[1]); "
    subprocess.run([sys.executable, "-c", setup + code, file], check=True)


def test_nothing_is_written_unless_asked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    GameWidget().press("left", "up", "n")
    assert list(tmp_path.iterdir()) == []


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
    assert (facts(game), game._slide) == (facts(saved), merges_twice)


@pytest.mark.parametrize("game", [Game(seed=2).play("LURD"), Game(size=5)])
def test_neither_of_two_different_games_is_lost(file, game):
    Game(seed=1).play("LURD").save(file)
    content, before = file.read_bytes(), facts(game)
    with pytest.raises(ValueError, match="different game"):
        GameWidget(game, autosave=file)
    assert (file.read_bytes(), facts(game)) == (content, before)


@pytest.mark.parametrize("content", ["", "my essay", '{"format": "widget2048 game", "version": 9}'])
def test_an_unreadable_file_is_left_alone(file, content):
    file.write_text(content)
    widget = GameWidget(Game(seed=1), autosave=file)
    widget.press("up")
    assert "Autosave is off" in notes_of(widget)
    assert len(widget.game.history) == 1
    widget.close()
    assert file.read_text() == content


def test_another_kernels_progress_is_left_alone(file):
    widget = GameWidget(Game(seed=1), autosave=file)
    in_another_kernel(file, "w.press('up', 'right')")
    theirs = file.read_bytes()
    widget.press("right", "up", "left")
    assert "another kernel" in notes_of(widget)
    assert (file.read_bytes(), len(widget.game.history)) == (theirs, 3)
    assert list(file.parent.iterdir()) == [file]


def test_a_failed_save_shows_and_the_next_one_mends_it(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    widget = GameWidget(Game(seed=1), autosave=file)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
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
    assert not old._playing
    for widget in (new, old, new):
        widget.press("down", "left", "up")
        assert facts(Game.load(file)) == facts(new.game)
        assert not notes_of(widget)


def test_deleting_the_file_gives_a_fresh_game(file):
    GameWidget(autosave=file).press("left", "up", "right")
    file.unlink()
    assert GameWidget(autosave=file).game.history == Game.load(file).history == []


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
