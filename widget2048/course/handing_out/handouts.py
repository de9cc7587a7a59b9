"""Notebooks as they are handed out: with no solution or hidden test anywhere in their bytes."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from ..lab import Lab, LabCell, read_lab
from ..lab_folder import LabFolder, read_folder
from ..mentions import entries_in
from ..notebooks import Cell, Notebook

PLAY = "play.ipynb"
# Any other metadata may hold anything: widgets' state, an editor's history, a copy of an output.
NOTEBOOK_METADATA = "kernelspec", "language_info"
CELL_METADATA = "nbgrader", "tags", "deletable", "editable", "jupyter", "slideshow"

SetUp = Callable[[Notebook], None]  # adds to a student's copy


@dataclass(frozen=True)
class Handout:
    files: dict[str, bytes]
    stayed: dict[str, str]  # the other names in the teacher's folder, each with its reason
    also_hidden: Sequence[str] = ()  # these go, though a hidden test names them too

    @property
    def first_notebook(self) -> str:
        """The notebook to open."""
        if PLAY in self.files:
            return PLAY
        return next(name for name in self.files if name.endswith(".ipynb"))

    def print_what_stayed(self) -> None:
        for name, reason in self.stayed.items():
            print(f"stayed   {name}: {reason}")
        for name in self.also_hidden:
            print(f"Look at {name}. A hidden test reads it, and students get it too.")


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
    labs = [read_lab(file) for file in notebooks_in(source)]
    beside = read_folder(labs)
    files = {lab.file.name: _as_file(lab, set_up) for lab in labs}
    for name in sorted(beside.visible):
        files[name] = beside.stripped(name)
    return Handout(files, dict(_what_stays(beside, set(files), "")), sorted(beside.also_hidden))


def _what_stays(beside: LabFolder, going: set[str], inside: str) -> Iterator[tuple[str, str]]:
    """Give each name that does not go, and why. A folder that stays whole is one name."""
    secret = beside.hidden | beside.of_solutions
    for entry in entries_in(beside.folder / inside):
        name = inside + entry.name
        if any(other.startswith(f"{name}/") for other in going | secret):
            yield from _what_stays(beside, going, f"{name}/")
        elif name in secret:
            yield name, "only a solution or a hidden test names it"
        elif name in going:
            continue
        elif name.endswith(".ipynb"):
            yield name, "it is not one of the notebooks to hand out"
        else:
            yield name, "the students' copy does not name it"


def _as_file(lab: Lab, set_up: SetUp | None) -> bytes:
    """Write the students' copy as Jupyter would."""
    notebook = student_copy(lab)
    if set_up:
        set_up(notebook)
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].splitlines(keepends=True)
    text = json.dumps(notebook, indent=1, ensure_ascii=False)
    return f"{text}\n".encode()


def student_copy(lab: Lab) -> Notebook:
    """Make a notebook that has only what students may see."""
    copy = _only(lab.notebook, "nbformat", "nbformat_minor")
    copy["metadata"] = _only(lab.notebook.get("metadata", {}), *NOTEBOOK_METADATA)
    copy["cells"] = [_student_cell(cell) for cell in lab.cells]
    return copy


def _only(fields: Cell, *names: str) -> Cell:
    return {name: fields[name] for name in names if name in fields}


def _student_cell(teachers: LabCell) -> Cell:
    """Make a cell with the visible text, the pictures that this text shows, and no output."""
    cell = _only(teachers.cell, "cell_type", "id")
    cell["metadata"] = _only(teachers.cell["metadata"], *CELL_METADATA)
    cell["source"] = teachers.visible
    if teachers.is_code:
        cell["outputs"] = []
        cell["execution_count"] = None

    pictures = teachers.cell.get("attachments", {})
    shown = [name for name in pictures if f"attachment:{name}" in unquote(teachers.visible)]
    if shown:
        cell["attachments"] = _only(pictures, *shown)

    # As in nbgrader, an answer cannot be deleted, and a test cannot be changed either.
    if teachers.is_answer or teachers.is_locked:
        cell["metadata"]["deletable"] = False
    if teachers.is_locked:
        cell["metadata"]["editable"] = False
    return cell
