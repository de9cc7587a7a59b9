"""Makes nbval fail a cell whose check failed, or whose widget caught an error. pytest loads this.

nbval only compares outputs, and a failed check is just an output. So after each cell this asks the
kernel what has failed there. A kernel that has not imported widget2048 has no answer.
"""

import ast
import json
import re
from collections.abc import Generator
from typing import Any

import pytest

TAG = "shows-failure"
OUR_HTML = ("<w2048-", '<div class="w2048-')
FONT_CACHE = re.compile(r"Matplotlib is building the font cache.*\n?")
QUESTION = (
    "__import__('sys').modules['widget2048.guard.ledger'].ledger.take_failures(globals(), {})"
)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: Any) -> Generator[None, Any, None]:
    if type(item).__module__ != "nbval.plugin":
        yield
        return
    sources = [cell.source for cell in item.parent.nb.cells if cell.cell_type == "code"]
    code, compare = "\n".join(sources), item.compare_outputs
    item.compare_outputs = lambda *both: compare(*(_steady(each, code) for each in both))
    outcome = yield
    failures = _ask_kernel(item.parent, _consulted_in(sources[item.cell_num + 1 :]))
    if "BEGIN SOLUTION" not in code:  # then it may be a handout
        unwritten = "not written yet" + ("|NotImplementedError" if "YOUR CODE HERE" in code else "")
        failures = [words for words in failures if not re.search(unwritten, words)]
    if failures and TAG not in item.cell.metadata.get("tags", []):
        from nbval.plugin import NbCellError

        headline = f'A check or a widget failed. If that is meant, tag the cell "{TAG}".'
        outcome.force_exception(
            NbCellError(item.cell_num, headline, item.cell.source, "\n\n".join(failures))
        )


def _steady(outputs: list[Any], code: str) -> list[Any]:
    """Our HTML holds pictures, code and Python's own words, which differ between machines. The text
    beside it is steady, and nbval compares that.
    """
    for output in outputs:
        if output.get("data", {}).get("text/html", "").startswith(OUR_HTML):
            del output["data"]["text/html"]
        if output.get("name") == "stderr" and "widget2048" in code:
            output["text"] = FONT_CACHE.sub("", output["text"])
    return [output for output in outputs if output.get("text") != ""]


def _consulted_in(later_cells: list[str]) -> list[str]:
    """The variables that later cells ask for a verdict, before they give them another value."""
    uses = (
        r"^(\w+) *=(?!=)|\b(\w+)\.(?:score|failure)\b|\b(?:assert|if|not|bool)[ (]+(?!not\b)(\w+)\b"
    )
    first: dict[str, bool] = {}
    for assigned, *asked in re.findall(uses, "\n".join(later_cells), re.MULTILINE):
        first.setdefault(assigned or "".join(asked), not assigned)
    return [name for name in first if first[name]]


def _ask_kernel(notebook: Any, consulted_later: list[str]) -> list[str]:
    language = notebook.nb.metadata.get("kernelspec", {}).get("language", "python")
    if notebook.timed_out or not notebook.kernel.is_alive() or language.lower() != "python":
        return []
    question = {"failures": QUESTION.format(consulted_later)}
    reply = notebook.kernel.kc.execute("", silent=True, user_expressions=question, reply=True)
    answer = reply["content"].get("user_expressions", {}).get("failures", {})
    return list(json.loads(ast.literal_eval(answer.get("data", {}).get("text/plain", "'[]'"))))
