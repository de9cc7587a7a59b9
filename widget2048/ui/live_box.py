"""What makes a canvas safe to play in a notebook, for GameWidget and GameCanvas alike."""

import threading
from collections.abc import Mapping
from functools import partial
from typing import Any

import ipywidgets

from ..bots.choosers import BotError
from ..drawing.graphics import Picture
from ..drawing.png import Bundle, bundle
from ..drawing.sheet import with_heading
from ..guard import audit
from ..guard.problems import diagnose
from ..guard.streams import Printed
from ..model.own_slide import SlideError
from ..reading.moves import DIRECTIONS
from .keys import read_key
from .link.presence import Presence
from .link.screen import Key, Note, Screen, close_all, with_live_view
from .link.timers import Task, Throttle, kernel_state
from .outputs import keeping_stray_prints


class LiveBox(ipywidgets.Box):  # type: ignore[misc]
    """A canvas under a Screen. A subclass says what a key does, and what to show."""

    _open = False  # ipywidgets closes a widget even if its arguments were refused
    _ipython_display_ = None  # in ipywidgets 7 this would drop the PNG
    _if_closed = "Make a new one."
    _if_still = "This is only a picture. Run the cell to play."
    _keys: Mapping[str, str]

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._redraw = Throttle(self._refresh, interval=0.05, burst=5)
        self._awake = False
        self._acting: set[int] = set()  # threads that will redraw when their action is done
        self._ran_away_in = -1  # the view on show when a student's function last ran out its limit
        self._screen = Screen(self._on_event, self._on_page_key)
        self._presence = Presence(self._screen.ask_who_looks, self._wake, self._sleep)
        self._own_widgets = [self._screen]
        if not self.trait_has_value("layout"):  # one that was given may serve other widgets too
            self._own_widgets.append(self.layout)
        self.add_class("w2048")
        super().__init__([self.canvas, self._screen])
        self._open = True

    def _act(self, meaning: str) -> None:
        raise NotImplementedError

    def _show(self) -> None:
        raise NotImplementedError

    def _add_notes(self, notes: list[Note]) -> None:
        raise NotImplementedError

    def _still(self) -> Picture:
        raise NotImplementedError

    @property
    def canvas(self) -> Any:
        """The ipycanvas Canvas that is drawn on."""
        return self._screen.painter.canvas

    def press(self, *keys: str) -> None:
        """Press keys as a player would: "left", "ArrowLeft", "a" and so on."""
        self._require_open()
        for meaning in [read_key(key, self._keys) for key in keys]:
            self._attempt(partial(self._act, meaning))
            self._redraw.request()

    def close(self) -> None:
        """Remove every view."""
        if self._open:
            self._sleep()
            self._open = False
            close_all(*self._own_widgets)
        super().close()

    def _require_open(self) -> None:
        if not self._open:
            raise ValueError(f"This widget is closed. {self._if_closed}")

    def _on_event(self, message: dict[str, Any]) -> None:
        if message["event"] == "gone":
            self._presence.gone()
        else:
            self._presence.seen()

    def _on_page_key(self, key: Key) -> None:
        # Each key that waited behind an endless loop would only run it again.
        if key.meaning not in DIRECTIONS or key.seen > self._ran_away_in:
            self._attempt(partial(self._act, key.meaning))

    def _attempt(self, action: Task) -> None:
        """Do an action, and show its prints and errors as notes, since they reach no cell."""
        notes = self._notes_from(action)
        if notes:
            self._add_notes(notes)

    def _notes_from(self, action: Task) -> list[Note]:
        printed, notes = Printed(), []
        self._acting.add(threading.get_ident())
        try:
            with keeping_stray_prints(printed):
                action()
        except (SlideError, BotError) as error:
            notes.append(Note(str(error), code=True))
            if getattr(error, "ran_away", False):
                self._ran_away_in = self._screen.number
        except (Exception, SystemExit) as error:
            problem = diagnose(error)
            notes.append(Note(f"A callback {problem.describe()}", code=True))
        finally:
            self._acting.discard(threading.get_ident())
        for note in notes:
            audit.add_error(note.text)
        if printed.text:
            notes.append(Note(f"Printed:\n{printed.start(8)}", code=True))
        return notes

    def _wake(self) -> None:
        with self._lock:
            self._awake = self._open
            if self._awake:
                kernel_state().after_each.add(self._catch_up)
            self._refresh()

    def _sleep(self) -> None:
        """Free the browser's memory while no page shows the widget."""
        with self._lock:
            self._awake = False
            kernel_state().after_each.discard(self._catch_up)
            self._screen.painter.resize(1, 1)
            self._screen.forget()

    def _catch_up(self) -> None:
        """Redraw after a cell. An Interrupt may have come between a change and its drawing."""
        self._refresh()

    def _refresh(self) -> None:
        with self._lock:
            if self._awake:
                self._show()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        self._presence.seen()
        still = bundle(repr(self), with_heading(self._still(), self._if_still))
        return with_live_view(self, still, self._screen)
