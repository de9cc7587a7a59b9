"""Expectimax on any board, in plain Python: a level at a time, with equal boards searched once."""

from collections.abc import Iterator
from functools import lru_cache

from ..model.lines import Cells, Lines, slide_cells, slide_line
from .judgement import CHANCE_PARTS, line_worth


def slides(cells: Cells, lines: dict[str, Lines]) -> Iterator[tuple[str, Cells]]:
    """Give each legal direction, with its board before the spawn. No tile is too large here."""
    for direction, way in lines.items():
        slid, _, moved = slide_cells(cells, way)
        if moved:
            yield direction, tuple(slid)


@lru_cache(maxsize=32768)
def _line_worth(line: Cells) -> int:
    slid, _ = slide_line(line)
    return int(line_worth(_exponents(line), _exponents(slid)))


def _exponents(line: Cells) -> list[int]:
    return [max(0, tile.bit_length() - 1) for tile in line]


def worths(
    boards: list[Cells], lines: dict[str, Lines], budget: int, depth: int, fours: int, lost: int
) -> list[int]:
    """Give each board's worth before its spawn, from up to `budget` boards after spawns."""
    cost = 2 * sum(cells.count(0) for cells in boards)
    if cost > budget or not depth or not cost:
        both_ways = lines["left"] + lines["up"]
        return [sum([_line_worth(cells[line]) for line in both_ways]) for cells in boards]

    def futures(cells: Cells) -> Iterator[tuple[int, list[Cells]]]:
        for index in (index for index, tile in enumerate(cells) if not tile):
            for tile, chance in ((2, CHANCE_PARTS - fours), (4, fours)):
                spawned = (*cells[:index], tile, *cells[index + 1 :])
                yield chance, [slid for _, slid in slides(spawned, lines)]

    trees = [list(futures(cells)) for cells in boards]
    distinct = list({slid for tree in trees for _, choices in tree for slid in choices})
    deeper = worths(distinct, lines, budget - cost, depth - 1, fours, lost)
    worth = dict(zip(distinct, deeper, strict=True))
    return [
        sum(chance * max([lost, *map(worth.__getitem__, choices)]) for chance, choices in tree)
        // (cells.count(0) * CHANCE_PARTS)
        for cells, tree in zip(boards, trees, strict=True)
    ]
