"""The live game: keys change the Game, and each change to the Game is shown."""

import threading
from collections.abc import Mapping
from functools import partial
from typing import Any, Protocol

from ..bots.choosers import Chooser, chooser_for
from ..drawing.graphics import Picture
from ..model.game import Game, snapshot_of
from .autoplay import Autoplay, Host
from .autosave import Autosave
from .board_view import BoardView
from .link.messages import FromPage
from .link.screen import Key, Note
from .link.timers import Task
from .modes import Playing, Replaying
from .observers import Observers, Timing, playing_a_key
from .presenter import Presenter
from .remarks import Notepad
from .status import Status
from .subscription import Subscription


class Settings(Protocol):
    """The widget's traits of these names."""

    width: Any
    animate: Any
    controls: Any
    disabled: Any
    explain: Any
    interval: Any


class GamePresenter(Presenter):
    def __init__(
        self,
        settings: Settings,
        subscription: Subscription,
        observers: Observers,
        autosave: Autosave | None,
    ) -> None:
        super().__init__()
        self._settings = settings
        self._subscription = subscription
        self._autosave = autosave
        self._notepad = Notepad()
        self._view = BoardView(self.screen, self._lock)
        self._timing = Timing(observers, self.screen.round_trip, self._attempt_and_redraw)
        host = Host(
            interval=lambda: settings.interval,
            is_observed=lambda: bool(observers.names),
            notes_from=self._notes_from,
            after_turn=self._after_turn,
            on_start_or_stop=self._timing.on_change,
            stop=self.stop,
        )
        self.autoplay = Autoplay(self.screen, self.presence, host)
        self._last_bot = chooser_for("expectimax")
        playing = Playing(subscription, self.autoplay, self._notepad)
        replaying = Replaying(subscription, self.autoplay)
        self._modes: dict[str, Playing | Replaying] = {
            "play": playing,
            "none": playing,
            "replay": replaying,
        }

    @property
    def mode(self) -> Playing | Replaying:
        return self._modes[self._settings.controls]

    @property
    def keys(self) -> Mapping[str, str]:
        return self.mode.keys

    # From the widget

    def open(self) -> None:
        self.apply_settings()
        self._subscription.claim()
        if self._autosave:
            self._autosave.join(self._on_saver_change)
        # A page's greeting waits for the running cell, which may already be making moves.
        self.wake()

    def apply_settings(self) -> None:
        settings = self._settings
        self._view.set_up(settings.width, settings.animate)
        self.screen.set_up(
            meanings=dict(self.keys), controls=settings.controls, disabled=settings.disabled
        )
        self.refresh()

    def leave_mode(self, controls: str) -> None:
        self.stop()  # or a bot would play on in a replay
        self._modes[controls].leave()
        self.refresh()

    def follow_the_game(self) -> None:
        """Hear of its changes, as the newest of its widgets."""
        if self.is_open:
            self._subscription.claim()
            self._subscription.start(self._on_change)

    def change_game(self, game: Game) -> None:
        self.autoplay.stop()
        with self._lock:
            self._subscription.end()
            self._subscription.game = game
            if self.is_open:
                self._subscription.start(self._on_change)
        self.refresh()
        self._timing.on_change()

    def press(self, names: tuple[str, ...]) -> None:
        super().press(names)
        if self._autosave:
            self._autosave.flush()

    def start(self) -> None:
        """Start what the controls offer: the replay, or else the last bot."""
        self.mode.start(self._last_bot)
        self.refresh()

    def start_bot(self, bot: Chooser) -> None:
        self._last_bot = bot
        self.autoplay.start(self._subscription.game, bot)
        self.refresh()

    def stop(self) -> None:
        try:
            self.autoplay.stop()
        finally:
            self.refresh()

    def close(self) -> None:
        super().close()
        self._subscription.end()
        self._attempt(self.mode.leave)
        if self._autosave:
            self._autosave.leave(self._on_saver_change)

    # From a page

    def _on_event(self, event: FromPage, message: dict[str, Any]) -> None:
        if event is FromPage.HELLO:
            self._view.greet(message["density"], message["still"])
        super()._on_event(event, message)
        # Fast keys leave no time to use pictures that are sent ahead.
        if event in (FromPage.HELLO, FromPage.KEYS) and not self._view.hurried:
            self._view.send_ahead()

    def _on_page_key(self, key: Key) -> None:
        self._view.key = key
        if not self._settings.disabled:
            with playing_a_key():
                super()._on_page_key(key)

    def _act(self, key: Key) -> None:
        """Stop Autoplay, as any key does, and then let the mode act."""
        was_playing = self.autoplay.running
        self.autoplay.stop()
        if self.mode.takes(key):  # it may have no meaning, or one of other controls
            self.mode.act(key, was_playing)

    # From the game, its saver and Autoplay

    def _on_change(self, _: Game) -> None:
        if self._awake:
            if not self._acting or threading.get_ident() not in self._acting:
                self._redraw.request()
        elif self._is_replaced():
            self._subscription.end()
            return
        self._timing.on_change()

    def _on_saver_change(self, joined: bool) -> None:
        """Another widget has opened the same file, or saving has begun or ceased to fail."""
        if joined and self._autosave:
            self._attempt(partial(self.change_game, self._autosave.game))
            if self._is_replaced():
                self._subscription.end()
        else:
            self.refresh()

    def _after_turn(self, notes: list[Note]) -> None:
        if notes:
            self._add_notes(notes)
        self._redraw.request()

    def _attempt_and_redraw(self, action: Task) -> None:
        self._attempt(action)
        self._redraw.request()

    def _is_replaced(self) -> bool:
        """Say whether this has left the page, and its game has a newer widget, as after a re-run.

        Only such a widget lets go of its game. Its observers would work for nobody.
        """
        if self._awake or not self.presence.was_shown:
            return False
        return not self._subscription.is_newest

    # To the pages

    def wake(self) -> None:
        super().wake()
        if self.is_open and not self._subscription.is_active:
            self._subscription.start(self._on_change)
            self._timing.catch_up()

    def _sleep(self) -> None:
        if self.autoplay.running:
            self._attempt(self.stop)
        with self._lock:
            super()._sleep()
            self._view.forget()
            if self._is_replaced():
                self._subscription.end()

    def _catch_up(self) -> None:
        self._timing.catch_up()
        super()._catch_up()
        if self._autosave:
            self._autosave.save_soon()

    def _add_notes(self, notes: list[Note]) -> None:
        self._notepad.add_notes(self._subscription.now, notes)

    def _status(self) -> Status:
        snapshot = snapshot_of(self._subscription.game)
        return Status(
            snapshot,
            self.mode.status(snapshot),
            remarks=self._notepad.remarks_on(snapshot.now),
            playing=self.autoplay.running,
            saving_note=self._autosave.note if self._autosave else "",
            stop_name=self.autoplay.stop_name,
            explains=self._settings.explain,
        )

    def _show(self) -> None:
        status = self._status()
        takes_moves = status.mode.takes_moves and not self._settings.disabled
        self._view.show(status, takes_moves and status.snapshot.follows_the_rules)

    def still(self) -> Picture:
        return self._status().picture()

    def text(self) -> str:
        return "\n".join([repr(self._subscription.game), *self._status().lines()])
