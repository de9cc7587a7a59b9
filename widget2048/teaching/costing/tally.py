"""Add up one call's steps at each site, note its memory, and keep it within the guard's limit.

A *site* is a place in the code that counts, and a *cell* is one item of a collection in memory.
*Steps* are what the student is told. *Effort* is what the call has cost us, in the guard's unit
of one line of Python. Now and then a *look* checks the effort and measures the memory.
"""

import re
import sys
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator, Sized
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from ...guard.problems import LineLimitExceeded, MemoryLimitExceeded
from ...guard.tracer import Tracer
from ...values.kinds import is_array, owner_of
from .memory import COLLECTIONS, MemoryCounter, has_cells

STEPS_PER_EFFORT = 50  # a built-in's steps are that much quicker than a loop's
EFFORT_PER_CALL = 3
FIRST_LOOK = 8  # after this much effort
MAX_DEPTH = 300
MAX_CELLS = 2_000_000
CELLS_PER_CALL = 4
MAX_DIGITS = 20  # a longer run of digits is not one number


class Uncountable(BaseException):
    """Ends a call whose work goes where we cannot follow."""

    def __init__(self, site: int, what: str) -> None:
        self.site = site
        self.what = what  # follows "It"


class LargestVariable(NamedTuple):
    size: int
    name: str
    function: str


class Tally:
    def __init__(
        self, tracer: Tracer, sites: int, twins: set[int], given: list[Any], counts_arrays: bool
    ) -> None:
        self.steps_at = [0] * sites
        self.most_cells = 0
        self.largest_site = 0  # which has made the largest collection
        self.largest_variable = LargestVariable(0, "", "")
        self.calls: Counter[tuple[str, int]] = Counter()  # by the function, and the calling site
        self.deepest = 0
        self.counts_arrays = counts_arrays  # the twins tell of each operator and each subscript
        self.has_array_steps = False
        self.cells = MemoryCounter(given)
        self._tracer = tracer
        self._twins = twins  # the ids of the code of the functions' counting copies
        self._depth = 0
        self._next_depth_to_measure = 1
        self._largest = 0
        self._until_look = self._between_looks = FIRST_LOOK

    def step(self, site: int) -> bool:
        """Count one step. It gives True, so that it can stand in a comprehension's `if`."""
        self.steps_at[site] += 1
        self._until_look -= 1
        if self._until_look < 0:
            self._look()
        return True

    def charge(self, site: int, steps: float) -> None:
        """Count the steps that a built-in has taken."""
        self.steps_at[site] += int(steps)
        self._until_look -= 1 + int(steps) // STEPS_PER_EFFORT
        if self._until_look < 0:
            self._look()

    def spend(self, effort: int) -> None:
        """Count work of ours, which is no step of the student's."""
        self._until_look -= effort

    def counted(self, site: int, values: Iterable[Any]) -> Iterator[Any]:
        """Give the same values, and count each as it is taken."""
        for value in values:
            self.step(site)
            yield value

    def _look(self) -> None:
        """Stop a call that is over its limit, or else measure its memory.

        Measuring is slow, so the gaps between looks grow with the effort and with the objects.
        """
        budget = self._tracer.budget
        self.spend_effort()
        if budget.left < 0:
            # If the function catches the error, its very next step is stopped again.
            self._until_look = self._between_looks = -1
            self._tracer.stop(LineLimitExceeded())
        objects = self.measure()
        gap = max(FIRST_LOOK, budget.lines // 4, objects)
        self._until_look = self._between_looks = min(gap, budget.left)

    def spend_effort(self) -> None:
        """Take the effort since the last look from the guard's budget."""
        self._tracer.budget.left -= self._between_looks - self._until_look
        self._between_looks = self._until_look

    def give_up(self, site: int, what: str) -> NoReturn:
        self._tracer.stop(Uncountable(site, what))

    def require_plain(self, site: int, value: object) -> None:
        """Give up on a Series or the like, since one operator on it may be any amount of work."""
        if self.counts_arrays and is_array(value):
            return
        if hasattr(type(value), "__array__") and isinstance(value, Sized):
            self.give_up(site, f"works on a {type(value).__name__}")

    # Memory.

    def measure(self, *more: Any) -> int:
        """Note the cells that the running twins hold, and give the number of their objects."""
        values = list(more)
        for frame, _ in traceback.walk_stack(sys._getframe()):
            if id(frame.f_code) in self._twins:
                values += frame.f_locals.values()
                self._note_variables(frame)
        cells, objects = self.cells.measure(values)
        self.most_cells = max(self.most_cells, cells + CELLS_PER_CALL * self._depth)
        return objects

    def enter(self, site: int) -> None:
        """Count a call of one of the student's functions."""
        self._until_look -= EFFORT_PER_CALL - 1
        self.step(site)
        self._depth += 1
        self.deepest = max(self.deepest, self._depth)
        if self._depth > MAX_DEPTH:
            self._tracer.stop(RecursionError())
        if self._depth >= self._next_depth_to_measure:
            self._next_depth_to_measure = self._depth + self._depth // 8 + 1
            self.measure()

    def leave(self) -> None:
        """Note what a function holds as it returns, since no later look would see it."""
        if self._depth == 1:
            self.measure()
        self._note_variables(sys._getframe(1))
        self._depth -= 1

    def _note_variables(self, frame: FrameType) -> None:
        for name, value in frame.f_locals.items():
            if is_array(value):
                value = owner_of(value)
            if has_cells(value) and not self.cells.is_given(value):
                size = self.cells.size_of(value)
                self.most_cells = max(self.most_cells, size)
                if size > self.largest_variable.size:
                    self.largest_variable = LargestVariable(size, name, frame.f_code.co_name)

    def made(self, site: int, value: Any) -> Any:
        """Count a step and a cell for each item of a new collection, and give it back."""
        self.require_plain(site, value)
        if isinstance(value, COLLECTIONS) and not self.cells.is_given(value):
            self.copy_items(site, self.cells.size_of(value))
        return value

    def copy_items(self, site: int, items: int) -> None:
        """Count a new collection of this size."""
        self.hold(site, items)
        self.charge(site, items)

    def hold(self, site: int, items: int) -> None:
        """Note the memory of a new collection, even if it is dropped at once."""
        self.require_room(items)
        if items > self._largest:
            self._largest = items
            self.largest_site = site
            self.most_cells = max(self.most_cells, items)

    def require_room(self, items: int) -> None:
        if items > MAX_CELLS:
            self._tracer.stop(MemoryLimitExceeded())

    def written(self, site: int, text: Any) -> Any:
        """Count a new text in which numbers may have been written, and give it back.

        A number in a text counts as one cell, however many digits it has. The text's end is
        enough to see how long its numbers are.
        """
        if isinstance(text, str):
            for number in re.findall(r"-?[\d.]+", text[-2 * MAX_DIGITS :]):
                self.cells.digits = max(self.cells.digits, min(len(number), MAX_DIGITS))
        return self.made(site, text)
