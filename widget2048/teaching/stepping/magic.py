"""`%%watch`. IPython reads the cell and shows its result or its error, as for any other cell."""

from types import TracebackType
from typing import Any

from ...guard.functions import PACKAGE_FOLDER
from .recording.cell import ReadCell, trace_cell
from .recording.recorder import LIMITS
from .showing.stepper import Stepper


def add_magic(shell: Any) -> None:
    """Teach an IPython shell `%%watch`."""
    from IPython.core.error import UsageError

    def watch_cell(line: str, cell: str) -> Any:
        """Run this cell once, and step through it and the functions that it calls."""
        if line.partition("#")[0].strip():
            raise UsageError("%%watch stands alone on its line. Put the code on the lines below.")
        outcome = shell.displayhook.exec_result  # IPython's record of how this cell goes
        number = outcome.execution_count if outcome else shell.execution_count
        try:
            return _watch(shell, _read(shell, cell, number))
        except (Exception, KeyboardInterrupt) as error:
            _drop_our_frames(error)
            if outcome is None:  # a program has called the magic, outside any cell
                raise error
            # If we raised the error, its traceback would begin with IPython's call of this magic.
            shell.showtraceback((type(error), error, error.__traceback__), tb_offset=0)
            outcome.error_in_exec = error
            return None

    shell.register_magic_function(watch_cell, "cell", "watch")


def _read(shell: Any, cell: str, number: int) -> ReadCell:
    # Keep the lines' numbers. IPython has dropped the `%%watch`, and drops blank lines after it.
    blank_lines = cell[: len(cell) - len(cell.lstrip())].count("\n")
    python = "\n" * (1 + blank_lines) + shell.transform_cell(cell)
    file = shell.compile.cache(python, number)
    tree = shell.transform_ast(shell.compile.ast_parse(python, file))
    return ReadCell(python, file, tree, shell.compile)


def _watch(shell: Any, cell: ReadCell) -> Any:
    """Run the cell, and show its stepper. Gives its result, or raises its error."""
    recorded, value = trace_cell(cell, shell.user_ns)
    Stepper(recorded)._ipython_display_()
    problem = recorded.problem
    if problem and isinstance(problem.error, Exception | SystemExit):
        raise problem.error
    if problem and problem.kind in ("endless", "sleep"):
        raise RuntimeError(
            f"The cell {problem.describe()}\n"
            f"%%watch stops a cell after {LIMITS.lines:,} lines or {LIMITS.seconds:g} seconds. "
            "If it needs more, run it without %%watch."
        )
    if problem:
        raise RuntimeError(f"The cell {problem.describe()}")
    if _hides_its_result(shell, cell.python):
        return None
    return value


def _hides_its_result(shell: Any, python: str) -> bool:
    """Ask IPython whether the code ends in a semicolon.

    It looks only at the last entry of its history, so the code stands there for a moment.
    """
    history = shell.history_manager.input_hist_parsed
    history.append(python)
    try:
        return bool(shell.displayhook.quiet())
    finally:
        history.pop()


def _drop_our_frames(error: BaseException) -> None:
    """Remove this package's frames from an error's traceback, and from those of its causes."""
    chain: list[BaseException] = []
    each: BaseException | None = error
    while each is not None and each not in chain:
        each.__traceback__ = _without_our_frames(each.__traceback__)
        chain.append(each)
        each = each.__cause__ or each.__context__


def _without_our_frames(entry: TracebackType | None) -> TracebackType | None:
    entries = []
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    kept = None
    for entry in reversed(entries):
        if not entry.tb_frame.f_code.co_filename.startswith(PACKAGE_FOLDER):
            kept = TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return kept
