"""Libraries that only a few calls need."""

from importlib import import_module
from typing import Any


def import_optional(module: str, needed_for: str) -> Any:
    """Import a module, or say how to install its library."""
    library = module.partition(".")[0]
    try:
        import_module(library)
    except ImportError:
        message = f"{needed_for} needs {library}. In a notebook, run: %pip install {library}"
        raise ImportError(message) from None
    return import_module(module)
