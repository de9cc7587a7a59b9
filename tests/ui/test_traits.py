"""GameWidget as an ipywidget: its traits are true, whoever changes the game."""

import time
from functools import partial
from itertools import pairwise

import ipywidgets
import numpy as np
import pytest
import traitlets
from hypothesis import example, given
from hypothesis import strategies as st

from widget2048 import Board, Game, GameWidget, explain
from widget2048.ui import observers
from widget2048.ui.keys import GAME_KEYS, REPLAY_KEYS
from widget2048.ui.link import timers

from ..browser.jupyter import wait_for
from ..examples import boards, cell_text, directions, games, merges_twice, open_widgets
from .page import Page, notes_of, view_of


def truth_about(game):
    """The traits, worked out from the game's public names alone."""
    future = game.copy()
    total = len(game.history)
    while future.redo() and future.history._state.start is game.history._state.start:
        total = len(future.history)
    past = game.copy()
    was_moved = past.undo() and len(past.history) == len(game.history) - 1
    return {
        "game": game,
        "board": game.board,
        "value": game.board,
        "score": game.score,
        "best": game.best,
        "over": game.over,
        "won": game.won,
        "last_move": game.history[-1] if was_moved else None,
        "move_number": len(game.history),
        "total_moves": total,
    }


NAMES = list(truth_about(Game()))


def traits_of(widget):
    return {name: getattr(widget, name) for name in NAMES}


actions = st.one_of(
    st.tuples(st.just("key"), st.sampled_from(sorted(set(GAME_KEYS.values()) - {"autoplay"}))),
    st.tuples(st.just("key"), directions),
    st.tuples(st.just("other widget"), st.sampled_from("wasdurn")),
    st.tuples(st.just("cell"), st.sampled_from(["undo", "redo", "restart"])),
    st.tuples(st.sampled_from(["board", "value"]), boards()),
    st.tuples(st.just("move_number"), st.integers(-2, 12)),
    st.tuples(st.just("game"), games()),
    st.tuples(st.just("controls"), st.sampled_from(["play", "replay", "none"])),
)


@given(games(), st.lists(actions, max_size=20))
def test_the_traits_equal_the_game_and_observers_hear_of_each_change(game, todo):
    widget, heard = GameWidget(game, width=100), traits_of(GameWidget(game))
    page, faults = Page(widget), []

    def observer(change):
        if change.old != heard[change.name] or traits_of(widget) != truth_about(widget.game):
            faults.append(change)
        heard[change.name] = change.new

    widget.observe(observer, NAMES)
    for kind, what in todo:
        if kind == "key":
            page.press(what)
        elif kind == "other widget":
            other = GameWidget(widget.game, width=100)
            other.press(what)
            other.close()
        elif kind == "cell":
            getattr(widget.game, what)()
        else:
            setattr(widget, kind, what)
        assert (heard, faults) == (truth_about(widget.game), [])
    widget.close()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("game", [[2]]),
        ("board", [[3]]),
        ("value", None),
        ("move_number", "1"),
        ("move_number", 1.5),
        ("playing", "yes"),
        ("width", 99),
        ("animate", 1),
        ("controls", "Replay"),
        ("controls", None),
        ("disabled", None),
        ("interval", -1),
        ("score", 4),
        ("total_moves", 0),
    ],
)
def test_a_bad_value_raises_and_changes_nothing(name, value):
    widget, changes = GameWidget(Game(seed=1).play("LU")), []
    before = widget.trait_values()
    widget.observe(changes.append)
    with pytest.raises((TypeError, ValueError, traitlets.TraitError)):
        setattr(widget, name, value)
    assert (widget.trait_values(), changes) == (before, [])


@pytest.mark.parametrize("name", ["colour", "board", "value", "playing", "score", "children"])
def test_an_unknown_option_raises_before_anything_is_made(name, tmp_path):
    before = open_widgets()
    with pytest.raises(TypeError, match=name):
        GameWidget(autosave=tmp_path / "game.json", **{name: 1})
    assert (open_widgets(), list(tmp_path.iterdir())) == (before, [])


def test_a_given_layout_is_used_and_left_alone():
    layout = ipywidgets.Layout(border="1px solid")
    one, other = GameWidget(layout=layout, width=200), GameWidget(layout=layout)
    one.close()
    assert (other.layout is layout, layout.width, layout.comm is None) == (True, None, False)
    assert GameWidget(layout={"margin": "0"}).layout.margin == "0"


def test_a_new_width_is_drawn():
    widget = GameWidget()
    widget.width = np.int64(200)
    assert view_of(widget)["size"] == (200, 200)


def test_a_game_with_autosave_cannot_be_replaced(tmp_path):
    widget = GameWidget(autosave=tmp_path / "game.json")
    widget.game = game = widget.game
    with pytest.raises(ValueError, match="autosave"):
        widget.game = Game()
    assert widget.game is game


def test_links_and_interact():
    widget, slider, seen = GameWidget(Game(seed=1)), ipywidgets.IntSlider(), []
    ipywidgets.link((widget, "move_number"), (slider, "value"))
    ipywidgets.dlink((widget, "total_moves"), (slider, "max"))
    ipywidgets.interactive(lambda board: seen.append(board), board=widget)
    widget.game.play("LUR")
    assert (slider.value, slider.max) == (3, 3)
    slider.value = 1
    assert (widget.board, widget.total_moves) == (Game(seed=1).play("L").board, 3)
    assert seen[-1] == widget.board
    other = GameWidget()
    ipywidgets.link((widget, "game"), (other, "game"))
    other.game = Game("2 2")
    assert widget.board == [[2, 2]]


def test_held_notifications_and_a_subclass_that_observes():
    class Counting(GameWidget):
        changes = 0

        @traitlets.observe("move_number")
        def _count(self, change):
            self.changes += 1

    widget = Counting(Game(seed=1))
    widget.observe(lambda change: None, "score")
    with widget.hold_trait_notifications():
        widget.game.play("LUR")
    assert (widget.changes, widget.move_number) == (1, 3)


def test_an_observer_may_change_the_game():
    widget, scores = GameWidget(Game([[2, 2, 4, 8]], spawn=False)), []
    widget.observe(lambda change: widget.game.move("left"), "board")
    widget.observe(lambda change: scores.append(change.new == widget.score), "score")
    widget.game.move("left")
    assert (widget.board, set(scores)) == ([[16, 0, 0, 0]], {True})


def test_an_observers_error_reaches_the_cell_or_the_widget_and_the_others_still_hear():
    widget, numbers = GameWidget(Game(seed=1)), []
    widget.observe(lambda change: print("hello") or 1 / 0, "board")
    widget.observe(lambda change: numbers.append(change.new), "move_number")
    with pytest.raises(ZeroDivisionError):
        widget.game.move("left")
    Page(widget).press("up")
    assert "ZeroDivisionError" in notes_of(widget)
    assert "hello" in notes_of(widget)
    assert numbers == [1, 2]


def test_observers_hear_with_no_page_until_a_re_run_has_replaced_their_widget():
    game, heard = Game(seed=1), []

    def run_cell(name):
        widget = GameWidget(game)
        widget.observe(lambda change: heard.append(name), "board")
        return Page(widget).greet()

    first = run_cell("first").tell("gone")
    game.move("left")
    run_cell("second")
    game.move("up")
    assert (heard, len(game._subscribers)) == (["first", "second"], 1)
    first.tell("here")
    assert heard == ["first", "second", "first"]


def test_a_slow_observer_hears_of_waiting_keys_as_one_change(monkeypatch):
    monkeypatch.setattr(observers, "SLOW_SECONDS", -1)
    monkeypatch.setattr(timers.kernel_state(), "in_a_cell", False)
    monkeypatch.setattr(timers.slow_work, "later", lambda seconds, task: None)
    widget, changes = GameWidget(Game(seed=1)), []
    widget.observe(lambda change: changes.append((change.old, change.new)), "move_number")
    page = Page(widget).greet()
    widget.game.move("left")
    for direction in ("up", "right", "down"):
        page.press(direction)
    assert "Last move down" in page.view["said"]
    page.call_back()
    assert changes == [(0, 1), (1, 4)]


def test_playing_is_observed_and_resumes_the_last_bot():
    widget, states, asked = GameWidget(Game(seed=1, size=3), interval=3_600_000), [], []
    widget.observe(lambda change: states.append(change.new), "playing")
    widget.autoplay(lambda board: asked.append(board) or board.legal_moves[0])
    widget.playing = False
    widget.playing = True
    widget.interval = 0
    wait_for(lambda: len(states) == 4)
    assert (states, widget.over) == ([True, False, True, False], True)
    assert len(asked) == widget.move_number


def test_autoplay_waits_for_a_slow_observer_and_skips_nothing():
    widget, numbers = GameWidget(Game(seed=1, size=2), interval=0), [0]
    widget.observe(lambda change: time.sleep(0.03) or numbers.append(change.new), "move_number")
    widget.playing = True
    wait_for(lambda: not widget.playing)
    assert {new - old for old, new in pairwise(numbers)} == {1}


def test_disabled_stops_the_page_and_not_cells():
    widget = GameWidget(Game(seed=1), disabled=True)
    page = Page(widget).greet()
    page.press("left", "autoplay")
    assert (widget.move_number, widget.playing, page.ahead) == (0, False, [])
    widget.press("left")
    assert widget.move_number == 1


EVERY_MEANING = sorted({*GAME_KEYS.values(), *REPLAY_KEYS.values(), "go to", ""})


@given(games(), st.lists(st.sampled_from(EVERY_MEANING), max_size=20))
def test_no_key_of_a_replay_adds_or_drops_a_move(game, meanings):
    def whole(game):
        game = game.copy()
        while game.redo():
            pass
        return game.__getstate__()

    before, widget = whole(game), GameWidget(game, controls="replay", width=100)
    total = widget.total_moves
    Page(widget).press(*meanings)
    widget.close()
    assert (whole(game), widget.total_moves) == (before, total)


def test_a_replay_steps_jumps_and_plays_from_the_start():
    widget = GameWidget(Game(seed=1).play("LURD"), controls="replay", interval=0)
    for key, number in [("left", 3), ("Home", 0), ("left", 0), ("up", 1), ("End", 4), ("up", 4)]:
        widget.press(key)
        assert widget.move_number == number
    assert cell_text(widget).endswith("Move 4 of 4")
    numbers = []
    widget.observe(lambda change: numbers.append(change.new), "move_number")
    widget.press(" ")
    wait_for(lambda: not widget.playing)
    assert numbers == [0, 1, 2, 3, 4]
    with pytest.raises(ValueError, match="home, end, space"):
        widget.press("n")


def test_a_move_number_means_the_same_board_from_either_side():
    game = Game(seed=1).play("L")
    game.board = "2 2 / 0 0"
    widget = GameWidget(game.play("R"))
    for number in (1, 0, 1):
        widget.move_number = number
    assert widget.board == Board("2 2 / 0 0")


def test_explain_adds_the_last_moves_stages_and_follows_undo():
    game = Game(seed=1).play("left down")
    widget = GameWidget(game, explain=True)
    assert repr(widget) == f"{game!r}\n{explain(game.history[-1])!r}"
    widget.move_number = 1
    assert "Slide left" in repr(widget)
    assert "Slide left" in view_of(widget)["html"]["stages"]
    widget.explain = False
    assert repr(widget) == repr(game)
    assert view_of(widget)["html"]["stages"] == ""


def test_the_stages_of_a_wrong_slide_say_whose_they_are_after_its_note():
    widget = GameWidget(Game([[2, 2, 4]], spawn=False, slide=merges_twice), explain=True)
    widget.press("left")
    title = "The rules would slide left like this, for 4 points. Your slide did not."
    assert repr(widget).index("differs from the rules") < repr(widget).index(title)
    assert title in view_of(widget)["html"]["stages"]
    assert repr(explain(widget.last_move)).startswith(title)
    assert repr(explain(widget.last_move, "right")).startswith("Slide right: 4 points")


steps = st.sampled_from(["undo", "redo", "restart", "left", "up", "right", "down"])


@given(st.lists(steps, max_size=25))
@example(["restart", "left", "up", "right", "undo", "undo", "undo", "undo", "redo"])
def test_a_linked_slider_follows_the_game_and_never_moves_it(todo):
    twin = Game(seed=1).play("LURD" * 3)
    widget, slider = GameWidget(twin.copy(), width=100), ipywidgets.IntSlider()
    ipywidgets.dlink((widget, "total_moves"), (slider, "max"))
    ipywidgets.link((widget, "move_number"), (slider, "value"))
    for step in todo:
        for game in (twin, widget.game):
            getattr(game, step, partial(game.move, step))()
        assert widget.game.__getstate__() == twin.__getstate__()
        assert (slider.value, slider.max) == (widget.move_number, widget.total_moves)
    widget.close()


class Mine(GameWidget):
    @traitlets.default("width")
    def _narrow(self):
        return 60 * self.board.shape[1]

    @traitlets.default("game")
    def _large(self):
        return Game(size=5, seed=1).play("LURD")

    @traitlets.validate("interval")
    def _never_fast(self, proposal):
        return max(500, proposal.value)

    @traitlets.validate("move_number")
    def _never_to_the_start(self, proposal):
        return max(1, proposal.value)

    @traitlets.validate("game", "board")
    def _square(self, proposal):
        rows, columns = getattr(proposal.value, "board", proposal.value).shape
        if rows != columns:
            raise traitlets.TraitError("It must be square.")
        return proposal.value


def test_a_subclass_has_its_own_defaults():
    assert (Mine().width, Mine().move_number) == (300, 4)
    assert (Mine(Game()).width, Mine(width=600).width) == (240, 600)


def test_a_subclass_has_its_own_validators():
    widget = Mine(interval=1)
    widget.move_number = 0
    assert (widget.interval, widget.move_number) == (500, 1)
    for name, value in [("board", "2 2"), ("game", Game("2 2"))]:
        with pytest.raises(traitlets.TraitError, match="square"):
            setattr(widget, name, value)
    with pytest.raises(traitlets.TraitError, match="square"):
        Mine(Game("2 2"))
    assert widget.board.shape == (5, 5)


def test_a_default_for_what_only_the_game_says_is_refused():
    class Wrong(GameWidget):
        @traitlets.default("board")
        def _start(self):
            return [[2, 2]]

    with pytest.raises(TypeError, match=r"'board' .* has no default"):
        Wrong()
