"""What NumPy's work costs. There are five rules, and a function under none of them is not counted.

1. An operation on cells costs its largest operand or result. Each operator and ufunc is one.
2. What only makes an array costs its new cells. So a view is free.
3. A sort of n cells costs n log n.
4. `searchsorted` costs log n for each value that it looks for.
5. A matrix product costs a row's length for each cell of the result.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import log2, prod
from typing import Any, NamedTuple

from ...values.kinds import is_array, vectorizer_of, whole


def cells_of(value: Any) -> int:
    """Give the cells of an array, or those that a list would have as one. Else give 0."""
    if is_array(value):
        return int(value.size)
    if not isinstance(value, list | tuple | deque | range):
        return 0
    if value and isinstance(value[0], int | float):
        return len(value)
    return sum(max(1, cells_of(item)) for item in value)


# Each of these takes a call's arguments, with a method's own array first. They give its steps, but
# for those that make the result.


def _largest(*given: Any, **named: Any) -> float:
    return max(map(cells_of, [*given, *named.values()]), default=0)


def _the_others(array: Any, *given: Any, **named: Any) -> float:
    """The array itself is touched only where the other operands say."""
    return _largest(*given, **named)


def _a_side(grid: Any, *_: Any, **__: Any) -> float:
    return cells_of(grid) / max(1, len(grid))


def largest_list(*given: Any, **_: Any) -> float:
    """A list must first become an array."""
    return _largest(*(value for value in given if isinstance(value, list | deque | range)))


def _sorting_all(*given: Any, **named: Any) -> float:
    cells = _largest(*given, **named)
    return cells * log2(cells + 1)


def _sorting_an_axis(values: Any, axis: int | None = -1, *_: Any, **__: Any) -> float:
    if axis is None or not is_array(values):
        return _sorting_all(values)
    return cells_of(values) * log2(values.shape[axis] + 1)


def _searching(values: Any, wanted: Any, *_: Any, **__: Any) -> float:
    return max(1, cells_of(wanted)) * log2(len(values) + 1) + _converted(values, wanted)


def _converted(values: Any, wanted: Any, *_: Any, **__: Any) -> float:
    """To look for a float among ints, NumPy first makes floats of them all."""
    import numpy as np

    is_ready = is_array(values) and np.result_type(values, np.asarray(wanted)) == values.dtype
    return 0 if is_ready else len(values)


def _multiplying(left: Any, right: Any, *_: Any, **__: Any) -> float:
    import numpy as np

    shared_side = np.shape(left)[-1] if np.ndim(left) and np.ndim(right) else 1
    return max(1, cells_of(left)) * max(1, cells_of(right)) / max(1, shared_side)


# And these foresee the cells of its result, so that we can stop before they fill the machine.


def _nothing(*_: Any, **__: Any) -> int:
    return 0


def _broadcast(*given: Any, **_: Any) -> int:
    import numpy as np

    shapes = [value.shape for value in given if is_array(value)]
    with suppress(ValueError):  # the call itself then says what is wrong
        return prod(np.broadcast_shapes(*shapes))
    return 0


def _selected(*index: Any) -> int:
    """Arrays of indexes are broadcast with each other, and a mask is not."""
    return _broadcast(*(part for part in index if is_array(part) and part.dtype.kind != "b"))


def _all_pairs(left: Any, right: Any, *_: Any, **__: Any) -> int:
    return cells_of(left) * cells_of(right)


def _tiled(values: Any, times: Any) -> int:
    return max(1, cells_of(values)) * _of_the_shape(times)


def _of_the_shape(shape: Any, *_: Any, **__: Any) -> int:
    sides = shape if isinstance(shape, list | tuple) else [shape]
    return prod(whole(side) or 0 for side in sides)


class Rule(NamedTuple):
    reason: str  # follows the name
    steps: Callable[..., float]
    foresee: Callable[..., int] = _nothing
    copies: Callable[..., float] = _nothing  # the cells that it holds only while it works


CELL_BY_CELL = Rule("goes through every cell", _largest, _broadcast)
MAKES = Rule("makes a new array", largest_list)
PRODUCT = Rule("goes along a row for each cell of its result", _multiplying)
SEARCH = Rule("compares every cell", _largest, copies=_largest)
SELECTS = Rule("goes through the index, and copies what it selects", _largest, _selected)
_READS = Rule("goes through every cell", _largest)
_SORTS = "compares each cell about log n times"

# Each rule, with the functions and methods that follow it.
_TABLE = [
    (CELL_BY_CELL, "where clip round around isclose copyto"),
    (
        _READS,
        """sum prod min max amin amax mean any all argmin argmax count_nonzero cumsum cumprod
        reduce accumulate fill shuffle nonzero flatnonzero argwhere bincount diff vdot""",
    ),
    (
        _READS._replace(copies=_largest),
        "std var ptp average median partition argpartition array_equal allclose ediff1d select",
    ),
    (_READS._replace(steps=_the_others), "at put"),
    (Rule("goes along the diagonal", _a_side), "trace fill_diagonal"),
    (_READS._replace(foresee=_all_pairs), "outer"),
    (
        MAKES,
        """array asarray copy astype tolist fromiter arange linspace eye zeros_like ones_like
        empty_like full_like append concatenate stack vstack hstack column_stack insert delete pad
        roll repeat take take_along_axis triu tril diag meshgrid indices
        rand randn randint random integers uniform normal permutation
        reshape ravel flatten view transpose swapaxes moveaxis squeeze expand_dims broadcast_to
        flip fliplr flipud rot90 diagonal split array_split sliding_window_view
        ndenumerate ndindex nditer unravel_index triu_indices tril_indices ix_ block
        shape size ndim item dtype iinfo finfo default_rng seed""",
    ),
    (MAKES._replace(foresee=_tiled), "tile"),
    (MAKES._replace(foresee=_of_the_shape), "zeros ones empty full"),
    (Rule(_SORTS, _sorting_an_axis), "sort argsort"),
    (
        Rule(_SORTS, _sorting_all, copies=_largest),
        "unique isin union1d intersect1d setdiff1d histogram",
    ),
    (Rule("halves the range again and again", _searching, copies=_converted), "searchsorted"),
    (PRODUCT, "dot matmul inner"),
]
_RULES = {name: rule for rule, names in _TABLE for name in names.split()}


def rule_of(fn: Any) -> Rule | None:
    """Give the rule for one of NumPy's functions or methods, if one surely covers it."""
    if vectorizer_of(fn):
        return None
    if type(fn).__name__ == "ufunc" and not fn.signature:
        return CELL_BY_CELL
    return _RULES.get(getattr(fn, "__name__", ""))
