"""Find out whether a function that failed would pass under another convention."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from ..drawing.cells import holds_tiles
from ..values.kinds import is_board
from .exercise import Case, Exercise, InPlace, Variant
from .trial import Trial

_PLACES: dict[InPlace, str] = {
    "allowed": "changes the list that it is given",
    True: "changes the list that it is given, in place of returning the result",
    False: "returns a new list, and is not in place",
}


def other_convention(trial: Trial, exercise: Exercise, cases: list[Case]) -> str | None:
    """A paragraph that names it, or None. Give the cases that failed first, to save time."""
    variants = [Variant("", exercise), *exercise.variants()]
    places = [exercise.in_place, *exercise.other_places()]
    if not trial.ever_changed_its_input:  # where no tile moves, doing nothing would seem in place
        places = [place for place in places if place in (exercise.in_place, False)]
    choices = product(places, variants, _fewer_lengths(cases))
    for place, variant, (lengths, only_for, chosen) in list(choices)[1:]:
        other = replace(variant.exercise, in_place=place)
        if not any(trial.attempt(other, case) for case in chosen):
            found = [(only_for, f"lengths={lengths}"), (variant.does, variant.option)]
            if place != exercise.in_place:
                found.append((_PLACES[place], f"in_place={place!r}".replace("'", '"')))
            differences, options = zip(*(pair for pair in found if pair[0]), strict=True)
            words = f"Your function would pass, except that it {', and '.join(differences)}."
            if all(options):
                words += f" (For the teacher: {', '.join(options)} accepts it.)"
            return words
        if trial.runaways or trial.guard.budget.session_is_over():
            break
    return None


def _fewer_lengths(cases: list[Case]) -> Iterator[tuple[list[int], str, list[Case]]]:
    """All the cases, and then those of the lengths that a beginner's code may be made for."""
    asked = sorted({side for case in cases for side in case.sides})
    yield asked, "", cases
    is_on_boards = any(is_board(given) for given in cases[-1].arguments)
    are_tiles = all(holds_tiles(case.arguments[0]) for case in cases if case.arguments)
    two = "two rows and two columns" if is_on_boards else "two cells"
    four = "boards that are not 4 x 4" if is_on_boards else "rows that do not have 4 cells"
    for lengths, words in (
        ([n for n in asked if n >= 1], "needs a list that is not empty"),
        ([n for n in asked if n >= 2], f"needs at least {two}"),
        ([n for n in asked if n == 4 and are_tiles], f"fails on some {four}"),
    ):
        if lengths and lengths != asked:
            yield lengths, words, [case for case in cases if case.sides <= set(lengths)]
