"""A game's score and board, as text and as a picture."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..values.text import count

if TYPE_CHECKING:
    from ..drawing.graphics import Picture
    from .timeline import Snapshot


def headline(snapshot: Snapshot) -> str:
    now = snapshot.now
    text = f"Score {now.score}, best {snapshot.best}, {count(now.moves, 'move')}"
    if now.won:
        text += ", won"
    if now.over:
        text += ", game over"
    return text


def game_text(snapshot: Snapshot) -> str:
    return f"{headline(snapshot)}\n{snapshot.now.board}"


def game_picture(snapshot: Snapshot, notes: Iterable[str] = ()) -> Picture:
    from ..drawing.sheet import BAD, Sheet, Tiles

    sheet = Sheet(332)
    for note in notes:
        sheet.write(note, BAD, size=13)
    sheet.boards([Tiles(snapshot.now.board.to_list(), headline(snapshot))], per_line=1)
    return sheet.picture()
