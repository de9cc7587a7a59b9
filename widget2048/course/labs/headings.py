"""Headings with a number of marks, such as `# unique: 2 marks` or `**Question 4 (2 marks)**`."""

import re
from typing import NamedTuple

_NUMBER = r"(?P<points>\d*[.,]?\d+)[\s*_]*"
_UNIT = r"(marks?|points?|pts?)"
# A new sentence or a bracket may follow, but not more words: "# line: 2 points make it" is no test.
_NO_MORE_WORDS = r"(?!\s*[^\W_])"
_BEFORE_THE_NUMBER = r"([:(\[]|\s[-–—]\s)[\s*_]*"
_NAME_AND_MARKS = re.compile(
    rf"[#*_\s]*(?P<name>[^#*\s].*?){_BEFORE_THE_NUMBER}{_NUMBER}{_UNIT}{_NO_MORE_WORDS}",
    re.IGNORECASE,
)
# Points may be those of a plot, so they count only where they are set apart.
_ANY_MARKS = [
    re.compile(rf"[(\[]\s*{_UNIT}\s*[:=]\s*{_NUMBER}", re.IGNORECASE),
    re.compile(rf"\bmarks?\s*[:=]\s*{_NUMBER}$", re.IGNORECASE),
    re.compile(rf"^(##|\*\*).* \[{_NUMBER}\][\s*]*$"),  # as on an exam paper
    re.compile(rf"{_NUMBER}marks?(?![^\W_])", re.IGNORECASE),
    re.compile(rf"([(\[]|\bworth)[\s*_]*{_NUMBER}{_UNIT}(?![^\W_])", re.IGNORECASE),
    re.compile(rf"(^[#*_\s]*|{_BEFORE_THE_NUMBER}){_NUMBER}{_UNIT}{_NO_MORE_WORDS}", re.IGNORECASE),
]


class Worth(NamedTuple):
    """The name of a test or a question, and the most that it gives."""

    name: str
    points: float


def first_line(text: str) -> str:
    """Give the first line that is not blank."""
    return text.strip().partition("\n")[0].strip()


def read_heading(line: str) -> Worth | None:
    """Read a name, and then its marks after a colon or a dash, or in brackets.

    >>> read_heading("**Question 4 (2 marks)**")
    Worth(name='Question 4', points=2.0)
    """
    found = _NAME_AND_MARKS.match(line)
    if not found:
        return None
    return Worth(found["name"].replace("**", "").strip("*_: "), _points(found))


def marks_in(line: str) -> float | None:
    """Give the number of marks that a line speaks of, in any spelling."""
    for pattern in _ANY_MARKS:
        if found := pattern.search(line):
            return _points(found)
    return None


def _points(found: re.Match[str]) -> float:
    return float(found["points"].replace(",", "."))
