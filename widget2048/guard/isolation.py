"""Everything that running a student's code changes in this process. All of it is put back."""

import itertools
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from ..values.chance import seeds_for_games
from .functions import globals_of
from .interrupts import TemporaryChanges, interruptible
from .stack import more_stack
from .streams import printing_to, refusing_input, sleeping_with
from .tracer import Probe, Tracer

Then = Callable[[Any], Any]


def isolation(
    fn: object, tracer: Tracer, probe: Probe | None, seed: int | None, quiet: bool
) -> TemporaryChanges:
    """Give the changes that last for a whole session, as one `with` block.

    It also takes over the handler of SIGINT, so that no Interrupt leaves them half made.
    """
    changes: list[AbstractContextManager[object]] = [
        more_stack(),  # the recursion limit
        refusing_input(),  # input() and sys.stdin
        sleeping_with(tracer.sleep, globals_of(fn)),  # time.sleep
    ]
    if quiet:
        changes.append(printing_to(tracer.printed))  # sys.stdout and sys.stderr
    if seed is not None:
        seeded = Seeded(seed)  # random, numpy.random, and games with no seed
        tracer.after_import = seeded.seed_numpy
        changes.append(seeded)
    if probe:
        changes.append(probe.attached(tracer))  # the code of the student's functions, for twins
    changes.append(_putting_the_tracing_back(tracer))
    return TemporaryChanges(*changes)


@contextmanager
def _putting_the_tracing_back(tracer: Tracer) -> Iterator[None]:
    """Each traced call does so too. This is for a forked child, and for a probe that counts."""
    earlier = sys.gettrace()
    try:
        yield
    finally:
        tracer.is_running = False
        sys.settrace(earlier)


def call_traced(
    fn: Callable[..., Any],
    arguments: Sequence[object],
    then: Then | None,
    tracer: Tracer,
    is_traced: bool,
) -> Iterator[tuple[Any, BaseException | None]]:
    """Make the change that lasts for one call, the trace function. Yield the value or the error.

    This is a generator because each generator has its own "exception being handled". Stopping a
    function inside an `except` block can leave that set, and every later traceback would show it.
    """
    value = None
    error = None
    earlier = sys.gettrace()
    try:
        sys.settrace(tracer.enter if is_traced else None)
        value = interruptible(fn, *arguments)
        if then:
            value = interruptible(then, value)
    except BaseException as raised:
        error = raised
    finally:
        tracer.is_running = False  # first, or the tracer would start the tracing again
        sys.settrace(earlier)
        tracer.budget.end_call()
    yield value, error


class Seeded:
    """A `with` block in which `random`, `numpy.random` and unseeded games start from a seed."""

    def __init__(self, seed: int) -> None:
        self._seed = seed % 2**32
        self._numpy_state: Any = None

    def __enter__(self) -> None:
        self._state = random.getstate()
        self.restart(self._seed)
        self.seed_numpy()

    def restart(self, seed: int) -> None:
        """Start again from another seed, inside the block."""
        self._seed = seed % 2**32
        random.seed(self._seed)
        seeds_for_games[self] = itertools.count(self._seed + 1)
        if self._numpy_state is not None:
            sys.modules["numpy.random"].seed(self._seed)

    def seed_numpy(self) -> None:
        """Seed NumPy if it is loaded. Call this after each import, which may be its own."""
        generator = sys.modules.get("numpy.random")
        is_loaded = generator is not None and hasattr(generator, "get_state")  # and not half so
        if generator and is_loaded and self._numpy_state is None:
            self._numpy_state = generator.get_state()
            generator.seed(self._seed)

    def __exit__(self, *_: object) -> None:
        if self not in seeds_for_games:  # a forked child goes on with the numbers that it has
            return
        del seeds_for_games[self]
        random.setstate(self._state)
        if self._numpy_state is not None:
            sys.modules["numpy.random"].set_state(self._numpy_state)
