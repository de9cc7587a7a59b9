"""All four directions from one: a board is cut into lines, and each line slides left."""

from functools import lru_cache

from ..reading.tiles import MAX_TILE, TILES
from . import steps

Cells = tuple[int, ...]
Shape = tuple[int, int]
Lines = tuple[slice, ...]  # cells[one of these] is a line
TilePath = tuple[int, int, int, int]  # from row, from column, to row, to column
Change = tuple[Cells, int]  # a line after the three steps, and its points


@lru_cache(maxsize=256)
def lines_of(shape: Shape) -> dict[str, Lines]:
    """How to cut a board into the lines of each direction."""
    height, width = shape
    size = height * width
    rows = [range(start, start + width) for start in range(0, size, width)]
    columns = [range(start, size, width) for start in range(width)]
    return {
        "left": tuple(_as_slice(row) for row in rows),
        "right": tuple(_as_slice(row[::-1]) for row in rows),
        "up": tuple(_as_slice(column) for column in columns),
        "down": tuple(_as_slice(column[::-1]) for column in columns),
    }


def _as_slice(indexes: range) -> slice:
    stop = indexes.stop if indexes.stop >= 0 else None  # in a slice, -1 would mean the last cell
    return slice(indexes.start, stop, indexes.step)


class _Changes(dict[Cells, Change | None]):
    """What a slide does to each line seen lately, or None if nothing. Faster than lru_cache."""

    def __missing__(self, line: Cells) -> Change | None:
        if len(self) >= 50_000:
            self.clear()
        slid = tuple(steps.slide(list(line)))
        change = None if slid == line else (slid, steps.points(list(line)))
        self[line] = change
        return change


_CHANGES = _Changes()


def slide_line(line: Cells) -> Change:
    return _CHANGES[line] or (line, 0)


def slide_cells(cells: Cells, lines: Lines) -> tuple[list[int], int, bool]:
    """The board after a slide, its points, and whether any tile has moved."""
    slid = list(cells)
    points = 0
    moved = False
    for line in lines:
        change = _CHANGES[cells[line]]
        if change:
            slid[line], gained = change
            points += gained
            moved = True
    return slid, points, moved


def require_allowed_tiles(slid: list[int]) -> None:
    """Only a slide that scores more than MAX_TILE can fail this."""
    if max(slid) > MAX_TILE:
        raise ValueError("This move would make a tile above the largest one, 2**62.")


def can_slide(cells: Cells, lines: Lines) -> bool:
    for line in lines:  # noqa: SIM110 (any() takes twice as long)
        if _CHANGES[cells[line]]:
            return True
    return False


# Whether any tile slides into a gap beside it, as it does unless someone has changed the rules.
_GAPS_CLOSE = all(steps.slide([0, tile]) == [tile, 0] for tile in TILES)


def is_over(cells: Cells, lines: dict[str, Lines]) -> bool:
    if _GAPS_CLOSE and 0 in cells:  # the usual case, at once
        return not any(cells)
    return not any(can_slide(cells, way) for way in lines.values())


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
