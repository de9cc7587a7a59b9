"""Room on Python's stack for the guard, which must not take any from the student's recursion."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .forks import lock

ROOM = 100  # kept free for the trace functions and the observer
GUARDS_FRAMES = 30  # between a cell and the function that it gives us

# isinstance goes into a tuple of tuples by calling itself in C, so this one takes ROOM such calls.
_DEEP_TUPLE: Any = ()
for _ in range(ROOM):
    _DEEP_TUPLE = (_DEEP_TUPLE,)

_users = 0


@contextmanager
def more_stack() -> Iterator[None]:
    """Raise the recursion limit. All threads share it, so only the last to leave lowers it."""
    global _users
    with lock:
        _users += 1
        if _users == 1:
            sys.setrecursionlimit(sys.getrecursionlimit() + ROOM + GUARDS_FRAMES)
    try:
        yield
    finally:
        with lock:
            _users -= 1
            if _users == 0:
                sys.setrecursionlimit(sys.getrecursionlimit() - ROOM - GUARDS_FRAMES)


def is_nearly_full() -> bool:
    """Say whether fewer than ROOM calls still fit, in C or in Python. Each has its own limit."""
    try:
        isinstance(None, _DEEP_TUPLE)
        sys._getframe(sys.getrecursionlimit() - ROOM)
    except RecursionError:
        return True
    except ValueError:  # there is no frame that far back
        return False
    return True
