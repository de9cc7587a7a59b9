"""The arrays of one step that share cells: which is a view of which, and what a line touches."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ....values.kinds import owner_of
from .arrays import ShownArray
from .memory import Footprint, Overlap, Placement, overlap, placement_of

BYTES_PER_WORK = 2000  # of a footprint
WORK_PER_FOOTPRINT = 100


@dataclass(eq=False)
class LiveArray:
    """An array that a step shows, while that step's line runs."""

    array: Any
    planes: list[ShownArray]
    first_step: int

    @cached_property
    def owner(self) -> Any:
        return owner_of(self.array)

    @cached_property
    def placement(self) -> Placement | None:
        return _placement_to_shadow(self.array)

    @property
    def name(self) -> str:
        return self.planes[0].names[0]

    @property
    def seniority(self) -> tuple[bool, int, bool]:
        """Of two arrays that have the same cells, the one with the lower value is the original."""
        return self.array is not self.owner, self.first_step, not self.array.flags.c_contiguous


def _placement_to_shadow(array: Any) -> Placement | None:
    placement = placement_of(array)
    return placement if placement and placement.can_have_a_shadow else None


def name_the_views(arrays: list[LiveArray]) -> None:
    """Say of each array which of the others has all its cells, or else some.

    NumPy's own `base` will not do: that of a row of `np.arange(6).reshape(2, 3)` has no name.
    """
    arrays = sorted(arrays, key=lambda each: each.seniority)
    for place, live in enumerate(arrays):
        relatives = [each for each in arrays if each.owner is live.owner and each is not live]
        holders = [each for each in relatives if _overlap(each, live).has_all]
        originals = [x for x in holders if x in arrays[:place] or not _overlap(live, x).has_all]
        partners = [x for x in relatives if _overlap(x, live).has_any and x not in holders]
        partners = [each for each in partners if not _overlap(live, each).has_all]
        for shown in live.planes:
            if originals:
                shown.view_of = originals[0].name
            elif partners:
                shown.shares_with = partners[0].name


def _overlap(holder: LiveArray, other: LiveArray) -> Overlap:
    if holder.array is holder.owner:
        return Overlap(has_any=True, has_all=True)
    if holder.placement is None or other.placement is None or other.array is other.owner:
        return Overlap(has_any=False, has_all=False)
    return overlap(holder.placement, other.placement)


def mark_everywhere(arrays: list[LiveArray], array: Any, index: Any, writes: bool) -> int:
    """Mark the cells of `array[index]` in each of the arrays that has them. Gives the work."""
    owner = owner_of(array)
    relatives = [each for each in arrays if each.owner is owner]
    placement = _placement_to_shadow(array) if relatives else None
    if placement is None:
        return 0
    with suppress(IndexError, TypeError, ValueError):  # the student's own line reports a bad index
        footprint = Footprint(placement, index)
        for live in relatives:
            for shown in live.planes:
                if live.placement:
                    shown.mark_cells(footprint.in_array(live.placement, shown.part), writes)
    return WORK_PER_FOOTPRINT + placement.owners_size // BYTES_PER_WORK
