"""`heuristic_bot`: a student says how good boards are, and the bot makes the best move."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..guard.functions import name_of
from ..guard.problems import Problem
from ..guard.pulse import Call
from ..model.board import Board, BoardLike, cells_of
from ..model.lines import lines_of, slide_cells
from ..reading.moves import DIRECTIONS
from ..values.kinds import is_list, is_number
from ..values.text import brief, count
from . import packed
from .guarded import bot_error, words_on
from .judgement import CORNER_ORDER
from .packed import Array, Boards

_NUMBERS = np.array([DIRECTIONS.index(direction) for direction in CORNER_ORDER], dtype=np.uint8)


def heuristic_bot(worth: Callable[[Any], Any]) -> "HeuristicBot":
    """Make a bot that plays the move whose board is worth most.

    `simulate` plays all the games of such a bot in step, with one call of `worth` for each move.
    That is far quicker than a bot that looks at one board at a time.

    Args:
        worth: A function from a stack of boards to a number for each of them. The stack is an
            `int64` array of shape (n, rows, columns), and is the function's to change. Each board
            is one after a legal slide, before its new tile. Of moves that are worth the same, the
            bot makes the first of left, down, right, up.

    Returns:
        A bot: a function from a `Board` to a direction.

    Raises:
        TypeError: `worth` is not a function.

    Examples:
        >>> def room(boards):
        ...     return (boards == 0).sum(axis=(1, 2))
        >>> bot = heuristic_bot(room)
        >>> bot(Board([[2, 4], [2, 8]]))
        'down'
    """
    if not callable(worth):
        raise TypeError(
            f"heuristic_bot needs a function, not {brief(worth)}. "
            "Give its name with no brackets after it, as in heuristic_bot(room)."
        )
    if isinstance(worth, HeuristicBot):
        raise TypeError(f"{worth!r} is a bot already. Give it to simulate as it is.")
    return HeuristicBot(worth)


class HeuristicBot:
    """Called with a board, it gives a direction."""

    def __init__(self, worth: Callable[[Any], Any]) -> None:
        self.worth = worth
        self.__name__ = name_of(worth)
        self.__wrapped__ = worth  # so the guard finds the student's code in here

    def __repr__(self) -> str:
        return f"heuristic_bot({self.__name__})"

    def __call__(self, board: BoardLike) -> str:
        judge = Judge(self, lambda boards: (self.worth(boards), None))
        return judge.best_move(Board(board))


class Judge:
    """Chooses for many boards at once. `call` calls the bot's function, perhaps within limits."""

    def __init__(self, bot: HeuristicBot, call: Call) -> None:
        self._bot = bot
        self._call = call

    def best_move(self, board: Board) -> str:
        if not board.legal_moves:
            raise ValueError(f"No move changes this board, so its game is over:\n{board}")
        (number,) = self.best_moves([board])
        return DIRECTIONS[int(number)]

    def best_moves(self, boards: list[Board]) -> Array:
        """Give an index into DIRECTIONS for each board. They have one shape, and none is over."""
        shape = boards[0].shape
        lines = lines_of(shape)
        slides = [slide_cells(cells_of(x), lines[way]) for way in CORNER_ORDER for x in boards]
        is_legal = np.array([moved for _, _, moved in slides]).reshape(4, -1)
        slid = [cells for cells, _, moved in slides if moved]
        return self._best(is_legal, lambda: np.array(slid, np.int64).reshape(-1, *shape))

    def best_packed_moves(self, boards: Boards) -> Array:
        """Do the same for packed boards."""
        slid = packed.slides(boards)
        is_legal = slid != boards
        return self._best(is_legal, lambda: packed.tiles_of(slid[is_legal]))

    def _best(self, is_legal: Array, new_stack: Callable[[], Array]) -> Array:
        """`is_legal` has a row for each direction, and the stack has a board for each True."""
        worths = self._worths(new_stack)
        table = np.full(is_legal.shape, worths.min(), worths.dtype)
        table[is_legal] = worths
        is_best = (table == table.max(axis=0)) & is_legal
        first_best: Array = is_best.argmax(axis=0)
        return _NUMBERS.take(first_best)

    def _worths(self, new_stack: Callable[[], Array]) -> Array:
        """Give a number for each board. Raises BotError for anything else."""
        stack = new_stack()
        shape = stack.shape
        result, problem = self._call(stack)
        if problem:
            what = f"{words_on(problem)}\n{_on_the_stack(shape)}{_for_one_board(problem)}"
            raise bot_error(self._bot, what) from problem.cause
        worths = _as_numbers(result)
        if worths is None or worths.shape != shape[:1]:
            what = f"{_what_it_returned(result, worths, shape)}\n{_on_the_stack(shape)}"
            raise bot_error(self._bot, what)
        is_nan = worths != worths
        if is_nan.any():
            board = Board(new_stack()[is_nan.argmax()])  # it may have changed the first stack
            raise bot_error(self._bot, f"gave NaN, which is not a number, for:\n{board}\n{_ON_NAN}")
        return worths


def _as_numbers(result: Any) -> Array | None:
    try:
        array = np.asarray(result)
    except ValueError:  # lists of different lengths
        return None
    are_pythons = array.dtype.kind == "O" and all(map(is_number, array.flat))
    return array if array.dtype.kind in "biuf" or are_pythons else None


# The words for a beginner's mistakes.


_ON_NAN = (
    "NaN comes of 0 / 0, inf - inf and 0 * inf. An empty cell is 0, and np.log2(0) is -inf, so "
    "write np.log2(np.maximum(boards, 1))."
)


def _on_the_stack(shape: tuple[int, ...]) -> str:
    return (
        f"It got a stack of {count(shape[0], 'board')}, as an array of shape {shape}, "
        f"and must return a number for each: an array of shape {shape[:1]}."
    )


def _for_one_board(problem: Problem) -> str:
    """Give advice for the errors that code for a single board meets."""
    if "truth value" in problem.message:
        return (
            " Is it written for a single board? In place of `if`, write np.where(mask, this, that)."
            " Put each comparison in brackets, as in (a == b) & (a > 0)."
        )
    wants_one_number = "scalar" in problem.message
    if not wants_one_number and not isinstance(problem.error, AttributeError | IndexError):
        return ""
    return (
        " Is it written for a single board? In a stack, boards[:, 0, 0] is every board's corner, "
        "and (boards == 0).sum(axis=(1, 2)) counts each one's empty cells."
    )


def _what_it_returned(result: Any, worths: Array | None, shape: tuple[int, ...]) -> str:
    if result is None:
        return "returned nothing. Does it end with a return?"
    if isinstance(result, tuple):
        return f"returned a tuple of {len(result)} things. Add them up, each times a weight."
    if worths is None:
        return f"returned {brief(result)}, and not numbers."
    if not is_list(result):
        return (
            f"returned one number, {brief(result)}, for the whole stack. "
            "Give sum, max or count_nonzero axis=(1, 2), to get one for each board."
        )
    returned = f"returned an array of shape {worths.shape}."
    if worths.shape[0] == shape[0]:
        return f"{returned} Give sum or max both of a board's axes, axis=(1, 2), and no keepdims."
    return f"{returned} Axis 0 chooses the board, so boards[0] is a whole board, and not a row."
