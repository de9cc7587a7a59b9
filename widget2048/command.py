"""The `widget2048` command."""

import argparse
import os
import shlex
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from . import handouts

DEFAULT_FOLDER = "widget2048-notebooks"
DEFAULT_TEACHER_FOLDER = "widget2048-solutions"
_OWN_FLAGS = ("-h", "--help", "--no-launch", "--solutions")
_JUPYTER_FLAGS = (
    "--no-browser",
    "--allow-root",
    "--debug",
    "--autoreload",
    "--collaborative",
    "-y",
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="widget2048",
        description="Copy the notebooks to a folder, and open JupyterLab on the game.",
        epilog="No file is ever overwritten. Other options, such as --port=9999, go to JupyterLab.",
    )
    where = f"default: {DEFAULT_FOLDER}, or {DEFAULT_TEACHER_FOLDER} with --solutions"
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help=where)
    parser.add_argument("--no-launch", action="store_true", help="only copy the notebooks")
    parser.add_argument("--solutions", action="store_true", help="copy the teacher's lessons")
    return parser


def _share_out(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Ours and Jupyter's. argparse alone would take the 9999 of `--port 9999` for the folder."""
    ours: list[str] = []
    theirs: list[str] = []
    value_due = False
    for argument in arguments:
        is_option = argument.startswith("-")
        is_ours = argument in _OWN_FLAGS or not (is_option or value_due)
        (ours if is_ours else theirs).append(argument)
        value_due = (
            is_option and "=" not in argument and argument not in _OWN_FLAGS + _JUPYTER_FLAGS
        )
    return ours, theirs


def _copy(folder: Path, solutions: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for source in handouts.sources():
        target, text = folder / source.name, handouts.handout(source, solutions)
        try:
            file = target.open("x", encoding="utf-8", newline="\n")
        except FileExistsError:
            print(f"kept   {target}")
            continue
        try:
            with file:
                file.write(text)
        except BaseException:
            target.unlink()  # or the next run would keep half a notebook
            raise
        print(f"copied {target}")


def _launch(folder: Path, options: list[str]) -> int:
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--LabApp.default_url=/lab/tree/{handouts.PLAY}",
    ]
    command += [f"--ServerApp.root_dir={folder.resolve()}", *options]
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(sys.executable, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for Jupyter to answer
    return subprocess.call(command)


def main(arguments: list[str] | None = None) -> int:
    ours, theirs = _share_out(sys.argv[1:] if arguments is None else arguments)
    parser = _parser()
    options = parser.parse_args(ours)
    if options.no_launch and theirs:
        parser.error(f"{theirs[0]} is no option of widget2048, and --no-launch starts no Jupyter")
    default = DEFAULT_TEACHER_FOLDER if options.solutions else DEFAULT_FOLDER
    folder = Path(options.folder or default).expanduser()
    try:
        _copy(folder, options.solutions)
    except OSError as error:
        print(f"widget2048: cannot write to {folder}: {error.strerror}", file=sys.stderr)
        return 1
    if options.no_launch:
        return 0
    if find_spec("jupyterlab") is None:
        print(
            "widget2048: the notebooks are ready, but JupyterLab is missing. Install it with\n"
            f"    {shlex.quote(sys.executable)} -m pip install jupyterlab matplotlib",
            file=sys.stderr,
        )
        return 1
    return _launch(folder, theirs)
