"""Call a student's function within limits."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import Any

from .budget import Budget
from .follower import Follower, Observer
from .functions import unwrapped
from .interrupts import Changes, interrupt_heard, interruptible
from .mishaps import Mishap, describe
from .seeds import Seeded
from .stack import more_stack
from .streams import Printed, printing_to, refusing_input, sleeping_with

Then = Callable[[Any], Any] | None


class Guard:
    """Calls `fn`. Each call may run `steps` lines, and all calls share `reserve` more.

    `seconds` ends a call whose lines are slow, and `total_seconds` ends a session of calls.
    """

    def __init__(
        self,
        fn: Callable[..., Any],
        steps: int,
        reserve: int = 0,
        *,
        seconds: float = 3,
        total_seconds: float = inf,
        observer: Observer | None = None,
    ) -> None:
        self.fn = fn
        self.budget = Budget(steps, reserve, seconds, total_seconds)
        self.follower = Follower(fn, self.budget, observer)
        self._in_session = False

    def session(self, printed: Printed | None = None, seed: int | None = None) -> Changes:
        """A `with` block around many calls. It can catch their prints, and seed `random`."""
        variables = getattr(unwrapped(self.fn), "__globals__", {})
        changes = [more_stack(), refusing_input(), sleeping_with(self.follower.sleep, variables)]
        if printed is not None:
            changes.append(printing_to(printed))
        if seed is not None:
            changes.append(seeded := Seeded(seed))
            self.follower.after_import = seeded.seed_numpy
        return Changes(*changes, self._opened())

    @contextmanager
    def _opened(self) -> Iterator[None]:
        self._in_session = True
        self.budget.begin_session()
        try:
            yield
        finally:
            self._in_session, self.follower.after_import = False, None

    def call(self, *args: object, then: Then = None) -> tuple[Any, Mishap | None]:
        """What the function returned, or what went wrong. Only KeyboardInterrupt gets through.

        `then` gets the result under the same guard, since a generator does its work only there.
        """
        if not self._in_session:
            with self.session():
                return self.call(*args, then=then)
        follower = self.follower
        ((value, error),) = self._followed(args, then)
        error = follower.stopped or error  # the function may have caught it, and carried on
        if isinstance(error, KeyboardInterrupt):
            raise error
        if interrupt_heard():
            raise KeyboardInterrupt
        if error is not None:
            return None, describe(error, follower.is_students)
        return value, None

    def _followed(
        self, args: tuple[object, ...], then: Then
    ) -> Iterator[tuple[Any, BaseException | None]]:
        """A generator, since each has its own "exception being handled". Stopping a function in
        an `except` block can leave that set, and it would then turn up in every later traceback.
        """
        value, error, earlier = None, None, sys.gettrace()
        self.follower.begin()
        try:
            sys.settrace(self.follower.enter)
            value = interruptible(self.fn, *args)
            if then:
                value = interruptible(then, value)
        except BaseException as raised:
            error = raised
        finally:
            self.follower.active = False
            sys.settrace(earlier)
            self.budget.end_call()
        yield value, error
