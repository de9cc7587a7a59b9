"""Two kinds of trait: one that checks its value, and one that is read afresh each time."""

import itertools
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from traitlets import All, Bunch, HasTraits, TraitError, TraitType

SLOW_SECONDS = 0.02  # a key that is held down repeats a little less often than this

_ranks = itertools.count()
_playing_a_key: set[int] = set()  # the threads that do so


class Setting(TraitType):  # type: ignore[type-arg]
    """A stored trait. `check(value, name)` gives the value to store, or raises."""

    def __init__(self, default: Any, check: Callable[[object, str], Any], help: str) -> None:
        super().__init__(default, help=help)
        self._check = check

    def validate(self, widget: HasTraits, value: object) -> Any:
        return self._check(value, str(self.name))


class LiveTrait(TraitType):  # type: ignore[type-arg]
    """A trait that stores nothing, like a property. So it is never out of date."""

    def __init__(
        self,
        read: Callable[[Any], Any],
        write: Callable[[Any, Any], object] | None = None,
        *,
        help: str,
    ) -> None:
        super().__init__(read_only=write is None, help=help)
        self._read = read
        self._write = write
        self.rank = next(_ranks)  # observers hear of the traits in the order of their definition

    def get(self, widget: HasTraits, cls: object = None) -> Any:
        return self._read(widget)

    def set(self, widget: HasTraits, value: Any) -> None:
        if self._write:
            self._write(widget, value)
        elif value != self._read(widget):  # hold_trait_notifications sets each trait to itself
            raise TraitError(f'The "{self.name}" trait is read-only.')


@contextmanager
def playing_a_key() -> Iterator[None]:
    """Mark the changes that a page's key makes. More keys may be waiting behind it."""
    _playing_a_key.add(threading.get_ident())
    try:
        yield
    finally:
        _playing_a_key.discard(threading.get_ident())


class Observers:
    """Tells those who observe a widget's live traits what has changed since they last heard."""

    def __init__(self, widget: HasTraits) -> None:
        self._widget = widget
        self._lock = threading.Lock()
        self._heard: dict[str, Any] = {}
        self.names: list[str] = []  # of the live traits that are observed
        self._are_slow = False

    def add(self, names: Any) -> None:
        """Take the names as `observe` does: one, several, or All."""
        if names is All or isinstance(names, str):
            names = [names]
        ranks = {}
        for name, trait in self._widget.traits().items():
            is_observed = name in names or All in names or name in self.names
            if is_observed and isinstance(trait, LiveTrait):
                ranks[name] = trait.rank
        self.names = sorted(ranks, key=ranks.__getitem__)

    def note_values(self) -> None:
        """Note the value of each trait that is newly observed, as the start of its first change."""
        for name in self.names:
            self._heard.setdefault(name, getattr(self._widget, name))

    def should_wait(self) -> bool:
        """Say whether to play the waiting keys first, and then tell of them as one change.

        With a slow observer after each key, the board would fall ever further behind.
        """
        return self._are_slow and threading.get_ident() in _playing_a_key

    def tell(self) -> None:
        """Tell of each trait that has changed, even if an observer of another one raises."""
        start = time.monotonic()
        first_error = None
        for name in self.names:
            try:
                self._tell_of(name)
            except Exception as error:
                first_error = first_error or error
        self._are_slow = time.monotonic() - start > SLOW_SECONDS
        if first_error:
            raise first_error

    def _tell_of(self, name: str) -> None:
        # The value is read only now, since an earlier observer may have changed the game again.
        with self._lock:
            new = getattr(self._widget, name)
            old = self._heard.get(name, new)
            self._heard[name] = new
        if new != old:
            change = Bunch(name=name, old=old, new=new, owner=self._widget, type="change")
            self._widget.notify_change(change)
