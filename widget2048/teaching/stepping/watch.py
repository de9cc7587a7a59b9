"""`watch` and `%%watch`: record a run, and show it."""

from collections.abc import Callable
from types import TracebackType
from typing import Any

from ...guard.functions import PACKAGE_FOLDER
from ...guard.problems import Problem
from ...model.game import Game
from ...values.jupyter import ipython_shell
from .recording.cell import trace_cell
from .recording.recorder import trace
from .showing.stepper import Stepper


def watch(fn: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Stepper:
    """Run a function, and step through it line by line, forwards and back.

    It shows the lists with an arrow for each index, the cells that each line reads and writes, and
    the tree of calls. After an error or an endless loop, the steps up to there remain. To step
    through a whole cell, write `%%watch` as its first line.

    Args:
        fn: The function to run. Give its name, with no brackets after it.
        *arguments: What to call it with. It gets copies, so yours stay as they are.
        **keywords: More arguments for it, by name.

    Returns:
        A stepper, which a cell shows. Click it, and the arrow keys step. Its `close()` removes it.

    Raises:
        TypeError: `fn` is not a function.

    Examples:
        >>> def reverse(row):
        ...     backwards = row[::-1]
        ...     return backwards
        >>> watch(reverse, [2, 0, 4])
        reverse([2, 0, 4]) returned [4, 0, 2]
          row: [2, 0, 4]
          backwards: [4, 0, 2]
    """
    return Stepper(trace(fn, arguments, keywords, _parts_of))


def add_magic(shell: Any) -> None:
    """Teach an IPython shell `%%watch`."""

    def watch_cell(line: str, cell: str) -> Any:
        """Run this cell once, and step through it and the functions that it calls."""
        from IPython.core.error import UsageError

        __tracebackhide__ = True
        if line.partition("#")[0].strip():
            raise UsageError("%%watch stands alone on its line. Put the code on the lines below.")
        # The lines keep their numbers, although IPython drops blank ones at the start.
        blank_lines = cell[: len(cell) - len(cell.lstrip())].count("\n")
        python = "\n" * (1 + blank_lines) + shell.transform_cell(cell)
        file = shell.compile.cache(python, shell.execution_count)
        recorded, value = trace_cell(python, file, shell.user_ns, _parts_of)
        Stepper(recorded)._ipython_display_()
        if recorded.problem:
            raise _error_of(recorded.problem)
        return None if cell.rstrip().endswith(";") else value

    shell.register_magic_function(watch_cell, "cell", "watch")


def _error_of(problem: Problem) -> BaseException:
    """Give the cell's own error without our frames, or else one that says why we stopped it."""
    error = problem.error
    if not isinstance(error, Exception | SystemExit):
        return RuntimeError(f"The cell {problem.describe()}")
    entries = []
    entry = error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    kept = None
    for entry in reversed(entries):
        if not entry.tb_frame.f_code.co_filename.startswith(PACKAGE_FOLDER):
            kept = TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return error.with_traceback(kept)


def _parts_of(value: object) -> dict[str, Any]:
    return {"board": value.board} if isinstance(value, Game) else {}


if _shell := ipython_shell():
    add_magic(_shell)
