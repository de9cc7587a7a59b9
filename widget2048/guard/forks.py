"""Rid a forked child of all that the guard has set up, as when a student uses a pool of processes.

The child begins as a copy of this process, in the middle of the guard's `with` blocks. It never
comes to their ends by itself.
"""

import os
import threading
from collections.abc import Callable

from ..values.chance import seeds_for_games

# For changes that all threads share. A fork waits for it, so no child finds one half made.
lock = threading.Lock()

# For each block that is in force, the function that ends it. The innermost is last.
to_end: list[Callable[[], object]] = []


def _begin_as_a_child() -> None:
    lock.release()
    seeds_for_games.clear()
    for end in reversed(to_end.copy()):
        end()


if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(
        before=lock.acquire, after_in_parent=lock.release, after_in_child=_begin_as_a_child
    )
