"""Expectimax on any board, in plain Python: a level at a time, with equal boards searched once."""

from collections.abc import Iterator
from functools import lru_cache

from ..model.lines import SLID, Cells, Lines
from .judgement import CHANCE_PARTS, line_worth


def slides(cells: Cells, lines: dict[str, Lines]) -> Iterator[tuple[str, Cells]]:
    """Give each legal direction, with its board before the spawn. No tile is too large here."""
    for direction, way in lines.items():
        slid = way.rejoin(sum((SLID[cells[line]][0] for line in way.slices), ()))
        if slid != cells:
            yield direction, slid


@lru_cache(maxsize=32768)
def _line_worth(line: Cells) -> int:
    before, after = ([max(0, x.bit_length() - 1) for x in xs] for xs in (line, SLID[line][0]))
    return int(line_worth(before, after))


def worths(
    boards: list[Cells], lines: dict[str, Lines], budget: int, depth: int, fours: int, lost: int
) -> list[int]:
    """Give each board's worth before its spawn, from up to `budget` boards after spawns."""
    cost = 2 * sum(cells.count(0) for cells in boards)
    if cost > budget or not depth or not cost:
        slices = lines["left"].slices + lines["up"].slices
        return [sum([_line_worth(cells[line]) for line in slices]) for cells in boards]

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
