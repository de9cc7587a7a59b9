"""Inputs for any exercise on lists or arrays. They are the same on every run."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import Any

from ...guard.limits import Limits
from ...guard.session import run
from ...values.kinds import is_array, is_list, is_list_like
from ...values.text import brief
from .exercise import Arguments

MAX_INPUTS = 100_000
SAMPLES = 25
RANGES = (range(-3, 4), range(-120, 121), range(1, 20), range(-19, 0))
SAMPLES_OF_A_SHAPE = 3  # from each range
MAKING_LIMITS = Limits(lines=20_000_000, seconds=20)
# For counting, the sizes above this one are a bonus, and are made only if that is quick.
NEEDED_SIZE = 64
QUICK_LIMITS = Limits(lines=400_000, seconds=20)
MAX_QUICK_CELLS = 1_000_000


class TooLarge(Exception):
    """A teacher's function cannot make the inputs of this size in a short time."""


def as_arguments(given: Any) -> Arguments:
    """Give an input as a call's arguments. A tuple holds several."""
    return given if type(given) is tuple else (given,)


def cells_in(arguments: Arguments) -> int:
    """Count the items in the arguments, and for a board those in its rows."""
    cells = 0
    for argument in arguments:
        if isinstance(argument, str | dict | set):
            cells += len(argument)
        elif is_array(argument):
            cells += argument.size
        elif is_list(argument):
            rows = [item for item in argument if type(item) is not int and is_list(item)]
            cells += len(argument) - len(rows) + sum(map(len, rows))
    return cells


def made_by(make: Callable[[int], Any], size: int, may_give_up: bool = False) -> list[Any]:
    """Give the inputs that a teacher's function makes. Raises ValueError if it fails."""

    def listed(made: Any) -> Any:
        return list(islice(made, MAX_INPUTS + 1)) if is_list_like(made) else made

    is_a_bonus = may_give_up and size > NEEDED_SIZE
    limits = QUICK_LIMITS if is_a_bonus else MAKING_LIMITS
    outcome = run(make, [size], limits, then=listed, seed=size)
    start = f"The fault is in inputs=: for the size {size}, that function"
    if outcome.problem and is_a_bonus and outcome.problem.ran_away:
        raise TooLarge
    if outcome.problem:
        raise ValueError(f"{start} {outcome.problem.describe()}")
    if not isinstance(outcome.value, list):
        raise ValueError(f"{start} returned {brief(outcome.value)}, and not a list of inputs")
    if is_a_bonus and _items_held(outcome.value) > MAX_QUICK_CELLS:
        raise TooLarge
    return outcome.value


def _items_held(inputs: list[Any]) -> int:
    """Count the items of the lists and arrays among some inputs. A shared one counts once."""
    arguments = [argument for given in inputs for argument in as_arguments(given)]
    lengths = {id(argument): len(argument) for argument in arguments if type(argument) is list}
    lengths |= {id(argument): argument.size for argument in arguments if is_array(argument)}
    return sum(lengths.values())


def _picks(values: Sequence[int], length: int, chance: random.Random) -> list[int]:
    """Pick values at random. Only random() is promised to give the same on every Python."""
    return [values[int(chance.random() * len(values))] for _ in range(length)]


def hard_lists(length: int) -> list[list[int]]:
    """Give the orders that tend to be some algorithm's worst."""
    chance = random.Random(length)
    lowest = -length // 2
    rising = list(range(lowest, lowest + length))
    shuffled = sorted(rising, key=lambda _: chance.random())
    falling = rising[::-1]
    with_repeats = _picks(range(-1, 3), length, chance)
    all_equal = [0] * length
    return [shuffled, rising, falling, with_repeats, all_equal]


def hard_sorted_lists(length: int) -> list[list[int]]:
    _, rising, _, with_repeats, all_equal = hard_lists(length)
    return [rising, sorted(with_repeats), all_equal]


def lists(length: int) -> Iterator[list[int]]:
    """Give lists with negatives and repeats, simplest first. Short ones come in every order."""
    found = hard_lists(length)
    if length <= 4:
        values = range(-2, 4) if length < 4 else range(-1, 3)
        found += [list(each) for each in product(values, repeat=length)]
    chance = random.Random(length)
    for values in RANGES:
        found += [_picks(values, length, chance) for _ in range(SAMPLES)]
    distinct = {tuple(each) for each in found}
    return (list(each) for each in sorted(distinct, key=_simplicity))


def _simplicity(values: tuple[int, ...]) -> tuple[int, list[int]]:
    """Rank a list: numbers near 0 come first, and then positive ones before negative ones."""
    return sum(map(abs, values)), [-value for value in values]


def sorted_lists(length: int) -> Iterator[list[int]]:
    distinct = dict.fromkeys(tuple(sorted(values)) for values in lists(length))
    return (list(each) for each in distinct)


def _array_of(values: list[int], *shape: int) -> Any:
    """The dtype is named, since the usual one is smaller in a browser."""
    import numpy as np

    return np.array(values, dtype=np.int64).reshape(shape)


def arrays(length: int) -> Iterator[Any]:
    return (_array_of(values, length) for values in lists(length))


def hard_arrays(length: int) -> list[Any]:
    return [_array_of(values, length) for values in hard_lists(length)]


def _shapes(side: int) -> list[tuple[int, int]]:
    """Give the shapes with this longer side: one row, one column, wide, tall and square."""
    shapes = [(1, side), (side, 1), (side - 1, side), (side, side - 1), (side, side)]
    return [shape for shape in dict.fromkeys(shapes) if min(shape) > 0]


def grids(side: int) -> Iterator[Any]:
    """Give grids of each shape. The first counts from 1, so that each cell can be told apart."""
    chance = random.Random(side)
    for rows, columns in _shapes(side):
        cells = rows * columns
        found = hard_lists(cells)
        if rows == columns:
            found += _special_squares(side)
        for values in RANGES:
            found += [_picks(values, cells, chance) for _ in range(SAMPLES_OF_A_SHAPE)]
        in_order = [tuple(range(1, cells + 1)), *sorted(map(tuple, found), key=_simplicity)]
        for each in dict.fromkeys(in_order):
            yield _array_of(list(each), rows, columns)


def _special_squares(side: int) -> list[list[int]]:
    """Give the identity and a symmetric grid, and each of them with one late cell spoilt."""
    places = list(product(range(side), repeat=2))
    squares = [[int(r == c) for r, c in places], [(r + 1) * (c + 1) for r, c in places]]
    if side == 1:
        return squares
    return squares + [[*cells[:-2], cells[-2] + 1, cells[-1]] for cells in squares]


def hard_grids(side: int) -> list[Any]:
    shuffled, *_ = hard_lists(side)
    squares = [_array_of(values, side, side) for values in hard_lists(side * side)]
    return [*squares, _array_of(shuffled, 1, side), _array_of(shuffled, side, 1)]
