"""A progress bar for long runs that leaves nothing behind for nbval to compare."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from tqdm import tqdm

from ..values.jupyter import ipython_shell

DELAY_SECONDS = 1.0


class _CellLine(io.TextIOBase):
    """One line of a cell's output. It begins and ends as an empty display, and the bar comes
    as updates to that, which nbval skips. A stream or a widget would differ from run to run.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle: Any = None

    def write(self, text: str) -> int:
        if line := text.strip():
            if self._handle is None:
                display = import_module("IPython.display").display
                self._handle = display({}, raw=True, display_id=True)
            self._handle.update({"text/plain": line}, raw=True)
        return len(text)

    def erase(self) -> None:
        if self._handle is not None:
            self._handle.update({}, raw=True)


class _Bar(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # no thread: the bar is updated often, and a browser has no threads


@contextmanager
def progress_bar(games: int, wanted: bool) -> Iterator[Any]:
    line = _CellLine()
    in_a_kernel = hasattr(ipython_shell(), "kernel")
    place = {"file": line, "ncols": 80} if in_a_kernel else {}
    options = {"unit": "game", "delay": DELAY_SECONDS, "leave": False, "disable": not wanted}
    try:
        with _Bar(total=games, miniters=0, smoothing=0, **options, **place) as bar:
            yield bar
    finally:
        line.erase()
