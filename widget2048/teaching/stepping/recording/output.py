"""What a watched cell prints and displays goes to the notebook as usual, up to a limit.

The loop that a student watches may be endless, and its output would bury the stepper.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from ....guard.streams import Printed
from ....values.jupyter import ipython_shell

MAX_LINES = 1000
MAX_CHARACTERS = 100_000
MAX_DISPLAYS = 100


@contextmanager
def limiting_output(copy: Printed) -> Iterator[None]:
    """Keep the limits for the length of a `with` block. `copy` also gets what goes to stdout."""
    allowance = _Allowance(sys.stdout.write)
    publisher = ipython_shell().display_pub

    def print_and_copy(write: Callable[[str], object], text: str) -> int:
        copy.write(text)
        return allowance.print(write, text)

    with (
        _wrapping(sys.stdout, "write", print_and_copy),
        _wrapping(sys.stderr, "write", allowance.print),
        _wrapping(publisher, "publish", allowance.display),
        _wrapping(publisher, "clear_output", allowance.clear),
    ):
        yield


@contextmanager
def _wrapping(owner: object, method: str, wrapper: Callable[..., object]) -> Iterator[None]:
    """Change the object itself, since `logging` may have kept it from an earlier cell."""
    usual = getattr(owner, method)
    setattr(owner, method, partial(wrapper, usual))
    try:
        yield
    finally:
        setattr(owner, method, usual)


class _Allowance:
    """What the cell may still show. Once one limit is passed, it shows nothing more."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self._begin()

    def _begin(self) -> None:
        self._lines = MAX_LINES
        self._characters = MAX_CHARACTERS
        self._displays = MAX_DISPLAYS
        self._is_used_up = False

    def print(self, write: Callable[[str], object], text: str) -> int:
        if self._is_used_up:
            return len(text)
        lines = text[: self._characters].split("\n")
        shown = "\n".join(lines[: self._lines])
        if len(lines) > self._lines > 0:
            shown += "\n"
        write(shown)
        self._lines -= shown.count("\n")
        self._characters -= len(shown)
        if shown != text and self._lines == 0:
            self._end(f"{MAX_LINES:,} lines")
        elif shown != text:
            self._end(f"{MAX_CHARACTERS:,} characters")
        return len(text)

    def display(self, publish: Callable[..., object], *arguments: Any, **keywords: Any) -> None:
        if keywords.get("update"):  # it takes the place of an earlier one
            publish(*arguments, **keywords)
        elif self._is_used_up:
            return
        elif self._displays == 0:
            self._end(f"{MAX_DISPLAYS} displays")
        else:
            self._displays -= 1
            publish(*arguments, **keywords)

    def clear(self, clear_output: Callable[..., object], wait: bool = False) -> None:
        """An animation clears its last frame, and that makes room for the next."""
        clear_output(wait)
        self._begin()

    def _end(self, limit: str) -> None:
        self._is_used_up = True
        self._write(f"\n%%watch shows the first {limit}. The rest of the output is left out.\n")
