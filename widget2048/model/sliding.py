"""All four directions from one: a board is cut into lines, and each line slides left.

Boards here are flat tuples of cells, row after row.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from . import steps
from .tiles import MAX_TILE

DIRECTIONS = ("left", "right", "up", "down")

Cells = tuple[int, ...]
Shape = tuple[int, int]
Path = tuple[int, int, int, int]


class Cut(NamedTuple):
    """Slices that give a board's lines, each from the wall that the tiles move to."""

    lines: tuple[slice, ...]
    rejoin: Callable[[Cells], Cells]  # from the lines, end to end, back to a board


@lru_cache(maxsize=256)
def cuts(shape: Shape) -> dict[str, Cut]:
    height, width = shape
    size = height * width
    rows = [range(start, start + width) for start in range(0, size, width)]
    columns = [range(start, size, width) for start in range(width)]

    def cut(lines: list[range]) -> Cut:
        order = [index for line in lines for index in line]
        slices = (slice(n.start, n.stop if n.stop >= 0 else None, n.step) for n in lines)
        inverse = sorted(range(size), key=order.__getitem__)
        return Cut(tuple(slices), tuple if order == sorted(order) else itemgetter(*inverse))

    return {
        "left": cut(rows),
        "right": cut([row[::-1] for row in rows]),
        "up": cut(columns),
        "down": cut([column[::-1] for column in columns]),
    }


class _SlidLines(dict[Cells, tuple[Cells, int]]):
    """Each line seen lately, after the three steps and with its points. Faster than lru_cache."""

    def __missing__(self, line: Cells) -> tuple[Cells, int]:
        if len(self) >= 50_000:
            self.clear()
        result = self[line] = tuple(steps.slide(list(line))), steps.points(list(line))
        return result


SLID = _SlidLines()


def slide_cells(cells: Cells, cut: Cut) -> tuple[Cells, int]:
    """The board after a slide, and its points."""
    slid: Cells = ()
    points = 0
    for line in cut.lines:
        new, gained = SLID[cells[line]]
        slid += new
        points += gained
    if points > MAX_TILE and max(slid) > MAX_TILE:
        raise ValueError("This move would make a tile above the largest one, 2**62.")
    return cut.rejoin(slid), points


def can_slide(cells: Cells, cut: Cut) -> bool:
    for line in cut.lines:
        old = cells[line]
        if SLID[old][0] != old:
            return True
    return False


def line_paths(cells: Cells, width: int, line: slice) -> list[Path]:
    """Where each tile of one line goes."""
    places = range(len(cells))[line]
    sources = [place for place in places if cells[place]]
    merged = steps.merge([cells[place] for place in sources])
    paths = []
    target = -1
    for source, value in zip(sources, merged, strict=True):
        if value:  # a zero here is a tile that went into the one before it
            target += 1
        paths.append((*divmod(source, width), *divmod(places[target], width)))
    return paths
