"""The cells to run for one student, in order: theirs, with the teacher's in their places."""

import re
from dataclasses import dataclass, field

from ...labs.headings import Worth
from ...labs.lab import Lab, LabCell
from ...labs.notebooks import Cell
from .given_code import find_in_order, has_trace_of, texts_of
from .meanings import Meanings
from .places import Places, place_after_those_before, same_text


@dataclass(frozen=True)
class PlannedCell:
    source: str
    place: str  # as a note names it: "cell 4"
    meanings: Meanings | None = None  # only for a test, or a cell with hidden lines
    test: Worth | None = None
    is_students_own: bool = False  # the student wrote something in it
    is_answer: bool = False
    visible: str = ""  # of a test
    left_out: tuple[str, ...] = ()  # statements that one of the teacher's cells runs


# In this added cell, the statements that used a name before its cell had run are tried once more.
TOO_EARLY = PlannedCell("pass", "the end")


@dataclass
class Plan:
    cells_to_run: list[PlannedCell] = field(default_factory=list)
    missing_tests: list[PlannedCell] = field(default_factory=list)  # which go to the end
    changed: list[str] = field(default_factory=list)  # locked cells that the student edited
    put_back: list[int] = field(default_factory=list)  # given cells that the student deleted
    is_script: bool = False
    is_rearranged: bool = False  # the student has added or moved cells

    @property
    def all_cells(self) -> list[PlannedCell]:
        return self.cells_to_run + self.missing_tests


def make_plan(lab: Lab, meanings: dict[int, Meanings], cells: list[Cell], places: Places) -> Plan:
    """Put the teacher's cells in their places among a student's."""
    plan = Plan(is_rearranged=_is_rearranged(lab, cells, places))
    found = {index: lab.cells[number - 1] for number, index in places.items()}
    replaced = {index for index in found if _is_replaced(found[index], cells[index])}
    own = {
        index: cell["source"]
        for index, cell in enumerate(cells)
        if cell["cell_type"] == "code" and cell["source"].strip() and index not in replaced
    }
    left_out, scattered = _scattered_locked_cells(lab, cells, places, own)
    other_given = [found[index].visible for index in own if index in found]

    put_back: dict[int, list[PlannedCell]] = {}
    for teachers in _lost_cells(lab, places):
        planned = _teachers_cell(teachers, meanings, f"the handout's cell {teachers.number}")
        place_for_it = put_back.setdefault(place_after_those_before(teachers, places), [])
        if teachers.number in scattered:
            place_for_it.append(planned)
        elif planned.meanings:
            plan.missing_tests.append(planned)
        elif not has_trace_of(teachers.visible, own.values(), other_given):
            place_for_it.append(planned)
            plan.put_back.append(teachers.number)

    for index, cell in enumerate(cells):
        plan.cells_to_run += put_back.get(index, [])
        place = f"cell {index + 1}"
        if index in replaced:
            plan.cells_to_run.append(_teachers_cell(found[index], meanings, place))
            if not same_text(found[index].visible, cell["source"]):
                plan.changed.append(place)
        elif index in own:
            planned = PlannedCell(
                own[index],
                place,
                is_students_own=not any(same_text(x.visible, own[index]) for x in lab.code_cells),
                is_answer=index in found and found[index].is_answer,
                left_out=tuple(left_out.get(index, [])),
            )
            plan.cells_to_run.append(planned)
    plan.cells_to_run += put_back.get(len(cells), [])
    return plan


def _lost_cells(lab: Lab, places: Places) -> list[LabCell]:
    """List the given cells and the tests that were not found."""
    return [cell for cell in lab.code_cells if cell.number not in places and not cell.is_answer]


def _is_replaced(teachers: LabCell, students: Cell) -> bool:
    """Say whether the teacher's text runs in place of the student's."""
    is_given = teachers.is_code and not teachers.is_answer
    return is_given and (teachers.is_locked or students["cell_type"] != "code")


def _scattered_locked_cells(
    lab: Lab, cells: list[Cell], places: Places, own: dict[int, str]
) -> tuple[dict[int, list[str]], set[int]]:
    """Find the statements of tests and locked cells that a merge or a split has moved elsewhere.

    The teacher's cell runs whole, so they are left out there. Give them by the student's cell,
    and the numbers of the teacher's cells.
    """
    left_out: dict[int, list[str]] = {}
    scattered = set()
    for teachers in lab.code_cells:
        if not teachers.is_locked:
            continue
        moved = texts_of(teachers.visible)
        if teachers.number in places:
            stayed = texts_of(cells[places[teachers.number]]["source"])
            moved = [text for text in moved if text not in stayed]
        if not moved:
            continue
        # A merge or a split moves a statement no further than the lab's cells around it.
        start = place_after_those_before(teachers, places) - 1
        later = [places[number] for number in places if number > teachers.number]
        end = min(later, default=len(cells))
        nearby = {index: own[index] for index in own if start <= index <= end}
        for index, texts in find_in_order(moved, nearby).items():
            left_out.setdefault(index, []).extend(texts)
            scattered.add(teachers.number)
    return left_out, scattered


def _teachers_cell(cell: LabCell, meanings: dict[int, Meanings], place: str) -> PlannedCell:
    """Make a cell of a cell that has no solution in it."""
    if cell.is_test and cell.worth:
        place = f"the test {cell.worth.name}"
        return PlannedCell(
            cell.source, place, meanings[cell.number], cell.worth, visible=cell.visible
        )
    if cell.hidden:
        return PlannedCell(cell.source, place, meanings[cell.number])
    return PlannedCell(cell.visible, place)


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
    for index, planned in enumerate(plan.cells_to_run):
        if planned.is_students_own and re.search(r"^(def|class) ", planned.source, re.MULTILINE):
            last = index
    if last is None or last == len(plan.cells_to_run) - 1:
        return None
    return Plan(plan.cells_to_run[: last + 1], plan.missing_tests, is_script=plan.is_script)
