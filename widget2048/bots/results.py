"""What `simulate` found."""

from __future__ import annotations

from collections.abc import Callable
from math import sqrt
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..model.game import Game
from ..values.arguments import whole_number
from ..values.optional import import_optional
from ..values.text import count
from .played import Played

if TYPE_CHECKING:
    from ..drawing.png import Bundle


class Results:
    """The games that `simulate` played. A cell shows how many of them reached each tile.

    Attributes:
        scores: A NumPy array with the final score of each game.
        max_tiles: The same for the largest tile.
        moves: The same for the number of moves.

    Examples:
        >>> from widget2048 import simulate
        >>> simulate("corner", games=100).scores.shape
        (100,)
    """

    def __init__(
        self, bot: str, asked: int, played: Played, new_game: Callable[[int], Game]
    ) -> None:
        self._bot = bot
        self._asked = asked
        self._played = played
        self._new_game = new_game
        # Copies, so that whoever sorts one does not change which game has which result.
        self.scores: NDArray[np.int64] = played.scores.copy()
        self.max_tiles: NDArray[np.int64] = played.max_tiles.copy()
        self.moves: NDArray[np.int64] = played.moves.copy()

    def game(self, i: int) -> Game:
        """Replay one of the games as an ordinary `Game`, with its seed and history.

        Args:
            i: The game's index in `scores`.

        Raises:
            ValueError: There is no such game.

        Examples:
            >>> from widget2048 import simulate
            >>> simulate("random", games=5).game(-1).over
            True
        """
        moves = self._played.moves
        i = whole_number(i, "The game's number", -len(moves), len(moves) - 1) % len(moves)
        game = self._new_game(i)
        for direction in self._played.directions_of(i):
            game.move(direction)
        return game

    def to_pandas(self) -> Any:
        """Give a pandas DataFrame with a row for each game: its `score`, `max_tile` and `moves`.

        Raises:
            ImportError: pandas is not installed.

        Examples:
            >>> from widget2048 import simulate
            >>> simulate("corner", games=100).to_pandas().shape
            (100, 3)
        """
        pandas = import_optional("pandas", "to_pandas()")
        played = self._played
        columns = {"score": played.scores, "max_tile": played.max_tiles, "moves": played.moves}
        return pandas.DataFrame(columns)

    def plot(self, ax: Any = None) -> Any:
        """Plot the share of games that reach each score.

        Args:
            ax: The matplotlib Axes to draw on. To compare bots, pass the one that a plot returned.

        Raises:
            ImportError: matplotlib is not installed.

        Examples:
            >>> from widget2048 import simulate
            >>> ax = simulate("random", games=100).plot()
            >>> simulate("corner", games=100).plot(ax) is ax
            True
        """
        if ax is None:
            pyplot = import_optional("matplotlib.pyplot", "plot()")
            ax = pyplot.subplots(figsize=(6, 3.2), layout="constrained")[1]
        # Unlike histograms, several of these curves stay apart in one plot.
        scores, counts = np.unique(np.maximum(self.scores, 1), return_counts=True)
        shares = 100 * np.cumsum(counts[::-1])[::-1] / len(self.scores)
        label = self._bot
        if len(self.scores) < self._asked:
            label += f" (interrupted after {count(len(self.scores), 'game')})"
        ax.step([*scores, scores[-1]], [*shares, 0], label=label)
        ax.set_xscale("log", base=2)
        ax.set(xlabel="score", ylabel="% of games that reach it")
        lowest, highest = ax.dataLim.intervalx  # of all the curves so far
        ax.set_xlim(lowest / 2, highest * 2)  # so that the axis always reaches two labelled scores
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.legend()
        return ax

    def _headline(self) -> list[str]:
        # Python's own ints, so that every platform rounds alike.
        games = len(self.scores)
        total = int(self.scores.sum())
        rows, columns = self._new_game(0).board.shape
        title = f"{self._bot}: {count(games, 'game')} on {rows} x {columns}"
        if games < self._asked:
            title += f" (interrupted; {self._asked} were asked for)"
        mean = f"mean score {total / games:.0f}"
        if games > 1:
            spread = games * sum(score * score for score in self.scores.tolist()) - total**2
            mean += f" ± {sqrt(spread / (games - 1)) / games:.0f} (standard error)"
        return [title, f"{mean}, mean moves {int(self.moves.sum()) / games:.0f}"]

    def _shares(self) -> dict[int, str]:
        """Give the share of games that reached each tile, from the largest that all reached."""
        shares = {}
        tile = int(self.max_tiles.min())
        while tile <= self.max_tiles.max():
            games = int((self.max_tiles >= tile).sum())
            shares[tile] = _percent(games / len(self.scores))
            tile *= 2
        return shares

    def __repr__(self) -> str:
        shares = (f"{share:>6} reached {tile}" for tile, share in self._shares().items())
        return "\n".join([*self._headline(), *shares])

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from ..drawing.png import bundle
        from ..drawing.sheet import Sheet, Tiles

        sheet, shares = Sheet(), self._shares()
        title, means = self._headline()
        sheet.write(title, face="bold")
        sheet.write(means)
        sheet.row(Tiles([list(shares)], "tile"))
        sheet.row(Tiles([list(shares.values())], "reached in"))
        return bundle(repr(self), sheet.picture())


def _percent(share: float) -> str:
    """Write a share. Rounding never turns a few games into none, or nearly all into all."""
    if share == 1:
        return "100%"
    if share > 0.999:
        return ">99.9%"
    if share < 0.001:
        return "<0.1%"
    return f"{share:.1%}"
