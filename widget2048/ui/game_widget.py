"""GameWidget: its traits, and what a cell may call. game_presenter.py does the rest."""

import os
from functools import cached_property, partial
from typing import Any

import ipywidgets
import traitlets

from ..bots.choosers import Bot, chooser_for
from ..model.board import Board
from ..model.game import Game, snapshot_of
from ..model.save_files import read_path
from ..values.arguments import any_whole_number, one_of, true_or_false, whole_number
from ..values.text import brief
from .autosave import autosave_for
from .game_presenter import GamePresenter
from .live_box import LiveBox
from .observers import Observers
from .subscription import Subscription
from .traits import LiveTrait, Setting


def _a_game(game: object, name: str) -> Game:
    if not isinstance(game, Game):
        raise TypeError(
            f"GameWidget takes a Game, not {brief(game)}. "
            "For a board, write GameWidget(Game(board)), or widget.board = board."
        )
    return game


def _a_board(board: Any, name: str) -> Board:
    return Board(board)


def _not_an_option(name: str) -> TypeError:
    return TypeError(
        f"{name!r} is not an option of GameWidget, and has no default. Give it a game, as in "
        f"GameWidget(Game(board)), and then use widget.{name}."
    )


class GameWidget(LiveBox, ipywidgets.ValueWidget):  # type: ignore[misc]
    """A game to play in a notebook. Show it as a cell's last line, and click the board.

    It works with `observe`, `link`, `interact` and boxes, as any ipywidget does. Each argument but
    `autosave` is a trait that you can set later.

    Args:
        game: The game to show. By default it is a fresh one.
        width: From 100 to 2000 CSS pixels, and 600 by default. The board shrinks until all of it
            fits the page.
        animate: With `False` the tiles do not glide, as with the system's setting for less motion.
        autosave: A file to resume the game from, and to save it to as you play.
        controls: `"play"`, the default; `"replay"`, to go through the game's moves; or `"none"`,
            for the board alone, which still takes keys.
        disabled: With `True` the page's keys, swipes and buttons do nothing.
        explain: With `True` the rows and columns have their indexes, and the stages of the last
            move stand beside the board, as `explain` gives them.
        interval: The milliseconds between two moves of Autoplay or of a replay: 220 by default.
        **options: What any ipywidgets box takes, such as `layout`, `tooltip` and `tabbable`.

    Attributes:
        board: The game's board. You can set it.
        value: The same, under the name that `interact` looks for.
        score: As in the game, like `best`, `over` and `won`.
        last_move: The `Move` that led to this board, or `None`.
        move_number: How many moves have been made. Set it to undo or redo moves.
        total_moves: Those, and the moves of this game that can be redone.
        playing: Whether Autoplay or a replay runs. You can set it.

    Raises:
        TypeError: `game` is not a `Game`, or an option is unknown or has the wrong type.
        ValueError: An option is out of range, or the `autosave` file holds another game.

    Examples:
        >>> widget = GameWidget(Game([[2, 2], [0, 4]], spawn=False))
        >>> scores = []
        >>> widget.observe(lambda change: scores.append(change.new), "score")
        >>> widget.press("left", "w")
        >>> widget.board, scores
        (Board([[8, 0], [0, 0]]), [4, 12])
    """

    _presenter: GamePresenter
    _if_closed = "Make a new one: GameWidget(widget.game)."

    # The traits

    def _set_game(self, game: Game) -> None:
        if game is self.game:
            return
        if self._has_autosave:
            raise ValueError(
                "A widget with autosave keeps its game, since the one in the file would be lost. "
                "Write widget.game.restart() for a new game, or make a widget without autosave."
            )
        self._presenter.change_game(game)
        self._presenter.follow_the_game()

    def _set_board(self, board: Board) -> None:
        self.game.board = board

    def _set_playing(self, playing: bool) -> None:
        if not playing:
            self.stop()
        elif not self.playing:
            self._require_open()
            self._presenter.start()

    game = LiveTrait(
        lambda self: self._subscription.game, _set_game, _a_game, help="The game on show."
    )
    board = LiveTrait(lambda self: self.game.board, _set_board, _a_board, help="The game's board.")
    value = LiveTrait(lambda self: self.game.board, _set_board, _a_board, help="The game's board.")
    score = LiveTrait(lambda self: self.game.score, help="The game's score.")
    best = LiveTrait(lambda self: self.game.best, help="The highest score so far.")
    over = LiveTrait(lambda self: self.game.over, help="Whether no move changes the board.")
    won = LiveTrait(lambda self: self.game.won, help="Whether a tile has reached the goal.")
    last_move = LiveTrait(
        lambda self: snapshot_of(self.game).now.last_move, help="The move that led to the board."
    )
    total_moves = LiveTrait(
        lambda self: snapshot_of(self.game).total_moves, help="The moves, made and undone."
    )
    move_number = LiveTrait(
        lambda self: len(self.game.history),
        lambda self, number: self._presenter.mode.go_to(number),
        any_whole_number,
        help="The moves that are made.",
    )
    playing = LiveTrait(
        lambda self: self._open and self._presenter.autoplay.running,
        _set_playing,
        true_or_false,
        help="Whether Autoplay or a replay runs.",
    )

    width = Setting(600, partial(whole_number, lowest=100, highest=2000), "In CSS pixels.")
    animate = Setting(True, true_or_false, "Whether the tiles glide.")
    controls = Setting("play", partial(one_of, choices=("play", "replay", "none")), "Its buttons.")
    disabled = Setting(False, true_or_false, "Whether the page's keys and buttons do nothing.")
    explain = Setting(False, true_or_false, "Whether the indexes and the stages are shown.")
    interval = Setting(220, partial(whole_number, lowest=0, highest=3_600_000), "In milliseconds.")

    @traitlets.observe("width", "animate", "controls", "disabled", "explain")
    def _on_setting(self, change: traitlets.Bunch) -> None:
        if not self._open:
            return
        self._presenter.apply_settings()
        if change["name"] == "controls":
            self._presenter.leave_mode(change["old"])

    @cached_property
    def _observers(self) -> Observers:
        return Observers(self)  # traitlets may call `observe` before `__init__`

    def __init__(
        self,
        game: Game | None = None,
        *,
        width: int | None = None,
        animate: bool | None = None,
        autosave: str | os.PathLike[str] | None = None,
        controls: str | None = None,
        disabled: bool | None = None,
        explain: bool | None = None,
        interval: int | None = None,
        **options: Any,
    ) -> None:
        game = self._given_or_default(game)
        # This game only stands in while the options are checked. One with no seed would use up a
        # number of WIDGET2048_SEED.
        self._subscription = Subscription(game or Game(seed=0))
        settings = {
            "width": width,
            "animate": animate,
            "controls": controls,
            "disabled": disabled,
            "explain": explain,
            "interval": interval,
        }
        given = {name: value for name, value in settings.items() if value is not None}
        self._take_options(given | options)
        if game:
            game = type(self).game.accept(self, game)

        saver = None
        self._has_autosave = autosave is not None
        if autosave is not None:
            saver = autosave_for(game, read_path(autosave))
            game = saver.game
            self._if_still = "This picture is old. Run the cell to bring your saved game back."
        self._subscription.game = game or Game()
        super().__init__(GamePresenter(self, self._subscription, self._observers, saver))
        self._observers.note_values()
        self._presenter.open()

    def _given_or_default(self, game: object) -> Game | None:
        """Give the game that the caller or a subclass's `@default` has chosen, if either has."""
        if game is None:
            game = self.trait_defaults("game")
        if game is traitlets.Undefined:
            return None
        return _a_game(game, "game")

    def _take_options(self, options: dict[str, Any]) -> None:
        traits = self.traits()
        for name in options:
            if name not in traits or name == "children":
                raise TypeError(f"GameWidget has no option {name!r}. help(GameWidget) lists them.")
        for name, trait in traits.items():
            if not isinstance(trait, LiveTrait) or name == "game":
                continue
            if name in options or self.trait_defaults(name) is not traitlets.Undefined:
                raise _not_an_option(name)
        with self.hold_trait_notifications():  # so that a subclass's validator sees them all
            for name, value in options.items():
                setattr(self, name, value)

    # What a cell may call

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Have a function called when a trait changes, as on any widget.

        Args:
            handler: It is called as `handler(change)`, which has `change.old` and `change.new`.
            names: A trait's name, or a list of them. By default it is all of them.
            type: As in traitlets.
        """
        super().observe(handler, names, type)
        self._observers.add(names)
        if self._open:
            self._observers.note_values()
            self._presenter.follow_the_game()

    def press(self, *keys: str) -> None:
        """Press keys as a player would.

        Args:
            *keys: Such as `"left"`, `"ArrowLeft"`, `"a"`, `"u"` for undo, or `"enter"`.

        Raises:
            ValueError: A key means nothing in the game. Then none of them is pressed.

        Examples:
            >>> widget = GameWidget(Game(seed=1))
            >>> widget.press("left", "u")
            >>> widget.game.history
            <0 moves>
        """
        super().press(*keys)

    def autoplay(self, bot: Bot = "expectimax") -> None:
        """Let a bot play on while other cells run, until a key, `stop()` or the game's end.

        Args:
            bot: A bot's name or a function, as for `simulate`.

        Examples:
            >>> widget = GameWidget()
            >>> widget.autoplay("corner")
            >>> widget.stop()
        """
        self._require_open()
        self._presenter.start_bot(chooser_for(bot))

    def stop(self) -> None:
        """End Autoplay, or pause a replay."""
        self._presenter.stop()
