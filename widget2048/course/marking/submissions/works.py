"""The notebooks and scripts among a student's files."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from ...labs.cell_code import modules_imported
from ...labs.colab import without_set_up
from ...labs.notebooks import Cell, code_cell, read_notebook
from .files import MAX_FILE_BYTES, File, files_in_zip
from .students import copy_number, is_notebook_or_zip

NOT_WORK = "it is not a notebook or a script"


@dataclass(frozen=True)
class Work:
    path: PurePosixPath
    cells: list[Cell]
    is_script: bool
    time: tuple[float, int]  # the file's time, and then the 2 of "lab (2).ipynb"

    @property
    def code(self) -> str:
        return "\n".join(cell["source"] for cell in self.cells if cell["cell_type"] == "code")


@dataclass
class Submission:
    """All that one student handed in, with any zip of theirs unpacked beside itself."""

    files: dict[PurePosixPath, bytes]
    works: list[Work]
    faults: dict[PurePosixPath, str]  # why a file cannot be marked


def open_submission(files: list[File]) -> Submission:
    """Read a student's files. A script that other work imports is a module, and not a work.

    A `.txt` is taken for a script only if there is no notebook.
    """
    submission = Submission({}, [], {})
    for file in files:
        _add(submission, file)
        if file.path.suffix.lower() == ".zip" and file.path in submission.files:
            _unpack(submission, file)

    has_a_notebook = any(not work.is_script for work in submission.works)
    for work in list(submission.works):
        if has_a_notebook and work.is_script and work.path.suffix.lower() == ".txt":
            submission.works.remove(work)
            submission.faults[work.path] = NOT_WORK

    imported = set()
    if any(work.is_script for work in submission.works):
        for work in submission.works:
            for cell in work.cells:
                for module in modules_imported(cell["source"]):
                    own_name = work.path.stem
                    imported |= set(module.split(".")) - {own_name}
    submission.works = [
        work for work in submission.works if not (work.is_script and work.path.stem in imported)
    ]
    return submission


def _unpack(submission: Submission, archive: File) -> None:
    try:
        files = files_in_zip(submission.files[archive.path], MAX_FILE_BYTES)
    except ValueError as error:
        submission.faults[archive.path] = str(error)
        return
    del submission.faults[archive.path]  # which says that a zip is no notebook
    for file in files:
        if not file.is_folder:
            timed = file._replace(time=archive.time)
            _add(submission, timed.with_path(f"{archive.path}-unpacked", str(file.path)))


def _add(submission: Submission, file: File) -> None:
    try:
        submission.files[file.path] = file.read()
        submission.works.append(_read_work(file, submission.files[file.path]))
    except ValueError as error:
        submission.faults[file.path] = str(error)


def _read_work(file: File, content: bytes) -> Work:
    """Read a notebook, or a script as a notebook of one cell. Raises ValueError for other files."""
    if not content.strip():
        raise ValueError("it is empty")
    suffix = file.path.suffix.lower()
    time = file.time, copy_number(file.path.name)
    if suffix != ".zip" and (is_notebook_or_zip(file) or b'"cells"' in content[:500]):
        cells = read_notebook(content)["cells"]
        for cell in cells:
            cell["source"] = without_set_up(cell["source"])
        return Work(file.path, cells, is_script=False, time=time)
    if suffix not in (".py", ".txt"):
        raise ValueError(NOT_WORK)
    text = content.decode("utf-8-sig", errors="replace")
    return Work(file.path, [code_cell("\n".join(text.splitlines()))], is_script=True, time=time)
