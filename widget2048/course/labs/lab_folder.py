"""The data, pictures and modules beside a lab, and who may have each."""

import re
from collections.abc import Callable, Set
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path, PurePath

from .lab import Lab, LabCell, read_cell
from .mentions import Mentions, modules_in
from .notebooks import code_cell

EXPORT_SUFFIX = r"\.(slides\.html|html?|pdf|tex|[rq]?md|rst|adoc|docx|py)"

Part = Callable[[LabCell], str]  # picks some of a cell's text, such as its hidden lines


@dataclass(frozen=True)
class LabFolder:
    """Each file is in the first of these sets that fits it."""

    folder: Path
    visible: set[str]  # the students' copy names it, so it is handed out
    hidden: set[str]  # a hidden test names it
    of_solutions: set[str]
    also_hidden: set[str]  # among the visible ones, those that a hidden test names too
    exports: set[str]  # these are in none of the sets above

    def stripped(self, name: str) -> bytes:
        """Give a file as students get it."""
        cell = as_cell(self.folder, name)
        if cell is None or cell.visible == cell.source:
            return (self.folder / name).read_bytes()
        return cell.visible.encode()


def as_cell(folder: Path, name: str) -> LabCell | None:
    """Read a module, or another file with markers, as one cell. Plain data gives None."""
    content = (folder / name).read_bytes()
    has_markers = b"BEGIN SOLUTION" in content or b"BEGIN HIDDEN TEST" in content
    if not name.endswith(".py") and not has_markers:
        return None
    try:
        cell = code_cell(decode_source(content))
        if not name.endswith(".py"):
            cell["cell_type"] = "raw"
        return read_cell(cell, 1)
    except (ValueError, SyntaxError) as error:
        raise ValueError(f"{name}: {error}") from None


@dataclass
class _Reach:
    """What some text leads to, through the modules that it names."""

    text: str  # its own, and that of those modules
    files: set[str]
    imported: set[str]
    modules: list[LabCell]


def _follow(
    folder: Path,
    cells: list[LabCell],
    part: Part,
    of_modules: Part,
    but_not: Set[str] = frozenset(),
) -> _Reach:
    """Find all that one part of these cells names, and all that those modules name in turn."""
    reach = _Reach("", set(), set(), [])
    waiting = [("", cell, part(cell)) for cell in cells]
    while waiting:
        importer, cell, text = waiting.pop()
        reach.text += f"{text}\n"
        found = set(Mentions(text, folder).files())
        if cell.is_code:
            imported = set(modules_in(folder, text, importer))
            reach.imported |= imported
            found |= imported
        for name in sorted(found - reach.files - but_not):
            if name.endswith(".ipynb"):  # only the notebooks that the teacher chose go out
                continue
            reach.files.add(name)
            if name.endswith(".py") and (module := as_cell(folder, name)):
                reach.modules.append(module)
                waiting.append((name, module, of_modules(module)))
    return reach


def _visible(cell: LabCell) -> str:
    return cell.visible


def _whole(cell: LabCell) -> str:
    return cell.source


def _hidden(cell: LabCell) -> str:
    return _unindented(cell.hidden)


def _other_secrets(cell: LabCell) -> str:
    """Give a cell's solutions and mark schemes."""
    return _unindented(cell.secret_text)


def _unindented(text: str) -> str:
    """Take each line out of its block, so that an import inside a function's body can be read."""
    return "\n".join(line.strip() for line in text.split("\n"))


def read_folder(labs: list[Lab]) -> LabFolder:
    """Sort the files that these labs name. The labs all lie in one folder."""
    folder = labs[0].file.parent
    cells = [cell for lab in labs for cell in lab.cells]
    visible = _follow(folder, cells, _visible, _visible)
    hidden = _follow(folder, cells + visible.modules, _hidden, _whole)
    solutions = _follow(folder, cells + visible.modules, _other_secrets, _whole)

    # The text may speak of a module that only secret lines import. It goes only to be filled in.
    withheld = set()
    for name in (hidden.imported | solutions.imported) - visible.imported:
        module = as_cell(folder, name)
        if not (module and module.is_answer):
            withheld.add(name)
    visible = _follow(folder, cells, _visible, _visible, but_not=withheld)

    # A folder goes whole, but for the files that only a secret line picks out.
    in_the_open = Mentions(visible.text, folder)
    in_secret = Mentions(hidden.text + solutions.text, folder)
    handed_out = set(visible.imported)
    for name in visible.files:
        if in_the_open.hints_at(name) or not in_secret.hints_at(name):
            handed_out.add(name)

    modules = visible.imported | hidden.imported | solutions.imported
    named = visible.files | hidden.files | solutions.files
    exports = {name for name in named - modules if _is_an_export(name, labs)}
    handed_out -= exports
    for_tests = hidden.files - handed_out - exports
    of_solutions = solutions.files - handed_out - for_tests - exports
    also_hidden = hidden.files & handed_out
    return LabFolder(folder, handed_out, for_tests, of_solutions, also_hidden, exports)


def _is_an_export(name: str, labs: list[Lab]) -> bool:
    """Say whether a file is named as Jupyter names a lab that it saves in another format."""
    patterns = [re.escape(lab.file.stem) + EXPORT_SUFFIX for lab in labs]
    return any(re.fullmatch(each, PurePath(name).name, re.IGNORECASE) for each in patterns)
