"""Run a notebook's cells in a new kernel, and collect their outputs as nbval does.

nbval takes every output that a cell sends, also one that is cleared later or that an Output widget
catches. So this does too, where a front end or nbclient would not.
"""

import queue
import re
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from ...values.jupyter import WIDGET_VIEW
from ..sockets import connection_file
from .rules import FONT_CACHE, OUR_HTML, SECONDS_BETWEEN_LOOKS, reply_to

CELL_SECONDS = 2000  # as in nbval
START_SECONDS = 120
_OVERWRITTEN = re.compile(r"(?m)^.*\r(?=[^\n])")  # as by a progress bar
_COLORS = re.compile(r"\x1b\[[\d;]*m")
# At its end, ipykernel may close a channel on which its control thread is still sending. It then
# hangs for 2.5 s, until it is killed. This line lets that thread end first.
_END_IN_ORDER = "__import__('atexit').register(get_ipython().kernel.control_thread.join, 1)"
# Under pytest, ipykernel does not catch what a child process or compiled code prints.
_ARGUMENTS = ["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False"]

# The fields of each kind of output, which its message has under the same names.
_FIELDS = {
    "stream": ("name", "text"),
    "display_data": ("data", "metadata"),
    "execute_result": ("data", "metadata", "execution_count"),
    "error": ("ename", "evalue", "traceback"),
}

Output = dict[str, Any]


class CellFailed(Exception):
    """The message follows the cell's name."""


class CellRunner:
    def __init__(self, manager: KernelManager, client: Any, cancelled: threading.Event) -> None:
        self.client = client
        self._manager = manager
        self._cancelled = cancelled
        self._has_exited = False  # the kernel takes a moment to end, and may even answer in it

    def may_answer(self) -> bool:
        return not self._has_exited and not self._cancelled.is_set() and self._manager.is_alive()

    def run(self, source: str) -> list[Output]:
        """Give a cell's outputs, as they are worth storing. An error is one of them."""
        if self._has_exited:
            raise CellFailed("cannot run, since the cell before it called exit().")
        # nbval keeps no history either. That matters, since a last `;` then hides no value.
        options = {"store_history": False, "allow_stdin": False, "stop_on_error": False}
        request = self.client.execute(source, **options)
        deadline = time.monotonic() + CELL_SECONDS
        outputs = []
        while True:
            message = self._next_message(deadline)
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if kind in _FIELDS:
                outputs.append({"output_type": kind} | {x: content[x] for x in _FIELDS[kind]})
            elif kind == "status" and content["execution_state"] == "idle":
                break
        reply = reply_to(request, self.client, self.may_answer)
        self._has_exited = any(wish["source"] == "ask_exit" for wish in reply.get("payload", []))
        if reply.get("ename") == "UsageError":  # IPython only prints that, and nbval would pass it
            raise CellFailed(f"did not run: {reply['evalue']}")
        return tidied(outputs)

    def _next_message(self, deadline: float) -> Any:
        while not self._cancelled.is_set():
            if time.monotonic() > deadline:
                raise CellFailed(f"did not end in {CELL_SECONDS} s.")
            try:
                return self.client.get_iopub_msg(timeout=SECONDS_BETWEEN_LOOKS)
            except queue.Empty:
                if not self._manager.is_alive():
                    raise CellFailed("ended the kernel.") from None
        raise CellFailed("was interrupted.")


@contextmanager
def new_kernel(folder: Path, cancelled: threading.Event) -> Iterator[CellRunner]:
    """Start a kernel of this Python in a folder, and end it afterwards."""
    with connection_file() as connection:
        only_this_python = KernelSpecManager(kernel_dirs=[])
        manager = KernelManager(kernel_spec_manager=only_this_python, connection_file=connection)
        manager.load_connection_file()
        manager.start_kernel(
            extra_arguments=_ARGUMENTS,
            cwd=str(folder),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        client = manager.blocking_client()
        try:
            client.start_channels()
            client.wait_for_ready(START_SECONDS)
            client.execute(_END_IN_ORDER, silent=True)
            yield CellRunner(manager, client, cancelled)
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=cancelled.is_set())


def tidied(outputs: list[Output]) -> list[Output]:
    """Give outputs without what differs from run to run, and without what they hold twice."""
    # A progress bar leaves an empty output between two prints, but only after a slow run.
    outputs = [output for output in outputs if output.get("data") != {}]
    kept: list[Output] = []
    for are_prints, group in groupby(outputs, lambda output: output["output_type"] == "stream"):
        neighbours = list(group)
        kept += _joined(neighbours) if are_prints else map(_without_live_parts, neighbours)
    return [output for output in kept if output.get("data") != {} and output.get("text") != ""]


def _joined(prints: list[Output]) -> list[Output]:
    """Give one output for each stream. Where the kernel cuts them is a matter of time."""
    joined = []
    for name in "stdout", "stderr":
        text = "".join(output["text"] for output in prints if output["name"] == name)
        joined.append({"output_type": "stream", "name": name, "text": text})
    joined[1]["text"] = FONT_CACHE.sub("", joined[1]["text"])
    return joined


def _without_live_parts(output: Output) -> Output:
    if "data" not in output:
        return output
    data = dict(output["data"])
    data.pop(WIDGET_VIEW, None)  # its id is random, and without it every viewer shows the PNG
    html = data.get("text/html", "")
    if html.startswith("<w2048-stepper"):  # it is large, and GitHub runs no script
        del data["text/html"]
    elif html.startswith('<div class="w2048-'):  # it holds its own picture
        data.pop("image/png", None)
    return output | {"data": data}


def text_of(outputs: list[Output]) -> str:
    """Give all that nbval compares of a cell's outputs, as one text."""
    streams = {"stdout": "", "stderr": ""}
    texts = []
    for output in outputs:
        if output["output_type"] == "stream":
            streams[output["name"]] += output["text"]
        data = output.get("data", {})
        compared = [str(data[kind]) for kind in data if kind not in ("image/png", "image/jpeg")]
        texts += [text for text in compared if not text.startswith(OUR_HTML)]
    printed = _OVERWRITTEN.sub("", "\n".join(streams.values()))
    return "\n".join([printed, *texts, error_in(outputs)])


def error_in(outputs: list[Output]) -> str:
    """Give the last line of the cell's error, or ""."""
    for output in outputs:
        if output["output_type"] == "error":
            return _COLORS.sub("", f"{output['ename']}: {output['evalue']}")
    return ""
