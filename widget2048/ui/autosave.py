"""Keeps a file in step with a game, and never overwrites what it has not read."""

import atexit
import threading
from collections.abc import Callable
from pathlib import Path
from weakref import WeakSet

from ..model import save_files
from ..model.game import Game, restore, saves_of, snapshot_of
from ..model.save_format import Writer, decode
from ..model.timeline import Snapshot, State, backwards
from .timing import Throttle

DELAY_SECONDS = 0.1  # saving waits on a timer thread, so that no key waits for the disk

_active: WeakSet["Autosave"] = WeakSet()


class _ChangedElsewhere(Exception):
    pass


class Autosave:
    """`problem` says why the game is not being saved, or is empty."""

    def __init__(self, game: Game, path: Path, adopt_any: bool) -> None:
        self.game, self.path = game, path
        self.problem = ""
        self.listeners: list[Callable[[], object]] = []
        self._writer = Writer()
        self._lock = threading.Lock()
        self._saved: Snapshot | None = None
        self._unreadable = False
        self._resume(adopt_any)
        self._unsubscribe = game.subscribe(Throttle(self.flush, DELAY_SECONDS, burst=0).request)

    def flush(self) -> None:
        """Save now, if there is anything new."""
        with self._lock:
            snapshot, saved = snapshot_of(self.game), self._saved
            same = saved and saved.now is snapshot.now and saved.undone is snapshot.undone
            if same or self._unreadable or not self.listeners:
                return
            earlier, self.problem = self.problem, self._save(snapshot)
        if self.problem != earlier:
            for listener in list(self.listeners):
                listener()

    def leave(self, listener: Callable[[], object]) -> None:
        self.flush()
        self.listeners.remove(listener)
        if not self.listeners:
            self._unsubscribe()
            _active.discard(self)

    def _read(self) -> bytes | None:
        try:
            return save_files.read(self.path)
        except FileNotFoundError:
            return None

    def _resume(self, adopt_any: bool) -> None:
        try:
            content = self._read()
            if content is None:
                return
            saved = decode(content, self.path.name)
        except (OSError, ValueError) as error:
            self._unreadable = True
            reason = f"{self.path.name}: {error.strerror}." if isinstance(error, OSError) else error
            self.problem = f"Autosave is off, and the file is left as it is. {reason}"
            return
        mine = snapshot_of(self.game)
        known = saves_of(self.game)
        if content in known:
            return  # this very game, perhaps some moves ago
        untouched = mine.now.previous is None and mine.undone is None
        if adopt_any or (untouched and _kind(mine.now) == _kind(saved.now)):
            restore(self.game, saved)
            self._saved = saved
        elif Writer().document(mine) != Writer().document(saved):
            raise ValueError(
                f"{self.path.name} holds a different game from the one given. To resume it, write "
                "GameWidget(autosave=...) with no game; to keep both, choose another file."
            )
        known.add(self.path, content)

    def _save(self, snapshot: Snapshot) -> str:
        def refuse_foreign_progress() -> None:
            found = self._read()
            if found is not None and found not in saves_of(self.game):
                raise _ChangedElsewhere

        try:
            content = self._writer.encode(snapshot)
            save_files.write(self.path, content, refuse_foreign_progress)
        except _ChangedElsewhere:
            return (
                f"Not saved: another kernel, widget or cell has changed {self.path.name}. To keep "
                "this game, give widget.game.save() a file name; to go on with the one in that "
                "file, run this cell again."
            )
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            return f"Not saved to {self.path.name}: {reason}. The next move tries again."
        self._saved = snapshot
        saves_of(self.game).add(self.path, content)
        return ""


def _kind(state: State) -> object:
    """What a cell that makes a game says about it, besides the seed."""
    *_, first = backwards(state)
    return first.start.rules, first.board.shape, first.start.board


def autosave_for(game: Game | None, path: Path) -> Autosave:
    """The saver for a game, or for the game in the file. Widgets of one game share theirs."""
    for saver in list(_active):
        if saver.path == path:
            saver.flush()  # a re-run cell must find the last move in the file
            if saver.game is game and not saver.problem:
                return saver
    saver = Autosave(game or Game(), path, adopt_any=game is None)
    _active.add(saver)
    return saver


@atexit.register
def _flush_all() -> None:
    for saver in list(_active):
        saver.flush()
