"""From the arguments of `check` to an exercise. An option that would do nothing is an error."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from ..guard.guard import Guard
from ..values.arguments import true_or_false, whole_number
from ..values.copies import copy_of
from ..values.kinds import is_series
from ..values.text import brief
from . import inputs as lists
from .exercise import Case, Exercise, InPlace, InputsOfSize
from .exercises import inputs as tiles
from .exercises.table import NAMES, built_in
from .model_exercise import MODEL_LINES, Accept, model_exercise

USUAL_LENGTHS = range(7)
MAX_INPUTS, MAX_LENGTH = 100_000, 10_000

# For each name, the inputs on which results are checked, and those on which cost is counted.
_LISTS: dict[str, tuple[InputsOfSize, InputsOfSize]] = {
    "lists": (lists.lists, lists.hard_lists),
    "sorted lists": (lists.sorted_lists, lists.hard_sorted_lists),
}
_NAMES = '"lists", "sorted lists", "rows", "boards"'


def read_exercise(
    exercise: Any, inputs: Any, lengths: Any, empty: Any, in_place: Any, accept: Accept | None
) -> Exercise:
    if empty is not None and (type(empty) is not int or empty != 0):
        raise ValueError(f"empty must be 0 or None, not {brief(empty)}.")
    if isinstance(in_place, str) and in_place != "allowed":
        raise ValueError(f'in_place must be True, False or "allowed", not {brief(in_place)}.')
    place: InPlace = "allowed" if in_place == "allowed" else true_or_false(in_place, "in_place")
    if accept is not None and not callable(accept):
        raise TypeError(f"accept must be a function (given, expected, got), not {brief(accept)}.")
    chosen: Exercise
    if callable(exercise):
        inputs = "rows" if inputs is None else inputs
        cases = list(islice(_cases(inputs, lengths, empty), MAX_INPUTS + 1))
        if not 1 <= len(cases) <= MAX_INPUTS:
            raise ValueError(f"inputs and lengths must give from 1 to {MAX_INPUTS:,} inputs.")
        is_sized = callable(inputs) or isinstance(inputs, str)
        of_size = inputs_of_size(inputs, empty) if is_sized else None
        return model_exercise(exercise, cases, place, of_size, accept)
    if not isinstance(exercise, str) or exercise not in NAMES:
        raise ValueError(
            f"{brief(exercise)} is not an exercise. Choose {', '.join(NAMES)}, "
            "or give a function that solves your own."
        )
    for name, value in ("inputs", inputs), ("accept", accept):
        if value is not None:
            raise ValueError(f"{exercise!r} has its own. {name}= goes with a model function.")
    sides = _read_lengths(lengths, tiles.MAX_LENGTH)
    chosen = built_in(exercise, sides, empty, place)
    if not chosen.cases:
        raise ValueError(f"lengths={sides} leaves nothing to try.")
    return chosen


def inputs_of_size(inputs: Any, empty: int | None = 0) -> InputsOfSize:
    """For counting: the hardest inputs of each size."""
    if callable(inputs):
        return lambda size: _made_by(inputs, size)
    if isinstance(inputs, str) and inputs in _LISTS:
        return _LISTS[inputs][1]
    if isinstance(inputs, str) and inputs in tiles.HARD:
        return lambda size: tiles.with_empty(tiles.HARD[inputs](size), empty)
    raise ValueError(f"inputs must be {_NAMES} or a function of the size, not {brief(inputs)}.")


def _cases(inputs: Any, lengths: Any, empty: int | None) -> Iterable[Case]:
    name = inputs if isinstance(inputs, str) else ""
    if name in tiles.NAMED:
        made = tiles.NAMED[name](_read_lengths(lengths, tiles.MAX_LENGTH))
        return (Case((tiles.with_empty(x, empty),), None, tiles.sides_of(x)) for x in made)
    if empty is None:
        raise ValueError('empty=None would do nothing here. It goes with "rows" and "boards".')
    if name in _LISTS or callable(inputs):
        of_size = _LISTS[name][0] if name else inputs_of_size(inputs)
        sized = ((n, x) for n in _read_lengths(lengths, MAX_LENGTH) for x in of_size(n))
        return (Case(lists.as_arguments(x), None, frozenset({n})) for n, x in sized)
    if not is_series(inputs):
        raise (ValueError if name else TypeError)(
            f"inputs must be {_NAMES}, a function of the size or a list, not {brief(inputs)}."
        )
    if lengths is not None:
        raise ValueError("lengths= would do nothing here, since inputs= lists every input.")
    given = [lists.as_arguments(copy_of(x)) for x in islice(inputs, MAX_INPUTS + 1)]
    # An empty input comes last, since it has the least to show.
    given.sort(key=lambda arguments: lists.cells_in(arguments) or float("inf"))
    return (Case(arguments, None) for arguments in given)


def _made_by(make: Callable[[int], Any], size: int) -> list[Any]:
    guard = Guard(make, MODEL_LINES)
    with guard.session(seed=size):
        made, mishap = guard.call(
            size, then=lambda x: [*islice(x, MAX_INPUTS + 1)] if is_series(x) else x
        )
    if mishap or not isinstance(made, list):
        what = mishap.tell() if mishap else f"returned {brief(made)}, and not a list of inputs"
        raise ValueError(f"The fault is in inputs=: for the size {size}, that function {what}")
    return made


def _read_lengths(lengths: Any, longest: int) -> list[int]:
    if lengths is not None and not is_series(lengths) and not isinstance(lengths, set):
        raise TypeError(f"lengths must be a list such as [4], not {brief(lengths)}.")
    given = USUAL_LENGTHS if lengths is None else lengths
    return sorted({whole_number(length, "A length", 0, longest) for length in given})
