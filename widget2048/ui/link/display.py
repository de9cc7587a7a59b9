"""What the live widgets have in common."""

from typing import Any

from anywidget import AnyWidget

from ...drawing.png import Bundle

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def with_live_view(widget: Any, still: Bundle, part: AnyWidget) -> Bundle:
    """Make one output for all: the widget, a PNG for when it has ended, and text for nbval."""
    data, metadata = still
    if widget.comm is None:  # it is closed
        return still
    # anywidget's metadata tells Colab to load other widgets than its own.
    _, for_host = AnyWidget._repr_mimebundle_(part) or ({}, {})
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return data | {WIDGET_VIEW: view}, metadata | for_host


def close_all(*widgets: Any) -> None:
    """Close widgets with the layout and style widgets that ipywidgets made for them."""
    for widget in widgets:
        for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
            if part is not None:
                part.close()
