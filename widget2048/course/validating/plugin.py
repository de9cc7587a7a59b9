"""Makes nbval fail a cell whose check failed, or whose widget caught an error. pytest loads this.

nbval only compares outputs, and a failed check is just an output.
"""

from collections.abc import Generator
from typing import Any

import pytest

from .differences import boards_in, first_differences, side_by_side, start_of
from .rules import FONT_CACHE, HEADLINE, NO_SEED, OUR_HTML, Auditor, is_python


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: Any) -> Generator[None, Any, None]:
    """Run around each test. An item of nbval's is one cell, and its parent is the notebook."""
    if type(item).__module__ == "nbval.plugin" and is_python(item.parent.nb) and _can_answer(item):
        _AuditedCell(item)
    yield


def _can_answer(item: Any) -> bool:
    return not item.parent.timed_out and item.parent.kernel.is_alive()


def _auditor_of(notebook: Any) -> Auditor:
    """Give the auditor of a notebook's kernel. pytest may start a notebook more than once."""
    kernel = notebook.kernel
    if not hasattr(kernel, "widget2048_auditor"):
        cells = [cell for cell in notebook.nb.cells if cell.cell_type == "code"]
        kernel.widget2048_auditor = Auditor(cells, kernel.kc, kernel.is_alive)
    auditor: Auditor = kernel.widget2048_auditor
    return auditor


class _AuditedCell:
    """Puts its own methods in the place of three of an item's."""

    def __init__(self, item: Any) -> None:
        self._item = item
        self._auditor = _auditor_of(item.parent)
        self._nbvals_run = item.runtest
        self._nbvals_compare = item.compare_outputs
        self._nbvals_format = item.format_output_compare
        item.runtest = self._run
        item.compare_outputs = self._compare
        item.format_output_compare = self._format

    def _run(self) -> None:
        try:
            self._nbvals_run()
        except Exception:
            self._judge()  # a report says more than a changed output does
            raise
        self._judge()

    def _judge(self) -> None:
        if _can_answer(self._item) and (failures := self._auditor.failures(self._item.cell_num)):
            self._item.raise_cell_error(HEADLINE, "\n\n".join(failures))

    def _is_ours(self) -> bool:
        return _can_answer(self._item) and self._auditor.uses_the_package()

    def _compare(self, new: list[Any], stored: list[Any]) -> Any:
        are_alike = self._nbvals_compare(self._steady(new), self._steady(stored))
        if not are_alike and self._is_ours():  # if their numbers differ, nbval lists all outputs
            lines = self._item.comparison_traceback
            lines[:] = [start_of(str(text)) for text in lines]
        return are_alike

    def _steady(self, outputs: list[Any]) -> list[Any]:
        """Leave out what differs between machines: our HTML, and matplotlib's word on a first run.

        Our HTML holds pictures, code and Python's own words. nbval compares the text beside it.
        """
        for output in outputs:
            if output.get("data", {}).get("text/html", "").startswith(OUR_HTML):
                del output["data"]["text/html"]
            is_of_fonts = output.get("name") == "stderr" and FONT_CACHE.search(output["text"])
            if is_of_fonts and self._is_ours():
                output["text"] = FONT_CACHE.sub("", output["text"])
        return [output for output in outputs if output.get("text") != ""]

    def _format(self, key: str, stored: Any, new: Any) -> None:
        """Say how two outputs differ."""
        is_ours = isinstance(stored, str) and isinstance(new, str) and self._is_ours()
        lines = self._item.comparison_traceback
        if is_ours and boards_in(stored) and boards_in(new) and start_of(stored) == stored:
            lines.append(side_by_side(stored, new))
        elif is_ours:
            lines.append(first_differences(stored, new, "stored", "now"))
        else:
            self._nbvals_format(key, stored, new)
        if is_ours and self._auditor.has_a_game_with_no_seed():
            lines.append(f"\n{NO_SEED}")
        elif is_ours:
            lines.append(
                "\nIf the change is meant, store the new outputs with `widget2048 refresh`."
            )
