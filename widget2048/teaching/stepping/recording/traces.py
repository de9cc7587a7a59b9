"""All that was recorded of one run, and its text."""

from dataclasses import dataclass

from ....guard.problems import Problem
from ....values.text import cut_in_the_middle
from .calls import Call, list_calls
from .layout import Step

# In characters:
MAX_TEXT = 500_000
MAX_LINE_OF_A_LONG_TEXT = 20_000


@dataclass(frozen=True)
class Trace:
    call: str
    outcome: str  # follows the call
    problem: Problem | None
    steps: list[Step]
    calls: list[Call]
    changes: list[str]
    is_counted: bool  # whether we know how many steps were left out
    remark: str = ""  # why calls are missing

    def text(self) -> str:
        """Give the outcome, the lists' values in turn, and the calls. Every Python agrees."""
        calls = list_calls(self.calls, are_all=self.is_counted)
        if self.problem and self.problem.ran_away:
            calls = []  # how many there were may be a matter of seconds
        remarks = [self.remark] if self.remark else []
        lines = [f"{self.call} {self.outcome}", *remarks, *self.changes, *calls]
        if sum(map(len, lines)) > MAX_TEXT:
            lines = [cut_in_the_middle(line, MAX_LINE_OF_A_LONG_TEXT) for line in lines]
        return cut_in_the_middle("\n  ".join(lines), MAX_TEXT)
