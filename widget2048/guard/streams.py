"""Catch one thread's prints, input() and sleep without disturbing the other threads."""

import builtins
import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NoReturn

from .mishaps import AskedForInput

Place = tuple[dict[str, Any], str]  # a module's variables, and a name among them

real_sleep = time.sleep
_lock = threading.Lock()


class _Switch:
    """Stands in for sys.stdout or the like, and passes each thread on to its own target."""

    usual: Any
    targets: dict[int, list[Any]]

    def __init__(self, usual: Any) -> None:
        vars(self).update(usual=usual, targets={})

    def _target(self) -> Any:
        return self.targets.get(threading.get_ident(), [self.usual])[-1]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target(), name)

    def __setattr__(self, name: str, value: Any) -> None:
        # IPython replaces sys.stdout.write for each cell. Kept here, that would catch every thread.
        setattr(self._target(), name, value)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._target()(*args, **kwargs)

    def __iter__(self) -> Iterator[Any]:
        yield from self._target()


@contextmanager
def _diverted(*diversions: tuple[Place, object]) -> Iterator[None]:
    """Put each target in its place, for this thread alone."""
    thread = threading.get_ident()
    switches = []
    with _lock:
        for (variables, name), target in diversions:
            now = variables[name]
            switch = variables[name] = now if isinstance(now, _Switch) else _Switch(now)
            switch.targets[thread] = [*switch.targets.get(thread, []), target]
            switches.append((variables, name, switch))
    try:
        yield
    finally:
        with _lock:
            for _, _, switch in switches:
                switch.targets[thread].pop()
                if not switch.targets[thread]:
                    del switch.targets[thread]
            for variables, name, switch in switches:
                if not switch.targets and variables.get(name) is switch:
                    variables[name] = switch.usual


class Printed(io.TextIOBase):
    """Keeps the start of what is printed."""

    LIMIT = 400

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < self.LIMIT:
            self.text = (self.text + text[: self.LIMIT])[: self.LIMIT]
        return len(text)

    def start(self, lines: int = 4) -> str:
        found = self.text.splitlines()
        if len(found) > lines or len(self.text) == self.LIMIT:
            found[lines:] = ["..."]
        return "\n".join(found)


def printing_to(printed: Printed) -> AbstractContextManager[None]:
    return _diverted(((vars(sys), "stdout"), printed), ((vars(sys), "stderr"), printed))


class _NoKeyboard:
    def refuse(self, *_: object) -> NoReturn:
        raise AskedForInput

    __call__ = __iter__ = read = readline = readlines = refuse


def refusing_input() -> AbstractContextManager[None]:
    keyboard = _NoKeyboard()
    return _diverted(((vars(builtins), "input"), keyboard), ((vars(sys), "stdin"), keyboard))


def sleeping_with(
    sleep: Callable[[float], None], variables: dict[str, Any]
) -> AbstractContextManager[None]:
    """Replace time.sleep, also where `from time import sleep` has put it among `variables`."""
    places: list[Place] = [(vars(time), "sleep")]
    for name, value in list(variables.items()):
        if (value.usual if type(value) is _Switch else value) is real_sleep:
            places.append((variables, name))
    return _diverted(*((place, sleep) for place in places))
