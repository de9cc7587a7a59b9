"""The calls of the student's functions in one run, each with its arguments and its result."""

import inspect
from dataclasses import dataclass, field
from types import FrameType

from ....values.kinds import is_board
from ....values.text import brief
from .variables import THE_CELL, Named

MAX_LISTED = 300
MAX_INDENT = 30


@dataclass(eq=False)
class Call:
    function: str
    arguments: list[str]  # as they were when it began
    caller: "Call | None"
    first_step: int
    last_step: int = 0
    ending: str = ""  # "returned", "yielded" or "raised", once it has
    result: str = ""
    depth: int = 1
    passed_on: set[int] = field(default_factory=set)  # the places of grids that a recursion shares
    # While it runs:
    line: int = 0  # of its latest step
    variables: Named = field(default_factory=dict, repr=False)
    rounds: dict[int, int] = field(default_factory=dict)  # of each loop, by its line

    @property
    def label(self) -> str:
        if self.function == THE_CELL:
            return THE_CELL
        return f"{self.function}({', '.join(self.arguments)})"

    def stack(self) -> list["Call"]:
        """Give the calls that wait for this one, from the first, and then this one."""
        calls = [self]
        while calls[-1].caller:
            calls.append(calls[-1].caller)
        return calls[::-1]


def new_call(frame: FrameType, caller: Call | None, step: int) -> Call:
    """Make the call for a frame that has just begun."""
    if frame.f_code.co_name == "<module>":
        return Call(THE_CELL, [], None, step, step)
    names, more, keywords, values = inspect.getargvalues(frame)
    names = [name for name in names if name in values and name != "self"]
    arguments = [brief(values[name]) for name in names]
    if more:
        arguments += map(brief, values.get(more, ()))
    if keywords:
        arguments += [f"{name}={brief(x)}" for name, x in values.get(keywords, {}).items()]
    call = Call(frame.f_code.co_name, arguments, caller, step, step)
    if caller:
        call.depth = caller.depth + 1
    if caller and caller.function == call.function:
        for place, name in enumerate(names):
            if caller.variables.get(name) is values[name] and is_board(values[name]):
                call.passed_on.add(place)
    return call


def list_calls(calls: list[Call], are_all: bool) -> list[str]:
    """Give a line for each call after the first, indented under its caller."""
    if len(calls) < 2:
        return []
    lines = ["calls:"]
    for call in calls[1 : MAX_LISTED + 1]:
        indent = "  " * min(max(call.depth - 1, 1), MAX_INDENT)
        lines.append(f"{indent}{call.label} {call.ending} {call.result}".rstrip())
    if len(calls) > MAX_LISTED + 1 or not are_all:
        lines.append("  ...")
    return lines
