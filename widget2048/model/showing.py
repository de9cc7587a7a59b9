"""Boards, moves and games as text and as pictures."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..reading.tiles import Rows, could_be_square
from ..reading.wording import count

if TYPE_CHECKING:
    from ..drawing.graphics import Picture
    from .moves import Move
    from .timeline import Snapshot


def grid_text(rows: Rows) -> str:
    """Right-aligned numbers, with a dot for each empty cell.

    >>> print(grid_text([[2, 0], [16, 4]]))
     2  .
    16  4
    """
    width = max(len(str(value)) for row in rows for value in row)
    lines = [" ".join(str(value or ".").rjust(width) for value in row) for row in rows]
    if 1 in (len(rows), len(rows[0])) and could_be_square(len(rows) * len(rows[0])):
        return "[[" + "]\n [".join(lines) + "]]"  # so that it reads back as the same board
    return "\n".join(lines)


def summary(move: Move) -> str:
    if not move:
        return f"{move.direction}: nothing moved"
    text = f"{move.direction}: {count(move.points, 'point')}"
    if move.spawned:
        row, column, value = move.spawned
        text += f", new {value} at row {row}, column {column}"
    return text


def move_picture(move: Move, notes: Iterable[str]) -> Picture:
    from ..drawing.sheet import BAD, Sheet, Tiles

    sheet = Sheet(480)
    sheet.write(f"Move {summary(move)}", face="bold", size=14)
    for note in notes:
        sheet.write(note, BAD)
    new = [move.spawned[:2]] if move.spawned else []
    before, after = move.before.to_list(), move.after.to_list()
    sheet.boards([Tiles(before, "before"), Tiles(after, "after", new)], per_line=2)
    return sheet.picture()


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
