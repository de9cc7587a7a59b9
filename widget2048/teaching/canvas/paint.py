"""Colours, gradients and images: what an area is painted with."""

import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image, ImageColor

Array = Any
# From the points' x and y to their red, green and blue (up to 255) and alpha (up to 1).
Paint = Callable[[Array, Array], Array]

UNKNOWN = (np.nan,) * 4


@lru_cache(maxsize=1024)
def color_of(text: str) -> tuple[float, ...]:
    """Read a colour of CSS. Raises ValueError if this is not one.

    >>> color_of("beige"), color_of("rgba(238, 228, 218, 0.35)")
    ((245, 245, 220, 1.0), (238, 228, 218, 0.35))
    """
    if text == "transparent":
        return 0, 0, 0, 0.0
    function = re.fullmatch(r"(rgb|hsl)a?\((.*)\)", text.strip())
    if function:
        return _color_of_function(function[1], function[2])
    red, green, blue, *alpha = ImageColor.getrgb(text)
    if alpha:
        return red, green, blue, alpha[0] / 255
    return red, green, blue, 1.0


def _color_of_function(name: str, arguments: str) -> tuple[float, ...]:
    """Read `rgb(...)` or `hsl(...)`. Pillow takes only whole numbers, commas and no alpha."""
    parts = re.split(r"\s*[,/]\s*|\s+", arguments.strip())
    values = parts[:3]
    if name == "rgb" and "%" not in "".join(values):
        values = [str(round(np.clip(float(value), 0, 255))) for value in values]
    red, green, blue, *_ = ImageColor.getrgb(f"{name}({','.join(values)})")
    alpha = 1.0
    if len(parts) > 3:
        alpha = float(parts[3].removesuffix("%"))
        if parts[3].endswith("%"):
            alpha /= 100
    return red, green, blue, min(1.0, max(0.0, alpha))


def flat(color: Sequence[float]) -> Paint:
    """Give a paint that is the same everywhere."""
    return lambda x, y: np.broadcast_to(np.array(color, float), (*x.shape, 4))


@dataclass(frozen=True)
class Gradient:
    """A paint that changes from a start to an end. Each is x, y and, for a radial one, a radius."""

    start: tuple[float, ...]
    end: tuple[float, ...]
    stops: Sequence[tuple[float, str]]  # a share of the way, and the colour there

    def __call__(self, x: Array, y: Array) -> Array:
        with np.errstate(all="ignore"):
            shares = self._shares(x - self.start[0], y - self.start[1])
        stops = sorted(self.stops, key=lambda stop: stop[0]) or [(0, "transparent")]
        places = [place for place, _ in stops]
        colors = np.array([color_of(color) for _, color in stops])
        channels = [np.interp(shares, places, channel) for channel in colors.T]
        # Where a gradient is not defined, it paints nothing.
        return np.nan_to_num(np.stack(channels, axis=-1))

    def _shares(self, x: Array, y: Array) -> Array:
        """Give how far each point is on the way. The points are measured from the start."""
        across = self.end[0] - self.start[0]
        down = self.end[1] - self.start[1]
        length_squared = np.float64(across**2 + down**2)
        along = x * across + y * down
        if len(self.start) == 2:
            return along / length_squared

        # Of the circles between the two, find the last that passes through the point. That is
        # the larger solution of a * share**2 - 2 * b * share + c = 0.
        radius = self.start[2]
        growth = self.end[2] - radius
        a = length_squared - growth**2
        b = along + radius * growth
        c = x**2 + y**2 - radius**2
        root = np.sqrt(b**2 - a * c)
        return np.fmax((b + root) / a, (b - root) / a)


def pixels_of(image: Any) -> Array:
    """Give the pixels of an array, a file's bytes or an Image widget, and None for any other."""
    if isinstance(image, np.ndarray):
        opened = Image.fromarray(image.astype(np.uint8))
        return _as_array(opened)
    try:
        content = getattr(image, "value", image)
        return _as_array(Image.open(io.BytesIO(content)))
    except (OSError, TypeError):
        return None


def _as_array(image: Image.Image) -> Array:
    return np.asarray(image.convert("RGBA")) / [1, 1, 1, 255]


def stretched(pixels: Array, left: float, top: float, width: float, height: float) -> Paint:
    """Give a paint that is an image, laid over a rectangle."""
    rows, columns = pixels.shape[:2]

    def paint(x: Array, y: Array) -> Array:
        row = ((y - top) / height * rows).astype(int)
        column = ((x - left) / width * columns).astype(int)
        return pixels[row.clip(0, rows - 1), column.clip(0, columns - 1)]

    return paint
