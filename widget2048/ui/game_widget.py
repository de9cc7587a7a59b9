"""The live game: keys change the Game, and each change to the Game is shown."""

import os
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from ..bots.choosers import Bot, chooser_for
from ..bots.hints import hint
from ..drawing.graphics import Picture
from ..model.game import Game, follows_the_rules, snapshot_of
from ..model.save_files import read_path
from ..model.scoreboard import game_picture
from ..model.timeline import State
from ..reading.moves import DIRECTIONS
from ..values.arguments import true_or_false, whole_number
from ..values.text import brief
from .autoplay import Autoplay
from .autosave import Autosave, autosave_for
from .board_view import BoardView
from .keys import GAME_KEYS
from .link import hotline
from .link.screen import Key, Note
from .link.timers import Task
from .live_box import LiveBox
from .status import Remarks, Status, notes_on

# For each game, the position in which "You win!" was answered. It outlasts a re-run of the cell.
_kept_going: WeakKeyDictionary[Game, State | None] = WeakKeyDictionary()


class GameWidget(LiveBox):
    """A game to play in a notebook. Show it as a cell's last line, and click the board.

    It is an ipywidgets box, so it can stand among other widgets.

    Args:
        game: The game to show. By default it is a fresh one.
        width: From 100 to 2000 CSS pixels. The board shrinks until all of it fits the page.
        animate: With `False` the tiles do not glide, as with the system's setting for less motion.
        autosave: A file to resume the game from, and to save it to as you play.

    Raises:
        TypeError: `game` is not a `Game`, or an option has the wrong type.
        ValueError: `width` is out of range, or the `autosave` file holds another game than `game`.

    Examples:
        >>> widget = GameWidget(Game([[2, 2], [0, 4]], spawn=False))
        >>> widget.press("left", "w")
        >>> widget.game.board
        Board([[8, 0], [0, 0]])
    """

    _if_closed = "Make a new one: GameWidget(widget.game)."

    def __init__(
        self,
        game: Game | None = None,
        *,
        width: int = 600,
        animate: bool = True,
        autosave: str | os.PathLike[str] | None = None,
    ) -> None:
        if game is not None and not isinstance(game, Game):
            raise TypeError(
                f"GameWidget takes a Game, not {brief(game)}. "
                "For a board, write GameWidget(Game(board))."
            )
        width = whole_number(width, "width", 100, 2000)
        animate = true_or_false(animate, "animate")
        self._autosave: Autosave | None = None
        if autosave is not None:
            self._autosave = autosave_for(game, read_path(autosave))
        self._game = self._autosave.game if self._autosave else game or Game()
        if self._game not in _kept_going:
            # A win in a game that comes from its file was shown on another day.
            is_resumed = self._autosave is not None and game is None
            _kept_going[self._game] = snapshot_of(self._game).now if is_resumed else None
        self._unsubscribe: Callable[[], None] | None = None
        self._remarks = Remarks()
        self._autoplay: Autoplay | None = None
        self._has_hotline = False

        super().__init__(width, GAME_KEYS)
        self._view = BoardView(self._screen, width, animate, self._lock)
        if self._autosave:
            self._autosave.join(self._on_saver_change)
        # A page's greeting waits for the running cell, which may already be making moves.
        self._wake()

    @property
    def game(self) -> Game:
        """The game on show. Change it from any cell, and every view follows."""
        return self._game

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
        self._start_autoplay(bot)
        self._refresh()

    def stop(self) -> None:
        """End autoplay."""
        self._stop_autoplay()
        self._refresh()

    def close(self) -> None:
        """Remove every view, and let go of the game."""
        if self._open and self._autosave:
            self._stop_autoplay()
            self._autosave.leave(self._on_saver_change)
        super().close()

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
        super()._on_page_key(key)

    def _act(self, meaning: str) -> None:
        was_playing, game = self._playing, self.game
        self._stop_autoplay()
        if meaning in DIRECTIONS:
            # As in the web game, a fast player cannot rush past the win.
            is_held = self._status().celebrating and not was_playing
            if not is_held and not (move := game.move(meaning)):
                self._remark(notes=tuple(notes_on(move)))
        elif meaning == "undo":
            game.undo()
        elif meaning == "redo":
            game.redo()
        elif meaning == "new game":
            game.restart()
        elif meaning == "hint":
            self._remark(hint=hint(game))
        elif meaning == "keep going":
            _kept_going[game] = snapshot_of(game).now
        elif meaning == "autoplay" and not was_playing:
            self._start_autoplay("expectimax")

    @property
    def _playing(self) -> bool:
        return self._autoplay is not None and self._autoplay.running

    def _start_autoplay(self, bot: Bot) -> None:
        def attempt(step: Task) -> None:
            self._attempt(step)
            self._refresh()

        choose = chooser_for(bot)
        self._stop_autoplay()
        self._autoplay = autoplay = Autoplay(self.game, choose, attempt)
        self._has_hotline = hotline.connect(self._screen.canvas_id, self.stop)
        self._presence.check_while(lambda: autoplay.running)
        autoplay.start()

    def _stop_autoplay(self) -> None:
        autoplay, self._autoplay = self._autoplay, None
        if autoplay:
            autoplay.stop()
            hotline.disconnect(self._screen.canvas_id)

    def _on_saver_change(self, joined: bool) -> None:
        """Another widget has opened the same file, or saving has begun or ceased to fail."""
        if joined and self._autosave:
            self._stop_autoplay()
            with self._lock:
                self._game = self._autosave.game
                self._follow(self._awake)
        self._refresh()

    # To the page

    def _wake(self) -> None:
        with self._lock:
            if not self._unsubscribe:
                self._follow(self._open)
            super()._wake()

    def _sleep(self) -> None:
        """Let go of the game while no page shows the widget."""
        self.stop()
        with self._lock:
            super()._sleep()
            self._follow(False)
            self._view.forget()

    def _catch_up(self) -> None:
        super()._catch_up()
        if self._autosave:
            self._autosave.save_soon()

    def _follow(self, following: bool) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self._unsubscribe = self.game.subscribe(self._on_change) if following else None

    def _on_change(self, _: Game) -> None:
        if not self._acting or threading.get_ident() not in self._acting:
            self._redraw.request()

    def _show(self) -> None:
        status = self._status()
        is_predictable = follows_the_rules(self.game) and not status.playing
        self._view.show(status, may_go_ahead=is_predictable and not status.celebrating)

    def _remark(self, **remarks: Any) -> None:
        self._remarks = replace(self._remarks.on(snapshot_of(self.game).now), **remarks)

    def _add_notes(self, notes: list[Note]) -> None:
        earlier = self._remarks.on(snapshot_of(self.game).now).notes
        self._remark(notes=tuple(dict.fromkeys([*earlier, *notes]))[-4:])

    def _status(self) -> Status:
        snapshot = snapshot_of(self.game)
        saving = self._autosave.note if self._autosave else ""
        name = self._screen.canvas_id if self._has_hotline else ""
        kept_going = _kept_going.get(self.game) is snapshot.now
        remarks = self._remarks.on(snapshot.now)
        return Status(snapshot, remarks, self._playing, saving, name, kept_going)

    def _still(self) -> Picture:
        status = self._status()
        return game_picture(status.snapshot, status.lines())

    def __repr__(self) -> str:
        return "\n".join([repr(self.game), *self._status().lines()])
