"""All four directions from one: a board is cut into lines, and each line slides left."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from ..reading.tiles import MAX_TILE
from . import steps

Cells = tuple[int, ...]
Shape = tuple[int, int]
TilePath = tuple[int, int, int, int]  # from row, from column, to row, to column


@dataclass(frozen=True, slots=True)
class Lines:
    """How to cut a board into the lines of one direction, and to put it together again."""

    slices: tuple[slice, ...]  # cells[one of these] is a line
    rejoin: Callable[[Cells], Cells]  # from the lines, end to end, back to a board


@lru_cache(maxsize=256)
def lines_of(shape: Shape) -> dict[str, Lines]:
    height, width = shape
    size = height * width
    rows = [range(start, start + width) for start in range(0, size, width)]
    columns = [range(start, size, width) for start in range(width)]

    def lines(indexes: list[range]) -> Lines:
        order = [index for line in indexes for index in line]
        slices = (slice(n.start, n.stop if n.stop >= 0 else None, n.step) for n in indexes)
        inverse = sorted(range(size), key=order.__getitem__)
        return Lines(tuple(slices), tuple if order == sorted(order) else itemgetter(*inverse))

    return {
        "left": lines(rows),
        "right": lines([row[::-1] for row in rows]),
        "up": lines(columns),
        "down": lines([column[::-1] for column in columns]),
    }


class _SlidLines(dict[Cells, tuple[Cells, int]]):
    """Each line seen lately, after the three steps and with its points. Faster than lru_cache."""

    def __missing__(self, line: Cells) -> tuple[Cells, int]:
        if len(self) >= 50_000:
            self.clear()
        result = self[line] = tuple(steps.slide(list(line))), steps.points(list(line))
        return result


SLID = _SlidLines()


def slide_cells(cells: Cells, lines: Lines) -> tuple[Cells, int]:
    """The board after a slide, and its points."""
    slid: Cells = ()
    points = 0
    for line in lines.slices:
        new, gained = SLID[cells[line]]
        slid += new
        points += gained
    if points > MAX_TILE and max(slid) > MAX_TILE:
        raise ValueError("This move would make a tile above the largest one, 2**62.")
    return lines.rejoin(slid), points


def can_slide(cells: Cells, lines: Lines) -> bool:
    for line in lines.slices:
        old = cells[line]
        if SLID[old][0] != old:
            return True
    return False


def is_over(cells: Cells, shape: Shape) -> bool:
    if 0 in cells:
        return not any(cells)
    # On a full board, a pair that merges one way merges the opposite way too.
    lines = lines_of(shape)
    return not (can_slide(cells, lines["left"]) or can_slide(cells, lines["up"]))


def line_paths(cells: Cells, width: int, line: slice) -> list[TilePath]:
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
