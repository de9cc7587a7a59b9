"""Colours for True and False, and for the values of a grid that has only a few.

They are chosen for the whole run, so that no value changes its colour on the way.
"""

from collections import defaultdict

from ..recording.layout import Step
from ..recording.shown import Shown

TRUTH_TINTS = {"True": "#ffe082", "False": "#cfd8dc"}
# They are all light, so that a cell's text and its frames can still be seen.
VALUE_TINTS = [
    "#f5f5f5",
    "#b3e5fc",
    "#ffe082",
    "#f8bbd0",
    "#c8e6c9",
    "#d1c4e9",
    "#80deea",
    "#e6ee9c",
]
FEW_VALUES = 5
CELLS_PER_VALUE = 2  # at least; a grid in which all differ has no pattern to show


class Tints:
    def __init__(self, steps: list[Step]) -> None:
        self._texts_of = _texts_of_plain_grids(steps)
        texts = set().union(*self._texts_of.values()) - set(TRUTH_TINTS)
        self._tint_of = dict(zip(sorted(texts, key=_zero_first), VALUE_TINTS, strict=False))

    def of(self, shown: Shown) -> dict[str, str]:
        """Give a colour for each text that has one in this list."""
        texts = self._texts_of.get(_own_name(shown), set())
        if not shown.is_board or shown.are_tiles:
            texts = set()
        return {text: tint for text, tint in self._tint_of.items() if text in texts} | TRUTH_TINTS


def _own_name(shown: Shown) -> str:
    return shown.names[0].partition(" in ")[0]


def _zero_first(text: str) -> tuple[bool, str]:
    return text not in ("0", "0.0", ".", "'.'"), text


def _texts_of_plain_grids(steps: list[Step]) -> dict[str, set[str]]:
    """Give the texts of each grid that never has more than a few, by the grid's name."""
    texts_of: dict[str, set[str]] = defaultdict(set)
    cells_of: dict[str, int] = {}
    varied = set()
    for shown in (shown for step in steps for shown in step.lists if shown.is_board):
        name = _own_name(shown)
        if name in varied or (name in texts_of and not shown.is_news):
            continue
        texts = shown.few_texts(FEW_VALUES)
        texts_of[name] |= texts or set()
        cells_of[name] = max(cells_of.get(name, 0), shown.size[0] * shown.size[1])
        if texts is None or len(texts_of[name]) > FEW_VALUES:
            varied.add(name)
    return {
        name: texts
        for name, texts in texts_of.items()
        if name not in varied and 1 < len(texts) <= cells_of[name] / CELLS_PER_VALUE
    }
