"""The kernel's end of input.js, and what each key means."""

import anywidget
import traitlets

from ..reading.moves import NAMES
from ..reading.wording import brief
from .display import page_source

KEYS = {
    "arrowleft": "left",
    "arrowright": "right",
    "arrowup": "up",
    "arrowdown": "down",
    "a": "left",
    "d": "right",
    "w": "up",
    "s": "down",
    "u": "undo",
    "r": "redo",
    "n": "new game",
    "h": "hint",
    "p": "autoplay",
    "enter": "keep going",
}


class InputLayer(anywidget.AnyWidget):
    _esm = page_source("elements.js", "keys.js", "hurry.js", "input.js")
    _css = page_source("game.css")
    canvas_id = traitlets.Unicode().tag(sync=True)

    def ask_who_looks(self) -> None:
        """Each page that still shows the widget answers "here"."""
        self.send({"event": "anyone"})


def read_key(key: object) -> str:
    """The browser's name for a key that is given to `press`, where "left" is the left arrow."""
    if not isinstance(key, str):
        raise TypeError(f"A key is text, not {brief(key)}. Write press('left', 'up').")
    name = key.lower()
    if name in NAMES:
        return f"arrow{NAMES[name]}"
    if name not in KEYS:
        raise ValueError(
            f"{brief(key)} is not a key of the game. Give each key on its own, as in "
            "press('left', 'w'). The keys are left, right, up, down, w, a, s, d, u (undo), "
            "r (redo), n (new game), h (hint), p (autoplay) and enter (keep going)."
        )
    return name
