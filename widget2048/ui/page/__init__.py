"""The JavaScript and CSS that run in the browser."""

import re
from functools import cache
from pathlib import Path


@cache
def page_source(*names: str) -> str:
    """Join files of this folder, since a widget or an output takes only one text.

    Each one holds a copy of that text, so indentation and lines of comment are left out.
    """
    text = "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
    text = re.sub(r"(?ms)^ */\*.*?\*/\n", "", text)
    lines = [line.strip() for line in text.split("\n")]
    return "\n".join(line for line in lines if line and not line.startswith("//"))
