"""Graphics to SVG, for pictures inside a live widget."""

from html import escape

from .graphics import FONT_FAMILIES, Arrow, Graphic, Picture, Rect


def to_svg(picture: Picture) -> str:
    width, height, graphics = picture
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" '
        f'style="display:block;max-width:100%">{"".join(map(_element, graphics))}</svg>'
    )


def _element(graphic: Graphic) -> str:
    if isinstance(graphic, Rect):
        x, y, width, height, color = graphic
        return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{color}"/>'
    if isinstance(graphic, Arrow):
        points = " ".join(f"{x},{y}" for x, y in graphic.corners)
        return f'<polygon points="{points}" fill="{graphic.color}"/>'
    weight = "bold" if graphic.face == "bold" else "normal"
    return (
        f'<text x="{graphic.x}" y="{graphic.baseline}" fill="{graphic.color}" '
        f'text-anchor="{"middle" if graphic.centred else "start"}" '
        f'style="white-space:pre;font:{weight} {graphic.size}px {FONT_FAMILIES[graphic.face]}">'
        f"{escape(graphic.text)}</text>"
    )
