"""`watch`: record a call, and show it."""

from collections.abc import Callable
from typing import Any

from ...values.jupyter import ipython_shell
from .magic import add_magic
from .recording.recorder import trace
from .showing.stepper import Stepper


def watch(fn: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Stepper:
    """Run a function, and step through it line by line, forwards and back.

    It shows the lists with an arrow for each index, the cells that each line reads and writes, and
    the tree of calls. After an error or an endless loop, the steps up to there remain. To step
    through a whole cell, write `%%watch` as its first line.

    Args:
        fn: The function to run. Give its name, with no brackets after it.
        *arguments: What to call it with. It gets copies, but for any that it can also reach
            through a global variable.
        **keywords: More arguments for it, by name.

    Returns:
        A stepper, which a cell shows. Click it, and the arrow keys step. Its `close()` removes it.

    Raises:
        TypeError: `fn` is not a function.

    Examples:
        >>> def reverse(row):
        ...     backwards = row[::-1]
        ...     return backwards
        >>> watch(reverse, [2, 0, 4])
        reverse([2, 0, 4]) returned [4, 0, 2]
          row: [2, 0, 4]
          backwards: [4, 0, 2]
    """
    return Stepper(trace(fn, arguments, keywords))


# `from widget2048 import watch` is all that a notebook needs for the magic too.
_shell = ipython_shell()
if _shell:
    add_magic(_shell)
