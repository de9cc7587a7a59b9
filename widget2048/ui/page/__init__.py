"""The JavaScript and CSS that run in the browser."""

from functools import cache
from pathlib import Path


@cache
def page_source(*names: str) -> str:
    """Join files of this folder, since a widget or an output takes only one text."""
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
