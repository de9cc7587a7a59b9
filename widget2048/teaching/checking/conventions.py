"""Whether a function would pass under another convention, or with one more line."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from itertools import chain, product
from typing import Any, NamedTuple

from ...drawing.cells import holds_tiles
from ...guard.functions import code_of, globals_of
from ...values.kinds import is_array, is_board
from .array_hints import as_array
from .exercise import Case, Exercise, InPlace, Variant
from .trial import Trial

_PLACES: dict[InPlace, str] = {
    "allowed": "changes the list that it is given",
    True: "changes the list that it is given, in place of returning the result",
    False: "returns a new list, and is not in place",
}


class _Lengths(NamedTuple):
    """Some of the cases, for which a beginner's code may be made."""

    does: str  # follows "it"
    cases: list[Case]


def other_convention(
    trial: Trial, exercise: Exercise, cases: list[Case], may_use_numpy: bool
) -> str | None:
    """Give a paragraph that names it, or None. Put the cases that failed first, to save time."""
    places = [exercise.in_place, *exercise.other_places()]
    if not trial.ever_changed_its_input:  # where no tile moves, doing nothing would seem in place
        places = [place for place in places if place in (exercise.in_place, False)]
    variants = [Variant("", exercise), *exercise.variants()]
    _as_it_was_set, *conventions = product(places, variants, _fewer_lengths(cases))
    # These come last. They give the function a copy, which would hide that it changes its input.
    remedies = _remedies(trial.fn, exercise, cases[0]) if may_use_numpy else []
    mended = product([exercise.in_place], remedies, _fewer_lengths(cases))

    for place, variant, lengths in chain(conventions, mended):
        other = replace(variant.exercise, in_place=place)
        if not any(trial.attempt(other, case) for case in lengths.cases):
            where = _PLACES[place] if place != exercise.in_place else ""
            differences = [_fitted(lengths.does, cases), variant.does, _fitted(where, cases)]
            does = ", and ".join(filter(None, differences))
            return f"Your function would be right, except that it {does}. {variant.advice}".strip()
        if trial.ran_away or trial.session.is_over:
            break
    return None


def _fitted(words: str, cases: list[Case]) -> str:
    """Speak of an array in place of a list, if that is what the function gets."""
    if any(map(is_array, cases[0].arguments)):
        return words.replace("a list", "an array").replace("list", "array")
    return words


def _fewer_lengths(cases: list[Case]) -> Iterator[_Lengths]:
    """Give all the cases, and then those without the lengths that a beginner may forget."""
    yield _Lengths("", cases)
    asked = sorted({side for case in cases for side in case.sides})
    is_on_boards = any(is_board(given) for given in cases[-1].arguments)
    two = "two rows and two columns" if is_on_boards else "two cells"
    choices = {
        "needs a list that is not empty": [n for n in asked if n >= 1],
        f"needs at least {two}": [n for n in asked if n >= 2],
    }
    if 4 in asked and all(holds_tiles(case.arguments[0]) for case in cases if case.arguments):
        others = "boards that are not 4 x 4" if is_on_boards else "rows that do not have 4 cells"
        choices[f"fails on some {others}"] = [4]
    for does, lengths in choices.items():
        if lengths and lengths != asked:
            chosen = [case for case in cases if case.sides <= set(lengths)]
            yield _Lengths(does, chosen)


# A first line that would mend the function.


def _remedies(fn: object, exercise: Exercise, case: Case) -> Iterator[Variant]:
    """Give the exercise with its arguments changed, just as each such line would change them."""
    lists = _parameters_that(lambda value: type(value) is list, fn, exercise, case)
    if lists and find_spec("numpy"):
        lines = [f"{name} = np.array({name})" for name in lists]
        if "np" not in globals_of(fn):
            lines.insert(0, "import numpy as np")
        does = "needs an array, and is given a list"
        yield Variant(does, replace(exercise, convert=_as_an_array), _begin_with(lines))

    narrow = _parameters_that(_has_small_ints, fn, exercise, case)
    if narrow:
        lines = [f"{name} = {name}.astype(np.int64)" for name in narrow]
        does = "overflows in the small dtype that it is given"
        yield Variant(does, replace(exercise, convert=_with_large_ints), _begin_with(lines))


def _parameters_that(
    fit: Callable[[Any], bool], fn: object, exercise: Exercise, case: Case
) -> list[str]:
    """Give the function's own names for the arguments that fit."""
    code = code_of(fn)
    if code is None:
        return []
    names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
    arguments = exercise.arguments(case)
    skipped = len(exercise.parameters) - len(arguments)  # as the canvas of "draw" is
    return [name for name, value in zip(names[skipped:], arguments, strict=False) if fit(value)]


def _begin_with(lines: list[str]) -> str:
    return "Begin it with:\n" + "\n".join(f"    {line}" for line in lines)


def _as_an_array(value: Any) -> Any:
    array = as_array(value) if type(value) is list else None
    return value if array is None else array


def _has_small_ints(value: Any) -> bool:
    return is_array(value) and value.dtype.kind in "iu" and value.dtype.itemsize < 8


def _with_large_ints(value: Any) -> Any:
    return value.astype("int64") if _has_small_ints(value) else value
