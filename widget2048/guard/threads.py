"""Whether this Python can start a thread. The one in a browser cannot."""

import threading
from functools import cache


@cache
def has_threads() -> bool:
    try:
        threading.Thread().start()
    except RuntimeError:
        return False
    return True
