"""A student in an export, and what the names of their files tell."""

import re
from dataclasses import dataclass, field

from .files import File

_EXTENSIONS = re.compile(r"(\.(ipynb|py|txt|zip|pdf|html))+$", re.IGNORECASE)
_COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))$")  # Canvas or a browser adds it to a used name


@dataclass
class Student:
    name: str
    id: str
    files: list[File] = field(default_factory=list)
    is_late: bool = False
    upload_names: list[str] = field(default_factory=list)


def stem_of(name: str) -> str:
    """Give a name without its extensions. Windows makes `lab.ipynb.txt` of a download."""
    return _EXTENSIONS.sub("", name)


def without_copy_number(name: str) -> str:
    """Give the stem of a file's name as the student saved it: `lab-1.ipynb` gives `lab`."""
    return _COPY_NUMBER.sub("", stem_of(name))


def is_notebook_or_zip(file: File) -> bool:
    """Say whether a file is a whole submission. A script may be only a module of one."""
    name = file.path.name.lower()
    return (".ipynb" in name or name.endswith(".zip")) and not name.startswith("untitled")


def copy_number(name: str) -> int:
    """Give the 2 of `lab (2).ipynb`, which was saved after `lab (1).ipynb`. Others give 0."""
    found = _COPY_NUMBER.search(stem_of(name))
    if not found:
        return 0
    return int(found[0].strip("-( )"))
