"""The graphics that every picture is made of."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

Face = Literal["bold", "plain", "code"]

FONT_FAMILIES: dict[Face, str] = {
    "bold": "Arial,sans-serif",
    "plain": "Arial,sans-serif",
    "code": "Menlo,Consolas,'Liberation Mono',monospace",
}


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    color: str


class Text(NamedTuple):
    """One line of text, with its middle at height `y`."""

    x: int
    y: int
    text: str
    size: int
    color: str
    max_width: int
    centred: bool = True
    face: Face = "bold"

    @property
    def baseline(self) -> int:
        # Digits are about 0.72 em tall. Each renderer has its own idea of "middle".
        return self.y + round(0.36 * self.size)


class Arrow(NamedTuple):
    """A triangle that points up at (x, y)."""

    x: int
    y: int
    size: int
    color: str

    @property
    def corners(self) -> list[tuple[int, int]]:
        x, y, size, _ = self
        return [(x, y), (x + size, y + size), (x - size, y + size)]


class Line(NamedTuple):
    """From (x, y), so far across and down."""

    x: int
    y: int
    across: int
    down: int
    color: str


class Bitmap(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    pixels: Any  # an array of rows of red, green and blue, which is stretched to fit


Graphic = Rect | Text | Arrow | Line | Bitmap


class Picture(NamedTuple):
    width: int
    height: int
    graphics: Sequence[Graphic]
