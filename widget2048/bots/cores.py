"""Share work out among the processor's cores."""

import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")

# For each core. loky queues no more at once, and fails if it is ended while others wait for that.
PARTS_AHEAD = 2
TICK_SECONDS = 0.1


def usable_cores() -> int:
    """A browser cannot start processes, and nor can the worker of a `multiprocessing.Pool`."""
    if sys.platform == "emscripten":
        return 1
    from multiprocessing import current_process

    from joblib import cpu_count

    return 1 if current_process().daemon else int(cpu_count())


def on_all_cores(
    work: Callable[[Part], Result],
    parts: Iterator[Part],
    keep: Callable[[Result], None],
    tick: Callable[[], object],
) -> None:
    """Hand each part's result to `keep`, in order. No process is left, even after an Interrupt."""
    from joblib.externals.loky import ProcessPoolExecutor

    cores = usable_cores()
    # Jupyter sends an Interrupt to the workers too, and each would print a traceback.
    ignore = signal.SIGINT, signal.SIG_IGN
    pool = ProcessPoolExecutor(cores, initializer=signal.signal, initargs=ignore)
    waiting: deque[Future[Result]] = deque()
    try:
        while True:
            unfinished = [future for future in waiting if not future.done()]
            for part in islice(parts, PARTS_AHEAD * cores - len(unfinished)):
                unfinished.append(pool.submit(work, part))
                waiting.append(unfinished[-1])
            if not waiting:
                return
            wait(unfinished, TICK_SECONDS, FIRST_COMPLETED)
            tick()
            while waiting and waiting[0].done():
                keep(waiting.popleft().result())
    finally:
        pool.shutdown(kill_workers=True)
