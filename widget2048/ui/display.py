"""What the live widgets have in common."""

from pathlib import Path
from typing import Any

from anywidget._util import get_repr_metadata

from ..drawing.png import Bundle

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def page_source(*names: str) -> str:
    """These files of the folder `page`, as one text. anywidget takes only one."""
    folder = Path(__file__).with_name("page")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def with_live_view(widget: Any, still: Bundle) -> Bundle:
    """One output for every reader: the widget, a PNG without a kernel, and text for nbval."""
    data, metadata = still
    if widget.comm is None:  # it is closed
        return still
    # The metadata tells Colab to load other widgets than its own.
    return data | {WIDGET_VIEW: widget.get_view_spec()}, metadata | get_repr_metadata()


def close_all(*widgets: Any) -> None:
    """Close widgets with the layout and style widgets that ipywidgets made for them."""
    for widget in widgets:
        for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
            if part is not None:
                part.close()
