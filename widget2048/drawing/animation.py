"""A move as frames. Each frame repaints only the cells that it touches."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .board import BOARD_COLOR, PITCH, Rows, draw_number, pitch_for, square
from .graphics import Graphic, Rect

FRAME_MS = 16
SLIDE = (0.2, 0.45, 0.7, 0.87, 0.97)  # the share of its way that a tile has gone
POP_AND_GROW = ((1.05, 0.3), (1.13, 0.55), (1.11, 0.8), (1.05, 0.95))  # zooms

Cell = tuple[int, int]


def draw_move(
    before: Rows,
    after: Rows,
    paths: Sequence[tuple[int, int, int, int]],
    spawned: Cell | None,
    width: int,
) -> list[list[Graphic]]:
    """Give the frames to draw over `before`, up to but without the still picture of `after`."""
    pitch = pitch_for((len(before), len(before[0])), width)
    moving = [path for path in paths if path[:2] != path[2:]]
    crossed = {
        (r, c)
        for r0, c0, r1, c1 in moving
        for r in range(min(r0, r1), max(r0, r1) + 1)
        for c in range(min(c0, c1), max(c0, c1) + 1)
    }
    backdrop = _wipe(crossed, pitch)
    for r0, c0, r1, c1 in paths:
        if (r0, c0) == (r1, c1) and (r0, c0) in crossed:
            backdrop += draw_number(before[r0][c0], r0, c0, pitch)

    frames = []
    for share in SLIDE:
        frame = list(backdrop)
        for r0, c0, r1, c1 in moving:
            r = r0 + (r1 - r0) * share
            c = c0 + (c1 - c0) * share
            frame += draw_number(before[r0][c0], r, c, pitch)
        frames.append(frame)

    arrivals = Counter(path[2:] for path in paths)
    merged = {cell for cell, count in arrivals.items() if count > 1}
    changing = merged | ({spawned} if spawned else set())
    stale = crossed | changing
    if not changing:
        return frames
    for pop, grow in POP_AND_GROW:
        zooms = {spawned: grow} | dict.fromkeys(merged, pop)
        frame = _wipe(stale, pitch)
        for r, c in sorted(stale):
            if after[r][c]:
                frame += draw_number(after[r][c], r, c, pitch, zooms.get((r, c), 1))
        frames.append(frame)
        stale = changing
    return frames


def _wipe(cells: Iterable[Cell], pitch: float) -> list[Graphic]:
    """Draw empty cells, with the board around them. Neighbours share one strip of board."""
    strips: list[Rect] = []
    empties: list[Graphic] = []
    for r, c in sorted(cells):
        strip = square(r, c, pitch, PITCH, BOARD_COLOR)
        if strips and (strips[-1].y, strips[-1].x + strips[-1].width) == (strip.y, strip.x):
            strips[-1] = strips[-1]._replace(width=strips[-1].width + strip.width)
        else:
            strips.append(strip)
        empties += draw_number(0, r, c, pitch)
    return [*strips, *empties]
