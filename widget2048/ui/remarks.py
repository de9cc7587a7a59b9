"""The notes and the hint that belong to one state of a game. The next state ends them."""

from typing import NamedTuple

from ..model.timeline import State
from .link.screen import Note

MAX_NOTES = 4


class Remarks(NamedTuple):
    state: State | None = None
    notes: tuple[Note, ...] = ()
    hint: str | None = None


class Notepad:
    """Holds the latest remarks."""

    def __init__(self) -> None:
        self._remarks = Remarks()

    def remarks_on(self, state: State) -> Remarks:
        remarks = self._remarks
        if remarks.state is state:
            return remarks
        return Remarks(state)

    def set_hint(self, state: State, hint: str | None) -> None:
        self._remarks = self.remarks_on(state)._replace(hint=hint)

    def set_notes(self, state: State, notes: list[Note]) -> None:
        self._remarks = self.remarks_on(state)._replace(notes=tuple(notes))

    def add_notes(self, state: State, notes: list[Note]) -> None:
        self.set_notes(state, joined(list(self.remarks_on(state).notes), notes))


def joined(earlier: list[Note], later: list[Note]) -> list[Note]:
    """Give the latest few notes, each one once."""
    return list(dict.fromkeys(earlier + later))[-MAX_NOTES:]
