"""Everything around the tiles: scores, endings, the hint, notes, and spoken text."""

from dataclasses import dataclass
from typing import NamedTuple

from ..drawing.graphics import Picture
from ..drawing.sheet import side_by_side
from ..explanation import Explanation, stages_picture
from ..model.moves import Move, differences, summary
from ..model.row_hints import line_hint
from ..model.scoreboard import game_picture
from ..model.timeline import Snapshot
from . import stages
from .link.screen import Note, Words
from .remarks import Remarks

MAX_WRONG_LINES = 4
ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


class ModeStatus(NamedTuple):
    """What playing or replaying has to say."""

    is_usable: dict[str, bool]  # for each meaning whose button may be off
    ending: str = ""
    celebrating: bool = False  # "You win!" waits for an answer
    takes_moves: bool = False
    place: str = ""  # among the moves, if there is a slider for that
    note: str = ""


@dataclass(frozen=True)
class Status:
    """All that a widget has to say at one moment. `lines` is for a cell, and `words` for a page."""

    snapshot: Snapshot
    mode: ModeStatus
    remarks: Remarks
    playing: bool
    saving_note: str
    stop_name: str  # under which a page can stop Autoplay while a cell runs
    explains: bool

    @property
    def notes(self) -> list[Note]:
        notes = []
        if move := self.snapshot.now.last_move:
            notes += notes_on(move)
        notes += self.remarks.notes
        notes += [Note(text) for text in (self.mode.note, self.saving_note) if text]
        return notes

    # For a cell

    def lines(self) -> list[str]:
        """Give what the widget's text has beyond the game itself."""
        lines = self._captions()
        if self.mode.place:
            lines.append(self.mode.place)
        explanation = self._explanation()
        if explanation:
            lines.append(repr(explanation))
        return lines

    def picture(self) -> Picture:
        game = game_picture(self.snapshot, self._captions())
        explanation = self._explanation()
        if explanation:
            return side_by_side(game, stages_picture(explanation))
        return game

    def _captions(self) -> list[str]:
        captions = []
        if self.mode.celebrating and not self.snapshot.now.over:
            captions.append(self.mode.ending)
        if self.remarks.hint:
            captions.append(f"Hint: {self.remarks.hint}")
        return captions + [note.text for note in self.notes]

    def _explanation(self) -> Explanation | None:
        if not self.explains:
            return None
        return stages.explanation_of(self.snapshot.now)

    # For a page

    def words(self, is_new_move: bool, is_animated: bool) -> Words:
        """Give what the page shows. `is_new_move` says that the page has not shown it before."""
        now = self.snapshot.now
        # No user's text ever goes in here.
        html = {
            "scores": self._scores_html(is_new_move),
            "veil": self._veil_html(is_animated),
            "message": self._ending_html(is_animated) or self._hint_html(),
            "banner": self._banner_html(),
            "stages": stages.html_of(now) if self.explains else "",
        }
        return Words(
            html=html,
            indexes=now.shape if self.explains else None,
            said=self._for_screen_readers(),
            notes=tuple(self.notes),
            off=tuple(meaning for meaning, usable in self.mode.is_usable.items() if not usable),
            slider=self._slider(),
            playing=self.playing,
            stop_name=self.stop_name,
        )

    def _slider(self) -> tuple[int, int, str] | None:
        label = self.mode.place
        if not label:
            return None
        now = self.snapshot.now
        if now.last_move:
            label += f": {now.last_move.direction}"
        return now.moves, self.snapshot.total_moves, label

    def _scores_html(self, is_new_move: bool) -> str:
        now = self.snapshot.now
        points = ""
        if is_new_move and now.last_move and now.last_move.points:
            points = f'<span class="w2048-points">+{now.last_move.points}</span>'
        score = f'<div>SCORE <b class="w2048-score">{now.score}</b>{points}</div>'
        best = f'<div>BEST <b class="w2048-best">{self.snapshot.best}</b></div>'
        return score + best

    def _hint_html(self) -> str:
        hint = self.remarks.hint
        if not hint:
            return ""
        return f'<b class="w2048-hint" data-direction="{hint}">{ARROWS[hint]} Hint: {hint}</b>'

    def _banner_html(self) -> str:
        """Give the ending while a bot plays on. It covers no tile."""
        if not self.mode.ending or not self.playing:
            return ""
        return f'<div class="w2048-banner"><b>{self.mode.ending}</b> Autoplay goes on.</div>'

    def _veil_html(self, is_animated: bool) -> str:
        if not self.mode.ending or self.playing:
            return ""
        classes = _classes("veil", won=self.snapshot.now.won, late=is_animated)
        return f'<div class="{classes}"></div>'

    def _ending_html(self, is_animated: bool) -> str:
        ending = self.mode.ending
        if not ending or self.playing:
            return ""
        buttons = _button("Enter", "Keep going") + _button("n", "New game")
        if self.snapshot.now.over:
            buttons = _button("n", "New game") + _button("u", "Undo")
        return f'<div class="{_classes("ending", late=is_animated)}"><b>{ending}</b>{buttons}</div>'

    def _for_screen_readers(self) -> str:
        now = self.snapshot.now
        sentences = []
        ending = self.mode.ending
        if ending and not now.over and not self.playing:
            ending += " Press Enter to keep going"
        if ending:
            sentences.append(ending)
        if self.mode.place:
            sentences.append(self.mode.place)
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


def _classes(name: str, **flags: bool) -> str:
    """Give an element's CSS classes: its name, and each flag that is true."""
    names = [name, *(flag for flag in flags if flags[flag])]
    return " ".join(f"w2048-{each}" for each in names)


def _button(key: str, text: str) -> str:
    """It is out of the tab order, since it vanishes when used and would take the focus with it."""
    label = f"{text}<kbd>{key.capitalize()}</kbd>"
    return f'<button type="button" tabindex="-1" data-key="{key}">{label}</button>'


def notes_on(move: Move) -> list[Note]:
    """Say where a student's slide left the rules, and how."""
    wrong_lines = differences(move)
    notes = []
    for line in wrong_lines[:MAX_WRONG_LINES]:
        hint = line_hint("slide", line.given, line.expected, line.got, move.direction)
        notes.append(Note(f"{line.describe(move.direction)}\n{hint}"))
    if len(wrong_lines) > MAX_WRONG_LINES:
        notes.append(Note(f"{len(wrong_lines) - MAX_WRONG_LINES} more differ too."))
    return notes
