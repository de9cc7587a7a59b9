"""Copy a call's arguments, so that the call does just what it would do with the originals."""

from collections.abc import Callable
from typing import Any

from ....guard.functions import reached
from ....values.copies import copy_of, parts_in
from ....values.kinds import is_array, owner_of
from .memory import placement_of


def copies_for(fn: Callable[..., Any], arguments: Any) -> Any:
    """What the function can also reach by a name stays itself, or `is` and `in` would differ."""
    named = list(reached([fn]))
    held = parts_in(named)
    ready = {id(each): each for each in named + list(filter(_equals_no_copy, held))}
    owners = {id(owner_of(each)) for each in held if is_array(each)}

    owners_copies: dict[int, Any] = {}  # by the id of each owner
    for array in filter(is_array, parts_in([arguments])):
        if id(owner_of(array)) in owners:
            ready[id(array)] = array
        elif not array.dtype.hasobject:
            ready[id(array)] = _copy_in_its_place(array, owners_copies)
    return copy_of(arguments, ready)


def _equals_no_copy(value: Any) -> bool:
    kind: Any = type(value)
    return kind.__eq__ is object.__eq__


def _copy_in_its_place(array: Any, owners_copies: dict[int, Any]) -> Any:
    """Copy an array with its gaps, and with the cells that it shares with others."""
    import numpy as np

    owner = owner_of(array)
    placement = placement_of(array)
    if placement is None or placement_of(owner) is None:
        return array.copy(order="K")
    if id(owner) not in owners_copies:
        owners_copies[id(owner)] = owner.copy(order="K")
    copy = owners_copies[id(owner)]
    if array is not owner:
        memory = copy.ravel(order="K").view(np.uint8)
        copy = placement.over(memory, array.dtype)
    copy.flags.writeable = array.flags.writeable
    return copy
