"""What a student wrote for each question that is marked by hand."""

import base64
import mimetypes
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from html import escape
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...labs.lab import Lab, LabCell
from ...labs.markup import TEXT_STUB
from ...labs.notebooks import Cell
from ..running.places import Places, same_text
from .results import cut_for_a_page

PICTURE_KINDS = "image/png", "image/jpeg", "image/gif", "image/webp"
TEXT_KINDS = "text/markdown", "text/latex", "text/plain"  # a table has the last

Pictures = Mapping[str, bytes]  # by the name that Markdown gives each


class Answer(NamedTuple):
    text: str  # Markdown; "" if there is no answer
    html: str
    cells: range = range(0)  # of the notebook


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
        html = "".join(part.html for part in parts)
        answers[question.worth.name] = Answer(text, html, range(start, end))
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
    pictures = {**files, **pictures_in(cell)}
    if cell["cell_type"] != "code":
        return Answer(text, render(text, pictures))
    blocks = [fenced(text), *map(_as_markdown, cell.get("outputs") or [], count(1))]
    return Answer(blocks[0], render("\n\n".join(blocks), pictures))


def _as_markdown(output: Any, number: int) -> str:
    """Give one output of a code cell as its picture or its text, or say that it is left out."""
    with suppress(AttributeError, TypeError):  # a damaged output must not cost any marks
        data = output.get("data", {})
        if any(kind in data for kind in PICTURE_KINDS):
            return f"![](output-{number})"
        error = output.get("ename") and f"{output['ename']}: {output.get('evalue')}"
        forms = [output.get("text"), error, *map(data.get, TEXT_KINDS)]
        text = "".join(next(filter(None, forms), ""))
        only_names_it = text.startswith("<") and len(data) > 1  # as <Figure size 640x480> does
        if text and not only_names_it:
            return fenced(cut_for_a_page(text.rstrip()), "")
    return "[an output that cannot be shown here]"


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
    kind = mimetypes.guess_type(name.removeprefix("attachment:"))[0] or ""
    if not kind.startswith("image/"):
        kind = "image/png"  # a browser tells the real kind from the bytes
    data = base64.b64encode(env["pictures"][name]).decode()
    return f'<img src="data:{kind};base64,{data}" alt="{escape(name)}">'


# What Jupyter shows, and Markdown would spoil. Code comes first, and stays as it is.
_JUPYTERS_OWN = re.compile(
    r"""(?P<ticks>`+).*?(?P=ticks) | (?P<formula>\$\$.*?\$\$ | \$[^$\n]*\$)
    | [ \t]*<img\b[^>]*?\bsrc\s*=\s*["']?(?P<picture>(?<=["'])[^"'>]+|[^\s"'>]+)[^>]*>
    | \\begin\{(?P<environment>[\w*]+)\}.*?\\end\{(?P=environment)\}""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_MARKDOWN = MarkdownIt("js-default")  # CommonMark with tables, and without HTML
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
_MARKDOWN.add_render_rule("image", _render_picture)


def _in_plain_markdown(found: re.Match[str]) -> str:
    if found["picture"]:
        return f"![](<{found['picture']}>)"
    if found["environment"]:
        return f"\n{fenced(found[0], '')}\n"
    if found["formula"]:  # a plain bar would end a table's cell
        return found[0].replace("|", "\N{DIVIDES}")
    return found[0]


def render(text: str, pictures: Pictures | None = None) -> str:
    """Give a text as HTML."""
    env: dict[str, Any] = {"pictures": pictures or {}}
    tokens = _MARKDOWN.parse(_JUPYTERS_OWN.sub(_in_plain_markdown, text), env)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h4"  # below the page's own headings
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, env))


def pictures_in(cell: Cell) -> dict[str, bytes]:
    """Give the pictures that were pasted into a cell, or that its code has drawn."""
    pictures = {}
    with suppress(AttributeError, TypeError, ValueError):  # damage must not cost any marks
        bundles = {f"attachment:{name}": each for name, each in cell.get("attachments", {}).items()}
        for number, output in enumerate(cell.get("outputs", []), 1):
            bundles[f"output-{number}"] = output.get("data", {})
        for name, bundle in bundles.items():
            for kind in PICTURE_KINDS:
                if kind in bundle:
                    pictures[name] = base64.b64decode("".join(bundle[kind]))
    return pictures
