"""Let IPython run each cell as in Jupyter, but go on after a statement that fails.

The marker calls `start` once, and `begin` and `end` around each cell that it sends.
"""

import ast
import gc
import linecache
import os
import pickle
import random
from pathlib import Path
from typing import Any, NoReturn

import numpy
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

from ....labs.cell_code import IPYTHONS_REFUSALS, without_onlooker, without_unreadable
from ..given_code import text_of
from ..journal import Event, Job, Lost, MetSomethingMissing, Started, write_event
from ..plan import TOO_EARLY, PlannedCell
from .evidence import Evidence
from .teachers_names import TeachersNames
from .verdicts import RunningTest
from .wording import Wording


class Runner:
    def __init__(self, job: Job, shell: Any) -> None:
        self._job = job
        self._journal = job.journal.open("a", encoding="utf-8")
        self._shell = shell
        self._wording = Wording(job, self._shell.user_ns)
        self._names = TeachersNames(job, self._shell.user_ns)
        self._evidence = Evidence(self._wording, self._shell.user_ns)
        self._index = 0  # of the cell that is running
        self._statements_begun = 0
        self._test: RunningTest | None = None
        self._too_early: list[tuple[ast.stmt, str]] = []  # with the name of their cell's file

        self._ipythons_transform = shell.transform_cell
        self._ipythons_run = shell.run_ast_nodes
        shell.transform_cell = self._transform_cell
        shell.run_ast_nodes = self._run_statements
        shell.ask_exit = _refuse_to_exit
        # Nobody sees the outputs, so drawing them would only take time.
        shell.showtraceback = shell.showsyntaxerror = lambda *_, **__: None
        shell.displayhook.compute_format_data = lambda _: ({}, {})

    @property
    def _cell(self) -> PlannedCell:
        return self._job.cells_to_run[self._index]

    def _tell(self, event: Event) -> None:
        write_event(self._journal, event)

    def begin(self, index: int) -> None:
        self._index = index
        self._statements_begun = 0
        self._test = None
        if self._cell.meanings:
            self._test = RunningTest(self._cell, self._names, self._wording, self._evidence)
        if reason := self._job.stopped.get((index, 0)):
            self._lose(1, reason, was_stopped=True)

    def end(self) -> None:
        if self._test and self._cell.test:
            self._tell(self._test.verdict(self._cell.test))
            self._look_at(*self._test.errors)

    def _look_at(self, *errors: BaseException | None) -> None:
        if any(isinstance(error, ImportError | OSError) for error in errors):
            self._tell(MetSomethingMissing())

    def _transform_cell(self, source: str) -> str:
        """Turn a cell into Python as IPython does, and leave out what Python cannot read."""
        source = without_onlooker(source)
        try:
            python = self._ipythons_transform(source)
        except IPYTHONS_REFUSALS:
            python = source
        python, faults = without_unreadable(python)
        for fault in faults:
            self._lose(fault.line, f"cannot be read by Python: {fault.reason}", fault.text)
        return python

    async def _run_statements(
        self, statements: list[ast.stmt], file: str, interactivity: str = "last_expr", **more: Any
    ) -> bool:
        """Take the place of IPython's `run_ast_nodes`, and hand it one statement at a time."""
        compiler = more.get("compiler", compile)
        if self._cell == TOO_EARLY:
            for statement, its_file in self._too_early:
                await self._run_one(statement, its_file, "none", compiler)
            return False

        self._wording.add_cell(file, self._cell)
        if self._test:  # getting ready counts as a statement, since an import may never end
            self._begin_statement()
            if self._position not in self._job.stopped:
                self._test.prepare(statements)
        left_out = list(self._cell.left_out)
        for statement in statements:
            if left_out and text_of(statement) in left_out:
                left_out.remove(text_of(statement))
                continue
            shows = interactivity if statement is statements[-1] else "none"
            await self._run_one(statement, file, shows, compiler)
        return False

    def _begin_statement(self) -> None:
        """Tell the marker, which watches each statement's limits from outside."""
        self._statements_begun += 1
        if self._position not in self._job.stopped:
            self._tell(Started(*self._position))

    @property
    def _position(self) -> tuple[int, int]:
        return self._index, self._statements_begun

    async def _run_one(self, statement: ast.stmt, file: str, shows: str, compiler: Any) -> None:
        """Run a statement, unless it had to be stopped in an earlier start."""
        self._begin_statement()
        line = linecache.getline(file, statement.lineno).strip()
        if reason := self._job.stopped.get(self._position):
            self._lose(statement.lineno, reason, line, was_stopped=True)
            return

        to_run = self._test.rewrite(statement, file) if self._test else statement
        result: Any = ExecutionResult(None)  # type: ignore[no-untyped-call]
        self._shell.displayhook.exec_result = result
        await self._ipythons_run([to_run], file, shows, compiler=compiler, result=result)
        error = result.error_before_exec or result.error_in_exec
        self._look_at(error)

        if self._test:
            self._test.add_outcome(result.result, error)
        elif error and self._cell != TOO_EARLY:
            if isinstance(error, NameError):
                self._too_early.append((statement, file))
            if not _takes_nothing_away(statement, error):
                self._lose(statement.lineno, self._wording.what_happened(error), line)

    def _lose(self, number: int, what: str, line: str = "", was_stopped: bool = False) -> None:
        """Tell of a statement that did not run to its end."""
        if self._test:
            self._test.add_lost_statement(what, was_stopped)
        elif self._cell != TOO_EARLY:
            self._tell(Lost(f"{self._cell.place}, line {number}", what, line[:200]))


def _takes_nothing_away(statement: ast.stmt, error: BaseException) -> bool:
    """Say whether a statement that failed is only a stub, or only tries an answer out."""
    is_about_the_answer = type(error) in (NotImplementedError, AssertionError)
    return is_about_the_answer and isinstance(statement, ast.Raise | ast.Assert | ast.Expr)


def _refuse_to_exit() -> NoReturn:
    """`exit()` would end the kernel after this cell. Now it fails, as any other statement may."""
    raise SystemExit


_runner: Runner


def start(job_file: str) -> None:
    """Make this kernel ready to run a job."""
    global _runner
    job = pickle.loads(Path(job_file).read_bytes())
    shell: Any = InteractiveShell.instance()
    _runner = Runner(job, shell)
    if job.script:
        shell.user_ns["__file__"] = str(job.folder / job.script)
    os.chdir(job.folder)
    gc.freeze()  # or each collection would go through all of IPython
    random.seed(0)
    numpy.random.seed(0)


def begin(index: int) -> None:
    _runner.begin(index)


def end() -> None:
    _runner.end()
