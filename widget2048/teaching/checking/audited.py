"""Whether a failed check fails its cell. Nothing else decides that.

The rule: **a failed check fails its cell, unless the code asks for its verdict.**

The code asks by `if report`, `assert not report`, `.score` or `.failure`, and what follows is then
its own business. An error that a widget catches fails its cell too.

Only nbval and the marker need this, and they start an audit in their kernel. With no audit,
nothing is kept, and `check` gives a plain Report.
"""

import dis
import sys
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from .report import Report

# The audit's list is kept on `sys`. So nbval can start it and leave the import of this package to
# the notebook, which may want another copy than the installed one.
_ENTRIES = "widget2048_audit"
START = f"setattr(__import__('sys'), {_ENTRIES!r}, [])"


@dataclass
class Entry:
    """A check, or an error that a widget caught."""

    report: Report | None = None
    error: str = ""
    was_asked: bool = False

    @property
    def fails_its_cell(self) -> bool:
        if self.report is None:
            return True
        return not self.report and not self.was_asked

    @property
    def text(self) -> str:
        return self.error or str(self.report)


@dataclass(frozen=True, repr=False, eq=False)
class _AuditedReport(Report):
    """A report that tells its entry when the code asks for the verdict."""

    entry: Entry = field(default_factory=Entry)

    def __getattribute__(self, name: str) -> Any:
        if name in ("score", "failure"):  # `bool` reads `failure`
            self.entry.was_asked = True
        return super().__getattribute__(name)

    def _shown(self) -> Report:
        assert self.entry.report is not None
        return self.entry.report


def start() -> None:
    """Start a new audit in this process."""
    setattr(sys, _ENTRIES, [])


def entries() -> list[Entry]:
    """Give the audit's own list. With no audit, it is a list that nobody reads."""
    return getattr(sys, _ENTRIES, [])


def add_error(words: str) -> None:
    """Note an error that a widget has caught, and only shows."""
    entries().append(Entry(error=words))


def hand_over(report: Report, caller: FrameType) -> Report:
    """Give a new report to the code that called `check`."""
    __tracebackhide__ = True  # for pytest
    is_asserted = not report and _asserts_the_result(caller)
    entry = Entry(report, was_asked=is_asserted)
    entries().append(entry)
    if is_asserted:  # Python would raise this with no message
        raise AssertionError(str(report))
    if not hasattr(sys, _ENTRIES):
        return report
    return _AuditedReport(**vars(report), entry=entry)


def _asserts_the_result(caller: FrameType) -> bool:
    """Say whether a frame is running `assert f(...)`, with no message of its own.

    Its next instructions tell that exactly, also where its source cannot be found.
    """
    instructions = dis.get_instructions(caller.f_code)
    names = [each.opname for each in instructions if each.offset > caller.f_lasti][:8]
    fillers = "TO_BOOL", "NOT_TAKEN", "EXTENDED_ARG"
    match [name for name in names if name not in fillers]:
        case [jump, "LOAD_ASSERTION_ERROR" | "LOAD_COMMON_CONSTANT", "RAISE_VARARGS", *_]:
            return jump.startswith("POP_JUMP") and jump.endswith("IF_TRUE")
    return False


def take_failures(variables: dict[str, Any], read_later: list[str]) -> list[str]:
    """End a cell, and give the words of all that fails it.

    A later cell may still ask for a report that it reads from a variable, so that one waits.
    """
    held: list[Any] = [variables.get(name) for name in read_later]
    for value in list(held):
        if type(value) in (list, tuple):
            held += value
        elif type(value) is dict:
            held += value.values()
    waiting = {id(value.entry) for value in held if type(value) is _AuditedReport}

    failing = [entry for entry in entries() if entry.fails_its_cell]
    entries()[:] = [entry for entry in failing if id(entry) in waiting]
    texts = [entry.text for entry in failing if id(entry) not in waiting]
    return list(dict.fromkeys(texts))
