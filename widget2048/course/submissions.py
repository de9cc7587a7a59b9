"""Who handed in what, from a zip or a folder as Canvas and Moodle export them.

Files are read into memory when their turn comes. No name in a zip ever becomes a path.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

MEGABYTE = 10**6
MAX_ZIP_BYTES = 2000 * MEGABYTE  # once unpacked
MAX_FILE_BYTES = 50 * MEGABYTE  # also for a student's own zip

_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(r"(?P<name>.+?)(?i:_LATE)?_(?P<id>\d+)_(\d+_|(?=(text|link)\.))(?P<file>.+)")
_ZIP_FAULTS = zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError, OSError


class File(NamedTuple):
    path: PurePosixPath
    size: int
    opened: Callable[[], bytes] | None  # None for a folder

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise ValueError(f"it is larger than {MAX_FILE_BYTES // MEGABYTE} MB")
        try:
            return self.opened() if self.opened else b""
        except _ZIP_FAULTS:
            raise ValueError("it cannot be read") from None


@dataclass
class Student:
    name: str
    id: str
    files: list[File] = field(default_factory=list)


def _is_litter(path: PurePosixPath) -> bool:
    hidden = (part.startswith(".") and part != ".." for part in path.parts)
    return any(hidden) or bool({"__MACOSX", "__pycache__"} & set(path.parts))


def files_in_zip(source: Path | bytes, limit: int) -> list[File]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except _ZIP_FAULTS:
        raise ValueError("it is cut off, or not a zip") from None
    if sum(entry.file_size for entry in archive.infolist()) > limit:
        raise ValueError(f"it unpacks to more than the limit of {limit // MEGABYTE:,} MB")
    files = []
    for entry in archive.infolist():
        path = PurePosixPath(entry.filename.replace("\\", "/").lstrip("/"))
        opened = None if entry.is_dir() else partial(archive.read, entry)
        files.append(File(path, entry.file_size, opened))
    return [file for file in files if file.path.parts and not _is_litter(file.path)]


def _files_in_folder(folder: Path, but_not: list[Path]) -> Iterator[File]:
    for file in folder.rglob("*"):
        path = PurePosixPath(file.relative_to(folder).as_posix())
        if not _is_litter(path) and not any(file.resolve().is_relative_to(x) for x in but_not):
            is_file = file.is_file()
            yield File(
                path, file.stat().st_size if is_file else 0, file.read_bytes if is_file else None
            )


def students_in(source: Path, but_not: list[Path]) -> list[Student]:
    if source.is_dir():
        files = list(_files_in_folder(source, but_not))
    else:
        files = files_in_zip(source, MAX_ZIP_BYTES)
    # One folder around all the others is only a wrapper.
    tops = {file.path.parts[0] for file in files}
    is_wrapped = len(tops) == 1 and any(len(file.path.parts) > 1 for file in files)
    students: dict[tuple[str, str], Student] = {}
    for file in sorted(files, key=lambda file: file.path):
        if owner := _owner_of(file, is_wrapped):
            name, id_, path = owner
            student = students.setdefault((id_, "" if id_ else name), Student(name, id_))
            student.files += [file._replace(path=path)] if file.opened else []
    return sorted(students.values(), key=lambda student: (student.name.casefold(), student.id))


def _owner_of(file: File, is_wrapped: bool) -> tuple[str, str, PurePosixPath] | None:
    """A name, the platform's id, and the file's own name."""
    parts = file.path.parts
    for pattern in (_MOODLE, _CANVAS):
        for depth, part in enumerate(parts):
            if found := pattern.fullmatch(part):
                return found["name"], found["id"], PurePosixPath(found["file"], *parts[depth + 1 :])
    if not (parts := parts[is_wrapped:]):
        return None
    is_loose = len(parts) == 1 and file.opened
    name = re.sub(r"(\.(ipynb|py|txt|zip|pdf))+$", "", parts[0]) if is_loose else parts[0]
    return name, "", PurePosixPath(*parts[0 if is_loose else 1 :])
