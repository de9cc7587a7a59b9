"""Keeps a file in step with a game, and loses neither.

A file is *ours* while it holds just what our game last read there or wrote there.

1. A save goes to the first of game.json, game.kept-1.json, game.kept-2.json ... that is ours or
   is missing. So it never replaces anything else.
2. When the cell runs, game.json decides. Another game in it is taken up, and if it was deleted, a
   fresh one starts. In every other case, the game in memory goes on.
3. A played game that does not go on is first kept beside game.json.
4. A replay only looks. The file holds the position where play stopped, and play goes on there.
   If a cell moves on from what a replay shows, rule 3 keeps the moves that this drops.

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
from ..model.game import Game, restore, snapshot_of
from ..model.save_books import books_of, digest
from ..model.save_format import TooLong, Writer
from ..model.timeline import Snapshot, backwards, last_state
from .link.timers import WhenQuiet, has_threads

# A save waits for a pause in the keys. Without a thread it holds up the next key, so it waits
# for a longer one.
PAUSE_SECONDS = 0.1
LONGEST_SECONDS = 1.0
if not has_threads():
    PAUSE_SECONDS = 0.7
    LONGEST_SECONDS = 30.0

Listener = Callable[[bool], object]  # hears whether another widget has joined

_savers: list["Autosave"] = []


class _NotOurs(Exception):
    """A file holds something that our game did not put there."""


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
        self._before_replay: Snapshot | None = None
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
                self._save_as_played()
        if self.note != earlier:
            for listener in list(self._listeners):
                listener(False)

    def _save_as_played(self) -> None:
        snapshot = _as_played(self.game)
        backup = None
        dropped = self._dropped_after_a_replay(snapshot)
        if dropped:
            unused = (file for file in _beside(self.path) if not file.exists())
            backup = self._save(dropped, unused)
            if not backup:
                return
        self._before_replay = snapshot_of(self.game).before_replay

        file = self._save(snapshot, chain([self.path], _beside(self.path)))
        if file == self.path:
            self.note = self._unreadable = ""
        elif file:
            why = self._unreadable or f"another kernel or program changed {self.path.name}."
            self.note = f"This game is saved in {file.name}, because {why}"
        self._tell_of(backup)

    def _tell_of(self, backup: Path | None) -> None:
        if backup and not self.note:
            self.note = f"The game that was here before is kept in {backup.name}."

    def _follow_the_folder(self) -> None:
        """Find the file again if the kernel's folder was renamed, and the file went along."""
        with suppress(OSError):
            if not self.path.parent.exists():
                self.follow_to(Path.cwd() / self._from_kernel)

    def _is_saved(self) -> bool:
        snapshot = _as_played(self.game)
        saved = self._saved
        return saved is not None and saved.now is snapshot.now and saved.undone is snapshot.undone

    def _save(self, snapshot: Snapshot, files: Iterable[Path]) -> Path | None:
        """Save to the first of these files that may be replaced, and give it. Else set the note."""
        try:
            content = self._writer.encode(snapshot)
            for file in files:
                with suppress(_NotOurs):
                    self._require_ours_or_missing(file)
                    save_files.write(file, content, partial(self._require_ours_or_missing, file))
                    books_of(self.game)[file] = digest(content)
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
        if file.exists() and not self._is_ours(file, self.game):
            raise _NotOurs

    def follow_to(self, path: Path) -> bool:
        """Take a new path if our file has moved there, as with its folder. Say whether it has."""
        with self._lock:
            digests = books_of(self.game)
            if self.path.exists() or not _holds(path, digests.get(self.path)):
                return False
            digests[path] = digests[self.path]
            self.path = path
            return True

    # Rules 2 and 3

    def open(self, from_cell: Game | None) -> None:
        """Go on with the right game, now that the cell has run. It may have made a Game itself."""
        with self._lock:
            in_memory = self.game if self._unsubscribe else None
            resumed = self._game_to_resume(in_memory)
            if resumed and from_cell and from_cell is not in_memory:
                resumed = self._newer_of(resumed, from_cell)

            backup = None
            if in_memory and self._would_be_lost(in_memory, resumed):
                backup = self._save(_as_played(in_memory), _beside(self.path))
                if not backup:
                    return  # it has nowhere else to be, so it goes on

            self._follow(_game_to_show(from_cell, resumed), resumed)
            self.flush()
            self._tell_of(backup)

    def _game_to_resume(self, in_memory: Game | None) -> Game | None:
        """Give the game whose moves go on, or None for a fresh start."""
        self._unreadable = ""
        if in_memory and self._is_ours(self.path, in_memory):
            self.flush()
            return in_memory
        try:
            return Game.load(self.path)
        except FileNotFoundError:
            was_deleted = self._has_saved and self.path.parent.exists()
            if was_deleted:
                return None
            return in_memory
        except OSError as error:
            self._unreadable = f"{self.path.name} cannot be read: {error.strerror}."
        except ValueError as error:
            self._unreadable = str(error)
        return in_memory or _latest_beside(self.path)

    def _newer_of(self, resumed: Game, from_cell: Game) -> Game:
        """Choose between the file's game and the cell's. Raises ValueError if they clash."""
        in_the_file = books_of(resumed).get(self.path)
        was_loaded_from_the_file = in_the_file in books_of(from_cell).values()
        if in_the_file and was_loaded_from_the_file:
            books_of(from_cell)[self.path] = in_the_file
            return from_cell
        is_its_start = not _was_played(from_cell) and _set_up_of(from_cell) == _set_up_of(resumed)
        if is_its_start or _is_same(from_cell, resumed):
            return resumed
        raise ValueError(
            f"{self.path.name} holds a different game from the one given. To resume it, write "
            "GameWidget(autosave=...) with no game; to keep both, choose another file."
        )

    def _would_be_lost(self, in_memory: Game, resumed: Game | None) -> bool:
        if resumed is in_memory or not _was_played(in_memory):
            return False
        was_replaced = self.path.exists() and not self._is_ours(self.path, in_memory)
        if self._is_saved() and not was_replaced:
            return False
        return resumed is None or not _is_same(in_memory, resumed)

    def _is_ours(self, file: Path, game: Game) -> bool:
        return _holds(file, books_of(game).get(file))

    def _follow(self, game: Game, resumed: Game | None) -> None:
        """Save this game from now on. It first takes over the moves of the resumed one."""
        if self._unsubscribe:
            self._unsubscribe()
        if resumed and resumed is not game:
            books_of(game).clear()
            books_of(game).update(books_of(resumed))
            restore(game, _as_played(resumed))
        self.game = game
        self._saved = None
        self._before_replay = None
        self._unsubscribe = game.subscribe(self._on_change)
        if self not in _savers:
            _savers.append(self)
        return_to_play(game)

    # Rule 4

    def _on_change(self, game: Game) -> None:
        snapshot = snapshot_of(game)
        earlier = self._before_replay or snapshot.before_replay
        if earlier and earlier.now is snapshot.now:  # it is back
            earlier = None
        self._before_replay = earlier
        self._soon.request()

    def _dropped_after_a_replay(self, snapshot: Snapshot) -> Snapshot | None:
        """Give the game as it was before a replay, if its position is no longer among the moves."""
        earlier = self._before_replay
        if earlier is None or earlier.now in backwards(last_state(snapshot)):
            return None
        return earlier


def is_lent_to_a_replay(game: Game) -> bool:
    """Say whether a game is autosaved, and a replay has moved it from where play stopped."""
    return any(saver.game is game for saver in _savers) and bool(snapshot_of(game).before_replay)


def return_to_play(game: Game) -> None:
    """Put an autosaved game back where play stopped."""
    if is_lent_to_a_replay(game):
        restore(game, _as_played(game))


def _as_played(game: Game) -> Snapshot:
    return snapshot_of(game).as_played


def _game_to_show(from_cell: Game | None, resumed: Game | None) -> Game:
    """Choose the Game object. A student's own `slide` lasts only while the cell gives it."""
    if from_cell:
        return from_cell
    if resumed and snapshot_of(resumed).follows_the_rules:
        return resumed
    return Game()


def _beside(path: Path) -> Iterator[Path]:
    return (path.with_name(f"{path.stem}.kept-{number}{path.suffix}") for number in count(1))


def _latest_beside(path: Path) -> Game | None:
    for file in reversed(list(takewhile(Path.exists, _beside(path)))):
        with suppress(OSError, ValueError):
            return Game.load(file)
    return None


def _holds(file: Path, known: bytes | None) -> bool:
    try:
        return digest(save_files.read(file)) == known
    except OSError:
        return False


def _was_played(game: Game) -> bool:
    snapshot = snapshot_of(game)
    return bool(snapshot.now.previous or snapshot.undone)


def _is_same(one: Game, other: Game) -> bool:
    return Writer().document(_as_played(one)) == Writer().document(_as_played(other))


def _set_up_of(game: Game) -> object:
    """Give what a cell that makes a game says about it, besides the seed."""
    *_, first = backwards(snapshot_of(game).now)
    return first.start.rules, first.board.shape, first.start.board


def autosave_for(game: Game | None, path: Path) -> Autosave:
    saver = _saver_of(path)
    saver.open(game)
    return saver


def _saver_of(path: Path) -> Autosave:
    for saver in _savers:
        if saver.path == path:
            return saver
    for saver in _savers:
        if saver.follow_to(path):
            return saver
    return Autosave(path)


@atexit.register
def _flush_all() -> None:
    for saver in list(_savers):
        saver.flush()
