"""The lines and the seconds that a function may use."""

from .clock import Clock
from .mishaps import Mishap

WAITING_SECONDS = 15  # for one call, while it waits for something other than the processor


class Budget:
    def __init__(self, steps: int, reserve: int, seconds: float, total_seconds: float) -> None:
        self.steps, self.reserve = steps, reserve
        self.seconds, self.total_seconds = seconds, total_seconds
        self.clock = Clock()
        self.left = steps + reserve  # the lines that this call may still run
        self.too_slow = False  # a call ran out of seconds before it ran out of lines
        self._earlier_lines = self.lines_in_call = 0
        self.seconds_in_call = 0.0
        self.begin_session()
        self.begin_call()

    def begin_session(self) -> None:
        self._session_start, self._slept_in_session = self.clock.now(), 0.0

    def begin_call(self) -> None:
        self.left = self.steps + self.reserve
        self._call_start, self._slept_in_call = self.clock.now(), 0.0

    def end_call(self) -> None:
        self.lines_in_call = self.steps + self.reserve - self.left
        self.seconds_in_call = self.clock.since(self._call_start)[0]
        self._earlier_lines += self.lines_in_call
        self.reserve = max(0, min(self.reserve, self.left))

    @property
    def lines_run(self) -> int:
        return self._earlier_lines + self.steps + self.reserve - self.left

    def may_sleep(self, seconds: float) -> bool:
        """Sleep counts as what was asked for, so it adds up alike on every machine."""
        self._slept_in_call += seconds
        self._slept_in_session += seconds
        return self._slept_in_call <= self.seconds and self._slept_in_session <= self.total_seconds

    def call_overtime(self) -> float:
        """The seconds by which this call is over its limit, or a negative number."""
        worked, waited = self.clock.since(self._call_start)
        return max(worked - self.seconds, waited - WAITING_SECONDS)

    def session_is_over(self) -> bool:
        return sum(self.clock.since(self._session_start)) > self.total_seconds

    def is_spent(self, mishap: Mishap | None) -> bool:
        """Whether more calls after this mishap would cost too much time or memory."""
        return self.too_slow or (mishap is not None and mishap.kind in ("memory", "sleep", "slow"))
