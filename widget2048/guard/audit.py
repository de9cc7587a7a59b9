"""Whether a cell has failed, although it raised nothing.

The rule: **a failed check fails its cell, unless the code asks for its verdict.** The code asks by
`if report`, `assert not report`, `.score` or `.failure`. An error that a widget catches fails its
cell too.

Only nbval, `refresh` and marking need this, and they start an audit in their kernel. An audit is a
list of checks and caught errors. With none, nothing is kept.
"""

import sys
from dataclasses import dataclass
from typing import Any

# The list is kept on `sys`. So a tool can start it and leave the import of this package to the
# notebook, which may want another copy than the installed one.
_ATTRIBUTE = "widget2048_audit"
START = f"setattr(__import__('sys'), {_ATTRIBUTE!r}, [])"


@dataclass
class AuditEntry:
    """One check, or one error that a widget caught."""

    outcome: Any  # a Report, or the error's words
    has_failed: bool
    was_asked: bool = False
    given_out: object = None  # the copy of the report that the notebook got

    @property
    def fails_its_cell(self) -> bool:
        return self.has_failed and not self.was_asked


def start() -> None:
    """Start a new audit in this process."""
    setattr(sys, _ATTRIBUTE, [])


def is_on() -> bool:
    return hasattr(sys, _ATTRIBUTE)


def entries() -> list[AuditEntry]:
    """Give the audit's own list. With no audit, it is a list that nobody reads."""
    return getattr(sys, _ATTRIBUTE, [])


def add_error(words: str) -> None:
    """Note an error that a widget has caught, and only shows."""
    entries().append(AuditEntry(words, has_failed=True))


def has_failures() -> bool:
    """Say whether anything may fail a cell. All else is forgotten."""
    entries()[:] = [entry for entry in entries() if entry.fails_its_cell]
    return bool(entries())


def take_failures(variables: dict[str, Any], read_later: list[str]) -> list[str]:
    """End a cell, and give the words of all that fails it.

    A later cell may still ask for the verdict of a report in a variable, so that one waits.
    """
    kept = {id(value) for name in read_later for value in _with_its_items(variables.get(name))}
    failures = []
    waiting = []
    for entry in entries():
        if not entry.fails_its_cell:
            continue
        if entry.given_out is not None and id(entry.given_out) in kept:
            waiting.append(entry)
        else:
            failures.append(str(entry.outcome))
    entries()[:] = waiting
    return list(dict.fromkeys(failures))


def _with_its_items(value: Any) -> list[Any]:
    if type(value) in (list, tuple):
        return [value, *value]
    if type(value) is dict:
        return [value, *value.values()]
    return [value]
