"""Give a report to the code that called `check`, and note it in the audit."""

import dis
from dataclasses import dataclass
from types import FrameType
from typing import Any

from ...guard import audit
from .report import Report

# Instructions that some versions of Python put between those of an assert.
_FILLERS = "TO_BOOL", "NOT_TAKEN", "EXTENDED_ARG"


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class _AuditedReport(Report):
    """A report that tells the audit when the code asks for its verdict."""

    entry: audit.AuditEntry

    def __getattribute__(self, name: str) -> Any:
        if name in ("score", "failure"):  # `bool` reads `failure`
            self.entry.was_asked = True
        return super().__getattribute__(name)

    def _shown(self) -> Report:
        plain: Report = self.entry.outcome
        return plain


def hand_over(report: Report, caller: FrameType) -> Report:
    """Raises AssertionError with the report's words, if the caller would raise it with none."""
    __tracebackhide__ = True  # for pytest
    entry = audit.AuditEntry(report, has_failed=not report)
    audit.entries().append(entry)
    if not report and _asserts_the_result(caller):
        entry.was_asked = True
        raise AssertionError(str(report))
    if not audit.is_on():
        return report
    audited = _AuditedReport(**vars(report), entry=entry)
    entry.given_out = audited
    return audited


def _asserts_the_result(caller: FrameType) -> bool:
    """Say whether a frame is running `assert f(...)`, with no message of its own.

    Its next instructions tell that exactly, also where its source cannot be found. They jump if
    the result is true, and else load AssertionError and raise it.
    """
    instructions = dis.get_instructions(caller.f_code)
    later = [each.opname for each in instructions if each.offset > caller.f_lasti]
    names = [name for name in later if name not in _FILLERS]
    if len(names) < 3:
        return False
    jumps_if_true = names[0].startswith("POP_JUMP") and names[0].endswith("IF_TRUE")
    loads_the_error = names[1] in ("LOAD_ASSERTION_ERROR", "LOAD_COMMON_CONSTANT")
    return jumps_if_true and loads_the_error and names[2] == "RAISE_VARARGS"
