"""The notebooks as they are handed out: for students, or with solutions for the teacher."""

import json
import re
from pathlib import Path
from typing import Any

PLAY = "play.ipynb"

_SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION$", re.DOTALL | re.MULTILINE)
_HIDDEN = re.compile(r"\n? *### BEGIN HIDDEN TESTS\n.*?### END HIDDEN TESTS", re.DOTALL)


def sources() -> list[Path]:
    """The notebooks inside the installed package, or those of the checkout that it runs from."""
    package = Path(__file__).parents[1]
    folder = package / "notebooks"
    return sorted((folder if folder.is_dir() else package.parent / "notebooks").glob("*.ipynb"))


def handout(source: Path, solutions: bool) -> str:
    text = source.read_text(encoding="utf-8")
    if solutions and source.name != PLAY:  # the play notebook always starts with no outputs
        return text
    notebook = json.loads(text)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            _clear(cell)
            _lock(cell["metadata"])
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _clear(cell: dict[str, Any]) -> None:
    code = _HIDDEN.sub("", "".join(cell["source"]))
    code = _SOLUTION.sub(r"\1# YOUR CODE HERE\n\1raise NotImplementedError()", code)
    cell.update(source=code.splitlines(keepends=True), outputs=[], execution_count=None)


def _lock(metadata: dict[str, Any]) -> None:
    """As nbgrader does: an answer cannot be deleted, and a cell of marks cannot be changed."""
    if roles := metadata.get("nbgrader"):
        metadata["deletable"] = False
        if not roles["solution"]:
            metadata["editable"] = False
