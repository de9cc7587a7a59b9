"""Run notebooks, and store their outputs for nbval and for GitHub."""

import argparse
import signal
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from joblib import cpu_count

from ...model import save_files
from ..terminal import allow_any_script
from .differences import boards_in
from .rules import HEADLINE, NO_SEED, Auditor, is_marked, is_python
from .running import CellFailed, CellRunner, Output, error_in, new_kernel, tidied

_NBFORMAT: Any = nbformat  # it has no type annotations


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
        with new_kernel(path.parent, cancelled) as runner:
            auditor = Auditor(cells, runner.client)
            changed = _run_all(cells, runner, auditor)
            lacks_a_seed = auditor.has_a_game_with_no_seed()
        if not changed:
            return Refreshed("unchanged")
        _write(path, notebook, content)
    except (OSError, ValueError, RuntimeError) as error:  # the last, if no kernel starts
        return Refreshed("FAILED", str(error))

    detail = f"{'cell' if len(changed) == 1 else 'cells'} {', '.join(map(str, changed))}"
    if lacks_a_seed and any(_shows_a_board(cells[number]) for number in changed):
        detail += f"\n{NO_SEED}"
    return Refreshed("refreshed", detail)


def _read(content: bytes) -> Any:
    try:
        return _NBFORMAT.reads(content.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError("it is cut off, damaged or not a notebook.") from None


def _run_all(cells: list[Any], runner: CellRunner, auditor: Auditor) -> list[int]:
    """Give each cell its new outputs, and list those that have changed. nbval counts from 0."""
    changed = []
    count = 0
    for number, cell in enumerate(cells):
        if is_marked(cell, "nbval-skip"):
            continue
        try:
            outputs = _run_cell(number, cell, runner, auditor)
        except CellFailed as failure:
            first_line, _, _ = cell.source.strip().partition("\n")
            raise ValueError(f"cell {number} ({first_line[:60]}) {failure}") from None

        is_blank = not cell.source.strip()
        had_run = cell.execution_count is not None or is_blank
        stored = tidied(cell.outputs)
        if had_run and is_marked(cell, "nbval-ignore-output"):  # it would change on every run
            outputs = stored
        if not had_run or _essence(outputs) != _essence(stored):
            changed.append(number)
        count += not is_blank
        _store(cell, outputs, None if is_blank else count)
    return changed


def _run_cell(number: int, cell: Any, runner: CellRunner, auditor: Auditor) -> list[Output]:
    outputs = runner.run(cell.source)
    if failures := auditor.failures(number):
        raise CellFailed("\n".join(["failed.", HEADLINE, *failures]))
    may_raise = is_marked(cell, "raises-exception") or is_marked(cell, "nbval-raises-exception")
    if (error := error_in(outputs)) and not may_raise:
        raise CellFailed(f"raised {error}")
    return outputs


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

    notebook.metadata.pop("widgets", None)  # no output shows those any more
    text = _NBFORMAT.writes(notebook) + "\n"
    if b"\r\n" in before:
        text = text.replace("\n", "\r\n")
    save_files.write(path.resolve(), text.encode(), require_untouched)


# The command.


def _notebooks_in(paths: list[Path]) -> list[Path]:
    """List each notebook once. Raises ValueError for a path that has none."""
    found: dict[Path, Path] = {}
    for path in paths:
        notebooks = [path] if path.is_file() else sorted(path.glob("[!.]*.ipynb"))
        if not notebooks:
            raise ValueError(f"{path} is not a notebook, or a folder with notebooks in it")
        found |= {notebook.resolve(): notebook for notebook in notebooks}
    return list(found.values())


def _report(path: Path, result: Refreshed) -> None:
    first_line, _, rest = result.detail.partition("\n")
    print(f"{result.word:9} {path}{': ' if first_line else ''}{first_line}", flush=True)
    if rest:
        print(textwrap.indent(rest, "    "), flush=True)


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    parser = argparse.ArgumentParser(
        prog="widget2048 refresh",
        description=__doc__,
        epilog="If a cell raises or a check fails, that file stays as it is, and the status is 1.",
    )
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a notebook or a folder"
    )
    options = parser.parse_args(arguments)
    try:
        notebooks = _notebooks_in(options.paths)
    except ValueError as error:
        parser.exit(1, f"widget2048 refresh: {error}\n")
    allow_any_script()

    cancelled = threading.Event()
    signals = signal.SIGINT, signal.SIGTERM
    usual = {number: signal.signal(number, lambda *_: cancelled.set()) for number in signals}
    has_failed = False
    try:
        with ThreadPoolExecutor(cpu_count()) as pool:
            results = pool.map(lambda path: refresh(path, cancelled), notebooks)
            for path, result in zip(notebooks, results, strict=True):
                _report(path, result)
                has_failed |= result.word == "FAILED"
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
    return int(has_failed or cancelled.is_set())
