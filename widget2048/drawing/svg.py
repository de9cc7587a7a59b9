"""Graphics to SVG, which a page can scale to any size."""

from html import escape

from .graphics import FONT_FAMILIES, Graphic, Picture, Rect, Text


def to_svg(picture: Picture) -> str:
    """Give a picture of rectangles and bold texts."""
    inside = "".join(map(_element, picture.graphics))
    return (
        f'<svg viewBox="0 0 {picture.width} {picture.height}" preserveAspectRatio="xMinYMin" '
        f'font-family="{FONT_FAMILIES["bold"]}" font-weight="bold" text-anchor="middle">'
        f"{inside}</svg>"
    )


def _element(graphic: Graphic) -> str:
    if isinstance(graphic, Text):
        anchor = "" if graphic.centred else ' text-anchor="start"'
        return (
            f'<text x="{graphic.x}" y="{graphic.baseline}" font-size="{graphic.size}" '
            f'fill="{graphic.color}"{anchor}>{escape(graphic.text)}</text>'
        )
    assert isinstance(graphic, Rect)
    x, y, width, height, color = graphic
    return f'<path d="M{x} {y}h{width}v{height}H{x}" fill="{color}"/>'
