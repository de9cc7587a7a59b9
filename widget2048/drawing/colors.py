"""A browser's colours, which may be translucent, as solid ones."""

import re

_WITH_ALPHA = re.compile(r"(rgb|hsl)a\((.*),\s*(\d*\.?\d+)\s*\)|(#\w{6})(\w{2})")


def is_color(text: str) -> bool:
    """
    >>> is_color("tan"), is_color("#bbada0"), is_color("BOARD")
    (True, True, False)
    """
    from PIL.ImageColor import colormap

    is_code = re.fullmatch(r"#[0-9a-fA-F]{3,8}|(rgb|hsl)a?\(.*\)", text.strip())
    return bool(is_code) or text.lower() in (*colormap, "transparent")


def alpha_of(color: str) -> float:
    """
    >>> alpha_of("rgba(238, 228, 218, 0.35)"), alpha_of("tan")
    (0.35, 1)
    """
    if found := _WITH_ALPHA.fullmatch(color):
        return float(found[3]) if found[3] else int(found[5], 16) / 255
    return 0 if color == "transparent" else 1


def blended(color: str, alpha: float, below: str) -> str:
    """
    >>> blended("rgba(238, 228, 218, 0.35)", 0.35, "#bbada0")
    '#cdc0b4'
    """
    from PIL.ImageColor import getrgb

    if found := _WITH_ALPHA.fullmatch(color):
        color = found[4] or f"{found[1]}({found[2]})"
    try:
        top = getrgb(color)[:3]
    except ValueError:  # a form that only browsers know
        top = getrgb("gray")[:3]
    share = max(0, min(alpha, 1))
    mixed = (share * min(a, 255) + (1 - share) * b for a, b in zip(top, getrgb(below), strict=True))
    return "#" + "".join(f"{round(value):02x}" for value in mixed)
