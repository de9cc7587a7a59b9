"""The checks on a game's size and rules, shared by Game, saves and simulate."""

from numbers import Real

from ..reading.tiles import MAX_SIDE, MAX_TILE, TILES
from ..values.arguments import true_or_false, whole_number
from ..values.text import brief
from .lines import Shape
from .timeline import Rules


def read_size(size: object) -> Shape:
    sides = size if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2:
        raise ValueError(f"size must be one number or (rows, columns), not {brief(size)}.")
    return whole_number(sides[0], "size", 1, MAX_SIDE), whole_number(sides[1], "size", 1, MAX_SIDE)


def read_rules(four_chance: object, goal: object, spawn: object) -> Rules:
    if isinstance(four_chance, bool) or not isinstance(four_chance, Real):
        raise TypeError(f"four_chance must be a number from 0 to 1, not {brief(four_chance)}.")
    if four_chance < 0 or not four_chance <= 1:
        raise ValueError(f"four_chance must be from 0 to 1, not {brief(four_chance)}.")
    tile = whole_number(goal, "goal", 2, MAX_TILE)
    if tile not in TILES:
        raise ValueError(f"goal must be a tile such as 512 or 2048, not {tile}.")
    return Rules(float(four_chance), tile, true_or_false(spawn, "spawn"))
