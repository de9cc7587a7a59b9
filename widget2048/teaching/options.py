"""From the arguments of `check` to an exercise. An option that would do nothing is an error."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from math import inf
from typing import Any

from ..values.arguments import true_or_false, whole_number
from ..values.copies import copy_of
from ..values.kinds import is_series
from ..values.text import brief
from .checking import inputs as lists
from .checking.exercise import Case, Exercise, InPlace, InputsOfSize
from .checking.inputs import MAX_INPUTS, as_arguments, cells_in, made_by
from .checking.model_exercise import Accept
from .checking.models import model_exercise
from .costing.cost import INPUT_NAMES, inputs_to_count_on
from .exercises import inputs as tiles
from .exercises.table import NAMES, built_in

USUAL_LENGTHS = range(7)
MAX_LENGTH = 10_000

_TO_CHECK_ON: dict[str, InputsOfSize] = {"lists": lists.lists, "sorted lists": lists.sorted_lists}


def read_exercise(
    exercise: Any, inputs: Any, lengths: Any, empty: Any, in_place: Any, accept: Accept | None
) -> Exercise:
    """Raises TypeError or ValueError for an option that will not do."""
    if empty is not None and (type(empty) is not int or empty != 0):
        raise ValueError(f"empty must be 0 or None, not {brief(empty)}.")
    in_place = _read_in_place(in_place)
    if accept is not None and not callable(accept):
        raise TypeError(f"accept must be a function (given, expected, got), not {brief(accept)}.")
    if callable(exercise):
        return _own_exercise(exercise, inputs, lengths, empty, in_place, accept)

    if not isinstance(exercise, str) or exercise not in NAMES:
        raise ValueError(
            f"{brief(exercise)} is not an exercise. Choose {', '.join(NAMES)}, "
            "or give a function that solves your own."
        )
    for name, value in [("inputs", inputs), ("accept", accept)]:
        if value is not None:
            raise ValueError(
                f"The exercise {exercise!r} takes no {name}=. That option is for an exercise of "
                "your own, where a function that solves it stands in place of the name."
            )
    sides = _read_lengths(lengths, tiles.MAX_LENGTH)
    chosen = built_in(exercise, sides, empty, in_place)
    if not chosen.cases:
        raise ValueError(f"lengths={sides} leaves nothing to try.")
    return chosen


def _read_in_place(in_place: Any) -> InPlace:
    if not isinstance(in_place, str):
        return true_or_false(in_place, "in_place")
    if in_place != "allowed":
        raise ValueError(f'in_place must be True, False or "allowed", not {brief(in_place)}.')
    return "allowed"


def _read_lengths(lengths: Any, longest: int) -> list[int]:
    if lengths is None:
        lengths = USUAL_LENGTHS
    if not is_series(lengths) and not isinstance(lengths, set):
        raise TypeError(f"lengths must be a list such as [4], not {brief(lengths)}.")
    return sorted({whole_number(length, "A length", 0, longest) for length in lengths})


def _own_exercise(
    model: Callable[..., Any],
    inputs: Any,
    lengths: Any,
    empty: int | None,
    in_place: InPlace,
    accept: Accept | None,
) -> Exercise:
    if inputs is None:
        inputs = "rows"
    cases = list(islice(_cases(inputs, lengths, empty), MAX_INPUTS + 1))
    if not 1 <= len(cases) <= MAX_INPUTS:
        raise ValueError(f"inputs and lengths must give from 1 to {MAX_INPUTS:,} inputs.")
    has_any_size = callable(inputs) or isinstance(inputs, str)
    of_size = inputs_to_count_on(inputs, empty) if has_any_size else None
    return model_exercise(model, cases, in_place, of_size, accept)


def _cases(inputs: Any, lengths: Any, empty: int | None) -> Iterable[Case]:
    """Give a case for each input. The model has yet to fill in what is expected."""
    name = inputs if isinstance(inputs, str) else ""
    if name in tiles.NAMED:
        made = tiles.NAMED[name](_read_lengths(lengths, tiles.MAX_LENGTH))
        return (Case((tiles.with_empty(x, empty),), None, tiles.sides_of(x)) for x in made)
    if empty is None:
        raise ValueError('empty=None would do nothing here. It goes with "rows" and "boards".')
    if name in _TO_CHECK_ON:
        return _cases_of_each_length(_TO_CHECK_ON[name], lengths)
    if callable(inputs):
        return _cases_of_each_length(partial(made_by, inputs), lengths)
    if is_series(inputs):
        return _listed_cases(inputs, lengths)

    message = (
        f"inputs must be {INPUT_NAMES}, a function of the size or a list, not {brief(inputs)}."
    )
    if name:
        raise ValueError(message)
    raise TypeError(message)


def _cases_of_each_length(of_size: InputsOfSize, lengths: Any) -> Iterator[Case]:
    for length in _read_lengths(lengths, MAX_LENGTH):
        for given in of_size(length):
            yield Case(as_arguments(given), None, frozenset({length}))


def _listed_cases(inputs: Iterable[Any], lengths: Any) -> list[Case]:
    """Give the smallest first, but an empty input last, since it has the least to show."""
    if lengths is not None:
        raise ValueError("lengths= would do nothing here, since inputs= lists every input.")
    given = [as_arguments(copy_of(each)) for each in islice(inputs, MAX_INPUTS + 1)]
    given.sort(key=lambda arguments: cells_in(arguments) or inf)
    return [Case(arguments, None) for arguments in given]
