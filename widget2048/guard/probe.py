"""A probe looks on while a student's code runs."""

from contextlib import AbstractContextManager
from typing import Protocol

from .tracer import Follower


class Probe(Protocol):
    """`forbid`'s lookout, `watch`'s recorder and `cost`'s meter are probes."""

    # A probe that counts the steps spends the follower's budget itself. The code then runs with no
    # trace function, which is several times faster.
    counts_the_steps: bool

    def attached(self, follower: Follower) -> AbstractContextManager[object]:
        """Give a `with` block in which the probe hears of the code, as the follower's observer or
        through twins of the student's functions.
        """
