"""A page of text and small boards, filled from top to bottom."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from .board import BOARD_COLOR, PITCH, draw_number, square
from .graphics import Face, Graphic, Picture, Rect, Text

PAPER = "#faf8ef"
INK = "#3c3a32"
FAINT = "#776e65"
GOOD = "#2e7d32"
BAD = "#c62828"
MARK = "#1565c0"
HIGHLIGHT = "#ffe9a8"

MARGIN = 16
LABEL_WIDTH = 116
CODE_COLUMNS = 70


@dataclass(frozen=True)
class Tiles:
    """Rows to draw, which may be ragged or hold text. `marked` cells get a frame."""

    rows: Sequence[Sequence[int | str]]
    label: str = ""
    marked: Collection[tuple[int, int]] = ()
    color: str = MARK

    @property
    def columns(self) -> int:
        return max(map(len, self.rows), default=0)


class Sheet:
    def __init__(self, width: int = 600) -> None:
        self.width = width
        self.inner = width - 2 * MARGIN
        self.y = MARGIN
        self.graphics: list[Graphic] = []

    def picture(self) -> Picture:
        height = self.y + MARGIN // 2
        return Picture(self.width, height, [Rect(0, 0, self.width, height, PAPER), *self.graphics])

    def write(self, text: str, color: str = INK, face: Face = "plain", size: int = 15) -> None:
        """Write a paragraph, wrapped to the page."""
        per_line = int(self.inner / (size * (0.5 if face == "plain" else 0.6)))
        for paragraph in text.splitlines():
            for line in textwrap.wrap(paragraph, per_line):
                self._put(MARGIN, self.y + size // 2 + 2, line, size, color, self.inner, face)
                self.y += size + 6
        self.y += 6

    def code(self, lines: Sequence[tuple[int, str]], current: int | None) -> None:
        """Write numbered source lines, with the current one marked."""
        for number, line in lines:
            indent = " " * (len(line) - len(line.lstrip()))
            start = f"{'>' if number == current else ' '}{number:3} {indent[:40]}"
            parts = textwrap.wrap(
                line.strip(), CODE_COLUMNS, initial_indent=start, subsequent_indent=" " * len(start)
            )
            for text in parts or [start]:
                if number == current:
                    self.graphics.append(Rect(MARGIN, self.y, self.inner, 19, HIGHLIGHT))
                self._put(MARGIN, self.y + 9, text, 13, INK, self.width, "code")
                self.y += 19
        self.y += 10

    def row(self, tiles: Tiles, note: str = "") -> None:
        """Draw tiles with their label to the left, and a note to the right."""
        left = MARGIN + LABEL_WIDTH
        room = self.inner - LABEL_WIDTH - (130 if note else 50)
        pitch = min(52, room / max(1, tiles.columns))
        middle = self.y + round(pitch / 2)
        size = min(14, int((LABEL_WIDTH - 8) / (0.58 * max(1, len(tiles.label)))))
        self._put(MARGIN, middle, tiles.label, max(size, 7), INK, LABEL_WIDTH - 8, "bold")
        if note:
            self._put(left + round(pitch * tiles.columns) + 12, middle, note, 14, MARK, 118, "bold")
        self.y += self._tiles(tiles, left, pitch) + 10

    def boards(self, boards: Sequence[Tiles], per_line: int = 3) -> None:
        """Draw boards side by side, each under its label."""
        slot = (self.inner + MARGIN) // per_line
        longest = max(max(tiles.columns, len(tiles.rows) // 2, 1) for tiles in boards)
        pitch = min(75, (slot - MARGIN) / longest)
        for start in range(0, len(boards), per_line):
            self.y += 22
            heights = []
            for index, tiles in enumerate(boards[start : start + per_line]):
                left = MARGIN + index * slot
                self._put(left, self.y - 13, tiles.label, 13, INK, slot - 8, "bold")
                heights.append(self._tiles(tiles, left, pitch))
            self.y += max(heights) + 10

    def pictures(self, pictures: Sequence[tuple[str, Picture]]) -> None:
        """Draw small copies side by side, each under its label."""
        slot = (self.inner + MARGIN) // max(2, len(pictures))
        side = slot - MARGIN
        self.y += 22
        for index, (label, picture) in enumerate(pictures):
            left = MARGIN + index * slot
            scale = side / max(picture.width, picture.height, 1)
            self._put(left, self.y - 13, label, 13, INK, side, "bold")
            for graphic in picture.graphics:
                if small := _shrunk(graphic, scale, side):
                    self.graphics.append(small._replace(x=small.x + left, y=small.y + self.y))
        self.y += side + 10

    def paste(self, picture: Picture) -> None:
        self.graphics += [graphic._replace(y=graphic.y + self.y) for graphic in picture.graphics]
        self.y += picture.height

    def _put(self, x: int, y: int, text: str, size: int, color: str, room: int, face: Face) -> None:
        self.graphics.append(Text(x, y, text, size, color, room, False, face))

    def _tiles(self, tiles: Tiles, left: int, pitch: float) -> int:
        """Draw at the current height, and return the height taken."""
        if not tiles.columns:
            self._put(left, self.y + round(pitch / 2), "[ ] no cells", 14, FAINT, 110, "plain")
        for r, row in enumerate(tiles.rows):
            for c, value in enumerate(row):
                marked = (r, c) in tiles.marked
                around = square(r, c, pitch, PITCH, tiles.color if marked else BOARD_COLOR)
                for graphic in (around, *draw_number(value, r, c, pitch)):
                    self.graphics.append(graphic._replace(x=graphic.x + left, y=graphic.y + self.y))
        return round(pitch * max(1, len(tiles.rows)))


def _shrunk(graphic: Graphic, scale: float, side: int) -> Graphic | None:
    """Give a graphic at a smaller scale, or None if it lies outside a square."""
    sizes = {"x", "y", "width", "height", "size"} & set(graphic._fields)
    small = graphic._replace(**{name: round(getattr(graphic, name) * scale) or 1 for name in sizes})  # type: ignore[arg-type]
    return small if 0 <= small.x <= side and 0 <= small.y <= side else None


def with_caption(picture: Picture, *lines: str, color: str = FAINT) -> Picture:
    if not lines:
        return picture
    sheet = Sheet(picture.width)
    sheet.y = picture.height + 4
    sheet.write("\n".join(lines), color, size=12)
    paper = Rect(0, picture.height, picture.width, sheet.y - picture.height, PAPER)
    return Picture(picture.width, sheet.y, [*picture.graphics, paper, *sheet.graphics])


def with_heading(picture: Picture, text: str) -> Picture:
    """Put words above a picture, where they are read first."""
    sheet = Sheet(picture.width)
    sheet.y = MARGIN // 2
    sheet.write(text, face="bold", size=14)
    band = Rect(0, 0, picture.width, sheet.y, HIGHLIGHT)
    lowered = [graphic._replace(y=graphic.y + sheet.y) for graphic in picture.graphics]
    return Picture(picture.width, sheet.y + picture.height, [*lowered, band, *sheet.graphics])


def side_by_side(left: Picture, right: Picture) -> Picture:
    width = left.width + right.width
    height = max(left.height, right.height)
    moved = [graphic._replace(x=graphic.x + left.width) for graphic in right.graphics]
    return Picture(width, height, [Rect(0, 0, width, height, PAPER), *left.graphics, *moved])
