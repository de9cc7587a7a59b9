"""Reading a saved game's bytes, and replacing them whole or not at all."""

import glob
import os
import secrets
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..values.text import brief
from .save_format import MAX_BYTES

listeners: list[Callable[[Path], object]] = []  # each hears of every file that was written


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
        with _turn_to_write(path):
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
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
    for listener in listeners:
        listener(path)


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
def _turn_to_write(path: Path) -> Iterator[None]:
    """Keep other kernels from writing, where the system can. Any draft that is there when our
    turn comes is from a save that was killed, and is removed.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(OSError, ImportError):
                from fcntl import LOCK_EX, flock  # JupyterLite has the module, but not these

                descriptor = os.open(path.parent, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                flock(descriptor, LOCK_EX)
        with suppress(OSError):
            for draft in path.parent.glob(f".{glob.escape(path.name[:100])}.{'[0-9a-f]' * 8}.tmp"):
                draft.unlink()
        yield
