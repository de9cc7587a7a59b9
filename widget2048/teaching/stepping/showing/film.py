"""All that the page shows of a run. Each scene holds only what differs from the one before."""

from typing import Any

from ....drawing.board import LARGE_NUMBER_COLOR, LARGE_TILE_COLOR, TILE_COLORS
from ..recording.source import Source
from ..recording.traces import Trace
from .picture import heading, left_out
from .scenes import scene_of
from .tints import Tints
from .tree import BOX_HEIGHT, place_calls


def film_of(recorded: Trace) -> dict[str, Any]:
    nodes = place_calls(recorded)
    node_numbers = {call: number for number, call in enumerate(nodes)}
    sources: dict[Source | None, int] = {}
    tints = Tints(recorded.steps)
    deltas = []
    before = None
    for index, step in enumerate(recorded.steps):
        scene = {
            **scene_of(step, tints),
            "heading": heading(recorded, index),
            "source": sources.setdefault(step.source, len(sources)),
            "call": node_numbers[step.call] if step.call else None,
        }
        deltas.append(delta(before, scene))
        before = scene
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
