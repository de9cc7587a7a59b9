"""Step through a student's function.

A stepper is plain output, and not a widget. Its HTML holds every step and the code that shows them,
so it needs no kernel, lasts as long as its cell's output, and leaves nothing else in a notebook.
"""

import hashlib
import html
import json
import secrets
from collections.abc import Callable
from typing import Any

from ..drawing.board import LARGE_NUMBER_COLOR, LARGE_TILE_COLOR, TILE_COLORS
from ..drawing.png import Bundle, bundle, image_tag
from ..model.game import Game
from ..tracer.lists import ShownList
from ..tracer.picture import draw_step, inside
from ..tracer.recorder import Trace, trace
from .page import page_source


def watch(fn: Callable[..., Any], *arguments: Any, **keywords: Any) -> "Stepper":
    """Run `fn` on copies of its arguments, and step through it line by line, forwards and back.

    >>> def reverse(row):
    ...     backwards = row[::-1]
    ...     return backwards
    >>> watch(reverse, [2, 0, 4])
    reverse([2, 0, 4]) returned [4, 0, 2]
      row: [2, 0, 4]
      backwards: [4, 0, 2]
    """
    return Stepper(trace(fn, arguments, keywords, _parts_of))


def _parts_of(value: object) -> dict[str, Any]:
    return {"board": value.board} if isinstance(value, Game) else {}


class Stepper:
    def __init__(self, recorded: Trace) -> None:
        self._trace = recorded
        self._display_id = ""

    def close(self) -> None:
        """Remove the stepper from the notebook."""
        if self._display_id:
            self._publish(({}, {}), update=True)

    def __repr__(self) -> str:
        return self._trace.text()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        last = draw_step(self._trace, len(self._trace.steps) - 1)
        data, metadata = bundle(repr(self), last)
        # Where no script may run, as in a notebook that is not trusted, this picture is left.
        still = image_tag(last, self._trace.steps[-1].note)
        return data | {"text/html": _element(_for_the_page(self._trace), still)}, metadata

    def _ipython_display_(self) -> None:
        self._display_id = self._display_id or secrets.token_hex(8)
        self._publish(self._repr_mimebundle_())

    def _publish(self, shown: Bundle, **options: bool) -> None:
        from IPython.display import publish_display_data

        publish: Callable[..., None] = publish_display_data
        publish(*shown, transient={"display_id": self._display_id}, **options)


def _element(steps: str, still: str) -> str:
    code = page_source("elements.js", "keys.js", "stepper_lists.js", "stepper.js")
    style = json.dumps(page_source("stepper.css"))
    # One page may hold steppers of several releases, so the tag is named after its code.
    tag = f"w2048-stepper-{hashlib.sha256((code + style).encode()).hexdigest()[:8]}"
    quoted = html.escape(steps, quote=False).replace("'", "&#39;")
    script = f'(() => {{\n{code}\ndefineStepper("{tag}", {style});\n}})();'
    return f"<{tag} data-steps='{quoted}'>{still}</{tag}>\n<script>{script}</script>"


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
