"""Mark one student's work. The teacher's own notebook and the blank handout are marked first."""

import re
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from ..handing_out.handouts import student_copy
from ..lab import Lab
from ..lab_folder import read_folder
from ..notebooks import Cell
from .cache import Cache, digest_of
from .journal import Verdict
from .kernel import Limits
from .meanings import names_to_write, read_meanings
from .places import Places, cut_script, find_places, same_text
from .results import Result, as_sentence, notes_on_lost, notes_on_markdown, written_answers
from .running import Run, run_plan
from .steps import Plan, make_plan, up_to_last_definition
from .students import Student
from .workplace import Workplace, read_lab_files
from .works import Submission, Work, open_submission

MAX_FAULTS_IN_A_NOTE = 3


@dataclass(frozen=True)
class Marked:
    student: Student
    result: Result
    work_digest: str
    key: str  # in the cache
    was_run: bool


class Marker:
    def __init__(self, lab: Lab, out: Path, limits: Limits, but_not: list[Path]) -> None:
        self.lab = lab
        self._limits = limits
        self._meanings = read_meanings(lab)
        self._files = read_lab_files(read_folder([lab]), but_not)
        self.names_to_write = names_to_write(lab)
        names = "|".join(sorted(self.names_to_write)) or "(?!)"  # which matches nothing
        self._definition = re.compile(
            rf"^\s*(%time\s+)?((def|class|from .* import .*?)\s*\b({names})\b|({names})\s*=)",
            re.MULTILINE,
        )
        self._passed_by_later_cells: set[str] = set()

        code = [(cell.source, cell.worth, cell.is_locked) for cell in lab.code_cells]
        self.lab_digest = digest_of(code, lab.questions, self._files.named, self._files.teachers)
        # A package that the teacher installs, or a new version of ours, may change a mark.
        installed = sorted(
            each.name for path in sys.path for each in Path(path).glob("*.dist-info")
        )
        self.lab_key = digest_of(self.lab_digest, sys.version, installed)
        self.cache = Cache(out, limits.seconds, self._files.unnamed)

    # The lab itself.

    def require_sound(self, pool: Executor) -> None:
        """Raise ValueError unless the solutions pass each test, and the blank handout fails it."""
        if not self.lab.tests:
            return
        blank = self.cache.get(self.lab_key)
        if blank is None:
            solved = pool.submit(self._run_lab, self.lab.notebook["cells"], is_blank=False)
            unsolved = pool.submit(self._run_lab, student_copy(self.lab)["cells"], is_blank=True)
            self._require_right_marks(solved.result(), unsolved.result())
            blank = Result(verdicts=unsolved.result().second_tries)
            self.cache.put(self.lab_key, blank)
        for name, most in self.lab.tests:
            if name in blank.verdicts and blank.verdicts[name].points >= most:
                self._passed_by_later_cells.add(name)

    def _run_lab(self, cells: list[Cell], is_blank: bool) -> Run:
        """Run the lab as a student's work. The blank one shows what a second try gives away."""
        places = {cell.number: cell.number - 1 for cell in self.lab.cells}
        plan = make_plan(self.lab, self._meanings, cells, places)
        copies = self._files.unnamed | self._files.named
        modules = {} if is_blank else self._files.with_solutions()
        workplace = Workplace(PurePosixPath("lab"), copies, modules, self._files.teachers)
        tests = {test.name for test in self.lab.tests if is_blank}
        return run_plan(plan, tests, workplace, self._limits)

    def _require_right_marks(self, solved: Run, blank: Run) -> None:
        for cell in self.lab.cells:
            if not cell.is_test or not cell.worth:
                continue
            name, most = cell.worth
            where = f"{self.lab.file.name}, cell {cell.number}"
            verdict = solved.verdicts[name]
            if round(verdict.points, 6) < round(most, 6):
                why = [verdict.text or f"It ends in the number {verdict.points:g}, of {most:g}."]
                why += notes_on_lost(solved.lost)
                headline = f"{where}: your own solution fails the test cell {name}."
                raise ValueError("\n".join([headline, *why]))
            if most and blank.verdicts[name].points >= most:
                raise ValueError(
                    f"{where}: the blank handout passes the test cell {name}. Does the test lack "
                    "an assert, or does a file that your solution wrote still lie beside the lab?"
                )

    # A student.

    def mark_student(self, student: Student) -> Marked:
        """Mark what a student handed in, unless an earlier run has marked just that."""
        submission = open_submission(student.files)
        named: dict[str, bytes] = {}
        for work in submission.works:
            named |= self._files.also_named_by(work.code)
        work_digest = digest_of(sorted(submission.files.values()))
        key = digest_of(self.lab_key, student.name, student.id, submission.files, named)
        result = self.cache.get(key)
        was_run = result is None
        if result is None:
            result = self._mark_submission(submission, named)
            self.cache.put(key, result)
        if student.is_late:
            result.notes.insert(0, "Handed in late.")
        return Marked(student, result, work_digest, key, was_run)

    def _mark_submission(self, submission: Submission, named: dict[str, bytes]) -> Result:
        """Mark each work, and keep the best."""
        copies = self._files.unnamed | self._files.named | named
        faults = {
            path: why for path, why in submission.faults.items() if not _is_given(path, copies)
        }
        marked = []
        for work in submission.works:
            workplace = Workplace(work.path, copies, submission.files, self._files.teachers)
            try:
                marked.append((self._mark_work(work, workplace), str(work.path)))
            except ValueError as error:
                if not _is_given(work.path, copies):
                    faults[work.path] = str(error)

        best = Result()
        if marked:
            best, name = max(marked, key=_merit)
            best.hit_a_limit = any(result.hit_a_limit for result, _ in marked)
            if len(marked) > 1:
                best.notes.insert(0, f"The best of {len(marked)} submissions counts: {name}.")
            # Beside work that was marked, only a notebook or a zip is worth the teacher's look.
            # But any file may hold a written answer that the notebook lacks.
            if all(best.answers.get(question.name) for question in self.lab.questions):
                faults = {x: faults[x] for x in faults if re.search("ipynb|zip", x.name)}
        reasons = [f"{path.name}: {why}" for path, why in faults.items()]
        if reasons or not marked:
            reason = "; ".join(reasons[:MAX_FAULTS_IN_A_NOTE]) or "no work was handed in"
            start = "Other files were not marked" if marked else "Not marked"
            best.notes.append(f"{start}: {reason}.")
        best.hit_a_limit |= any("--seconds" in reason for reason in reasons)
        return best

    def _mark_work(self, work: Work, workplace: Workplace) -> Result:
        """Mark one notebook. Raises ValueError for other work, which must not look like a 0."""
        cells = cut_script(self.lab, work.code) if work.is_script else work.cells
        places = find_places(self.lab, cells)
        is_the_handout = self._is_the_handout(cells, places)
        if not is_the_handout and not self._definition.search(work.code):
            raise ValueError("it is not this assignment")

        result = Result(is_marked=True, answers=written_answers(self.lab, cells, places))
        for question in self.lab.questions:
            if question.name not in result.answers:
                result.notes.append(f"The cell of {question.name} was not found.")
        if not self.lab.tests:
            return result

        plan = make_plan(self.lab, self._meanings, cells, places)
        run = self._run_with_second_tries(plan, workplace)
        result.hit_a_limit = run.hit_a_limit
        for name, _ in self.lab.tests:
            result.verdicts[name] = _better_try(run, name)
            result.notes += self._notes_on_test(name, result.verdicts[name], plan)
        if any(result.verdicts[name].points < most for name, most in self.lab.tests):
            result.lost = run.lost
            result.notes += notes_on_markdown(self.lab, cells, places, self._definition)
            result.notes += notes_on_lost(run.lost)
            result.notes += _notes_on_what_was_replaced(plan, workplace)
        if not result.total and not is_the_handout and not work.is_script:
            result.notes.append("It has few of the handout's cells, so it may be other work.")
        return result

    def _is_the_handout(self, cells: list[Cell], places: Places) -> bool:
        """Say whether half of the lab's cells are there by their text. Labs may share their ids."""
        telling = [cell for cell in self.lab.cells if cell.visible.strip()]
        there = 0
        for cell in telling:
            if cell.number in places:
                source = cells[places[cell.number]]["source"]
                opening = cell.visible.strip().partition("\n")[0]
                there += same_text(cell.visible, source) or source.strip().startswith(opening)
        return 2 * there >= len(telling)

    def _run_with_second_tries(self, plan: Plan, workplace: Workplace) -> Run:
        tests = set()
        if plan.is_rearranged:
            tests = {test.name for test in self.lab.tests} - self._passed_by_later_cells
        run = run_plan(plan, tests, workplace, self._limits)

        missing = [step.test for step in plan.missing_tests if step.test]
        failed = [name for name, most in missing if _better_try(run, name).points < most]
        shorter = up_to_last_definition(plan)
        if failed and shorter:
            earlier = run_plan(shorter, set(), workplace, self._limits)
            for name in failed:
                tries = [earlier.verdicts[name], run.second_tries.get(name, run.verdicts[name])]
                run.second_tries[name] = max(tries, key=lambda verdict: verdict.points)
        return run

    def _notes_on_test(self, name: str, verdict: Verdict, plan: Plan) -> Iterator[str]:
        for remark in dict.fromkeys(verdict.remarks):
            yield as_sentence(f"the test {name} {remark[:150]}")
        is_missing = any(step.test and step.test.name == name for step in plan.missing_tests)
        if is_missing and name in self._passed_by_later_cells:
            yield f"The test {name} was missing, and at the end even the blank handout passes it."


def _is_given(path: PurePosixPath, copies: dict[str, bytes]) -> bool:
    """Say whether a student has only handed back one of the lab's data files."""
    return any(path.name == PurePosixPath(name).name for name in copies)


def _merit(marked: tuple[Result, str]) -> tuple[float, int]:
    """Rank a student's works: by marks, and then by how much of the written part is done."""
    result, _ = marked
    return result.total, sum(bool(answer) for answer in result.answers.values())


def _better_try(run: Run, name: str) -> Verdict:
    """Give a test's first verdict, unless its second try earned more."""
    first, second = run.verdicts[name], run.second_tries.get(name)
    if second is None or second.points <= first.points:
        return first
    remark = "earned its marks only on a second try, since cells were added or moved"
    return replace(second, remarks=[*second.remarks, remark])


def _notes_on_what_was_replaced(plan: Plan, workplace: Workplace) -> Iterator[str]:
    """Say where the teacher's cell or file took the place of the student's."""
    if plan.changed:
        places = ", ".join(plan.changed)
        yield as_sentence(f"{places}: the teacher's text took the place of what was written there")
    if changed := workplace.changed_data:
        yield f"It ran with its own copy of {', '.join(changed[:3])}, which differs from the lab's."
    for path in workplace.overruled[:1]:
        yield f"The teacher's own file took the place of {path.name}."
    missing = [step.test.name for step in plan.missing_tests if step.test]
    if missing:
        yield f"Not found in the notebook, and so run at its end: {', '.join(missing)}."
