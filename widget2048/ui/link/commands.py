"""What a student drew on a canvas, read back from ipycanvas's commands."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS

from ...drawing.graphics import Picture
from ...drawing.sketch import Sketch

MAX_LINES = 150

_METHODS = {number: re.sub("([A-Z])", r"_\1", name).lower() for name, number in COMMANDS.items()}
_ATTRIBUTES = {number: name for name, number in Canvas.ATTRS.items()}


@dataclass(frozen=True)
class Commands:
    size: tuple[int, int]
    settings: dict[str, Any]  # as they were before the first command
    commands: list[list[Any]]
    buffers: list[Any]

    def _calls(self) -> Iterator[tuple[str, list[Any]]]:
        """Each method or setting, with its values."""
        buffers = iter(self.buffers)
        for number, arguments, *count in self.commands:
            own = [next(buffers) for _ in range(sum(count))]
            if _METHODS[number] == "set":
                yield _ATTRIBUTES[arguments[0]], arguments[1:]
            else:
                yield _METHODS[number], [_value(argument, own) for argument in arguments]

    def lines(self) -> list[str]:
        """A line for each call, with the settings that changed before it."""
        lines = []
        settings: dict[str, str] = {}
        changed: dict[str, str] = {}
        for name, values in self._calls():
            shown = ", ".join(map(_text, values))
            if name not in Canvas.ATTRS:
                lines.append("  ".join([f"{name}({shown})", *changed.values()]))
                changed = {}
            elif settings.get(name) != shown:
                settings[name], changed[name] = shown, f"{name}={shown}"
        if len(lines) > MAX_LINES:  # a change anywhere must still change the text
            digest = hashlib.sha256("\n".join(lines[MAX_LINES:]).encode()).hexdigest()[:8]
            lines[MAX_LINES:] = [f"and {len(lines) - MAX_LINES} more calls, with checksum {digest}"]
        return lines

    def texts(self) -> list[str]:
        return [str(values[0]) for name, values in self._calls() if name == "fill_text"][:100]

    def picture(self) -> Picture:
        """Its rectangles and texts, roughly as the browser draws them."""
        sketch = Sketch(*self.size)
        vars(sketch).update(self.settings)
        for name, values in self._calls():
            if name in Canvas.ATTRS:
                setattr(sketch, name, *values)
            else:
                with suppress(AttributeError, TypeError, ValueError, IndexError):
                    getattr(sketch, name)(*values)
        return sketch.drawing().picture()


def _value(argument: Any, buffers: list[Any]) -> Any:
    if isinstance(argument, dict) and "idx" in argument:
        array = np.frombuffer(buffers[argument["idx"]], argument["dtype"])
        return array.reshape(argument["shape"]).tolist()
    return argument.item() if isinstance(argument, np.generic) else argument


def _text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, float):
        return f"{value:g}"
    return "a widget" if str(value).startswith("IPY_MODEL_") else repr(value)
