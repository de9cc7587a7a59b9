"""The game 2048 as a Jupyter widget, with tools for teaching array algorithms.

>>> from widget2048 import Game
>>> Game([[2, 2], [0, 4]], spawn=False).play("left up").board
Board([[8, 0], [0, 0]])
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from .model.board import Board
from .model.game import Game
from .model.moves import Move
from .model.steps import merge, remove_zeros, slide

__version__ = "0.6.0"

__all__ = [
    "Board",
    "Game",
    "GameCanvas",
    "GameWidget",
    "Move",
    "Report",
    "Results",
    "check",
    "cost",
    "explain",
    "heuristic_bot",
    "hint",
    "merge",
    "remove_zeros",
    "simulate",
    "slide",
    "watch",
]

# Imported on first use, so that the game alone needs no widget library, NumPy or Pillow.
_LATE = {
    "GameCanvas": ".teaching.canvas.game_canvas",
    "GameWidget": ".ui.game_widget",
    "Report": ".teaching.checking.report",
    "Results": ".bots.results",
    "check": ".teaching.check",
    "cost": ".teaching.costing.cost",
    "explain": ".explanation",
    "heuristic_bot": ".bots.heuristic",
    "hint": ".bots.hints",
    "simulate": ".bots.simulation",
    "watch": ".teaching.stepping.watch",
}

if _TYPE_CHECKING:
    from .bots.heuristic import heuristic_bot
    from .bots.hints import hint
    from .bots.results import Results
    from .bots.simulation import simulate
    from .explanation import explain
    from .teaching.canvas.game_canvas import GameCanvas
    from .teaching.check import check
    from .teaching.checking.report import Report
    from .teaching.costing.cost import cost
    from .teaching.stepping.watch import watch
    from .ui.game_widget import GameWidget
else:

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module 'widget2048' has no attribute {name!r}")
        return getattr(_import_module(_LATE[name], __name__), name)


def __dir__() -> list[str]:
    return list(__all__)


def load_ipython_extension(shell: object) -> None:
    """IPython calls this for `%load_ext widget2048`."""
    from .teaching.stepping.magic import add_magic

    add_magic(shell)
