"""The stand-in canvas's paths and its transform. A curve becomes many short lines.

Where points must be added or turned, they are complex numbers: x + y * 1j. Times 1j is then a
quarter turn.
"""

import cmath
import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]

LINES_IN_A_CURVE = 16
LINES_IN_AN_ARC = 32
# Control points this share of the way to a corner make a curve that is nearly a circle's.
TOWARDS_THE_CORNER = 0.5523


class Transform(NamedTuple):
    """The six numbers of a canvas's transform, under their usual names."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @property
    def area_scale(self) -> float:
        return self.a * self.d - self.b * self.c

    def apply(self, x: float, y: float) -> Point:
        return float(self.a * x + self.c * y + self.e), float(self.b * x + self.d * y + self.f)

    def undo(self, x: float, y: float) -> Point:
        scale = self.area_scale or 1
        x = x - self.e
        y = y - self.f
        return (self.d * x - self.c * y) / scale, (self.a * y - self.b * x) / scale

    def after(self, first: "Transform") -> "Transform":
        """Give the transform that applies `first`, and then this one."""
        without_shift = self._replace(e=0, f=0)
        across = without_shift.apply(first.a, first.b)
        down = without_shift.apply(first.c, first.d)
        return Transform(*across, *down, *self.apply(first.e, first.f))


class Pen:
    """Draws paths. Each point goes through the transform that is in force as it is added."""

    def __init__(self) -> None:
        self.transform = Transform()
        self.paths: list[list[Point]] = []
        self._place: Point = (0, 0)  # where the last path ends, before the transform

    def copy_of_paths(self) -> list[list[Point]]:
        return [list(path) for path in self.paths if path]

    def _transformed(self, points: Iterable[Point]) -> list[Point]:
        """A browser ignores a call with a number that is not finite, so that gives no points."""
        moved = [self.transform.apply(x, y) for x, y in points]
        if all(math.isfinite(x + y) for x, y in moved):
            return moved
        return []

    def box(self, x: float, y: float, width: float, height: float | None = None) -> list[Point]:
        if height is None:
            height = width
        right = x + width
        bottom = y + height
        return self._transformed([(x, y), (right, y), (right, bottom), (x, bottom), (x, y)])

    def go_through(self, points: list[Point]) -> None:
        moved = self._transformed(points)
        if not moved:
            return
        if not self.paths:
            self.paths.append([])
        self.paths[-1] += moved
        self._place = points[-1]

    def begin_path(self) -> None:
        self.paths = []

    def close_path(self) -> None:
        if self.paths and self.paths[-1]:
            start = self.paths[-1][0]
            self.paths[-1].append(start)
            self.paths.append([start])

    def move_to(self, x: float, y: float) -> None:
        self.paths.append([])
        self.line_to(x, y)

    def line_to(self, x: float, y: float) -> None:
        self.go_through([(x, y)])

    def rect(self, x: float, y: float, width: float, height: float) -> None:
        self.paths.append(self.box(x, y, width, height))
        self.move_to(x, y)

    def ellipse(
        self,
        x: float,
        y: float,
        radius_x: float,
        radius_y: float,
        rotation: float,
        start_angle: float,
        end_angle: float,
        anticlockwise: bool = False,
    ) -> None:
        if anticlockwise:
            sweep = -_sweep(start_angle - end_angle)
        else:
            sweep = _sweep(end_angle - start_angle)
        if math.isnan(sweep):
            return
        points = []
        for number in range(LINES_IN_AN_ARC + 1):
            angle = start_angle + sweep * number / LINES_IN_AN_ARC
            upright = complex(radius_x * math.cos(angle), radius_y * math.sin(angle))
            turned = upright * cmath.rect(1, rotation)
            points.append((x + turned.real, y + turned.imag))
        self.go_through(points)

    def arc_to(self, x1: float, y1: float, x2: float, y2: float, radius: float) -> None:
        """Round off the corner at (x1, y1), between the pen and (x2, y2)."""
        corner = complex(x1, y1)
        back = complex(*self._place) - corner
        onward = complex(x2, y2) - corner
        is_straight = (back * onward.conjugate()).imag == 0
        if not self.paths or not radius or is_straight:
            self.line_to(x1, y1)
            return
        back /= abs(back)
        onward /= abs(onward)
        distance = radius * abs(back + onward) / abs(back - onward)
        start = corner + back * distance
        end = corner + onward * distance
        first_control = start + (corner - start) * TOWARDS_THE_CORNER
        second_control = end + (corner - end) * TOWARDS_THE_CORNER
        self.line_to(start.real, start.imag)
        self.curve([first_control, second_control, end])

    def curve(self, controls: list[complex]) -> None:
        """Follow a Bézier curve: go the same share along each line, until one point is left."""
        curve = []
        for number in range(1, LINES_IN_A_CURVE + 1):
            share = number / LINES_IN_A_CURVE
            points = [complex(*self._place), *controls]
            while len(points) > 1:
                points = [start + (end - start) * share for start, end in pairwise(points)]
            curve.append((points[0].real, points[0].imag))
        self.go_through(curve)


def _sweep(angle: float) -> float:
    """Give how far an arc goes round: at most once, and never backwards."""
    is_whole = angle >= math.tau or (angle != 0 and angle % math.tau == 0)
    if is_whole:
        return math.tau
    return angle % math.tau


def rectangles_along(path: list[Point], width: float) -> Iterator[list[Point]]:
    """Give a rectangle for each line of a stroke. Each reaches on a little, to fill the corner."""
    is_open = path[0] != path[-1]
    points = [complex(*point) for point in path]
    for start, end in pairwise(points):
        if start == end:
            continue
        onward = (end - start) / abs(end - start) * width / 2
        sideways = onward * 1j
        if not (is_open and end == points[-1]):
            end += onward
        corners = start + sideways, end + sideways, end - sideways, start - sideways
        yield [(corner.real, corner.imag) for corner in corners]
