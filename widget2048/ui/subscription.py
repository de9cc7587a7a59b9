"""A widget's hold on its game."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from ..model.game import Game, position_of
from .link.timers import Task

# For each game, the id of the subscription that claimed it last.
_newest: WeakKeyDictionary[Game, int] = WeakKeyDictionary()


class Subscription:
    """Calls `on_change` after each change to a game, between `start` and `end`."""

    def __init__(self, game: Game, on_change: Task) -> None:
        self.game = game
        self._on_change = on_change
        self._unsubscribe: Callable[[], None] | None = None
        self._before = self._after = position_of(game)  # of the last change that it saw

    @property
    def is_active(self) -> bool:
        return self._unsubscribe is not None

    def start(self) -> None:
        if not self._unsubscribe:
            self._before = self._after = position_of(self.game)
            self._unsubscribe = self.game.subscribe(self._hear)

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
        earlier, undone = self._before
        now, _ = position_of(self.game)
        if now.previous is not earlier or now.last_move is None:
            return False
        if undone and undone.state is now:
            return False
        return now.won and not earlier.won

    def forget_the_win(self) -> None:
        self._before = self._after

    def _hear(self, game: Game) -> None:
        position = position_of(game)
        if position[0] is not self._after[0]:  # a subscriber that moves makes us hear twice
            self._before = self._after
            self._after = position
        self._on_change()
