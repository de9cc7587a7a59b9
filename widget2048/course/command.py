"""The `widget2048` command."""

import argparse
import os
import signal
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from .. import __version__
from .handing_out import handouts
from .handing_out.written import hand_out
from .labs.colab import set_up_for_colab
from .labs.markup import has_markers
from .labs.notebooks import read_notebook
from .terminal import allow_any_script, as_typed

DEFAULT_FOLDER = "widget2048-notebooks"
DEFAULT_TEACHER_FOLDER = "widget2048-solutions"
# Each subcommand's module, which is imported only when it is asked for, and what it does.
SUBCOMMANDS = {
    "refresh": (".validating.command", "run notebooks, and store their outputs"),
    "grade": (".marking.command", "mark a class's submissions"),
    "lite": (".handing_out.site", "build a site on which the notebooks run in the browser"),
}
_OWN_FLAGS = ("-h", "--help", "--no-launch", "--notebooks", "--solutions", "--version")


def _parser() -> argparse.ArgumentParser:
    epilog = [
        "A changed file is kept. Other options, such as --port=9999, go to JupyterLab.",
        "",
        "subcommands, each with its own --help (write ./grade for a folder of such a name):",
        *(f"  widget2048 {name:9} {does}" for name, (_, does) in SUBCOMMANDS.items()),
    ]
    parser = argparse.ArgumentParser(
        prog="widget2048",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Copy the notebooks to a folder, and open JupyterLab on the game.",
        epilog="\n".join(epilog),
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
    """Part our arguments from Jupyter's. argparse would take the 9 of `--port 9` for the folder."""
    ours: list[str] = []
    theirs: list[str] = []
    value_due = False
    for argument in arguments:
        is_option = argument.startswith("-")
        is_ours = argument.partition("=")[0] in _OWN_FLAGS or not (is_option or value_due)
        if is_ours:
            ours.append(argument)
        else:
            theirs.append(argument)
        value_due = is_option and _takes_a_value(argument)
    return ours, theirs


def _choose_handout(folder: Path, notebooks: Path | None, solutions: bool) -> handouts.Handout:
    """Make what the options ask for. Raises ValueError if it must not go to this folder."""
    if solutions:
        return handouts.lessons_for_teachers()
    sources = []
    if notebooks:
        sources = [file.resolve() for file in handouts.notebooks_in(notebooks)]
    for file in folder.glob("*.ipynb"):
        if file.resolve() in sources or _holds_solutions(file):
            raise ValueError(f"{file} holds solutions. Choose another folder for students' copies")
    if notebooks:
        return handouts.labs_for_students(notebooks, set_up_for_colab)
    return handouts.lessons_for_students()


def _holds_solutions(file: Path) -> bool:
    """Say whether a notebook has a marker. One that cannot be read has none."""
    try:
        cells = read_notebook(file.read_bytes())["cells"]
    except (OSError, ValueError):
        return False
    return any(has_markers(cell["source"]) for cell in cells)


def _copy(folder: Path, notebooks: Path | None, solutions: bool) -> handouts.Handout:
    """Write the handout, and list what went and what stayed. Raises ValueError with the reason."""
    handout = _choose_handout(folder, notebooks, solutions)
    source = str(notebooks.resolve()) if notebooks else "lessons"
    try:
        for line in hand_out(handout.files, folder, source):
            print(line)
    except OSError as error:
        raise ValueError(f"cannot write to {folder}: {error.strerror}") from None
    handout.print_what_stayed()
    return handout


def _launch(folder: Path, options: list[str], first: str) -> int:
    """Start JupyterLab in the folder, on its first notebook."""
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


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    if arguments is None:
        arguments = sys.argv[1:]
    if arguments and arguments[0] in SUBCOMMANDS:
        module, _ = SUBCOMMANDS[arguments[0]]
        return int(import_module(module, __package__).main(arguments[1:]))
    ours, theirs = _share_out(arguments)
    parser = _parser()
    options = parser.parse_args(ours)
    if options.folder in SUBCOMMANDS:
        parser.error(f"write {options.folder} first, or ./{options.folder} for a folder")
    if options.no_launch and theirs:
        parser.error(f"widget2048 has no option {theirs[0]}, and --no-launch skips JupyterLab")
    default = DEFAULT_TEACHER_FOLDER if options.solutions else DEFAULT_FOLDER
    folder = Path(options.folder or default).expanduser()
    allow_any_script()
    try:
        handout = _copy(folder, options.notebooks, options.solutions)
    except (OSError, ValueError) as error:
        print(f"widget2048: {error}", file=sys.stderr)
        return 1
    if options.no_launch:
        return 0
    if find_spec("jupyterlab") is None:
        install = [sys.executable, "-m", "pip", "install", "jupyterlab", "matplotlib"]
        print(
            "widget2048: the notebooks are ready, but JupyterLab is missing. Install it with\n"
            f"    {as_typed(install)}",
            file=sys.stderr,
        )
        return 1
    return _launch(folder, theirs, handout.first_notebook)
