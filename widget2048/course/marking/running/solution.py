"""Run the teacher's own notebook, or the blank handout, as if a student had handed it in."""

from pathlib import PurePosixPath

from ...labs.lab import Lab
from ...labs.lab_folder import LabFolder, as_cell
from ...labs.markup import SOLUTION, text_in
from ...labs.notebooks import Cell
from ...labs.student_copy import student_copy
from .journal import notes_on_lost
from .kernel import KernelLimits
from .meanings import read_meanings
from .plan import Plan, make_plan
from .run import Run, run_plan
from .work_folder import LabFiles, WorkFolder, read_lab_files

_NOTEBOOK = PurePosixPath("lab")


def run_solution(lab: Lab, beside: LabFolder, files: LabFiles, limits: KernelLimits) -> Run:
    work_folder = WorkFolder(_NOTEBOOK, files.for_all, _solved_modules(beside), files.for_tests)
    return run_plan(_plan_of(lab, lab.notebook["cells"]), set(), work_folder, limits)


def run_blank(lab: Lab, files: LabFiles, limits: KernelLimits) -> Run:
    """Run the handout with a second try of each test, to see what that gives away."""
    work_folder = WorkFolder(_NOTEBOOK, files.for_all, {}, files.for_tests)
    tests = {test.name for test in lab.tests}
    return run_plan(_plan_of(lab, student_copy(lab)["cells"]), tests, work_folder, limits)


def _plan_of(lab: Lab, cells: list[Cell]) -> Plan:
    places = {cell.number: cell.number - 1 for cell in lab.cells}
    return make_plan(lab, read_meanings(lab), cells, places)


def _solved_modules(beside: LabFolder) -> dict[PurePosixPath, bytes]:
    """Give the modules that the teacher would hand in, as a student of their own lab."""
    modules = {}
    for name in beside.visible | beside.of_solutions:
        cell = as_cell(beside.folder, name)
        if cell and (cell.is_answer or name in beside.of_solutions):
            modules[PurePosixPath(name)] = text_in(cell.lines, "", SOLUTION).encode()
    return modules


def files_written_by(labs: list[Lab], beside: LabFolder) -> tuple[set[str], list[str]]:
    """Give the files that the solutions write, and a warning for each lab that fails to run.

    A lab's text cannot tell reading from writing, so each lab is run, if any file would go along.
    """
    written: set[str] = set()
    warnings: list[str] = []
    if not beside.visible:
        return written, warnings
    files = read_lab_files(beside)
    has_modules = bool(_solved_modules(beside))
    for lab in labs:
        if not has_modules and not any(cell.is_answer for cell in lab.code_cells):
            continue
        try:
            run = run_solution(lab, beside, files, KernelLimits())
            written |= run.written
            faults = _faults_of(run, lab)
        except (OSError, ValueError) as error:
            faults = [f"{error}."]
        if faults:
            warnings.append(
                f"Your solution of {lab.file.name} did not run through, so a file that it writes "
                f"may have gone along. Read the list above. {faults[0]}"
            )
    return written, warnings


def _faults_of(run: Run, lab: Lab) -> list[str]:
    failed = [name for name, most in lab.tests if run.verdicts[name].points < most]
    return [*notes_on_lost(run.lost), *(f"It fails the test {name}." for name in failed)]
