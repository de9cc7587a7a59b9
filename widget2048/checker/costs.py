"""What a function costs: as a plot, and as a reason to fail a check."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from ..drawing.graphics import Picture
from ..drawing.notice import Notice, Words, plain_text
from ..drawing.plot import draw_plot
from ..drawing.sheet import FAINT, INK
from ..guard.functions import require_function
from ..guard.mishaps import Mishap
from .exercise import InputsOfSize
from .failure import Failure
from .growth import ORDER, Counts, count
from .options import inputs_of_size

if TYPE_CHECKING:
    from ..drawing.png import Bundle

WIDEST_PLOT = 256


class Cost:
    """`growth`, `memory` and `steps` are those of the first function."""

    def __init__(self, counted: list[Counts]) -> None:
        self._counted = counted
        self.growth, self.memory, self.steps = (
            counted[0].growth,
            counted[0].memory,
            counted[0].steps,
        )

    def _words(self) -> list[Words]:
        words = []
        for each in self._counted:
            if each.trouble:
                words += [
                    Words(f"{each.name} cannot be counted.", FAINT, "bold"),
                    Words(each.trouble),
                ]
            else:
                steps, memory = _grow(each.growth), _grow(each.memory, "s")
                headline = f"{each.name}: its steps {steps}, and its memory {memory}."
                words += [Words(headline, INK, "bold"), Words(each.costliest, INK, "code")]
        return words

    def __repr__(self) -> str:
        return plain_text(self._words())

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        curves = [(each.name, each.steps) for each in self._counted if not each.trouble]
        return Notice(self._words(), _plot(curves, "steps")).bundle(repr(self))


def cost(
    fn: Callable[..., Any],
    *others: Callable[..., Any],
    inputs: str | Callable[[int], Iterable[Any]] = "lists",
) -> Cost:
    """Count the steps and the memory of each function, on the worst input of each size.

    >>> cost(sorted).growth, cost(max).memory
    ('n log n', '1')
    """
    for each in (fn, *others):
        require_function(each, "Each argument of cost but inputs=")
    of_size = inputs_of_size(inputs)
    return Cost([count(each, of_size) for each in (fn, *others)])


def _grow(growth: str | None, ending: str = "") -> str:
    if growth is None:
        return "cannot be told from such small sizes"
    if growth == "1":
        return f"stay{ending} the same at any size"
    return f"grow{ending} faster than n^3" if growth == "more" else f"grow{ending} like {growth}"


def _plot(curves: list[tuple[str, dict[int, int]]], what: str) -> Picture | None:
    """Over the sizes that all the functions have reached."""
    widest = min([WIDEST_PLOT, *(max(curve) for _, curve in curves)])
    shown: dict[str, dict[int, int]] = {}
    for number, (name, curve) in enumerate(curves, 1):
        points = {size: curve[size] for size in curve if size <= widest} or curve
        shown[f"{name} ({number})" if name in shown else name] = points
    return (
        draw_plot(shown, "size of the input (n)", f"{what} on the worst input") if shown else None
    )


def too_costly(
    fn: Callable[..., Any], of_size: InputsOfSize, growth: str | None, memory: str | None
) -> Failure | None:
    counts, right = count(fn, of_size), "gives the right results, but"
    if counts.trouble:
        what, place, hint, plot = f"{right} cannot be counted", "", counts.trouble, None
    elif growth and ORDER.index(str(counts.growth)) > ORDER.index(growth):
        what, place = f"{right} its steps {_grow(counts.growth)}", counts.costliest
        hint = f"The most that is allowed is O({growth}). Which of that work could be left out?"
        plot = _plot([(counts.name, counts.steps)], "steps")
    elif memory and ORDER.index(counts.memory or "more") > ORDER.index(memory):
        what, place = f"{right} its memory {_grow(counts.memory, 's')}", counts.largest
        hint = (
            f"The most that is allowed is O({memory}). Each new list, slice, set or dictionary "
            "takes memory, and so does each call that waits for another."
        )
        plot = _plot([(counts.name, counts.cells)], "cells of memory")
    else:
        return None
    mishap = Mishap("costly", what, place, "", ValueError(what))
    return Failure(None, None, what, hint, mishap=mishap, plot=plot)
