"""A bot that plays a game, or a replay of its moves, at a pace that can be watched."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..bots.choosers import Chooser
from ..model.game import Game, go_to_move, snapshot_of
from ..model.timeline import State
from .autosave import return_to_play
from .link import control_channel
from .link.presence import Presence
from .link.round_trip import RoundTrip
from .link.screen import Note, Screen
from .link.timers import Task, slow_work
from .outputs import output_widgets

LONGEST_SLEEP_SECONDS = 0.1  # so that a new interval counts at once


class Host(NamedTuple):
    """What Autoplay needs of its widget."""

    interval: Callable[[], int]  # the milliseconds between two moves
    is_observed: Callable[[], bool]
    notes_from: Callable[[Task], list[Note]]  # does a task, and catches its prints and errors
    after_turn: Callable[[list[Note]], None]
    on_start_or_stop: Task
    stop: Task  # what a key does that gets through while a cell runs


class Autoplay:
    """Starts and stops a widget's runs. There is one at a time."""

    def __init__(self, screen: Screen, presence: Presence, host: Host) -> None:
        self._screen = screen
        self._presence = presence
        self._host = host
        self._run: _Turns | None = None
        self.stop_name = ""  # under which a page can stop it while a cell runs

    @property
    def running(self) -> bool:
        run = self._run
        return run is not None and run.running

    def start(self, game: Game, bot: Chooser | None) -> None:
        """Let a bot play. With none, redo the moves that were undone."""
        if self._run:
            self._run.stop()
        if bot:
            return_to_play(game)
        host = self._host._replace(after_turn=self._after_turn)
        run = _Turns(game, bot, self._screen.round_trip, host)
        self._run = run
        if control_channel.connect(self._screen.canvas_id, self._host.stop):
            self.stop_name = self._screen.canvas_id
        self._presence.check_while(lambda: run.running)
        run.start()
        self._host.on_start_or_stop()

    def stop(self) -> None:
        run, self._run = self._run, None
        if run:
            run.stop()
            control_channel.disconnect(self._screen.canvas_id)
            self._host.on_start_or_stop()

    def _after_turn(self, notes: list[Note]) -> None:
        if not self.running:  # the run has ended by itself
            notes += self._host.notes_from(self.stop)
        self._host.after_turn(notes)


class _Turns:
    """One run. With no chooser it is a replay."""

    def __init__(
        self, game: Game, choose: Chooser | None, round_trip: RoundTrip, host: Host
    ) -> None:
        self._game = game
        self._round_trip = round_trip
        self._choose = choose
        self._host = host
        self._lock = threading.RLock()
        self._first: State | None = snapshot_of(game).now  # until the bot has moved on from it
        self._last_turn = time.monotonic()
        self._direction: str | None = None  # the bot's choice, unless it has failed to make one
        self.running = True

    def start(self) -> None:
        slow_work.later(0, self._wait)

    def stop(self) -> None:
        """End the run. No move is made once this has returned."""
        with self._lock:
            self.running = False

    def _wait(self) -> None:
        if not self.running:
            return
        seconds = self._last_turn + self._host.interval() / 1000 - time.monotonic()
        if seconds > 0:
            slow_work.later(min(seconds, LONGEST_SLEEP_SECONDS), self._wait)
            return
        self._last_turn = time.monotonic()
        seen = snapshot_of(self._game).now
        notes = self._host.notes_from(partial(self._think, seen))
        turn = partial(self._take_turn, seen, notes)
        # A round trip shows the kernel as busy, so it is made only for those who need it.
        if self._host.is_observed() or output_widgets():
            self._round_trip.soon(turn)
        else:
            turn()

    def _think(self, seen: State) -> None:
        self._direction = None
        if self._choose and not seen.over:
            self._direction = self._choose(seen)

    def _take_turn(self, seen: State, notes: list[Note]) -> None:
        """Move, and only then wait for the next turn. So a slow observer slows the pace."""
        if not self.running:
            return
        notes += self._host.notes_from(partial(self._move_or_end, seen))
        self._host.after_turn(notes)
        self.start()

    def _move_or_end(self, seen: State) -> None:
        with self._lock:
            goes_on = False
            try:
                goes_on = self.running and self._move(seen)
            finally:
                if not goes_on:
                    self.running = False

    def _move(self, seen: State) -> bool:
        """Make the next move, and say whether there will be another."""
        snapshot = snapshot_of(self._game)
        now = snapshot.now
        if self._choose is None:
            go_to_move(self._game, now.moves + 1, is_a_replay=True)
            after = snapshot_of(self._game)
            return after.now.moves < after.total_moves
        if self._direction is None:
            return False
        if now is not self._first and snapshot.before_replay:
            return False  # a replay has moved the game, and a move would drop those after it
        if now is not seen:  # a cell has moved meanwhile, so the bot must think again
            return True
        self._first = None
        move = self._game.move(self._direction)
        return bool(move) and not self._game.over
