"""Everything around the tiles, as HTML: scores, endings, the hint, notes, and spoken text."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from ..model.game import Game
from ..model.move import Move, summary
from ..teach.symptoms import line_hint

ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


class Note(NamedTuple):
    text: str
    code: bool = False  # keeps its columns, as a board or a line of code needs


@dataclass(frozen=True)
class Status:
    game: Game  # a copy, which no other thread changes
    celebrating: bool
    hint: str | None
    playing: bool
    notes: Sequence[Note]

    def lines(self) -> list[str]:
        """What the widget says beyond the game itself."""
        lines = [self._ending()] if self.celebrating and not self.game.over else []
        return lines + [f"Hint: {self.hint}"] * bool(self.hint) + [n.text for n in self.notes]

    def html(self, advanced: bool, moving: bool) -> str:
        """`advanced` says that the last move is new on screen, and `moving` allows motion."""
        game = self.game
        cause = game._now.cause
        points = cause.points if advanced and isinstance(cause, Move) else 0
        off = ["u"] * (game._now.previous is None) + ["r"] * (game._undone is None)
        off += ["h", "p"] * game.over
        hint = self.hint and f"<b>{ARROWS[self.hint]} Hint: {self.hint}</b>"
        notes = (
            f'<div class="w2048-note{" w2048-code" * note.code}">{escape(note.text)}</div>'
            for note in self.notes
        )
        return "".join(
            [
                f'<div class="w2048-status{" w2048-moving" * moving}" data-off="{" ".join(off)}"',
                f' data-playing="{str(self.playing).lower()}" data-said="{escape(self._said())}">',
                '<div class="w2048-scores">',
                # The notes themselves are often below the edge of a laptop's screen.
                '<span class="w2048-flag">Note below ↓</span>' if self.notes else "",
                f'<span class="w2048-points">+{points}</span>' if points else "",
                f'<div>SCORE <b class="w2048-score">{game.score}</b></div>',
                f'<div>BEST <b class="w2048-best">{game.best}</b></div></div>',
                f'<div class="w2048-hint" data-direction="{self.hint}">{hint}</div>'
                if hint
                else "",
                self._ending_html(),
                f'<div class="w2048-notes">{"".join(notes)}</div></div>',
            ]
        )

    def _ending(self) -> str:
        if self.game.over:
            return "You win! Game over" if self.game.won else "Game over"
        return "You win!" if self.celebrating else ""

    def _ending_html(self) -> str:
        if not (ending := self._ending()):
            return ""
        choices = [("n", "New game"), ("u", "Undo")]
        if not self.game.over:
            choices = [("Enter", "Keep going"), ("n", "New game")]
        # Out of the tab order: these vanish when used, and would take the focus with them.
        buttons = "".join(
            f'<button type="button" tabindex="-1" data-key="{key}">{text}'
            f"<kbd>{key.capitalize()}</kbd></button>"
            for key, text in choices
        )
        won = " w2048-won" * self.game.won
        return f'<div class="w2048-ending{won}"><div><b>{ending}</b>{buttons}</div></div>'

    def _said(self) -> str:
        cause = self.game._now.cause
        last = f"Last move {summary(cause)}" if isinstance(cause, Move) else cause.capitalize()
        ending = self._ending()
        if ending and not self.game.over:
            ending += " Press Enter to keep going"
        rows = (
            f"Row {r}: {', '.join(str(value or 'empty') for value in row)}"
            for r, row in enumerate(self.game.board.to_list())
        )
        notes = (note.text.rstrip(".") for note in self.notes)
        hint = self.hint and f"Hint: {self.hint}"
        parts = [ending, hint, *notes, last, f"Score {self.game.score}", *rows]
        return ". ".join(filter(None, parts)) + "."


def notes_on(move: Move) -> list[Note]:
    """Where a student's slide left the rules, and how."""
    differences = move._differences
    notes = [
        Note(f"{d.tell(move.direction)}\n{line_hint('slide', d.given, d.expected, d.got)}")
        for d in differences[:4]
    ]
    if len(differences) > 4:
        notes.append(Note(f"{len(differences) - 4} more differ too."))
    return notes
