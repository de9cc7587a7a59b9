"""Run a function's twin on longer and longer inputs, and name how its counts grow."""

import linecache
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from math import log2
from operator import itemgetter
from typing import Any

from ..guard.functions import is_students_file, name_of
from ..guard.guard import Guard
from ..guard.interrupts import interruptible
from ..guard.mishaps import describe
from ..guard.reach import Lasting, nested_codes, reached
from ..guard.streams import Printed
from ..tracer.counters import AddCounters
from ..tracer.meter import Meter, Spent, Uncountable
from ..tracer.twin import twinned
from ..values.copies import copy_of
from ..values.text import brief
from .exercise import InputsOfSize
from .inputs import as_arguments, cells_in

SIZES = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1024, 2048, 4096)
EFFORT = 400_000  # for all the sizes together; a round of a loop is 1
INPUTS_PER_SIZE = 16

# Each name, with how much its curve may be outgrown over the span that we judge. Lower terms make a
# curve differ a little from its name, and the step from n to n log n is the smallest of all.
GROWTHS: dict[str, tuple[Callable[[int], float], float]] = {
    "1": (lambda n: 1, 1.12),
    "log n": (log2, 1.6),
    "n": (lambda n: n, 1.18),
    "n log n": (lambda n: n * log2(n), 1.5),
    "n^2": (lambda n: n**2, 1.6),
    "n^3": (lambda n: n**3, 1.6),
}
ORDER = [*GROWTHS, "more"]


@dataclass
class Counts:
    """On the worst input of each size."""

    name: str
    steps: dict[int, int] = field(default_factory=dict)
    cells: dict[int, int] = field(default_factory=dict)
    costliest: str = ""  # the line, and the reason
    largest: str = ""  # the line that makes the largest collection, if one stands out
    trouble: str = ""  # why the counts cannot tell

    @property
    def growth(self) -> str | None:
        return None if self.trouble else _name_of(self.steps, spare=0)

    @property
    def memory(self) -> str | None:
        # Memory is looked at now and then, so a few cells more or less mean nothing.
        if self.trouble:
            return None
        name = _name_of(self.cells, spare=3)
        return name if max(self.cells) >= 16 or name == "more" else None


def read_growth(text: object, option: str) -> str:
    """
    >>> read_growth("O(n²)", "growth"), read_growth("n*log(n)", "growth")
    ('n^2', 'n log n')
    """
    plain = re.sub(r"^[oθ]\(|[\s()*·]|(?<=log)2", "", str(text).lower().replace("**", "^").strip())
    for name in GROWTHS:
        if name.replace(" ", "") == plain.replace("²", "^2").replace("³", "^3"):
            return name
    raise ValueError(f"{option} must be one of {', '.join(map(repr, GROWTHS))}, not {brief(text)}.")


def _name_of(counts: dict[int, int], spare: int) -> str:
    """The smallest curve that bounds the counts, over a wide span. Neighbouring sizes would not do,
    since some functions take the same number of steps for several sizes in a row.
    """
    sizes = sorted(counts)
    low = max(sizes[-1] // 16, min(8, sizes[-1] // 4), sizes[0])
    most = {n: max(counts[m] for m in sizes if m <= n) for n in sizes}
    early, late = [n for n in sizes if n <= low][-2:], [n for n in sizes if n > low][-2:]
    for name, (curve, leeway) in GROWTHS.items():
        start = max(max(most[n], 1) / curve(n) for n in early)
        if all(most[n] <= start * curve(n) * (leeway + spare / 20) + spare for n in late):
            return name
    return "more"


def count(fn: Callable[..., Any], of_size: InputsOfSize) -> Counts:
    meter, counts, lasting = Meter(), Counts(name_of(fn)), Lasting(fn)
    caches = [thing for thing in reached([fn]) if isinstance(thing, type(cache(id)))]
    guard = Guard(fn, 0)  # only for its session: a twin stops itself
    with (
        guard.session(Printed(), seed=0),
        twinned(
            [fn], lambda tree, file: AddCounters(meter.sites, file).visit(tree), meter
        ) as twins,
    ):
        meter.twins = {id(code) for twin in twins for code in nested_codes(twin)}
        left, efforts = EFFORT, [1, 1]
        for size in SIZES:
            if len(counts.steps) > 3 and efforts[-1] ** 2 / efforts[-2] > left:
                break  # the next size would not fit
            runs, before = [], left
            for given in _some_of(list(of_size(size))):
                with lasting.as_at_first():
                    arguments = tuple(map(copy_of, as_arguments(given)))
                    meter.begin([*arguments, *lasting.values()], left)
                    fault = _run(meter, fn, arguments, caches)
                left -= meter.effort + cells_in(arguments) // 10
                if fault:
                    break
                runs.append((sum(meter.at), meter.at, meter.memory, meter.largest))
            else:
                _note(counts, meter, size, runs)
                efforts.append(max(1, before - left))
                continue
            if size >= 8 or not isinstance(fault, Exception):  # a function may need a few items
                counts.trouble = _trouble(fault, meter, counts, size, efforts[-1])
                break
    if len(counts.steps) < 3 and not counts.trouble:
        counts.trouble = "It could be counted on fewer than three sizes."
    return counts


def _some_of(inputs: list[Any]) -> list[Any]:
    """The worst input tends to be near an end of a teacher's list."""
    if len(inputs) <= INPUTS_PER_SIZE:
        return inputs
    return [*inputs[:3], *inputs[3 : -3 : len(inputs) // 10 | 1], *inputs[-3:]]


def _run(
    meter: Meter, fn: Any, arguments: tuple[Any, ...], caches: list[Any]
) -> BaseException | None:
    for each in caches:
        each.cache_clear()
    try:
        result = interruptible(lambda: meter.callee(0, fn)(*arguments))
        if isinstance(result, Iterator):  # a generator does its work only now
            interruptible(deque, meter.counted(0, result), 0)
        meter.measure(result, *caches)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return meter.lost or error
    return meter.lost


def _note(counts: Counts, meter: Meter, size: int, runs: list[Any]) -> None:
    if not runs:
        return
    counts.steps[size], at, _, _ = max(runs, key=itemgetter(0))
    _, _, counts.cells[size], largest = max(runs, key=itemgetter(2))
    site = max(range(len(at)), key=at.__getitem__)
    reason = meter.reasons.get(site) or meter.sites[site].reason
    is_repeated = reason.endswith(("round", "called"))
    told = f"{reason} {at[site]:,} times" if is_repeated else f"{reason}: {at[site]:,} steps"
    if at[site] > 1:
        counts.costliest = f"{_place(meter, site)}At size {size:,}, {told}."
    counts.largest = _place(meter, largest).rstrip()


def _place(meter: Meter, site: int) -> str:
    file, function, line, _ = meter.sites[site]
    return f"in {function}, line {line}: {linecache.getline(file, line).strip()}\n" if site else ""


def _trouble(
    fault: BaseException, meter: Meter, counts: Counts, size: int, effort_before: int
) -> str:
    """Nothing, if the run only reached one of our limits, as the smaller sizes foretold."""
    if isinstance(fault, Uncountable):
        site, words = fault.args
        return (
            f"It {words}, and the work in there cannot be counted.\n{_place(meter, site)}".strip()
        )
    if not isinstance(fault, Spent | RecursionError | MemoryError):
        mishap = describe(fault, lambda code: is_students_file(code.co_filename))
        return f"On an input of size {size:,}, it {mishap.tell(with_message=False)}"
    if len(counts.steps) < 3 or (meter.effort > 100 * effort_before and counts.growth != "more"):
        return f"On an input of size {size:,}, it took too many steps to count."
    return ""
