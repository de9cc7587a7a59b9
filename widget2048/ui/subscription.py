"""A widget's hold on its game."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from ..model.game import Game, snapshot_of
from ..model.timeline import State

# For each game, the id of the subscription that claimed it last.
_newest: WeakKeyDictionary[Game, int] = WeakKeyDictionary()


class Subscription:
    """The game on show, and whether the widget hears of its changes."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._unsubscribe: Callable[[], None] | None = None
        self._old_news = self.now  # it was there at the start, or has been answered

    @property
    def now(self) -> State:
        return snapshot_of(self.game).now

    @property
    def is_active(self) -> bool:
        return self._unsubscribe is not None

    def start(self, on_change: Callable[[Game], None]) -> None:
        if not self._unsubscribe:
            self.forget_the_win()
            self._unsubscribe = self.game.subscribe(on_change)

    def end(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self._unsubscribe = None

    def claim(self) -> None:
        """Count as the newest of this game's subscriptions."""
        _newest[self.game] = id(self)

    @property
    def is_newest(self) -> bool:
        return _newest.get(self.game) == id(self)

    def saw_the_win(self) -> bool:
        """Say whether the last change was a move that won the game. A redo does not count."""
        snapshot = snapshot_of(self.game)
        now = snapshot.now
        if now is self._old_news or not snapshot.just_moved or now.previous is None:
            return False
        return now.won and not now.previous.won

    def forget_the_win(self) -> None:
        self._old_news = self.now
