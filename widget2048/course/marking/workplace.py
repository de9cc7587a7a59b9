"""The folder in which a student's notebook runs."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..lab_folder import LabFolder, as_cell
from ..markup import SOLUTION, text_in
from ..mentions import Mentions, entries_in, modules_in
from .files import MEGABYTE

MAX_UNNAMED_BYTES = 10 * MEGABYTE  # of one file beside the lab, if no code names it


@dataclass(frozen=True)
class LabFiles:
    """The copies that every student's folder starts with."""

    beside: LabFolder
    named: dict[str, bytes]  # by the handout, and the data that a solution reads
    unnamed: dict[str, bytes]
    teachers: dict[str, bytes]  # only hidden lines name these, so no student's file replaces one

    def also_named_by(self, code: str) -> dict[str, bytes]:
        """Give the other files beside the lab that a student's code names."""
        folder = self.beside.folder
        names = {*Mentions(code, folder).files(), *modules_in(folder, code)}
        names -= self.named.keys() | self.teachers.keys()
        return _copies(self.beside, names)

    def with_solutions(self) -> dict[PurePosixPath, bytes]:
        """Give the modules that the teacher would hand in, as a student of their own lab."""
        modules = {}
        for name in self.beside.visible | self.beside.of_solutions:
            cell = as_cell(self.beside.folder, name)
            if cell and (cell.is_answer or name in self.beside.of_solutions):
                modules[PurePosixPath(name)] = text_in(cell.lines, "", SOLUTION).encode()
        return modules


def _copies(beside: LabFolder, names: set[str]) -> dict[str, bytes]:
    """Read files as students may have them. A module that only a solution imports is a solution."""
    copies = {}
    for name in sorted(names):
        is_solution = name.endswith(".py") and name in beside.of_solutions
        if not is_solution and not name.endswith(".ipynb"):
            with suppress(OSError, ValueError):  # if the lab needs it, its own run will say so
                copies[name] = beside.stripped(name)
    return copies


def read_lab_files(beside: LabFolder, but_not: list[Path]) -> LabFiles:
    """Read the data and the modules beside a lab, once for the whole class."""
    named = beside.visible | beside.of_solutions
    unnamed = set()
    for entry in entries_in(beside.folder):
        is_small = entry.is_file() and entry.stat().st_size <= MAX_UNNAMED_BYTES
        is_ours = entry.suffix == ".zip" or entry.resolve() in [file.resolve() for file in but_not]
        if is_small and not is_ours:
            unnamed.add(entry.name)
    unnamed -= named | beside.hidden
    teachers = {name: (beside.folder / name).read_bytes() for name in sorted(beside.hidden)}
    return LabFiles(beside, _copies(beside, named), _copies(beside, unnamed), teachers)


@dataclass(frozen=True)
class Workplace:
    """What one notebook finds around it."""

    notebook: PurePosixPath  # among the student's files
    copies: dict[str, bytes]
    students: dict[PurePosixPath, bytes]
    teachers: dict[str, bytes]

    @property
    def overruled(self) -> list[PurePosixPath]:
        """The student's files that the teacher's replace, or whose package would hide one."""
        here = self.notebook.parent
        taken = {here / name for name in self.teachers}
        packages = {path.with_suffix("") for path in taken if path.suffix == ".py"}
        return [
            path for path in self.students if path in taken or packages.intersection(path.parents)
        ]

    @property
    def changed_data(self) -> list[str]:
        """The lab's data files of which the student has handed in another version."""
        changed = []
        for name, content in self.copies.items():
            own = self.students.get(self.notebook.parent / name, content)
            if own.splitlines() != content.splitlines() and not name.endswith(".py"):
                changed.append(name)
        return changed

    def furnish(self, root: Path) -> Path:
        """Write the files under a folder, and give the place where the notebook runs."""
        here = root / _legal(self.notebook.parent)
        here.mkdir(parents=True)
        files = {here / name: content for name, content in self.copies.items()}
        overruled = self.overruled
        for path, content in self.students.items():
            if path not in overruled:
                files[root / _legal(path)] = content
        files |= {here / name: content for name, content in self.teachers.items()}
        for file, content in files.items():
            with suppress(
                OSError
            ):  # such as a name that is too long; its use then fails, and is noted
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
        return here


def _legal(path: PurePosixPath) -> str:
    """Replace what Windows forbids in a name. A colon would also lead to another drive there."""
    return str(path).translate(dict.fromkeys(map(ord, '<>:"|?*\0'), "_"))
