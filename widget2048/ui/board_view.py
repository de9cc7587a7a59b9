"""Keeps a screen showing a game: sharp, animated when it can be, and one move ahead."""

import math
import time
from contextlib import AbstractContextManager
from dataclasses import replace

from ..drawing.animation import draw_move
from ..drawing.board import draw_board, pitch_for, size_for
from ..model.moves import Move, differences
from ..model.timeline import State, after_move
from ..reading.moves import DIRECTIONS
from .link.painter import Batch
from .link.screen import Key, Screen
from .link.timers import WhenQuiet
from .status import Status

MAX_DENSITY = 3
FULL_SCREEN_PIXELS = 1800  # a narrow board may get so many across, whatever density that takes
MAX_CANVAS_SIDE = 4096
MAX_LIGHT_CELLS = 100  # a larger board is too heavy to animate, or to send ahead
# Moves that come faster than this would each be cut short before their tiles had arrived.
ANIMATE_AFTER_SECONDS = 0.07


class BoardView:
    def __init__(self, screen: Screen, lock: AbstractContextManager[bool]) -> None:
        self._screen = screen
        self._width = 0
        self._animate = False
        self._lock = lock
        self._density = 0  # until a page has said hello
        self._prefers_stillness = False
        self.key: Key | None = None  # the page's key that the next view answers
        self.shown: State | None = None
        self._picture: Batch | None = None
        self._shown_at, self.hurried = 0.0, False
        self._is_new_move = False  # whether the state on show came by a move
        self._number = 0  # counts the states shown
        self._may_go_ahead = False
        self._sent_ahead = 0  # for which of them
        self._settle = WhenQuiet(self.send_ahead, 2 * ANIMATE_AFTER_SECONDS, math.inf)

    def set_up(self, width: int, animate: bool) -> None:
        with self._lock:
            self._width = width
            self._animate = animate
            self.forget()

    def greet(self, density: float, prefers_stillness: bool) -> None:
        """Take in a new page, which has so many device pixels to a CSS pixel."""
        with self._lock:
            self._density = max(self._density, math.ceil(density))
            self._prefers_stillness = bool(prefers_stillness)
            self.forget()

    def forget(self) -> None:
        self.shown = self._picture = None

    @property
    def _moving(self) -> bool:
        return self._animate and not self._prefers_stillness

    def show(self, status: Status, may_go_ahead: bool) -> None:
        state = status.snapshot.now
        earlier = self.shown
        key, self.key = self.key, None
        if state is not earlier or self._picture is None:
            now = time.monotonic()
            follows = earlier is not None and state.previous is earlier
            is_soon = follows and now - self._shown_at <= ANIMATE_AFTER_SECONDS
            self.hurried = key.hurried if key else is_soon
            self._picture = self._draw(state, animated=False)
            if follows and not self.hurried and not (key and key.replayed == self._picture.name):
                self._picture = self._draw(state, animated=True)
            self._is_new_move = earlier is not None and state.moves > earlier.moves
            self._shown_at = now
            self._number = self._number + 1
            self.shown = state
        self._may_go_ahead = may_go_ahead and _is_light(state)
        words = status.words(self._is_new_move, self._moving and self._is_new_move)
        ahead = self._number if self._may_go_ahead else None
        self._screen.show(self._picture, replace(words, width=self._size(state)[0], ahead=ahead))
        if self._may_go_ahead and self._density:
            self._settle.request()

    def send_ahead(self) -> None:
        """Send the picture of each next move, for the page to replay the moment a key is down."""
        with self._lock:
            state = self.shown
            if state and self._may_go_ahead and self._sent_ahead != self._number:
                self._sent_ahead = self._number
                pictures = {}
                for direction in DIRECTIONS:
                    after = after_move(state, direction)
                    if after.moves > state.moves:
                        pictures[direction] = self._draw(after, True)
                self._screen.send_ahead(self._number, pictures)

    def _size(self, state: State) -> tuple[int, int]:
        return size_for(state.shape, pitch_for(state.shape, self._width))

    def _pixels(self, state: State) -> int:
        """Give the width to draw at."""
        useful = max(MAX_DENSITY, FULL_SCREEN_PIXELS // self._width)
        possible = MAX_CANVAS_SIDE // max(self._size(state))
        return self._width * max(1, min(self._density, useful, possible))

    def _draw(self, state: State, animated: bool) -> Batch:
        pixels = self._pixels(state)
        rows = state.board.to_list()
        move = state.last_move
        frames = []
        is_plain_move = isinstance(move, Move) and not differences(move)
        if animated and self._moving and is_plain_move and _is_light(state):
            assert isinstance(move, Move)
            spawned = move.spawned[:2] if move.spawned else None
            frames = draw_move(move.before.to_list(), rows, move.paths, spawned, pixels)
        return self._screen.painter.batch_of(draw_board(rows, pixels), frames)


def _is_light(state: State) -> bool:
    return math.prod(state.board.shape) <= MAX_LIGHT_CELLS
