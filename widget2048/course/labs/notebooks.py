"""Read a notebook's file. Students' files come from many editors, so this asks little of them."""

import json
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]


def read_notebook(content: bytes) -> Notebook:
    """Read a notebook, with each cell's source as one text. Raises ValueError if it is damaged."""
    try:
        notebook: Notebook = json.loads(content)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell.get("source", "")).replace("\r\n", "\n")
            cell["metadata"] = dict(cell.get("metadata") or {})
            cell.setdefault("cell_type", "code")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is cut off, damaged or not a notebook") from None
    return notebook


def code_cell(source: str) -> Cell:
    """Make a code cell that has not run."""
    return {
        "cell_type": "code",
        "metadata": {},
        "source": source,
        "outputs": [],
        "execution_count": None,
    }


def roles_of(cell: Cell) -> dict[str, Any]:
    """Give nbgrader's metadata of a cell, which is empty if it has none."""
    roles = cell["metadata"].get("nbgrader")
    if isinstance(roles, dict):
        return roles
    return {}


def grade_id_of(cell: Cell) -> str:
    """Give nbgrader's name for a cell, or ""."""
    return str(roles_of(cell).get("grade_id") or "")
