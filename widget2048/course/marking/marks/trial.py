"""Before any student, run the lab itself: with its solutions, and blank."""

from concurrent.futures import Executor
from typing import NamedTuple

from ...labs.lab import Lab
from ...labs.lab_folder import LabFolder
from ..running.journal import notes_on_lost
from ..running.kernel import KernelLimits
from ..running.run import Run
from ..running.solution import run_blank, run_solution
from ..running.work_folder import LabFiles

_ON_MISSING_FILES = (
    "Marking sees only the files that the lab spells out, and subfolders in which it builds a name."
)


class LabTrial(NamedTuple):
    written: list[str]  # by the solution, so no student gets them
    passed_by_later_cells: list[str]  # tests that even the blank handout passes at the end


def try_the_lab(
    lab: Lab, beside: LabFolder, files: LabFiles, limits: KernelLimits, pool: Executor
) -> tuple[LabTrial, bool]:
    """Give what the runs show, and whether that may be kept for the next time.

    Raises ValueError unless the solutions pass each test, and the blank handout fails it.
    """
    solving = pool.submit(run_solution, lab, beside, files, limits)
    blank = pool.submit(run_blank, lab, files, limits).result()
    solved = solving.result()
    if solved.written:
        blank = pool.submit(run_blank, lab, files.without(solved.written), limits).result()
    _require_right_marks(lab, solved, blank)
    tries = blank.second_tries
    passed = [name for name, most in lab.tests if name in tries and tries[name].points >= most]
    may_be_kept = not solved.met_something_missing and not solved.unwritable
    return LabTrial(sorted(solved.written), passed), may_be_kept


def _require_right_marks(lab: Lab, solved: Run, blank: Run) -> None:
    for cell in lab.cells:
        if not cell.is_test or not cell.worth:
            continue
        name, most = cell.worth
        where = f"{lab.file.name}, cell {cell.number}"
        verdict = solved.verdicts[name]
        if round(verdict.points, 6) < round(most, 6):
            why = [verdict.text or f"It ends in the number {verdict.points:g}, of {most:g}."]
            why += notes_on_lost(solved.lost)
            if solved.met_something_missing:
                why.append(_ON_MISSING_FILES)
            headline = f"{where}: your own solution fails the test cell {name}."
            raise ValueError("\n".join([headline, *why]))
        if most and blank.verdicts[name].points >= most:
            raise ValueError(
                f"{where}: the blank handout passes the test cell {name}. Does the test lack an "
                "assert? If the cell is not a test, take the marks out of its first line"
            )
