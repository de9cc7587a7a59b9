"""The kernel's end of screen.js: pictures and words go to the page, and keys come back.

A *page* is a browser's tab, and a *view* is all that it shows at one moment. "The path of a key" in
docs/architecture.md has the whole exchange.
"""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import anywidget
import ipywidgets
import traitlets

from ..page import FOLDER, script_of, style_of
from .messages import FromPage, ToPage
from .painter import Batch, Painter
from .round_trip import RoundTrip

MAX_PAGES = 16  # each reload is a new page


class Note(NamedTuple):
    text: str
    code: bool = False  # keeps its columns, as a board or a line of code needs
    stable: str = ""  # the text for nbval, if Python's own words would change it


class Key(NamedTuple):
    meaning: str  # "" for a key that has none
    seen: int = 0  # the number of the view on show when it was pressed
    replayed: str = ""  # the name of the picture that the page has shown for it
    hurried: bool = False  # it came very soon after the key before
    number: int = 0  # where a slider was put


@dataclass(frozen=True)
class Words:
    """All that the page shows or says around the canvas."""

    width: int = 0  # of the board in CSS pixels, if the page has room for it
    html: dict[str, str] = field(default_factory=dict)  # for each part that controls.js names
    indexes: tuple[int, int] | None = None  # how many rows and columns have theirs shown
    said: str = ""
    notes: tuple[Note, ...] = ()
    off: tuple[str, ...] = ()  # the meanings whose buttons would do nothing
    slider: tuple[int, int, str] | None = None  # its value, its maximum and its label
    playing: bool = False
    stop_name: str = ""  # the name to call, to stop a bot while a cell runs
    ahead: int | None = None  # the number of the pictures sent ahead that the page may replay


class _SentView(NamedTuple):
    """All that tells one view from another."""

    picture_name: str
    words: Words
    answered: dict[str, int]


OnEvent = Callable[[FromPage, dict[str, Any]], None]  # gets a message's name, and all of it


class Screen(anywidget.AnyWidget):
    _esm = script_of(FOLDER / "screen.js")
    _css = style_of(FOLDER / "game.css")
    canvas_id = traitlets.Unicode().tag(sync=True)
    settings: Any = traitlets.Dict().tag(sync=True)
    greeted = traitlets.Bool().tag(sync=True)  # by any page
    # A trait, not a message: a new page, and one with no kernel, then has the last picture.
    view: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, on_event: OnEvent, on_key: Callable[[Key], None]) -> None:
        self.painter = Painter()
        # The page adds all that lies on the board to this box, so it cannot part from the canvas.
        self.board_box = ipywidgets.Box([self.painter.canvas]).add_class("w2048-board")
        self.round_trip = RoundTrip(self._ask_to_call_back)
        self.has_page = False  # as far as the last message tells
        self.number = 0  # of the latest view
        self._on_event = on_event
        self._on_key = on_key
        self._answered: dict[str, int] = {}  # how many keys of each page have been played
        self._last_sent: _SentView | None = None
        self._owes_focus = False
        super().__init__(canvas_id=self.painter.canvas.model_id)
        self.on_msg(lambda _, message, buffers: self._hear(message))

    def set_up(self, **settings: object) -> None:
        """Change some of the pages' settings. screen.js lists them."""
        self.settings = self.settings | settings

    def set_focus(self, has_focus: bool) -> None:
        """Give the keys to the board, or take them. With no page yet, the first one gets them."""
        self._owes_focus = has_focus and not self.has_page
        if self.has_page:
            self._tell(ToPage.FOCUS if has_focus else ToPage.BLUR)

    def show(self, picture: Batch, words: Words) -> None:
        """Send a view, unless the page has just this one."""
        view = _SentView(picture.name, words, dict(self._answered))
        if view == self._last_sent:
            return
        self.number += 1
        self.painter.resize(*picture.size)
        numbers = {"number": self.number, "answered": view.answered}
        self.view = picture._asdict() | vars(words) | numbers
        self._last_sent = view  # last, so that a view which an Interrupt cut short is sent again

    def send_ahead(self, number: int, pictures: dict[str, Batch]) -> None:
        """Send the picture that each direction would give. They are alike, and so pack well."""
        text = json.dumps({way: picture._asdict() for way, picture in pictures.items()})
        packed = zlib.compress(text.encode(), level=zlib.Z_BEST_SPEED)
        self._tell(ToPage.AHEAD, packed, number=number)

    def forget(self) -> None:
        """Send the next view whatever it is."""
        self._last_sent = None

    def ask_who_looks(self) -> None:
        """Ask the pages. Each that still shows the widget answers."""
        self._tell(ToPage.ANYONE)

    def _ask_to_call_back(self, number: int) -> bool:
        if self.has_page:
            self._tell(ToPage.CALL_BACK, number=number)
        return self.has_page

    def _tell(self, event: ToPage, *buffers: bytes, **fields: object) -> None:
        self.send({"event": event.value, **fields}, list(buffers))

    # From a page

    def _hear(self, message: dict[str, Any]) -> None:
        event = FromPage(message["event"])
        if event is FromPage.CALLED_BACK:
            self.round_trip.finish(message["number"])
            return
        if event is FromPage.GONE:
            self.has_page = False
        else:
            self._hear_from_a_live_page(event, message)
        self._on_event(event, message)

    def _hear_from_a_live_page(self, event: FromPage, message: dict[str, Any]) -> None:
        self.has_page = True
        if event is FromPage.HELLO:
            self.greeted = True
        if self._owes_focus:
            self.set_focus(True)
        if event is FromPage.KEYS:
            self._play(message["page"], message["first"], message["keys"])
        self.forget()  # the page may have lost the last view

    def _play(self, page: str, first: int, keys: list[list[Any]]) -> None:
        """Play a page's new keys.

        A page repeats its keys until they are answered. So none is lost, and numbers keep one
        from being played twice.
        """
        for number, key in enumerate(keys, first):
            if number > self._answered.get(page, 0):
                self._on_key(Key(*key))
                self._note_answered(page, number)

    def _note_answered(self, page: str, number: int) -> None:
        """Keep the pages in the order of their last keys, and drop the oldest."""
        others = [(other, last) for other, last in self._answered.items() if other != page]
        self._answered = dict(others[-MAX_PAGES:]) | {page: number}

    def close(self) -> None:
        if self.comm:
            self.painter.close()
            for part in (self.board_box.layout, self.board_box, self.layout):
                part.close()
        super().close()
