"""The game: a board, a score and a past, with no widget in sight."""

from __future__ import annotations

import copy
import os
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from ..reading.moves import DIRECTIONS, read_direction, read_moves
from ..values.arguments import require_function
from ..values.kinds import attributes_of, set_attributes
from . import save_files, save_format, scoreboard
from .arguments import read_rules, read_size
from .board import Board, BoardLike
from .lines import is_over
from .moves import Move, move_to
from .own_slide import SlideFunction
from .save_books import books_of, digest
from .spawns import fresh_seed, next_seed, read_seed
from .timeline import (
    Bookmark,
    Future,
    History,
    Snapshot,
    State,
    after_move,
    at_move,
    new_game,
    step_back,
    with_board,
)

if TYPE_CHECKING:
    from ..drawing.png import Bundle

SomeGame = TypeVar("SomeGame", bound="Game")


class Game:
    """A game of 2048. The same seed gives the same game, on every machine and in every release.

    A game keeps its whole past for `undo`, earlier games too. So in a long loop, make a new one for
    each round. A subclass keeps its class and its attributes in copies and pickles.

    Args:
        board: The opening position, as anything that `Board` takes. It sets the size, and gets
            no starting tiles.
        size: The length of a side, or (rows, columns).
        seed: A whole number from 0 to `2**64 - 1` that fixes the new tiles. Random by default.
        four_chance: How often a new tile is a 4. Gabriele Cirulli's original has 0.1.
        goal: The tile that wins. Play may go on after it.
        spawn: With `False`, a move adds no tile, so the game is a puzzle.
        slide: Your own function that slides a row to the left. The game uses it for every move.

    Raises:
        TypeError: An argument has the wrong type.
        ValueError: An argument has a wrong value. The message names it.

    Examples:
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
        self._set_up(Snapshot(new_game(None, rules, seed, given or shape), None, 0), slide)

    def _set_up(self, snapshot: Snapshot, slide: SlideFunction | None) -> None:
        self._now: State = snapshot.now
        self._undone: Future | None = snapshot.undone
        self._history = History(snapshot.now)
        self._best = snapshot.best
        self._just_made: State | None = None  # by a move, with no undo since
        self._bookmark: Bookmark | None = None
        self._slide = slide
        self._subscribers: tuple[list[Callable[[Game], object]], ...] = ()
        self._lock = threading.RLock()  # keys and autoplay may arrive on other threads

    @property
    def board(self) -> Board:
        """The board. Assigning one keeps the score, and can be undone."""
        return self._now.board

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
        return self._now.won

    @property
    def over(self) -> bool:
        """Whether no move changes the board."""
        now = self._now
        return is_over(now.cells, now.lines)

    @property
    def seed(self) -> int:
        """The number that fixes this game's new tiles."""
        return self._now.start.seed

    @property
    def history(self) -> History:
        """The moves that changed the board since this game began, oldest first.

        It reads like a list of `Move`s, and `game.history.to_pandas()` gives a table.
        """
        # It is kept, or `game.history[i]` in a loop would list all the moves for each `i`.
        history = self._history
        if history._state is not self._now:
            history = self._history = History(self._now)
        return history

    def move(self, direction: str) -> Move:
        """Slide, and add a tile if anything moved.

        Args:
            direction: `"left"`, `"right"`, `"up"` or `"down"`. Key names and arrows read as well.

        Returns:
            What happened. It counts as false if nothing changed.

        Raises:
            ValueError: That is not a direction, or your own `slide` gave no row.

        Examples:
            >>> game = Game([[2, 2, 0]], spawn=False)
            >>> game.move("left"), bool(game.move("left"))
            (<Move left: 4 points>, False)
        """
        if type(direction) is not str or direction not in DIRECTIONS:
            direction = read_direction(direction)
        with self._lock:
            now, slid = self._now, None
            if self._slide is not None:
                from .guarded_slide import slide_with  # only now does a game need the guard

                slid = slide_with(self._slide, now.cells, now.lines[direction])
            after = after_move(now, direction, slid)
            if after.moves == now.moves:
                return move_to(after)
            if after.score > self._best:  # first, so that no Interrupt leaves it below the score
                self._best = after.score
            self._now, self._undone = after, None
            self._just_made = after
        if self._subscribers:
            self._notify()
        return move_to(after)

    def play(self, moves: str | Iterable[str | Move], keys: str | None = None) -> Game:
        """Make several moves, and return the game.

        Args:
            moves: A text such as `"left up"` or `"LURD"`, or a list of directions or of `Move`s,
                such as another game's history.
            keys: `"lurd"` or `"wasd"`. It says what `d` means, where the other letters do not.

        Raises:
            ValueError: A move cannot be read or made. Then none of them is made.

        Examples:
            >>> Game([[2, 0], [0, 2]], spawn=False).play("ddw", keys="wasd").board
            Board([[0, 4], [0, 0]])
        """
        directions = read_moves(moves, keys)
        earlier = snapshot_of(self)
        try:
            for direction in directions:
                self.move(direction)
        except Exception:
            if self._now is not earlier.now:
                restore(self, earlier)
            raise
        return self

    def undo(self) -> bool:
        """Take back a move, an assigned board or a restart, and say whether there was one.

        The same move gets the same new tile when it is made again.

        Examples:
            >>> game = Game(seed=1).play("left")
            >>> game.undo(), game.undo()
            (True, False)
        """
        with self._lock:
            if self._now.previous is None:
                return False
            self._now, self._undone = step_back(self._now, self._undone)
            self._just_made = None
            self._bookmark = None
        self._notify()
        return True

    def redo(self) -> bool:
        """Make an undone change again, and say whether there was one.

        Examples:
            >>> game = Game(seed=1).play("left")
            >>> game.redo(), game.undo(), game.redo()
            (False, True, True)
        """
        with self._lock:
            if self._undone is None:
                return False
            self._now, self._undone = self._undone.state, self._undone.later
            self._bookmark = None
        self._notify()
        return True

    def restart(self, seed: int | None = None) -> None:
        """Begin a new game, or a puzzle again, with the same rules. `undo` takes that back.

        Args:
            seed: By default it follows from the last seed, so a seeded notebook stays repeatable.

        Examples:
            >>> game = Game(seed=1)
            >>> game.restart(seed=2)
            >>> game.board == Game(seed=2).board
            True
        """
        with self._lock:
            start = self._now.start
            rules, given = start.rules, start.board
            seed = next_seed(start.seed) if seed is None else read_seed(seed)
            # With no spawns, two fresh tiles would leave nothing to play: go back to the puzzle.
            opening = given if given and not rules.spawn else self.board.shape
            self._now, self._undone = new_game(self._now, rules, seed, opening), None
        self._notify()

    def copy(self: SomeGame) -> SomeGame:
        """Give an independent game with the same past and future, and no subscribers.

        Examples:
            >>> game = Game(seed=1)
            >>> len(game.copy().play("left").history), len(game.history)
            (1, 0)
        """
        twin = self._of(snapshot_of(self), self._slide)
        for name, value in self._added().items():
            is_container = isinstance(value, list | dict | set)
            set_attributes(twin, {name: copy.copy(value) if is_container else value})
        return twin

    def subscribe(self, fn: Callable[[Game], object]) -> Callable[[], None]:
        """Have a function called after each change.

        Args:
            fn: It is called as `fn(game)`.

        Returns:
            A function that ends this.

        Examples:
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

        Args:
            path: The file. One that is there already is replaced.

        Raises:
            OSError: The file cannot be written.
            ValueError: The game is too long to save.

        Examples:
            >>> import tempfile
            >>> with tempfile.TemporaryDirectory() as folder:
            ...     Game(seed=1).play("left up").save(f"{folder}/game.json")
            ...     Game.load(f"{folder}/game.json").history
            <2 moves: left, up>
        """
        file = save_files.read_path(path)
        content = save_format.Writer().encode(snapshot_of(self))
        save_files.write(file, content)
        books_of(self)[file] = digest(content)

    @classmethod
    def load(cls: type[SomeGame], path: str | os.PathLike[str]) -> SomeGame:
        """Open a game that `save` wrote, with its score, its history and the tiles to come.

        Args:
            path: The file.

        Raises:
            OSError: The file is missing, or cannot be read.
            ValueError: It holds no whole game. The message says why.
        """
        file = save_files.read_path(path)
        content = save_files.read(file)
        game = cls._of(save_format.decode(content, file.name), None)
        books_of(game)[file] = digest(content)
        return game

    @classmethod
    def _of(cls: type[SomeGame], snapshot: Snapshot, slide: SlideFunction | None) -> SomeGame:
        game = cls.__new__(cls)
        game._set_up(snapshot, slide)
        return game

    def _added(self) -> dict[str, Any]:
        """The attributes that a subclass or a cell has given to this game."""
        ours = vars(Game._of(snapshot_of(self), None))
        return {name: value for name, value in attributes_of(self).items() if name not in ours}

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

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        twin = memo[id(self)] = self.copy()
        set_attributes(twin, copy.deepcopy(self._added(), memo))
        return twin

    def __getstate__(self) -> tuple[Any, ...]:
        # Pickle would follow the chain of states by recursion.
        return save_format.Writer().document(snapshot_of(self)), self._slide, self._added()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        document, slide, *added = state  # the first release stored no added attributes
        self._set_up(save_format.replay(document), slide)
        set_attributes(self, dict(*added))

    def __repr__(self) -> str:
        return scoreboard.game_text(snapshot_of(self))

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from ..drawing.png import bundle

        with self._lock:
            text, snapshot = repr(self), snapshot_of(self)
        return bundle(text, scoreboard.game_picture(snapshot))


# What the rest of the package may do with a game, beyond its public names: read all of it at one
# moment, and set it to another moment.


def snapshot_of(game: Game) -> Snapshot:
    with game._lock:
        before_replay = None
        if game._bookmark and game._bookmark.shown is game._now:  # nothing else has changed it
            before_replay = game._bookmark.played
        return Snapshot(
            game._now,
            game._undone,
            game._best,
            just_moved=game._just_made is game._now,
            follows_the_rules=game._slide is None and type(game).move is Game.move,
            before_replay=before_replay,
        )


def restore(game: Game, snapshot: Snapshot) -> None:
    with game._lock:
        game._now, game._undone, game._best = snapshot.now, snapshot.undone, snapshot.best
        game._bookmark = None
    game._notify()


def go_to_move(game: Game, number: int, *, is_a_replay: bool = False) -> None:
    """Undo or redo, as one change, to the last position of this game that has so many moves."""
    with game._lock:
        before = snapshot_of(game)
        after = at_move(before, number)
        if after is before:
            return
        game._bookmark = None
        if is_a_replay and after.now is not before.as_played.now:
            game._bookmark = Bookmark(before.as_played, after.now)
        game._now, game._undone = after.now, after.undone
        game._just_made = None
    game._notify()
