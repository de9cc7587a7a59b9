"""The widget's kernel side. What it looks like is tested in tests/browser."""

import json
import threading

import ipywidgets
import pytest
from hypothesis import given

from widget2048 import Game, GameWidget
from widget2048.ui import autoplay, board_view

from ..browser.jupyter import wait_for
from ..examples import boards, cell_text, directions, facts, merges_twice, small_tiles


def from_page(widget, event, **fields):
    widget._input._handle_custom_msg({"event": event, **fields}, [])


def record_draws(widget):
    batches = []
    widget.canvas._canvas_manager.send = lambda content, buffers: batches.append(buffers[0])
    return batches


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
    board = widget.game.board
    for key in "nanny and band":
        from_page(widget, "key", key=key)
    while widget.game.board != board:
        assert widget.game.undo()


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
    html = widget._panel.value
    assert "KeyError" in html
    assert "&lt;i&gt;hello" in html
    assert "<script>" not in html
    unsubscribe()
    widget.press("right")
    assert len(widget.game.history) == 2
    assert "KeyError" not in widget._panel.value


def test_a_wrong_slide_is_told_even_if_it_moves_nothing():
    widget = GameWidget(Game([[0, 2]], slide=lambda row: row))
    widget.press("left")
    assert "Row 0 differs from the rules" in cell_text(widget)
    widget = GameWidget(Game([[2, 2, 4]], slide=merges_twice))
    widget.game.move("left")
    assert "merged twice" in widget._panel.value


@given(boards(small_tiles, sides=(2, 12)), directions)
def test_a_key_sends_one_small_draw_message(rows, direction):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(board_view, "ANIMATE_AFTER_SECONDS", -1)
        widget = GameWidget(Game(rows, seed=1))
        from_page(widget, "hello", density=2, still=False)
        batches = record_draws(widget)
        from_page(widget, "key", key=f"arrow{direction}")
    assert len(batches) == len(widget.game.history)
    for batch in batches:
        assert frames_in(batch) == 1 or len(batch) <= 15_000
        assert frames_in(batch) > 1 or len(rows) * len(rows[0]) > 16
    widget.close()


@pytest.mark.parametrize(("animate", "still"), [(False, False), (True, True)])
def test_no_frames_when_motion_is_unwanted(unhurried, animate, still):
    widget = GameWidget(Game(seed=1), animate=animate)
    from_page(widget, "hello", density=1, still=still)
    batches = record_draws(widget)
    widget.press("up")
    assert list(map(frames_in, batches)) == [1]


def test_a_loop_of_moves_sends_few_messages_and_ends_right():
    widget = GameWidget(Game(size=8, seed=1))
    batches = record_draws(widget)
    widget.game.play("LURD" * 2500)
    wait_for(lambda: widget._view.shown is widget.game._now)
    assert 1 < len(batches) < 1000


def test_a_widget_without_a_view_costs_nothing_until_it_has_one_again():
    game = Game(seed=1)
    widget = GameWidget(game)
    from_page(widget, "hello", density=1, still=False)
    from_page(widget, "gone")
    assert (game._subscribers, widget.canvas.width) == ((), 1)
    game.move("up")
    from_page(widget, "here")
    assert (widget._view.shown, widget.canvas.width) == (game._now, 600)


def test_close_leaves_nothing_behind():
    registry = ipywidgets.widgets.widget._instances
    game, before = Game(), set(registry)
    widget = GameWidget(game)
    widget.close()
    widget.close()
    assert (set(registry), game._subscribers) == (before, ())
    with pytest.raises(ValueError, match="closed"):
        widget.press("left")


@pytest.mark.parametrize("arguments", [{"game": [[2]]}, {"width": 0}, {"animate": "no"}])
def test_bad_arguments(arguments):
    with pytest.raises((TypeError, ValueError), match=f"(?i){next(iter(arguments))}"):
        GameWidget(**arguments)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(autoplay, "PACE_SECONDS", 0.001)


def test_autoplay_ends_with_the_game(quick):
    widget = GameWidget(Game(seed=1, size=3))
    widget.autoplay("corner")
    wait_for(lambda: not widget._playing)
    assert widget.game.over


@pytest.mark.parametrize(
    "end",
    [GameWidget.stop, GameWidget.close, lambda w: w.press("h"), lambda w: from_page(w, "gone")],
)
def test_a_bot_that_is_still_thinking_makes_no_move_after_the_end(quick, end):
    thinking, go_on, threads = threading.Event(), threading.Event(), []

    def bot(board):
        threads.append(threading.current_thread())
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
    threads[0].join()
    assert (facts(widget.game), widget._playing) == (before, False)


def test_a_bots_mistake_shows_in_the_widget(quick):
    widget = GameWidget(Game([[2, 0]]))
    widget.autoplay(lambda board: "left")
    wait_for(lambda: "blocked" in widget._panel.value)
    assert not widget._playing
    with pytest.raises(ValueError, match="not a bot"):
        widget.autoplay("clever")
