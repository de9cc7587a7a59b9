"""The `widget2048` command."""

import argparse
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from .. import __version__
from . import handouts
from .markup import has_markers, read_notebook

DEFAULT_FOLDER = "widget2048-notebooks"
DEFAULT_TEACHER_FOLDER = "widget2048-solutions"
_OWN_FLAGS = ("-h", "--help", "--no-launch", "--notebooks", "--solutions", "--version")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="widget2048",
        description="Copy the notebooks to a folder, and open JupyterLab on the game.",
        epilog="No file is ever overwritten. Other options, such as --port=9999, go to JupyterLab.",
    )
    where = f"default: {DEFAULT_FOLDER}, or {DEFAULT_TEACHER_FOLDER} with --solutions"
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help=where)
    parser.add_argument("--no-launch", action="store_true", help="only copy the notebooks")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--solutions", action="store_true", help="copy the teacher's lessons")
    own = "make students' copies of your own notebook, or of a folder of them"
    kinds.add_argument("--notebooks", type=Path, metavar="SOURCE", help=own)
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
        is_ours = argument.partition("=")[0] in _OWN_FLAGS or not (is_option or value_due)
        (ours if is_ours else theirs).append(argument)
        value_due = is_option and _takes_a_value(argument)
    return ours, theirs


def _files_for(folder: Path, notebooks: Path | None, solutions: bool) -> dict[str, str]:
    """Each file's name and text. Raises ValueError if they must not go to this folder."""
    own = handouts.own_folder()
    if solutions:  # but the play notebook always starts with no outputs
        lessons = {
            file.name: file.read_text(encoding="utf-8") for file in handouts.notebooks_in(own)
        }
        return lessons | handouts.student_files(own / handouts.PLAY)
    sources = [file.resolve() for file in handouts.notebooks_in(notebooks)] if notebooks else []
    for file in folder.glob("*.ipynb"):
        if file.resolve() in sources or _holds_solutions(file):
            raise ValueError(f"{file} holds solutions. Choose another folder for students' copies")
    return handouts.student_files(
        notebooks or own, handouts.add_install_cell if notebooks else None
    )


def _holds_solutions(file: Path) -> bool:
    with suppress(OSError, ValueError):
        return any(map(has_markers, read_notebook(file.read_bytes())["cells"]))
    return False


def _copy(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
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


def _launch(folder: Path, options: list[str], first: str) -> int:
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--LabApp.default_url=/lab/tree/{quote(first)}",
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
        files = _files_for(folder, options.notebooks, options.solutions)
    except (OSError, ValueError) as error:
        print(f"widget2048: {error}", file=sys.stderr)
        return 1
    try:
        _copy(folder, files)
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
    return _launch(folder, theirs, handouts.first_of(files))
