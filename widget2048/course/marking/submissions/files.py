"""The files in a zip or a folder. Each is read into memory only when its turn comes."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...labs.mentions import is_litter

MEGABYTE = 10**6
MAX_EXPORT_BYTES = 2000 * MEGABYTE  # once unpacked
MAX_FILE_BYTES = 50 * MEGABYTE  # also for a student's own zip, once unpacked

_ZIP_FAULTS = zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError, OSError
_UTF8_FLAG = 0x800


class File(NamedTuple):
    path: PurePosixPath  # never absolute, and never with ".." in it
    size: int
    reader: Callable[[], bytes] | None  # None for a folder
    time: float = 0  # greater for a later attempt, where a platform tells

    @property
    def is_folder(self) -> bool:
        return self.reader is None

    def with_path(self, *parts: str) -> "File":
        """Give the same file under another path."""
        return self._replace(path=_safe_path("/".join(parts)))

    def read(self) -> bytes:
        """Give its bytes. Raises ValueError if it is too large or damaged."""
        if self.size > MAX_FILE_BYTES:
            raise ValueError(f"it is larger than {MAX_FILE_BYTES // MEGABYTE} MB")
        try:
            return self.reader() if self.reader else b""
        except _ZIP_FAULTS:
            raise ValueError("it cannot be read") from None


def _safe_path(name: str) -> PurePosixPath:
    """Make a path that cannot lead out of a folder, on any system."""
    name = unicodedata.normalize("NFC", name)  # macOS keeps an accent apart from its letter
    parts = name.replace("\\", "/").split("/")
    return PurePosixPath(*(part for part in parts if part.strip(". ")))


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Give an entry's name. Finder writes UTF-8, and does not set the flag that says so."""
    if not entry.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode("utf-8")
    return entry.filename


def files_in_zip(source: Path | bytes, limit: int) -> list[File]:
    """List a zip. Raises ValueError if it is damaged, or unpacks to more bytes than the limit."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except _ZIP_FAULTS:
        raise ValueError("it is cut off, or not a zip") from None
    if sum(entry.file_size for entry in archive.infolist()) > limit:
        raise ValueError(f"it unpacks to more than the limit of {limit // MEGABYTE:,} MB")
    files = []
    for entry in archive.infolist():
        path = _safe_path(_name_of(entry))
        reader = None if entry.is_dir() else partial(archive.read, entry)
        if path.parts and not is_litter(path):
            files.append(File(path, entry.file_size, reader))
    return files


def files_in_export(source: Path, but_not: list[Path]) -> list[File]:
    """List a folder or a zip. One notebook or script is an export too."""
    source.stat()  # raises if it is not there
    if source.suffix.lower() in (".ipynb", ".py") and source.is_file():
        return [_file_on_disk(source, source.parent)]
    if not source.is_dir():
        return files_in_zip(source, MAX_EXPORT_BYTES)
    ours = [path.resolve() for path in but_not if path.resolve() not in source.resolve().parents]
    files = []
    for file in source.rglob("*"):
        is_ours = any(file.resolve().is_relative_to(path) for path in ours)
        if not is_ours and not is_litter(file.relative_to(source)):
            files.append(_file_on_disk(file, source))
    return files


def _file_on_disk(file: Path, folder: Path) -> File:
    path = _safe_path(file.relative_to(folder).as_posix())
    if file.is_file():
        return File(path, file.stat().st_size, file.read_bytes)
    return File(path, 0, None)
