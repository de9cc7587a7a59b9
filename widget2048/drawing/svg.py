"""Shapes to SVG, for pictures inside a live widget."""

from html import escape

from .shapes import FONT_FAMILIES, Arrow, Picture, Rect, Shape


def to_svg(picture: Picture) -> str:
    width, height, shapes = picture
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" '
        f'style="display:block;max-width:100%">{"".join(map(_element, shapes))}</svg>'
    )


def _element(shape: Shape) -> str:
    if isinstance(shape, Rect):
        x, y, width, height, color = shape
        return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{color}"/>'
    if isinstance(shape, Arrow):
        points = " ".join(f"{x},{y}" for x, y in shape.corners)
        return f'<polygon points="{points}" fill="{shape.color}"/>'
    weight = "bold" if shape.face == "bold" else "normal"
    return (
        f'<text x="{shape.x}" y="{shape.baseline}" fill="{shape.color}" '
        f'text-anchor="{"middle" if shape.centred else "start"}" '
        f'style="white-space:pre;font:{weight} {shape.size}px {FONT_FAMILIES[shape.face]}">'
        f"{escape(shape.text)}</text>"
    )
