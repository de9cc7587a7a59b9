"""The cells to run for one student, in order: theirs, with the teacher's in their places."""

import re
from dataclasses import dataclass, field

from ..lab import Lab, LabCell, Worth
from ..notebooks import Cell
from .meanings import Meanings
from .places import Places, place_after_those_before, same_text


@dataclass(frozen=True)
class Step:
    source: str
    place: str  # as a note names it: "cell 4"
    meanings: Meanings | None = None  # only for a test, or a cell with hidden lines
    test: Worth | None = None
    is_students_own: bool = False  # the student wrote something in it


# In this step, the statements that used a name before its cell had run are tried once more.
TOO_EARLY = Step("pass", "the end")


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    missing_tests: list[Step] = field(default_factory=list)  # which go to the end
    changed: list[str] = field(default_factory=list)  # locked cells that the student edited
    is_rearranged: bool = False  # the student has added or moved cells

    @property
    def all_steps(self) -> list[Step]:
        return self.steps + self.missing_tests


def make_plan(lab: Lab, meanings: dict[int, Meanings], cells: list[Cell], places: Places) -> Plan:
    """Put the teacher's cells in their places among a student's."""
    plan = Plan(is_rearranged=_is_rearranged(lab, cells, places))
    found = {index: lab.cells[number - 1] for number, index in places.items()}
    put_back: dict[int, list[Step]] = {}
    for teachers in lab.code_cells:
        if teachers.number in places or teachers.is_answer:
            continue
        step = _teachers_step(teachers, meanings, f"the handout's cell {teachers.number}")
        if step.meanings:
            plan.missing_tests.append(step)
        else:
            put_back.setdefault(place_after_those_before(teachers, places), []).append(step)

    for index, cell in enumerate(cells):
        plan.steps += put_back.get(index, [])
        place = f"cell {index + 1}"
        original = found.get(index)
        is_code = cell["cell_type"] == "code"
        is_given = original and original.is_code and not original.is_answer
        if original and is_given and (original.is_locked or not is_code):
            plan.steps.append(_teachers_step(original, meanings, place))
            if not same_text(original.visible, cell["source"]):
                plan.changed.append(place)
        elif is_code and cell["source"].strip():
            is_own = not any(same_text(each.visible, cell["source"]) for each in lab.code_cells)
            plan.steps.append(Step(cell["source"], place, is_students_own=is_own))
    plan.steps += put_back.get(len(cells), [])
    return plan


def _teachers_step(cell: LabCell, meanings: dict[int, Meanings], place: str) -> Step:
    """Make a step of a cell that has no solution in it."""
    if cell.is_test and cell.worth:
        return Step(cell.source, f"the test {cell.worth.name}", meanings[cell.number], cell.worth)
    if cell.hidden:
        return Step(cell.source, place, meanings[cell.number])
    return Step(cell.visible, place)


def _is_rearranged(lab: Lab, cells: list[Cell], places: Places) -> bool:
    """Say whether the student has added code cells, or moved any."""
    order = [places[cell.number] for cell in lab.code_cells if cell.number in places]
    unknown = [
        cell
        for index, cell in enumerate(cells)
        if cell["cell_type"] == "code" and cell["source"].strip() and index not in order
    ]
    lost = [cell for cell in lab.code_cells if cell.number not in places]
    # With no ids, a cell that was edited looks like one that was lost and one that was added.
    may_be_edits = len(unknown) <= len(lost) and not any(cell.is_test for cell in lost)
    return order != sorted(order) or (bool(unknown) and not may_be_edits)


def up_to_last_definition(plan: Plan) -> Plan | None:
    """Give the plan with its missing tests right after the student's last `def` or `class`.

    That is where such a test has its second try, since its first was at the end.
    """
    last = None
    for index, step in enumerate(plan.steps):
        if step.is_students_own and re.search(r"^(def|class) ", step.source, re.MULTILINE):
            last = index
    if last is None or last == len(plan.steps) - 1:
        return None
    return Plan(plan.steps[: last + 1], plan.missing_tests)
