"""Room on Python's stack for the guard, which must not take any from the student's recursion."""

import functools
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

ROOM = 100  # kept free for the trace functions and the observer
GUARDS_FRAMES = 30  # between a cell and the function that it gives us

_DEEP_TUPLE: Any = functools.reduce(lambda inner, _: (inner,), range(ROOM), tuple[Any]())
_lock = threading.Lock()
_users = 0


@contextmanager
def more_stack() -> Iterator[None]:
    """The limit is one for all threads, so the first to come raises it and the last lowers it."""
    global _users
    with _lock:
        _users += 1
        if _users == 1:
            sys.setrecursionlimit(sys.getrecursionlimit() + ROOM + GUARDS_FRAMES)
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                sys.setrecursionlimit(sys.getrecursionlimit() - ROOM - GUARDS_FRAMES)


def is_nearly_full() -> bool:
    """Python limits the depth of its own calls and of calls in C, so this tries both."""
    try:
        isinstance(None, _DEEP_TUPLE)
        sys._getframe(sys.getrecursionlimit() - ROOM)
    except RecursionError:
        return True
    except ValueError:  # there is no frame that far back
        return False
    return True
