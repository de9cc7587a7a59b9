"""Keeps a file in step with a game, and loses neither.

A file is *ours* while it holds just what our game last read there or wrote there.

1. A save goes to the first of game.json, game.kept-1.json, game.kept-2.json ... that is ours or
   is missing. So it never replaces anything else.
2. When the cell runs, game.json decides. Another game in it is taken up, and if it was deleted, a
   fresh one starts. In every other case, the game in memory goes on.
3. A played game that does not go on is first kept beside game.json.

One file is one game in a kernel: all the widgets that name it share one Autosave.
"""

import atexit
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count, takewhile
from pathlib import Path

from ..model import save_files
from ..model.game import Game, follows_the_rules, restore, saves_of, snapshot_of
from ..model.save_format import TooLong, Writer
from ..model.timeline import Snapshot, backwards
from .link.timers import WhenQuiet, has_threads

# A save waits for a pause in the keys. Without a thread it holds up the next key, so it waits
# for a longer one.
PAUSE_SECONDS, LONGEST_SECONDS = (0.1, 1.0) if has_threads() else (0.7, 30.0)

Listener = Callable[[bool], object]  # hears whether another widget has joined

_savers: list["Autosave"] = []


class _NotOurs(Exception):
    pass


class Autosave:
    """`note` is what the player should know about the saving, or is empty."""

    game: Game

    def __init__(self, path: Path) -> None:
        self.path = path
        self._from_kernel = path
        with suppress(OSError, ValueError):
            self._from_kernel = path.relative_to(Path.cwd())
        self.note = ""
        self._unreadable = ""  # why the file could not be taken up
        self._saved: Snapshot | None = None
        self._has_saved = False
        self._listeners: list[Listener] = []
        self._writer = Writer()
        self._lock = threading.RLock()
        self._unsubscribe: Callable[[], None] | None = None
        self._soon = WhenQuiet(self.flush, PAUSE_SECONDS, LONGEST_SECONDS)

    def join(self, listener: Listener) -> None:
        for earlier in list(self._listeners):
            earlier(True)
        self._listeners.append(listener)

    def leave(self, listener: Listener) -> None:
        self.flush()
        self._listeners.remove(listener)
        if not self._listeners and self._is_saved() and self._unsubscribe:
            self._unsubscribe()
            _savers.remove(self)

    # Rule 1

    def save_soon(self) -> None:
        if not self._is_saved():
            self._soon.request()

    def flush(self) -> None:
        """Save now, if there is anything new."""
        with self._lock:
            earlier = self.note
            if self in _savers and not self._is_saved():
                self._follow_the_folder()
                file = self._save(chain([self.path], _beside(self.path)))
                if file == self.path:
                    self.note = self._unreadable = ""
                elif file:
                    why = self._unreadable or f"another kernel or program changed {self.path.name}."
                    self.note = f"This game is saved in {file.name}, because {why}"
        if self.note != earlier:
            for listener in list(self._listeners):
                listener(False)

    def _follow_the_folder(self) -> None:
        """Find the file again if the kernel's folder was renamed, and the file went along."""
        with suppress(OSError):
            if not self.path.parent.exists():
                self.owns(Path.cwd() / self._from_kernel)

    def _is_saved(self) -> bool:
        snapshot = snapshot_of(self.game)
        saved = self._saved
        return saved is not None and saved.now is snapshot.now and saved.undone is snapshot.undone

    def _save(self, files: Iterable[Path]) -> Path | None:
        """Gives the file that took the game. If none did, the note says why."""
        snapshot = snapshot_of(self.game)
        try:
            content = self._writer.encode(snapshot)
            for file in files:
                with suppress(_NotOurs):
                    self._require_ours_or_missing(file)
                    save_files.write(file, content, partial(self._require_ours_or_missing, file))
                    saves_of(self.game)[file] = save_files.digest(content)
                    self._saved, self._has_saved = snapshot, True
                    return file
        except TooLong as error:
            self.note = (
                f"Not saved. {error.reason} To save from this position on, with a new score, run "
                'GameWidget(Game(widget.game.board), autosave="another-name.json").'
            )
        except OSError as error:
            self.note = (
                f"Not saved to {self.path.name}: {error.strerror}. The next move tries again."
            )
        return None

    def _require_ours_or_missing(self, file: Path) -> None:
        if file.exists() and not _holds(file, saves_of(self.game).get(file)):
            raise _NotOurs

    def owns(self, path: Path) -> bool:
        """Say whether this is our file. It is followed to a new name, as when its folder's is."""
        with self._lock:
            known = saves_of(self.game)
            if path != self.path and not self.path.exists() and _holds(path, known.get(self.path)):
                self.path, known[path] = path, known[self.path]
            return path == self.path

    # Rules 2 and 3

    def open(self, given: Game | None) -> None:
        """Go on with the right game after the cell has run, in the given Game if there is one."""
        with self._lock:
            mine = self.game if self._unsubscribe else None
            chosen = self._choose(mine)
            game = given or (chosen if chosen and follows_the_rules(chosen) else Game())
            if chosen and given and given is not mine and self._is_past_of(given, chosen):
                saves_of(given)[self.path] = saves_of(chosen)[self.path]
                chosen = given
            must_keep = mine and self._would_be_lost(mine, chosen)
            kept = self._save(_beside(self.path)) if must_keep else None
            if must_keep and not kept:
                return  # it has nowhere else to be, so it goes on
            self._follow(game, chosen)
            self.flush()
            if kept and not self.note:
                self.note = f"The game that was here before is kept in {kept.name}."

    def _choose(self, mine: Game | None) -> Game | None:
        """Give the game that goes on, or None for a fresh one."""
        self._unreadable = ""
        if mine and _holds(self.path, saves_of(mine).get(self.path)):
            self.flush()
            return mine
        try:
            loaded = Game.load(self.path)
        except FileNotFoundError:
            was_deleted = self._has_saved and self.path.parent.exists()
            return None if was_deleted else mine
        except OSError as error:
            self._unreadable = f"{self.path.name} cannot be read: {error.strerror}."
        except ValueError as error:
            self._unreadable = str(error)
        else:
            return loaded
        return mine or _latest_beside(self.path)

    def _is_past_of(self, given: Game, chosen: Game) -> bool:
        """Say whether the given game was loaded from the file. Raises if it is another game."""
        if saves_of(chosen).get(self.path) in saves_of(given).values():
            return True
        if _is_same(given, chosen) or (not _was_played(given) and _kind(given) == _kind(chosen)):
            return False
        raise ValueError(
            f"{self.path.name} holds a different game from the one given. To resume it, write "
            "GameWidget(autosave=...) with no game; to keep both, choose another file."
        )

    def _would_be_lost(self, mine: Game, chosen: Game | None) -> bool:
        if chosen is mine or not _was_played(mine):
            return False
        was_replaced = self.path.exists() and not _holds(self.path, saves_of(mine).get(self.path))
        if self._is_saved() and not was_replaced:
            return False
        return chosen is None or not _is_same(mine, chosen)

    def _follow(self, game: Game, chosen: Game | None) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        if chosen and chosen is not game:
            saves_of(game).clear()
            saves_of(game).update(saves_of(chosen))
            restore(game, snapshot_of(chosen))
        self.game, self._saved = game, None
        self._unsubscribe = game.subscribe(self._soon.request)
        if self not in _savers:
            _savers.append(self)


def _beside(path: Path) -> Iterator[Path]:
    return (path.with_name(f"{path.stem}.kept-{number}{path.suffix}") for number in count(1))


def _latest_beside(path: Path) -> Game | None:
    for file in reversed(list(takewhile(Path.exists, _beside(path)))):
        with suppress(OSError, ValueError):
            return Game.load(file)
    return None


def _holds(file: Path, digest: bytes | None) -> bool:
    try:
        return save_files.digest(save_files.read(file)) == digest
    except OSError:
        return False


def _was_played(game: Game) -> bool:
    snapshot = snapshot_of(game)
    return bool(snapshot.now.previous or snapshot.undone)


def _is_same(one: Game, other: Game) -> bool:
    return Writer().document(snapshot_of(one)) == Writer().document(snapshot_of(other))


def _kind(game: Game) -> object:
    """Give what a cell that makes a game says about it, besides the seed."""
    *_, first = backwards(snapshot_of(game).now)
    return first.start.rules, first.board.shape, first.start.board


def autosave_for(game: Game | None, path: Path) -> Autosave:
    by_likelihood = sorted(_savers, key=lambda saver: saver.path != path)
    saver = next((saver for saver in by_likelihood if saver.owns(path)), None) or Autosave(path)
    saver.open(game)
    return saver


@atexit.register
def _flush_all() -> None:
    for saver in list(_savers):
        saver.flush()
