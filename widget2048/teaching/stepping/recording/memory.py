"""Where arrays lie in memory. That tells a view from a copy, and which cells two arrays share.

A *shadow* is an array of zeros that lies in memory of its own just as another lies in its owner's.
Two shadows in one memory share a cell wherever their arrays do, and we may write to them.
"""

from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from ....values.kinds import owner_of

MAX_SHADOWED = 200_000_000  # bytes, of an array or of its owner


class Placement(NamedTuple):
    """How an array lies in its owner's memory. All but the shape is in bytes."""

    owners_size: int
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    itemsize: int

    @property
    def can_have_a_shadow(self) -> bool:
        return max(self.owners_size, prod(self.shape) * self.itemsize) <= MAX_SHADOWED

    def over(self, memory: Any, dtype: Any) -> Any:
        """Give an array that lies like this in other memory."""
        import numpy as np

        return np.ndarray(self.shape, dtype, memory, self.offset, self.strides)


def placement_of(array: Any) -> Placement | None:
    """Give None for an array with no cells, or one that lies outside its owner."""
    owner = owner_of(array)
    if array.nbytes == 0:
        return None
    offset = 0
    if array is not owner:
        offset = _address_of(array) - _address_of(owner)
    placement = Placement(owner.nbytes, offset, array.shape, array.strides, array.itemsize)
    return placement if _is_inside(placement) else None


def _address_of(array: Any) -> int:
    address, _ = array.__array_interface__["data"]
    return int(address)


@lru_cache(maxsize=1024)
def _is_inside(placement: Placement) -> bool:
    sides = zip(placement.shape, placement.strides, strict=True)
    reaches = [(side - 1) * stride for side, stride in sides]
    start = placement.offset + sum(reach for reach in reaches if reach < 0)
    end = placement.offset + sum(reach for reach in reaches if reach > 0) + placement.itemsize
    return start >= 0 and end <= placement.owners_size


class Footprint:
    """The cells that an index selects of one array, as any other with that owner has them."""

    def __init__(self, placement: Placement, index: Any = ...) -> None:
        import numpy as np

        self._memory = np.zeros(placement.owners_size, np.uint8)
        self._shadow(placement)[index] = b"\1" * placement.itemsize

    def _shadow(self, placement: Placement) -> Any:
        return placement.over(self._memory, f"S{placement.itemsize}")

    def in_array(self, placement: Placement, part: Any = ...) -> Any:
        """Give a mask for a part of an array."""
        return self._shadow(placement)[part] != b""


class Overlap(NamedTuple):
    has_any: bool
    has_all: bool


@lru_cache(maxsize=1024)
def overlap(holder: Placement, other: Placement) -> Overlap:
    """Say whether one array has any of another's cells, and whether it has them all."""
    shared = Footprint(holder).in_array(other)
    return Overlap(bool(shared.any()), bool(shared.all()))
