"""The game: a board, a score and a past, with no widget in sight."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import save_files, save_format
from .arguments import read_rules, read_size
from .board import Board, BoardLike, board_of
from .guard import require_function
from .move import Move
from .own_slide import SlideFunction, slide_with
from .sliding import DIRECTIONS, can_slide
from .spawning import fresh_seed, next_seed, read_seed
from .timeline import Future, History, State, Timeline, after_move, new_game, with_board
from .typed_moves import read_direction, read_moves
from .wording import count

if TYPE_CHECKING:
    from ..drawing.png import Bundle
    from ..drawing.shapes import Picture


class Game:
    """A game of 2048. The same seed gives the same game, on every machine and in every release.

    >>> game = Game(seed=1)
    >>> game.play("left up right")
    Score 4, best 4, 3 moves
    . . . 4
    . . 2 4
    . . . 2
    . . . .
    """

    def __init__(
        self,
        board: BoardLike | None = None,
        *,
        size: int | tuple[int, int] = 4,
        seed: int | None = None,
        four_chance: float = 0.5,
        goal: int = 2048,
        spawn: bool = True,
        slide: SlideFunction | None = None,
    ) -> None:
        rules, shape = read_rules(four_chance, goal, spawn), read_size(size)
        given = None if board is None else Board(board)
        if given is not None and shape not in ((4, 4), given.shape):
            raise ValueError(f"size={size} does not fit the board, whose shape is {given.shape}.")
        if slide is not None:
            require_function(slide, "slide")
        seed = fresh_seed() if seed is None else read_seed(seed)
        self._set_up(Timeline(new_game(None, rules, seed, given or shape), None, 0), slide)

    def _set_up(self, timeline: Timeline, slide: SlideFunction | None) -> None:
        self._now: State = timeline.now
        self._undone: Future = timeline.undone
        self._best = timeline.best
        self._slide = slide
        self._subscribers: tuple[list[Callable[[Game], object]], ...] = ()
        self._lock = threading.RLock()  # keys and autoplay may arrive on other threads
        self._last_saved: bytes | None = None  # a file with these bytes is this game's own past

    @property
    def board(self) -> Board:
        """The board. Assigning one keeps the score, and can be undone."""
        now = self._now
        return board_of(now.cells, now.setting.shape)

    @board.setter
    def board(self, board: BoardLike) -> None:
        new = Board(board)
        with self._lock:
            if new == self.board:
                return
            self._now, self._undone = with_board(self._now, new), None
        self._notify()

    @property
    def score(self) -> int:
        """The sum of the tiles that merges have made."""
        return self._now.score

    @property
    def best(self) -> int:
        """The highest score so far. Undo and restart keep it."""
        return self._best

    @property
    def won(self) -> bool:
        """Whether a tile has reached the goal."""
        now = self._now
        return max(now.cells) >= now.setting.rules.goal

    @property
    def over(self) -> bool:
        """Whether no move changes the board."""
        now = self._now
        if 0 in now.cells:
            return not any(now.cells)
        # On a full board, a pair that merges one way merges the opposite way too.
        cuts = now.setting.cuts
        return not (can_slide(now.cells, cuts["left"]) or can_slide(now.cells, cuts["up"]))

    @property
    def seed(self) -> int:
        """The number that fixes this game's new tiles."""
        return self._now.setting.seed

    @property
    def history(self) -> Sequence[Move]:
        """The moves that changed the board since this game began, oldest first."""
        return History(self._now)

    def move(self, direction: str) -> Move:
        """Slide, and add a tile if anything moved.

        >>> game = Game([[2, 2, 0]], spawn=False)
        >>> game.move("left"), bool(game.move("left"))
        (<Move left: 4 points>, False)
        """
        if type(direction) is not str or direction not in DIRECTIONS:
            direction = read_direction(direction)
        with self._lock:
            now, slid = self._now, None
            if self._slide is not None:
                slid = slide_with(self._slide, now.cells, now.setting.cuts[direction])
            move, after = after_move(now, direction, slid)
            if after is now:
                return move
            self._now, self._undone = after, None
            if after.score > self._best:
                self._best = after.score
        if self._subscribers:
            self._notify()
        return move

    def play(self, moves: str | Iterable[str], keys: str | None = None) -> Game:
        """Make several moves, or none if one of them fails, and return the game.

        >>> Game([[2, 0], [0, 2]], spawn=False).play("ddw", keys="wasd").board
        Board([[0, 4], [0, 0]])
        """
        directions = read_moves(moves, keys)
        earlier = self._timeline()
        try:
            for direction in directions:
                self.move(direction)
        except Exception:
            if self._now is not earlier.now:
                self._restore(earlier)
            raise
        return self

    def undo(self) -> bool:
        """Take back a move, an assigned board or a restart, and say whether there was one.

        >>> game = Game(seed=1).play("left")
        >>> game.undo(), game.undo()
        (True, False)
        """
        with self._lock:
            if self._now.previous is None:
                return False
            self._now, self._undone = self._now.previous, (self._now, self._undone)
        self._notify()
        return True

    def redo(self) -> bool:
        """Make an undone change again, and say whether there was one.

        >>> game = Game(seed=1).play("left")
        >>> game.redo(), game.undo(), game.redo()
        (False, True, True)
        """
        with self._lock:
            if self._undone is None:
                return False
            self._now, self._undone = self._undone
        self._notify()
        return True

    def restart(self, seed: int | None = None) -> None:
        """Begin a new game with the same rules. `undo` brings the old one back.

        >>> game = Game(seed=1)
        >>> game.restart(seed=2)
        >>> game.board == Game(seed=2).board
        True
        """
        with self._lock:
            old = self._now.setting
            seed = next_seed(old.seed) if seed is None else read_seed(seed)
            puzzle = None if old.rules.spawn else old.given  # two tiles would be no game
            self._now, self._undone = (
                new_game(self._now, old.rules, seed, puzzle or old.shape),
                None,
            )
        self._notify()

    def copy(self) -> Game:
        """An independent game with the same past and future, and no subscribers.

        >>> game = Game(seed=1)
        >>> len(game.copy().play("left").history), len(game.history)
        (1, 0)
        """
        return self._of(self._timeline(), self._slide)

    def subscribe(self, fn: Callable[[Game], object]) -> Callable[[], None]:
        """Call `fn(game)` after each change. Returns the function that ends this.

        >>> game = Game([[2, 2]], spawn=False)
        >>> unsubscribe = game.subscribe(lambda game: print(game.score))
        >>> move = game.move("left")
        4
        """
        require_function(fn, "A subscriber")
        entry = [fn]  # tells two subscriptions of one function apart

        def unsubscribe() -> None:
            with self._lock:
                self._subscribers = tuple(x for x in self._subscribers if x is not entry)

        with self._lock:
            self._subscribers += (entry,)
        return unsubscribe

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a JSON file, whole or not at all. A `slide` function is not stored.

        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     Game(seed=1).play("left up").save(f"{folder}/game.json")
        ...     Game.load(f"{folder}/game.json").history
        <2 moves: left, up>
        """
        content = save_format.Writer().encode(self._timeline())
        save_files.write(save_files.read_path(path), content)
        self._last_saved = content

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Open a game that `save` wrote."""
        file = save_files.read_path(path)
        content = save_files.read(file)
        game = cls._of(save_format.decode(content, file.name), None)
        game._last_saved = content
        return game

    @classmethod
    def _of(cls, timeline: Timeline, slide: SlideFunction | None) -> Game:
        game = cls.__new__(cls)
        game._set_up(timeline, slide)
        return game

    def _timeline(self) -> Timeline:
        with self._lock:
            return Timeline(self._now, self._undone, self._best)

    def _restore(self, timeline: Timeline) -> None:
        with self._lock:
            self._now, self._undone, self._best = timeline
        self._notify()

    def _notify(self) -> None:
        """Tell every subscriber, even if one of them raises."""
        first_error = None
        for (fn,) in self._subscribers:
            try:
                fn(self)
            except Exception as error:
                first_error = first_error or error
        if first_error:
            raise first_error

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __getstate__(self) -> tuple[dict[str, Any], SlideFunction | None]:
        # Pickle would follow the chain of states by recursion.
        return save_format.Writer().document(self._timeline()), self._slide

    def __setstate__(self, state: tuple[dict[str, Any], SlideFunction | None]) -> None:
        self._set_up(save_format.replay(state[0]), state[1])

    def __repr__(self) -> str:
        return f"{self._headline()}\n{self.board}"

    def _headline(self) -> str:
        ending = ", won" * self.won + ", game over" * self.over
        return f"Score {self.score}, best {self.best}, {count(self._now.moves, 'move')}{ending}"

    def _sheet(self, notes: Iterable[str] = ()) -> Picture:
        from ..drawing.sheet import BAD, Sheet, Tiles

        sheet = Sheet(332)
        for note in notes:
            sheet.write(note, BAD, size=13)
        sheet.boards([Tiles(self.board.to_list(), self._headline())], per_line=1)
        return sheet.picture()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from ..drawing.png import bundle

        still = self.copy()
        return bundle(repr(still), still._sheet())
