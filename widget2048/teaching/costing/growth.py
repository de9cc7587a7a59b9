"""Name how a count grows with the size of the input.

Divide the count by a class's formula. If that *ratio* stays about level as the size grows, the
count keeps to the class. No real count follows a formula exactly, so each test has some leeway.

Take a count of 3n + 5, judged from size 256 to 4,096. Divided by log n, it rises from 97 to 1,024,
which is too much. Divided by n, it goes from 3.02 to 3.00, so its class is n.

The functions of tests/teaching/costing/textbook.py hold those numbers in place.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from math import log2
from typing import NamedTuple

from ...values.text import brief

Curve = dict[int, int]  # a count for each size


class _GrowthClass(NamedTuple):
    formula: Callable[[int], float]
    # By how much a curve may outgrow the formula over the span that we judge. Lower terms make a
    # curve differ a little from its class, and the step from n to n log n is the smallest of all.
    leeway: float


_CLASSES = {
    "1": _GrowthClass(lambda n: 1, 1.12),
    "log n": _GrowthClass(log2, 1.6),
    "n": _GrowthClass(lambda n: n, 1.18),
    "n log n": _GrowthClass(lambda n: n * log2(n), 1.5),
    "n^2": _GrowthClass(lambda n: n**2, 1.6),
    "n^3": _GrowthClass(lambda n: n**3, 1.6),
}
ORDER = [*_CLASSES, "more"]

# We judge over a span, which ends at the largest size and begins at a sixteenth of it. Over those
# four doublings, n log n gains at least 1.5 times on n, which is well beyond the leeway of n.
SPAN = 16
# Below this size, a function's start outweighs its loops. So a span begins here, if it can be at
# least two doublings wide.
SMALLEST_TELLING_SIZE = 8
NARROWEST_SPAN = 4
# A count of memory has a `margin`: it may be off by so many cells. The formula is fitted to such a
# count, so each cell of the margin adds this much to the leeway.
LEEWAY_PER_MARGIN = 0.05

SURE_OF_LOG_FROM = 64  # below this size, log n and n rise too much alike
# Each doubling of the size adds the same to log n, and twice as much to n. A gain of more than this
# many times the one before is too much to put down to rounding.
MOST_GAIN_OF_LOG = 1.25

# Compare the ratio's rise in the second half of the span with that in the first. For a class that
# is too low, the second is as large or larger. For a loop to `n - 100`, it is far smaller. Between
# these two shares, neither is sure.
LEVELS_OFF_BELOW = 1 / 3
KEEPS_GAINING_ABOVE = 1 / 2
LEVELS_OFF_FROM = 1024  # below this size, a curve has too few points to be seen to level off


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


def growth_of(curve: Curve, parts: list[Curve], margin: int = 0) -> Growth:
    """Give the lowest class that bounds a curve and each of its parts, such as a function's lines.

    `margin` is by how much a count may be off.
    """
    curve = _never_falling(curve)
    fitting = (each for each in _CLASSES if _keeps_to(each, curve, parts, margin))
    name = next(fitting, "more")
    if name == "1" and _creeps_up(curve, margin):
        name = "log n"
    return Growth(name, _highest_possible(curve, name, margin))


def _keeps_to(name: str, curve: Curve, parts: list[Curve], margin: int) -> bool:
    is_bounded = _is_bounded(curve, name, margin) or _levels_off(curve, name)
    return is_bounded and not any(outgrows(part, name) for part in parts)


def _creeps_up(curve: Curve, margin: int) -> bool:
    """Say whether a count rises all the way, though slowly, as the digits of a number do."""
    largest = max(curve)
    sizes = [largest // SPAN**3, largest // SPAN**2, largest // SPAN, largest]
    counts = [_count_up_to(curve, size) for size in sizes]
    always_rises = all(earlier < later for earlier, later in pairwise(counts))
    explained_by_margin = 2 * margin  # the first count may be too low, and the last too high
    return always_rises and counts[-1] - counts[0] > explained_by_margin


def _highest_possible(curve: Curve, name: str, margin: int) -> str:
    """Give a higher class if the sizes are too small to rule it out, and else the same."""
    largest = max(curve)
    half = _count_up_to(curve, largest // 2)
    quarter = _count_up_to(curve, largest // 4)
    earlier_gain = half - quarter
    last_gain = curve[largest] - half
    if name == "more" or last_gain <= margin:
        return name
    gains_too_fast = last_gain > MOST_GAIN_OF_LOG * earlier_gain
    may_be_n = name == "1" or (name == "log n" and gains_too_fast)
    if may_be_n and largest < SURE_OF_LOG_FROM:
        return "n"
    if largest < SPAN:  # there is no whole span, so the next class is not ruled out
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
    """Give a sixteenth of the largest size, unless that is too small to tell anything."""
    not_too_small = min(SMALLEST_TELLING_SIZE, sizes[-1] // NARROWEST_SPAN)
    return max(sizes[-1] // SPAN, not_too_small, sizes[0])


def _is_bounded(curve: Curve, name: str, margin: int) -> bool:
    """Say whether a formula that is fitted to the start of the span stays above the curve's end.

    Each end has two sizes, since some functions take the same steps for several sizes in a row.
    """
    formula, leeway = _CLASSES[name]
    sizes = sorted(curve)
    start = _start_of_span(sizes)
    early = [size for size in sizes if size <= start][-2:]
    late = [size for size in sizes if size > start][-2:]
    factor = max(max(curve[size], 1) / formula(size) for size in early)
    factor *= leeway + LEEWAY_PER_MARGIN * margin
    return all(curve[size] <= factor * formula(size) + margin for size in late)


class _Ratios(NamedTuple):
    """The count divided by a formula, at three places in the span."""

    start: float
    middle: float
    end: float

    @property
    def first_rise(self) -> float:
        return self.middle - self.start

    @property
    def second_rise(self) -> float:
        return self.end - self.middle


def _ratios(curve: Curve, name: str) -> _Ratios:
    sizes = sorted(curve)
    span = [size for size in sizes if size >= _start_of_span(sizes)]
    # The middle is as many doublings from the start as from the end.
    middle = min(span, key=lambda size: abs(log2(size * size / (span[0] * span[-1]))))
    formula = _CLASSES[name].formula
    return _Ratios(*(curve[size] / formula(size) for size in (span[0], middle, span[-1])))


def _levels_off(curve: Curve, name: str) -> bool:
    """Say whether a curve gains on a formula only at first, as a loop to `n - 100` does."""
    if max(curve) < LEVELS_OFF_FROM:
        return False
    ratios = _ratios(curve, name)
    slows_down = ratios.second_rise <= LEVELS_OFF_BELOW * ratios.first_rise
    # Lower terms have faded in the span's second half, so it gets only the tight leeway of n.
    ends_level = ratios.end <= _CLASSES["n"].leeway * ratios.middle
    return slows_down and ends_level


def outgrows(part: Curve, name: str) -> bool:
    """Say whether one line clearly grows faster than a class, though other lines may hide it.

    It must gain on the formula in both halves of the span. A line that runs only from some size on
    gains just once.
    """
    part = _never_falling(part)
    if _is_bounded(part, name, margin=0):
        return False
    ratios = _ratios(part, name)
    gains_at_first = ratios.start > 0 and ratios.first_rise > 0
    keeps_gaining = ratios.second_rise >= KEEPS_GAINING_ABOVE * ratios.first_rise
    is_above_the_formula = ratios.end > 1  # or it is a line that seldom runs
    return gains_at_first and keeps_gaining and is_above_the_formula
