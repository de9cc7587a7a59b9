"""The kernel's end of input.js, and what each key means."""

from pathlib import Path

import anywidget
import traitlets

from ..reading.moves import NAMES
from ..reading.wording import brief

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


def _source(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


class InputLayer(anywidget.AnyWidget):
    _esm = _source("hurry.js", "input.js")
    _css = _source("game.css")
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
