"""Keys in, views out, and errors as notes: for GameWidget and GameCanvas alike."""

import threading
from collections.abc import Mapping
from functools import partial
from typing import Any

from ..bots.guarded import BotError
from ..drawing.graphics import Picture
from ..guard import audit
from ..guard.problems import diagnose
from ..guard.streams import Printed
from ..model.own_slide import SlideError
from ..reading.moves import DIRECTIONS
from .keys import read_key
from .link.messages import FromPage
from .link.presence import Presence
from .link.screen import Key, Note, Screen
from .link.timers import Task, Throttle, kernel_state
from .outputs import keeping_stray_prints


class Presenter:
    """Keeps a Screen up to date. A subclass says what a key does, and what to show."""

    def __init__(self) -> None:
        self.is_open = True
        self.screen = Screen(self._on_event, self._on_page_key)
        self.presence = Presence(self.screen.ask_who_looks, self.wake, self._sleep)
        self._lock = threading.RLock()
        self._redraw = Throttle(self.refresh, interval=0.05, burst=5)
        self._awake = False
        self._acting: set[int] = set()  # threads that will redraw when their action is done
        self._ran_away_in = -1  # the view on show when a student's function last ran out its limit

    @property
    def keys(self) -> Mapping[str, str]:
        """The meaning of each key."""
        raise NotImplementedError

    def still(self) -> Picture:
        """Give the picture for a cell's output."""
        raise NotImplementedError

    def text(self) -> str:
        """Give the text for a cell's output."""
        raise NotImplementedError

    def _act(self, key: Key) -> None:
        raise NotImplementedError

    def _show(self) -> None:
        raise NotImplementedError

    def _add_notes(self, notes: list[Note]) -> None:
        raise NotImplementedError

    # From a cell

    def press(self, names: tuple[str, ...]) -> None:
        meanings = [read_key(name, self.keys) for name in names]
        for meaning in meanings:
            self._attempt(partial(self._act, Key(meaning)))
            self._redraw.request()

    def on_display(self) -> None:
        self.presence.seen()

    def close(self) -> None:
        self._sleep()
        self.is_open = False
        self.screen.close()

    # From a page

    def _on_event(self, event: FromPage, message: dict[str, Any]) -> None:
        if event is FromPage.GONE:
            self.presence.gone()
        else:
            self.presence.seen()

    def _on_page_key(self, key: Key) -> None:
        # Each key that waited behind an endless loop would only run it again.
        if key.meaning not in DIRECTIONS or key.seen > self._ran_away_in:
            self._attempt(partial(self._act, key))

    # Errors and prints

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
                self._ran_away_in = self.screen.number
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

    # To the pages

    def wake(self) -> None:
        with self._lock:
            self._awake = self.is_open
            if self._awake:
                kernel_state().after_each.add(self._catch_up)
            self.refresh()

    def _sleep(self) -> None:
        """Free the browser's memory while no page shows the widget."""
        with self._lock:
            self._awake = False
            kernel_state().after_each.discard(self._catch_up)
            self.screen.painter.resize(1, 1)
            self.screen.forget()

    def _catch_up(self) -> None:
        """Redraw after a cell. An Interrupt may have come between a change and its drawing."""
        self.refresh()

    def refresh(self) -> None:
        with self._lock:
            if self._awake:
                self._show()
