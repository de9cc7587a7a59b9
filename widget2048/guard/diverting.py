"""Catch one thread's prints and input() without disturbing the other threads."""

import builtins
import io
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_OWNERS = {"stdout": sys, "stderr": sys, "stdin": sys, "input": builtins}
_lock = threading.Lock()


class _Switch:
    """Stands in for sys.stdout or the like, and passes each thread on to its own target."""

    def __init__(self, usual: Any) -> None:
        self.usual = usual
        self.targets: dict[int, list[Any]] = {}

    def _target(self) -> Any:
        return self.targets.get(threading.get_ident(), [self.usual])[-1]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target(), name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._target()(*args, **kwargs)

    def __iter__(self) -> Iterator[Any]:
        yield from self._target()


@contextmanager
def diverted(**targets: object) -> Iterator[None]:
    """Replace stdout, stderr, stdin or input, for this thread alone."""
    thread = threading.get_ident()
    switches = {}
    with _lock:
        for name, target in targets.items():
            now = getattr(_OWNERS[name], name)
            switch = switches[name] = now if isinstance(now, _Switch) else _Switch(now)
            switch.targets[thread] = [*switch.targets.get(thread, []), target]
            setattr(_OWNERS[name], name, switch)
    try:
        yield
    finally:
        with _lock:
            for name, switch in switches.items():
                switch.targets[thread].pop()
                if not switch.targets[thread]:
                    del switch.targets[thread]
                if not switch.targets and getattr(_OWNERS[name], name) is switch:
                    setattr(_OWNERS[name], name, switch.usual)


class Printed(io.TextIOBase):
    """Keeps the start of what is printed."""

    LIMIT = 400

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < self.LIMIT:
            self.text = (self.text + text)[: self.LIMIT]
        return len(text)

    def start(self, lines: int = 4) -> str:
        found = self.text.splitlines()
        if len(found) > lines or len(self.text) == self.LIMIT:
            found[lines:] = ["..."]
        return "\n".join(found)
