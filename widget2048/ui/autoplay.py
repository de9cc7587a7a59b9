"""A bot that plays a game at a pace that can be watched, on a timer thread."""

import threading
from collections.abc import Callable

from ..bots.choosing import Chooser
from ..model.game import Game, snapshot_of
from .timing import later, later_when_idle

PACE_SECONDS = 0.22
ROLL_CALL_SECONDS = 1.0
MISSED_ROLL_CALLS = 3


class Autoplay:
    """One run. `attempt` does a step and shows what it raises or prints."""

    def __init__(
        self,
        game: Game,
        choose: Chooser,
        attempt: Callable[[Callable[[], object]], None],
        ask_who_looks: Callable[[], None],
    ) -> None:
        self._game, self._choose = game, choose
        self._attempt, self._ask_who_looks = attempt, ask_who_looks
        self._lock = threading.RLock()
        self._unanswered = 0
        self.running = not game.over

    def start(self) -> None:
        later(PACE_SECONDS, self._tick)
        later_when_idle(ROLL_CALL_SECONDS, self._roll_call)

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
            later(PACE_SECONDS, self._tick)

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
        if self._unanswered >= MISSED_ROLL_CALLS:
            self._attempt(self.stop)
            return
        self._unanswered += 1
        self._ask_who_looks()
        later_when_idle(ROLL_CALL_SECONDS, self._roll_call)
