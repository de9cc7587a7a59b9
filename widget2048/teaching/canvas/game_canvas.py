"""A canvas for a student's own game."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from types import FunctionType
from typing import Any, ClassVar
from weakref import WeakSet

from traitlets import TraitError

from ...drawing.graphics import Picture
from ...drawing.sheet import BAD, with_caption
from ...guard import audit
from ...guard.functions import is_students_function, name_of, reached
from ...guard.limits import Limits
from ...guard.problems import Problem
from ...guard.session import run
from ...reading.moves import DIRECTIONS
from ...ui.keys import MOVE_KEYS
from ...ui.link.messages import FromPage
from ...ui.link.painter import Batch
from ...ui.link.screen import Key, Note, Words
from ...ui.live_box import LiveBox
from ...ui.presenter import Presenter
from ...ui.remarks import joined
from ...values.arguments import require_function, whole_number
from .commands import Commands

LINES_PER_CALL = 500_000


class _CurrentFunction:
    """A function, as its cell last defined it. One that another canvas was given is not followed,
    since a notebook may use the same names for each of its games.
    """

    _given: ClassVar[WeakSet[Any]] = WeakSet()

    def __init__(self, fn: Callable[..., object]) -> None:
        self.fn = fn
        self._name = getattr(fn, "__name__", "")
        variables = getattr(fn, "__globals__", {})
        self._variables = variables if variables.get(self._name) is fn else {}
        if self._variables:
            self._given.add(fn)
        self._functions = self._find_functions()

    def follow(self) -> bool:
        """Take up a newer function, and say whether it or any of its helpers is new."""
        new = self._variables.get(self._name)
        if isinstance(new, FunctionType) and new not in self._given:
            self.fn = new
        earlier, self._functions = self._functions, self._find_functions()
        return self._functions != earlier

    def _find_functions(self) -> set[FunctionType]:
        return {thing for thing in reached([self.fn]) if is_students_function(thing)}


def _in_plain_words(problem: Problem) -> Problem:
    """Reword a setting that ipycanvas refuses, since its own message is for its authors."""
    if not isinstance(problem.error, TraitError):
        return problem
    found = re.search(
        r"The '(\w+)' trait .*, not (?:the \w+ )?(.*)\.$", str(problem.error), re.DOTALL
    )
    if not found:
        return problem
    setting, value = found.groups()
    what = f"set {setting} to {value[:60]}, which a canvas does not understand"
    if setting.endswith(("_style", "_color")):
        what += '. A colour is a text such as "tan" or "#bbada0"'
    return replace(problem, what=what, message="")


class GameCanvas(LiveBox):
    """A canvas for a game of your own. It takes the keys, and your two functions do the rest.

    Errors and prints of those functions show beside the canvas.

    Args:
        draw: It is called as `draw(canvas)` with a cleared ipycanvas `Canvas`: at the start, after
            each key and after a reload.
        on_key: It is called as `on_key("left")`, or with `"right"`, `"up"` or `"down"`, for each
            arrow key, W A S D or swipe.
        width: The canvas's width, from 100 to 2000.
        height: Its height, in the same range.

    Raises:
        TypeError: `draw` or `on_key` is not a function.
        ValueError: A size is out of range.

    Examples:
        >>> place = [0]
        >>> def on_key(direction):
        ...     place[0] += 10 if direction == "right" else -10
        >>> game = GameCanvas(lambda canvas: canvas.fill_rect(place[0], 0, 50, 50), on_key)
        >>> game.press("right", "right", "left")
        >>> game
        Canvas of 600 x 600
        fill_rect(10, 0, 50, 50)
    """

    def __init__(
        self,
        draw: Callable[[Any], object],
        on_key: Callable[[str], object],
        *,
        width: int = 600,
        height: int = 600,
    ) -> None:
        require_function(draw, "draw")
        require_function(on_key, "on_key")
        width = whole_number(width, "width", 100, 2000)
        height = whole_number(height, "height", 100, 2000)
        presenter = _CanvasPresenter(
            _CurrentFunction(draw), _CurrentFunction(on_key), width, height
        )
        super().__init__(presenter)


class _CanvasPresenter(Presenter):
    """Calls a student's two functions, and shows what they draw."""

    def __init__(
        self, draw: _CurrentFunction, on_key: _CurrentFunction, width: int, height: int
    ) -> None:
        super().__init__()
        self._draw = draw
        self._on_key = on_key
        self._width = width
        self._size = width, height
        self._key_notes: list[Note] = []
        self._draw_notes: list[Note] = []
        self._last_key = ""
        self._was_greeted = False
        self._commands: Commands
        self._picture: Batch
        self.screen.set_up(meanings=MOVE_KEYS, controls="play", disabled=False)
        self._attempt(self._paint)
        self.wake()

    @property
    def keys(self) -> Mapping[str, str]:
        return MOVE_KEYS

    def _on_event(self, event: FromPage, message: dict[str, Any]) -> None:
        if event is FromPage.HELLO and self._was_greeted:
            self._attempt(self._paint)  # a reloaded page, or a second view
        self._was_greeted |= event is FromPage.HELLO
        super()._on_event(event, message)

    def _act(self, key: Key) -> None:
        meaning = key.meaning
        if meaning in DIRECTIONS:
            with self._lock:
                self._last_key = meaning
                self._on_key.follow()
                self._key_notes = self._call(self._on_key.fn, repr(meaning), meaning)
                self._paint()

    def _paint(self) -> None:
        def draw() -> None:
            self._draw.follow()
            self._draw_notes = self._call(self._draw.fn, "canvas", self.screen.painter.canvas)

        with self._lock:
            self.screen.painter.resize(*self._size)
            self._picture, recorded = self.screen.painter.record(draw)
            self._commands = Commands(*recorded)
            self._size = self._picture.size  # the student may have changed it

    def _catch_up(self) -> None:
        """Draw again if a cell has mended a function, since a note on the old one would mislead."""
        if self._on_key.follow():
            self._key_notes = []
        if self._draw.follow():
            self._attempt(self._paint)
        super()._catch_up()

    def _call(self, fn: Callable[..., object], argument_text: str, argument: object) -> list[Note]:
        problem = run(fn, [argument], Limits(LINES_PER_CALL)).problem
        if not problem:
            return []
        problem = _in_plain_words(problem)
        if problem.ran_away:
            self._ran_away_in = self.screen.number
        call = f"{name_of(fn)}({argument_text})"
        audit.add_error(f"{call} {problem.describe()}")
        stable = f"{call} {problem.describe(with_message=False)}"
        return [Note(f"{call} {problem.describe()}", code=True, stable=stable)]

    def _add_notes(self, notes: list[Note]) -> None:
        self._key_notes = joined(self._key_notes, notes)

    @property
    def _notes(self) -> list[Note]:
        return self._key_notes + self._draw_notes

    def on_display(self) -> None:
        if self.presence.was_shown and self.is_open:  # a cell may have changed the game since
            self._attempt(self._paint)
        super().on_display()

    def _show(self) -> None:
        said = [*(note.text for note in self._notes), self._last_key, *self._commands.texts()]
        words = Words(self._width, said=". ".join(filter(None, said)), notes=tuple(self._notes))
        self.screen.show(self._picture, words)

    def still(self) -> Picture:
        return with_caption(
            self._commands.picture(), *(note.text for note in self._notes), color=BAD
        )

    def text(self) -> str:
        notes = (note.stable or note.text for note in self._notes)
        return "\n".join(
            [f"Canvas of {self._size[0]} x {self._size[1]}", *self._commands.lines(), *notes]
        )
