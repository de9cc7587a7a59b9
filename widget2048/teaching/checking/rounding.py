"""Tell rounding from a wrong result.

Where large numbers cancel, as in 1e16 + 1 - 1e16, a float result is little but rounding, and
another order of adding gives another result. Such a result shows itself: it changes when the last
digits of the input are nudged. A result that is only tiny, such as a product, does not.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

from ...values.equality import is_float
from ...values.kinds import is_list, is_number

NOISE = 1e-13  # of the inputs' sizes; a float has about 16 digits
NUDGE = 1e-14
LARGEST = 1e300  # a larger number could make the sum infinite


def rounding_noise(arguments: Any) -> float:
    """Give the most that rounding can add to a sum of these arguments' numbers."""
    sizes = [abs(number) for number in _numbers_in(arguments)]
    return float(NOISE * sum(size for size in sizes if size < LARGEST))


def _numbers_in(value: Any) -> Iterator[Any]:
    if isinstance(value, dict):
        value = list(value.values())
    if is_number(value):
        yield value
    elif is_list(value):
        for item in value:
            yield from _numbers_in(item)


def nudged(arguments: Any) -> Any:
    """Change the last digits of each number. Each gets another nudge, or they would cancel too."""
    turns = count(1)

    def nudge(value: Any) -> Any:
        if is_float(value) or type(value) is int:
            return value * (1 + next(turns) % 7 * NUDGE)
        if type(value) is dict:
            return {key: nudge(item) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(nudge(item) for item in value)
        if type(value).__name__ == "ndarray":
            return value * (1 + NUDGE)
        return value

    return nudge(arguments)
