"""A stand-in for an ipycanvas Canvas, which keeps the marks that a browser would make.

It leaves out shadows and dashes. What else it cannot follow, it paints as unknown.
"""

import inspect
import math
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import repeat
from typing import Any

import numpy as np

from ...drawing.graphics import Bitmap, Graphic, Picture, Text
from ...values.kinds import is_list
from ...values.text import brief
from .paint import UNKNOWN, Gradient, Mark, Paint, color_of, colors_at, flat, pixels_of, shows
from .paths import Paths, Point, ribbons

MAX_MARKS = 20_000
DIGIT_WIDTH = 0.56  # of the font's size, in the usual fonts

# How far the middle of a text lies from its anchor, as a share of its width or size.
_ACROSS = {"start": 0.5, "left": 0.5, "center": 0, "end": -0.5, "right": -0.5}
_DOWN = {
    "top": 0.5,
    "hanging": 0.4,
    "middle": 0,
    "alphabetic": -0.36,
    "ideographic": -0.5,
    "bottom": -0.5,
}
_CHOICES = {"text_align": _ACROSS, "text_baseline": _DOWN}
_SETTINGS = re.compile(
    r"width|height|font|direction|filter|miter_limit|image_smoothing_enabled"
    r"|(fill|stroke)_style|text_(align|baseline)|(global|line|shadow)_\w+"
)
_FONT = re.compile(
    r"\s*(?:(?:normal|italic|oblique|small-caps|bold|bolder|lighter|\d{1,3}|"
    r"[a-z-]*(?:condensed|expanded))\s+)*"
    r"(\d*\.?\d+)(px|pt|r?em|%)(?:\s*/\s*\S+)?\s+"
    r"(?:(?:[^\W\d][\w -]*|'[^']*'|\"[^\"]*\")\s*(?:,\s*(?=\S)|$))+",
    re.IGNORECASE,
)
_PIXELS = {"px": 1, "pt": 4 / 3, "em": 10, "rem": 16, "%": 0.1}
_SHAPES = re.compile(r"(fill|stroke)_(styled_)?(rect|arc|circle|polygon|line_segment)(s?)")


class Sketch(Paths):
    def __init__(self, width: int = 600, height: int = 600) -> None:
        super().__init__()
        self.width, self.height = width, height
        self.fill_style: Any = "black"
        self.stroke_style: Any = "black"
        self.global_alpha, self.line_width = 1.0, 1.0
        self.font = "10px sans-serif"
        self.text_align = "start"
        self.text_baseline = "alphabetic"
        self.filter = "none"
        self.global_composite_operation = "source-over"
        self._clips: tuple[list[list[Point]], ...] = ()
        self._saved: list[dict[str, Any]] = []
        self._marks: list[Mark] = []
        self._unknown: list[str] = []

    @property
    def size(self) -> tuple[int, int]:
        return int(self.width), int(self.height)

    def __setattr__(self, name: str, value: Any) -> None:
        """Check a setting at once, so that a bad one fails on its own line."""
        if name[0] == "_":
            return super().__setattr__(name, value)
        if not _SETTINGS.fullmatch(name):
            raise AttributeError(f"A canvas has no setting {name!r}. Some are fill_style and font.")
        if name in _CHOICES and value not in _CHOICES[name]:
            raise ValueError(f"{name} is one of {', '.join(_CHOICES[name])}, not {brief(value)}.")
        if name.endswith("_style") and not isinstance(value, Gradient | _Pattern):
            try:
                color_of(value)
            except (ValueError, TypeError, AttributeError):
                raise ValueError(
                    f'A colour is a text such as "tan" or "#bbada0", not {brief(value)}.'
                ) from None
        if name == "font":
            if not isinstance(value, str):
                raise TypeError(f'A font is a text such as "50px sans-serif", not {brief(value)}.')
            self._ignored_font = None if (found := _FONT.fullmatch(value)) else value
            if found:  # a browser keeps the last font that it understood
                self._font_size = float(found[1]) * _PIXELS[found[2].lower()]
        super().__setattr__(name, value)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if found := _SHAPES.fullmatch(name):
            return partial(self._shapes, *found.groups())
        if name in ("flush", "sleep", "set_line_dash", "get_line_dash"):
            return lambda *_, **__: []
        raise AttributeError(f"A canvas has no {name!r}. Its names are written like fill_rect.")

    def _mark(self, polygons: Iterable[list[Point]], style: Any, **more: Any) -> None:
        paint = flat(color_of(style)) if isinstance(style, str) else style
        if isinstance(style, _Pattern):
            paint = self._unknown_paint("create_pattern")
        elif callable(style):
            paint = partial(_moved, style, self._matrix)
        if (self.filter, self.global_composite_operation) != ("none", "source-over"):
            self._lose_sight("filter or global_composite_operation")
        elif len(self._marks) >= MAX_MARKS:
            self._marks.pop()
            self._lose_sight(f"more than {MAX_MARKS:,} shapes")
        elif polygons := [polygon for polygon in polygons if len(polygon) > 2]:
            self._marks.append(Mark(polygons, paint, self.global_alpha, clips=self._clips, **more))

    def _unknown_paint(self, what: str) -> Paint:
        self._unknown.append(what)
        return flat(UNKNOWN)

    def _lose_sight(self, what: str) -> None:
        everywhere = [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)]
        self._marks.append(Mark([everywhere], self._unknown_paint(what)))

    def fill(self, rule_or_path: Any = "nonzero") -> None:
        if not isinstance(rule_or_path, str):
            return self._lose_sight("Path2D")
        self._mark(map(list, self._paths), self.fill_style, rule=rule_or_path)

    def stroke(self, path2d: Any = None) -> None:
        if path2d is not None:
            return self._lose_sight("Path2D")
        a, b, c, d, _, _ = self._matrix
        width = self.line_width * abs(a * d - b * c) ** 0.5
        paths = [[*x] for x in self._paths if x]
        pieces = (piece for path in paths for piece in ribbons(path, width))
        self._mark(pieces, self.stroke_style, outlines=paths)

    def clip(self) -> None:
        self._clips += ([[*path] for path in self._paths if path],)

    def _shapes(
        self, how: str, styled: str, shape: str, many: str, *values: Any, **named: Any
    ) -> None:
        """Draw for fill_rect, stroke_circles, fill_styled_polygons and all their kin."""
        given = _signature(shape, bool(styled), bool(many)).bind(*values, **named).arguments
        colors = given.pop("color", None)
        alphas = given.pop("alpha", 1)
        if many and "points" in given:
            given = {"points": _polygons(*given.values())}
        rows: Iterable[Any] = [(*given.values(), None, 1)]
        if many:
            colors = np.reshape(colors, (-1, 3)).tolist() if styled else None
            rows = _side_by_side(*given.values(), colors, alphas)
        paths = self._paths
        before = {"fill_style": self.fill_style, "stroke_style": self.stroke_style}
        for *row, color, alpha in rows:
            if color:
                self.fill_style = self.stroke_style = "rgba({}, {}, {}, {})".format(*color, alpha)
            self._paths = []
            self._outline(shape, how, **dict(zip(given, row, strict=True)))
            self.fill() if how == "fill" else self.stroke()
        vars(self).update(before, _paths=paths if shape == "rect" else self._paths)

    def _outline(self, shape: str, how: str, **given: Any) -> None:
        if shape == "rect":
            self._paths.append(self._box(**given))
        elif shape == "circle":
            self.arc(**given, start_angle=0, end_angle=math.tau)
        elif shape == "arc":
            if how == "fill":
                self.move_to(given["x"], given["y"])
            self.arc(**given)
        else:
            self._go_through(np.reshape(given["points"], (-1, 2)).tolist())
            if shape == "polygon":
                self.close_path()

    def stroke_lines(self, points: Any) -> None:
        self.stroke_line_segment(points)

    def stroke_line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.stroke_lines([(x1, y1), (x2, y2)])

    def fill_text(self, text: object, x: float, y: float, max_width: float | None = None) -> None:
        self._write(self.fill_style, text, x, y, max_width)

    def stroke_text(self, text: object, x: float, y: float, max_width: float | None = None) -> None:
        self._write(self.stroke_style, text, x, y, max_width)

    def _write(self, style: Any, text: object, x: float, y: float, most: float | None) -> None:
        words = f"{text:g}" if isinstance(text, float) else str(text)
        size = self._font_size
        width = min(DIGIT_WIDTH * size * len(words), math.inf if most is None else most)
        left = x + (_ACROSS[self.text_align] - 0.5) * width
        box = self._box(left, y + (_DOWN[self.text_baseline] - 0.5) * size, width, size)
        if words.strip() and width > 0:
            self._mark([box], style, text=words.strip(), ignored_font=self._ignored_font)

    def draw_image(
        self,
        image: Any,
        x: float = 0,
        y: float = 0,
        width: float | None = None,
        height: float | None = None,
    ) -> None:
        if (pixels := pixels_of(image)) is None:
            return self._lose_sight("draw_image, with a canvas or an image that it cannot read")
        rows, columns = pixels.shape[:2]
        wide, high = (
            (columns, rows) if width is None else (width, width if height is None else height)
        )

        def paint(xs: Any, ys: Any) -> Any:
            down = (ys - y) / high * rows
            across = (xs - x) / wide * columns
            return pixels[
                down.astype(int).clip(0, rows - 1), across.astype(int).clip(0, columns - 1)
            ]

        self._mark([self._box(x, y, wide, high)], paint)

    def put_image_data(self, image_data: Any, x: float = 0, y: float = 0) -> None:
        self.draw_image(image_data, x, y)

    def create_linear_gradient(
        self, x0: float, y0: float, x1: float, y1: float, color_stops: Any
    ) -> Gradient:
        return _gradient((x0, y0), (x1, y1), color_stops)

    def create_radial_gradient(
        self, x0: float, y0: float, r0: float, x1: float, y1: float, r1: float, color_stops: Any
    ) -> Gradient:
        return _gradient((x0, y0, r0), (x1, y1, r1), color_stops)

    def create_pattern(self, image: Any, repetition: str = "repeat") -> object:
        return _Pattern()

    def clear_rect(self, x: float, y: float, width: float, height: float | None = None) -> None:
        self._mark([self._box(x, y, width, height)], None)

    def clear(self) -> None:
        self.clear_rect(0, 0, *self.size)

    def save(self) -> None:
        lasting = "_saved", "_paths", "_last", "_marks", "_unknown"
        self._saved.append({name: x for name, x in vars(self).items() if name not in lasting})

    def restore(self) -> None:
        vars(self).update(self._saved.pop() if self._saved else {})

    def finished(self) -> "Marks":
        return Marks(self.size, self._marks, self._unknown)


class _Pattern:
    pass


def _gradient(start: tuple[float, ...], end: tuple[float, ...], stops: Any) -> Gradient:
    return Gradient(start, end, [(float(at), color) for at, color in stops if color_of(color)])


def _moved(paint: Paint, matrix: tuple[float, ...], x: Any, y: Any) -> Any:
    """Undo the transform for a gradient or an image, since those move with it."""
    a, b, c, d, e, f = matrix
    scale = (a * d - b * c) or 1
    return paint((d * (x - e) - c * (y - f)) / scale, (a * (y - f) - b * (x - e)) / scale)


@cache
def _signature(shape: str, styled: bool, many: bool) -> inspect.Signature:
    """Give a method's signature as ipycanvas has it. A name with `?` may be left out."""
    first, last = {
        "rect": ("x y width height" + ("" if styled else "?"), ""),
        "circle": ("x y radius", ""),
        "arc": ("x y radius start_angle end_angle", "anticlockwise?"),
    }.get(shape, ("points", f"points_per_{shape}?" if many else ""))
    names = f"{first} {'color alpha?' if styled else ''} {last}".split()
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    none = inspect.Parameter.empty
    return inspect.Signature(
        [inspect.Parameter(n.rstrip("?"), kind, default=None if "?" in n else none) for n in names]
    )


def _polygons(points: Any, sizes: Any = None) -> list[Any]:
    if sizes is None:
        return list(points)
    points = np.reshape(points, (-1, 2))
    return np.split(points, np.cumsum(sizes)[:-1] if is_list(sizes) else len(points) // sizes)


def _side_by_side(*columns: Any) -> Iterable[tuple[Any, ...]]:
    """Lists of values, where a single value stands for all."""
    count = min((len(column) for column in columns if is_list(column)), default=1)
    return zip(*(c if is_list(c) else repeat(c, count) for c in columns), strict=False)


class Marks:
    """All that was drawn on a stand-in canvas."""

    def __init__(self, size: tuple[int, int], marks: list[Mark], unknown: list[str]) -> None:
        self.size = size
        self.all = marks
        self.unknown = unknown
        self.shapes = [mark for mark in marks if mark.text is None]
        self.texts = [mark for mark in marks if mark.text is not None]

    def __repr__(self) -> str:
        texts = [f"{m.text} at ({m.middle[0]:.0f}, {m.middle[1]:.0f})" for m in self.texts[:3]]
        return ", ".join([*texts[:2], "..."] if len(texts) > 2 else texts) or "no numbers"

    def picture(self) -> Picture:
        y, x = np.indices(self.size[::-1]).reshape(2, -1) + 0.5
        colors = (
            np.nan_to_num(colors_at(self.shapes, x, y)[:, :3], nan=128).round().astype(np.uint8)
        )
        graphics: list[Graphic] = [Bitmap(0, 0, *self.size, colors.reshape(*self.size[::-1], 3))]
        for text in (mark for mark in self.texts[:200] if shows(mark, self.all)):
            left, top, right, bottom = np.clip(text.box, -9999, 9999)
            x, y = text.middle
            ink = np.nan_to_num(colors_at([*self.shapes, text], [x], [y])[0, :3]).round()
            words = " ".join(str(text.text)[:200].split())
            color = f"#{bytes(ink.astype(np.uint8)).hex()}"
            size = max(1, min(round(bottom - top), 600))
            room = max(1, round(2 * (right - left)))
            graphics.append(
                Text(round((left + right) / 2), round((top + bottom) / 2), words, size, color, room)
            )
        return Picture(*self.size, graphics)
