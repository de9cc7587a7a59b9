"""What a student drew on a canvas, read back from ipycanvas's commands."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS
from ipywidgets import Widget, widget_serialization

from ...drawing.graphics import Picture
from .paint import Gradient, pixels_of
from .stand_in import StandInCanvas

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
        """Give each method or setting, with its values."""
        buffers = iter(self.buffers)
        for number, arguments, *count in self.commands:
            own = [next(buffers) for _ in range(sum(count))]
            if _METHODS[number] == "set":
                yield _ATTRIBUTES[arguments[0]], [_value(arguments[1], own)]
            elif _METHODS[number] == "put_image_data":
                yield "put_image_data", [own[0], *arguments]
            else:
                yield _METHODS[number], [_value(argument, own) for argument in arguments]

    def lines(self) -> list[str]:
        """Give a line for each call, with the settings that changed before it."""
        lines = []
        settings: dict[str, str] = {}
        changed: dict[str, str] = {}
        for name, values in self._calls():
            shown = ", ".join(map(_text, values))
            if name not in Canvas.ATTRS:
                lines.append("  ".join([f"{name}({shown})", *changed.values()]))
                changed = {}
            elif settings.get(name) != shown:
                settings[name] = shown
                changed[name] = f"{name}={shown}"
        if len(lines) > MAX_LINES:  # a change anywhere must still change the text
            digest = hashlib.sha256("\n".join(lines[MAX_LINES:]).encode()).hexdigest()[:8]
            lines[MAX_LINES:] = [f"and {len(lines) - MAX_LINES} more calls, with checksum {digest}"]
        return lines

    def texts(self) -> list[str]:
        return [str(values[0]) for name, values in self._calls() if name == "fill_text"][:100]

    def picture(self) -> Picture:
        """Give the picture as a browser draws it, but for fonts and shadows."""
        canvas = StandInCanvas(*self.size)
        settings = ((name, [value]) for name, value in self.settings.items())
        for name, values in chain(settings, self._calls()):
            with suppress(AttributeError, TypeError, ValueError, IndexError):
                _replay(canvas, name, values)
        return canvas.finished().picture()


def _replay(canvas: StandInCanvas, name: str, values: list[Any]) -> None:
    if name in Canvas.ATTRS:
        (value,) = values
        if hasattr(value, "color_stops"):
            value = Gradient(_end_of(value, "0"), _end_of(value, "1"), value.color_stops)
        setattr(canvas, name, value)
    elif name.endswith(("polygons", "segments")):  # these go over the wire in another order
        _, points, sizes, *styles = values
        getattr(canvas, name)(points, *styles, sizes)
    else:
        getattr(canvas, name)(*values)


def _end_of(gradient: Any, number: str) -> tuple[float, ...]:
    """Give x0, y0 and, for a radial gradient, r0. Or the same with 1."""
    names = [letter + number for letter in "xyr"]
    return tuple(getattr(gradient, name) for name in names if hasattr(gradient, name))


def _value(argument: Any, buffers: list[Any]) -> Any:
    if isinstance(argument, dict) and "idx" in argument:
        array = np.frombuffer(buffers[argument["idx"]], argument["dtype"])
        return array.reshape(argument["shape"]).tolist()
    if isinstance(argument, str):
        return widget_serialization["from_json"](argument, None)
    return argument.item() if isinstance(argument, np.generic) else argument


def _text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, bytes | memoryview):
        return f"image {_checksum_of_image(value)}"
    if isinstance(value, Widget):
        public = [name for name in sorted(value.keys) if not name.startswith("_")]
        names = [name for name in public if name not in ("layout", "tabbable", "tooltip")]
        settings = ", ".join(f"{name}={_text(getattr(value, name))}" for name in names)
        return f"{type(value).__name__}({settings})"
    return repr(value)


def _checksum_of_image(content: bytes | memoryview) -> str:
    """Go by the pixels, since each version of Pillow packs them anew."""
    pixels = pixels_of(content)
    if pixels is not None:
        content = pixels.tobytes()
    return hashlib.sha256(content).hexdigest()[:8]
