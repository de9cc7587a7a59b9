"""The live game: keys change the Game, and each change to the Game is shown."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import ipywidgets

from ..bots.choosing import Bot, BotError, chooser_for
from ..bots.hints import hint
from ..drawing.png import Bundle, bundle
from ..guard.diverting import Printed, printing_to
from ..guard.functions import is_students_file
from ..guard.interrupts import Changes
from ..guard.mishaps import describe
from ..model.game import Game, snapshot_of
from ..model.moves import Move
from ..model.own_slide import SlideError
from ..model.save_files import read_path
from ..model.showing import game_picture
from ..model.timeline import State
from ..reading.moves import DIRECTIONS
from ..reading.tiles import true_or_false, whole_number
from ..reading.wording import brief
from .autoplay import Autoplay
from .autosave import Autosave, autosave_for
from .board_view import BoardView
from .display import close_all, with_live_view
from .input_layer import KEYS, InputLayer, read_key
from .status import Note, Status, notes_on
from .timing import Throttle


@dataclass(frozen=True)
class _Remarks:
    """What the widget has to add about one state of the game. The next state ends it."""

    about: State | None = None
    notes: tuple[Note, ...] = ()
    hint: str | None = None
    kept_going: bool = False


class GameWidget(ipywidgets.Box):  # type: ignore[misc]
    """A game to play in a notebook. Show it as a cell's last line, and click the board.

    >>> widget = GameWidget(Game([[2, 2], [0, 4]], spawn=False))
    >>> widget.press("left", "w")
    >>> widget.game.board
    Board([[8, 0], [0, 0]])
    """

    _open = False  # ipywidgets closes a widget even if its arguments were refused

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
        self._animate = true_or_false(animate, "animate")
        self._autosave: Autosave | None = None
        if autosave is not None:
            self._autosave = autosave_for(game, read_path(autosave))
        self._game = self._autosave.game if self._autosave else game or Game()

        self._lock = threading.RLock()
        self._redraw = Throttle(self._refresh, interval=0.05, burst=5)
        self._unsubscribe: Callable[[], None] | None = None  # None while no page shows the widget
        self._was_displayed = False
        self._prefers_stillness = False
        self._acting: set[int] = set()  # threads that will redraw when their action is done
        self._remarks = _Remarks()
        self._autoplay: Autoplay | None = None

        self._view = BoardView(width)
        self._panel = ipywidgets.HTML()
        self._input = InputLayer(canvas_id=self.canvas.model_id)
        parts = [self.canvas, self._panel, self._input]
        super().__init__(parts, layout={"width": f"{width}px"}, _dom_classes=["w2048"])
        self._open = True
        self._input.on_msg(self._on_message)
        self.canvas.on_client_ready(self._on_blank_canvas)
        if self._autosave:
            self._autosave.listeners.append(self._refresh)
            self._autosave.flush()
        # A page's greeting waits for the running cell, which may already be making moves.
        self._wake()

    @property
    def game(self) -> Game:
        """The game on show. Change it from any cell, and every view follows."""
        return self._game

    @property
    def canvas(self) -> Any:
        """The ipycanvas Canvas that the board is drawn on."""
        return self._view.painter.canvas

    def press(self, *keys: str) -> None:
        """Press keys as a player would: "left", "ArrowLeft", "a", "u" for undo and so on.

        >>> widget = GameWidget(Game(seed=1))
        >>> widget.press("left", "u")
        >>> widget.game.history
        <0 moves>
        """
        self._require_open()
        for key in [read_key(key) for key in keys]:
            self._attempt(partial(self._on_key, key), self._redraw.request)
        if self._autosave:
            self._autosave.flush()

    def autoplay(self, bot: Bot = "expectimax") -> None:
        """Let a bot play on while other cells run, until a key, `stop()` or the game's end.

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
        if self._open:
            self._sleep()
            if self._autosave:
                self._autosave.leave(self._refresh)
            self._open = False
            self._view.painter.close()
            close_all(self._panel, self._input, self.layout)
        super().close()

    def _require_open(self) -> None:
        if not self._open:
            raise ValueError("This widget is closed. Make a new one: GameWidget(widget.game).")

    # From the page

    def _on_message(self, _: object, message: dict[str, Any], _buffers: object) -> None:
        event = message.get("event")
        if event == "key":
            self._attempt(partial(self._on_key, str(message["key"]).lower()))
        elif event == "hello":
            self._was_displayed, self._prefers_stillness = True, bool(message["still"])
            with self._lock:
                self._view.forget(message["density"])
                self._wake()
        elif event == "here":
            if self._autoplay:
                self._autoplay.answered()
            self._wake()
        elif event == "gone" and self._was_displayed:
            self._sleep()
            self._input.ask_who_looks()

    def _on_blank_canvas(self) -> None:
        with self._lock:
            self._view.forget()
            self._refresh()

    def _on_key(self, key: str) -> None:
        action, was_playing = KEYS.get(key), self._playing
        self._stop_autoplay()
        game = self._game
        if action in DIRECTIONS:
            # As in the web game, a fast player cannot rush past the win.
            if not self._celebrating(snapshot_of(game).now) and not (move := game.move(action)):
                self._remark(notes=tuple(notes_on(move)))
        elif action == "undo":
            game.undo()
        elif action == "redo":
            game.redo()
        elif action == "new game":
            game.restart()
        elif action == "hint":
            self._remark(hint=hint(game))
        elif action == "keep going":
            self._remark(kept_going=True)
        elif action == "autoplay" and not was_playing:
            self._start_autoplay("expectimax")

    def _attempt(
        self, action: Callable[[], object], redraw: Callable[[], None] | None = None
    ) -> None:
        """Act, then redraw once. A callback's prints and errors reach no cell, so show them."""
        printed, notes = Printed(), []
        self._acting.add(threading.get_ident())
        try:
            with Changes(printing_to(printed)):
                action()
        except (SlideError, BotError) as error:
            notes.append(Note(str(error), code=True))
        except (Exception, SystemExit) as error:
            mishap = describe(error, lambda code: is_students_file(code.co_filename))
            notes.append(Note(f"A callback {mishap.tell()}", code=True))
        finally:
            self._acting.discard(threading.get_ident())
        if printed.text:
            notes.append(Note(f"Printed:\n{printed.start(8)}", code=True))
        if notes:
            self._remark(notes=tuple(dict.fromkeys([*self._remarks_now().notes, *notes]))[-4:])
        (redraw or self._refresh)()

    @property
    def _playing(self) -> bool:
        return self._autoplay is not None and self._autoplay.running

    def _start_autoplay(self, bot: Bot) -> None:
        choose = chooser_for(bot)
        self._stop_autoplay()
        self._autoplay = Autoplay(self._game, choose, self._attempt, self._input.ask_who_looks)
        self._autoplay.start()

    def _stop_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()

    # To the page

    def _wake(self) -> None:
        with self._lock:
            if self._open and not self._unsubscribe:
                self._unsubscribe = self._game.subscribe(self._on_change)
            self._refresh()

    def _sleep(self) -> None:
        """With no view, cost the game and the browser nothing."""
        self._stop_autoplay()
        with self._lock:
            if self._unsubscribe:
                self._unsubscribe()
                self._unsubscribe = None
                self._view.shrink()

    def _on_change(self, _: Game) -> None:
        if not self._acting or threading.get_ident() not in self._acting:
            self._redraw.request()

    def _refresh(self) -> None:
        with self._lock:
            if not self._unsubscribe:
                return
            status = self._status()
            state, shown = status.snapshot.now, self._view.shown
            advanced = shown is not None and state.moves > shown.moves
            moving = self._animate and not self._prefers_stillness
            self._view.show(state, moving)
            self._panel.value = status.html(advanced, moving and advanced)

    def _remarks_now(self) -> _Remarks:
        remarks, now = self._remarks, snapshot_of(self._game).now
        return remarks if remarks.about is now else _Remarks(now)

    def _remark(self, **remarks: Any) -> None:
        self._remarks = replace(self._remarks_now(), **remarks)

    def _celebrating(self, state: State) -> bool:
        """Whether the last move made the first tile of the goal, and the player has yet to say."""
        if not isinstance(state.cause, Move) or self._remarks_now().kept_going:
            return False
        return state.won and state.cause.before.max_tile < state.start.rules.goal

    def _status(self) -> Status:
        snapshot, remarks = snapshot_of(self._game), self._remarks_now()
        cause = snapshot.now.cause
        notes = [*(notes_on(cause) if isinstance(cause, Move) else ()), *remarks.notes]
        if self._autosave and self._autosave.problem:
            notes.append(Note(self._autosave.problem))
        return Status(snapshot, self._celebrating(snapshot.now), remarks.hint, self._playing, notes)

    def __repr__(self) -> str:
        status = self._status()
        return "\n".join([repr(self._game), *status.lines()])

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        self._was_displayed = True
        self._wake()
        status = self._status()
        return with_live_view(
            self, bundle(repr(self), game_picture(status.snapshot, status.lines()))
        )
