"""Step through a student's function. The page holds every step, so it needs no kernel."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import traitlets

from ..drawing.board import LARGE_NUMBER_COLOR, LARGE_TILE_COLOR, TILE_COLORS
from ..drawing.png import Bundle, bundle
from ..teach.shown_lists import ShownList
from ..teach.step_picture import draw_step, inside
from ..teach.tracing import Trace, trace
from .display import page_source, with_live_view
from .page_widget import PageWidget


def watch(fn: Callable[..., Any], row: Iterable[Any], *more: Any) -> "Stepper":
    """Run `fn` on copies of its arguments, and step through it line by line, forwards and back.

    >>> def reverse(row):
    ...     backwards = row[::-1]
    ...     return backwards
    >>> watch(reverse, [2, 0, 4])
    reverse([2, 0, 4]) returned [4, 0, 2]
      row: [2, 0, 4]
      backwards: [4, 0, 2]
    """
    return Stepper(trace(fn, row, *more))


class Stepper(PageWidget):
    _esm = page_source("elements.js", "keys.js", "presence.js", "stepper_lists.js", "stepper.js")
    _css = page_source("stepper.css")
    _ipython_display_ = None  # in ipywidgets 7 this would drop the PNG
    # One line of JSON: a notebook's stored state would give each number a line of its own.
    steps = traitlets.Unicode().tag(sync=True)

    def __init__(self, recorded: Trace) -> None:
        self._trace = recorded
        super().__init__(steps=_for_the_page(recorded))

    def emptied(self) -> dict[str, Any]:
        return super().emptied() | {"steps": ""}

    def __repr__(self) -> str:
        return self._trace.text()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        self.unfold()
        last = draw_step(self._trace, len(self._trace.steps) - 1)
        return with_live_view(self, bundle(repr(self), last), self)


def _for_the_page(recorded: Trace) -> str:
    """Steps repeat each other's parts, so each part is sent once, and steps hold its number."""
    parts: dict[str, int] = {}

    def number_of(part: object) -> int:
        return parts.setdefault(json.dumps(part, separators=(",", ":")), len(parts))

    def described(shown: ShownList) -> list[int]:
        # JavaScript's numbers would round the largest tiles.
        rows = [[x if isinstance(x, str) else [str(x)] for x in row] for row in shown.rows]
        cells = {
            "names": shown.names,
            "rows": rows,
            "board": shown.is_board,
            "shared": shown.shared,
        }
        marks = {
            "arrows": shown.arrows,
            "changed": sorted(shown.changed),
            "read": sorted(shown.read),
            "written": sorted(shown.written),
            "outside": sorted([max(-999, min(i, 999)) for i in path] for path in shown.outside),
        }
        return [number_of(cells), number_of({name: x for name, x in marks.items() if x})]

    steps = [
        [
            step.line,
            number_of(step.source.lines if step.source else []),
            *map(number_of, (inside(step.calls), step.note, step.others, step.printed)),
            [described(shown) for shown in step.lists],
        ]
        for step in recorded.steps
    ]
    colors = {"tiles": TILE_COLORS, "large": [LARGE_TILE_COLOR, LARGE_NUMBER_COLOR]}
    facts = {"steps": steps, "failed": bool(recorded.mishap), "colors": colors}
    return f'{{"parts":[{",".join(parts)}],{json.dumps(facts, separators=(",", ":"))[1:]}'
