"""Pictures as batches of ipycanvas commands, which the page hands to the canvas.

ipycanvas draws through one global manager, which remembers its current canvas. A reloaded page
does not know that canvas, throws, and draws nothing ever after; and the global `hold_canvas`
races when callbacks run on another thread. So each canvas has a manager of its own, which the
page ties to it, and each picture is a whole batch. This needs private parts of ipycanvas.
"""

import hashlib
import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager, _color_names
from PIL.ImageColor import colormap

from ...drawing.animation import FRAME_MS
from ...drawing.graphics import FONT_FAMILIES, Graphic, Picture, Rect, Text

MAX_ANIMATED_BYTES = 15_000
MAX_RECORDED_COMMANDS = 10_000  # an endless loop would give the page far more

# ipycanvas checks each colour against this list of ipywidgets', which lacks some, such as beige.
_color_names += sorted(set(colormap) - set(_color_names))

_SET = COMMANDS["set"]
_RECT = COMMANDS["fillRect"]
_TEXT = COMMANDS["fillText"]
_COLOR, _FONT, _ALIGN = (Canvas.ATTRS[name] for name in ("fill_style", "font", "text_align"))


class Batch(NamedTuple):
    name: str  # the same for the same picture
    size: tuple[int, int]
    still: str  # commands, as JSON
    animation: str = ""  # commands that end on the same picture
    buffers: Sequence[bytes] = ()


class RecordedCommands(NamedTuple):
    """What a function did to a canvas, in ipycanvas's own form."""

    size: tuple[int, int]
    settings: dict[str, Any]  # as they were before the first command
    commands: list[list[Any]]
    buffers: list[Any]


class Painter:
    def __init__(self) -> None:
        self._manager = _CanvasManager()
        self.canvas: Any = Canvas(_canvas_manager=self._manager, width=1, height=1)

    def batch_of(self, picture: Picture, frames: Sequence[Sequence[Graphic]] = ()) -> Batch:
        """Turn a picture and its frames into commands. Frames that would be heavy are thinned."""
        still = self._encode([picture.graphics])
        animation = ""
        if frames:
            animation = self._encode([*frames, picture.graphics])
        if len(animation) > MAX_ANIMATED_BYTES:
            animation = self._encode([*frames[1::2], picture.graphics], 2 * FRAME_MS)
        if len(animation) > MAX_ANIMATED_BYTES:
            animation = ""
        return Batch(_name(still), (picture.width, picture.height), still, animation)

    def record(self, draw: Callable[[], object]) -> tuple[Batch, RecordedCommands]:
        """Give what `draw` does to the canvas, as a batch that starts from a blank one."""
        manager, canvas = self._manager, self.canvas
        settings = {name: getattr(canvas, name) for name in Canvas.ATTRS}
        manager._caching = True
        manager._current_canvas = canvas
        manager.flush = lambda: None  # canvas.flush() would send half a picture
        try:
            canvas.reset_transform()
            canvas.clear()
            canvas.save()
            for name, value in settings.items():
                setattr(canvas, name, value)
            start = len(manager._commands_cache)
            draw()
            commands = manager._commands_cache
            buffers = manager._buffers_cache
        finally:
            manager._commands_cache = []
            manager._buffers_cache = []
            # Python's side of a canvas knows no `restore`, so each picture starts as the first did.
            for name, value in settings.items():
                setattr(canvas, name, value)
            manager._commands_cache = []
            manager._caching = False
            manager._current_canvas = None
            del manager.flush
        commands = commands[:MAX_RECORDED_COMMANDS]
        size = (canvas.width, canvas.height)
        # Each `save` that is left open would lend its clip and its styles to the next picture.
        saves = sum(command[0] == COMMANDS["save"] for command in commands)
        text = json.dumps([*commands, *[[COMMANDS["restore"], []]] * saves], default=_plain)
        # JSON has no NaN. As a text it still makes the browser ignore that call.
        still = json.dumps(json.loads(text, parse_constant=str))
        used = sum(count for _, _, *counts in commands for count in counts)
        buffers = [bytes(buffer) for buffer in buffers[:used]]
        batch = Batch(_name(still, *buffers), size, still, buffers=buffers)
        return batch, RecordedCommands(size, settings, commands[start:], buffers)

    def resize(self, width: int, height: int) -> None:
        if (self.canvas.width, self.canvas.height) != (width, height):
            with self.canvas.hold_sync():
                self.canvas.width = width
                self.canvas.height = height

    def close(self) -> None:
        self.resize(1, 1)  # the browser frees a canvas's pixels on this, and not on close
        for widget in (self.canvas.layout, self.canvas, self._manager):
            widget.close()

    def _encode(self, frames: Sequence[Sequence[Graphic]], pause: int = FRAME_MS) -> str:
        # Written as text: Canvas's own methods validate each colour, at many times the cost.
        commands = [f'[{_SET},[{_ALIGN},"center"]]']
        color, size = "", 0
        for number, frame in enumerate(frames):
            if number:
                commands.append(f"[{COMMANDS['sleep']},[{pause}]]")
            for graphic in frame:
                new_color, new_size, command = _command(graphic)
                if new_color != color:
                    color = new_color
                    commands.append(f'[{_SET},[{_COLOR},"{color}"]]')
                if new_size and new_size != size:
                    size = new_size
                    commands.append(f'[{_SET},[{_FONT},"bold {size}px {FONT_FAMILIES["bold"]}"]]')
                commands.append(command)
        return f"[{','.join(commands)}]"


def _name(commands: str, *buffers: bytes) -> str:
    return hashlib.sha256(b"".join([commands.encode(), *buffers])).hexdigest()[:16]


def _plain(value: Any) -> Any:
    """Turn what JSON does not know into a number or a text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


@lru_cache(maxsize=8192)
def _command(graphic: Graphic) -> tuple[str, int, str]:
    """Give a graphic's colour, its font size if it has one, and the command that draws it."""
    if isinstance(graphic, Text):
        place = f"{graphic.x},{graphic.baseline},{graphic.max_width}"
        return graphic.color, graphic.size, f"[{_TEXT},[{json.dumps(graphic.text)},{place}]]"
    assert isinstance(graphic, Rect), "a board has only rectangles and numbers"
    return graphic.color, 0, f"[{_RECT},[{graphic.x},{graphic.y},{graphic.width},{graphic.height}]]"
