"""The failures that were only shown, and raised nothing. Grading and validation read them here."""

import json
import os
from typing import Any


class _Ledger:
    """It keeps nothing unless it is open, so an ordinary notebook pays nothing for it."""

    def __init__(self) -> None:
        # pytest sets this variable, and the kernel that nbval starts inherits it.
        self.is_open = ".ipynb::" in os.environ.get("PYTEST_CURRENT_TEST", "")
        self.reports: list[Any] = []  # of each check
        self.errors: list[str] = []  # that a widget caught
        self._heeded: set[int] = set()

    def open(self) -> None:
        self.is_open, self.reports, self.errors, self._heeded = True, [], [], set()

    def add_report(self, report: Any) -> None:
        if self.is_open:
            self.reports.append(report)

    def add_error(self, words: str) -> None:
        if self.is_open:
            self.errors.append(words)

    def heed(self, report: Any) -> None:
        """The code has asked for this report's verdict, so what follows is the code's business."""
        if any(report is each for each in reversed(self.reports)):
            self._heeded.add(id(report))

    def is_unheeded(self, report: Any) -> bool:
        return id(report) not in self._heeded and not report

    def take_failures(self, variables: dict[str, Any], consulted_later: list[str]) -> str:
        """Their words, as JSON. A report that a later cell will consult is kept until then."""
        held = {id(variables.get(name)) for name in consulted_later}
        kept = [report for report in self.reports if id(report) in held - self._heeded]
        failed = [str(x) for x in self.reports if id(x) not in held and self.is_unheeded(x)]
        found = list(dict.fromkeys(failed + self.errors))
        self.open()
        self.reports = kept
        return json.dumps(found)


ledger = _Ledger()
