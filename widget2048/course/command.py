"""The `widget2048` command."""

import argparse
import os
import shlex
import signal
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from .. import __version__
from . import handouts

DEFAULT_FOLDER = "widget2048-notebooks"
DEFAULT_TEACHER_FOLDER = "widget2048-solutions"
_OWN_FLAGS = ("-h", "--help", "--no-launch", "--solutions", "--version")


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
    parser.add_argument("--version", action="version", version=f"widget2048 {__version__}")
    return parser


def _takes_a_value(option: str) -> bool:
    """Whether the next argument belongs to this option of JupyterLab's. Only Lab itself knows."""
    if "=" in option or option in _OWN_FLAGS:
        return False
    if find_spec("jupyterlab") is None:
        return True
    return option.lstrip("-") not in import_module("jupyterlab.labapp").LabApp.flags


def _share_out(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Ours and Jupyter's. argparse alone would take the 9999 of `--port 9999` for the folder."""
    ours: list[str] = []
    theirs: list[str] = []
    value_due = False
    for argument in arguments:
        is_option = argument.startswith("-")
        is_ours = argument in _OWN_FLAGS or not (is_option or value_due)
        (ours if is_ours else theirs).append(argument)
        value_due = is_option and _takes_a_value(argument)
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


def _as_typed(command: list[str]) -> str:
    return subprocess.list2cmdline(command) if sys.platform == "win32" else shlex.join(command)


def main(arguments: list[str] | None = None) -> int:
    ours, theirs = _share_out(sys.argv[1:] if arguments is None else arguments)
    parser = _parser()
    options = parser.parse_args(ours)
    if options.no_launch and theirs:
        parser.error(f"widget2048 has no option {theirs[0]}, and --no-launch skips JupyterLab")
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
        install = [sys.executable, "-m", "pip", "install", "jupyterlab", "matplotlib"]
        print(
            "widget2048: the notebooks are ready, but JupyterLab is missing. Install it with\n"
            f"    {_as_typed(install)}",
            file=sys.stderr,
        )
        return 1
    return _launch(folder, theirs)
