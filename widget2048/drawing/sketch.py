"""A stand-in for an ipycanvas Canvas, which keeps the boxes and texts that are drawn on it."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

from ..values.kinds import is_list
from ..values.text import brief
from .colors import alpha_of, blended, is_color
from .graphics import Graphic, Picture, Rect, Text

MAX_MARKS = 2000
DIGIT_WIDTH = 0.56  # of the font's size, in the usual fonts

Point = tuple[float, float]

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
    r"_.*|width|height|font|direction|filter|miter_limit|image_smoothing_enabled"
    r"|(fill|stroke)_style|text_(align|baseline)|(global|line|shadow)_\w+"
)
_IGNORED = re.compile(
    r"(fill|stroke)_(styled_)?(arc|circle|line|line_segment|polygon)s?|close_path|clip|ellipse|flush|sleep"
    r"|[gs]et_line_dash|draw_image|put_image_data|create_\w+|add_color_stop"
)


class Mark(NamedTuple):
    """A box, or a text with the box that it fills."""

    x: float
    y: float
    width: float
    height: float
    color: str
    alpha: float
    filled: bool = True
    text: str | None = None

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def covers(self, point: Point) -> bool:
        return 0 < point[0] - self.x < self.width and 0 < point[1] - self.y < self.height


@dataclass(frozen=True, repr=False)
class Marks:
    size: tuple[int, int]
    marks: tuple[Mark, ...]

    def __repr__(self) -> str:
        texts = [
            f"{m.text} at ({m.middle[0]:.0f}, {m.middle[1]:.0f})" for m in self.marks if m.text
        ]
        if len(texts) > 2:
            texts[2:] = ["..."]
        return ", ".join(texts) or "no numbers"

    def picture(self) -> Picture:
        graphics: list[Graphic] = [Rect(0, 0, *self.size, "#ffffff")]
        for mark in self.marks:
            x, y, width, height = (round(max(-9999, min(n, 9999))) for n in mark[:4])
            boxes = (g for g in reversed(graphics) if isinstance(g, Rect))
            below = next((b for b in boxes if Mark(*b, 1).covers(mark.middle)), graphics[0])
            color = blended(mark.color, mark.alpha, below.color)
            if mark.text is not None:
                middle = x + width // 2, y + height // 2
                size, room = max(1, min(height, 600)), max(1, 2 * width)
                graphics.append(Text(*middle, " ".join(mark.text[:200].split()), size, color, room))
            elif mark.filled:
                graphics.append(Rect(x, y, width, height, color))
            else:
                graphics += [Rect(x, top, width, 2, color) for top in (y, y + height - 2)]
                graphics += [Rect(left, y, 2, height, color) for left in (x, x + width - 2)]
        return Picture(*self.size, graphics)


class Sketch:
    def __init__(self, width: int = 600, height: int = 600) -> None:
        self.width, self.height = width, height
        self.fill_style = self.stroke_style = "black"
        self.global_alpha, self.line_width = 1.0, 1.0
        self.font, self.text_align, self.text_baseline = "12px serif", "start", "alphabetic"
        self._matrix: tuple[float, ...] = (1, 0, 0, 1, 0, 0)
        self._saved: list[dict[str, Any]] = []
        self._paths: list[list[Point]] = []
        self._marks: list[Mark] = []

    def drawing(self) -> Marks:
        return Marks(self.size, tuple(self._marks))

    @property
    def size(self) -> tuple[int, int]:
        return int(self.width), int(self.height)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if _IGNORED.fullmatch(name):
            return lambda *_, **__: self
        raise AttributeError(f"A canvas has no {name!r}. Its names are written like fill_rect.")

    def __setattr__(self, name: str, value: Any) -> None:
        """A bad setting fails on its own line, and not on the one that next draws."""
        if not _SETTINGS.fullmatch(name):
            raise AttributeError(f"A canvas has no setting {name!r}. Some are fill_style and font.")
        if name in _CHOICES and value not in _CHOICES[name]:
            raise ValueError(f"{name} is one of {', '.join(_CHOICES[name])}, not {brief(value)}.")
        if name == "font" and not isinstance(value, str):
            raise TypeError(f'A font is a text such as "50px sans-serif", not {brief(value)}.')
        is_gradient = value is self  # what create_linear_gradient gives here
        if name.endswith("_style") and not is_gradient and not is_color(str(value)):
            raise ValueError(f'A colour is a text such as "tan" or "#bbada0", not {brief(value)}.')
        super().__setattr__(name, value)

    def _placed(self, x: float, y: float) -> Point:
        a, b, c, d, e, f = self._matrix
        return float(a * x + c * y + e), float(b * x + d * y + f)

    def _mark(self, points: list[Point], filled: bool, text: str | None = None) -> None:
        xs, ys = [x for x, _ in points], [y for _, y in points]
        if points and len(self._marks) < MAX_MARKS and all(map(math.isfinite, xs + ys)):
            color = self.fill_style if filled else self.stroke_style
            color = color if isinstance(color, str) else "gray"  # such as a gradient
            box = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
            self._marks.append(Mark(*box, color, self.global_alpha * alpha_of(color), filled, text))

    def _corners(self, x: float, y: float, width: float, height: float | None) -> list[Point]:
        height = width if height is None else height
        return [self._placed(x + dx, y + dy) for dx in (0, width) for dy in (0, height)]

    def fill_rect(self, x: float, y: float, width: float, height: float | None = None) -> None:
        self._mark(self._corners(x, y, width, height), filled=True)

    def stroke_rect(self, x: float, y: float, width: float, height: float | None = None) -> None:
        self._mark(self._corners(x, y, width, height), filled=False)

    def fill_rects(self, x: Any, y: Any, width: Any, height: Any = None) -> None:
        for box in _side_by_side(x, y, width, height):
            self.fill_rect(*box)

    def stroke_rects(self, x: Any, y: Any, width: Any, height: Any = None) -> None:
        for box in _side_by_side(x, y, width, height):
            self.stroke_rect(*box)

    def fill_styled_rects(
        self, x: Any, y: Any, width: Any, height: Any, color: Any, alpha: Any = 1
    ) -> None:
        self.save()
        for *box, rgb, self.global_alpha in _side_by_side(x, y, width, height, color, alpha):
            self.fill_style = "rgb({:.0f}, {:.0f}, {:.0f})".format(*rgb)
            self.fill_rect(*box)
        self.restore()

    def stroke_styled_rects(
        self, x: Any, y: Any, width: Any, height: Any, *_: Any, **__: Any
    ) -> None:
        self.stroke_rects(x, y, width, height)

    def fill_polygon(self, points: Iterable[Point]) -> None:
        self._mark([self._placed(*point) for point in points], filled=True)

    def fill_text(self, text: object, x: float, y: float, max_width: float | None = None) -> None:
        found = re.search(r"([\d.]+)(px|pt)", self.font)
        size = float(found[1]) * (4 / 3 if found[2] == "pt" else 1) if found else 10
        words = f"{text:g}" if isinstance(text, float) else str(text)  # as JavaScript writes it
        width = min(DIGIT_WIDTH * size * len(words), max_width or math.inf)
        left = x + (_ACROSS[self.text_align] - 0.5) * width
        top = y + (_DOWN[self.text_baseline] - 0.5) * size
        if words.strip():
            self._mark(self._corners(left, top, width, size), True, words.strip())

    stroke_text = fill_text

    def clear(self) -> None:
        self._marks = []

    def clear_rect(self, x: float, y: float, width: float, height: float | None = None) -> None:
        (left, top), *_, (right, bottom) = self._corners(x, y, width, height)
        cleared = Mark(left, top, right - left, bottom - top, "white", 1)
        self._marks = [mark for mark in self._marks if not cleared.covers(mark.middle)]

    # A path counts as the box around it, so a tile may have round corners.

    def begin_path(self) -> None:
        self._paths = []

    def rect(self, x: float, y: float, width: float, height: float) -> None:
        self._paths.append(self._corners(x, y, width, height))

    def move_to(self, x: float, y: float) -> None:
        self._paths.append([self._placed(x, y)])

    def line_to(self, *numbers: float) -> None:
        self._paths = self._paths or [[]]
        self._paths[-1] += map(self._placed, numbers[::2], numbers[1::2])

    quadratic_curve_to = bezier_curve_to = line_to

    def arc_to(self, x1: float, y1: float, x2: float, y2: float, radius: float) -> None:
        self.line_to(x1, y1, x2, y2)

    def arc(self, x: float, y: float, radius: float, *_: object, **__: object) -> None:
        self.line_to(x - radius, y - radius, x + radius, y + radius)

    def fill(self, rule_or_path: object = None) -> None:
        for points in self._paths:
            self._mark(points, filled=True)

    def stroke(self, path: object = None) -> None:
        for points in self._paths:
            self._mark(points, filled=False)

    def save(self) -> None:
        lists = ("_saved", "_paths", "_marks")
        self._saved.append({name: x for name, x in vars(self).items() if name not in lists})

    def restore(self) -> None:
        vars(self).update(self._saved.pop() if self._saved else {})

    def transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        origin, across, down = self._placed(0, 0), self._placed(a, b), self._placed(c, d)
        axes = (point[k] - origin[k] for point in (across, down) for k in (0, 1))
        self._matrix = (*axes, *self._placed(e, f))

    def set_transform(self, *matrix: float) -> None:
        self._matrix = matrix

    def reset_transform(self) -> None:
        self.set_transform(1, 0, 0, 1, 0, 0)

    def translate(self, x: float, y: float) -> None:
        self.transform(1, 0, 0, 1, x, y)

    def scale(self, x: float, y: float | None = None) -> None:
        self.transform(x, 0, 0, x if y is None else y, 0, 0)

    def rotate(self, angle: float) -> None:
        self.transform(math.cos(angle), math.sin(angle), -math.sin(angle), math.cos(angle), 0, 0)


def _side_by_side(*columns: Any) -> Iterable[tuple[Any, ...]]:
    """Lists of values, where a single value stands for all."""
    count = min((len(column) for column in columns if is_list(column)), default=1)
    return zip(*(c if is_list(c) else repeat(c, count) for c in columns), strict=False)
