"""Place the calls of a run as a tree. Each has its place from the start, so none moves later."""

from bisect import bisect_left
from collections import Counter
from typing import TypedDict

from ..recording.calls import Call
from ..recording.traces import Trace
from ..recording.variables import THE_CELL

CHARACTER_WIDTH = 6.7  # pixels, in a monospace font of 11 pixels
PADDING = 8
SPACING = 6
LEVEL_HEIGHT = 40
BOX_HEIGHT = 29
MAX_NAMED_LABEL = 12  # in a recursion, a longer label drops the function's name
MAX_LABEL = 44
SHORT_ARGUMENT = 10
TINTS = ["#ffe082", "#b3e5fc", "#c8e6c9", "#f8bbd0", "#d1c4e9", "#ffccbc", "#80cbc4", "#e6ee9c"]

Outline = list[tuple[float, float]]  # the left and the right edge of a subtree, on each level


class Node(TypedDict):
    label: str
    short: str  # the label, as it fits in its box
    result: str
    caller: int | None  # its index among the nodes
    first: int  # the index of its first step among those that are kept
    last: int | None  # and of the one at which it ends, if it does
    x: int  # its middle
    y: int
    width: int
    tint: str  # the same for equal calls, or "" if there is no other like it


def place_calls(trace: Trace) -> dict[Call, Node]:
    """Give a node for each call that has a kept step, or waits for one that has."""
    calls: dict[Call, None] = {}
    for step in trace.steps:
        if step.call and step.call not in calls:
            calls |= dict.fromkeys(step.call.stack())
    indexes = {call: index for index, call in enumerate(calls)}
    numbers = [step.number for step in trace.steps]
    tints = _tints(list(calls))
    unchanging = _unchanging_arguments(list(calls))

    nodes: dict[Call, Node] = {}
    for call in calls:
        short, result = _short_label(call, unchanging), _result(call)
        nodes[call] = {
            "label": call.label,
            "short": short,
            "result": result,
            "caller": indexes[call.caller] if call.caller else None,
            "first": min(bisect_left(numbers, call.first_step), len(numbers) - 1),
            "last": bisect_left(numbers, call.last_step) if call.ending else None,
            "x": 0,
            "y": (call.depth - 1) * LEVEL_HEIGHT,
            "width": round(CHARACTER_WIDTH * max(len(short), len(result))) + PADDING,
            "tint": tints.get(call.label, ""),
        }
    _spread(list(nodes.values()))
    return nodes


def _cut(text: str, most: int = MAX_LABEL) -> str:
    """Leave out the middle, since lists and texts may differ at either end."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2]}…{text[-(most // 2) + 1 :]}"


def _tight(text: str) -> str:
    """Take the spaces out of a list of numbers, since a tree is short of width."""
    return text if "'" in text else text.replace(", ", ",")


def _unchanging_arguments(calls: list[Call]) -> set[tuple[str, int]]:
    """Give the function and the place of each argument that is alike in all of several calls."""
    texts: dict[tuple[str, int], list[str]] = {}
    for call in calls:
        for place, text in enumerate(call.arguments):
            texts.setdefault((call.function, place), []).append(text)
    return {key for key, found in texts.items() if len(found) > 1 and len(set(found)) == 1}


def _short_label(call: Call, unchanging: set[tuple[str, int]]) -> str:
    """Give the room to the arguments that tell the calls apart."""
    if not call.arguments:
        return _cut(call.label)
    room = max(SHORT_ARGUMENT, MAX_LABEL // len(call.arguments))
    arguments = []
    for place, text in enumerate(call.arguments):
        tells_nothing = len(text) > SHORT_ARGUMENT and (call.function, place) in unchanging
        tells_nothing |= place in call.passed_on
        arguments.append("…" if tells_nothing else _cut(_tight(text), room))
    is_recursive = call.caller is not None and call.caller.function == call.function
    name = "" if is_recursive and len(call.label) > MAX_NAMED_LABEL else call.function
    return f"{name}({','.join(arguments)})"


def _result(call: Call) -> str:
    if call.ending == "raised":
        return call.result
    if call.function == THE_CELL:
        return ""
    return _cut(f"= {_tight(call.result)}") if call.ending else ""


def _tints(calls: list[Call]) -> dict[str, str]:
    """Colour the first few calls that are made again. A label that is cut may hide a difference."""
    times = Counter(call.label for call in calls if "..." not in call.label)
    repeated = [label for label in times if times[label] > 1]
    return dict(zip(repeated, TINTS, strict=False))


def _spread(nodes: list[Node]) -> None:
    """Set each node's x: subtrees as close as they fit, and a caller above their middle."""
    callees: dict[int | None, list[int]] = {}
    for index, node in enumerate(nodes):
        callees.setdefault(node["caller"], []).append(index)

    # A call comes after its caller, so going backwards meets every subtree before its top.
    outlines: dict[int, Outline] = {}
    shifts: dict[int, float] = {}  # of each node from its caller
    for index in reversed(range(len(nodes))):
        below = _side_by_side(callees.get(index, []), outlines, shifts)
        half = nodes[index]["width"] / 2
        outlines[index] = [(-half, half), *below]
    whole = _side_by_side(callees.get(None, []), outlines, shifts)

    left_edge = min((left for left, _ in whole), default=0)
    middles: list[float] = []
    for index, node in enumerate(nodes):
        above = -left_edge if node["caller"] is None else middles[node["caller"]]
        middles.append(above + shifts[index])
        node["x"] = round(middles[-1])


def _side_by_side(
    tops: list[int], outlines: dict[int, Outline], shifts: dict[int, float]
) -> Outline:
    """Push subtrees together, centre them on 0, and give their outline. Each top gets its shift."""
    together: Outline = []
    for top in tops:
        outline = outlines.pop(top)
        overlaps = [mine[1] - its[0] for mine, its in zip(together, outline, strict=False)]
        shifts[top] = max(overlaps) + SPACING if overlaps else 0
        for level, (left, right) in enumerate(outline):
            if level < len(together):
                together[level] = together[level][0], right + shifts[top]
            else:
                together.append((left + shifts[top], right + shifts[top]))
    middle = shifts[tops[-1]] / 2 if tops else 0
    for top in tops:
        shifts[top] -= middle
    return [(left - middle, right - middle) for left, right in together]
