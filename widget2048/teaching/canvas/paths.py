"""The part of the stand-in canvas that builds paths. A curve becomes many short lines."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

Point = tuple[float, float]
Matrix = tuple[float, ...]

PIECES = 16  # in a curve


class Paths:
    def __init__(self) -> None:
        self._matrix: Matrix = (1, 0, 0, 1, 0, 0)
        self._paths: list[list[Point]] = []
        self._last: Point = (0, 0)  # before the transform

    def _placed(self, points: Iterable[Point]) -> list[Point]:
        """Transform points. A browser ignores a call with a number that is not finite."""
        a, b, c, d, e, f = self._matrix
        placed = [(float(a * x + c * y + e), float(b * x + d * y + f)) for x, y in points]
        return placed if all(math.isfinite(x + y) for x, y in placed) else []

    def _box(self, x: float, y: float, width: float, height: float | None = None) -> list[Point]:
        right = x + width
        bottom = y + (width if height is None else height)
        return self._placed([(x, y), (right, y), (right, bottom), (x, bottom), (x, y)])

    def _go_through(self, points: list[Point]) -> None:
        if placed := self._placed(points):
            self._paths = self._paths or [[]]
            self._paths[-1] += placed
            self._last = points[-1]

    def begin_path(self) -> None:
        self._paths = []

    def close_path(self) -> None:
        if self._paths and self._paths[-1]:
            self._paths[-1].append(self._paths[-1][0])
            self._paths.append(self._paths[-1][:1])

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
        way = -1 if anticlockwise else 1
        turn = way * (end_angle - start_angle)
        is_whole = turn >= math.tau or (turn != 0 and turn % math.tau == 0)
        turn = math.tau if is_whole else turn % math.tau
        if math.isnan(turn):
            return
        points = []
        for piece in range(2 * PIECES + 1):
            angle = start_angle + way * turn * piece / (2 * PIECES)
            point = complex(radius_x * math.cos(angle), radius_y * math.sin(angle))
            point *= complex(math.cos(rotation), math.sin(rotation))
            points.append((x + point.real, y + point.imag))
        self._go_through(points)

    def arc_to(self, x1: float, y1: float, x2: float, y2: float, radius: float) -> None:
        corner = complex(x1, y1)
        back = complex(*self._last) - corner
        on = complex(x2, y2) - corner
        if not (self._paths and radius and (back * on.conjugate()).imag):
            return self.line_to(x1, y1)
        back, on = back / abs(back), on / abs(on)
        reach = radius * abs(back + on) / abs(back - on)
        start = corner + back * reach
        end = corner + on * reach
        # These two control points make a quarter circle, and nearly any other corner.
        controls = [start + (corner - start) * 0.5523, end + (corner - end) * 0.5523, end]
        self.line_to(start.real, start.imag)
        self._curve(controls)

    def quadratic_curve_to(self, cp1x: float, cp1y: float, x: float, y: float) -> None:
        self._curve([complex(cp1x, cp1y), complex(x, y)])

    def bezier_curve_to(
        self, cp1x: float, cp1y: float, cp2x: float, cp2y: float, x: float, y: float
    ) -> None:
        self._curve([complex(cp1x, cp1y), complex(cp2x, cp2y), complex(x, y)])

    def _curve(self, controls: list[complex]) -> None:
        found = []
        for piece in range(1, PIECES + 1):
            points = [complex(*self._last), *controls]
            while len(points) > 1:
                points = [a + (b - a) * piece / PIECES for a, b in pairwise(points)]
            found.append((points[0].real, points[0].imag))
        self._go_through(found)

    def transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        if points := self._placed([(0, 0), (a, b), (c, d), (e, f)]):
            origin, across, down, moved = points
            self._matrix = (*(p[k] - origin[k] for p in (across, down) for k in (0, 1)), *moved)

    def set_transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        self._matrix = a, b, c, d, e, f

    def reset_transform(self) -> None:
        self.set_transform(1, 0, 0, 1, 0, 0)

    def translate(self, x: float, y: float) -> None:
        self.transform(1, 0, 0, 1, x, y)

    def scale(self, x: float, y: float | None = None) -> None:
        self.transform(x, 0, 0, x if y is None else y, 0, 0)

    def rotate(self, angle: float) -> None:
        self.transform(math.cos(angle), math.sin(angle), -math.sin(angle), math.cos(angle), 0, 0)


def ribbons(path: list[Point], width: float) -> Iterator[list[Point]]:
    """Give a rectangle along each piece of a stroke. Each reaches on a little, to fill corners."""
    for start, end in pairwise(complex(*point) for point in path):
        if start != end:
            on = (end - start) / abs(end - start) * width / 2
            is_the_open_end = path[0] != path[-1] and end == complex(*path[-1])
            far = end if is_the_open_end else end + on
            # Points are complex numbers here, so times 1j is a quarter turn.
            corners = start + on * 1j, far + on * 1j, far - on * 1j, start - on * 1j
            yield [(corner.real, corner.imag) for corner in corners]
