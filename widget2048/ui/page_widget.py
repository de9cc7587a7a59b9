"""A widget with code of its own in the page, which knows whether anyone is looking."""

from functools import partial
from typing import Any

import anywidget

from .display import close_all, page_source
from .timing import later

FOLD_AFTER_SECONDS = 2.0  # time for another tab to say that it still shows the widget


class PageWidget(anywidget.AnyWidget):
    """The kernel's end of presence.js.

    A re-run cell closes nothing, and Jupyter stores the state of every widget that was ever made.
    So a widget whose last view was removed folds: the page forgets its code and its data until it
    is shown again.
    """

    def __init__(self, **traits: Any) -> None:
        self._folded: dict[str, Any] = {}
        self._roll_calls = 0
        super().__init__(**traits)
        self.on_msg(lambda _, message, buffers: self.hear(message))

    def hear(self, message: dict[str, Any]) -> None:
        if message["event"] in ("hello", "here", "back"):
            self.unfold()
        elif message["event"] == "gone" and message.get("removed"):
            self._roll_calls += 1
            self.ask_who_looks()
            later(FOLD_AFTER_SECONDS, partial(self._fold, self._roll_calls))

    def ask_who_looks(self) -> None:
        """Each page that still shows the widget answers "here"."""
        self.send({"event": "anyone"})

    def emptied(self) -> dict[str, Any]:
        """The large traits, with the values that they take while the widget is folded."""
        return {"_esm": page_source("folded.js"), "_css": ""}

    def _fold(self, roll_call: int) -> None:
        if roll_call == self._roll_calls and self.comm and not self._folded:
            emptied = self.emptied()
            self._folded = {name: getattr(self, name) for name in emptied}
            self._set(emptied)

    def unfold(self) -> None:
        self._roll_calls += 1
        folded, self._folded = self._folded, {}
        self._set(folded)

    def _set(self, traits: dict[str, Any]) -> None:
        if traits:
            with self.hold_sync():
                for name, value in traits.items():
                    setattr(self, name, value)

    def close(self) -> None:
        """Remove every view."""
        if self.comm:
            close_all(self.layout)
        super().close()
