"""Mark one student's work."""

import re
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from .... import __version__
from ...labs.headings import first_line
from ...labs.lab import Lab
from ...labs.lab_folder import read_folder
from ...labs.notebooks import Cell
from ..running.journal import Verdict, as_sentence, notes_on_lost
from ..running.kernel import Cancelled, KernelLimits
from ..running.meanings import names_to_write, read_meanings
from ..running.places import cut_script, find_places
from ..running.plan import Plan, make_plan, up_to_last_definition
from ..running.run import NeverEnded, Run, run_plan
from ..running.work_folder import WorkFolder, read_lab_files
from ..submissions.students import Student
from ..submissions.works import Submission, Work, open_submission
from .cache import Cache, digest_of
from .results import Result, code_by_test, notes_on_markdown
from .trial import LabTrial, try_the_lab
from .written_answers import written_answers

MAX_FAULTS_IN_A_NOTE = 3


@dataclass(frozen=True)
class Marked:
    student: Student
    result: Result
    work_digest: str
    key: str  # in the cache
    was_run: bool


class Grader:
    """Call `require_sound` first, and then `mark_student` from any thread."""

    def __init__(self, lab: Lab, out: Path, limits: KernelLimits, but_not: list[Path]) -> None:
        self.lab = lab
        self._limits = limits
        self._meanings = read_meanings(lab)
        self._beside = read_folder([lab])
        files = read_lab_files(self._beside)
        ours = {
            name
            for name in files.for_all | files.for_tests
            if (self._beside.folder / name).resolve() in [path.resolve() for path in but_not]
        }
        self._files = files.without(ours)
        self.names_to_write = names_to_write(lab)
        names = "|".join(sorted(self.names_to_write)) or "(?!)"  # which matches nothing
        self._definition = re.compile(
            rf"^\s*(%time\s+)?((def|class|from .* import .*?)\s*\b({names})\b|({names})\s*=)",
            re.MULTILINE,
        )
        self._passed_by_later_cells: set[str] = set()

        # A package that the teacher installs, or a new version of ours, may change a mark.
        installed = sorted(
            each.name for path in sys.path for each in Path(path).glob("*.dist-info")
        )
        self._machine = digest_of(sys.version, __version__, installed)
        self.lab_digest = self._digest_of_lab()
        self.trial_key = digest_of(self.lab_digest, self._machine)
        self.cache = Cache(out, limits.seconds)

    def _digest_of_lab(self) -> str:
        code = [(cell.source, cell.worth, cell.is_locked) for cell in self.lab.code_cells]
        return digest_of(code, self.lab.questions, self._files.for_all, self._files.for_tests)

    def require_sound(self, pool: Executor) -> None:
        """Run the lab itself, unless an earlier run has. Raises ValueError if it marks wrongly."""
        if not self.lab.tests:
            return
        if kept := self.cache.read(self.trial_key):
            trial = LabTrial(**kept)
        else:
            trial, may_be_kept = try_the_lab(
                self.lab, self._beside, self._files, self._limits, pool
            )
            if may_be_kept:
                self.cache.write(self.trial_key, trial._asdict())
        self._passed_by_later_cells = set(trial.passed_by_later_cells)
        self._files = self._files.without(set(trial.written))
        self.lab_digest = self._digest_of_lab()

    def mark_student(self, student: Student) -> Marked:
        """Mark what a student handed in, unless an earlier run has marked just that."""
        try:
            marked = self._look_up_or_mark(student)
        except Cancelled:
            raise
        except Exception as error:  # no student's file may end the run
            note = f"Not marked: marking failed with {type(error).__name__}: {error!s:.150}."
            marked = Marked(student, Result(notes=[note]), "", "", was_run=True)
        if student.is_late:
            marked.result.notes.insert(0, "Handed in late.")
        return marked

    def _look_up_or_mark(self, student: Student) -> Marked:
        submission = open_submission(student.files)
        work_digest = digest_of(sorted(submission.files.values()))
        times = [work.time for work in submission.works]
        questions = [cell.visible for cell in self.lab.cells if cell.is_by_hand]
        lab = self.lab_digest, questions, self._machine
        key = digest_of(lab, student.name, student.id, submission.files, times)
        result = self.cache.get(key)
        was_run = result is None
        if result is None:
            result = self._mark_submission(submission)
            self.cache.put(key, result)
        return Marked(student, result, work_digest, key, was_run)

    def _mark_submission(self, submission: Submission) -> Result:
        """Mark each work, and keep the best."""
        copies = self._files.for_all
        faults = dict(submission.faults)
        marked = []
        never_ended = False
        for work in submission.works:
            work_folder = WorkFolder(work.path, copies, submission.files, self._files.for_tests)
            try:
                marked.append((self._mark_work(work, work_folder), work))
            except ValueError as error:
                faults[work.path] = str(error)
                never_ended |= isinstance(error, NeverEnded)
        faults = {path: faults[path] for path in faults if not _is_given(path, copies)}

        best = Result()
        if marked:
            best, work = max(marked, key=_merit)
            best.hit_a_limit = any(result.hit_a_limit for result, _ in marked)
            best.may_differ_next_time = any(result.may_differ_next_time for result, _ in marked)
            if len(marked) > 1:
                best.notes.insert(0, f"The best of {len(marked)} submissions counts: {work.path}.")
            # Beside work that was marked, only a notebook or a zip is worth the teacher's look.
            # But any file may hold a written answer that the notebook lacks.
            if all(best.answers.get(question.name) for question in self.lab.questions):
                faults = {x: faults[x] for x in faults if re.search("ipynb|zip", x.name)}
        reasons = [f"{path.name}: {why}" for path, why in faults.items()]
        if reasons or not marked:
            reason = "; ".join(reasons[:MAX_FAULTS_IN_A_NOTE]) or "no work was handed in"
            start = "Other files were not marked" if marked else "Not marked"
            best.notes.append(f"{start}: {reason}.")
        best.may_differ_next_time |= never_ended
        return best

    def _mark_work(self, work: Work, work_folder: WorkFolder) -> Result:
        """Mark one notebook. Raises ValueError for other work, which must not look like a 0."""
        cells = cut_script(self.lab, work.code) if work.is_script else work.cells
        places = find_places(self.lab, cells)
        is_the_handout = self._is_the_handout(cells)
        if not is_the_handout and not self._definition.search(work.code):
            raise ValueError("it is not this assignment")

        result = Result(is_marked=True)
        answers = written_answers(self.lab, cells, places, work_folder.own_files)
        for name, _ in self.lab.questions:
            if name in answers:
                result.answers[name], result.answer_pages[name], _ = answers[name]
            else:
                result.notes.append(f"The cell of {name} was not found.")
        plan = make_plan(self.lab, self._meanings, cells, places)
        plan.is_script = work.is_script
        has_code = work_folder.own_modules or any(
            planned.is_students_own for planned in plan.cells_to_run
        )
        result.is_untouched = not has_code and not any(result.answers.values())
        if not self.lab.tests:
            return result

        written = {f"cell {index + 1}" for answer in answers.values() for index in answer.cells}
        result.code = code_by_test(plan, work_folder.own_modules, written)
        run = self._run_with_second_tries(plan, work_folder)
        result.hit_a_limit = run.hit_a_limit
        result.may_differ_next_time = run.met_something_missing or bool(run.unwritable)
        for name, _ in self.lab.tests:
            result.verdicts[name] = _better_try(run, name)
            result.notes += self._notes_on_test(name, result.verdicts[name], plan)
        if any(result.verdicts[name].points < most for name, most in self.lab.tests):
            result.lost = run.lost
            result.notes += notes_on_markdown(self.lab, cells, places, self._definition)
            result.notes += notes_on_lost(run.lost)
            result.notes += [f"Marking could not write {name}." for name in run.unwritable[:1]]
            result.notes += _notes_on_what_was_replaced(plan, work_folder)
        if not result.total and not is_the_handout and not work.is_script:
            result.notes.append("It has few of the handout's cells, so it may be other work.")
        return result

    def _is_the_handout(self, cells: list[Cell]) -> bool:
        """Say whether the first lines of half the lab's cells are there. Labs may share ids."""
        text = " ".join(word for cell in cells for word in cell["source"].split())
        openings = [" ".join(first_line(cell.visible).split()) for cell in self.lab.cells]
        there = [opening in text for opening in openings if opening]
        return 2 * sum(there) >= len(there)

    def _run_with_second_tries(self, plan: Plan, work_folder: WorkFolder) -> Run:
        tests = set()
        if plan.is_rearranged:
            tests = {test.name for test in self.lab.tests}
        elif plan.missing_tests:  # a later test may need what a deleted one has set up
            tests = {planned.test.name for planned in plan.cells_to_run if planned.test}
        run = run_plan(plan, tests - self._passed_by_later_cells, work_folder, self._limits)

        missing = [planned.test for planned in plan.missing_tests if planned.test]
        failed = [name for name, most in missing if _better_try(run, name).points < most]
        shorter = up_to_last_definition(plan)
        if failed and shorter:
            earlier = run_plan(shorter, set(), work_folder, self._limits)
            for name in failed:
                tries = [earlier.verdicts[name], run.second_tries.get(name, run.verdicts[name])]
                run.second_tries[name] = max(tries, key=lambda verdict: verdict.points)
        return run

    def _notes_on_test(self, name: str, verdict: Verdict, plan: Plan) -> Iterator[str]:
        for remark in dict.fromkeys(verdict.remarks):
            yield as_sentence(f"the test {name} {remark[:150]}")
        is_missing = any(
            planned.test and planned.test.name == name for planned in plan.missing_tests
        )
        if is_missing and name in self._passed_by_later_cells:
            yield f"The test {name} was missing, and at the end even the blank handout passes it."


def _is_given(path: PurePosixPath, copies: dict[str, bytes]) -> bool:
    """Say whether a student has only handed back one of the lab's data files."""
    return any(path.name == PurePosixPath(name).name for name in copies)


def _merit(marked: tuple[Result, Work]) -> tuple[object, ...]:
    """Rank a student's works: by marks, by how much of the written part is done, and by time."""
    result, work = marked
    return result.total, sum(bool(answer) for answer in result.answers.values()), work.time


def _better_try(run: Run, name: str) -> Verdict:
    """Give a test's first verdict, unless its second try earned more."""
    first, second = run.verdicts[name], run.second_tries.get(name)
    if second is None or second.points <= first.points:
        return first
    remark = "earned its marks only on a second try, since cells were added, moved or deleted"
    return replace(second, remarks=[*second.remarks, remark])


def _notes_on_what_was_replaced(plan: Plan, work_folder: WorkFolder) -> Iterator[str]:
    """Say where the teacher's cell or file took the place of the student's."""
    if plan.changed:
        places = ", ".join(plan.changed)
        yield as_sentence(f"{places}: the teacher's text took the place of what was written there")
    for number in plan.put_back[:1]:
        yield f"The handout's cell {number} was not found, so it was put back."
    if changed := work_folder.changed_data:
        yield f"It ran with its own copy of {', '.join(changed[:3])}, which differs from the lab's."
    for path in work_folder.replaced[:1]:
        yield f"The teacher's own file took the place of {path.name}."
    missing = [planned.test.name for planned in plan.missing_tests if planned.test]
    if missing:
        yield f"Not found in the notebook, and so run at its end: {', '.join(missing)}."
