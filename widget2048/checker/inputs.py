"""Inputs for any exercise on lists. They are the same on every run."""

import random
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from ..values.kinds import is_list
from .exercise import Arguments

SAMPLES = 25


def as_arguments(given: Any) -> Arguments:
    return given if type(given) is tuple else (given,)


def cells_in(arguments: Arguments) -> int:
    sized = [x for x in arguments if is_list(x) or isinstance(x, str | dict | set)]
    return sum(1 if type(x) is int or not is_list(x) else len(x) for given in sized for x in given)


def _picks(values: Sequence[int], length: int, chance: random.Random) -> list[int]:
    # Only random() is promised to give the same numbers in every Python.
    return [values[int(chance.random() * len(values))] for _ in range(length)]


def hard_lists(length: int) -> list[list[int]]:
    """The orders that tend to be some algorithm's worst: none, rising, falling, repeats, equal."""
    chance = random.Random(length)
    rising = list(range(-length // 2, length + -length // 2))
    shuffled = sorted(rising, key=lambda _: chance.random())
    return [shuffled, rising, rising[::-1], _picks(range(-1, 3), length, chance), [0] * length]


def hard_sorted_lists(length: int) -> list[list[int]]:
    return [sorted(values) for values in hard_lists(length)[2:]]


def lists(length: int) -> Iterator[list[int]]:
    """With negatives and repeats, simplest first. The short ones come in every order."""
    chance, found = random.Random(length), hard_lists(length)
    if length <= 4:
        found += map(
            list, product((-2, -1, 0, 1, 2, 3) if length < 4 else (-1, 0, 1, 2), repeat=length)
        )
    for values in (range(-3, 4), range(-120, 121), range(1, 20), range(-19, 0)):
        found += [_picks(values, length, chance) for _ in range(SAMPLES)]
    distinct = sorted(set(map(tuple, found)), key=lambda x: (sum(map(abs, x)), [-n for n in x]))
    return map(list, distinct)


def sorted_lists(length: int) -> Iterator[list[int]]:
    return map(list, dict.fromkeys(tuple(sorted(values)) for values in lists(length)))
