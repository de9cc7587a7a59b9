"""What a browser's canvas shows at any point, worked out from the marks that were made on it."""

import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from PIL import Image, ImageColor

Array = Any
Paint = Callable[
    [Array, Array], Array
]  # from x and y to red, green, blue (to 255) and alpha (to 1)
Polygon = Sequence[tuple[float, float]]

UNKNOWN = (np.nan,) * 4


@lru_cache(maxsize=1024)
def color_of(text: str) -> tuple[float, ...]:
    """Raises ValueError if this is not a colour.

    >>> color_of("beige"), color_of("rgba(238, 228, 218, 0.35)")
    ((245, 245, 220, 1.0), (238, 228, 218, 0.35))
    """
    if found := re.fullmatch(r"(rgb|hsl)a?\((.*)\)", text.strip()):
        parts = re.split(r"\s*[,/]\s*|\s+", found[2].strip())
        *values, alpha = [*parts, "1"][:4]
        share = float(alpha[:-1]) / 100 if alpha.endswith("%") else float(alpha)
        if found[1] == "rgb" and "%" not in found[2]:
            values = [str(round(min(255, max(0, float(value))))) for value in values]
        return (*ImageColor.getrgb(f"{found[1]}({','.join(values)})"), min(1, max(0, share)))
    red, green, blue, alpha = [*ImageColor.getrgb("#0000" if text == "transparent" else text), 255][
        :4
    ]
    return red, green, blue, alpha / 255


def flat(color: Sequence[float]) -> Paint:
    return lambda x, y: np.broadcast_to(np.array(color, float), (*x.shape, 4))


@dataclass(frozen=True)
class Gradient:
    start: tuple[float, ...]  # x, y and, for a radial one, the radius
    end: tuple[float, ...]
    stops: Sequence[tuple[float, str]]

    def __call__(self, x: Array, y: Array) -> Array:
        x0, y0, *r0 = self.start
        x1, y1, *r1 = self.end
        x, y, dx, dy = x - x0, y - y0, x1 - x0, y1 - y0
        a = np.float64(dx * dx + dy * dy)
        b = x * dx + y * dy
        with np.errstate(all="ignore"):
            share = b / a
            if r0:  # the largest circle between the two that passes through the point
                a = a - (r1[0] - r0[0]) ** 2
                b = b + r0[0] * (r1[0] - r0[0])
                c = x * x + y * y - r0[0] ** 2
                share = np.fmax(*((b + sign * np.sqrt(b * b - a * c)) / a for sign in (1, -1)))
        stops = sorted(self.stops, key=lambda stop: stop[0]) or [(0, "transparent")]
        channels = zip(*(color_of(color) for _, color in stops), strict=True)
        colors = np.stack(
            [np.interp(share, [at for at, _ in stops], each) for each in channels], -1
        )
        return np.nan_to_num(colors)  # where a gradient is not defined, it paints nothing


def pixels_of(image: Any) -> Array:
    """Give the pixels of an array, a file's bytes or an Image widget, and None for any other."""
    if isinstance(image, np.ndarray):
        return np.asarray(Image.fromarray(image.astype(np.uint8)).convert("RGBA")) / [1, 1, 1, 255]
    try:
        return pixels_of(
            np.asarray(Image.open(io.BytesIO(getattr(image, "value", image))).convert("RGBA"))
        )
    except (OSError, TypeError):
        return None


def _is_inside(polygons: Sequence[Polygon], x: Array, y: Array, rule: str = "nonzero") -> Array:
    turns = np.zeros(x.shape, int)
    for polygon in polygons:
        for (x0, y0), (x1, y1) in zip(polygon, [*polygon[1:], *polygon[:1]], strict=True):
            if y0 != y1:
                crosses = ((y0 <= y) != (y1 <= y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
                turns += crosses * (1 if y1 > y0 else -1)
    return turns % 2 == 1 if rule == "evenodd" else turns != 0


def box_of(polygon: Polygon) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*polygon, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@dataclass(frozen=True)
class Mark:
    """One fill, stroke, text or image. A text is the box that its letters stand in."""

    polygons: Sequence[Polygon]
    paint: Paint | None  # None rubs out
    alpha: float = 1
    rule: str = "nonzero"
    clips: tuple[Sequence[Polygon], ...] = ()
    outlines: Sequence[Polygon] = ()  # the paths of a stroke
    text: str | None = None
    ignored_font: str | None = None

    @cached_property
    def box(self) -> tuple[float, float, float, float]:
        return box_of([point for polygon in self.polygons for point in polygon])

    @property
    def middle(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2

    def covers(self, x: Array, y: Array) -> Array:
        inside = _is_inside(self.polygons, x, y, self.rule)
        for clip in self.clips:
            inside &= _is_inside(clip, x, y)
        return inside


def colors_at(marks: Sequence[Mark], x: Array, y: Array) -> Array:
    """Give for each point its red, green and blue on a white page, and how much paint is there.
    They are NaN where we cannot tell.
    """
    x = np.asarray(x, float)
    y = np.asarray(y, float)
    seen = np.tile([255.0, 255, 255, 0], (len(x), 1))
    for mark in marks:
        left, top, right, bottom = mark.box
        (near,) = np.nonzero((left <= x) & (x <= right) & (top <= y) & (y <= bottom))
        if not len(near) or not len(near := near[mark.covers(x[near], y[near])]):
            continue
        if mark.paint is None:
            seen[near] = 255, 255, 255, 0
            continue
        color = mark.paint(x[near], y[near])
        alpha = color[:, 3:] * mark.alpha
        solid = np.column_stack([color[:, :3], np.ones(len(near))])
        seen[near] = np.where(alpha >= 1, solid, alpha * solid + (1 - alpha) * seen[near])
    return seen


def shows(text: Mark, marks: Sequence[Mark]) -> bool:
    """Say whether this text stands out from what is around its letters."""
    x, y = text.middle
    boxes = [
        mark
        for mark in marks
        if mark is text
        or (
            mark.text is None
            and mark.box[0] <= x <= mark.box[2]
            and mark.box[1] <= y <= mark.box[3]
        )
    ]
    ink, paper = (
        colors_at(each, [x], [y])[0, :3] for each in (boxes, [m for m in boxes if m is not text])
    )
    return not np.abs(ink - paper).max() < 16
