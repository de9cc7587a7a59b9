"""Start the process of a kernel.

Most of a kernel's start goes into imports. So on Linux a server makes those once, and each kernel
is a fork of it. The server never runs a student's code, so each fork begins alike. On macOS a
fork is not safe, and Windows has none: there the same `run_kernel` begins in a new Python.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import NamedTuple

from jupyter_client.launcher import launch_kernel

MAY_FORK = sys.platform == "linux"
# None of these may do anything else on import when a kernel is there, as ipywidgets does.
PRELOADED = (
    "ipykernel.kernelapp",
    "numpy.random",
    "widget2048.teaching.check",
    "widget2048.drawing.png",
    f"{__package__}.inside.runner",
)
_IMPORT = f"from {__name__} import run_kernel, serve"
_lock = threading.Lock()


class Request(NamedTuple):
    arguments: list[str]
    folder: str
    environment: dict[str, str]


@contextmanager
def launched(request: Request, shared: dict[str, str]) -> Iterator[int]:
    """Start a kernel, and give its process's id. The `with` block must end that process.

    `shared` is the environment of all kernels.
    """
    if MAY_FORK:
        yield _fork(request, shared)
        return
    command = [sys.executable, "-c", f"{_IMPORT}; run_kernel({request.arguments})"]
    quiet = subprocess.DEVNULL
    environment = shared | request.environment
    # This `with` waits for the end, before which Windows cannot delete the kernel's folder.
    with launch_kernel(command, None, quiet, quiet, environment, cwd=request.folder) as process:
        yield process.pid


def _fork(request: Request, shared: dict[str, str]) -> int:
    with _lock:
        server = _server(json.dumps(shared))
        if server.poll() is not None:  # a student's code has ended it
            _server.cache_clear()
            server = _server(json.dumps(shared))
        assert server.stdin
        assert server.stdout
        print(json.dumps(request), file=server.stdin, flush=True)
        answer = server.stdout.readline()
    if not answer:
        raise OSError("no kernel could be started. Is ipykernel installed for this Python?")
    return int(answer)


@cache
def _server(environment: str) -> subprocess.Popen[str]:
    """Start the server. It ends when its input does, and so with this process."""
    server = subprocess.Popen(
        [sys.executable, "-c", f"{_IMPORT}; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=os.sep,  # so that it imports nothing from the teacher's folder
        env=json.loads(environment),
        text=True,
        start_new_session=True,  # Ctrl+C is for the command to answer
    )
    atexit.register(server.communicate)
    return server


# In the other process.


def _do_without_the_debugger() -> None:
    """It would take a fifth of the time to start."""
    sys.modules["debugpy"] = None  # type: ignore[assignment]


def run_kernel(arguments: list[str]) -> None:
    _do_without_the_debugger()
    sys.argv[1:] = arguments
    runpy.run_module("ipykernel_launcher", run_name="__main__")


def serve() -> None:
    """Fork a kernel for each line of input, and answer with its id."""
    _do_without_the_debugger()
    for module in PRELOADED:
        import_module(module)
    gc.freeze()  # or each fork's first collection would copy all the memory
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so a kernel that ends leaves nothing behind
    for line in sys.stdin:
        if pid := os.fork():
            print(pid, flush=True)
        else:
            _become_a_kernel(Request(*json.loads(line)))
            return


def _become_a_kernel(request: Request) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.setsid()
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, sys.stdin.fileno())
    os.dup2(nothing, sys.stdout.fileno())
    os.chdir(request.folder)
    os.environ.update(request.environment)
    run_kernel([*request.arguments, f"--IPKernelApp.parent_handle={os.getppid()}"])
