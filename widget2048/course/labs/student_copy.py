"""A lab as students get it: with no solution or hidden test anywhere in its bytes."""

from urllib.parse import unquote

from .lab import Lab, LabCell
from .notebooks import Cell, Notebook

# Any other metadata may hold anything: widgets' state, an editor's history, a copy of an output.
NOTEBOOK_METADATA = "kernelspec", "language_info"
CELL_METADATA = "nbgrader", "tags", "deletable", "editable", "jupyter", "slideshow"


def student_copy(lab: Lab) -> Notebook:
    """Make a notebook that has only what students may see."""
    copy = _only(lab.notebook, "nbformat", "nbformat_minor")
    copy["metadata"] = _only(lab.notebook.get("metadata", {}), *NOTEBOOK_METADATA)
    copy["cells"] = [_student_cell(cell) for cell in lab.cells]
    return copy


def _only(fields: Cell, *names: str) -> Cell:
    return {name: fields[name] for name in names if name in fields}


def _student_cell(teachers: LabCell) -> Cell:
    """Make a cell with the visible text, the pictures that this text shows, and no output."""
    cell = _only(teachers.cell, "cell_type", "id")
    cell["metadata"] = _only(teachers.cell["metadata"], *CELL_METADATA)
    cell["source"] = teachers.visible
    if teachers.is_code:
        cell["outputs"] = []
        cell["execution_count"] = None

    pictures = teachers.cell.get("attachments", {})
    shown = [name for name in pictures if f"attachment:{name}" in unquote(teachers.visible)]
    if shown:
        cell["attachments"] = _only(pictures, *shown)

    # As in nbgrader, an answer cannot be deleted, and a test cannot be changed either.
    if teachers.is_answer or teachers.is_locked:
        cell["metadata"]["deletable"] = False
    if teachers.is_locked:
        cell["metadata"]["editable"] = False
    return cell
