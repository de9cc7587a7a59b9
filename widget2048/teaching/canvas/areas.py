"""The areas that were painted on a stand-in canvas, and the colour that they leave at any point."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...drawing.graphics import Bitmap, Graphic, Picture, Text
from .paint import Array, Paint

Polygon = Sequence[tuple[float, float]]

BLANK = 255.0, 255.0, 255.0, 0.0  # a white page, with no paint on it
LEAST_CONTRAST = 16  # of 255, in red, green or blue
MAX_TEXTS_DRAWN = 200
MAX_TEXT_LENGTH = 200


def box_of(polygon: Polygon) -> tuple[float, float, float, float]:
    """Give the left, the top, the right and the bottom."""
    xs = [x for x, _ in polygon]
    ys = [y for _, y in polygon]
    return min(xs), min(ys), max(xs), max(ys)


def _is_inside(polygons: Sequence[Polygon], x: Array, y: Array, rule: str = "nonzero") -> Array:
    """Count the edges to the right of each point: 1 for one that runs down, and -1 for up."""
    turns = np.zeros(x.shape, int)
    for polygon in polygons:
        next_corners = [*polygon[1:], *polygon[:1]]
        for (x0, y0), (x1, y1) in zip(polygon, next_corners, strict=True):
            if y0 == y1:
                continue
            is_level_with_it = (y0 <= y) != (y1 <= y)
            edges_x = x0 + (y - y0) * (x1 - x0) / (y1 - y0)
            turns[is_level_with_it & (x < edges_x)] += int(np.sign(y1 - y0))
    if rule == "evenodd":
        return turns % 2 == 1
    return turns != 0


@dataclass(frozen=True)
class Area:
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
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    def has_in_its_box(self, x: Array, y: Array) -> Array:
        left, top, right, bottom = self.box
        return (left <= x) & (x <= right) & (top <= y) & (y <= bottom)

    def covers(self, x: Array, y: Array) -> Array:
        inside = _is_inside(self.polygons, x, y, self.rule)
        for clip in self.clips:
            inside &= _is_inside(clip, x, y)
        return inside


def colors_at(areas: Sequence[Area], x: Array, y: Array) -> Array:
    """Give for each point its red, green and blue on a white page, and how much paint is there.

    They are NaN where we cannot tell.
    """
    x = np.asarray(x, float)
    y = np.asarray(y, float)
    colors = np.tile(BLANK, (len(x), 1))
    for area in areas:
        near = np.flatnonzero(area.has_in_its_box(x, y))
        if len(near) == 0:
            continue
        covered = near[area.covers(x[near], y[near])]
        if area.paint is None:
            colors[covered] = BLANK
            continue
        paint = area.paint(x[covered], y[covered])
        alpha = paint[:, 3:] * area.alpha
        solid = np.column_stack([paint[:, :3], np.ones(len(covered))])
        blended = alpha * solid + (1 - alpha) * colors[covered]
        colors[covered] = np.where(alpha >= 1, solid, blended)  # solid paint hides an unknown one
    return colors


def shows(text: Area, areas: Sequence[Area]) -> bool:
    """Say whether a text stands out from what is around its letters."""
    x, y = text.middle
    here = [area for area in areas if area.text is None or area is text]
    here = [area for area in here if area.has_in_its_box(x, y)]
    ink = colors_at(here, [x], [y])[0, :3]
    paper = colors_at([area for area in here if area is not text], [x], [y])[0, :3]
    contrast = np.abs(ink - paper).max()
    return bool(np.isnan(contrast) or contrast >= LEAST_CONTRAST)


class Drawing:
    """All that was drawn on a stand-in canvas."""

    def __init__(self, size: tuple[int, int], areas: list[Area], unknown: list[str]) -> None:
        self.size = size
        self.all = areas
        self.unknown = unknown  # what the canvas could not follow
        self.shapes = [area for area in areas if area.text is None]
        self.texts = [area for area in areas if area.text is not None]

    def __repr__(self) -> str:
        parts = []
        for text in self.texts[:2]:
            x, y = text.middle
            parts.append(f"{text.text} at ({x:.0f}, {y:.0f})")
        if len(self.texts) > 2:
            parts.append("...")
        return ", ".join(parts) or "no numbers"

    def picture(self) -> Picture:
        """Give the shapes as a bitmap, with the texts over it. What is unknown is grey."""
        width, height = self.size
        y, x = np.indices((height, width)).reshape(2, -1) + 0.5  # the middle of each pixel
        colors = np.nan_to_num(colors_at(self.shapes, x, y)[:, :3], nan=128)
        pixels = colors.round().astype(np.uint8).reshape(height, width, 3)
        graphics: list[Graphic] = [Bitmap(0, 0, width, height, pixels)]
        for text in self.texts[:MAX_TEXTS_DRAWN]:
            if shows(text, self.all):
                graphics.append(self._as_graphic(text))
        return Picture(width, height, graphics)

    def _as_graphic(self, text: Area) -> Text:
        x, y = text.middle
        ink = np.nan_to_num(colors_at([*self.shapes, text], [x], [y])[0, :3])
        left, top, right, bottom = np.clip(text.box, -9999, 9999)
        return Text(
            x=round((left + right) / 2),
            y=round((top + bottom) / 2),
            text=" ".join(str(text.text)[:MAX_TEXT_LENGTH].split()),
            size=max(1, min(round(bottom - top), 600)),
            color=f"#{bytes(ink.round().astype(np.uint8)).hex()}",
            max_width=max(1, round(2 * (right - left))),
        )
