"""Cut a long value short for a report, but not before the place where it goes wrong."""

from typing import Any

from ...values.equality import same
from ...values.kinds import is_list
from ...values.text import in_full
from .failure import Part

SHOWN_BEFORE = 10_000  # characters
SHOWN_AFTER = 200


def around_the_difference(part: Part) -> str:
    """Give a value's text, up to a little after the place where it differs from the other."""
    text = in_full(part.value)
    place = _place_of_difference(part.value, part.other) if part.is_compared else 0
    start = max(0, place - SHOWN_BEFORE)
    end = place + SHOWN_AFTER
    shown = text[start:end]
    if start > 0:
        shown = f"... {shown}"
    if end < len(text):
        shown = f"{shown} ..."
    return shown


def _place_of_difference(value: Any, other: Any) -> int:
    """Give roughly how far into the value's text the first difference lies."""
    if isinstance(value, dict) and isinstance(other, dict):
        other = [(key, other.get(key)) for key in value]
        value = list(value.items())
    if not is_list(value) or not is_list(other):
        return _characters_alike(in_full(value), in_full(other))
    place = len("[")
    for mine, theirs in zip(value, other, strict=False):
        if not same(mine, theirs) or not same(theirs, mine):  # `same` is kinder to its first value
            return place + _place_of_difference(mine, theirs)
        place += len(in_full(mine)) + len(", ")
    return place


def _characters_alike(one: str, other: str) -> int:
    for place, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return place
    return min(len(one), len(other))
