"""Who gets the live widget: every host but an export, which gets the picture alone.

nbconvert and MyST-NB would choose the widget's view over its PNG, and then fail to load its script.
"""

import os
import tempfile
from pathlib import Path
from typing import Any

from anywidget import AnyWidget

from ...drawing.png import Bundle
from ...values.jupyter import WIDGET_VIEW, ipython_shell

SERVERS_VARIABLES = ("JPY_SESSION_NAME", "VOILA_KERNEL_ID")


def with_live_view(widget: Any, still: Bundle, part: AnyWidget) -> Bundle:
    """Make one output for all: the widget, a PNG for when it has ended, and text for nbval."""
    data, metadata = still
    is_closed = widget.comm is None
    if is_closed or _is_surely_an_export():
        return still
    # anywidget's metadata tells Colab to load other widgets than its own.
    _, for_host = AnyWidget._repr_mimebundle_(part) or ({}, {})
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return data | {WIDGET_VIEW: view}, metadata | for_host


def _is_surely_an_export() -> bool:
    """Say whether there is no sign at all of a page."""
    shell = ipython_shell()
    request = getattr(shell, "parent_header", None) or {}
    if request.get("content", {}).get("allow_stdin", True):  # somebody could answer input()
        return False
    if request.get("metadata"):  # an editor says which cell this is
        return False
    # A server names a kernel's connection file. An export makes do with a temporary one.
    file = Path(shell.config.get("IPKernelApp", {}).get("connection_file", ""))
    if not file.name.startswith(tempfile.gettempprefix()):
        return False
    return not any(map(_was_set_for_this_kernel, SERVERS_VARIABLES))


def _was_set_for_this_kernel(variable: str) -> bool:
    """An export that a cell starts has that cell's variables too, but it only passes them on."""
    import psutil

    if variable not in os.environ:
        return False
    try:
        parents_variables = psutil.Process(os.getppid()).environ()
    except (psutil.Error, SystemError):  # psutil 7.2 may raise the second on macOS
        return True
    return parents_variables.get(variable) != os.environ[variable]
