"""Keeps a canvas showing a game's board: sharp, animated when it can be, small when unseen."""

import math
import time

from ..drawing.animation import draw_move
from ..drawing.board import draw_board, pitch_for, size_for
from ..model.moves import Move, differences
from ..model.timeline import State
from .canvas import Painter

MAX_DENSITY = 3
MAX_CANVAS_SIDE = 4096
# Moves that come faster than this would each be cut short before their tiles had arrived.
ANIMATE_AFTER_SECONDS = 0.07


class BoardView:
    def __init__(self, width: int) -> None:
        self.painter = Painter()
        self._width = width
        self._density = 1
        self.shown: State | None = None
        self._shown_at = 0.0

    def show(self, state: State, animate: bool) -> None:
        if state is self.shown:
            return
        shape = state.board.shape
        size = size_for(shape, pitch_for(shape, self._width))
        self.painter.canvas.layout.width = f"{size[0]}px"
        pixels = self._width * max(1, min(self._density, MAX_CANVAS_SIDE // max(size)))
        rows = state.board.to_list()
        move, now, frames = state.cause, time.monotonic(), []
        follows = state.previous is self.shown and now - self._shown_at > ANIMATE_AFTER_SECONDS
        small = shape[0] * shape[1] <= 100  # the frames of a larger board are too heavy to send
        if animate and follows and small and isinstance(move, Move) and not differences(move):
            spawned = move.spawned[:2] if move.spawned else None
            frames = draw_move(move.before.to_list(), rows, move.paths, spawned, pixels)
        self.painter.paint(draw_board(rows, pixels), frames)
        self.shown, self._shown_at = state, now

    def forget(self, density: float = 1) -> None:
        """A page has a blank canvas, and so many device pixels to a CSS pixel."""
        self._density = max(self._density, min(MAX_DENSITY, math.ceil(density)))
        self.shown = None

    def shrink(self) -> None:
        """Give the browser its memory back."""
        self.painter.resize(1, 1)
        self.shown = None
