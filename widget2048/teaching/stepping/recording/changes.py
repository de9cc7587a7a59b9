"""Each value that a list, a dictionary or a set takes, for the text that nbval compares."""

from collections import Counter
from typing import Any

from ....values.kinds import is_list
from ....values.text import MAX_CHECKSUMMED, is_large_array, summed_up
from .arrays import ShownArray
from .layout import Step
from .variables import Named

MAX_LINES = 1000
MAX_WRITTEN = 500_000  # characters
MAX_COMPARED = 3_000_000  # characters, in the search for changes
COMPARED_PER_STEP = 300  # what a step costs, even with nothing to compare
CELLS_PER_COMPARED = 100  # of a large array, whose checksum is that much quicker than a text
LINES_OF_A_RUNAWAY = 20
LINES_OF_A_LARGE_ARRAY = 10  # for each name; of the later ones, only the last is given


class ChangeLog:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._texts: dict[int, tuple[object, str]] = {}  # by id; holding each keeps its id
        self._large: dict[str, str] = {}  # the latest line of each large array, by its label
        self._lines_of_large: Counter[str] = Counter()
        self._written = 0
        self._compared = 0
        self.is_full = False

    def note(self, variables: Named, step: Step) -> None:
        """Add a line for each collection that is new, or has changed."""
        self._compared += COMPARED_PER_STEP
        for value in variables.values():
            if is_large_array(value):
                self._note_large_array(value, _label_of(value, variables, step))
            elif isinstance(value, dict | set) or (is_list(value) and type(value) is not tuple):
                self._note_value(value, variables, step)
        is_too_long = len(self._lines) > MAX_LINES or self._written > MAX_WRITTEN
        self.is_full = is_too_long or self._compared > MAX_COMPARED

    def _note_value(self, value: Any, variables: Named, step: Step) -> None:
        text = summed_up(value)
        self._compared += len(text)
        _, before = self._texts.get(id(value), (None, None))
        if text != before:
            self._texts[id(value)] = value, text
            self._lines.append(f"{_label_of(value, variables, step)}: {text}")
            self._written += len(self._lines[-1])

    def _note_large_array(self, array: Any, label: str) -> None:
        """Know it by its names. To hold each one would fill the memory."""
        line = f"{label}: {summed_up(array)}"
        self._compared += min(array.size, MAX_CHECKSUMMED) // CELLS_PER_COMPARED
        if line != self._large.get(label):
            self._large[label] = line
            self._lines_of_large[label] += 1
            if self._lines_of_large[label] <= LINES_OF_A_LARGE_ARRAY:
                self._lines.append(line)

    def lines(self, arguments: tuple[Any, ...]) -> list[str]:
        """Give the lines. If some are missing, the last values close them."""
        if self.is_full:
            ends = [f"at the end: {summed_up(each)}" for each in arguments if is_list(each)]
            return [*self._lines, "...", *ends]
        ends = []
        for label, lines in self._lines_of_large.items():
            if lines > LINES_OF_A_LARGE_ARRAY:
                ends.append(f"after {lines:,} values, {self._large[label]}")
        return [*self._lines, "...", *ends] if ends else self._lines

    def first_lines(self) -> list[str]:
        """Give the start, which is all that tells anything of an endless loop."""
        if len(self._lines) <= LINES_OF_A_RUNAWAY:
            return self._lines
        return [*self._lines[:LINES_OF_A_RUNAWAY], "..."]


def _label_of(value: Any, variables: Named, step: Step) -> str:
    """Give all of a value's names, and for a view the array whose cells it has."""
    names = [name for name, other in variables.items() if other is value]
    label = " = ".join(names)
    for shown in step.lists:
        if isinstance(shown, ShownArray) and names[0] in shown.names and shown.sharing:
            return f"{label} ({shown.sharing})"
    return label
