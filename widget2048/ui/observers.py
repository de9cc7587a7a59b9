"""Telling the observers of a widget's live traits what has changed, and when to do so.

They hear of a change at once, on the thread that made it. There are two exceptions.

1. A change on one of our own threads, as under Autoplay, waits until the kernel is between cells.
   An observer that ran beside a cell would share pyplot's current figure and the prints with it.
2. Slow observers wait for the keys that are on their way, or the board would fall ever further
   behind.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from traitlets import All, Bunch, HasTraits

from .link.round_trip import RoundTrip
from .link.timers import Task, is_on_a_timer
from .traits import LiveTrait

SLOW_SECONDS = 0.02  # a key that is held down repeats a little less often than this

_playing_a_key: set[int] = set()  # the threads that do so


@contextmanager
def playing_a_key() -> Iterator[None]:
    """Mark the changes that a page's key makes. More keys may be waiting behind it."""
    _playing_a_key.add(threading.get_ident())
    try:
        yield
    finally:
        _playing_a_key.discard(threading.get_ident())


class Observers:
    """What is observed, and what its observers have last heard."""

    def __init__(self, widget: HasTraits) -> None:
        self._widget = widget
        self._lock = threading.Lock()
        self._heard: dict[str, Any] = {}
        self.names: list[str] = []  # of the live traits that are observed
        self.are_slow = False

    def add(self, names: Any) -> None:
        """Take the names as `observe` does: one, several, or All."""
        if names is All or isinstance(names, str):
            names = [names]
        for name, trait in self._widget.traits().items():
            is_new = (name in names or All in names) and name not in self.names
            if is_new and isinstance(trait, LiveTrait):
                self.names = sorted([*self.names, name])

    def note_values(self) -> None:
        """Note the value of each trait that is newly observed, as the start of its first change."""
        for name in self.names:
            self._heard.setdefault(name, getattr(self._widget, name))

    def tell(self) -> None:
        """Tell of each trait that has changed, even if an observer of another one raises."""
        start = time.monotonic()
        first_error = None
        for name in sorted(self.names, key=self._turn_of):
            try:
                self._tell_of(name)
            except Exception as error:
                first_error = first_error or error
        self.are_slow = time.monotonic() - start > SLOW_SECONDS
        if first_error:
            raise first_error

    def _turn_of(self, name: str) -> int:
        """Put a growing `total_moves` first, and a shrinking one last.

        A linked slider's value then never passes its maximum. It would clamp it, and set that move.
        """
        if name != "total_moves":
            return 1
        if getattr(self._widget, name) > self._heard.get(name, 0):
            return 0
        return 2

    def _tell_of(self, name: str) -> None:
        # The value is read only now, since an earlier observer may have changed the game again.
        with self._lock:
            new = getattr(self._widget, name)
            old = self._heard.get(name, new)
            self._heard[name] = new
        if new != old:
            change = Bunch(name=name, old=old, new=new, owner=self._widget, type="change")
            self._widget.notify_change(change)


class Timing:
    """Chooses the moment to tell. `attempt` does a task whose errors can reach no cell."""

    def __init__(
        self, observers: Observers, round_trip: RoundTrip, attempt: Callable[[Task], None]
    ) -> None:
        self._observers = observers
        self._round_trip = round_trip
        self._attempt = attempt
        self._will_tell = False

    def on_change(self) -> None:
        if not self._observers.names:
            return
        more_keys_may_wait = threading.get_ident() in _playing_a_key
        if not is_on_a_timer() and not (self._observers.are_slow and more_keys_may_wait):
            self._observers.tell()
        elif not self._will_tell:
            self._will_tell = True
            self._round_trip.between_cells(self._tell_late)

    def catch_up(self) -> None:
        """Tell of what has changed unheard, as during an Interrupt or a sleep."""
        # If the page is about to call back, wait: this cell may be another page's, and so would
        # the observers' outputs.
        if self._observers.names and not self._will_tell:
            self._attempt(self._observers.tell)

    def _tell_late(self) -> None:
        self._will_tell = False
        self._attempt(self._observers.tell)
