"""Pickles name the module of each thing that they hold. This keeps the earlier names alive."""

import sys
from types import ModuleType
from typing import Any

from .guard import mishaps
from .model.board import board_of
from .model.moves import Move


def _move_from_tuple(facts: tuple[Any, ...]) -> Move:
    direction, shape, before, after, points, index, differences = facts
    boards = board_of(before, shape), board_of(after, shape)
    return Move(direction, *boards, points, index if index >= 0 else None, differences)


def keep_old_names() -> None:
    move = ModuleType("widget2048.model.move")
    vars(move)["Move"] = _move_from_tuple
    sys.modules[move.__name__] = move
    sys.modules["widget2048.model.mishaps"] = mishaps
