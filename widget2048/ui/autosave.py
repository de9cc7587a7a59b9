"""Keeps a file in step with a game, and never overwrites what it has not read.

One file is one game in a kernel: all the widgets that name it share one Autosave.
"""

import atexit
import threading
from collections.abc import Callable
from pathlib import Path

from ..guard.threads import has_threads
from ..model import save_files
from ..model.game import Game, follows_the_rules, restore, saves_of, snapshot_of
from ..model.save_format import TooLong, Writer, decode
from ..model.timeline import Snapshot, State, backwards
from .timing import WhenQuiet

# A save waits for a pause in the keys. Without a thread it holds up the next key, so it waits
# for a longer one.
PAUSE_SECONDS, LONGEST_SECONDS = (0.1, 1.0) if has_threads() else (0.7, 30.0)

Listener = Callable[[bool], object]  # hears whether another widget has joined

_savers: dict[Path, "Autosave"] = {}


class _ChangedElsewhere(Exception):
    pass


class Autosave:
    """`problem` says why the game is not being saved, or is empty."""

    game: Game

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem = ""
        self._listeners: list[Listener] = []
        self._writer = Writer()
        self._lock = threading.Lock()
        self._saved: Snapshot | None = None
        self._unreadable = False
        self._unsubscribe: Callable[[], None] | None = None
        self._soon = WhenQuiet(self.flush, PAUSE_SECONDS, LONGEST_SECONDS)

    def join(self, listener: Listener) -> None:
        for earlier in list(self._listeners):
            earlier(True)
        self._listeners.append(listener)
        _savers[self.path] = self
        self.flush()

    def leave(self, listener: Listener) -> None:
        self.flush()
        self._listeners.remove(listener)
        if not self._listeners and self._unsubscribe:
            self._unsubscribe()
            del _savers[self.path]

    def flush(self) -> None:
        """Save now, if there is anything new."""
        with self._lock:
            if self._unreadable or not self._listeners or self._is_saved():
                return
            earlier, self.problem = self.problem, self._save(snapshot_of(self.game))
        if self.problem != earlier:
            for listener in list(self._listeners):
                listener(False)

    def _is_saved(self) -> bool:
        snapshot, saved = snapshot_of(self.game), self._saved
        return saved is not None and saved.now is snapshot.now and saved.undone is snapshot.undone

    def _read(self) -> bytes | None:
        try:
            return save_files.read(self.path)
        except FileNotFoundError:
            return None

    def take_up(self, given: Game | None) -> None:
        """Go on with the file's game, in the given Game if there is one."""
        self.flush()  # a re-run cell must find the last move in the file
        with self._lock:
            try:
                content = self._read()
                is_current = self._is_current(content)
                saved = snapshot_of(self.game) if is_current else None
                if content is not None and saved is None:
                    saved = decode(content, self.path.name)
            except (OSError, ValueError) as error:
                why = (
                    f"{self.path.name}: {error.strerror}." if isinstance(error, OSError) else error
                )
                self._follow(given or Game())
                self._unreadable = True
                self.problem = f"Autosave is off, and the file is left as it is. {why}"
                return
            if is_current and (given is self.game or (not given and follows_the_rules(self.game))):
                return
        game = given or Game()
        if saved and not (content and content in saves_of(game)):  # or it is this game's own past
            self._resume(game, saved, adopt_any=given is None)
        with self._lock:
            self._follow(game)
            if content:
                saves_of(game).add(self.path, content)
                self._saved = None if is_current and self.problem else saved
            self.problem = ""

    def _is_current(self, content: bytes | None) -> bool:
        """Whether this kernel's game is the file's, or would be if saving worked."""
        if not self._listeners:
            return False
        if content is None:  # a player who deletes the file wants a fresh game
            return self._saved is None and not self._unreadable
        return content in saves_of(self.game)

    def _resume(self, game: Game, saved: Snapshot, adopt_any: bool) -> None:
        mine = snapshot_of(game)
        untouched = mine.now.previous is None and mine.undone is None
        if adopt_any or (untouched and _kind(mine.now) == _kind(saved.now)):
            restore(game, saved)
        elif Writer().document(mine) != Writer().document(saved):
            raise ValueError(
                f"{self.path.name} holds a different game from the one given. To resume it, write "
                "GameWidget(autosave=...) with no game; to keep both, choose another file."
            )

    def _follow(self, game: Game) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self.game, self._saved, self._unreadable = game, None, False
        self._unsubscribe = game.subscribe(self._soon.request)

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
                f"Not saved: another kernel or program has changed {self.path.name}. To keep "
                "this game, give widget.game.save() a file name; to go on with the one in that "
                "file, run this cell again."
            )
        except TooLong as error:
            return (
                f"Not saved. {error.reason} To save from this position on, with a new score, run "
                'GameWidget(Game(widget.game.board), autosave="another-name.json").'
            )
        except OSError as error:
            return f"Not saved to {self.path.name}: {error.strerror}. The next move tries again."
        self._saved = snapshot
        saves_of(self.game).add(self.path, content)
        return ""


def _kind(state: State) -> object:
    """What a cell that makes a game says about it, besides the seed."""
    *_, first = backwards(state)
    return first.start.rules, first.board.shape, first.start.board


def autosave_for(game: Game | None, path: Path) -> Autosave:
    saver = _savers.get(path) or Autosave(path)
    saver.take_up(game)
    return saver


@atexit.register
def _flush_all() -> None:
    for saver in list(_savers.values()):
        saver.flush()
