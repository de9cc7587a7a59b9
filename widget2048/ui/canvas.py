"""Graphics onto an ipycanvas Canvas. All the Python that needs private parts of ipycanvas is here.

ipycanvas draws through one global manager, which remembers its current canvas. A reloaded page
does not know that canvas, throws, and draws nothing ever after; and the global `hold_canvas`
races when callbacks run on another thread. So each board has a manager of its own, and each
message is a whole batch that first names its canvas.
"""

import json
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager

from ..drawing.animation import FRAME_MS
from ..drawing.graphics import FONT_FAMILIES, Graphic, Picture, Rect, Text

MAX_ANIMATED_BYTES = 15_000

_SET, _RECT, _TEXT = COMMANDS["set"], COMMANDS["fillRect"], COMMANDS["fillText"]
_COLOR, _FONT, _ALIGN = (Canvas.ATTRS[name] for name in ("fill_style", "font", "text_align"))


class Painter:
    def __init__(self) -> None:
        self._manager = _CanvasManager()
        self.canvas: Any = Canvas(_canvas_manager=self._manager, width=1, height=1)

    def paint(self, picture: Picture, frames: Sequence[Sequence[Graphic]] = ()) -> None:
        """Play the frames, if they are light enough, and end on the picture: one message."""
        self.resize(picture.width, picture.height)
        batch = self._encode([*frames, picture.graphics])
        if frames and len(batch) > MAX_ANIMATED_BYTES:
            batch = self._encode([*frames[1::2], picture.graphics], 2 * FRAME_MS)
        if frames and len(batch) > MAX_ANIMATED_BYTES:
            batch = self._encode([picture.graphics])
        self._manager._current_canvas = None
        self._manager.send({"shape": [len(batch)], "dtype": "uint8"}, buffers=[batch])
        time.sleep(0)  # lets the kernel's sending thread go before the rest of this one's work

    def resize(self, width: int, height: int) -> None:
        if (self.canvas.width, self.canvas.height) != (width, height):
            with self.canvas.hold_sync():
                self.canvas.width, self.canvas.height = width, height

    def close(self) -> None:
        self.resize(1, 1)  # the browser frees a canvas's pixels on this, and not on close
        for widget in (self.canvas.layout, self.canvas, self._manager):
            widget.close()

    def _encode(self, frames: Sequence[Sequence[Graphic]], pause: int = FRAME_MS) -> bytes:
        # Written as text: Canvas's own methods validate each colour, at many times the cost.
        commands = [
            f'[{COMMANDS["switchCanvas"]},["IPY_MODEL_{self.canvas.model_id}"]]',
            f'[{_SET},[{_ALIGN},"center"]]',
        ]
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
        return f"[{','.join(commands)}]".encode()


@lru_cache(maxsize=8192)
def _command(graphic: Graphic) -> tuple[str, int, str]:
    """A graphic's colour, its font size if it has one, and the command that draws it."""
    if isinstance(graphic, Text):
        place = f"{graphic.x},{graphic.baseline},{graphic.max_width}"
        return graphic.color, graphic.size, f"[{_TEXT},[{json.dumps(graphic.text)},{place}]]"
    assert isinstance(graphic, Rect), "a board has only rectangles and numbers"
    return graphic.color, 0, f"[{_RECT},[{graphic.x},{graphic.y},{graphic.width},{graphic.height}]]"
