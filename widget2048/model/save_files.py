"""Reading a saved game's bytes, and replacing them whole or not at all."""

import hashlib
import os
import secrets
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..reading.wording import brief
from .save_format import MAX_BYTES


class KnownSaves:
    """What one game last read from, or wrote to, each file. Such a save is that game's own past,
    so autosave may replace it.
    """

    def __init__(self) -> None:
        self._digests: dict[Path, bytes] = {}

    def add(self, path: Path, content: bytes) -> None:
        self._digests[path] = hashlib.sha256(content).digest()

    def __contains__(self, content: bytes) -> bool:
        return hashlib.sha256(content).digest() in list(self._digests.values())


def read_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"A path is text such as 'game.json', not {brief(path)}.")
    if not os.fspath(path):
        raise ValueError("The path is empty. Write a file name such as 'game.json'.")
    # Resolved now, so that a later chdir does not move the file, nor a save replace a link.
    return Path(os.path.realpath(os.path.expanduser(path)))


def read(path: Path) -> bytes:
    """The file's bytes, but no more than it takes to see that there are too many."""
    with path.open("rb") as file:
        return file.read(min(MAX_BYTES, os.fstat(file.fileno()).st_size) + 1)


def write(path: Path, content: bytes, last_check: Callable[[], None] | None = None) -> None:
    """Write beside the file, then swap. `last_check` may raise, to leave the file alone."""
    draft = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        mode = _mode_of(path)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with _locked(path.parent):
            if last_check:
                last_check()
            if mode is not None:
                with suppress(OSError):
                    draft.chmod(mode)
            os.replace(draft, path)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise


def _mode_of(path: Path) -> int | None:
    """The permissions of a file that may be replaced, or None if there is no file."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(0, "It is not an ordinary file")
    if not os.access(path, os.W_OK):
        raise PermissionError(13, "The file is read-only")
    return stat.S_IMODE(mode)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keep other kernels out between the last check and the swap, where the system can."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(OSError, ImportError):
                from fcntl import LOCK_EX, flock  # JupyterLite has the module, but not these

                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                flock(descriptor, LOCK_EX)
        yield
