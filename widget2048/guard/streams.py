"""Catch one thread's prints, input() and sleep without disturbing the other threads."""

import builtins
import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, NoReturn

from .forks import lock
from .interrupts import interruptible
from .problems import AskedForInput

Place = tuple[dict[str, Any], str]  # a module's variables, and a name among them

real_sleep = time.sleep


class _Switch:
    """Stands in for sys.stdout or the like, and passes each thread on to its own target."""

    usual: Any
    targets: dict[int, list[Any]]  # for each thread; the last is that of its innermost call

    def __init__(self, usual: Any) -> None:
        vars(self).update(usual=usual, targets={})  # past our own __setattr__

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
def _diverted(places: list[Place], target: object) -> Iterator[None]:
    """Put a target in each of these places, for this thread alone."""
    thread = threading.get_ident()
    with lock:
        switches = [_switch_at(place) for place in places]
        for switch in switches:
            switch.targets[thread] = [*switch.targets.get(thread, []), target]
    try:
        yield
    finally:
        with lock:
            for switch in switches:
                switch.targets[thread].pop()
                if not switch.targets[thread]:
                    del switch.targets[thread]
            for (variables, name), switch in zip(places, switches, strict=True):
                if not switch.targets and variables.get(name) is switch:
                    variables[name] = switch.usual


def _switch_at(place: Place) -> _Switch:
    """Put a switch in a place, unless another thread or an outer call has done so."""
    variables, name = place
    if not isinstance(variables[name], _Switch):
        variables[name] = _Switch(variables[name])
    switch: _Switch = variables[name]
    return switch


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
        """Give the first lines, and "..." if there was more."""
        found = self.text.splitlines()
        if len(found) > lines or len(self.text) == self.LIMIT:
            found[lines:] = ["..."]
        return "\n".join(found)


def printing_to(printed: Printed) -> AbstractContextManager[None]:
    """Send what this thread prints to `printed`."""
    return _diverted([(vars(sys), "stdout"), (vars(sys), "stderr")], printed)


def wrapping_stream(name: str, wrap: Callable[[Any], object]) -> AbstractContextManager[None]:
    """Put `wrap(stream)` in the place of this thread's "stdout" or "stderr"."""
    stream = getattr(sys, name)
    if isinstance(stream, _Switch):
        stream = stream._target()
    return _diverted([(vars(sys), name)], wrap(stream))


class _Copying:
    """Stands in for sys.stdout, and writes to both."""

    def __init__(self, printed: Printed, usual: Any) -> None:
        self._printed = printed
        self._usual = usual

    def write(self, text: str) -> Any:
        self._printed.write(text)
        return self._usual.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)


def copying_prints_to(printed: Printed) -> AbstractContextManager[None]:
    """Let this thread print as usual, and keep a copy."""
    return wrapping_stream("stdout", partial(_Copying, printed))


class _NoKeyboard(io.TextIOBase):
    """Stands in for both input() and sys.stdin. A library may still ask it `isatty()`."""

    def refuse(self, *_: object) -> NoReturn:
        raise AskedForInput

    __call__ = __iter__ = read = readline = readlines = refuse


def refusing_input() -> AbstractContextManager[None]:
    """Stop this thread's code if it would wait for the keyboard."""
    return _diverted([(vars(builtins), "input"), (vars(sys), "stdin")], _NoKeyboard())


def allowing_input(pause: AbstractContextManager[None]) -> AbstractContextManager[None]:
    """Inside `refusing_input`, let input() ask after all. It waits inside `with pause:`."""
    usual = vars(builtins)["input"].usual

    def ask(*prompt: object) -> Any:
        with pause:
            return interruptible(usual, *prompt)

    return _diverted([(vars(builtins), "input")], ask)


def sleeping_with(
    sleep: Callable[[float], None], variables: dict[str, Any]
) -> AbstractContextManager[None]:
    """Replace time.sleep, also where `from time import sleep` has put it among `variables`."""
    places: list[Place] = [(vars(time), "sleep")]
    for name, value in list(variables.items()):
        if type(value) is _Switch:
            value = value.usual
        if value is real_sleep:
            places.append((variables, name))
    return _diverted(places, sleep)
