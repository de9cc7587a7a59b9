"""The settings of a canvas, such as `fill_style`, and how a browser reads a font."""

import re
from typing import Any

from ...values.text import brief
from .paint import Gradient, color_of

# How far the middle of a text lies from its anchor, as a share of its width or size.
ACROSS = {"start": 0.5, "left": 0.5, "center": 0, "end": -0.5, "right": -0.5}
DOWN = {
    "top": 0.5,
    "hanging": 0.4,
    "middle": 0,
    "alphabetic": -0.36,
    "ideographic": -0.5,
    "bottom": -0.5,
}

_STYLES = ("fill_style", "stroke_style")
_CHOICES = {"text_align": ACROSS, "text_baseline": DOWN}
_OTHERS = (
    "width",
    "height",
    "font",
    "direction",
    "filter",
    "miter_limit",
    "image_smoothing_enabled",
)
_FAMILIES = ("global_", "line_", "shadow_")  # each has several settings, such as line_width

_FONT = re.compile(
    r"""\s*
    ((normal|italic|oblique|small-caps|bold|bolder|lighter|\d{1,3}|[a-z-]*(condensed|expanded))\s+)*
    (?P<size>\d*\.?\d+) (?P<unit>px|pt|r?em|%)
    (\s*/\s*\S+)?  # the height of a line
    \s+ (([^\W\d][\w -]*|'[^']*'|"[^"]*") \s* (,\s*(?=\S)|$))+  # one family or more
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PIXELS = {"px": 1, "pt": 4 / 3, "em": 10, "rem": 16, "%": 0.1}


class Pattern:
    """What `create_pattern` gives."""


def font_size(font: str) -> float | None:
    """Give a font's size in pixels, or None if a browser would not understand it.

    >>> font_size("bold 30pt Arial"), font_size("40px")
    (40.0, None)
    """
    found = _FONT.fullmatch(font)
    if found is None:
        return None
    return float(found["size"]) * _PIXELS[found["unit"].lower()]


def require_valid_setting(name: str, value: Any) -> None:
    if name not in (*_STYLES, *_CHOICES, *_OTHERS) and not name.startswith(_FAMILIES):
        raise AttributeError(f"A canvas has no setting {name!r}. Some are fill_style and font.")
    if name in _CHOICES and value not in _CHOICES[name]:
        raise ValueError(f"{name} is one of {', '.join(_CHOICES[name])}, not {brief(value)}.")
    if name == "font" and not isinstance(value, str):
        raise TypeError(f'A font is a text such as "50px sans-serif", not {brief(value)}.')
    if name in _STYLES and not isinstance(value, Gradient | Pattern):
        try:
            color_of(value)
        except (ValueError, TypeError, AttributeError):
            message = f'A colour is a text such as "tan" or "#bbada0", not {brief(value)}.'
            raise ValueError(message) from None


def read_stops(stops: Any) -> list[tuple[float, str]]:
    """Read a gradient's colours. A bad one raises now, and not when the gradient is used."""
    for _, color in stops:
        color_of(color)
    return [(float(place), color) for place, color in stops]
