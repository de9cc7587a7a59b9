"""The habits of an ipywidget, for GameWidget and GameCanvas alike."""

from typing import Any

import ipywidgets
import traitlets

from ..drawing.png import Bundle, bundle
from ..drawing.sheet import with_heading
from .link.hosts import with_live_view
from .presenter import Presenter


class LiveBox(ipywidgets.Box):  # type: ignore[misc]
    """A box with a canvas, and the Screen that goes around it."""

    _presenter: Presenter
    _open = False  # ipywidgets closes a widget even if its arguments were refused
    _ipython_display_ = None  # in ipywidgets 7 this would drop the PNG
    _if_closed = "Make a new one."
    _if_still = "This is only a picture. Run the cell to play."

    # ipywidgets would give these two to the box, which takes no keys, and fails on a tooltip.
    # So they are not synced, and go to the board with the Screen's settings.
    tooltip = traitlets.Unicode(None, allow_none=True, help="Shown when the mouse rests on it.")
    tabbable = traitlets.Bool(None, allow_none=True, help="With False, Tab passes it by.")
    description = traitlets.Unicode(help="Not shown. `interact` gives each widget one.")

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._owns_its_layout = not self.trait_has_value("layout")  # a given one may serve others
        self.add_class("w2048")
        super().__init__([presenter.screen.board_box, presenter.screen])
        self._open = True
        self._on_habit()

    @traitlets.observe("tooltip", "tabbable")
    def _on_habit(self, change: object = None) -> None:
        if self._open:
            tabbable = self.tabbable is not False
            self._presenter.screen.set_up(tooltip=self.tooltip or "", tabbable=tabbable)

    @property
    def canvas(self) -> Any:
        """The ipycanvas Canvas that is drawn on."""
        return self._presenter.screen.painter.canvas

    def press(self, *keys: str) -> None:
        """Press keys as a player would: "left", "ArrowLeft", "a" and so on."""
        self._require_open()
        self._presenter.press(keys)

    def focus(self) -> None:
        """Give the keys to the board, as a click on it does."""
        self._presenter.screen.set_focus(True)

    def blur(self) -> None:
        """Give the keys back to the notebook, as Esc does."""
        self._presenter.screen.set_focus(False)

    def close(self) -> None:
        """Remove every view."""
        if self._open:
            self._open = False
            self._presenter.close()
            if self._owns_its_layout:
                self.layout.close()
        super().close()

    def _require_open(self) -> None:
        if not self._open:
            raise ValueError(f"This widget is closed. {self._if_closed}")

    def __repr__(self) -> str:
        return self._presenter.text()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        self._presenter.on_display()
        still = bundle(repr(self), with_heading(self._presenter.still(), self._if_still))
        return with_live_view(self, still, self._presenter.screen)
