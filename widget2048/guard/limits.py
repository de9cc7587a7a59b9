"""What a call may take, and what it has taken, however busy the machine is."""

import time
from math import inf
from typing import NamedTuple

# A busy machine may give us only one part in this many of its time. Beyond that, it is waiting.
BUSIEST = 100

# A browser has no threads, and so no thread_time.
_processor_time = getattr(time, "thread_time", time.process_time)


class Times(NamedTuple):
    processor: float
    wall: float


class Span(NamedTuple):
    worked: float
    waited: float  # for something other than the processor


class Clock:
    """A clock that stands still inside `with clock:`, which is for imports and for our own work."""

    def __init__(self) -> None:
        self._pauses = 0
        self._stopped_at = Times(0, 0)
        self._skipped = Times(0, 0)

    def now(self) -> Times:
        if self._pauses:
            return self._stopped_at
        return _real_time_less(self._skipped)

    def since(self, start: Times) -> Span:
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


def _real_time_less(moment: Times) -> Times:
    return Times(_processor_time() - moment.processor, time.monotonic() - moment.wall)


WAITING_SECONDS = 15  # for one call, while it waits for something other than the processor


class Limits(NamedTuple):
    """Lines end a loop at the same place on every machine. Seconds are for lines that are slow.

    Seconds are those of the processor. Sleep may take the same number again.
    """

    lines: int
    seconds: float = 3
    session_seconds: float = inf  # for this call and all those before it
    spare_bytes: int = 0  # of memory, beyond the usual


class Budget:
    """Keeps count for the calls of one session."""

    def __init__(self) -> None:
        self.clock = Clock()
        self._session_start = self.clock.now()
        self._slept_in_session = 0.0
        self._earlier_lines = 0
        self.seconds = 0.0  # of the last call, once it has ended
        self.begin_call(Limits(0))

    def begin_call(self, limits: Limits) -> None:
        self.limits = limits
        self.left = limits.lines
        self.was_slow = False
        self._call_start = self.clock.now()
        self._slept_in_call = 0.0

    def end_call(self) -> None:
        self.seconds = self.clock.since(self._call_start).worked
        self._earlier_lines += self.lines

    def cut_short(self) -> None:
        """Leave this call no more lines, since its seconds have run out."""
        self.was_slow = True
        self.limits = self.limits._replace(lines=self.lines - 1)
        self.left = -1

    @property
    def lines(self) -> int:
        """The lines that this call has taken."""
        return self.limits.lines - self.left

    @property
    def lines_in_session(self) -> int:
        return self._earlier_lines + self.lines

    def may_sleep(self, seconds: float) -> bool:
        """Say whether a sleep fits. It counts as what was asked for, alike on every machine."""
        self._slept_in_call += seconds
        self._slept_in_session += seconds
        fits_the_call = self._slept_in_call <= self.limits.seconds
        return fits_the_call and self._slept_in_session <= self.limits.session_seconds

    def overtime(self) -> float:
        """Give the seconds by which this call is over its limit, or a negative number."""
        worked, waited = self.clock.since(self._call_start)
        return max(worked - self.limits.seconds, waited - WAITING_SECONDS)

    def session_is_over(self) -> bool:
        worked, waited = self.clock.since(self._session_start)
        return worked + waited > self.limits.session_seconds
