"""Each value that a list, a dictionary or a set takes, for the text that nbval compares."""

from typing import Any

from ....values.kinds import is_list
from ....values.text import in_full
from .variables import Named

MAX_LINES = 1000
MAX_WRITTEN = 500_000  # characters
MAX_COMPARED = 3_000_000  # characters, in the search for changes
COMPARED_PER_STEP = 300  # what a step costs, even with nothing to compare
LINES_OF_A_RUNAWAY = 20


class ChangeLog:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._texts: dict[int, tuple[object, str]] = {}  # by id; holding each keeps its id
        self._written = 0
        self._compared = 0
        self.is_full = False

    def note(self, variables: Named) -> None:
        """Add a line for each collection that is new, or has changed."""
        self._compared += COMPARED_PER_STEP
        for value in variables.values():
            can_change = isinstance(value, dict | set) or (
                is_list(value) and type(value) is not tuple
            )
            if can_change:
                self._note_value(value, variables)
        is_too_long = len(self._lines) > MAX_LINES or self._written > MAX_WRITTEN
        self.is_full = is_too_long or self._compared > MAX_COMPARED

    def _note_value(self, value: Any, variables: Named) -> None:
        text = in_full(value)
        self._compared += len(text)
        _, before = self._texts.get(id(value), (None, None))
        if text != before:
            self._texts[id(value)] = value, text
            names = [name for name, other in variables.items() if other is value]
            self._lines.append(f"{' = '.join(names)}: {text}")
            self._written += len(self._lines[-1])

    def lines(self, arguments: tuple[Any, ...]) -> list[str]:
        """Give the lines. If some are missing, the arguments' last values close them."""
        if not self.is_full:
            return self._lines
        ends = [f"at the end: {in_full(each)}" for each in arguments if is_list(each)]
        return [*self._lines, "...", *ends]

    def first_lines(self) -> list[str]:
        """Give the start, which is all that tells anything of an endless loop."""
        if len(self._lines) <= LINES_OF_A_RUNAWAY:
            return self._lines
        return [*self._lines[:LINES_OF_A_RUNAWAY], "..."]
