"""Markdown as HTML that is safe to open: HTML in it stays text, and it loads no other file."""

import base64
import mimetypes
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...labs.notebooks import Cell

Pictures = Mapping[str, bytes]  # by the name that Markdown gives each


def _render_picture(renderer: Any, tokens: Sequence[Any], index: int, _: Any, env: Any) -> str:
    address = tokens[index].attrs["src"]
    name = unquote(address).removeprefix("./")
    if address.startswith("data:image/"):
        return f'<img src="{escape(address)}" alt="{escape(tokens[index].content)}">'
    if name not in env["pictures"]:
        return escape(f"[a picture that is not here: {name}]")
    env["shown"].add(name)
    return picture_tag(name, env["pictures"][name])


_MARKDOWN = MarkdownIt("js-default")  # CommonMark with tables, and without HTML
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, double_inline=True)  # keeps `*` in a formula
_MARKDOWN.add_render_rule("image", _render_picture)


def picture_tag(name: str, content: bytes) -> str:
    kind = mimetypes.guess_type(name.removeprefix("attachment:"))[0] or ""
    if not kind.startswith("image/"):
        kind = "image/png"  # a browser tells the real kind from the bytes
    data = base64.b64encode(content).decode()
    return f'<img src="data:{kind};base64,{data}" alt="{escape(name)}">'


def render(text: str, pictures: Pictures | None = None, always: Sequence[str] = ()) -> str:
    """Give a text as HTML. The pictures named in `always` follow it, if it does not show them."""
    env: dict[str, Any] = {"pictures": pictures or {}, "shown": set()}
    tokens = _MARKDOWN.parse(text, env)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h4"  # below the page's own headings
    html = str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, env))
    rest = [name for name in always if name not in env["shown"]]
    return html + "".join(picture_tag(name, env["pictures"][name]) for name in rest)


def pictures_in(cell: Cell) -> dict[str, bytes]:
    """Give the pictures that were pasted into a cell, or that its code has drawn."""
    pictures = {}
    try:
        bundles = {f"attachment:{name}": each for name, each in cell.get("attachments", {}).items()}
        for number, output in enumerate(cell.get("outputs", []), 1):
            bundles[f"output {number}"] = output.get("data", {})
        for name, bundle in bundles.items():
            for kind in ("image/png", "image/jpeg", "image/gif", "image/webp"):
                if kind in bundle:
                    pictures[name] = base64.b64decode("".join(bundle[kind]))
    except (AttributeError, TypeError, ValueError):  # a damaged picture must not cost any marks
        pass
    return pictures
