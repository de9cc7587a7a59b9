"""Step through a student's function with a slider."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets

from ..drawing.png import Bundle, bundle
from ..drawing.svg import to_svg
from ..teach.step_picture import draw_step
from ..teach.tracing import Trace, trace
from .display import with_live_view

PLAY_MS = 700


def watch(fn: Callable[..., Any], row: Iterable[Any]) -> "Stepper":
    """Run `fn` on a copy of `row`, and step through it line by line, forwards and back.

    >>> def reverse(row):
    ...     backwards = row[::-1]
    ...     return backwards
    >>> watch(reverse, [2, 0, 4])
    reverse([2, 0, 4]) returned [4, 0, 2]
      row: [2, 0, 4]
      backwards: [4, 0, 2]
    """
    return Stepper(trace(fn, row))


class Stepper(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, recorded: Trace) -> None:
        self._trace = recorded
        last = len(recorded.steps)
        self._slider = ipywidgets.IntSlider(1, 1, last, layout={"flex": "1", "min_width": "140px"})
        play = ipywidgets.Play(value=1, min=1, max=last, interval=PLAY_MS, show_repeat=False)
        ipywidgets.jslink((play, "value"), (self._slider, "value"))
        self._picture = ipywidgets.HTML()
        controls = [self._button("Back", -1), self._button("Next", 1), play, self._slider]
        # The controls come first, so that they stay under the mouse when the picture grows.
        bar = ipywidgets.HBox(controls, layout={"flex_flow": "row wrap"})
        layout = {"width": "604px", "max_width": "100%"}
        super().__init__([bar, self._picture], layout=layout, _dom_classes=["w2048-stepper"])
        self._slider.observe(self._show, "value")
        self._show()

    def _button(self, text: str, change: int) -> Any:
        def step(_: object) -> None:
            self._slider.value += change  # the slider keeps it within bounds

        button = ipywidgets.Button(description=text, layout={"width": "64px"})
        button.on_click(step)
        return button

    def _show(self, _: object = None) -> None:
        self._picture.value = to_svg(draw_step(self._trace, self._slider.value - 1))

    def __repr__(self) -> str:
        return self._trace.text()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        last = draw_step(self._trace, len(self._trace.steps) - 1)
        return with_live_view(self, bundle(repr(self), last))
