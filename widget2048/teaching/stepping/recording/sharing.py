"""Mark what is shared, by one rule: a value that can change, and stands in more than one place,
gets the same letter in each. A place is a variable, a row, a cell or a dictionary's entry.

Several variables that hold one value are drawn as one, with all its names.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from string import ascii_uppercase
from typing import Any, NamedTuple

from ....values.copies import ATOMS
from .entries import ShownEntries
from .lists import ShownList, items_of
from .shown import Shown
from .variables import can_change


class _Place(NamedTuple):
    value: Any
    holder: Any  # with the key, it tells places apart; a row that is drawn twice has the same cells
    key: Any
    letters: dict[Any, str]  # where the step keeps this place's letter
    drawn_at: Any


def letter_what_is_shared(everything: list[tuple[Any, Shown | ShownEntries]]) -> None:
    """Fill in the `shared` of all that a step shows."""
    places = [place for value, shown in everything for place in _places_in(value, shown)]
    one_of_each_type = {type(place.value): place.value for place in places}
    mutable = {kind for kind, value in one_of_each_type.items() if can_change(value)}
    places = [place for place in places if type(place.value) in mutable]
    different = {(id(place.holder), place.key): place for place in places}
    times = Counter(id(place.value) for place in different.values())
    shared = [value for value in times if times[value] > 1]
    letter_of = dict(zip(shared, _letters(), strict=False))
    for place in places:
        if id(place.value) in letter_of:
            place.letters[place.drawn_at] = letter_of[id(place.value)]


def _letters() -> Iterator[str]:
    """Give A to Z, and then A2 to Z2 and so on."""
    yield from ascii_uppercase
    for number in count(2):
        for letter in ascii_uppercase:
            yield f"{letter}{number}"


def _places_in(value: Any, shown: Shown | ShownEntries) -> Iterator[_Place]:
    yield _Place(value, None, shown.names, shown.shared, ())
    if isinstance(shown, ShownEntries) and isinstance(value, dict):
        for key in shown.texts:
            yield _Place(dict.get(value, key), value, key, shown.shared, (key,))
    if isinstance(shown, ShownList):
        yield from _places_in_a_list(value, shown)


def _places_in_a_list(value: Any, shown: ShownList) -> Iterator[_Place]:
    rows = [value]
    if shown.is_board:
        rows = list(islice(value, len(shown.rows)))
        for r, row in enumerate(rows):
            yield _Place(row, value, r, shown.shared, (r,))
    if not shown.holds_objects:
        return
    for r, items in enumerate(items_of(value, shown.is_board)):
        for c, item in enumerate(items):
            if type(item) not in ATOMS:
                yield _Place(item, rows[r], c, shown.shared, (r, c))
