"""Words with a picture beside them. In a notebook the words are real text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from ...drawing.graphics import FONT_FAMILIES, Face, Picture
from ...drawing.sheet import INK, PAPER, Sheet

if TYPE_CHECKING:
    from ...drawing.png import Bundle

MAX_DRAWN_TEXT = 1500


class Paragraph(NamedTuple):
    text: str
    color: str = INK
    face: Face = "plain"

    def html(self) -> str:
        size = 13 if self.face == "code" else 15
        weight = 700 if self.face == "bold" else 400
        style = (
            f"color:{self.color};font-family:{FONT_FAMILIES[self.face]};font-size:{size}px;"
            f"font-weight:{weight};white-space:pre-wrap;overflow-wrap:anywhere;margin:4px 0"
        )
        return f'<div style="{style}">{escape(self.text)}</div>'


def plain_text(words: Iterable[Paragraph]) -> str:
    return "\n".join(each.text for each in words if each.text)


class Notice(NamedTuple):
    words: Sequence[Paragraph]
    picture: Picture | None = None

    def as_picture(self) -> Picture:
        sheet = Sheet()
        for text, color, face in self.words:
            if text:
                sheet.write(text[:MAX_DRAWN_TEXT], color, face, 13 if face == "code" else 15)
        if self.picture:
            sheet.paste(self.picture)
        return sheet.picture()

    def html(self) -> str:
        from ...drawing.png import image_tag

        words = "".join(words.html() for words in self.words if words.text)
        picture = image_tag(self.picture, "A picture of what the text says") if self.picture else ""
        # The last two classes keep a student's dollar signs from becoming formulas.
        return (
            '<div class="w2048-notice tex2jax_ignore mathjax_ignore" style="display:flex;'
            f'flex-wrap:wrap;align-items:flex-start;max-width:1000px;background-color:{PAPER}">'
            f'<div style="flex:1 1 340px;padding:8px 16px">{words}</div>{picture}</div>'
        )

    def bundle(self, text: str) -> Bundle:
        from ...drawing.png import bundle

        data, metadata = bundle(text, self.as_picture())
        return data | {"text/html": self.html()}, metadata
