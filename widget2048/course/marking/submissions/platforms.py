"""How Canvas, Moodle, Blackboard and Brightspace name what a student hands in.

Each platform puts a label, which names the student, in front of a file's name or on its folder.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import dateutil.parser

CANVAS = "Canvas"
ANONYMOUS_CANVAS = "Canvas, anonymous"
MOODLE = "Moodle"
BLACKBOARD = "Blackboard"
BRIGHTSPACE = "Brightspace"


@dataclass(frozen=True)
class Label:
    name: str
    id: str
    file: str  # the student's own name for the file, or "" on a folder
    attempt: str = ""  # keeps the files of one attempt together
    is_late: bool = False
    is_receipt: bool = False  # the platform wrote this file
    upload_name: str = ""  # the name under which Canvas takes feedback on this file
    time: float = 0  # greater for a later attempt


_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<name>.+_.+)_attempt_(?P<when>\d{4}(-\d\d){5})(?P<end>_(?P<file>.+)|\.txt)"
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<when>((?! - ).)*\d{4}((?! - ).)*)( - (?P<file>.+))?"
)
_ANONYMOUS_CANVAS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{5})_(?P<file_id>\d+)_(?P<file>.+)"
)
_CANVAS = re.compile(
    r"(?P<name>.+?)(?P<late>_(?i:late))?_(?P<id>[1-9]\d*)_"
    r"(?P<end>(?P<file_id>[1-9]\d*)_(?P<file>.+)|(text|link)\.html)"
)
_YEAR = r"20\d\d"
_DATE = re.compile(rf"({_YEAR}_\d\d?_\d\d?|\d\d?_\d\d?_{_YEAR})(?!\d)")


def _read_moodle(part: str) -> Label | None:
    found = _MOODLE.fullmatch(part)
    if not found:
        return None
    return Label(found["name"], found["id"], found["file"])


def _read_blackboard(part: str) -> Label | None:
    """The name is the lab's title and the user together. Only all labels show where they part."""
    found = _BLACKBOARD.fullmatch(part)
    if not found:
        return None
    is_receipt = found["end"] == ".txt"
    when = found["when"]
    time = int(when.replace("-", ""))
    return Label(found["name"], "", found["file"] or "", when, is_receipt=is_receipt, time=time)


def _read_brightspace(part: str) -> Label | None:
    found = _BRIGHTSPACE.fullmatch(part)
    if not found:
        return None
    when = found["when"]
    return Label(found["name"], found["id"], found["file"] or "", when, time=_seconds_in(when))


def _seconds_in(when: str) -> float:
    """Read a time such as `Sep 24, 2024 926 PM`. One in another language gives 0."""
    with_colon = re.sub(r"(?<=\d)(\d\d)( ?[AP]M)?$", r":\1\2", when)
    try:
        return (dateutil.parser.parse(with_colon, ignoretz=True) - datetime.min).total_seconds()
    except (ValueError, OverflowError):
        return 0


def _read_anonymous_canvas(part: str) -> Label | None:
    found = _ANONYMOUS_CANVAS.fullmatch(part)
    if not found:
        return None
    name = f"anon_{found['id']}"
    return _canvas_label(found, name, part)


def _read_canvas(part: str) -> Label | None:
    found = _CANVAS.fullmatch(part)
    if not found or _DATE.match(part, found.start("id")):
        return None
    name = found["name"]
    # In team_1_101_9001_lab.ipynb the 1 belongs to a group's name, and two long numbers follow.
    further = _CANVAS.fullmatch(part, found.start("id"))
    is_group = further and further.end("name") == found.end("id") and len(found["id"]) <= 2
    if further and is_group and len(further["file_id"] or "") >= len(further["id"]):
        name = f"{name}_{found['id']}"
        found = further
    if not found["file"]:
        return Label(name, found["id"], found["end"], is_late=bool(found["late"]))
    # Canvas takes the first two numbers in an upload's name for the user and the file.
    without_numbers = re.sub(r"(^|_)(?=\d+(_|$))", "-", name)
    upload_name = f"{without_numbers}_{found['id']}_{found['end']}"
    if without_numbers == name:
        upload_name = part
    return _canvas_label(found, name, upload_name)


def _canvas_label(found: re.Match[str], name: str, upload_name: str) -> Label:
    """Canvas numbers the files as they arrive."""
    return Label(
        name,
        found["id"],
        found["file"],
        is_late=bool(found["late"]),
        upload_name=upload_name,
        time=int(found["file_id"]),
    )


# Canvas comes last, since any name with two numbers in it looks like one of its labels.
READERS: dict[str, Callable[[str], Label | None]] = {
    MOODLE: _read_moodle,
    BLACKBOARD: _read_blackboard,
    BRIGHTSPACE: _read_brightspace,
    ANONYMOUS_CANVAS: _read_anonymous_canvas,
    CANVAS: _read_canvas,
}
