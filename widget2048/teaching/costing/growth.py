"""Name how a count grows with the size of the input."""

import re
from collections.abc import Callable
from itertools import pairwise
from math import log2
from typing import NamedTuple

from ...values.text import brief

Curve = dict[int, int]  # a count for each size


class _Class(NamedTuple):
    formula: Callable[[int], float]
    # By how much a curve may outgrow the formula over the span that we judge. Lower terms make a
    # curve differ a little from its class, and the step from n to n log n is the smallest of all.
    leeway: float


_CLASSES = {
    "1": _Class(lambda n: 1, 1.12),
    "log n": _Class(log2, 1.6),
    "n": _Class(lambda n: n, 1.18),
    "n log n": _Class(lambda n: n * log2(n), 1.5),
    "n^2": _Class(lambda n: n**2, 1.6),
    "n^3": _Class(lambda n: n**3, 1.6),
}
ORDER = [*_CLASSES, "more"]
SPAN = 16  # we judge from the largest size down to this part of it
LEVELS_OFF_FROM = 1024  # below this size, a curve has too few points to be seen to level off
SURE_OF_LOG_FROM = 64  # below this size, log n and n rise too much alike


class Growth(NamedTuple):
    """The counts show at least one class, and at most another. Mostly the two are the same."""

    least: str
    most: str

    @property
    def name(self) -> str | None:
        return self.least if self.least == self.most else None

    def may_exceed(self, allowed: str) -> bool:
        return ORDER.index(self.most) > ORDER.index(allowed)


def read_growth(text: object, option: str) -> str:
    """Read a class as a teacher writes it.

    >>> read_growth("O(n²)", "growth"), read_growth("n*log(n)", "growth")
    ('n^2', 'n log n')
    """
    plain = str(text).lower().strip()
    plain = re.sub(r"^[oθ]\(", "", plain)
    for written, meant in [("**", "^"), ("²", "^2"), ("³", "^3"), ("log2", "log")]:
        plain = plain.replace(written, meant)
    plain = re.sub(r"[\s()*·]", "", plain)
    for name in _CLASSES:
        if name.replace(" ", "") == plain:
            return name
    names = ", ".join(map(repr, _CLASSES))
    raise ValueError(f"{option} must be one of {names}, not {brief(text)}.")


def curve_below(curve: Curve, name: str) -> Curve:
    """Give the highest curve of a class that stays below this one.

    >>> curve_below({2: 6, 4: 20, 8: 72}, "n")
    {2: 6, 4: 12, 8: 24}
    """
    formula = _CLASSES[name].formula
    factor = min(max(count, 1) / formula(size) for size, count in curve.items())
    return {size: round(factor * formula(size)) for size in curve}


def growth_of(curve: Curve, parts: list[Curve], spare: int = 0) -> Growth:
    """Give the lowest class that bounds a curve and each of its parts, such as a function's lines.

    `spare` is by how much a count may be off.
    """
    curve = _never_falling(curve)
    name = "more"
    for each in _CLASSES:
        is_bounded = _is_bounded(curve, each, spare) or _levels_off(curve, each)
        if is_bounded and not any(outgrows(part, each) for part in parts):
            name = each
            break

    if name == "1" and _creeps_up(curve, spare):
        name = "log n"
    return Growth(name, _highest_possible(curve, name, spare))


def _creeps_up(curve: Curve, spare: int) -> bool:
    """Say whether a count rises all the way, though slowly, as the digits of a number do."""
    largest = max(curve)
    sizes = [largest // SPAN**3, largest // SPAN**2, largest // SPAN, largest]
    counts = [_count_up_to(curve, size) for size in sizes]
    always_rises = all(earlier < later for earlier, later in pairwise(counts))
    return always_rises and counts[-1] - counts[0] > 2 * spare


def _highest_possible(curve: Curve, name: str, spare: int) -> str:
    """Give a higher class if the sizes are too small to rule it out, and else the same."""
    largest = max(curve)
    quarter, half = (_count_up_to(curve, largest // part) for part in (4, 2))
    earlier_gain = half - quarter
    last_gain = curve[largest] - half
    if name == "more" or last_gain <= spare:
        return name
    # Each doubling of the size adds the same to log n, and twice as much to n.
    may_be_n = name == "1" or (name == "log n" and last_gain > 1.25 * earlier_gain)
    if may_be_n and largest < SURE_OF_LOG_FROM:
        return "n"
    if largest < SPAN:
        return ORDER[ORDER.index(name) + 1]
    return name


def _count_up_to(curve: Curve, size: int) -> int:
    """Give the count of the largest size up to this one, or else of the smallest of all."""
    return curve[max([each for each in curve if each <= size], default=min(curve))]


def _never_falling(curve: Curve) -> Curve:
    """Give each size the highest count so far. Some sizes are lucky, such as a power of two."""
    highest = 0
    rising = {}
    for size in sorted(curve):
        highest = max(highest, curve[size])
        rising[size] = highest
    return rising


def _start_of_span(sizes: list[int]) -> int:
    """Give the size from which we judge: wide of the largest, but not among the very smallest."""
    not_too_small = min(8, sizes[-1] // 4)
    return max(sizes[-1] // SPAN, not_too_small, sizes[0])


def _is_bounded(curve: Curve, name: str, spare: int) -> bool:
    """Say whether a formula that is fitted to the start of the span stays above the curve's end.

    Each end has two sizes, since some functions take the same steps for several sizes in a row.
    """
    formula, leeway = _CLASSES[name]
    sizes = sorted(curve)
    start = _start_of_span(sizes)
    early = [size for size in sizes if size <= start][-2:]
    late = [size for size in sizes if size > start][-2:]
    factor = max(max(curve[size], 1) / formula(size) for size in early)
    factor *= leeway + spare / 20
    return all(curve[size] <= factor * formula(size) + spare for size in late)


def _ratios(curve: Curve, name: str) -> tuple[float, float, float]:
    """Give the count divided by the formula: at the span's start, in its middle and at its end."""
    sizes = sorted(curve)
    span = [size for size in sizes if size >= _start_of_span(sizes)]
    start, end = span[0], span[-1]
    middle = min(span, key=lambda size: abs(log2(size * size / (start * end))))
    formula = _CLASSES[name].formula
    return curve[start] / formula(start), curve[middle] / formula(middle), curve[end] / formula(end)


def _levels_off(curve: Curve, name: str) -> bool:
    """Say whether a curve gains on a formula only at first, as a loop to `n - 100` does."""
    if max(curve) < LEVELS_OFF_FROM:
        return False
    first, second, last = _ratios(curve, name)
    return last - second <= (second - first) / 3 and last <= _CLASSES["n"].leeway * second


def outgrows(part: Curve, name: str) -> bool:
    """Say whether one line clearly grows faster than a class, though other lines may hide it.

    It must gain on the formula in both halves of the span. A line that runs only from some size on
    gains just once.
    """
    part = _never_falling(part)
    if _is_bounded(part, name, spare=0):
        return False
    first, second, last = _ratios(part, name)
    keeps_gaining = second > first > 0 and last - second >= (second - first) / 2
    return keeps_gaining and last > 1
