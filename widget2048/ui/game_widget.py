"""The live game: keys change the Game, and each change to the Game is shown."""

import os
import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import ipywidgets
import traitlets

from ..bots.choosers import Bot, Chooser, chooser_for
from ..bots.hints import hint
from ..drawing.graphics import Picture
from ..drawing.sheet import side_by_side
from ..model.board import BoardLike
from ..model.game import Game, follows_the_rules, go_to_move, snapshot_of
from ..model.save_files import read_path
from ..model.scoreboard import game_picture
from ..reading.moves import DIRECTIONS
from ..values.arguments import any_whole_number, one_of, true_or_false, whole_number
from ..values.text import brief
from . import stages
from .autoplay import Autoplay, Host
from .autosave import Autosave, autosave_for
from .board_view import BoardView
from .keys import GAME_KEYS, REPLAY_KEYS
from .link import control_channel
from .link.screen import Key, Note
from .live_box import LiveBox
from .status import Remarks, Status, notes_on
from .subscription import Subscription
from .traits import LiveTrait, Observers, Setting, playing_a_key


def _require_game(game: object) -> None:
    if not isinstance(game, Game):
        raise TypeError(
            f"GameWidget takes a Game, not {brief(game)}. "
            "For a board, write GameWidget(Game(board)), or widget.board = board."
        )


class GameWidget(LiveBox, ipywidgets.ValueWidget):  # type: ignore[misc]
    """A game to play in a notebook. Show it as a cell's last line, and click the board.

    It works with `observe`, `link`, `interact` and boxes, as any ipywidget does. Each argument but
    `autosave` is a trait that you can set later.

    Args:
        game: The game to show. By default it is a fresh one.
        width: From 100 to 2000 CSS pixels. The board shrinks until all of it fits the page.
        animate: With `False` the tiles do not glide, as with the system's setting for less motion.
        autosave: A file to resume the game from, and to save it to as you play.
        controls: `"play"`; `"replay"`, to go through the game's moves; or `"none"`, for the board
            alone, which still takes keys.
        disabled: With `True` the page's keys, swipes and buttons do nothing.
        explain: With `True` the rows and columns have their indexes, and the stages of the last
            move stand beside the board, as `explain` draws them.
        interval: The milliseconds between two moves of Autoplay or of a replay.
        **options: What any ipywidgets box takes, such as `layout`.

    Attributes:
        board: The game's board. You can set it.
        value: The same, under the name that `interact` looks for.
        score: As in the game, like `best`, `over` and `won`.
        last_move: The `Move` that led to this board, or `None`.
        move_number: How many moves have been made. Set it to undo or redo moves.
        total_moves: Those, and the moves of this game that can be redone.
        playing: Whether Autoplay or a replay runs. You can set it.

    Raises:
        TypeError: `game` is not a `Game`, or an option is unknown or has the wrong type.
        ValueError: An option is out of range, or the `autosave` file holds another game.

    Examples:
        >>> widget = GameWidget(Game([[2, 2], [0, 4]], spawn=False))
        >>> scores = []
        >>> widget.observe(lambda change: scores.append(change.new), "score")
        >>> widget.press("left", "w")
        >>> widget.board, scores
        (Board([[8, 0], [0, 0]]), [4, 12])
    """

    _if_closed = "Make a new one: GameWidget(widget.game)."

    # The traits

    def _set_game(self, game: Game) -> None:
        _require_game(game)
        if game is self._game:
            return
        if self._autosave:
            raise ValueError(
                "A widget with autosave keeps its game, since the one in the file would be lost. "
                "Write widget.game.restart() for a new game, or make a widget without autosave."
            )
        self._change_game(game)
        self._subscription.claim()

    def _set_board(self, board: BoardLike) -> None:
        self._game.board = board

    def _set_move_number(self, number: object) -> None:
        go_to_move(self._game, any_whole_number(number, "move_number"))

    def _set_playing(self, playing: object) -> None:
        if not true_or_false(playing, "playing"):
            self.stop()
        elif not self.playing:
            self._require_open()
            self._play(self._last_bot)
            self._refresh()

    def _is_playing(self) -> bool:
        autoplay = self._autoplay
        return autoplay is not None and autoplay.running

    game = LiveTrait(lambda self: self._game, _set_game, help="The game on show.")
    board = LiveTrait(lambda self: self._game.board, _set_board, help="The game's board.")
    value = LiveTrait(lambda self: self._game.board, _set_board, help="The game's board.")
    score = LiveTrait(lambda self: self._game.score, help="The game's score.")
    best = LiveTrait(lambda self: self._game.best, help="The highest score so far.")
    over = LiveTrait(lambda self: self._game.over, help="Whether no move changes the board.")
    won = LiveTrait(lambda self: self._game.won, help="Whether a tile has reached the goal.")
    last_move = LiveTrait(
        lambda self: snapshot_of(self._game).now.last_move, help="The move that led to the board."
    )
    # Before move_number, so that a linked slider has its new maximum when its value comes.
    total_moves = LiveTrait(
        lambda self: snapshot_of(self._game).total_moves, help="The moves, made and undone."
    )
    move_number = LiveTrait(
        lambda self: len(self._game.history), _set_move_number, help="The moves that are made."
    )
    playing = LiveTrait(_is_playing, _set_playing, help="Whether Autoplay or a replay runs.")

    width = Setting(600, partial(whole_number, lowest=100, highest=2000), "In CSS pixels.")
    animate = Setting(True, true_or_false, "Whether the tiles glide.")
    controls = Setting("play", partial(one_of, choices=("play", "replay", "none")), "Its buttons.")
    disabled = Setting(False, true_or_false, "Whether the page's keys and buttons do nothing.")
    explain = Setting(False, true_or_false, "Whether the indexes and the stages are shown.")
    interval = Setting(220, partial(whole_number, lowest=0, highest=3_600_000), "In milliseconds.")

    def __init__(
        self,
        game: Game | None = None,
        *,
        width: int = 600,
        animate: bool = True,
        autosave: str | os.PathLike[str] | None = None,
        controls: str = "play",
        disabled: bool = False,
        explain: bool = False,
        interval: int = 220,
        **options: Any,
    ) -> None:
        if game is not None:
            _require_game(game)
        self.width = width
        self.animate = animate
        self.controls = controls
        self.disabled = disabled
        self.explain = explain
        self.interval = interval
        for name, value in options.items():
            self._take_option(name, value)

        self._autosave: Autosave | None = None
        if autosave is not None:
            self._autosave = autosave_for(game, read_path(autosave))
            game = self._autosave.game
            self._if_still = "This picture is old. Run the cell to bring your saved game back."
        self._subscription = Subscription(game or Game(), self._on_change)
        self._remarks = Remarks()
        self._autoplay: Autoplay | None = None
        self._last_bot = chooser_for("expectimax")
        self._has_control_channel = False
        self._will_tell = False

        super().__init__()
        self._view = BoardView(self._screen, self._lock)
        self._apply_settings()
        self._observers.note_values()
        self._subscription.claim()
        if self._autosave:
            self._autosave.join(self._on_saver_change)
        # A page's greeting waits for the running cell, which may already be making moves.
        self._wake()

    def _take_option(self, name: str, value: object) -> None:
        trait = self.traits().get(name)
        if trait is None or name == "children":
            raise TypeError(f"GameWidget has no option {name!r}. help(GameWidget) lists them.")
        if isinstance(trait, LiveTrait):
            raise TypeError(
                f"{name!r} is not an option of GameWidget. Give it a game, as in "
                f"GameWidget(Game(board)), and then use widget.{name}."
            )
        setattr(self, name, value)

    @traitlets.observe("width", "animate", "controls", "disabled", "explain")
    def _on_setting(self, change: traitlets.Bunch) -> None:
        if not self._open:
            return
        self._apply_settings()
        self._refresh()
        if change["name"] == "controls":  # or a bot would play on in a replay
            self.stop()

    def _apply_settings(self) -> None:
        self._view.set_up(self.width, self.animate)
        self._screen.set_up(self._keys, self.width, self.controls, self.disabled)

    @property
    def _keys(self) -> Mapping[str, str]:  # type: ignore[override]
        if self.controls == "replay":
            return REPLAY_KEYS
        return GAME_KEYS

    # What a cell may call

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Have a function called when a trait changes, as on any widget.

        Args:
            handler: It is called as `handler(change)`, which has `change.old` and `change.new`.
            names: A trait's name, or a list of them. By default it is all of them.
            type: As in traitlets.
        """
        super().observe(handler, names, type)
        self._observers.add(names)
        if self._open:
            self._observers.note_values()
            self._subscription.claim()
            self._subscription.start()

    def press(self, *keys: str) -> None:
        """Press keys as a player would.

        Args:
            *keys: Such as `"left"`, `"ArrowLeft"`, `"a"`, `"u"` for undo, or `"enter"`.

        Raises:
            ValueError: A key means nothing in the game. Then none of them is pressed.

        Examples:
            >>> widget = GameWidget(Game(seed=1))
            >>> widget.press("left", "u")
            >>> widget.game.history
            <0 moves>
        """
        super().press(*keys)
        if self._autosave:
            self._autosave.flush()

    def autoplay(self, bot: Bot = "expectimax") -> None:
        """Let a bot play on while other cells run, until a key, `stop()` or the game's end.

        Args:
            bot: A bot's name or a function, as for `simulate`.

        Examples:
            >>> widget = GameWidget()
            >>> widget.autoplay("corner")
            >>> widget.stop()
        """
        self._require_open()
        self._last_bot = chooser_for(bot)
        self._start_autoplay(self._last_bot)
        self._refresh()

    def stop(self) -> None:
        """End Autoplay, or pause a replay."""
        try:
            self._stop_autoplay()
        finally:
            self._refresh()

    def close(self) -> None:
        """Remove every view, and let go of the game."""
        was_open = self._open
        super().close()
        if was_open:
            self._subscription.end()
            if self._autosave:
                self._autosave.leave(self._on_saver_change)

    # From the page

    def _on_event(self, message: dict[str, Any]) -> None:
        if message["event"] == "hello":
            self._view.greet(message["density"], message["still"])
        super()._on_event(message)
        # Fast keys leave no time to use pictures that are sent ahead.
        if message["event"] in ("hello", "keys") and not self._view.hurried:
            self._view.send_ahead()

    def _on_page_key(self, key: Key) -> None:
        self._view.key = key
        if self.disabled:
            return
        with playing_a_key():
            if key.meaning == "go to" and self.controls == "replay":
                self._attempt(partial(self._drag_to, key.number))
            elif key.meaning in self._keys.values():
                super()._on_page_key(key)
            else:  # it has no meaning, or had one under other controls
                self._attempt(self._stop_autoplay)

    def _drag_to(self, number: int) -> None:
        self._stop_autoplay()
        self.move_number = number

    def _act(self, meaning: str) -> None:
        was_playing = self.playing
        self._stop_autoplay()
        if meaning == "autoplay":
            if not was_playing:
                self._play(chooser_for("expectimax"))
        elif self.controls == "replay":
            here = self.move_number
            targets = {"back": here - 1, "forward": here + 1, "first": 0, "last": self.total_moves}
            self.move_number = targets[meaning]
        elif meaning not in DIRECTIONS:
            self._obey(meaning)
        elif was_playing or not self._is_celebrating():  # a fast player cannot rush past the win
            move = self._game.move(meaning)
            if not move:
                self._remark(notes=tuple(notes_on(move)))

    def _obey(self, command: str) -> None:
        if command == "undo":
            self._game.undo()
        elif command == "redo":
            self._game.redo()
        elif command == "new game":
            self._game.restart()
        elif command == "hint":
            self._remark(hint=hint(self._game))
        elif command == "keep going":
            self._subscription.forget_the_win()

    # Autoplay and replays

    def _play(self, bot: Chooser) -> None:
        """Start what the controls offer: the replay, or else this bot."""
        if self.controls != "replay":
            self._start_autoplay(bot)
            return
        if self.move_number == self.total_moves:
            self.move_number = 0
        self._start_autoplay(None)

    def _start_autoplay(self, bot: Chooser | None) -> None:
        if self._autoplay:
            self._autoplay.stop()
        round_trip = self._screen.round_trip
        host = Host(lambda: self.interval, round_trip, self._notes_from, self._after_turn)
        self._autoplay = autoplay = Autoplay(self._game, bot, host)
        self._has_control_channel = control_channel.connect(self._screen.canvas_id, self.stop)
        self._presence.check_while(lambda: autoplay.running)
        autoplay.start()
        self._tell_observers()

    def _after_turn(self, notes: list[Note]) -> None:
        if not self.playing:
            notes += self._notes_from(self._stop_autoplay)
        if notes:
            self._add_notes(notes)
        self._redraw.request()

    def _stop_autoplay(self) -> None:
        autoplay, self._autoplay = self._autoplay, None
        if autoplay:
            autoplay.stop()
            control_channel.disconnect(self._screen.canvas_id)
            self._tell_observers()

    # Following the game

    @property
    def _game(self) -> Game:
        return self._subscription.game

    def _change_game(self, game: Game) -> None:
        self._stop_autoplay()
        with self._lock:
            self._subscription.end()
            self._subscription = Subscription(game, self._on_change)
            if self._open:
                self._subscription.start()
        self._refresh()
        self._tell_observers()

    def _on_saver_change(self, joined: bool) -> None:
        """Another widget has opened the same file, or saving has begun or ceased to fail."""
        if joined and self._autosave:
            self._attempt(partial(self._change_game, self._autosave.game))
            if self._is_replaced():
                self._subscription.end()
        else:
            self._refresh()

    def _is_replaced(self) -> bool:
        """Say whether this has left the page, and its game has a newer widget, as after a re-run.

        Only such a widget lets go of its game. Its observers would work for nobody.
        """
        if self._awake or not self._presence.was_shown:
            return False
        return not self._subscription.is_newest

    def _on_change(self, _: Game) -> None:
        if self._awake:
            if not self._acting or threading.get_ident() not in self._acting:
                self._redraw.request()
        elif self._is_replaced():
            self._subscription.end()
            return
        if self._observers.names:
            self._tell_observers()

    @cached_property
    def _observers(self) -> Observers:
        return Observers(self)  # traitlets may call `observe` before `__init__`

    def _tell_observers(self) -> None:
        if not self._observers.should_wait():
            self._observers.tell()
        elif not self._will_tell:
            self._will_tell = True
            self._screen.round_trip.run(self._tell_late)

    def _tell_late(self) -> None:
        self._will_tell = False
        self._attempt(self._observers.tell)
        self._redraw.request()

    # To the page

    def _wake(self) -> None:
        super()._wake()
        if self._open and not self._subscription.is_active:
            self._subscription.start()
            self._attempt(self._observers.tell)  # of what has changed meanwhile

    def _sleep(self) -> None:
        if self.playing:
            self._attempt(self.stop)
        with self._lock:
            super()._sleep()
            self._view.forget()
            if self._is_replaced():
                self._subscription.end()

    def _catch_up(self) -> None:
        # If the page is about to call back, wait: this cell may be another page's, and so would
        # the observers' outputs.
        if self._observers.names and not self._will_tell:
            self._attempt(self._observers.tell)
        super()._catch_up()
        if self._autosave:
            self._autosave.save_soon()

    def _show(self) -> None:
        status = self._status()
        takes_moves = not (status.playing or status.celebrating or status.is_replay)
        may_go_ahead = takes_moves and not self.disabled and follows_the_rules(self._game)
        self._view.show(status, may_go_ahead)

    def _remark(self, **remarks: Any) -> None:
        self._remarks = replace(self._remarks.on(snapshot_of(self._game).now), **remarks)

    def _add_notes(self, notes: list[Note]) -> None:
        earlier = self._remarks.on(snapshot_of(self._game).now).notes
        self._remark(notes=tuple(dict.fromkeys([*earlier, *notes]))[-4:])

    def _is_celebrating(self) -> bool:
        """A win is announced only by a widget that sees the winning move being made."""
        return self.controls != "replay" and self._subscription.saw_the_win()

    def _status(self) -> Status:
        snapshot = snapshot_of(self._game)
        return Status(
            snapshot,
            remarks=self._remarks.on(snapshot.now),
            playing=self.playing,
            saving_note=self._autosave.note if self._autosave else "",
            stop_name=self._screen.canvas_id if self._has_control_channel else "",
            celebrating=self._is_celebrating(),
            is_replay=self.controls == "replay",
            explains=self.explain,
        )

    def _still(self) -> Picture:
        status = self._status()
        game = game_picture(status.snapshot, status.lines())
        explained = stages.picture_of(status.snapshot.now) if self.explain else None
        return side_by_side(game, explained) if explained else game

    def __repr__(self) -> str:
        status = self._status()
        lines = [repr(self._game), *status.lines()]
        if status.is_replay:
            lines.append(status.place_in_replay())
        if self.explain and (explanation := stages.explanation_of(status.snapshot.now)):
            lines.append(repr(explanation))
        return "\n".join(lines)
