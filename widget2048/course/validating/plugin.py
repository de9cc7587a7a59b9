"""Makes nbval fail a cell whose check failed, or whose widget caught an error. pytest loads this.

nbval only compares outputs, and a failed check is just an output. So this starts an audit in the
kernel, and asks it after each cell. guard/audit.py has the rule.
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
# In a kernel that has not imported the audit, this raises KeyError, and nothing has failed.
QUESTION = """__import__("json").dumps(
    __import__("sys").modules["widget2048.guard.audit"].take_failures(globals(), {}))"""


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: Any) -> Generator[None, Any, None]:
    """Run around each test. An item of nbval's is one cell, and its parent is the notebook."""
    if type(item).__module__ == "nbval.plugin":
        _prepare(item)
    yield


def _prepare(item: Any) -> None:
    """Give a cell a steadier comparison, and an audit after it has run."""
    sources = [cell.source for cell in item.parent.nb.cells if cell.cell_type == "code"]
    code = "\n".join(sources)
    nbvals_compare = item.compare_outputs
    nbvals_run = item.runtest

    def compare_outputs(new: list[Any], stored: list[Any]) -> Any:
        return nbvals_compare(_steady(new, code), _steady(stored, code))

    def runtest() -> None:
        _start_audit(item.parent)
        try:
            nbvals_run()
        except Exception:
            _judge(item, code)  # a report says more than a changed output does
            raise
        _judge(item, code)

    item.compare_outputs = compare_outputs
    item.runtest = runtest


def _steady(outputs: list[Any], code: str) -> list[Any]:
    """Leave out what differs between machines: our HTML, and matplotlib's word on a first run.

    Our HTML holds pictures, code and Python's own words. nbval compares the text beside it.
    """
    for output in outputs:
        if output.get("data", {}).get("text/html", "").startswith(OUR_HTML):
            del output["data"]["text/html"]
        if output.get("name") == "stderr" and "widget2048" in code:
            output["text"] = FONT_CACHE.sub("", output["text"])
    return [output for output in outputs if output.get("text") != ""]


def _start_audit(notebook: Any) -> None:
    from ...guard import audit

    if not getattr(notebook.kernel, "is_audited", False):
        _evaluate(notebook, audit.START)
        notebook.kernel.is_audited = True


def _judge(item: Any, code: str) -> None:
    """Raise nbval's own error if the audit fails this cell."""
    from nbval.plugin import NbCellError

    is_meant = TAG in item.cell.metadata.get("tags", [])
    read_later = [] if is_meant else _names_read_later(item)
    answer = _evaluate(item.parent, QUESTION.format(read_later))
    failures = json.loads(answer or "[]")
    failures = [words for words in failures if not _is_left_to_the_student(words, code)]
    if failures and not is_meant:
        headline = f'A check or a widget failed. If that is meant, tag the cell "{TAG}".'
        raise NbCellError(item.cell_num, headline, item.cell.source, "\n\n".join(failures))


def _is_left_to_the_student(failure: str, code: str) -> bool:
    """Say whether a failure is only a stub, in a notebook that may be a handout."""
    if "BEGIN SOLUTION" in code:
        return False
    has_stubs = "YOUR CODE HERE" in code
    return "not written yet" in failure or (has_stubs and "NotImplementedError" in failure)


def _names_read_later(item: Any) -> list[str]:
    """Give the variables that the cells after this one read, before they set them anew."""
    from ..labs.cell_code import names_read, names_set, statements_in

    items = item.session.items
    later = [each for each in items if each.parent is item.parent and each.cell_num > item.cell_num]
    read: set[str] = set()
    set_anew: set[str] = set()
    for each in later:
        for statement in [] if each.options["skip"] else statements_in(each.cell.source):
            read |= names_read(statement) - set_anew
            set_anew |= set(names_set(statement))
    return sorted(read)


def _evaluate(notebook: Any, expression: str) -> str | None:
    """Give the value of an expression in a notebook's kernel, or None if there is none."""
    language = notebook.nb.metadata.get("kernelspec", {}).get("language", "python")
    if notebook.timed_out or not notebook.kernel.is_alive() or language.lower() != "python":
        return None
    question = {"ours": expression}
    reply = notebook.kernel.kc.execute("", silent=True, user_expressions=question, reply=True)
    answer = reply["content"].get("user_expressions", {}).get("ours", {})
    text: str | None = ast.literal_eval(answer.get("data", {}).get("text/plain", "None"))
    return text
