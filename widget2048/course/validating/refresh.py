"""Run one notebook, store its outputs, and say what nbval will refuse."""

import textwrap
import threading
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from ...model import save_files
from ...values.jupyter import WIDGET_VIEW
from .differences import boards_in, first_differences
from .rules import HEADLINE, NO_SEED, Auditor, is_marked, is_python
from .running import CellFailed, CellRunner, Output, error_in, new_kernel, text_of, tidied

_NBFORMAT: Any = nbformat  # it has no type annotations

IGNORED = "nbval-ignore-output", "pytest-validate-ignore-output"  # the second is nbval's older mark
MEANT_ERROR = 'It had that error stored. If that is meant, tag the cell "raises-exception".'
WAYS_OUT = """For each such cell, do one of these, and refresh again:
- Make its text steady: end a plot with plt.show(), sort a set, give a seed, or mend a warning.
- Tag it "nbval-ignore-output". In JupyterLab, that is under the cogs, in Common Tools.
- Have pytest replace the part that varies, with --nbval-sanitize-with FILE."""

Outputs = dict[int, list[Output]]  # for each cell that has run, by its number


class Refreshed(NamedTuple):
    word: str  # "refreshed", "unchanged", "skipped" or "FAILED"
    detail: str = ""


def refresh(path: Path, cancelled: threading.Event) -> Refreshed:
    """Run one notebook. Its file is replaced only if all went well, and an output has changed."""
    try:
        if cancelled.is_set():
            raise ValueError("it was interrupted before its first cell.")
        content = path.read_bytes()
        notebook = _read(content)
        if not is_python(notebook):
            return Refreshed("skipped", "it is not in Python")
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        for cell in cells:  # a program that writes notebooks may leave these out
            cell.setdefault("execution_count", None)
            cell.setdefault("outputs", [])
        outputs, lacks_a_seed = _run_all(cells, path.parent, cancelled)
        changed = _store_all(cells, outputs)
        if not changed:
            return Refreshed("unchanged")
        remarks = _what_nbval_will_refuse(cells, outputs, path.parent, cancelled)
        _write(path, notebook, content)
    except (OSError, ValueError, RuntimeError) as error:  # the last, if no kernel starts
        return Refreshed("FAILED", str(error))
    except Exception as error:  # no notebook may end the run of the others
        return Refreshed("FAILED", f"it is not as a notebook should be ({error!r}).")

    if lacks_a_seed and any(_shows_a_board(cells[number]) for number in changed):
        remarks.insert(0, NO_SEED)
    numbers = f"{'cell' if len(changed) == 1 else 'cells'} {', '.join(map(str, changed))}"
    return Refreshed("refreshed", "\n".join([numbers, *remarks]))


def _read(content: bytes) -> Any:
    try:
        return _NBFORMAT.reads(content.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError("it is cut off, damaged or not a notebook.") from None


def _name_of(number: int, cell: Any) -> str:
    """nbval counts the code cells from 0."""
    first_line, _, _ = cell.source.strip().partition("\n")
    return f"cell {number} ({first_line[:60]})"


def _run_all(cells: list[Any], folder: Path, cancelled: threading.Event) -> tuple[Outputs, bool]:
    """Run the cells in a new kernel. Gives their outputs, and whether a game had no seed."""
    outputs = {}
    with new_kernel(folder, cancelled) as runner:
        auditor = Auditor(cells, runner.client, runner.may_answer)
        for number, cell in enumerate(cells):
            if is_marked(cell, "nbval-skip"):
                continue
            try:
                outputs[number] = _run_cell(number, cell, runner, auditor)
            except CellFailed as failure:
                raise ValueError(f"{_name_of(number, cell)} {failure}") from None
        return outputs, auditor.has_a_game_with_no_seed()


def _run_cell(number: int, cell: Any, runner: CellRunner, auditor: Auditor) -> list[Output]:
    if not cell.source.strip():
        return []
    outputs = runner.run(cell.source)
    failures = auditor.failures(number)
    if failures:
        raise CellFailed("\n".join(["failed.", HEADLINE, *failures]))
    error = error_in(outputs)
    if error and not is_marked(cell, "raises-exception", "nbval-raises-exception"):
        kind, _, _ = error.partition(":")
        if error_in(cell.outputs).startswith(f"{kind}:"):
            error += f"\n{MEANT_ERROR}"
        raise CellFailed(f"raised {error}")
    return outputs


def _store_all(cells: list[Any], outputs: Outputs) -> list[int]:
    """Give each cell its new outputs, and list those that have changed."""
    changed = []
    count = 0
    for number, new in outputs.items():
        cell = cells[number]
        is_blank = not cell.source.strip()
        had_run = cell.execution_count is not None or is_blank
        stored = tidied(cell.outputs)
        if had_run and is_marked(cell, *IGNORED):  # it would change on every run
            new = stored
        if not had_run or _essence(new) != _essence(stored):
            changed.append(number)
        count += not is_blank
        _store(cell, new, None if is_blank else count)
    return changed


def _what_nbval_will_refuse(
    cells: list[Any], outputs: Outputs, folder: Path, cancelled: threading.Event
) -> list[str]:
    """Run the notebook again, and name each cell whose text is another this time."""
    try:
        again, _ = _run_all(cells, folder, cancelled)
    except ValueError as error:
        if cancelled.is_set():
            raise
        return [f"nbval will refuse it, since on a second run {error}"]
    remarks = []
    for number, cell in enumerate(cells):
        if number not in outputs or is_marked(cell, *IGNORED):
            continue
        first, second = text_of(outputs[number]), text_of(again[number])
        if first != second:
            remarks.append(f"nbval will refuse {_name_of(number, cell)}, which varies:")
            difference = first_differences(first, second, "first run", "second run", most=1)
            remarks.append(textwrap.indent(difference, "  "))
    if remarks:
        remarks.append(WAYS_OUT)
    return remarks


def _essence(outputs: list[Output]) -> list[Output]:
    """Leave out what depends on when and where the cell ran."""
    incidental = "execution_count", "metadata", "traceback"
    return [{key: each[key] for key in each if key not in incidental} for each in outputs]


def _store(cell: Any, outputs: list[Output], count: int | None) -> None:
    cell.execution_count = count
    cell.outputs = _NBFORMAT.from_dict(outputs)
    for output in cell.outputs:
        if output.output_type == "execute_result":
            output.execution_count = count


def _shows_a_board(cell: Any) -> bool:
    texts = [
        each.get("text") or each.get("data", {}).get("text/plain", "") for each in cell.outputs
    ]
    return any(map(boards_in, texts))


def _write(path: Path, notebook: Any, before: bytes) -> None:
    def require_untouched() -> None:
        if path.read_bytes() != before:
            raise ValueError("it was saved by someone else while it ran.")

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    if not any(WIDGET_VIEW in output.get("data", {}) for output in outputs):
        notebook.metadata.pop("widgets", None)  # only a skipped cell may still show a widget
    text = _NBFORMAT.writes(notebook) + "\n"
    if b"\r\n" in before:
        text = text.replace("\n", "\r\n")
    save_files.write(path.resolve(), text.encode(), require_untouched)
