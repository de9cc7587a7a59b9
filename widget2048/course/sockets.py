"""The sockets through which a command talks to its kernel."""

import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from jupyter_client.connect import write_connection_file

MAX_TEMPORARY_FOLDER = 60  # bytes; a socket's whole path may have about 100


@contextmanager
def connection_file() -> Iterator[str]:
    """Give a file that names new sockets, for the length of a `with` block."""
    is_too_long = len(os.fsencode(tempfile.gettempdir())) > MAX_TEMPORARY_FOLDER
    parent = "/tmp" if is_too_long and sys.platform != "win32" else None
    with tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as folder:
        file = os.path.join(folder, "kernel.json")
        key = secrets.token_hex().encode()
        if sys.platform == "win32":
            write_connection_file(file, ip="127.0.0.1", key=key)
        else:  # anyone on this machine could listen to TCP, and read a lab's tests
            write_connection_file(file, ip=os.path.join(folder, "kernel"), transport="ipc", key=key)
        yield file
