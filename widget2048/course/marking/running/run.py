"""Run a plan in a kernel. If a statement has to be stopped, start again without it.

Starting again costs a second or so. In return, nothing depends on how far the statement got.
"""

import pickle
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from .journal import Job, Lost, MetSomethingMissing, Position, Started, Verdict, read_events
from .kernel import Kernel, Limits, Stopped, started_kernel
from .plan import TOO_EARLY, Plan
from .work_folder import Workplace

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


class _Session:
    """One start of a kernel."""

    def __init__(self, job: Job, kernel: Kernel) -> None:
        self._job = job
        self._kernel = kernel
        self._step = -1

    def position(self) -> Position:
        """Give the statement that is running, or number 0 if its cell has not begun."""
        started = [event for event in read_events(self._job.journal) if isinstance(event, Started)]
        if started and started[-1].step == self._step:
            return self._step, started[-1].statement
        return self._step, 0

    def call(self, call: str) -> None:
        """Call a function of the runner in the kernel."""
        self._kernel.evaluate(f"{_RUNNER}.{call}", self.position)

    def run_step(self, index: int) -> None:
        self.call(f"begin({index})")
        self._step = index
        if (index, 0) not in self._job.stopped:
            self._kernel.run(self._job.steps[index].source, self.position)
        self.call("end()")

    def verdicts(self) -> list[Verdict]:
        return [event for event in read_events(self._job.journal) if isinstance(event, Verdict)]


def run_plan(plan: Plan, may_try_again: set[str], workplace: Workplace, limits: Limits) -> Run:
    """Run all the steps. A test in `may_try_again` that fails is tried once more at the end."""
    first = plan.all_steps
    again = [step for step in first if step.test and step.test.name in may_try_again]
    steps = [*first, TOO_EARLY, *again]
    modules = {name: text for name, text in workplace.teachers.items() if name.endswith(".py")}

    script = workplace.notebook.name if plan.is_script else ""
    stopped: dict[Position, str] = {}
    reason = ""
    for _ in range(MAX_STARTS):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            scratch = Path(name).resolve()
            root = scratch / "work"
            unwritable = workplace.write_to(root)
            times = workplace.times_in(root)
            folder = workplace.folder_in(root)
            own = {str(folder / name) for name in workplace.own_modules}
            job = Job(steps, folder, scratch / "journal", stopped, modules, own, script)
            job.journal.touch()
            (scratch / "job").write_bytes(pickle.dumps(job))
            with started_kernel(scratch, limits) as kernel:
                session = _Session(job, kernel)
                try:
                    session.call(f"start({str(scratch / 'job')!r})")
                    run = _run_steps(session, job, len(first))
                except Stopped as error:
                    reason = str(error)
                    stopped[session.position()] = reason
                    continue
            run.unwritable = unwritable
            run.written = {name for name, _ in workplace.times_in(root).items() - times.items()}
            return run
    raise NeverEnded(f"it had to be started {MAX_STARTS} times, and in the last, a line {reason}")


def _run_steps(session: _Session, job: Job, first_count: int) -> Run:
    """Run the notebook, and then the second tries that are needed."""
    for index in range(first_count):
        session.run_step(index)
    run = Run({verdict.test: verdict for verdict in session.verdicts()})
    lost = [event for event in read_events(job.journal) if isinstance(event, Lost)]
    run.lost = list(dict.fromkeys(lost))
    run.hit_a_limit = any(step >= 0 for step, _ in job.stopped)

    failed = [
        index
        for index, step in enumerate(job.steps)
        if index > first_count
        and step.test
        and run.verdicts[step.test.name].points < step.test.points
    ]
    if failed:
        for index in [first_count, *failed]:
            session.run_step(index)
        second_tries = session.verdicts()[len(run.verdicts) :]
        run.second_tries = {verdict.test: verdict for verdict in second_tries}
    run.met_something_missing = MetSomethingMissing() in read_events(job.journal)
    return run
