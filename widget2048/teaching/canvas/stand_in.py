"""A stand-in for an ipycanvas Canvas, which keeps the areas that a browser would paint.

It leaves out shadows and dashes. What else it cannot follow, it paints as unknown.
"""

import inspect
import math
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from ...values.kinds import is_list
from ...values.text import brief
from .areas import Area, Drawing
from .paint import UNKNOWN, Gradient, Paint, color_of, flat, pixels_of, stretched
from .paths import PathBuilder, Point, rectangles_along

MAX_AREAS = 20_000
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
    r"""\s*
    ((normal|italic|oblique|small-caps|bold|bolder|lighter|\d{1,3}|[a-z-]*(condensed|expanded))\s+)*
    (?P<size>\d*\.?\d+) (?P<unit>px|pt|r?em|%)
    (\s*/\s*\S+)?  # the height of a line
    \s+ (([^\W\d][\w -]*|'[^']*'|"[^"]*") \s* (,\s*(?=\S)|$))+  # one family or more
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PIXELS = {"px": 1, "pt": 4 / 3, "em": 10, "rem": 16, "%": 0.1}
_SHAPE_METHOD = re.compile(r"(fill|stroke)_(styled_)?(rect|arc|circle|polygon|line_segment)(s?)")
_IGNORED_METHODS = "flush", "sleep", "set_line_dash", "get_line_dash"
_NOT_RESTORED = "_saved", "_paths", "_pen", "_areas", "_unknown"


class _ShapeMethod(NamedTuple):
    """The parts of a name such as `fill_styled_circles`."""

    action: str  # "fill" or "stroke"
    shape: str
    is_styled: bool  # it takes a colour for each shape
    is_plural: bool


class _Pattern:
    """What `create_pattern` gives."""


class StandInCanvas(PathBuilder):
    def __init__(self, width: int = 600, height: int = 600) -> None:
        super().__init__()
        self.width = width
        self.height = height
        self.fill_style: Any = "black"
        self.stroke_style: Any = "black"
        self.global_alpha = 1.0
        self.line_width = 1.0
        self.font = "10px sans-serif"
        self.text_align = "start"
        self.text_baseline = "alphabetic"
        self.filter = "none"
        self.global_composite_operation = "source-over"
        self._clips: tuple[list[list[Point]], ...] = ()
        self._saved: list[dict[str, Any]] = []
        self._areas: list[Area] = []
        self._unknown: list[str] = []

    @property
    def size(self) -> tuple[int, int]:
        return int(self.width), int(self.height)

    def finished(self) -> Drawing:
        return Drawing(self.size, self._areas, self._unknown)

    # Settings

    def __setattr__(self, name: str, value: Any) -> None:
        """Check a setting at once, so that a bad one fails on its own line."""
        if not name.startswith("_"):
            _require_valid_setting(name, value)
        if name == "font":
            self._take_font(value)
        super().__setattr__(name, value)

    def _take_font(self, font: str) -> None:
        """A browser keeps the last font that it understood."""
        found = _FONT.fullmatch(font)
        self._ignored_font: str | None = font
        if found:
            self._ignored_font = None
            self._font_size = float(found["size"]) * _PIXELS[found["unit"].lower()]

    def save(self) -> None:
        state = {name: value for name, value in vars(self).items() if name not in _NOT_RESTORED}
        self._saved.append(state)

    def restore(self) -> None:
        if self._saved:
            vars(self).update(self._saved.pop())

    def create_linear_gradient(
        self, x0: float, y0: float, x1: float, y1: float, color_stops: Any
    ) -> Gradient:
        return Gradient((x0, y0), (x1, y1), _read_stops(color_stops))

    def create_radial_gradient(
        self, x0: float, y0: float, r0: float, x1: float, y1: float, r1: float, color_stops: Any
    ) -> Gradient:
        return Gradient((x0, y0, r0), (x1, y1, r1), _read_stops(color_stops))

    def create_pattern(self, image: Any, repetition: str = "repeat") -> object:
        return _Pattern()

    # Painting

    def _paint(self, polygons: Iterable[list[Point]], style: Any, **facts: Any) -> None:
        """Add an area. `facts` are further fields of it."""
        paint = self._paint_of(style)
        polygons = [polygon for polygon in polygons if len(polygon) > 2]
        if self.filter != "none" or self.global_composite_operation != "source-over":
            self._cover_with_unknown("filter or global_composite_operation")
        elif len(self._areas) >= MAX_AREAS:
            self._areas.pop()
            self._cover_with_unknown(f"more than {MAX_AREAS:,} shapes")
        elif polygons:
            self._areas.append(Area(polygons, paint, self.global_alpha, clips=self._clips, **facts))

    def _paint_of(self, style: Any) -> Paint | None:
        if style is None:
            return None
        if isinstance(style, str):
            return flat(color_of(style))
        if isinstance(style, _Pattern):
            self._unknown.append("create_pattern")
            return flat(UNKNOWN)
        transform = self._transform  # a gradient or an image moves with it
        return lambda x, y: style(*transform.undo(x, y))

    def _cover_with_unknown(self, cause: str) -> None:
        everywhere = [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)]
        self._unknown.append(cause)
        self._areas.append(Area([everywhere], flat(UNKNOWN)))

    def _copy_of_paths(self) -> list[list[Point]]:
        return [list(path) for path in self._paths if path]

    def fill(self, rule_or_path: Any = "nonzero") -> None:
        if isinstance(rule_or_path, str):
            self._paint(self._copy_of_paths(), self.fill_style, rule=rule_or_path)
        else:
            self._cover_with_unknown("Path2D")

    def stroke(self, path2d: Any = None) -> None:
        if path2d is not None:
            self._cover_with_unknown("Path2D")
            return
        width = self.line_width * math.sqrt(abs(self._transform.area_scale))
        paths = self._copy_of_paths()
        rectangles = [each for path in paths for each in rectangles_along(path, width)]
        self._paint(rectangles, self.stroke_style, outlines=paths)

    def clip(self) -> None:
        self._clips += (self._copy_of_paths(),)

    def clear_rect(self, x: float, y: float, width: float, height: float | None = None) -> None:
        self._paint([self._box(x, y, width, height)], None)

    def clear(self) -> None:
        self.clear_rect(0, 0, *self.size)

    # fill_rect, stroke_circles, fill_styled_polygons and all their kin

    def __getattr__(self, name: str) -> Callable[..., Any]:
        found = _SHAPE_METHOD.fullmatch(name)
        if found:
            action, styled, shape, plural = found.groups()
            return partial(
                self._draw_shapes, _ShapeMethod(action, shape, bool(styled), bool(plural))
            )
        if name in _IGNORED_METHODS:
            return lambda *_, **__: []
        raise AttributeError(f"A canvas has no {name!r}. Its names are written like fill_rect.")

    def _draw_shapes(self, method: _ShapeMethod, *arguments: Any, **keywords: Any) -> None:
        given = dict(_signature(method).bind(*arguments, **keywords).arguments)
        shapes = [given]
        if method.is_plural:
            shapes = _one_by_one(given)
        earlier_paths = self._paths
        earlier_styles = {"fill_style": self.fill_style, "stroke_style": self.stroke_style}
        for shape in shapes:
            color = shape.pop("color", None)
            alpha = shape.pop("alpha", 1)
            if color:
                red, green, blue = color
                self.fill_style = self.stroke_style = f"rgba({red}, {green}, {blue}, {alpha})"
            self._trace_outline(method, shape)
            if method.action == "fill":
                self.fill()
            else:
                self.stroke()
        vars(self).update(earlier_styles)
        if method.shape == "rect":  # the others leave their own path behind, as in a browser
            self._paths = earlier_paths

    def _trace_outline(self, method: _ShapeMethod, given: dict[str, Any]) -> None:
        self.begin_path()
        if method.shape == "rect":
            self._paths.append(self._box(**given))
        elif method.shape == "circle":
            self.arc(**given, start_angle=0, end_angle=math.tau)
        elif method.shape == "arc":
            if method.action == "fill":
                self.move_to(given["x"], given["y"])
            self.arc(**given)
        else:
            self._go_through(np.reshape(given["points"], (-1, 2)).tolist())
            if method.shape == "polygon":
                self.close_path()

    def stroke_lines(self, points: Any) -> None:
        self.stroke_line_segment(points)

    def stroke_line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.stroke_lines([(x1, y1), (x2, y2)])

    # Texts and images

    def fill_text(self, text: object, x: float, y: float, max_width: float | None = None) -> None:
        self._write(self.fill_style, text, x, y, max_width)

    def stroke_text(self, text: object, x: float, y: float, max_width: float | None = None) -> None:
        self._write(self.stroke_style, text, x, y, max_width)

    def _write(self, style: Any, text: object, x: float, y: float, max_width: float | None) -> None:
        if isinstance(text, float):
            text = f"{text:g}"  # JavaScript writes 2.0 as 2
        height = self._font_size
        width = DIGIT_WIDTH * height * len(str(text))
        if max_width is not None:
            width = min(width, max_width)
        left = x + (_ACROSS[self.text_align] - 0.5) * width
        top = y + (_DOWN[self.text_baseline] - 0.5) * height
        box = self._box(left, top, width, height)
        words = str(text).strip()
        if words and width > 0:
            self._paint([box], style, text=words, ignored_font=self._ignored_font)

    def draw_image(
        self,
        image: Any,
        x: float = 0,
        y: float = 0,
        width: float | None = None,
        height: float | None = None,
    ) -> None:
        pixels = pixels_of(image)
        if pixels is None:
            self._cover_with_unknown("draw_image, with a canvas or an image that it cannot read")
            return
        if width is None:
            height, width = pixels.shape[:2]
        if height is None:
            height = width
        self._paint([self._box(x, y, width, height)], stretched(pixels, x, y, width, height))

    def put_image_data(self, image_data: Any, x: float = 0, y: float = 0) -> None:
        self.draw_image(image_data, x, y)


def _require_valid_setting(name: str, value: Any) -> None:
    if not _SETTINGS.fullmatch(name):
        raise AttributeError(f"A canvas has no setting {name!r}. Some are fill_style and font.")
    if name in _CHOICES and value not in _CHOICES[name]:
        raise ValueError(f"{name} is one of {', '.join(_CHOICES[name])}, not {brief(value)}.")
    if name == "font" and not isinstance(value, str):
        raise TypeError(f'A font is a text such as "50px sans-serif", not {brief(value)}.')
    if name.endswith("_style") and not isinstance(value, Gradient | _Pattern):
        try:
            color_of(value)
        except (ValueError, TypeError, AttributeError):
            message = f'A colour is a text such as "tan" or "#bbada0", not {brief(value)}.'
            raise ValueError(message) from None


def _read_stops(stops: Any) -> list[tuple[float, str]]:
    for _, color in stops:
        color_of(color)  # raises now, and not when the gradient is used
    return [(float(place), color) for place, color in stops]


@cache
def _signature(method: _ShapeMethod) -> inspect.Signature:
    """Give a method's parameters, in the order that ipycanvas has them."""
    required = {
        "rect": ["x", "y", "width"],
        "circle": ["x", "y", "radius"],
        "arc": ["x", "y", "radius", "start_angle", "end_angle"],
    }.get(method.shape, ["points"])
    optional = []
    if method.shape == "rect" and method.is_styled:
        required.append("height")
    elif method.shape == "rect":
        optional.append("height")
    if method.is_styled:
        required.append("color")
        optional.append("alpha")
    if method.shape == "arc":
        optional.append("anticlockwise")
    if "points" in required and method.is_plural:
        optional.append(f"points_per_{method.shape}")

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [inspect.Parameter(name, kind) for name in required]
    parameters += [inspect.Parameter(name, kind, default=None) for name in optional]
    return inspect.Signature(parameters)


def _one_by_one(given: dict[str, Any]) -> list[dict[str, Any]]:
    """Give the arguments for each of several shapes. A single value stands for all of them."""
    if "points" in given:
        sizes = given.pop("points_per_polygon", given.pop("points_per_line_segment", None))
        given["points"] = _cut_into_polygons(given["points"], sizes)
    if "color" in given:
        given["color"] = np.reshape(given["color"], (-1, 3)).tolist()
    lists = {name: list(values) for name, values in given.items() if is_list(values)}
    count = min(map(len, lists.values()), default=1)
    return [given | {name: lists[name][number] for name in lists} for number in range(count)]


def _cut_into_polygons(points: Any, sizes: Any) -> list[Any]:
    """`sizes` is the number of points in each polygon, or in all, or None if they come apart."""
    if sizes is None:
        return list(points)
    points = np.reshape(points, (-1, 2))
    if is_list(sizes):
        return np.split(points, np.cumsum(sizes)[:-1])
    return np.split(points, len(points) // sizes)
