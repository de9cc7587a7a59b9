"""Keep what a callback prints, unless it is meant for an Output widget."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import ipywidgets

from ..guard.interrupts import TemporaryChanges
from ..guard.streams import Printed, wrapping_stream


def output_widgets() -> list[Any]:
    """List this kernel's open Output widgets."""
    widgets = getattr(ipywidgets.widgets.widget, "_instances", None)
    if widgets is None:  # ipywidgets 7
        widgets = ipywidgets.Widget.widgets
    return [each for each in list(widgets.values()) if isinstance(each, ipywidgets.Output)]


class _Stream:
    """Stands in for sys.stdout or sys.stderr."""

    def __init__(self, usual: Any, printed: Printed) -> None:
        self._usual = usual
        self._printed = printed

    def write(self, text: str) -> int:
        if any(output.msg_id for output in output_widgets()):  # it has one inside `with out:`
            return int(self._usual.write(text))
        return self._printed.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)


def keeping_stray_prints(printed: Printed) -> TemporaryChanges:
    """Send what this thread prints to `printed`, but for what an Output catches."""
    wrap = partial(_Stream, printed=printed)
    return TemporaryChanges(wrapping_stream("stdout", wrap), wrapping_stream("stderr", wrap))
