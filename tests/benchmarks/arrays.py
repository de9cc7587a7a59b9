"""`watch` and `cost` on NumPy code: python -m tests.benchmarks.arrays

Does the growth that `cost` gives agree with timings? A time is the best of several, at a size and
at four times that size. A class agrees if no other whole power of n is nearer to what they show.
"""

import math
import time

import numpy as np

from widget2048 import cost, watch

from ..teaching.costing.on_arrays import CASES, ordered

POWERS = {"1": 0, "log n": 0, "n": 1, "n log n": 1, "n^2": 2, "n^3": 3}
# Large enough for NumPy's own work to show beside Python's, by the power.
SIZES = {0: 100_000, 1: 20_000, 2: 40_000}
OF_GRIDS = {0: 1000, 1: 1000, 2: 1000, 3: 200}
OF_PAIRS = 1000  # where the memory is n^2


def argument(inputs, size):
    values = np.random.default_rng(0).permutation(size * size if inputs == "grids" else size)
    if inputs is ordered:
        return np.arange(size)
    if inputs == "lists":
        return values.tolist()
    return values.reshape(size, size) if inputs == "grids" else values


def seconds(fn, given):
    times = []
    fresh = given.copy()
    while len(times) < 30 and sum(times) < 0.3:
        start = time.perf_counter()
        fn(fresh)
        times.append(time.perf_counter() - start)
        if len(times) == 1:
            changes_it = not np.array_equal(fresh, given)
        if changes_it:
            fresh = given.copy()
    return min(times)


def heat(grid):
    for _ in range(100):
        new = grid.copy()
        new[1:-1, 1:-1] = (grid[:-2, 1:-1] + grid[2:, 1:-1] + grid[1:-1, :-2] + grid[1:-1, 2:]) / 4
        grid = new
    return grid


def steppers():
    for side in (50, 500):
        grid = np.random.default_rng(0).random((side, side))
        recorded = seconds(lambda grid: watch(heat, grid), grid)
        shown = min(seconds(lambda x: watch(heat, x)._repr_mimebundle_(), grid) for _ in range(3))
        text = repr(watch(heat, grid))
        print(f"100 rounds, side {side}: {recorded:.2f} s, shown {shown:.2f} s, {len(text)} chars")


def growths():
    agreeing = 0
    for name, (fn, inputs, _, _) in CASES.items():
        found = cost(fn, inputs=inputs)
        power = POWERS[found.growth]
        size = OF_GRIDS[power] if inputs == "grids" else SIZES[power]
        if found.memory == "n^2" and inputs != "grids":
            size = OF_PAIRS
        small, large = (seconds(fn, argument(inputs, n)) for n in (size, 4 * size))
        timed = math.log(large / small, 4)
        agrees = round(timed) == power
        agreeing += agrees
        print(f"{name:26}{found.growth:9}timed n^{timed:.2f}{'' if agrees else '  differs'}")
    print(f"{agreeing} of {len(CASES)} agree")


if __name__ == "__main__":
    steppers()
    growths()
