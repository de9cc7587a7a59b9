"""A way for the page to reach the kernel while a cell runs.

A widget's messages queue behind the running cell. ipykernel reads its control channel on another
thread, so a message of our own kind gets through there at once.
"""

from typing import Any

from ...values.jupyter import ipython_shell
from .timers import Task, later

MESSAGE_TYPE = "widget2048_call"  # also in screen.js

_tasks: dict[str, Task] = {}


def connect(name: str, task: Task) -> bool:
    """Run `task` whenever a page calls this name. False if the kernel has no such channel."""
    handlers = getattr(getattr(ipython_shell(), "kernel", None), "control_handlers", None)
    if handlers is None:
        return False
    handlers[MESSAGE_TYPE] = _answer
    _tasks[name] = task
    return True


def disconnect(name: str) -> None:
    _tasks.pop(name, None)


def _answer(stream: object, sender: object, message: dict[str, Any]) -> None:
    task = _tasks.get(message["content"]["name"])
    if task:
        later(0, task)  # on a thread of ours, where observers know to wait
