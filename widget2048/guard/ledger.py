"""The failures that were only shown, and raised nothing. Grading and validation read them here."""

from typing import Any


class _Ledger:
    """It keeps nothing unless it is open, so an ordinary notebook pays nothing for it."""

    def __init__(self) -> None:
        self.is_open = False
        self.reports: list[Any] = []  # of each check
        self.errors: list[tuple[str, str]] = []  # that a widget caught: the kind, and the words
        self._heeded: set[int] = set()

    def open(self) -> None:
        self.is_open, self.reports, self.errors, self._heeded = True, [], [], set()

    def add_report(self, report: Any) -> None:
        if self.is_open:
            self.reports.append(report)

    def add_error(self, kind: str, words: str) -> None:
        if self.is_open:
            self.errors.append((kind, words))

    def heed(self, report: Any) -> None:
        """The code has asked for this report's verdict, so what follows is the code's business."""
        if any(report is each for each in reversed(self.reports)):
            self._heeded.add(id(report))

    def is_unheeded(self, report: Any) -> bool:
        return id(report) not in self._heeded and not report


ledger = _Ledger()
