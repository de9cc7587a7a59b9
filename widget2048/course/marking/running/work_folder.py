"""The folder in which a student's notebook runs."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ...labs.lab_folder import LabFolder

_LONG_AGO = 10**9  # seconds since 1970


@dataclass(frozen=True)
class LabFiles:
    """The files beside the lab that every student's folder has. It has no others."""

    for_all: dict[str, bytes]  # the handout's files, and the data that a solution reads
    for_tests: dict[str, bytes]  # only hidden lines name these, so no student's file replaces one

    def without(self, names: set[str]) -> "LabFiles":
        for_all = {name: self.for_all[name] for name in self.for_all if name not in names}
        for_tests = {name: self.for_tests[name] for name in self.for_tests if name not in names}
        return LabFiles(for_all, for_tests)


def read_lab_files(beside: LabFolder) -> LabFiles:
    """Read the files that a lab names. A module that only a solution imports is a solution."""
    data = {name for name in beside.of_solutions if not name.endswith(".py")}
    for_all = {name: beside.stripped(name) for name in sorted(beside.visible | data)}
    for_tests = {name: (beside.folder / name).read_bytes() for name in sorted(beside.hidden)}
    return LabFiles(for_all, for_tests)


@dataclass(frozen=True)
class WorkFolder:
    """What one notebook finds around it, in three layers. Each lies over the one before."""

    notebook: PurePosixPath  # among the files that were handed in
    for_all: dict[str, bytes]
    handed_in: dict[PurePosixPath, bytes]
    for_tests: dict[str, bytes]

    @property
    def replaced(self) -> list[PurePosixPath]:
        """The student's files that give way to those for the tests.

        A package `key/` does so too, since Python would import it in place of `key.py`.
        """
        paths = {self.notebook.parent / name for name in self.for_tests}
        packages = {path.with_suffix("") for path in paths if path.suffix == ".py"}
        replaced = []
        for path in self.handed_in:
            if path in paths or not packages.isdisjoint(path.parents):
                replaced.append(path)
        return replaced

    @property
    def changed_data(self) -> list[str]:
        """The lab's data files of which the student has handed in another version."""
        changed = []
        for name, content in self.for_all.items():
            own = self.handed_in.get(self.notebook.parent / name, content)
            if own.splitlines() != content.splitlines() and not name.endswith(".py"):
                changed.append(name)
        return changed

    @property
    def own_modules(self) -> dict[str, bytes]:
        """The modules that the student has written or changed, by their place in the folder."""
        replaced = self.replaced
        modules = {}
        for name, content in self.own_files.items():
            path = self.notebook.parent / name
            is_changed = content.split() != self.for_all.get(name, b"").split()
            if path.suffix == ".py" and is_changed and path not in [self.notebook, *replaced]:
                modules[name] = content
        return modules

    @property
    def own_files(self) -> dict[str, bytes]:
        """The student's own files, as a cell would name them."""
        here = self.notebook.parent
        inside = [path for path in self.handed_in if path.is_relative_to(here)]
        return {str(path.relative_to(here)): self.handed_in[path] for path in inside}

    def folder_in(self, root: Path) -> Path:
        """Give the place where the notebook runs."""
        return root / _legal(self.notebook.parent)

    def write_to(self, root: Path) -> list[str]:
        """Write the files under a folder. Give the names of those that could not be written."""
        here = self.folder_in(root)
        here.mkdir(parents=True)
        files = {here / name: content for name, content in self.for_all.items()}
        replaced = self.replaced
        for path, content in self.handed_in.items():
            if path not in replaced:
                files[root / _legal(path)] = content
        files |= {here / name: content for name, content in self.for_tests.items()}
        failed = []
        for number, (file, content) in enumerate(files.items()):
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
                # Each has a time of its own, so that any write shows, even a copy of another.
                os.utime(file, (_LONG_AGO, _LONG_AGO + 2 * number))
            except OSError as error:
                failed.append(f"{file.name[:50]} ({error.strerror})")
        return failed

    def times_in(self, root: Path) -> dict[str, int]:
        """Give the time at which each of the lab's files was last written."""
        files = {name: self.folder_in(root) / name for name in self.for_all | self.for_tests}
        return {name: file.stat().st_mtime_ns for name, file in files.items() if file.is_file()}


def _legal(path: PurePosixPath) -> str:
    """Replace what Windows forbids in a name. A colon would also lead to another drive there."""
    return str(path).translate(dict.fromkeys(map(ord, '<>:"|?*\0'), "_"))
