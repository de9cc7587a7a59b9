"""What a function costs: as a plot, and as a reason to fail a check."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from ...drawing.graphics import Picture
from ...drawing.sheet import FAINT, INK
from ...guard.problems import Problem
from ...values.arguments import require_function
from ...values.text import brief
from ..checking import inputs as lists
from ..checking.exercise import InputsOfSize
from ..checking.inputs import made_by
from ..checking.notice import Notice, Paragraph, plain_text
from ..checking.report import Failure
from ..exercises import inputs as tiles
from .counts import Counts, count
from .growth import Curve, Growth, curve_below
from .plot import draw_plot

if TYPE_CHECKING:
    from ...drawing.png import Bundle


INPUT_NAMES = '"lists", "sorted lists", "arrays", "grids", "rows", "boards"'
NUMPY_IS_QUICKER = "NumPy takes as many steps as a loop would, but each of them is far quicker."

_TO_COUNT_ON: dict[str, InputsOfSize] = {
    "lists": lists.hard_lists,
    "sorted lists": lists.hard_sorted_lists,
    "arrays": lists.hard_arrays,
    "grids": lists.hard_grids,
}


def cost(
    fn: Callable[..., Any],
    *others: Callable[..., Any],
    inputs: str | Callable[[int], Iterable[Any]] = "lists",
) -> Cost:
    """Count the steps and the memory of each function, on the worst input of each size.

    A cell shows how they grow, the costliest line and a plot. No clock is used, so every machine
    gives the same answer. A function that cannot be counted gets the reason in place of a growth.

    Args:
        fn: The function to count.
        *others: More functions, to compare with it.
        inputs: `"lists"`, `"sorted lists"`, `"arrays"`, `"grids"`, `"rows"` or `"boards"`. Or a
            function that takes a size and gives a list of inputs, with a tuple for each input that
            has several arguments.

    Returns:
        An object whose `growth` and `memory` are those of `fn`. Each is `"1"`, `"log n"`, `"n"`,
            `"n log n"`, `"n^2"`, `"n^3"`, `"more"`, or `None` where the counts cannot tell. Its
            `steps` is a dictionary from each size to the steps.

    Raises:
        TypeError: Something other than a function was given to count.
        ValueError: `inputs` is none of the above, or that function fails.

    Examples:
        >>> cost(sorted).growth, cost(max).memory
        ('n log n', '1')
        >>> def has(values, target):
        ...     return target in values
        >>> cost(has, inputs=lambda n: [(list(range(n)), -1)]).growth
        'n'
    """
    require_function(fn, "The first argument of cost")
    for other in others:
        if not callable(other):
            raise TypeError(
                "cost makes its own inputs, so give it only functions: cost(my_sort), or "
                "cost(my_sort, sorted). To choose the inputs, add inputs= and a name or a "
                'function, as in cost(my_sort, inputs="sorted lists").'
            )
    of_size = inputs_to_count_on(inputs)
    return Cost([count(each, of_size) for each in (fn, *others)])


def inputs_to_count_on(inputs: Any, empty: int | None = 0) -> InputsOfSize:
    """Give a function that makes the hardest inputs of each size."""
    if callable(inputs):
        return partial(made_by, inputs, may_give_up=True)
    if isinstance(inputs, str) and inputs in _TO_COUNT_ON:
        return _TO_COUNT_ON[inputs]
    if isinstance(inputs, str) and inputs in tiles.HARD:
        return lambda size: tiles.with_empty(tiles.HARD[inputs](size), empty)
    raise ValueError(
        f"inputs must be {INPUT_NAMES} or a function of the size, not {brief(inputs)}. "
        "Such a function gives a list of inputs: inputs=lambda n: [list(range(n))]."
    )


class Cost:
    """What `cost` found. `growth`, `memory` and `steps` are those of the first function."""

    def __init__(self, counted: list[Counts]) -> None:
        self._counted = counted
        first = counted[0]
        self.growth = first.growth.name if first.growth else None
        self.memory = first.memory.name if first.memory else None
        self.steps = first.steps

    def _words(self) -> list[Paragraph]:
        words = []
        for each in self._counted:
            if each.growth and each.memory:
                steps = _steps_in_words(each.growth)
                memory = _memory_in_words(each.memory)
                words.append(Paragraph(f"{each.name}: {steps}, and {memory}.", INK, "bold"))
                words.append(Paragraph(each.costliest, INK, "code"))
            else:
                words.append(Paragraph(f"{each.name} cannot be counted.", FAINT, "bold"))
                words.append(Paragraph(each.trouble))
        if any(each.uses_arrays for each in self._counted):
            words.append(Paragraph(NUMPY_IS_QUICKER, FAINT))
        return words

    def __repr__(self) -> str:
        return plain_text(self._words())

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        curves = [(each.name, each.steps) for each in self._counted if not each.trouble]
        return Notice(self._words(), _plot(curves, "steps")).bundle(repr(self))


def _steps_in_words(growth: Growth) -> str:
    return _in_words(growth, "its steps", "stay", "grow")


def _memory_in_words(growth: Growth) -> str:
    return _in_words(growth, "its memory", "stays", "grows")


def _in_words(growth: Growth, subject: str, stays: str, grows: str) -> str:
    if growth.name is None:  # it was counted, but the counts fit several classes
        most = "faster" if growth.most == "more" else f"like {growth.most}"
        return f"{subject} may grow like {growth.least} or {most} (the sizes are too small to tell)"
    if growth.name == "1":
        return f"{subject} {stays} the same at any size"
    if growth.name == "more":
        return f"{subject} {grows} faster than n^3"
    return f"{subject} {grows} like {growth.name}"


def _plot(curves: list[tuple[str, Curve]], what: str) -> Picture | None:
    """Plot each curve up to the size that the words quote for it."""
    if not curves:
        return None
    widest = max(max(curve) for _, curve in curves)
    shown: dict[str, Curve] = {}
    for number, (name, curve) in enumerate(curves, 1):
        if max(curve) < widest:  # or it would seem the cheaper for ending lower
            name = f"{name}, counted only up to size {max(curve):,}"
        if name in shown:
            name = f"{name} ({number})"
        shown[name] = curve
    return draw_plot(shown, "size of the input (n)", f"{what} on the worst input")


def too_costly(
    fn: Callable[..., Any], of_size: InputsOfSize, growth: str | None, memory: str | None
) -> Failure | None:
    """Give the failure of a right answer that costs more than is allowed, or None.

    `growth` and `memory` are the most that is allowed. An answer passes only if its counts show
    that it keeps to them.
    """
    counts = count(fn, of_size)
    if counts.growth is None or counts.memory is None:
        return _failure("cannot be counted", "", counts.trouble, None)
    if growth and counts.growth.may_exceed(growth):
        hint = f"{_allowed('Its steps', growth)} Which of that work could be left out?"
        plot = _plot_with_the_goal(counts.name, counts.steps, growth, "steps")
        return _failure(_steps_in_words(counts.growth), counts.costliest, hint, plot)
    if memory and counts.memory.may_exceed(memory):
        hint = (
            f"{_allowed('Its memory', memory)} Each new list, slice, set or dictionary "
            "takes memory, and so does each call that waits for another."
        )
        plot = _plot_with_the_goal(counts.name, counts.cells, memory, "cells of memory")
        return _failure(_memory_in_words(counts.memory), counts.largest, hint, plot)
    return None


def _allowed(subject: str, most: str) -> str:
    """Do without O(...), which a student may not have met yet."""
    if most == "1":
        return f"{subject} must stay the same at any size."
    return f"{subject} may grow like {most} at most."


def _plot_with_the_goal(name: str, curve: Curve, most: str, what: str) -> Picture | None:
    goal = "asked for: the same at any size" if most == "1" else f"asked for: grows like {most}"
    return _plot([(name, curve), (goal, curve_below(curve, most))], what)


def _failure(fault: str, place: str, hint: str, plot: Picture | None) -> Failure:
    what = f"gives the right results, but {fault}"
    problem = Problem("costly", what, place)
    return Failure(given=None, expected=None, got=what, hint=hint, problem=problem, plot=plot)
