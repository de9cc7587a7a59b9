"""A bot that plays a game at a pace that can be watched."""

import threading
from collections.abc import Callable

from ..bots.choosing import Chooser
from ..model.game import Game, snapshot_of
from .timing import Task, Timer, cells, later

PACE_SECONDS = 0.22
ROLL_CALL_SECONDS = 1.0
MISSED_ROLL_CALLS = 3

_bots = Timer("widget2048 bots")  # a bot may think for long, and redraws must not wait for it


class Autoplay:
    """One run. `attempt` does a step and shows what it raises or prints."""

    def __init__(
        self, game: Game, choose: Chooser, attempt: Callable[[Task], None], ask_who_looks: Task
    ) -> None:
        self._game, self._choose = game, choose
        self._attempt, self._ask_who_looks = attempt, ask_who_looks
        self._lock = threading.RLock()
        self._unanswered = 0
        self._cells = cells()
        self.running = not game.over

    def start(self) -> None:
        _bots.later(PACE_SECONDS, self._tick)
        later(ROLL_CALL_SECONDS, self._roll_call)

    def stop(self) -> None:
        """No move is made once this has returned."""
        with self._lock:
            self.running = False

    def answered(self) -> None:
        self._unanswered = 0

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

    def _roll_call(self) -> None:
        """A closed tab says no goodbye. Ask only between cells, when an answer can get through."""
        if not self.running:
            return
        if self._cells.running:
            self._unanswered = 0
        elif self._unanswered >= MISSED_ROLL_CALLS:
            self._attempt(self.stop)
        else:
            self._unanswered += 1
            self._ask_who_looks()
        later(ROLL_CALL_SECONDS, self._roll_call)
