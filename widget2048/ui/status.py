"""Everything around the tiles, as HTML: scores, endings, the hint, notes, and spoken text."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from ..model.moves import Move, differences
from ..model.showing import summary
from ..model.timeline import Snapshot
from ..teach.symptoms import line_hint

ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


class Note(NamedTuple):
    text: str
    code: bool = False  # keeps its columns, as a board or a line of code needs


@dataclass(frozen=True)
class Status:
    snapshot: Snapshot
    celebrating: bool
    hint: str | None
    playing: bool
    notes: Sequence[Note]

    def lines(self) -> list[str]:
        """What the widget says beyond the game itself."""
        lines = [self._ending()] if self.celebrating and not self.snapshot.now.over else []
        if self.hint:
            lines.append(f"Hint: {self.hint}")
        return lines + [note.text for note in self.notes]

    def html(self, advanced: bool, moving: bool) -> str:
        """`advanced` says that the last move is new on screen, and `moving` allows motion."""
        now = self.snapshot.now
        points = now.cause.points if advanced and isinstance(now.cause, Move) else 0
        usable = {
            "u": now.previous,
            "r": self.snapshot.undone,
            "h": not now.over,
            "p": not now.over,
        }
        off = [key for key in usable if not usable[key]]
        motion = " w2048-moving" if moving else ""
        hint = self.hint and f"<b>{ARROWS[self.hint]} Hint: {self.hint}</b>"
        notes = (
            f'<div class="w2048-note{" w2048-code" if note.code else ""}">{escape(note.text)}</div>'
            for note in self.notes
        )
        return "".join(
            [
                f'<div class="w2048-status{motion}" data-off="{" ".join(off)}"',
                f' data-playing="{str(self.playing).lower()}" data-said="{escape(self._said())}">',
                '<div class="w2048-scores">',
                # The notes themselves are often below the edge of a laptop's screen.
                '<span class="w2048-flag">Note below ↓</span>' if self.notes else "",
                f'<span class="w2048-points">+{points}</span>' if points else "",
                f'<div>SCORE <b class="w2048-score">{now.score}</b></div>',
                f'<div>BEST <b class="w2048-best">{self.snapshot.best}</b></div></div>',
                f'<div class="w2048-hint" data-direction="{self.hint}">{hint}</div>'
                if hint
                else "",
                self._ending_html(),
                f'<div class="w2048-notes">{"".join(notes)}</div></div>',
            ]
        )

    def _ending(self) -> str:
        if self.snapshot.now.over:
            return "You win! Game over" if self.snapshot.now.won else "Game over"
        return "You win!" if self.celebrating else ""

    def _ending_html(self) -> str:
        if not (ending := self._ending()):
            return ""
        choices = [("n", "New game"), ("u", "Undo")]
        if not self.snapshot.now.over:
            choices = [("Enter", "Keep going"), ("n", "New game")]
        # Out of the tab order: these vanish when used, and would take the focus with them.
        buttons = "".join(
            f'<button type="button" tabindex="-1" data-key="{key}">{text}'
            f"<kbd>{key.capitalize()}</kbd></button>"
            for key, text in choices
        )
        won = " w2048-won" if self.snapshot.now.won else ""
        return f'<div class="w2048-ending{won}"><div><b>{ending}</b>{buttons}</div></div>'

    def _said(self) -> str:
        cause = self.snapshot.now.cause
        last = f"Last move {summary(cause)}" if isinstance(cause, Move) else cause.capitalize()
        ending = self._ending()
        if ending and not self.snapshot.now.over:
            ending += " Press Enter to keep going"
        rows = (
            f"Row {r}: {', '.join(str(value or 'empty') for value in row)}"
            for r, row in enumerate(self.snapshot.now.board.to_list())
        )
        notes = (note.text.rstrip(".") for note in self.notes)
        hint = self.hint and f"Hint: {self.hint}"
        parts = [ending, hint, *notes, last, f"Score {self.snapshot.now.score}", *rows]
        return ". ".join(filter(None, parts)) + "."


def notes_on(move: Move) -> list[Note]:
    """Where a student's slide left the rules, and how."""
    wrong = differences(move)
    notes = [
        Note(f"{d.tell(move.direction)}\n{line_hint('slide', d.given, d.expected, d.got)}")
        for d in wrong[:4]
    ]
    if len(wrong) > 4:
        notes.append(Note(f"{len(wrong) - 4} more differ too."))
    return notes
