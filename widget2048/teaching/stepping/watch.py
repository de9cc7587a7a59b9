"""Step through a student's function.

A stepper is plain output, and not a widget. Its HTML holds every step and the code that shows them,
so it needs no kernel, lasts as long as its cell's output, and leaves nothing else in a notebook.
"""

import base64
import hashlib
import json
import secrets
import zlib
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import Any

from ...drawing.board import LARGE_NUMBER_COLOR, LARGE_TILE_COLOR, TILE_COLORS
from ...drawing.png import Bundle, bundle, image_tag
from ...guard.functions import PACKAGE_FOLDER
from ...guard.problems import Problem
from ...model.game import Game
from ...ui.page import script_of, style_of
from ...values.jupyter import ipython_shell
from .cell import trace_cell
from .picture import draw_last_step, heading, left_out
from .recorder import trace
from .source import Source
from .traces import Trace
from .tree import BOX_HEIGHT, place_calls
from .views import view_of

PAGE = Path(__file__).with_name("page")


def watch(fn: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> "Stepper":
    """Run a function, and step through it line by line, forwards and back.

    It shows the lists with an arrow for each index, the cells that each line reads and writes, and
    the tree of calls. After an error or an endless loop, the steps up to there remain. To step
    through a whole cell, write `%%watch` as its first line.

    Args:
        fn: The function to run. Give its name, with no brackets after it.
        *arguments: What to call it with. It gets copies, so yours stay as they are.
        **keywords: More arguments for it, by name.

    Returns:
        A stepper, which a cell shows. Click it, and the arrow keys step. Its `close()` removes it.

    Raises:
        TypeError: `fn` is not a function.

    Examples:
        >>> def reverse(row):
        ...     backwards = row[::-1]
        ...     return backwards
        >>> watch(reverse, [2, 0, 4])
        reverse([2, 0, 4]) returned [4, 0, 2]
          row: [2, 0, 4]
          backwards: [4, 0, 2]
    """
    return Stepper(trace(fn, arguments, keywords, _parts_of))


def add_magic(shell: Any) -> None:
    """Teach an IPython shell `%%watch`."""

    def watch_cell(line: str, cell: str) -> Any:
        """Run this cell once, and step through it and the functions that it calls."""
        from IPython.core.error import UsageError

        __tracebackhide__ = True
        if line.partition("#")[0].strip():
            raise UsageError("%%watch stands alone on its line. Put the code on the lines below.")
        # The lines keep their numbers, although IPython drops blank ones at the start.
        blank_lines = cell[: len(cell) - len(cell.lstrip())].count("\n")
        python = "\n" * (1 + blank_lines) + shell.transform_cell(cell)
        file = shell.compile.cache(python, shell.execution_count)
        recorded, value = trace_cell(python, file, shell.user_ns, _parts_of)
        Stepper(recorded)._ipython_display_()
        if recorded.problem:
            raise _error_of(recorded.problem)
        return None if cell.rstrip().endswith(";") else value

    shell.register_magic_function(watch_cell, "cell", "watch")


def _error_of(problem: Problem) -> BaseException:
    """Give the cell's own error without our frames, or else one that says why we stopped it."""
    error = problem.error
    if not isinstance(error, Exception | SystemExit):
        return RuntimeError(f"The cell {problem.describe()}")
    entries = []
    entry = error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    kept = None
    for entry in reversed(entries):
        if not entry.tb_frame.f_code.co_filename.startswith(PACKAGE_FOLDER):
            kept = TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return error.with_traceback(kept)


def _parts_of(value: object) -> dict[str, Any]:
    return {"board": value.board} if isinstance(value, Game) else {}


class Stepper:
    """What `watch` gives."""

    def __init__(self, recorded: Trace) -> None:
        self._trace = recorded
        self._display_id = ""

    def close(self) -> None:
        """Remove the stepper from the notebook."""
        if self._display_id:
            self._publish(({}, {}), update=True)

    def __repr__(self) -> str:
        return self._trace.text()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        last = draw_last_step(self._trace)
        data, metadata = bundle(repr(self), last)
        # Where no script may run, as in a notebook that is not trusted, this picture is left.
        still = image_tag(last, self._trace.steps[-1].note)
        return data | {"text/html": _element(_for_the_page(self._trace), still)}, metadata

    def _ipython_display_(self) -> None:
        """Show it under an id, by which `close` can find it."""
        self._display_id = self._display_id or secrets.token_hex(8)
        self._publish(self._repr_mimebundle_())

    def _publish(self, shown: Bundle, **options: bool) -> None:
        from IPython.display import publish_display_data

        publish: Callable[..., None] = publish_display_data
        publish(*shown, transient={"display_id": self._display_id}, **options)


def _element(facts: dict[str, Any], still: str) -> str:
    """Give the HTML: an element with the packed facts, and the script that brings it to life."""
    code = script_of(PAGE / "stepper.js")
    style = json.dumps(style_of(PAGE / "stepper.css"))
    # One page may hold steppers of several releases, so the tag is named after its code.
    tag = f"w2048-stepper-{hashlib.sha256((code + style).encode()).hexdigest()[:8]}"
    text = json.dumps(facts, separators=(",", ":"))
    packed = base64.b64encode(zlib.compress(text.encode())).decode()
    script = f'(() => {{\n{code}\ndefineStepper("{tag}", {style});\n}})();'
    return f'<{tag} data-steps="{packed}">{still}</{tag}>\n<script>{script}</script>'


def _for_the_page(recorded: Trace) -> dict[str, Any]:
    """Give all that the page shows. Each step holds only what differs from the one before."""
    nodes = place_calls(recorded)
    node_numbers = {call: number for number, call in enumerate(nodes)}
    sources: dict[Source | None, int] = {}
    deltas = []
    before = None
    for index, step in enumerate(recorded.steps):
        view = {
            **view_of(step),
            "heading": heading(recorded, index),
            "source": sources.setdefault(step.source, len(sources)),
            "call": node_numbers[step.call] if step.call else None,
        }
        deltas.append(delta(before, view))
        before = view
    files = list(dict.fromkeys(source.file if source else "" for source in sources))
    return {
        "deltas": deltas,
        "sources": [_source_for_the_page(source or Source(), files) for source in sources],
        "tree": {"nodes": list(nodes.values()), "boxHeight": BOX_HEIGHT},
        "remark": f"{left_out(recorded)} {recorded.remark}".strip(),
        "failed": bool(recorded.problem),
        "colors": {"tiles": TILE_COLORS, "large": [LARGE_TILE_COLOR, LARGE_NUMBER_COLOR]},
    }


def _source_for_the_page(source: Source, files: list[str]) -> dict[str, Any]:
    """Give each line with the first line of its statement. A file's name stays out of the page."""
    lines = [(line, text, source.statement_of.get(line, line)) for line, text in source.lines]
    return {"file": files.index(source.file), "lines": lines}


def delta(old: Any, new: Any) -> Any:
    """Give `[new]` for a value that is replaced, or else a dictionary of the parts that differ.

    `patched` in page/stepper.js undoes this.

    >>> delta({"line": 1, "row": [2, 4, 8]}, {"line": 1, "row": [2, 0]})
    {'row': {1: [0], 'length': [2]}}
    """
    if isinstance(old, list) and isinstance(new, list):
        parts = _changed_parts(dict(enumerate(old)), dict(enumerate(new)))
        if len(new) < len(old):
            parts["length"] = [len(new)]  # in JavaScript, setting that cuts the list
        return parts
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        return _changed_parts(old, new)
    return [new]


def _changed_parts(old: dict[Any, Any], new: dict[Any, Any]) -> dict[Any, Any]:
    changed = [key for key in new if key not in old or old[key] != new[key]]
    return {key: delta(old.get(key), new[key]) for key in changed}


if _shell := ipython_shell():
    add_magic(_shell)
