"""Who gets the live widget: every host but an export, which gets the picture alone.

nbconvert and MyST-NB would choose the widget's view over its PNG, and then fail to load its script.
"""

import tempfile
from pathlib import Path
from typing import Any

from anywidget import AnyWidget

from ...drawing.png import Bundle
from ...values.jupyter import WIDGET_VIEW, ipython_shell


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
    # A server, such as Voila, names a kernel's connection file. An export has a temporary one.
    # JPY_SESSION_NAME would be no sign: nbconvert 7.18 sets it too, and any export may inherit it.
    file = Path(shell.config.get("IPKernelApp", {}).get("connection_file", ""))
    return file.name.startswith(tempfile.gettempprefix())
