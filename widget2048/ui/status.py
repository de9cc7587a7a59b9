"""Everything around the tiles: scores, endings, the hint, notes, and spoken text."""

from dataclasses import dataclass

from ..model.moves import Move, differences, summary
from ..model.row_hints import line_hint
from ..model.timeline import Snapshot, State
from . import stages
from .link.screen import Note, Words

MAX_WRONG_LINES = 4
ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


@dataclass(frozen=True)
class Remarks:
    """The notes and the hint that belong to one state of the game. The next state ends them."""

    state: State | None = None
    notes: tuple[Note, ...] = ()
    hint: str | None = None

    def on(self, state: State) -> "Remarks":
        """Give these remarks if they belong to that state, or else empty ones that do."""
        if state is self.state:
            return self
        return Remarks(state)


@dataclass(frozen=True)
class Status:
    """All that a widget has to say at one moment. `lines` is for a cell, and `words` for a page."""

    snapshot: Snapshot
    remarks: Remarks
    playing: bool
    saving_note: str
    stop_name: str  # under which a page can stop Autoplay while a cell runs
    celebrating: bool  # "You win!" waits for an answer
    is_replay: bool
    explains: bool

    @property
    def notes(self) -> list[Note]:
        notes = []
        if move := self.snapshot.now.last_move:
            notes += notes_on(move)
        notes += self.remarks.notes
        if self.saving_note:
            notes.append(Note(self.saving_note))
        return notes

    def lines(self) -> list[str]:
        """Give what the widget's text has beyond the game itself."""
        lines = []
        if self.celebrating and not self.snapshot.now.over:
            lines.append(self._ending())
        if self.remarks.hint:
            lines.append(f"Hint: {self.remarks.hint}")
        return lines + [note.text for note in self.notes]

    def words(self, is_new_move: bool, is_animated: bool) -> Words:
        """Give what the page shows. `is_new_move` says that the page has not shown it before."""
        return Words(
            html=self._html(is_new_move, is_animated),
            said=self._for_screen_readers(),
            notes=tuple(self.notes),
            off=self._useless_meanings(),
            slider=self._slider(),
            playing=self.playing,
            stop_name=self.stop_name,
        )

    def _useless_meanings(self) -> tuple[str, ...]:
        now = self.snapshot.now
        total = self.snapshot.total_moves
        can_play = not now.over
        if self.is_replay:
            can_play = total > 0
        is_usable = {
            "undo": now.previous is not None,
            "redo": self.snapshot.undone is not None,
            "hint": not now.over,
            "autoplay": can_play,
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

    def _html(self, is_new_move: bool, is_animated: bool) -> str:
        """Give the scores, the hint and the ending. No user's text ever goes in here."""
        inside = self._scores_html(is_new_move) + self._hint_html() + self._ending_html()
        if self.explains:
            inside += stages.html_of(self.snapshot.now)
        if is_animated:
            return f'<div class="w2048-moving">{inside}</div>'
        return f"<div>{inside}</div>"

    def _scores_html(self, is_new_move: bool) -> str:
        now = self.snapshot.now
        points = ""
        if is_new_move and now.last_move and now.last_move.points:
            points = f'<span class="w2048-points">+{now.last_move.points}</span>'
        score = f'<div>SCORE <b class="w2048-score">{now.score}</b>{points}</div>'
        best = f'<div>BEST <b class="w2048-best">{self.snapshot.best}</b></div>'
        return f'<div class="w2048-scores">{score}{best}</div>'

    def _hint_html(self) -> str:
        hint = self.remarks.hint
        if not hint:
            return ""
        label = f"<b>{ARROWS[hint]} Hint: {hint}</b>"
        return f'<div class="w2048-hint" data-direction="{hint}">{label}</div>'

    def _ending(self) -> str:
        now = self.snapshot.now
        if self.is_replay:  # the last board is there to be looked at
            return ""
        if now.over and now.won:
            return "You win! Game over"
        if now.over:
            return "Game over"
        if self.celebrating or (self.playing and now.won):
            return "You win!"
        return ""

    def _ending_html(self) -> str:
        now = self.snapshot.now
        ending = self._ending()
        if not ending:
            return ""
        if self.playing:
            return f'<div class="w2048-banner w2048-won"><b>{ending}</b> Autoplay goes on.</div>'
        buttons = _button("Enter", "Keep going") + _button("n", "New game")
        if now.over:
            buttons = _button("n", "New game") + _button("u", "Undo")
        veil = '<div class="w2048-veil"></div>'
        if now.won:
            veil = '<div class="w2048-veil w2048-won"></div>'
        return f'{veil}<div class="w2048-ending"><b>{ending}</b>{buttons}</div>'

    def _for_screen_readers(self) -> str:
        now = self.snapshot.now
        sentences = []
        if ending := self._ending():
            if not now.over and not self.playing:
                ending += " Press Enter to keep going"
            sentences.append(ending)
        if self.is_replay:
            sentences.append(self.place_in_replay())
        if self.remarks.hint:
            sentences.append(f"Hint: {self.remarks.hint}")
        sentences += [note.text.rstrip(".") for note in self.notes]
        if now.last_move:
            sentences.append(f"Last move {summary(now.last_move)}")
        else:
            sentences.append(now.cause.capitalize())
        sentences.append(f"Score {now.score}")
        for number, row in enumerate(now.board.to_list()):
            cells = ", ".join(str(value or "empty") for value in row)
            sentences.append(f"Row {number}: {cells}")
        return ". ".join(sentences) + "."


def _button(key: str, text: str) -> str:
    """It is out of the tab order, since it vanishes when used and would take the focus with it."""
    label = f"{text}<kbd>{key.capitalize()}</kbd>"
    return f'<button type="button" tabindex="-1" data-key="{key}">{label}</button>'


def notes_on(move: Move) -> list[Note]:
    """Say where a student's slide left the rules, and how."""
    wrong_lines = differences(move)
    notes = []
    for line in wrong_lines[:MAX_WRONG_LINES]:
        hint = line_hint("slide", line.given, line.expected, line.got)
        notes.append(Note(f"{line.describe(move.direction)}\n{hint}"))
    if len(wrong_lines) > MAX_WRONG_LINES:
        notes.append(Note(f"{len(wrong_lines) - MAX_WRONG_LINES} more differ too."))
    return notes
