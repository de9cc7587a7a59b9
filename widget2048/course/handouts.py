"""Notebooks as they are handed out: with no solution or hidden test anywhere in their bytes."""

import json
import re
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.metadata import distribution
from importlib.util import decode_source
from pathlib import Path
from urllib.parse import unquote, urlsplit

from .markup import Cell, Notebook, for_students, read_teachers, roles_of
from .statements import modules_imported

PLAY = "play.ipynb"
# Any other metadata may hold anything: widgets' state, an editor's history, a copy of an output.
NOTEBOOK_METADATA = "kernelspec", "language_info"
CELL_METADATA = "nbgrader", "tags", "deletable", "editable", "jupyter", "slideshow"
# Colab takes ipycanvas's front end from npm, which is only known to have this version.
INSTALL_CELL = """# In Colab, this installs widget2048. Elsewhere it does nothing.{advice}
import sys

if "google.colab" in sys.modules:
    %pip install --quiet ipycanvas==0.13.3 {package}"""


def own_folder() -> Path:
    """The notebooks inside the installed package, or those of the checkout that it runs from."""
    package = Path(__file__).parents[1]
    folder = package / "notebooks"
    return folder if folder.is_dir() else package.parent / "notebooks"


def notebooks_in(source: Path) -> list[Path]:
    found = [source] if source.is_file() else sorted(source.glob("[!.]*.ipynb"))
    if not found:
        raise ValueError(f"{source} is not a notebook, or a folder with notebooks in it")
    return found


def student_files(
    source: Path, prepare: Callable[[Notebook], None] | None = None
) -> dict[str, str]:
    """The text of each notebook, and of each helper that they import. `prepare` may add to one."""
    files: dict[str, str] = {}
    for file in notebooks_in(source):
        notebook = student_copy(read_teachers(file))
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                _add_helpers(cell["source"], file.parent, file.parent, files)
        if prepare:
            prepare(notebook)
        for cell in notebook["cells"]:
            cell["source"] = cell["source"].splitlines(keepends=True)
        files[file.name] = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    return files


def first_of(files: dict[str, str]) -> str:
    """The notebook to open."""
    return PLAY if PLAY in files else next(name for name in files if name.endswith(".ipynb"))


def student_copy(notebook: Notebook) -> Notebook:
    metadata = _only(notebook.get("metadata", {}), NOTEBOOK_METADATA)
    cells = [_student_cell(cell) for cell in notebook["cells"]]
    return _only(notebook, ("nbformat", "nbformat_minor")) | {"metadata": metadata, "cells": cells}


def _only(fields: Cell, names: tuple[str, ...]) -> Cell:
    return {name: fields[name] for name in names if name in fields}


def _student_cell(cell: Cell) -> Cell:
    source, metadata = for_students(cell), _only(cell["metadata"], CELL_METADATA)
    new = _only(cell, ("cell_type", "id")) | {"metadata": metadata, "source": source}
    if cell["cell_type"] == "code":
        new.update(outputs=[], execution_count=None)
    pictures = cell.get("attachments", {})
    if used := [name for name in pictures if f"attachment:{name}" in unquote(source)]:
        new["attachments"] = _only(pictures, tuple(used))
    # As in nbgrader, an answer cannot be deleted, and a cell of marks cannot be changed.
    roles = roles_of(cell)
    if any(map(roles.get, ("solution", "grade", "locked"))):
        metadata["deletable"] = False
        if not roles.get("solution"):
            metadata["editable"] = False
    return new


def _add_helpers(code: str, here: Path, root: Path, files: dict[str, str]) -> None:
    for module in modules_imported(code):
        for file in _files_of(module, here, root):
            if (name := file.relative_to(root).as_posix()) not in files:
                cell = {"cell_type": "code", "metadata": {}}
                try:
                    files[name] = for_students(cell | {"source": decode_source(file.read_bytes())})
                except (ValueError, SyntaxError) as error:
                    raise ValueError(f"{name}: {error}") from None
                _add_helpers(files[name], file.parent, root, files)


def _files_of(module: str, here: Path, root: Path) -> Iterator[Path]:
    dots = len(module) - len(module.lstrip("."))
    place = [here, *here.parents][dots - 1] if dots else root
    for part in module.lstrip(".").split("."):
        place /= part
        for file in (place / "__init__.py", place.with_name(f"{part}.py")):
            if file.is_file() and file.is_relative_to(root):
                yield file


def add_install_cell(notebook: Notebook) -> None:
    address = _address()
    advice = "" if address else "\n# First upload the file widget2048-....whl from your teacher."
    package = f"git+{address}" if address else "widget2048-*.whl"
    source = INSTALL_CELL.format(advice=advice, package=package)
    cell = {"cell_type": "code", "metadata": {}, "source": source, "outputs": []}
    name = {"id": "widget2048-install"} if notebook.get("nbformat_minor", 0) >= 5 else {}
    notebook["cells"].insert(0, cell | name | {"execution_count": None})


def _address() -> str:
    """The repository that this copy was installed from. The package is not on PyPI."""
    address = ""
    with suppress(OSError, ImportError, KeyError):
        origin = json.loads(distribution("widget2048").read_text("direct_url.json") or "{}")
        address = origin["url"] if "vcs_info" in origin else ""
        if "dir_info" in origin:  # a clone
            ask = [
                "git",
                "-C",
                unquote(urlsplit(origin["url"]).path),
                "remote",
                "get-url",
                "origin",
            ]
            address = subprocess.run(ask, capture_output=True, text=True).stdout.strip()
    found = re.fullmatch(r"(?:https://(?:[^/]*@)?|git@)([\w.-]+)[:/]([\w./-]+)", address)
    return f"https://{found[1]}/{found[2]}" if found else ""  # never with a password in it
