"""A stand-in for an ipycanvas Canvas, which keeps the areas that a browser would paint.

It leaves out shadows and dashes. What else it cannot follow, it paints as unknown.
Its public methods are ipycanvas's, with the same parameters.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

import numpy as np

from .areas import Area, Drawing
from .paint import UNKNOWN, Gradient, Paint, color_of, flat, pixels_of, stretched
from .paths import Pen, Point, Transform, rectangles_along
from .plurals import css_colors, cut_apart, one_by_one
from .settings import ACROSS, DOWN, Pattern, font_size, read_stops, require_valid_setting

MAX_AREAS = 20_000
DIGIT_WIDTH = 0.56  # of the font's size, in the usual fonts

_NOT_RESTORED = "_saved", "_pen", "_areas", "_unknown"


class StandInCanvas:
    def __init__(self, width: int = 600, height: int = 600) -> None:
        self.width = width
        self.height = height
        self.fill_style: Any = "black"
        self.stroke_style: Any = "black"
        self.global_alpha = 1.0
        self.line_width = 1.0
        self.font = "10px sans-serif"  # which also sets _font_size and _ignored_font
        self.text_align = "start"
        self.text_baseline = "alphabetic"
        self.filter = "none"
        self.global_composite_operation = "source-over"
        self._clips: tuple[list[list[Point]], ...] = ()
        self._saved: list[tuple[dict[str, Any], Transform]] = []
        self._pen = Pen()
        self._areas: list[Area] = []
        self._unknown: list[str] = []

    @property
    def size(self) -> tuple[int, int]:
        return int(self.width), int(self.height)

    def finished(self) -> Drawing:
        return Drawing(self.size, self._areas, self._unknown)

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"A canvas has no {name!r}. Its names are written like fill_rect.")

    # Settings

    def __setattr__(self, name: str, value: Any) -> None:
        """Check a setting at once, so that a bad one fails on its own line."""
        if not name.startswith("_"):
            require_valid_setting(name, value)
        if name == "font":
            self._take_font(value)
        super().__setattr__(name, value)

    def _take_font(self, font: str) -> None:
        """A browser keeps the last font that it understood."""
        size = font_size(font)
        self._ignored_font: str | None = font
        if size is not None:
            self._ignored_font = None
            self._font_size = size

    def save(self) -> None:
        settings = {name: value for name, value in vars(self).items() if name not in _NOT_RESTORED}
        self._saved.append((settings, self._pen.transform))

    def restore(self) -> None:
        if self._saved:
            settings, self._pen.transform = self._saved.pop()
            vars(self).update(settings)

    def create_linear_gradient(
        self, x0: float, y0: float, x1: float, y1: float, color_stops: Any
    ) -> Gradient:
        return Gradient((x0, y0), (x1, y1), read_stops(color_stops))

    def create_radial_gradient(
        self, x0: float, y0: float, r0: float, x1: float, y1: float, r1: float, color_stops: Any
    ) -> Gradient:
        return Gradient((x0, y0, r0), (x1, y1, r1), read_stops(color_stops))

    def create_pattern(self, image: Any, repetition: str = "repeat") -> Pattern:
        return Pattern()

    # What changes no area

    def flush(self) -> None:
        pass

    def sleep(self, time: float) -> None:
        pass

    def set_line_dash(self, segments: Any) -> None:
        pass

    def get_line_dash(self) -> list[float]:
        return []

    # The transform

    def transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        if math.isfinite(a + b + c + d + e + f):  # or a browser ignores it
            self._pen.transform = self._pen.transform.after(Transform(a, b, c, d, e, f))

    def set_transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        self._pen.transform = Transform(a, b, c, d, e, f)

    def reset_transform(self) -> None:
        self._pen.transform = Transform()

    def translate(self, x: float, y: float) -> None:
        self.transform(1, 0, 0, 1, x, y)

    def scale(self, x: float, y: float | None = None) -> None:
        if y is None:
            y = x
        self.transform(x, 0, 0, y, 0, 0)

    def rotate(self, angle: float) -> None:
        self.transform(math.cos(angle), math.sin(angle), -math.sin(angle), math.cos(angle), 0, 0)

    # The path. For a curve, the pen takes each point as a complex number.

    def begin_path(self) -> None:
        self._pen.begin_path()

    def close_path(self) -> None:
        self._pen.close_path()

    def move_to(self, x: float, y: float) -> None:
        self._pen.move_to(x, y)

    def line_to(self, x: float, y: float) -> None:
        self._pen.line_to(x, y)

    def rect(self, x: float, y: float, width: float, height: float) -> None:
        self._pen.rect(x, y, width, height)

    def arc(
        self,
        x: float,
        y: float,
        radius: float,
        start_angle: float,
        end_angle: float,
        anticlockwise: bool = False,
    ) -> None:
        self._pen.ellipse(x, y, radius, radius, 0, start_angle, end_angle, anticlockwise)

    def ellipse(
        self,
        x: float,
        y: float,
        radius_x: float,
        radius_y: float,
        rotation: float,
        start_angle: float,
        end_angle: float,
        anticlockwise: bool = False,
    ) -> None:
        self._pen.ellipse(x, y, radius_x, radius_y, rotation, start_angle, end_angle, anticlockwise)

    def arc_to(self, x1: float, y1: float, x2: float, y2: float, radius: float) -> None:
        self._pen.arc_to(x1, y1, x2, y2, radius)

    def quadratic_curve_to(self, cp1x: float, cp1y: float, x: float, y: float) -> None:
        self._pen.curve([complex(cp1x, cp1y), complex(x, y)])

    def bezier_curve_to(
        self, cp1x: float, cp1y: float, cp2x: float, cp2y: float, x: float, y: float
    ) -> None:
        self._pen.curve([complex(cp1x, cp1y), complex(cp2x, cp2y), complex(x, y)])

    # Painting

    def _paint(self, polygons: Iterable[list[Point]], style: Any, **facts: Any) -> None:
        """Add an area. A style of None rubs out, and `facts` are further fields of the Area."""
        paint = self._paint_of(style)
        polygons = [polygon for polygon in polygons if len(polygon) > 2]
        if self.filter != "none" or self.global_composite_operation != "source-over":
            self._cover_with_unknown("filter or global_composite_operation")
        elif len(self._areas) >= MAX_AREAS:
            self._areas.pop()  # to make room for the one that covers all
            self._cover_with_unknown(f"more than {MAX_AREAS:,} shapes")
        elif polygons:
            self._areas.append(Area(polygons, paint, self.global_alpha, clips=self._clips, **facts))

    def _paint_of(self, style: Any) -> Paint | None:
        if style is None:
            return None
        if isinstance(style, str):
            return flat(color_of(style))
        if isinstance(style, Pattern):
            self._unknown.append("create_pattern")
            return flat(UNKNOWN)
        transform = self._pen.transform  # a gradient or an image moves with it
        return lambda x, y: style(*transform.undo(x, y))

    def _cover_with_unknown(self, cause: str) -> None:
        everywhere = [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)]
        self._unknown.append(cause)
        self._areas.append(Area([everywhere], flat(UNKNOWN)))

    def fill(self, rule_or_path: Any = "nonzero") -> None:
        if isinstance(rule_or_path, str):
            self._paint(self._pen.copy_of_paths(), self.fill_style, rule=rule_or_path)
        else:
            self._cover_with_unknown("Path2D")

    def stroke(self, path2d: Any = None) -> None:
        if path2d is not None:
            self._cover_with_unknown("Path2D")
            return
        self._stroke_along(self._pen.copy_of_paths())

    def _stroke_along(self, paths: list[list[Point]]) -> None:
        width = self.line_width * math.sqrt(abs(self._pen.transform.area_scale))
        rectangles = [each for path in paths if path for each in rectangles_along(path, width)]
        self._paint(rectangles, self.stroke_style, outlines=paths)

    def clip(self) -> None:
        self._clips += (self._pen.copy_of_paths(),)

    def clear_rect(self, x: float, y: float, width: float, height: float | None = None) -> None:
        self._paint([self._pen.box(x, y, width, height)], None)

    def clear(self) -> None:
        self.clear_rect(0, 0, *self.size)

    # One shape. As in a browser, each but a rectangle leaves its own path behind.

    def fill_rect(self, x: float, y: float, width: float, height: float | None = None) -> None:
        self._paint([self._pen.box(x, y, width, height)], self.fill_style)

    def stroke_rect(self, x: float, y: float, width: float, height: float | None = None) -> None:
        self._stroke_along([self._pen.box(x, y, width, height)])

    def fill_circle(self, x: float, y: float, radius: float) -> None:
        self.begin_path()
        self.arc(x, y, radius, 0, math.tau)
        self.fill()

    def stroke_circle(self, x: float, y: float, radius: float) -> None:
        self.begin_path()
        self.arc(x, y, radius, 0, math.tau)
        self.stroke()

    def fill_arc(
        self,
        x: float,
        y: float,
        radius: float,
        start_angle: float,
        end_angle: float,
        anticlockwise: bool = False,
    ) -> None:
        self.begin_path()
        self.move_to(x, y)
        self.arc(x, y, radius, start_angle, end_angle, anticlockwise)
        self.fill()

    def stroke_arc(
        self,
        x: float,
        y: float,
        radius: float,
        start_angle: float,
        end_angle: float,
        anticlockwise: bool = False,
    ) -> None:
        self.begin_path()
        self.arc(x, y, radius, start_angle, end_angle, anticlockwise)
        self.stroke()

    def fill_polygon(self, points: Any) -> None:
        self._begin_path_through(points)
        self.close_path()
        self.fill()

    def stroke_polygon(self, points: Any) -> None:
        self._begin_path_through(points)
        self.close_path()
        self.stroke()

    def stroke_lines(self, points: Any) -> None:
        self._begin_path_through(points)
        self.stroke()

    def stroke_line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.stroke_lines([(x1, y1), (x2, y2)])

    def _begin_path_through(self, points: Any) -> None:
        self.begin_path()
        self._pen.go_through(np.reshape(points, (-1, 2)).tolist())

    # Several shapes

    def _draw_each(self, draw: Callable[..., None], *arguments: Any) -> None:
        for shape in one_by_one(*arguments):
            draw(*shape)

    def fill_rects(self, x: Any, y: Any, width: Any, height: Any = None) -> None:
        self._draw_each(self.fill_rect, x, y, width, height)

    def stroke_rects(self, x: Any, y: Any, width: Any, height: Any = None) -> None:
        self._draw_each(self.stroke_rect, x, y, width, height)

    def fill_circles(self, x: Any, y: Any, radius: Any) -> None:
        self._draw_each(self.fill_circle, x, y, radius)

    def stroke_circles(self, x: Any, y: Any, radius: Any) -> None:
        self._draw_each(self.stroke_circle, x, y, radius)

    def fill_arcs(
        self,
        x: Any,
        y: Any,
        radius: Any,
        start_angle: Any,
        end_angle: Any,
        anticlockwise: Any = False,
    ) -> None:
        self._draw_each(self.fill_arc, x, y, radius, start_angle, end_angle, anticlockwise)

    def stroke_arcs(
        self,
        x: Any,
        y: Any,
        radius: Any,
        start_angle: Any,
        end_angle: Any,
        anticlockwise: Any = False,
    ) -> None:
        self._draw_each(self.stroke_arc, x, y, radius, start_angle, end_angle, anticlockwise)

    def fill_polygons(self, points: Any, points_per_polygon: Any = None) -> None:
        self._draw_each(self.fill_polygon, cut_apart(points, points_per_polygon))

    def stroke_polygons(self, points: Any, points_per_polygon: Any = None) -> None:
        self._draw_each(self.stroke_polygon, cut_apart(points, points_per_polygon))

    def stroke_line_segments(self, points: Any, points_per_line_segment: Any = None) -> None:
        self._draw_each(self.stroke_lines, cut_apart(points, points_per_line_segment))

    # Several shapes, each in a colour of its own

    def _draw_styled(
        self, draw: Callable[..., None], color: Any, alpha: Any, *arguments: Any
    ) -> None:
        self.save()
        for style, *shape in one_by_one(css_colors(color, alpha), *arguments):
            self.fill_style = self.stroke_style = style
            draw(*shape)
        self.restore()

    def fill_styled_rects(
        self, x: Any, y: Any, width: Any, height: Any, color: Any, alpha: Any = 1
    ) -> None:
        self._draw_styled(self.fill_rect, color, alpha, x, y, width, height)

    def stroke_styled_rects(
        self, x: Any, y: Any, width: Any, height: Any, color: Any, alpha: Any = 1
    ) -> None:
        self._draw_styled(self.stroke_rect, color, alpha, x, y, width, height)

    def fill_styled_circles(self, x: Any, y: Any, radius: Any, color: Any, alpha: Any = 1) -> None:
        self._draw_styled(self.fill_circle, color, alpha, x, y, radius)

    def stroke_styled_circles(
        self, x: Any, y: Any, radius: Any, color: Any, alpha: Any = 1
    ) -> None:
        self._draw_styled(self.stroke_circle, color, alpha, x, y, radius)

    def fill_styled_arcs(
        self,
        x: Any,
        y: Any,
        radius: Any,
        start_angle: Any,
        end_angle: Any,
        color: Any,
        alpha: Any = 1,
        anticlockwise: Any = False,
    ) -> None:
        arcs = x, y, radius, start_angle, end_angle, anticlockwise
        self._draw_styled(self.fill_arc, color, alpha, *arcs)

    def stroke_styled_arcs(
        self,
        x: Any,
        y: Any,
        radius: Any,
        start_angle: Any,
        end_angle: Any,
        color: Any,
        alpha: Any = 1,
        anticlockwise: Any = False,
    ) -> None:
        arcs = x, y, radius, start_angle, end_angle, anticlockwise
        self._draw_styled(self.stroke_arc, color, alpha, *arcs)

    def fill_styled_polygons(
        self, points: Any, color: Any, alpha: Any = 1, points_per_polygon: Any = None
    ) -> None:
        self._draw_styled(self.fill_polygon, color, alpha, cut_apart(points, points_per_polygon))

    def stroke_styled_polygons(
        self, points: Any, color: Any, alpha: Any = 1, points_per_polygon: Any = None
    ) -> None:
        self._draw_styled(self.stroke_polygon, color, alpha, cut_apart(points, points_per_polygon))

    def stroke_styled_line_segments(
        self, points: Any, color: Any, alpha: Any = 1, points_per_line_segment: Any = None
    ) -> None:
        segments = cut_apart(points, points_per_line_segment)
        self._draw_styled(self.stroke_lines, color, alpha, segments)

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
        left = x + (ACROSS[self.text_align] - 0.5) * width
        top = y + (DOWN[self.text_baseline] - 0.5) * height
        box = self._pen.box(left, top, width, height)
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
        self._paint([self._pen.box(x, y, width, height)], stretched(pixels, x, y, width, height))

    def put_image_data(self, image_data: Any, x: float = 0, y: float = 0) -> None:
        self.draw_image(image_data, x, y)
