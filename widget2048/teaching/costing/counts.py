"""Count a function's steps and memory on longer and longer inputs."""

import linecache
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any

from ...guard.functions import caches_reached, name_of
from ...guard.limits import Limits
from ...guard.problems import Problem
from ...guard.session import Session
from ..checking.exercise import Arguments, InputsOfSize, copy_arguments
from ..checking.hints import inputs_hint
from ..checking.inputs import TooLarge, as_arguments, cells_in
from ..checking.shared_variables import SharedVariables
from .arrays import arrays_named_by, may_meet_arrays
from .growth import ORDER, Curve, Growth, growth_of, outgrows
from .meter import Meter
from .tally import MAX_DEPTH, Tally, Uncountable

SIZES = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1024, 2048, 4096)
EFFORT = 400_000  # for all the sizes together; a round of a loop is 1
CELLS_PER_EFFORT = 10  # of an input, which must be copied for each call
INPUTS_PER_SIZE = 16
FEWEST_SIZES = 3
MAY_FAIL_BELOW = 8  # a function may need a few items, and raise on a shorter list
SPARE_CELLS = 3  # memory is measured now and then, so a few cells more or less mean nothing


@dataclass
class Counts:
    """A function's counts, on the worst input of each size."""

    name: str
    steps: Curve = field(default_factory=dict)
    cells: Curve = field(default_factory=dict)
    growth: Growth | None = None
    memory: Growth | None = None
    costliest: str = ""  # the line, and the reason
    largest: str = ""  # what takes the memory: a line, a variable, or the waiting calls
    trouble: str = ""  # why there is no growth
    uses_arrays: bool = False


def count(fn: Callable[..., Any], of_size: InputsOfSize) -> Counts:
    """Count a function until the sizes or the effort run out."""
    smallest = list(of_size(SIZES[0]))
    arrays = arrays_named_by(fn)
    meter = Meter(fn, bool(arrays) or may_meet_arrays(fn, smallest))
    with Session(meter.start, meter, seed=0, quiet=True) as session:
        counter = _Counter(fn, arrays, meter, session)
        trouble = counter.count_all_sizes(of_size, smallest)
    if not trouble and len(counter.tallies) < FEWEST_SIZES:
        trouble = "It could be counted on fewer than three sizes."
    return _counts_of(name_of(fn), counter.tallies, meter, trouble)


class _Counter:
    def __init__(
        self, fn: Callable[..., Any], arrays: list[Any], meter: Meter, session: Session
    ) -> None:
        self.tallies: dict[int, list[Tally]] = {}  # for each size, one for each input
        self._fn = fn
        self._meter = meter
        self._session = session
        self._shared = SharedVariables(fn)
        self._caches = caches_reached([fn])
        self._arrays = arrays  # those that it names
        self._left = EFFORT
        self._efforts: list[int] = []  # of each size that was counted
        self._last_effort = 0  # of the last call

    def count_all_sizes(self, of_size: InputsOfSize, smallest: list[Any]) -> str:
        """Give the reason why the function cannot be counted, or ""."""
        for size in SIZES:
            if not self._next_size_fits():
                break
            try:
                inputs = smallest if size == SIZES[0] else list(of_size(size))
            except TooLarge:
                break
            problem = self._count_size(size, _some_of(inputs))
            is_plain_error = problem is not None and isinstance(problem.cause, Exception)
            if problem and not (is_plain_error and size < MAY_FAIL_BELOW):
                return self._trouble(problem, size, inputs)
        return ""

    def _next_size_fits(self) -> bool:
        """Guess that the effort goes on rising by the same factor."""
        if len(self._efforts) <= FEWEST_SIZES:
            return True
        before, last = self._efforts[-2:]
        return last * (last / before) <= self._left

    def _count_size(self, size: int, inputs: list[Any]) -> Problem | None:
        left_before = self._left
        tallies = []
        for given in inputs:
            if problem := self._count_call(as_arguments(given)):
                return problem
            tallies.append(self._meter.tally)
        if tallies:
            self.tallies[size] = tallies
            self._efforts.append(max(1, left_before - self._left))
        return None

    def _count_call(self, given: Arguments) -> Problem | None:
        """Count one call, as if it were the function's first."""
        arguments = copy_arguments(given)
        for each in self._caches:
            each.cache_clear()
        with self._shared.as_at_first():
            self._meter.begin([*arguments, *self._shared.values(), *self._arrays])
            limits = Limits(lines=self._left, seconds=inf)
            outcome = self._session.run([self._caches, *arguments], limits)
        self._last_effort = outcome.lines
        self._left -= outcome.lines + cells_in(arguments) // CELLS_PER_EFFORT
        return outcome.problem

    def _trouble(self, problem: Problem, size: int, inputs: list[Any]) -> str:
        """Explain a problem. It is no trouble if it is a limit that the smaller sizes foretold."""
        if isinstance(problem.error, Uncountable):
            place = _place_of(self._meter, problem.error.site)
            words = f"It {problem.error.what}, and the work in there cannot be counted.\n{place}"
            return words.strip()
        if isinstance(problem.error, TypeError) and (hint := inputs_hint(self._fn, inputs, size)):
            return hint

        start = f"On an input of size {size:,}, it"
        if problem.kind == "recursion":
            if self._foretold_the_depth():
                return ""
            return (
                f"{start} was still calling itself, {MAX_DEPTH} calls deep. "
                f"When should it stop, and does it get there?\n{problem.place}"
            ).strip()
        if problem.kind not in ("endless", "memory"):
            return f"{start} {problem.describe(with_message=False)}"
        if self._foretold_the_effort():
            return ""
        return f"{start} took too many steps to count. Does each of its loops end?"

    def _foretold_the_depth(self) -> bool:
        if len(self.tallies) < FEWEST_SIZES:
            return False
        last_tallies = self.tallies[max(self.tallies)]
        return max(tally.deepest for tally in last_tallies) >= MAX_DEPTH / 4

    def _foretold_the_effort(self) -> bool:
        if len(self.tallies) < FEWEST_SIZES:
            return False
        explodes = growth_of(_worst_steps(self.tallies), []).most == "more"
        return explodes or self._last_effort <= 100 * self._efforts[-1]


def _some_of(inputs: list[Any]) -> list[Any]:
    """Choose a few inputs to count on: those at both ends, where the worst tends to be, and some
    between.
    """
    if len(inputs) <= INPUTS_PER_SIZE:
        return inputs
    first, middle, last = inputs[:3], inputs[3:-3], inputs[-3:]
    stride = len(inputs) // 10
    if stride % 2 == 0:
        stride += 1  # two kinds often take turns, such as targets that are there and that are not
    return first + middle[::stride] + last


def _worst_steps(tallies: dict[int, list[Tally]]) -> Curve:
    return {size: max(sum(each.steps_at) for each in tallies[size]) for size in tallies}


def _counts_of(name: str, tallies: dict[int, list[Tally]], meter: Meter, trouble: str) -> Counts:
    """Sum up the tallies of all the sizes."""
    counts = Counts(name, _worst_steps(tallies), trouble=trouble)
    counts.cells = {size: max(each.most_cells for each in tallies[size]) for size in tallies}
    if trouble:
        return counts

    by_site = [
        {size: max(each.steps_at[site] for each in tallies[size]) for size in tallies}
        for site in range(len(meter.sites))
    ]
    counts.growth = growth_of(counts.steps, by_site)
    counts.memory = growth_of(counts.cells, [], SPARE_CELLS)

    size = max(tallies)
    counts.uses_arrays = any(tally.has_array_steps for tally in tallies[size])
    site = _costliest_site(by_site, counts.growth, size)
    if by_site[site][size] > 1:
        counts.costliest = _describe_site(meter, site, size, by_site[site][size])
        counts.costliest = f"{_repeating_line(meter, site, tallies)}{counts.costliest}"
    most_memory = max(tallies[size], key=lambda tally: tally.most_cells)
    counts.largest = _describe_memory(meter, most_memory, size)
    return counts


def _repeating_line(meter: Meter, site: int, tallies: dict[int, list[Tally]]) -> str:
    """If a site is in a helper that a loop calls again and again, name that loop's line first.

    The helper itself may be as fast as it can be.
    """
    smallest, largest = min(tallies), max(tallies)
    function = meter.sites[site].function
    seen = {function}
    while calls := _calls_of(function, tallies[largest]):
        caller_site = max(calls, key=calls.__getitem__)
        caller = meter.sites[caller_site].function
        times = calls[caller_site]
        is_repeated = times > _calls_of(function, tallies[smallest]).get(caller_site, 0)
        if caller in seen or not is_repeated:  # a recursion, or a helper that is called once
            return ""
        if times > sum(_calls_of(caller, tallies[largest]).values()):
            return (
                f"{_place_of(meter, caller_site)}\n"
                f"At size {largest:,}, this line calls {function} {times:,} times. In all those:\n"
            )
        seen.add(caller)
        function = caller
    return ""


def _calls_of(function: str, tallies: list[Tally]) -> dict[int, int]:
    """Give the most calls of a function from each site, on any of the inputs."""
    calls: dict[int, int] = {}
    for tally in tallies:
        for (name, site), times in tally.calls.items():
            if name == function:
                calls[site] = max(times, calls.get(site, 0))
    return calls


def _describe_memory(meter: Meter, tally: Tally, size: int) -> str:
    """Quote the line that makes the largest collection, and say what holds the memory."""
    items, name, function = tally.largest_variable
    sentence = ""
    if tally.deepest > max(items, SPARE_CELLS):
        sentence = f"At size {size:,}, its calls go {tally.deepest:,} deep."
    elif items > SPARE_CELLS:
        sentence = f"At size {size:,}, the variable {name} in {function} holds {items:,} items."
    return f"{_place_of(meter, tally.largest_site)}\n{sentence}".strip()


def _costliest_site(by_site: list[Curve], growth: Growth, size: int) -> int:
    """Choose the site with the most steps, among those that make the function grow as it does."""
    sites = list(range(len(by_site)))
    if growth.least != ORDER[0]:
        class_below = ORDER[ORDER.index(growth.least) - 1]
        sites = [site for site in sites if outgrows(by_site[site], class_below)] or sites
    return max(sites, key=lambda site: by_site[site][size])


def _describe_site(meter: Meter, site: int, size: int, steps: int) -> str:
    reason = meter.reasons.get(site) or meter.sites[site].reason
    if reason.endswith(("round", "called")):
        sentence = f"At size {size:,}, {reason} {steps:,} times."
    else:
        sentence = f"At size {size:,}, {reason}: {steps:,} steps."
    return f"{_place_of(meter, site)}\n{sentence}".strip()


def _place_of(meter: Meter, site: int) -> str:
    """Quote a site's line. Our own call of the function has none."""
    if site == 0:
        return ""
    file, function, line, _ = meter.sites[site]
    return f"in {function}, line {line}: {linecache.getline(file, line).strip()}"
