"""How long a function has worked, however busy the machine is."""

import time
from typing import NamedTuple

# A busy machine may give us only one part in this many of its time. Beyond that, it is waiting.
BUSIEST = 100

# A browser has no threads, and so no thread_time.
_processor_time = getattr(time, "thread_time", time.process_time)


class Moment(NamedTuple):
    processor: float
    wall: float


class Span(NamedTuple):
    worked: float
    waited: float  # for something other than the processor


class Clock:
    """A clock that stands still inside `with clock:`, which is for imports and for our own work."""

    def __init__(self) -> None:
        self._pauses = 0
        self._stopped_at = Moment(0, 0)
        self._skipped = Moment(0, 0)

    def now(self) -> Moment:
        if self._pauses:
            return self._stopped_at
        return _real_time_less(self._skipped)

    def since(self, start: Moment) -> Span:
        now = self.now()
        worked = now.processor - start.processor
        passed = now.wall - start.wall
        return Span(worked, max(0, passed - BUSIEST * worked))

    def __enter__(self) -> None:
        self._stopped_at = self.now()
        self._pauses += 1

    def __exit__(self, *_: object) -> None:
        self._pauses -= 1
        self._skipped = _real_time_less(self._stopped_at)


def _real_time_less(moment: Moment) -> Moment:
    return Moment(_processor_time() - moment.processor, time.monotonic() - moment.wall)
