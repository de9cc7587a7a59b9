"""A place for a game that nobody looks at, where it takes little memory."""

import weakref
from typing import Any

from . import save_format
from .game import Game, restore, snapshot_of
from .timeline import Snapshot, without_past


class Shelf:
    """Holds a game. After `put_away`, once nothing else holds that game, its past shrinks to a
    letter for each move. Asking for the game brings it back whole.
    """

    def __init__(self, game: Game) -> None:
        self._held = game
        self._away: weakref.ref[Game] | None = None
        self._document: dict[str, Any] | None = None

    @property
    def game(self) -> Game:
        if self._away and (original := self._away()) is not None:
            self._held = original
        self._away = None
        if self._document:
            restore(self._held, save_format.replay(self._document), quietly=True)
            self._document = None
        return self._held

    def put_away(self) -> None:
        if self._away or self._document:
            return
        # The stand-in shares the game's attributes, so it follows each move that is still made.
        game, self._held = self._held, object.__new__(type(self._held))
        self._held.__dict__ = game.__dict__
        self._away = weakref.ref(game, self._pack)

    def _pack(self, _: object) -> None:
        snapshot = snapshot_of(self._held)
        self._held.__dict__ = dict(vars(self._held))  # another shelf may share them
        self._document = save_format.Writer().document(snapshot)
        restore(self._held, Snapshot(without_past(snapshot.now), None, snapshot.best), quietly=True)
