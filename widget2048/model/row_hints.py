"""From a row that slid wrongly to one true sentence about it. It never guesses at the code."""

from itertools import pairwise

from ..reading.tiles import Row
from ..values.text import count
from . import steps

_SIDES = {"left": "left", "right": "right", "up": "top", "down": "bottom"}


def line_hint(exercise: str, given: Row, expected: Row, got: Row, direction: str = "left") -> str:
    """Give the hint for remove_zeros, merge or slide. Each row begins where its tiles move to."""
    side = _SIDES[direction]
    if len(got) != len(given):
        return (
            f"The length is wrong: the row had {count(len(given), 'cell')} and yours has "
            f"{len(got)}. A row of any length keeps its length."
        )
    if sum(got) != sum(given):
        what = "A tile was lost or shrank" if sum(got) < sum(given) else "A tile appeared or grew"
        return f"{what}: the tiles added up to {sum(given)}, and yours add up to {sum(got)}."
    if _tiles(got) == _tiles(expected):
        return _placing_hint(exercise, given, got, side)
    if exercise == "remove_zeros":
        if sorted(got) == sorted(given):
            return "The tiles changed order. They slide along, and never pass each other."
        return "The tiles' values changed. This step only moves tiles; merging comes later."
    return _merging_hint(given, expected, got, side)


def _placing_hint(exercise: str, given: Row, got: Row, side: str) -> str:
    """Give the hint for the right tiles in the wrong cells."""
    packed = steps.remove_zeros([abs(value) for value in got])
    if exercise == "merge":
        if got == packed:
            return "The gap after a merge was closed. This step leaves it open for the next one."
        return (
            "A tile is in the wrong cell. A sum goes in its pair's left cell; no other tile moves."
        )
    if got != given and got[::-1] == steps.remove_zeros(got[::-1]):
        return f"The tiles are at the wrong end. They should all end up at the {side} edge."
    return f"A gap is left: a tile still has an empty cell between it and the {side} edge."


def _merging_hint(given: Row, expected: Row, got: Row, side: str) -> str:
    """Give the hint for tiles that add up, but are not the right ones."""
    groups = _groups(given, _tiles(got))
    if groups is None:
        if sorted(got) == sorted(expected):
            return "The tiles changed order. They slide along, and never pass each other."
        return "A tile is not made from neighbours. Tiles keep their order, and never jump."
    for group in groups:
        values = [given[place] for place in group]
        if len(group) > 2:
            return (
                f"A tile merged twice: your {sum(values)} is made of {len(group)} tiles. "
                "A tile that a merge has just made waits for the next move."
            )
        if len(set(values)) > 1:
            return f"A {values[0]} and a {values[1]} were merged. Only equal tiles merge."
    for one, other in pairwise(groups):
        if len(one) == len(other) == 1 and given[one[0]] == given[other[0]]:
            pair = f"A pair of {given[one[0]]}s did not merge."
            if other[0] - one[0] > 1:
                return f"{pair} Equal tiles with only empty cells between them meet too."
            return f"{pair} Every pair of equal neighbours merges, wherever it stands."
    return (
        "The merge began at the wrong end. "
        f"Of three equal tiles, the two nearest the {side} edge merge."
    )


def _groups(given: Row, got: Row) -> list[list[int]] | None:
    """Give for each tile of `got` the run of given places that adds up to it, or else None."""
    places = [place for place, value in enumerate(given) if value]
    groups = []
    for tile in got:
        group: list[int] = []
        while places and sum(given[place] for place in group) < tile:
            group.append(places.pop(0))
        if sum(given[place] for place in group) != tile:
            return None
        groups.append(group)
    return groups


def _tiles(row: Row) -> Row:
    return [value for value in row if value]
