"""What a student wrote for each question that is marked by hand."""

import base64
import mimetypes
import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...labs.lab import Lab, LabCell
from ...labs.markup import TEXT_STUB
from ...labs.notebooks import Cell
from ..running.places import Places, same_text

Pictures = Mapping[str, bytes]  # by the name that Markdown gives each


class Answer(NamedTuple):
    text: str  # Markdown; "" if there is no answer
    html: str


def written_answers(
    lab: Lab, cells: list[Cell], places: Places, files: Pictures
) -> dict[str, Answer]:
    """Give the answer to each question that was found: its cell, and any added below it."""
    answers = {}
    for question in lab.cells:
        if not (question.worth and question.is_by_hand and question.number in places):
            continue
        start = places[question.number]
        end = min((index for index in places.values() if index > start), default=len(cells))
        parts = [_part(cells[start], _without_question(question, cells[start]["source"]), files)]
        parts += [_part(cell, cell["source"], files) for cell in cells[start + 1 : end]]
        text = "\n\n".join(part.text for part in parts if part.text)
        answers[question.worth.name] = Answer(text, "".join(part.html for part in parts))
    return answers


def question_text(question: LabCell) -> str:
    """Give a question as Markdown, without the stub for its answer."""
    if question.is_code:
        return fenced(question.visible)
    return "\n".join(line for line in question.visible.split("\n") if line.strip() != TEXT_STUB[0])


def fenced(text: str, language: str = "python") -> str:
    """Make Markdown that shows a text as it is. No backticks in it can end its block."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def _part(cell: Cell, source: str, files: Pictures) -> Answer:
    if not source.strip():
        return Answer("", "")
    text = source.strip("\n")
    if cell["cell_type"] == "code":
        text = fenced(text)
    own = pictures_in(cell)
    # Only the text tells whether a pasted picture is still meant, or is the question's.
    always = [name for name in own if name in source or cell["cell_type"] == "code"]
    return Answer(text, render(text, {**files, **own}, always))


def _without_question(question: LabCell, source: str) -> str:
    """Take off the question's words before and after the stub, if they stand there unchanged."""
    if same_text(source, question.visible):
        return ""
    if question.is_code:
        return source
    before, _, after = question.visible.partition(TEXT_STUB[0])
    source = re.sub(rf"\A\s*{_with_any_blanks(before)}(?!\S)", "", source, count=1)
    if after.strip() and TEXT_STUB[0] not in after:
        source = re.sub(rf"{_with_any_blanks(after)}\s*\Z", "", source, count=1)
    return re.sub(rf"\A\s*{TEXT_STUB[0]}", "", source, count=1)


def _with_any_blanks(text: str) -> str:
    return r"\s+".join(map(re.escape, text.split()))


# Markdown as HTML that is safe to open: HTML in it stays text, and it loads no other file.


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
