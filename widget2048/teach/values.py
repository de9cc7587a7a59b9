"""The values that a student's function takes and gives: to compare, and to draw."""

from collections.abc import Mapping, Set, Sized
from itertools import islice
from math import isclose
from numbers import Real
from typing import Any

from ..reading.tiles import TILES, is_series, is_truth_value, whole
from ..reading.wording import brief

MAX_DRAWN = 24


def is_list(value: object) -> bool:
    """A list, tuple, array or the like: unlike an iterator, it can be read twice."""
    return type(value) is list or (is_series(value) and isinstance(value, Sized))


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_board(value: Any) -> bool:
    """Whether this is a list of rows. A list of pairs such as (row, column) is not."""
    if not is_list(value) or not len(value):
        return False
    rows = list(islice(value, MAX_DRAWN))
    are_pairs = type(value) is list and all(type(row) is tuple and len(row) == 2 for row in rows)
    return all(map(is_list, rows)) and not are_pairs


def holds_tiles(value: Any) -> bool:
    """Whether this is a row or a board of nothing but tiles and empty cells."""
    rows = value if is_board(value) else [value]
    return is_list(value) and all(x is None or whole(x) in TILES for row in rows for x in row)


def same(got: Any, expected: Any) -> bool:
    """Equal as plain values: a tuple or an array may stand for a list, and 2.0 for 2."""
    if type(got) is int and type(expected) is int:
        return got == expected
    try:
        if is_list(expected):
            return is_list(got) and len(got) == len(expected) and all(map(same, got, expected))
        if isinstance(expected, Mapping) and isinstance(got, Mapping):
            return got.keys() == expected.keys() and all(same(got[k], expected[k]) for k in got)
        if isinstance(expected, Set) and is_list(got):  # in any order
            return len(got) == len(expected) and as_set(got) == expected
        if is_truth_value(expected):
            return (is_truth_value(got) or whole(got) in (0, 1)) and bool(got) == bool(expected)
        if isinstance(expected, float) and is_number(got):  # sums in another order round otherwise
            return isclose(got, expected, abs_tol=1e-12) or (got != got and expected != expected)
        return not is_list(got) and not is_truth_value(got) and bool(got == expected)
    except (TypeError, ValueError, OverflowError):  # they cannot even be compared
        return False


def as_set(items: Any) -> set[Any]:
    """A place may be a list or a tuple. Raises TypeError for what no set can hold."""
    return {tuple(x) if is_list(x) else x for x in items}


def shares_rows(value: object) -> list[tuple[int, int]]:
    """The pairs of places that hold one and the same list, as after [[0] * 4] * 4."""
    first: dict[int, int] = {}
    rows = value[:MAX_DRAWN] if isinstance(value, list | tuple) else []
    places = [(first.setdefault(id(row), r), r) for r, row in enumerate(rows) if type(row) is list]
    return [(one, other) for one, other in places if one != other]


def as_tile(value: object, tiles: bool = True) -> int | str:
    """A tile stays a number. Anything else becomes text, which is drawn on white."""
    number = whole(value)
    if tiles and (value is None or number in TILES):
        return number or 0
    if number is not None and number.bit_length() > 128:
        return "huge"
    text = "..." if value is ... else brief(value)
    return text if len(text) <= 8 else text[:6] + ".."


def as_tiles(value: Any, tiles: bool = True) -> list[list[int | str]] | None:
    """A row or a board as rows to draw, or None if it is neither."""
    if not is_list(value):
        return None
    rows = _start(value) if is_board(value) else [value]
    return [[as_tile(x, tiles) for x in (_start(row) if is_list(row) else [row])] for row in rows]


def _start(values: Any) -> list[Any]:
    start = list(islice(values, MAX_DRAWN))
    return [*start, ...] if len(values) > MAX_DRAWN else start


def differing(rows: list[list[Any]], others: list[list[Any]]) -> set[tuple[int, int]]:
    """The cells of `rows` that `others` lacks, or fills with something else."""
    return {
        (r, c)
        for r, row in enumerate(rows)
        for c, value in enumerate(row)
        if r >= len(others) or others[r][c : c + 1] != [value]
    }
