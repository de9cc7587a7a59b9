"""A handout: the students' copies of some notebooks, and the files that go along."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..labs.lab import Lab, read_lab
from ..labs.lab_folder import LabFolder, read_folder
from ..labs.mentions import entries_in
from ..labs.notebooks import Notebook
from ..labs.student_copy import student_copy

PLAY = "play.ipynb"

NOT_NAMED = "the students' copy does not spell out its name"
SECRET = "only a solution or a hidden test names it"
WRITTEN = "your solution writes it. To send it, let the solution write under another name"
EXPORT = "it is an export of the lab, and may show the solutions. To send it, give it another name"
HOW_TO_SEND = (
    "To send a file, write its whole name where students see it. "
    'A name that code builds counts only in a subfolder, as in f"data/{name}.csv".'
)

SetUp = Callable[[Notebook], None]  # adds to a student's copy


@dataclass(frozen=True)
class Handout:
    files: dict[str, bytes]
    stayed: dict[str, str]  # the other names in the teacher's folder, each with its reason
    warnings: Sequence[str] = ()

    @property
    def first_notebook(self) -> str:
        """The notebook to open."""
        if PLAY in self.files:
            return PLAY
        return next(name for name in self.files if name.endswith(".ipynb"))

    def print_what_stayed(self) -> None:
        for name, reason in self.stayed.items():
            print(f"stayed   {name}: {reason}")
        if any(reason in (NOT_NAMED, SECRET) for reason in self.stayed.values()):
            print(HOW_TO_SEND)
        for warning in self.warnings:
            print(warning)


def lessons_folder() -> Path:
    """Find the lessons: inside the installed package, or in the checkout that it runs from."""
    package = Path(__file__).parents[2]
    if (package / "notebooks").is_dir():
        return package / "notebooks"
    return package.parent / "notebooks"


def notebooks_in(source: Path) -> list[Path]:
    """List the notebooks that a teacher means by a file or a folder."""
    if source.is_file():
        return [source]
    notebooks = sorted(source.glob("[!.]*.ipynb"))
    named = [file for file in notebooks if not file.name.startswith("Untitled")]
    if not named:
        raise ValueError(f"{source} is not a notebook, or a folder with notebooks in it")
    return named


def lessons_for_students(set_up: SetUp | None = None) -> Handout:
    """Make the handout of our own lessons, which need no other file."""
    labs = [read_lab(file) for file in notebooks_in(lessons_folder())]
    return Handout({lab.file.name: _as_file(lab, set_up) for lab in labs}, {})


def lessons_for_teachers() -> Handout:
    """Give the lessons with their solutions and outputs. The other notebooks have no outputs."""
    files = {file.name: file.read_bytes() for file in notebooks_in(lessons_folder())}
    for name in (PLAY, "dashboards.ipynb"):
        files[name] = _as_file(read_lab(lessons_folder() / name), None)
    return Handout(files, {})


def labs_for_students(source: Path, set_up: SetUp | None = None) -> Handout:
    """Make the handout of a teacher's notebook, or of a folder of them."""
    from ..marking.running.solution import files_written_by  # a player needs nothing of marking

    labs = [read_lab(file) for file in notebooks_in(source)]
    beside = read_folder(labs)
    written, warnings = files_written_by(labs, beside)
    files = {lab.file.name: _as_file(lab, set_up) for lab in labs}
    for name in sorted(beside.visible - written):
        files[name] = beside.stripped(name)
    for name in sorted(beside.also_hidden - written):
        warnings.append(f"Look at {name}. A hidden test reads it, and students get it too.")

    reasons = dict.fromkeys(beside.hidden | beside.of_solutions, SECRET)
    reasons |= dict.fromkeys(beside.exports, EXPORT)
    reasons |= dict.fromkeys(written, WRITTEN)
    return Handout(files, dict(_what_stays(beside, set(files), reasons, "")), warnings)


def _what_stays(
    beside: LabFolder, going: set[str], reasons: dict[str, str], inside: str
) -> Iterator[tuple[str, str]]:
    """Give each name that does not go, and why. A folder that stays whole is one name."""
    for entry in entries_in(beside.folder / inside):
        name = inside + entry.name
        if any(other.startswith(f"{name}/") for other in going | reasons.keys()):
            yield from _what_stays(beside, going, reasons, f"{name}/")
        elif name in going:
            continue
        elif name in reasons:
            yield name, reasons[name]
        elif name.endswith(".ipynb"):
            yield name, "it is not one of the notebooks to hand out"
        else:
            yield name, NOT_NAMED


def _as_file(lab: Lab, set_up: SetUp | None) -> bytes:
    """Write the students' copy as Jupyter would."""
    notebook = student_copy(lab)
    if set_up:
        set_up(notebook)
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].splitlines(keepends=True)
    text = json.dumps(notebook, indent=1, ensure_ascii=False)
    return f"{text}\n".encode()
