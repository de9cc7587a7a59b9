"""What several folders need to know of Jupyter. It imports none of it, since that is slow."""

import sys
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"  # the MIME type of a widget's output


def ipython_shell() -> Any:
    """Give the IPython shell that runs this code, or None in plain Python."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None
