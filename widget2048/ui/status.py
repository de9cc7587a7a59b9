"""Everything around the tiles: scores, endings, the hint, notes, and spoken text."""

from dataclasses import dataclass

from ..model.moves import Move, differences, summary
from ..model.row_hints import line_hint
from ..model.timeline import Snapshot, State
from .link.screen import Note, Words

ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


@dataclass(frozen=True)
class Remarks:
    """What a widget has to add about one state of the game. The next state ends it."""

    about: State | None = None
    notes: tuple[Note, ...] = ()
    hint: str | None = None

    def on(self, state: State) -> "Remarks":
        """Give these remarks if they are about that state, or else none."""
        return self if self.about is state else Remarks(state)


@dataclass(frozen=True)
class Status:
    snapshot: Snapshot
    remarks: Remarks
    playing: bool
    saving_note: str
    hotline: str
    celebrating: bool  # "You win!" waits for an answer
    is_replay: bool

    @property
    def notes(self) -> list[Note]:
        cause = self.snapshot.now.cause
        notes = notes_on(cause) if isinstance(cause, Move) else []
        notes += self.remarks.notes
        if self.saving_note:
            notes.append(Note(self.saving_note))
        return notes

    def lines(self) -> list[str]:
        """Give what the widget says beyond the game itself."""
        lines = []
        if self.celebrating and not self.snapshot.now.over:
            lines.append(self._ending())
        if self.remarks.hint:
            lines.append(f"Hint: {self.remarks.hint}")
        return lines + [note.text for note in self.notes]

    def words(self, advanced: bool, moving: bool) -> Words:
        """Give what the page shows. `advanced` says that the last move is new on screen."""
        notes = tuple(self.notes)
        return Words(
            html=self._html(advanced, moving),
            said=self._said(notes),
            notes=notes,
            off=self._useless_meanings(),
            slider=self._slider(),
            playing=self.playing,
            hotline=self.hotline,
        )

    def _useless_meanings(self) -> tuple[str, ...]:
        now = self.snapshot.now
        total = self.snapshot.total_moves
        is_usable = {
            "undo": now.previous is not None,
            "redo": self.snapshot.undone is not None,
            "hint": not now.over,
            "autoplay": total > 0 if self.is_replay else not now.over,
            "back": now.moves > 0,
            "forward": now.moves < total,
        }
        return tuple(meaning for meaning in is_usable if not is_usable[meaning])

    def _slider(self) -> tuple[int, int, str] | None:
        if not self.is_replay:
            return None
        now = self.snapshot.now
        label = self.place_in_replay()
        if now.last_move:
            label += f": {now.last_move.direction}"
        return now.moves, self.snapshot.total_moves, label

    def place_in_replay(self) -> str:
        return f"Move {self.snapshot.now.moves} of {self.snapshot.total_moves}"

    def _html(self, advanced: bool, moving: bool) -> str:
        """Give the scores, the hint and the ending. No user's text ever goes in here."""
        now = self.snapshot.now
        hint = self.remarks.hint
        parts = ['<div class="w2048-moving">' if moving else "<div>", '<div class="w2048-scores">']
        parts.append(f'<div>SCORE <b class="w2048-score">{now.score}</b>')
        if advanced and now.last_move and now.last_move.points:
            parts.append(f'<span class="w2048-points">+{now.last_move.points}</span>')
        parts.append("</div>")
        parts.append(f'<div>BEST <b class="w2048-best">{self.snapshot.best}</b></div></div>')
        if hint:
            parts.append(f'<div class="w2048-hint" data-direction="{hint}">')
            parts.append(f"<b>{ARROWS[hint]} Hint: {hint}</b></div>")
        return "".join([*parts, self._ending_html(), "</div>"])

    def _ending(self) -> str:
        if self.is_replay:  # the last board is there to be looked at
            return ""
        if self.snapshot.now.over:
            return "You win! Game over" if self.snapshot.now.won else "Game over"
        has_won_by_autoplay = self.playing and self.snapshot.now.won
        return "You win!" if self.celebrating or has_won_by_autoplay else ""

    def _ending_html(self) -> str:
        if not (ending := self._ending()):
            return ""
        if self.playing:
            return f'<div class="w2048-banner w2048-won"><b>{ending}</b> Autoplay goes on.</div>'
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
        return (
            f'<div class="w2048-veil{won}"></div>'
            f'<div class="w2048-ending"><b>{ending}</b>{buttons}</div>'
        )

    def _said(self, notes: tuple[Note, ...]) -> str:
        cause = self.snapshot.now.cause
        last = f"Last move {summary(cause)}" if isinstance(cause, Move) else cause.capitalize()
        ending = self._ending()
        if ending and not self.snapshot.now.over and not self.playing:
            ending += " Press Enter to keep going"
        rows = (
            f"Row {r}: {', '.join(str(value or 'empty') for value in row)}"
            for r, row in enumerate(self.snapshot.now.board.to_list())
        )
        texts = (note.text.rstrip(".") for note in notes)
        hint = self.remarks.hint and f"Hint: {self.remarks.hint}"
        place = self.place_in_replay() if self.is_replay else ""
        parts = [ending, place, hint, *texts, last, f"Score {self.snapshot.now.score}", *rows]
        return ". ".join(filter(None, parts)) + "."


def notes_on(move: Move) -> list[Note]:
    """Say where a student's slide left the rules, and how."""
    wrong = differences(move)
    notes = [
        Note(f"{d.describe(move.direction)}\n{line_hint('slide', d.given, d.expected, d.got)}")
        for d in wrong[:4]
    ]
    if len(wrong) > 4:
        notes.append(Note(f"{len(wrong) - 4} more differ too."))
    return notes
