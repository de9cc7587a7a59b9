"""The stand-in canvas's path and its transform. A curve becomes many short lines.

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


class PathBuilder:
    """The methods of a canvas that build a path, or change the transform."""

    def __init__(self) -> None:
        self._transform = Transform()
        self._paths: list[list[Point]] = []
        self._pen: Point = (0, 0)  # where the path ends, before the transform

    def _transformed(self, points: Iterable[Point]) -> list[Point]:
        """A browser ignores a call with a number that is not finite, so that gives no points."""
        moved = [self._transform.apply(x, y) for x, y in points]
        if all(math.isfinite(x + y) for x, y in moved):
            return moved
        return []

    def _box(self, x: float, y: float, width: float, height: float | None = None) -> list[Point]:
        if height is None:
            height = width
        right = x + width
        bottom = y + height
        return self._transformed([(x, y), (right, y), (right, bottom), (x, bottom), (x, y)])

    def _go_through(self, points: list[Point]) -> None:
        moved = self._transformed(points)
        if not moved:
            return
        if not self._paths:
            self._paths.append([])
        self._paths[-1] += moved
        self._pen = points[-1]

    def begin_path(self) -> None:
        self._paths = []

    def close_path(self) -> None:
        if self._paths and self._paths[-1]:
            start = self._paths[-1][0]
            self._paths[-1].append(start)
            self._paths.append([start])

    def move_to(self, x: float, y: float) -> None:
        self._paths.append([])
        self.line_to(x, y)

    def line_to(self, x: float, y: float) -> None:
        self._go_through([(x, y)])

    def rect(self, x: float, y: float, width: float, height: float) -> None:
        self._paths.append(self._box(x, y, width, height))
        self.move_to(x, y)

    def arc(
        self,
        x: float,
        y: float,
        radius: float,
        start_angle: float,
        end_angle: float,
        anticlockwise: bool = False,
    ) -> None:
        self.ellipse(x, y, radius, radius, 0, start_angle, end_angle, anticlockwise)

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
        self._go_through(points)

    def arc_to(self, x1: float, y1: float, x2: float, y2: float, radius: float) -> None:
        """Round off the corner at (x1, y1), between the pen and (x2, y2)."""
        corner = complex(x1, y1)
        back = complex(*self._pen) - corner
        onward = complex(x2, y2) - corner
        is_straight = (back * onward.conjugate()).imag == 0
        if not self._paths or not radius or is_straight:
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
        self._curve([first_control, second_control, end])

    def quadratic_curve_to(self, cp1x: float, cp1y: float, x: float, y: float) -> None:
        self._curve([complex(cp1x, cp1y), complex(x, y)])

    def bezier_curve_to(
        self, cp1x: float, cp1y: float, cp2x: float, cp2y: float, x: float, y: float
    ) -> None:
        self._curve([complex(cp1x, cp1y), complex(cp2x, cp2y), complex(x, y)])

    def _curve(self, controls: list[complex]) -> None:
        """Follow a Bézier curve: go the same share along each line, until one point is left."""
        curve = []
        for number in range(1, LINES_IN_A_CURVE + 1):
            share = number / LINES_IN_A_CURVE
            points = [complex(*self._pen), *controls]
            while len(points) > 1:
                points = [start + (end - start) * share for start, end in pairwise(points)]
            curve.append((points[0].real, points[0].imag))
        self._go_through(curve)

    def transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        if not math.isfinite(a + b + c + d + e + f):
            return
        without_shift = self._transform._replace(e=0, f=0)
        across = without_shift.apply(a, b)
        down = without_shift.apply(c, d)
        shift = self._transform.apply(e, f)
        self._transform = Transform(*across, *down, *shift)

    def set_transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        self._transform = Transform(a, b, c, d, e, f)

    def reset_transform(self) -> None:
        self._transform = Transform()

    def translate(self, x: float, y: float) -> None:
        self.transform(1, 0, 0, 1, x, y)

    def scale(self, x: float, y: float | None = None) -> None:
        if y is None:
            y = x
        self.transform(x, 0, 0, y, 0, 0)

    def rotate(self, angle: float) -> None:
        self.transform(math.cos(angle), math.sin(angle), -math.sin(angle), math.cos(angle), 0, 0)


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
