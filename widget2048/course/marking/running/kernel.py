"""Start a kernel, watch its time and memory from outside, and end it with all that it started."""

import os
import queue
import secrets
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import psutil
import zmq
from jupyter_client.blocking.client import BlockingKernelClient

from ...sockets import connection_file
from .launcher import Request, launched

SECONDS = 30.0
WAITING_SECONDS = 30.0
GIGABYTES = 4
SECONDS_BETWEEN_LOOKS = 0.25

ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # everyone's sets have the same order
    "WIDGET2048_SEED": "0",
    "OPENBLAS_NUM_THREADS": "1",  # idle threads would count as processor time
    "OMP_NUM_THREADS": "1",
    "MPLBACKEND": "",  # so the kernel draws inline, and opens no window
    # One student's `!pip install` must not change what the next student's code runs on.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
    "CONDA_DRY_RUN": "1",
    "UV_PYTHON": "no-such-folder/python",
}
# `pip uninstall` has no dry run. With this it first reads a file that is not there, and gives up.
PIP_SETTINGS = "[uninstall]\nrequirement = no-such-folder/marking-uninstalls-nothing.txt\n"
# Each process that a kernel starts inherits this variable, even one that leaves its parent.
FAMILY = "WIDGET2048_KERNEL"


@dataclass(frozen=True)
class KernelLimits:
    seconds: float = SECONDS  # of processor time, for one statement
    cancelled: threading.Event = field(default_factory=threading.Event)  # by Ctrl+C


class Stopped(Exception):
    """The kernel died, or passed a limit. The message follows a statement's place."""


class Cancelled(Exception):
    """The whole command is ending."""


class _Usage(NamedTuple):
    seconds: float
    memory: int
    is_busy: bool


class Kernel:
    def __init__(self, process: psutil.Process, connection: str, limits: KernelLimits) -> None:
        self._limits = limits
        self.process = process
        self.client = BlockingKernelClient()
        self.client.load_connection_file(connection)
        # The kernel is not listening yet, and the usual wait between two tries is 100 ms.
        self.client.context.setsockopt(zmq.RECONNECT_IVL, 5)
        # Nobody listens to the outputs, so a flood of prints costs us nothing.
        self.client.start_channels(iopub=False, stdin=False, hb=False, control=False)

    def run(self, source: str, statement: Callable[[], object]) -> None:
        """Run a cell, or raise Stopped. `statement` tells which statement is running."""
        self.client.execute(source, allow_stdin=False, stop_on_error=False)
        self._wait_for_reply(statement, self._limits.seconds)

    def evaluate(self, expression: str, statement: Callable[[], object]) -> None:
        """Evaluate an expression of ours. It is no cell, so the notebook sees nothing of it."""
        self.client.execute("", silent=True, user_expressions={"ours": expression})
        reply = self._wait_for_reply(statement, max(self._limits.seconds, SECONDS))
        outcome = reply.get("user_expressions", {}).get("ours", reply)
        if outcome["status"] != "ok":
            raise Stopped(f"broke the kernel ({outcome.get('ename')}: {outcome.get('evalue')})")

    def _wait_for_reply(self, statement: Callable[[], object], seconds: float) -> dict[str, Any]:
        meter = _Stopwatch(seconds)
        while not self._limits.cancelled.is_set():
            try:
                return dict(self.client.get_shell_msg(timeout=SECONDS_BETWEEN_LOOKS)["content"])
            except queue.Empty:
                if not self._is_alive():
                    raise Stopped("ended the kernel") from None
                meter.look(self._usage(), statement())
        raise Cancelled

    def _is_alive(self) -> bool:
        try:
            return self.process.is_running() and self.process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def _usage(self) -> _Usage:
        """Add up what the kernel and its children use."""
        seconds = 0.0
        sizes = [0]
        is_busy = False
        processes = _with_children(self.process)
        for process in processes:
            with suppress(psutil.Error), process.oneshot():
                times = process.cpu_times()
                seconds += times.user + times.system + times.children_user + times.children_system
                sizes.append(process.memory_info().rss)
                is_busy |= process.status() == psutil.STATUS_RUNNING
        memory = sum(sizes)
        if memory > GIGABYTES * 2**30:  # only now is the slow and exact count worth its time
            memory = max(*sizes, _memory_without_repeats(processes))
        # Windows and macOS call a process running even while it sleeps.
        return _Usage(seconds, memory, is_busy and sys.platform == "linux")


def _memory_without_repeats(processes: list[psutil.Process]) -> int:
    """Add up memory, but not once for each process that shares it, as a Pool's workers do."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)  # only Linux knows each one's share
    return total


class _Stopwatch:
    """Adds up one statement's work and its waiting. Waiting for a busy processor is neither."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._statement: object = object()
        self._worked = self._waited = 0.0
        self._last_seconds = self._last_look = 0.0

    def look(self, usage: _Usage, statement: object) -> None:
        """Raise Stopped if the statement is over a limit."""
        now = time.monotonic()
        if statement != self._statement:
            self._statement = statement
            self._worked = self._waited = 0.0
        elif usage.seconds > self._last_seconds:
            self._worked += usage.seconds - self._last_seconds
        elif not usage.is_busy:
            self._waited += min(now - self._last_look, 1)  # the laptop may have slept
        self._last_seconds, self._last_look = usage.seconds, now

        most_waiting = max(self._seconds, WAITING_SECONDS)
        if usage.memory > GIGABYTES * 2**30:
            raise Stopped(f"was stopped when it used more than {GIGABYTES} GB of memory")
        if self._worked > self._seconds:
            raise Stopped(f"was stopped after {self._seconds:g} s of processor time (--seconds)")
        if self._waited > most_waiting:
            raise Stopped(f"was stopped after {most_waiting:g} s of waiting (--seconds)")


@contextmanager
def started_kernel(scratch: Path, limits: KernelLimits) -> Iterator[Kernel]:
    """Start a kernel of this Python. It keeps its own files in `scratch`."""
    (scratch / "pip.ini").write_text(PIP_SETTINGS, encoding="utf-8")
    family = secrets.token_hex(8)
    own = {
        FAMILY: family,
        "IPYTHONDIR": str(scratch / "ipython"),
        "PIP_CONFIG_FILE": str(scratch / "pip.ini"),
    }
    with ExitStack() as stack:
        connection = stack.enter_context(connection_file())
        arguments = ["-f", connection, "--HistoryManager.enabled=False"]
        request = Request(arguments, str(scratch), own)
        process = psutil.Process(stack.enter_context(launched(request, os.environ | ENVIRONMENT)))
        stack.callback(_end_with_its_family, process, family)
        kernel = Kernel(process, connection, limits)
        stack.callback(kernel.client.stop_channels)
        yield kernel


def _with_children(process: psutil.Process) -> list[psutil.Process]:
    with suppress(Exception):  # the kernel must end, whatever the search does
        return [process, *process.children(recursive=True)]
    return [process]


def _end_with_its_family(kernel: psutil.Process, family: str) -> None:
    """End the kernel's tree, and then the processes that have left it.

    The system shows only the variables with which a program began, so a fork is known by its
    session.
    """
    for process in _with_children(kernel):
        with suppress(psutil.Error):
            process.kill()
    for process in psutil.process_iter():
        with suppress(Exception):  # on macOS, `environ()` may even raise SystemError
            is_in_its_session = sys.platform != "win32" and os.getsid(process.pid) == kernel.pid
            if is_in_its_session or process.environ().get(FAMILY) == family:
                process.kill()
