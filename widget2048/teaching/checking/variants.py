"""Find out whether a function that failed would pass under another convention."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ...drawing.cells import holds_tiles
from ...values.kinds import is_board
from .exercise import Case, Exercise, InPlace, Variant
from .trial import Trial

_PLACES: dict[InPlace, tuple[str, str]] = {
    "allowed": ("changes the list that it is given", 'in_place="allowed"'),
    True: ("changes the list that it is given, in place of returning the result", "in_place=True"),
    False: ("returns a new list, and is not in place", "in_place=False"),
}


class _Lengths(NamedTuple):
    """Some of the cases, for which a beginner's code may be made."""

    does: str  # follows "it"
    option: str
    cases: list[Case]


def other_convention(trial: Trial, exercise: Exercise, cases: list[Case]) -> str | None:
    """Give a paragraph that names it, or None. Put the cases that failed first, to save time."""
    places = [exercise.in_place, *exercise.other_places()]
    if not trial.ever_changed_its_input:  # where no tile moves, doing nothing would seem in place
        places = [place for place in places if place in (exercise.in_place, False)]
    variants = [Variant("", exercise), *exercise.variants()]
    _as_it_was_set, *conventions = product(places, variants, _fewer_lengths(cases))

    for place, variant, lengths in conventions:
        other = replace(variant.exercise, in_place=place)
        if not any(trial.attempt(other, case) for case in lengths.cases):
            differences = [(lengths.does, lengths.option), (variant.does, variant.option)]
            if place != exercise.in_place:
                differences.append(_PLACES[place])
            return _in_words([(does, option) for does, option in differences if does])
        if trial.ran_away or trial.session.is_over:
            break
    return None


def _in_words(differences: list[tuple[str, str]]) -> str:
    """Say what the function does otherwise, and which options of `check` would accept that."""
    does = ", and ".join(does for does, _ in differences)
    options = [option for _, option in differences]
    words = f"Your function would be right, except that it {does}."
    if all(options):
        words += f" (For the teacher: {', '.join(options)} accepts its results.)"
    return words


def _fewer_lengths(cases: list[Case]) -> Iterator[_Lengths]:
    """Give all the cases, and then those without the lengths that a beginner may forget."""
    yield _Lengths("", "", cases)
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
            yield _Lengths(does, f"lengths={lengths}", chosen)
