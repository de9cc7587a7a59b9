"""A bot that plays a game at a pace that can be watched."""

import threading
from collections.abc import Callable

from ..bots.choosers import Chooser
from ..model.game import Game, snapshot_of
from .link.timers import Task, Timer

PACE_SECONDS = 0.22

_bots = Timer("widget2048 bots")  # a bot may think for long, and redraws must not wait for it


class Autoplay:
    """One run. `attempt` does a step and shows what it raises or prints."""

    def __init__(self, game: Game, choose: Chooser, attempt: Callable[[Task], None]) -> None:
        self._game = game
        self._choose = choose
        self._attempt = attempt
        self._lock = threading.RLock()
        self.running = not game.over

    def start(self) -> None:
        _bots.later(PACE_SECONDS, self._tick)

    def stop(self) -> None:
        """Stop the bot. No move is made once this has returned."""
        with self._lock:
            self.running = False

    def _tick(self) -> None:
        if self.running:
            self._attempt(self._step)
        if self.running:
            _bots.later(PACE_SECONDS, self._tick)

    def _step(self) -> None:
        going = False
        try:
            seen = snapshot_of(self._game).now
            if not seen.over:
                direction = self._choose(seen)
                with self._lock:
                    stale = snapshot_of(self._game).now is not seen  # a cell has moved meanwhile
                    going = self.running and (stale or bool(self._game.move(direction)))
        finally:
            if not going or self._game.over:
                self.stop()
