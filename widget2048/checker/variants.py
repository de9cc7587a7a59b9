"""Find out whether a function that failed is correct under another convention."""

from collections.abc import Iterator
from itertools import product

from ..values.kinds import is_board
from .exercises.inputs import Case, sides_of
from .exercises.table import Variant
from .trial import Convention, Trial


def other_convention(
    trial: Trial, cases: list[Case], asked: Convention, has_lengths: bool
) -> str | None:
    """A paragraph that names it, or None. Give the cases that failed first, to save time."""
    exercise = trial.exercise
    for other, variant in product(_nearest_first(asked, has_lengths), (None, *exercise.variants)):
        if (variant is None and other == asked) or (exercise.own and other.empty != asked.empty):
            continue
        chosen = cases
        if other.lengths != asked.lengths:
            chosen = [case for case in cases if sides_of(case) <= set(other.lengths)]
        judge = variant.judge if variant else exercise.judge
        for case in chosen:
            if miss := trial.attempt(case, other, judge):
                if trial.guard.budget.is_spent(miss.mishap):
                    return None
                break
        else:
            # Where no tile has to move, doing nothing would pass as working in place.
            if chosen and (trial.ever_changed_its_input or not other.in_place):
                return _in_words(asked, other, variant, is_board(chosen[0].arguments[0]))
    return None


def _nearest_first(asked: Convention, has_lengths: bool) -> Iterator[Convention]:
    all_lengths = [asked.lengths]
    if has_lengths:
        all_lengths += [tuple(n for n in asked.lengths if n >= least) for least in (1, 2)]
        all_lengths.append(tuple(n for n in asked.lengths if n == 4))
    empties = (asked.empty, 0 if asked.empty is None else None)
    in_places = (asked.in_place, not asked.in_place)
    for empty, in_place, lengths in product(empties, in_places, dict.fromkeys(all_lengths)):
        yield Convention(lengths, empty, in_place)


def _in_words(asked: Convention, other: Convention, variant: Variant | None, boards: bool) -> str:
    differences = [variant.does] if variant else []
    options = []
    if other.lengths != asked.lengths:
        differences.append(_only_for(other.lengths, boards))
        options.append(f"lengths={list(other.lengths)}")
    if other.empty != asked.empty:
        differences.append(f"takes {other.empty} for an empty cell, not {asked.empty}")
        options.append(f"empty={other.empty}")
    if other.in_place != asked.in_place:
        in_place, anew = "changes the list that it is given", "returns a new list"
        differences.append(in_place if other.in_place else f"{anew}, and is not in place")
        options.append(f"in_place={other.in_place}")
    words = f"Your function is correct, except that it {', and '.join(differences)}."
    return words if variant else f"{words} (For the teacher: {', '.join(options)} accepts it.)"


def _only_for(lengths: tuple[int, ...], boards: bool) -> str:
    if lengths == (4,):
        others = "boards that are not 4 x 4" if boards else "rows that do not have 4 cells"
        return f"fails on some {others}"
    if boards:
        return "needs at least two rows and two columns"
    return "needs a row that is not empty" if 1 in lengths else "needs at least two cells"
