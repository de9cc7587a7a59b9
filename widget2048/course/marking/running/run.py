"""Run a plan in a kernel. If a statement has to be stopped, start again without it.

Starting again costs a second or so. In return, nothing depends on how far the statement got.
"""

import pickle
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from .journal import Job, Lost, MetSomethingMissing, Position, Started, Verdict, read_events
from .kernel import Kernel, KernelLimits, Stopped, started_kernel
from .plan import TOO_EARLY, Plan
from .work_folder import WorkFolder

MAX_STARTS = 20
_RUNNER = f"__import__('importlib').import_module('{__package__}.inside.runner')"


class NeverEnded(ValueError):
    """The kernel had to be started too often."""


@dataclass
class Run:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    second_tries: dict[str, Verdict] = field(default_factory=dict)
    lost: list[Lost] = field(default_factory=list)
    hit_a_limit: bool = False
    met_something_missing: bool = False
    unwritable: list[str] = field(default_factory=list)  # files that we failed to put there
    written: set[str] = field(default_factory=set)  # those of the lab's files that it wrote


class _OneStart:
    """One start of a kernel."""

    def __init__(self, job: Job, kernel: Kernel) -> None:
        self._job = job
        self._kernel = kernel
        self._cell = -1

    def position(self) -> Position:
        """Give the statement that is running, or number 0 if its cell has not begun."""
        started = [event for event in read_events(self._job.journal) if isinstance(event, Started)]
        if started and started[-1].cell == self._cell:
            return self._cell, started[-1].statement
        return self._cell, 0

    def call(self, call: str) -> None:
        """Call a function of the runner in the kernel."""
        self._kernel.evaluate(f"{_RUNNER}.{call}", self.position)

    def run_cell(self, index: int) -> None:
        self.call(f"begin({index})")
        self._cell = index
        if (index, 0) not in self._job.stopped:
            self._kernel.run(self._job.cells_to_run[index].source, self.position)
        self.call("end()")

    def verdicts(self) -> list[Verdict]:
        return [event for event in read_events(self._job.journal) if isinstance(event, Verdict)]


def run_plan(
    plan: Plan, may_try_again: set[str], work_folder: WorkFolder, limits: KernelLimits
) -> Run:
    """Run all the cells. A test in `may_try_again` that fails is tried once more at the end."""
    first = plan.all_cells
    again = [planned for planned in first if planned.test and planned.test.name in may_try_again]
    cells_to_run = [*first, TOO_EARLY, *again]
    modules = {name: text for name, text in work_folder.for_tests.items() if name.endswith(".py")}

    script = work_folder.notebook.name if plan.is_script else ""
    stopped: dict[Position, str] = {}
    reason = ""
    for _ in range(MAX_STARTS):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            scratch = Path(name).resolve()
            root = scratch / "work"
            unwritable = work_folder.write_to(root)
            times = work_folder.times_in(root)
            folder = work_folder.folder_in(root)
            own = {str(folder / name) for name in work_folder.own_modules}
            job = Job(cells_to_run, folder, scratch / "journal", stopped, modules, own, script)
            job.journal.touch()
            (scratch / "job").write_bytes(pickle.dumps(job))
            with started_kernel(scratch, limits) as kernel:
                start = _OneStart(job, kernel)
                try:
                    start.call(f"start({str(scratch / 'job')!r})")
                    run = _run_cells(start, job, len(first))
                except Stopped as error:
                    reason = str(error)
                    stopped[start.position()] = reason
                    continue
            run.unwritable = unwritable
            run.written = {name for name, _ in work_folder.times_in(root).items() - times.items()}
            return run
    raise NeverEnded(f"it had to be started {MAX_STARTS} times, and in the last, a line {reason}")


def _run_cells(start: _OneStart, job: Job, first_count: int) -> Run:
    """Run the notebook, and then the second tries that are needed."""
    for index in range(first_count):
        start.run_cell(index)
    run = Run({verdict.test: verdict for verdict in start.verdicts()})
    lost = [event for event in read_events(job.journal) if isinstance(event, Lost)]
    run.lost = list(dict.fromkeys(lost))
    run.hit_a_limit = any(cell >= 0 for cell, _ in job.stopped)

    failed = [
        index
        for index, planned in enumerate(job.cells_to_run)
        if index > first_count
        and planned.test
        and run.verdicts[planned.test.name].points < planned.test.points
    ]
    if failed:
        for index in [first_count, *failed]:
            start.run_cell(index)
        second_tries = start.verdicts()[len(run.verdicts) :]
        run.second_tries = {verdict.test: verdict for verdict in second_tries}
    run.met_something_missing = MetSomethingMissing() in read_events(job.journal)
    return run
