"""Say why a run has fewer calls than one expects: their results were stored before it began."""

from collections.abc import Iterable
from typing import Any

from ....guard.functions import caches_reached
from ....values.text import brief
from .calls import Call
from .layout import Step


def full_caches(roots: Iterable[object]) -> dict[Any, int]:
    """Give each `functools` cache that already holds results, with its hits so far."""
    caches = caches_reached(roots)
    return {each: each.cache_info().hits for each in caches if each.cache_info().currsize}


def cache_remark(hits_before: dict[Any, int]) -> str:
    """Name a cache that was not empty, and has answered a call since."""
    for cached, hits in hits_before.items():
        if cached.cache_info().hits > hits:
            name = getattr(cached, "__name__", "function")
            return (
                f"The cache of {name} held results from earlier, and a call that it answers has "
                f"no steps. To see them all, run {name}.cache_clear() first."
            )
    return ""


def memo_remark(steps: list[Step], calls: list[Call]) -> str:
    """Name a dictionary that has answered the first call of a recursive function at once."""
    for step in steps:
        call, source = step.call, step.source
        if not call or not source or call.function not in source.called:
            continue
        if any(other.function == call.function and other is not call for other in calls):
            return ""
        for shown in step.entries:
            if shown.read and shown.kind == "dictionary" and _has_key_of(call, shown.read):
                return (
                    f"{shown.names[0]} held this result from earlier, so {call.function} did not "
                    f"call itself. To see the calls, empty {shown.names[0]} first."
                )
    return ""


def _has_key_of(call: Call, keys: set[Any]) -> bool:
    """Say whether a key is made of the call's arguments, as a memo's keys are."""
    for key in keys:
        parts = key if isinstance(key, tuple) else (key,)
        if all(brief(part) in call.arguments for part in parts):
            return True
    return False
