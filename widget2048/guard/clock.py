"""How long a function has worked, however busy the machine is."""

import time
from typing import NamedTuple

# A busy machine may give us only one part in this many of its time. Beyond that, it is waiting.
BUSIEST = 100

_processor_time = getattr(time, "thread_time", time.process_time)


class Moment(NamedTuple):
    processor: float
    wall: float


class Clock:
    """It stands still inside `with clock:`, which is for imports and for our own work."""

    def __init__(self) -> None:
        self._pauses = 0
        self._stopped_at = self._skipped = Moment(0, 0)

    def now(self) -> Moment:
        if self._pauses:
            return self._stopped_at
        processor, wall = self._skipped
        return Moment(_processor_time() - processor, time.monotonic() - wall)

    def since(self, start: Moment) -> tuple[float, float]:
        """The seconds of work, and the seconds of waiting for something else."""
        now = self.now()
        worked = now.processor - start.processor
        return worked, max(0, now.wall - start.wall - BUSIEST * worked)

    def __enter__(self) -> None:
        self._stopped_at = self.now()
        self._pauses += 1

    def __exit__(self, *_: object) -> None:
        self._pauses -= 1
        processor, wall = self._stopped_at
        self._skipped = Moment(_processor_time() - processor, time.monotonic() - wall)
