"""New tiles. A seed fixes them for ever, so nothing here may change its results."""

import itertools
import os
import secrets

from ..values import chance
from ..values.arguments import whole_number

MASK = 2**64 - 1
GAMMA, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB

_unseeded_games = itertools.count()


def random_bits(seed: int, number: int) -> int:
    """Output `number`, from 0, of SplitMix64 started at `seed`.

    >>> hex(random_bits(0, 0))
    '0xe220a8397b1dcdaf'
    """
    bits = (seed + (number + 1) * GAMMA) & MASK
    bits = (bits ^ bits >> 30) * MIX_1 & MASK
    bits = (bits ^ bits >> 27) * MIX_2 & MASK
    return bits ^ bits >> 31


def four_limit(four_chance: float) -> int:
    """A new tile is a 4 when the low half of its random bits is below this."""
    return round(four_chance * 2**32)


def spawn_tile(cells: list[int], seed: int, number: int, limit: int) -> int | None:
    """Put spawn `number` on the board. Give its index, or None if the board is full."""
    empty = cells.count(0)
    if not empty:
        return None
    bits = random_bits(seed, number)
    skip = (bits >> 32) * empty >> 32  # this many empty cells come before the chosen one
    index = cells.index(0)
    while skip:
        index = cells.index(0, index + 1)
        skip -= 1
    cells[index] = 4 if bits & 0xFFFFFFFF < limit else 2
    return index


def read_seed(seed: object) -> int:
    return whole_number(seed, "seed", 0, MASK)


def next_seed(seed: int) -> int:
    """The seed of the game after this one, so that a seeded notebook stays the same."""
    return random_bits(seed, -2) >> 11


def fresh_seed() -> int:
    """A random seed, unless a tool such as `simulate` or else WIDGET2048_SEED pins it."""
    sources = list(chance.seeds_for_games.values())
    if sources:
        return next(sources[-1])
    pinned = os.environ.get("WIDGET2048_SEED", "").strip()
    if not pinned:
        chance.has_a_game_with_no_seed = True
        return secrets.randbits(32)
    if not pinned.isdecimal():
        raise ValueError(f"WIDGET2048_SEED must be a whole number, not {pinned!r}.")
    return (int(pinned) + next(_unseeded_games)) & MASK
