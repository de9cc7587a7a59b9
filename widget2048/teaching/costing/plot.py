"""Curves over labelled axes."""

from collections.abc import Mapping
from itertools import cycle, pairwise

from ...drawing.graphics import Graphic, Line, Picture, Rect, Text
from ...drawing.sheet import FAINT, INK, PAPER

WIDTH, HEIGHT = 440, 250
LEFT, TOP, RIGHT, BOTTOM = 64, 34, 420, 204
COLORS = "#c62828", "#1565c0", "#2e7d32", "#6a1b9a", "#d95f00", INK
GRID = "#e4ddd0"


def draw_plot(curves: Mapping[str, Mapping[int, int]], across: str, up: str) -> Picture:
    """Plot curves, each of which has a height for each place across. Both axes begin at 0."""
    widest = max(max(curve) for curve in curves.values())
    highest = max(max(curve.values()) for curve in curves.values())
    step = next(s for n in range(30) for f in (1, 2, 5) if 4 * (s := f * 10**n) >= highest)

    def place(x: float, y: float) -> tuple[int, int]:
        return round(LEFT + (RIGHT - LEFT) * x / widest), round(
            BOTTOM - (BOTTOM - TOP) * y / (4 * step)
        )

    height = HEIGHT + 18 * len(curves)
    graphics: list[Graphic] = [
        Rect(0, 0, WIDTH, height, PAPER),
        Text(8, 14, up, 13, INK, 400, False),
    ]
    graphics.append(Text((LEFT + RIGHT) // 2, BOTTOM + 32, across, 13, INK, 300))
    for part in range(5):
        x, y = place(widest * part // 4, step * part)
        graphics.append(Rect(LEFT, y, RIGHT - LEFT, 1, GRID if part else FAINT))
        graphics.append(Text(LEFT // 2, y, f"{step * part:,}", 12, FAINT, LEFT - 6, face="plain"))
        graphics.append(
            Text(x, BOTTOM + 13, f"{widest * part // 4:,}", 12, FAINT, 40, face="plain")
        )
    for number, ((name, curve), color) in enumerate(zip(curves.items(), cycle(COLORS))):
        points = [place(*point) for point in curve.items()]
        graphics += [Line(x, y, x2 - x, y2 - y, color) for (x, y), (x2, y2) in pairwise(points)]
        graphics += [Rect(x - 2, y - 2, 5, 5, color) for x, y in points]
        y = HEIGHT + 18 * number + 4
        graphics += [Line(LEFT, y, 20, 0, color), Text(LEFT + 28, y, name, 13, color, 330, False)]
    return Picture(WIDTH, height, graphics)
