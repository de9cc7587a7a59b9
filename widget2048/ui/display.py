"""What the live widgets have in common."""

from typing import Any

from ..drawing.png import Bundle


def with_live_view(widget: Any, still: Bundle) -> Bundle:
    """One output for every reader: the widget, a PNG without a kernel, and text for nbval."""
    data, metadata = still
    return data | {"application/vnd.jupyter.widget-view+json": widget.get_view_spec()}, metadata


def close_all(*widgets: Any) -> None:
    """Close widgets with the layout and style widgets that ipywidgets made for them."""
    for widget in widgets:
        for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
            if part is not None:
                part.close()
