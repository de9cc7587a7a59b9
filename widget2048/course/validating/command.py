"""Run notebooks, and store their outputs for nbval and for GitHub."""

import argparse
import signal
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from joblib import cpu_count

from ..terminal import allow_any_script, as_typed
from .refresh import Refreshed, refresh


def _notebooks_in(paths: list[Path]) -> list[Path]:
    """List each notebook once. Raises ValueError for a path that has none."""
    found: dict[Path, Path] = {}
    for path in paths:
        notebooks = [path] if path.is_file() else sorted(path.glob("[!.]*.ipynb"))
        if not notebooks:
            raise ValueError(_words_on_no_notebook(path))
        found |= {notebook.resolve(): notebook for notebook in notebooks}
    return list(found.values())


def _words_on_no_notebook(path: Path) -> str:
    folders = {file.parent for file in path.rglob("[!.]*.ipynb")}
    visible = [x for x in folders if not any(p.startswith(".") for p in x.relative_to(path).parts)]
    if not visible:
        return f"{path} is not a notebook, or a folder with notebooks in it"
    command = as_typed(["widget2048", "refresh", *sorted(map(str, visible))])
    return f"{path} has notebooks only in its subfolders. Name those that you want:\n    {command}"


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
