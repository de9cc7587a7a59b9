"""The folder of marks. Whatever someone else has written there is copied before it is replaced."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import filelock

from ....model import save_files
from ...labs.lab import Lab
from . import record as records
from . import sheet as sheets
from .cache import digest_of
from .missing_record import record_from_pages
from .record import Identity, Record, read_record
from .sheet import MarksSheet, read_sheet
from .standings import require_readable

CLASS_PAGE = "index.html"
GRADEBOOK = "gradebook.csv"
FEEDBACK_ZIP = "feedback.zip"
_LOCK = ".widget2048-lock"
_OF_ONE_LAB = sheets.FILE, records.FILE, "feedback", CLASS_PAGE, GRADEBOOK, FEEDBACK_ZIP


@contextmanager
def held(out: Path) -> Iterator[None]:
    """Keep other runs out of a folder. The system ends the lock with this process."""
    is_new = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(out / _LOCK)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise ValueError(f"another run is marking into {out}. Wait for its end") from None
    try:
        yield
    finally:
        lock.release()
        if is_new and {file.name for file in out.iterdir()} <= {_LOCK}:  # the run was refused
            (out / _LOCK).unlink(missing_ok=True)
            out.rmdir()


def require_closed(file: Path) -> None:
    """Raise ValueError if a spreadsheet has a file open. It would save its own copy over ours."""
    for lock in (f".~lock.{file.name}#", f"~${file.name}"):  # LibreOffice's, and Excel's
        if file.with_name(lock).exists():
            raise ValueError(
                f"{file} is open in a spreadsheet. Save it and close it. "
                f"If it is not open, delete {file.with_name(lock)}"
            )
    try:
        file.open("r+b").close()
    except FileNotFoundError:
        return
    except PermissionError:
        raise ValueError(f"{file} is open in Excel, or read-only. Save it and close it") from None


def require_usable(out: Path, lab: Lab, identity: Identity) -> None:
    """Raise ValueError now for what would stop the marks from being written after a long run."""
    MarksFolder(out, lab, identity)


class MarksFolder:
    """Making one reads the folder, and raises ValueError if its sheet cannot be used."""

    def __init__(self, out: Path, lab: Lab, identity: Identity) -> None:
        self.out = out
        self.news: list[str] = []
        require_closed(out / sheets.FILE)
        record = None
        if (out / records.FILE).exists():
            record = read_record(out / records.FILE)
        self._is_another_labs = record is not None and not record.identity.is_same_lab(identity)

        sheet = None
        if (out / sheets.FILE).exists() and not self._is_another_labs:
            sheet = read_sheet(out / sheets.FILE)
            if record and not sheet:
                raise ValueError(f'{out / sheets.FILE} has lost its column "student". Put it back')
            if sheet and not record:
                record = record_from_pages(out, sheet, lab, identity)
            self._is_another_labs = record is None

        if self._is_another_labs:
            record = sheet = None
        self.record = record or Record(identity)
        self.record.identity = identity
        self.sheet = sheet or MarksSheet()
        require_readable(self.sheet, self.record, lab)

    def make_room(self) -> None:
        """Move aside the files of another lab."""
        if self._is_another_labs:
            names = [name for name in _OF_ONE_LAB if (self.out / name).exists()]
            number = self._free_number(names)
            for name in names:
                (self.out / name).rename(self._earlier(name, number))
            kept = self._earlier(sheets.FILE, number)
            self.news.append(f"{self.out} held another lab's marks. Those are now in {kept}.")
        (self.out / "feedback").mkdir(parents=True, exist_ok=True)

    def _earlier(self, name: str, number: int) -> Path:
        file = self.out / name
        return file.with_name(f"{file.stem}.earlier-{number}{file.suffix}")

    def _free_number(self, names: list[str]) -> int:
        numbers: Iterator[int] = count(1)
        return next(n for n in numbers if not any(self._earlier(x, n).exists() for x in names))

    def write(self, name: str, content: bytes, keep_a_copy: bool = False) -> None:
        """Write one of our files. Copy the old one first, if it is not as we left it."""
        file = self.out / name
        old = file.read_bytes() if file.exists() else None
        is_as_we_left_it = digest_of(old) == self.record.digests.get(name)
        if old is not None and old != content and (keep_a_copy or not is_as_we_left_it):
            copy = self._earlier(name, self._free_number([name]))
            copy.write_bytes(old)
            self.news.append(f"{file} as you left it is kept as {copy}.")
        if old != content:
            save_files.write(file, content)
        self.record.digests[name] = digest_of(content)

    def remove_pages_but(self, pages: set[str]) -> None:
        """Remove the pages of students who have left the sheet, unless someone has changed them."""
        for file in (self.out / "feedback").glob("*.html"):
            name = f"feedback/{file.name}"
            is_ours = self.record.digests.get(name) == digest_of(file.read_bytes())
            if file.name not in pages and is_ours:
                file.unlink()
                del self.record.digests[name]

    def write_record(self) -> None:
        save_files.write(self.out / records.FILE, self.record.as_bytes())
