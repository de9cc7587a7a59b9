"""What fails a cell, beyond an error: a failed check, or an error that a widget caught.

An audit in the kernel notes those, and is asked after each cell. guard/audit.py has the rule.
"""

import queue
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from ...guard import audit
from ..labs.cell_code import names_read, names_set, statements_in

TAG = "shows-failure"
HEADLINE = f'A check or a widget failed. If that is meant, tag the cell "{TAG}".'
NO_SEED = (
    "This notebook makes a game with no seed, which is another one on each run. Give it one, as in "
    "GameWidget(Game(seed=1)), or set the environment variable WIDGET2048_SEED."
)
OUR_HTML = ("<w2048-", '<div class="w2048-')
SECONDS_BETWEEN_LOOKS = 0.2  # at whether a kernel is still there
FONT_CACHE = re.compile(r"Matplotlib is building the font cache.*\n?")

# It must not raise, since that would overwrite the notebook's `sys.last_value`. The answer is JSON,
# since a notebook may change how texts are shown.
_QUESTION = """__import__("IPython.display").display.JSON(
    (lambda it: [it.{}] if it else [])(__import__("sys").modules.get("widget2048.{}"))
)"""


def is_marked(cell: Any, *marks: str) -> bool:
    """Say whether a cell has one of nbval's marks, as the tag "nbval-skip" or `# NBVAL_SKIP`."""
    comments = "|".join(marks).upper().replace("-", "_")
    has_comment = re.search(rf"(?m)^\s*#+\s*({comments})\s*$", cell.source)
    tags = cell.metadata.get("tags")
    has_tag = isinstance(tags, list) and any(mark in tags for mark in marks)
    return bool(has_comment) or has_tag


def reply_to(request: str, client: Any, may_come: Callable[[], bool]) -> dict[str, Any]:
    """Wait for a kernel's reply, but only while it may come. Gives {} if it has not."""
    while may_come():
        with suppress(queue.Empty):
            message = client.get_shell_msg(timeout=SECONDS_BETWEEN_LOOKS)
            if message["parent_header"].get("msg_id") == request:
                return dict(message["content"])
    return {}


class Auditor:
    """Follows one run of a notebook. `client` is a blocking client of its kernel."""

    def __init__(self, cells: list[Any], client: Any, may_answer: Callable[[], bool]) -> None:
        self._cells = cells  # the code cells
        self._client = client
        self._may_answer = may_answer
        self._evaluate(audit.START)

    def failures(self, number: int) -> list[str]:
        """Give the words of all that fails a cell, which has just run."""
        if not self._ask("guard.audit", "has_failures()"):
            return []
        is_meant = is_marked(self._cells[number], TAG)
        read_later = [] if is_meant else sorted(self._names_read_after[number])
        failures = self._ask("guard.audit", f"take_failures(globals(), {read_later})") or []
        return [words for words in failures if not is_meant and not self._is_a_stub(words)]

    def uses_the_package(self) -> bool:
        return bool(self._ask("model", "__name__"))

    def has_a_game_with_no_seed(self) -> bool:
        return bool(self._ask("values.chance", "has_a_game_with_no_seed"))

    def _is_a_stub(self, failure: str) -> bool:
        """Say whether a failure is only a stub, in a notebook that may be a handout."""
        code = "\n".join(cell.source for cell in self._cells)
        if "BEGIN SOLUTION" in code:
            return False
        has_stubs = "YOUR CODE HERE" in code
        return "not written yet" in failure or (has_stubs and "NotImplementedError" in failure)

    @cached_property
    def _names_read_after(self) -> list[set[str]]:
        """For each cell, the variables that later cells read before they set them anew."""
        found = []
        read: set[str] = set()
        for cell in reversed(self._cells):
            found.append(read)
            statements = [] if is_marked(cell, "nbval-skip") else statements_in(cell.source)
            for statement in reversed(statements):
                read = (read - set(names_set(statement))) | names_read(statement)
        return found[::-1]

    def _ask(self, module: str, attribute: str) -> Any:
        """Ask one of our modules in the kernel. The answer is None if it is not loaded there."""
        answer = self._evaluate(_QUESTION.format(attribute, module)).get("application/json")
        return answer[0] if answer else None

    def _evaluate(self, expression: str) -> dict[str, Any]:
        question = {"ours": expression}
        request = self._client.execute("", silent=True, user_expressions=question)
        answers = reply_to(request, self._client, self._may_answer).get("user_expressions", {})
        return dict(answers.get("ours", {}).get("data", {}))


def is_python(notebook: Any) -> bool:
    """Go by the surest word on a notebook's language. With none at all, it is Python."""
    kernel = notebook.metadata.get("kernelspec") or {}
    language = kernel.get("language") or notebook.metadata.get("language_info", {}).get("name")
    names = f"{kernel.get('name', '')} {kernel.get('display_name', '')}".strip()
    return "python" in (language or names or "python").lower()
