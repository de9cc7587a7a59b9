"""Which files in a folder a text names: in code, in a comment or in Markdown."""

import re
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePath
from urllib.parse import unquote

from .cell_code import modules_imported

_LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
# A folder that has one of these holds a handout, a site or an environment, and no data.
_NOT_DATA = ".widget2048-handout.json", ".widget2048-site.json", "pyvenv.cfg"
_QUOTE = "[\"'`]"
_START = r"(?<![\w-])(?<![\w-]/)"  # not the end of a longer name or path
_END = r"(?![\w/-]|\.\w)"
_TAKES_A_PATH = r"(?:\b(?:\w*Path|join|listdir|scandir|walk|chdir)\(|[^=!<>]=)\s*[rf]?"
_GAP = re.compile(r"\{[^{}]*\}|%\d*[sd]|\*+|\?")  # the part of a name that code fills in


def is_litter(path: PurePath) -> bool:
    """Say whether a system or an editor left this behind, as `.ipynb_checkpoints/` is."""
    return any(part.startswith(".") or part in _LITTER for part in path.parts)


def entries_in(folder: Path) -> list[Path]:
    """List what a folder holds, without litter and without folders that hold no data."""
    entries = []
    for entry in sorted(folder.iterdir()):
        is_not_data = any((entry / name).exists() for name in _NOT_DATA)
        is_marks = (entry / "marks.csv").exists() and (entry / "feedback").exists()
        if not is_litter(PurePath(entry.name)) and not is_not_data and not is_marks:
            entries.append(entry)
    return entries


class Mentions:
    """A text, and what it says of the files in one folder. A name is a path with `/` in it."""

    def __init__(self, text: str, folder: Path) -> None:
        self._folder = folder
        text = re.sub(r"%[2-9A-F][0-9A-F]", lambda found: unquote(found[0]), text)
        # In a string, "\n" ends a name as a space does.
        text = re.sub(r"\\+(?=[\w{*])(?![nt]\b)", "/", text)
        self._text = unicodedata.normalize("NFC", text)
        self._patterns = list(self._find_patterns())

    def _find_patterns(self) -> Iterator[str]:
        """Turn each file name with a gap into a pattern: f"day{n}.csv" gives `day*.csv`."""
        for string in re.findall(r"[\"']([^\"'\s]+)[\"']", self._text):
            name = _GAP.sub("*", string).rpartition("/")[2]
            if re.fullmatch(r"\.\w+", name):  # as in `name + ".csv"`
                name = f"*{name}"
            if "*" in name and re.search(r"\.\w+$", name):
                yield name

    def _has(self, before: str, name: str, after: str) -> bool:
        name = unicodedata.normalize("NFC", name)
        return name in self._text and bool(re.search(before + re.escape(name) + after, self._text))

    def spells_out(self, name: str) -> bool:
        """Say whether the whole name stands in the text. One like a plain word needs quotes."""
        if "." in name or "/" in name:
            return self._has(_START, name, _END)
        return self._has(_QUOTE, name, _QUOTE)

    def hints_at(self, name: str) -> bool:
        """Say whether the text picks this file out of its folder: by name, stem or pattern."""
        path = PurePath(name)
        if self._has(r"(?<![\w-])", path.name, _END) or self._has(_QUOTE, path.stem, _QUOTE):
            return True
        narrow = [pattern for pattern in self._patterns if PurePath(pattern).stem.strip("*")]
        return any(fnmatchcase(path.name, pattern) for pattern in narrow)

    def takes_folder(self, name: str) -> bool:
        """Say whether the text names a folder itself, or builds a name in it."""
        with_a_gap = r"/(?:[\w.-]*[{*%?]|[\w-]*[\"']\s*\+|(?![\w.-]))"
        if self._has(_START, name, with_a_gap):
            return True
        return self._has(rf"{_TAKES_A_PATH}[\"'](?:\./)?", name, "[\"']")

    def files(self, inside: str = "", is_taken: bool = False) -> Iterator[str]:
        """Give the files that the text names. A name that it builds takes only a subfolder."""
        for entry in entries_in(self._folder / inside):
            name = inside + entry.name
            if entry.is_file():
                if is_taken or self.spells_out(name):
                    yield name
            elif is_taken and entry.is_symlink():
                continue  # it may lead back to where it lies
            elif entry.is_dir() and (is_taken or self._has("", name, "")):
                yield from self.files(f"{name}/", is_taken or self.takes_folder(name))


def modules_in(folder: Path, code: str, importer: str = "") -> Iterator[str]:
    """Give the files in a folder that the code imports. `importer` is the code's own file."""
    for module in modules_imported(code):
        absolute = module.lstrip(".")
        level = len(module) - len(absolute)
        place = PurePath()
        if level:
            place = PurePath(*PurePath(importer).parts[:-level])
        for part in absolute.split("."):
            place /= part
            for name in (f"{place.as_posix()}/__init__.py", f"{place.as_posix()}.py"):
                if (folder / name).is_file():
                    yield name
