"""The widget's kernel side. What it looks like is tested in tests/browser."""

import gc
import json
import re
import sys
import threading
import weakref
import zlib

import pytest
from hypothesis import given

from widget2048 import Board, Game, GameWidget, slide
from widget2048.ui import board_view
from widget2048.ui.keys import GAME_KEYS
from widget2048.ui.link import timers

from ..browser.jupyter import wait_for
from ..examples import (
    boards,
    cell_text,
    directions,
    facts,
    games,
    merges_twice,
    open_widgets,
    small_tiles,
)
from .page import Page, notes_of, view_of


def is_playing(widget):
    return view_of(widget)["playing"]


def shows_its_game(widget):
    return view_of(widget)["name"] == view_of(GameWidget(widget.game.copy()))["name"]


def frames_in(batch):
    return 1 + sum(command[0] == 44 for command in json.loads(batch))  # 44 is ipycanvas's sleep


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr(board_view, "ANIMATE_AFTER_SECONDS", -1)


@pytest.mark.parametrize(
    ("direction", "keys"),
    [("left", "a A ArrowLeft"), ("right", "d D ArrowRight"), ("up", "w W top"), ("down", "s S ↓")],
)
def test_keys(direction, keys):
    for key in [direction, *keys.split()]:
        widget = GameWidget(Game("0 0 0 / 0 2 0 / 0 0 0"))
        widget.press(key)
        assert [move.direction for move in widget.game.history] == [direction]


def test_a_bad_key_means_that_none_is_pressed():
    widget = GameWidget(Game(seed=1))
    with pytest.raises(ValueError, match="'q' is not a key"):
        widget.press("up", "q")
    assert widget.game.history == []


def test_stray_keys_can_all_be_undone():
    widget = GameWidget(Game(seed=1).play("LURD" * 5))
    before, page = facts(widget.game), Page(widget)
    page.press(*(GAME_KEYS.get(key, "") for key in "nanny and band"))
    assert widget.game.seed != 1
    for _ in range(14):
        if facts(widget.game) != before:
            page.press("undo")
    assert facts(widget.game) == before


def test_a_win_waits_for_keep_going():
    widget = GameWidget(Game([[8, 8, 0, 0]], goal=16, spawn=False))
    widget.press("left", "right")
    assert cell_text(widget) == "Score 16, best 16, 1 move, won\n16  .  .  .\nYou win!"
    widget.press("Enter", "right")
    assert cell_text(widget) == "Score 16, best 16, 2 moves, won\n .  .  . 16"


def test_errors_and_prints_show_as_text_and_the_game_goes_on():
    def subscriber(game):
        print("<i>hello</i>")
        raise KeyError('"><script>')

    widget = GameWidget(Game(seed=1))
    unsubscribe = widget.game.subscribe(subscriber)
    widget.press("up")
    assert "KeyError" in notes_of(widget)
    assert "<i>hello" in notes_of(widget)
    assert not re.search("<i>|<script>", str(view_of(widget)["html"]))
    unsubscribe()
    widget.press("right")
    assert len(widget.game.history) == 2
    assert "KeyError" not in notes_of(widget)


@pytest.mark.parametrize(("key", "side"), [("down", "bottom"), ("up", "top"), ("right", "right")])
def test_the_hint_on_a_wrong_slide_names_the_edge_of_that_move(key, side):
    widget = GameWidget(Game([[0, 0, 0], [0, 2, 0], [0, 0, 0]], slide=lambda row: row))
    widget.press(key)
    assert f"the {side} edge" in notes_of(widget)


def test_a_wrong_slide_is_told_even_if_it_moves_nothing():
    widget = GameWidget(Game([[0, 2]], slide=lambda row: row))
    widget.press("left")
    assert "Row 0 differs from the rules" in cell_text(widget)
    widget = GameWidget(Game([[2, 2, 4]], slide=merges_twice))
    widget.game.move("left")
    assert "merged twice" in notes_of(widget)


@given(boards(small_tiles, sides=(2, 12)), directions)
@pytest.mark.slow
def test_a_key_sends_one_small_draw_message(rows, direction):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(board_view, "ANIMATE_AFTER_SECONDS", -1)
        widget = GameWidget(Game(rows, seed=1))
        page = Page(widget).greet(density=2).forget()
        page.press(direction)
    batches = page.pictures
    assert len(batches) == (direction in Board(rows).legal_moves)
    for batch in batches:
        assert frames_in(batch) == 1 or len(batch) <= 15_000
        assert frames_in(batch) > 1 or len(rows) * len(rows[0]) > 16
    widget.close()


@pytest.mark.parametrize(("animate", "still"), [(False, False), (True, True)])
def test_no_frames_when_motion_is_unwanted(unhurried, animate, still):
    widget = GameWidget(Game(seed=1), animate=animate)
    page = Page(widget).greet(still=still).forget()
    widget.press("up")
    assert list(map(frames_in, page.pictures)) == [1]


def test_a_loop_of_moves_sends_few_messages_and_ends_right():
    widget = GameWidget(Game(size=8, seed=1))
    page = Page(widget).forget()
    widget.game.play("LURD" * 2500)
    wait_for(lambda: shows_its_game(widget))
    assert 1 < len(page.pictures) < 1000


def test_a_widget_without_a_view_costs_nothing_until_it_has_one_again():
    widget = GameWidget(Game(seed=1))
    page = Page(widget).greet().tell("gone").forget()
    widget.game.move("up")
    assert (page.views, widget.canvas.width) == ([], 1)
    page.tell("here")
    assert (shows_its_game(widget), widget.canvas.width) == (True, 600)


def test_close_leaves_nothing_behind():
    game, before = Game(), open_widgets()
    widget = GameWidget(game)
    widget.close()
    widget.close()
    assert open_widgets() == before
    with pytest.raises(ValueError, match="closed"):
        widget.press("left")
    closed, widget = weakref.ref(widget), None
    gc.collect()
    assert closed() is None  # so the game, which is still here, has let go of it


@pytest.mark.parametrize("arguments", [{"game": [[2]]}, {"width": 0}, {"animate": "no"}])
def test_bad_arguments(arguments):
    with pytest.raises((TypeError, ValueError), match=f"(?i){next(iter(arguments))}"):
        GameWidget(**arguments)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setitem(GameWidget.__init__.__kwdefaults__, "interval", 1)


def test_autoplay_ends_with_the_game(quick):
    widget = GameWidget(Game(seed=1, size=3))
    widget.autoplay("corner")
    wait_for(lambda: not is_playing(widget))
    assert widget.game.over


@pytest.mark.parametrize(
    "end",
    [GameWidget.stop, GameWidget.close, lambda w: w.press("h"), lambda w: Page(w).tell("gone")],
)
def test_a_bot_that_is_still_thinking_makes_no_move_after_the_end(quick, end):
    thinking, go_on = threading.Event(), threading.Event()

    def bot(board):
        thinking.set()
        go_on.wait()
        return board.legal_moves[0]

    widget = GameWidget(Game(seed=1))
    cell_text(widget)
    before = facts(widget.game)
    widget.autoplay(bot)
    assert thinking.wait(30)
    end(widget)
    go_on.set()
    other = GameWidget(Game(seed=1))
    other.autoplay("corner")  # bots take turns on one thread, so this moves after ours has ended
    wait_for(lambda: other.game.history)
    other.stop()
    assert (facts(widget.game), is_playing(widget)) == (before, False)


def test_a_bots_mistake_shows_in_the_widget(quick):
    widget = GameWidget(Game([[2, 0]]))
    widget.autoplay(lambda board: "left")
    wait_for(lambda: "blocked" in notes_of(widget))
    assert not is_playing(widget)
    with pytest.raises(ValueError, match="not a bot"):
        widget.autoplay("clever")


def test_a_win_during_autoplay_is_shown_and_play_goes_on(quick):
    widget = GameWidget(Game(seed=1, size=8, goal=8))
    widget.autoplay("corner")
    wait_for(lambda: "Autoplay goes on" in view_of(widget)["html"]["banner"])
    wait_for(lambda: widget.board.max_tile > 32)
    widget.stop()


def test_a_bots_prints_stay_with_it_while_a_cell_wraps_stdout(quick, capsys):
    thinking, go_on = threading.Event(), threading.Event()

    def bot(board):
        thinking.set()
        go_on.wait()
        print("mine")

    widget = GameWidget(Game(seed=1))
    widget.autoplay(bot)
    assert thinking.wait(30)
    write = sys.stdout.write
    sys.stdout.write = lambda text: write(text)  # as IPython does for each cell
    go_on.set()
    wait_for(lambda: "mine" in notes_of(widget))
    assert capsys.readouterr().out == ""


def test_repeated_keys_are_played_once_for_each_page():
    widget = GameWidget(Game(seed=1))
    page = Page(widget)
    page.press("up", first=1)
    page.press("up", "right", "down", first=1)
    page.press("right", "down", first=2)
    Page(widget, "two").press("left")
    assert facts(widget.game) == facts(Game(seed=1).play("URDL"))
    assert view_of(widget)["answered"] == {"one": 3, "two": 1}


@given(games(), directions)
def test_a_picture_sent_ahead_is_the_one_that_the_move_gives(game, direction):
    widget = GameWidget(game)
    widget.press("enter")
    page = Page(widget).greet(density=2)
    pictures, before = page.ahead[0], game.board
    assert len(zlib.compress(json.dumps(pictures).encode(), 1)) < 12_000
    page.press(direction)
    assert (direction in pictures) == (game.board != before)
    if direction in pictures:
        assert pictures[direction]["still"] == view_of(widget)["still"]
    widget.close()


@pytest.mark.parametrize("hurried", [False, True])
def test_a_hurried_key_is_not_animated_and_pictures_ahead_wait_for_a_pause(monkeypatch, hurried):
    timers_due = []
    monkeypatch.setattr(timers, "later", lambda _, task: timers_due.append(task))
    page = Page(GameWidget(Game(seed=1))).greet().forget()
    page.press("up", hurried=hurried)
    assert (frames_in(page.pictures[0]) == 1, not page.ahead) == (hurried, hurried)
    while timers_due:
        timers_due.pop()()
    assert len(page.ahead) == 1


def test_a_students_slide_is_never_called_ahead():
    rows = []
    page = Page(GameWidget(Game(seed=1, slide=lambda row: rows.append(row) or slide(row)))).greet()
    page.press("up")
    assert (len(rows), page.ahead, page.view["ahead"]) == (4, [], None)


def test_keys_that_waited_behind_an_endless_slide_are_dropped():
    calls = []

    def endless(row):
        calls.append(row)
        while True:
            pass

    page = Page(GameWidget(Game(seed=1, slide=endless)))
    seen = page.view["number"]
    for direction in ("left", "up", "down"):
        page.press(direction, seen=seen)
    assert len(calls) == 1
    page.press("left")
    assert len(calls) == 2


def test_redraws_share_one_thread():
    widget, threads = GameWidget(Game(seed=1, size=8)), set()
    widget.children[1].observe(lambda _: threads.add(threading.current_thread()), "view")
    for _ in range(5):
        widget.game.play("LURD" * 10)
        wait_for(lambda: shows_its_game(widget))
    assert len(threads - {threading.current_thread()}) == 1


@pytest.mark.parametrize(
    "place", ["widget2048.ui.link.timers.later", "widget2048.ui.board_view.draw_board"]
)
def test_the_picture_and_the_file_catch_up_after_an_interrupt(monkeypatch, tmp_path, place):
    def interrupt(*_):
        raise KeyboardInterrupt

    widget = GameWidget(Game(seed=1, size=8), autosave=tmp_path / "game.json")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(place, interrupt)
        widget.game.play("LURD" * 100)
    timers.kernel_state().on_end()
    assert view_of(widget)["name"] == view_of(GameWidget(widget.game))["name"]
    wait_for(lambda: facts(Game.load(tmp_path / "game.json")) == facts(widget.game))


WINNING = [[1024, 1024, 0], [0, 0, 0]]


def test_a_win_is_announced_only_by_a_widget_that_sees_it_made(tmp_path):
    file = tmp_path / "game.json"
    first = GameWidget(Game(WINNING, seed=1), autosave=file)
    first.press("left")
    assert "You win!" in repr(first)
    for game in (first.game, first.game.copy(), Game.load(file)):
        assert "You win!" not in repr(GameWidget(game))
    first.press("Enter")
    assert "You win!" not in repr(GameWidget(Game(WINNING, seed=1), autosave=file))


@pytest.mark.parametrize("keys", ["right u", "u r", "right u u r", "n u"])
def test_undo_and_redo_do_not_bring_the_win_back(keys):
    widget = GameWidget(Game(WINNING, seed=1))
    widget.press("left", "Enter", *keys.split())
    assert (widget.move_number, widget.won, "You win!" in repr(widget)) == (1, True, False)
    widget.press("u", "left")
    assert "You win!" in repr(widget)
