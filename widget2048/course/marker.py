"""Marks one submission, in a process of its own. grading.py starts it.

The student's statements run first, each guarded, in their own namespace. The teacher's cells then
run in another, which takes only the answers from the first. So no other name can decide a mark.
"""

import __future__

import ast
import builtins
import json
import linecache
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..drawing.notice import Notice, Words, plain_text
from ..drawing.sheet import BAD
from ..guard.guard import Guard
from ..guard.ledger import ledger
from ..guard.mishaps import Mishap
from ..guard.streams import Printed
from ..values.equality import same
from .statements import names_bound, statements_in, syntax_error_in

STATEMENT_LINES, STATEMENT_SECONDS = 2_000_000, 5
TEST_LINES, TEST_SECONDS = 10_000_000, 120
MAX_MEMORY = 4 * 2**30
WAITING_SECONDS = 1800
ONLY_SHOW = {"check", "watch", "cost", "explain", "display", "GameWidget", "GameCanvas"}
_DEFINITIONS = ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom

Names = dict[str, Any]


class Statement(NamedTuple):
    node: ast.stmt
    file: str

    @property
    def only_shows(self) -> bool:
        """Whether it can be left out, to save time."""
        match self.node:
            case ast.Assert() | ast.Expr(ast.Name()):
                return True
            case ast.Expr(ast.Call(ast.Name(name))):
                return name in ONLY_SHOW
        return False


def _read(source: str, file: str, secret_lines: list[int]) -> list[Statement]:
    nodes, text = statements_in(source)
    lines = ["\n" if n in secret_lines else f"{x}\n" for n, x in enumerate(text.split("\n"), 1)]
    linecache.cache[file] = len(text), None, lines, file
    return [Statement(node, file) for node in nodes]


def _tell(**news: object) -> None:
    print(json.dumps(news), file=_results, flush=True)


def _run(statement: Statement, names: Names, lines: int, seconds: int) -> Mishap | None:
    """The system ends this process if even the guard cannot. It is then started again, and told
    to leave that statement out.
    """
    place = f"{statement.file}:{statement.node.lineno}"
    if place in _job["fatal"]:
        return Mishap("endless", "did not finish", "", "", RuntimeError())
    _tell(running=place)
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, 2 * seconds)
        signal.setitimer(signal.ITIMER_REAL, WAITING_SECONDS)
    try:
        tree = ast.Module([statement.node], [])
        code = compile(tree, statement.file, "exec", __future__.annotations.compiler_flag)
    except SyntaxError as error:  # such as a `return` outside any function
        return Mishap("error", "raised SyntaxError", "", error.msg, error)
    guard = Guard(partial(exec, code, names), lines, seconds=seconds)
    with guard.session(Printed(), seed=0):
        return guard.call()[1]


@contextmanager
def _unguarded() -> Iterator[None]:
    """For `check`, which guards each call itself. Under a second guard it takes twice as long."""
    earlier = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(earlier)


def _is_stub(node: ast.stmt) -> bool:
    """Whether it defines a function or a class that only says that it is not written yet."""
    returns = any(isinstance(part, ast.Return | ast.Yield) for part in ast.walk(node))
    return hasattr(node, "name") and "NotImplementedError" in ast.dump(node) and not returns


def _defines(node: ast.stmt, answers: set[str]) -> bool:
    """`points = points(row)` only tries an answer out."""
    value = ast.walk(node.value) if isinstance(node, ast.Assign) else ()
    called = {ast.unparse(part.func) for part in value if isinstance(part, ast.Call)}
    return bool(answers & set(names_bound(node)) - called)


def _run_student(own: list[Statement], given: list[Statement], answers: set[str]) -> Names:
    """Cells may be deleted, doubled or in any order."""
    names: Names = {"__name__": "__main__"}
    handed_out, handed_in = ({ast.dump(x.node) for x in each} for each in (given, own))
    waiting = [x for x in given if ast.dump(x.node) not in handed_in] + own
    last = max((n for n, x in enumerate(own) if _defines(x.node, answers)), default=0)
    written: set[str] = set()
    while waiting:
        too_early = []
        for statement in (x for x in waiting if not x.only_shows):
            node, bound, earlier = statement.node, set(names_bound(statement.node)), dict(names)
            if _is_stub(node) and bound <= written:
                continue
            mishap = _run(statement, names, STATEMENT_LINES, STATEMENT_SECONDS)
            is_theirs = ast.dump(node) not in handed_out
            if mishap and isinstance(mishap.error, NameError):
                too_early.append((statement, mishap))
            elif mishap and is_theirs:
                _tell_lost(mishap)
            # Neither the handout's own lines, nor an experiment after the answers, may undo one.
            is_experiment = statement in own[last + 1 :] and not isinstance(node, _DEFINITIONS)
            for name in bound:
                hides_a_function = callable(earlier.get(name)) and not callable(names.get(name))
                if name in answers and is_theirs and not hides_a_function:
                    written.add(name)
                elif name in earlier and (name in answers or is_experiment):
                    names[name] = earlier[name]
                elif name in answers:
                    names.pop(name, None)
        for _, mishap in too_early if len(too_early) == len(waiting) else ():
            _tell_lost(mishap)
        waiting = [x for x, _ in too_early] if len(too_early) < len(waiting) else []
    return names


def _tell_lost(mishap: Mishap) -> None:
    """What is missing on this machine may be no fault of the student's."""
    is_missing = isinstance(mishap.error, ImportError | FileNotFoundError)
    _tell(lost=f"A line of yours {_told(mishap)}", missing=mishap.message if is_missing else "")


def _told(mishap: Mishap) -> str:
    """With its line, but only if that is the student's."""
    quoted = mishap.place.partition(": ")[2]
    is_theirs = quoted and any(quoted in source for source in _job["code"])
    place = mishap.place.replace("in <module>, ", "") if is_theirs else ""
    return replace(mishap, place=place).tell()


def _run_test(statements: list[Statement], names: Names) -> Iterator[tuple[bool, Notice]]:
    """Whether each part passed, and what the student may read of it."""
    ledger.open()
    has_failed = False
    for statement in statements:
        checks_before = len(ledger.reports)
        if mishap := _run(statement, names, TEST_LINES, TEST_SECONDS):
            is_told = len(ledger.reports) > checks_before and isinstance(
                mishap.error, AssertionError
            )
            # A later error may only follow from the first, and name what is hidden.
            words = [] if is_told or has_failed else [Words(f"A test {_told(mishap)}", BAD, "code")]
            has_failed = True
            yield False, Notice(words)
    for report in ledger.reports:
        yield not ledger.is_unheeded(report), report.notice()


def main() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    os.chdir(_job["work"])
    # Last, so that a student's own module hides no other.
    sys.path += [_job["folder"], _job["work"]]
    cells = [
        (cell, _read(cell["source"], f"<test {n}>", cell["secret_lines"]))
        for n, cell in enumerate(_job["cells"])
    ]
    given = [
        x
        for cell, each in cells
        for x in each
        if x.node.lineno not in cell["secret_lines"] and not cell["test"]
    ]
    own = [x for n, source in enumerate(_job["code"], 1) for x in _read(source, f"<cell {n}>", [])]
    for fault in filter(None, map(syntax_error_in, _job["code"])):
        _tell(lost=fault, missing="")
    package = sys.modules["widget2048"]
    ours = {builtins: dict(vars(builtins)), package: {"check": _unguarded()(package.check)}}
    students = _run_student(own, given, set(_job["answers"]))
    for module, before in ours.items():
        vars(module).update(before)

    teachers: Names = {"__name__": "__main__"}
    for cell, statements in cells:
        for name in _job["answers"]:
            teachers.pop(name, None)
            teachers |= {name: students[name]} if name in students else {}
        if not cell["test"]:
            for statement in (x for x in statements if not x.only_shows):
                _run(statement, teachers, TEST_LINES, TEST_SECONDS)
            continue
        # A global that an answer changes, and a test reads, must be one object in both.
        for name, value in teachers.items():
            if (
                type(value) in (list, dict, set)
                and name[0] != "_"
                and same(students.get(name), value)
            ):
                students[name] = value
        parts = list(_run_test(statements, teachers))
        pages = "".join(notice.html() for _, notice in parts if notice.words)
        text = plain_text(words for _, notice in parts for words in notice.words)
        _tell(test=cell["test"], passed=all(passed for passed, _ in parts), html=pages, text=text)
    _tell(done=True)


if __name__ == "__main__":
    _job = json.load(sys.stdin)
    with open(_job["results"], "w", encoding="utf-8") as _results:
        main()
    os._exit(0)  # a thread of the student's could keep the process alive
