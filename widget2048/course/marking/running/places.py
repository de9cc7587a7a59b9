"""Find each cell of a lab in a student's notebook: by its id, or else by its visible text."""

import re
from collections.abc import Callable

from ...labs.headings import first_line
from ...labs.lab import Lab, LabCell
from ...labs.markup import CODE_STUB, TEXT_STUB
from ...labs.notebooks import Cell, code_cell, grade_id_of

Places = dict[int, int]  # from a lab cell's number to the index of the student's cell


def same_text(one: str, other: str) -> bool:
    """Compare two cells' texts, whatever an editor did to their blanks."""
    return one.split() == other.split()


def _has_its_grade_id(teachers: LabCell, students: Cell) -> bool:
    return bool(grade_id_of(students)) and grade_id_of(students) == grade_id_of(teachers.cell)


def _has_its_id(teachers: LabCell, students: Cell) -> bool:
    ids = students.get("id"), students["metadata"].get("id")  # Colab keeps it in the metadata
    is_another = grade_id_of(students) not in ("", grade_id_of(teachers.cell))
    return "id" in teachers.cell and teachers.cell["id"] in ids and not is_another


def _has_its_text(teachers: LabCell, students: Cell) -> bool:
    is_another = grade_id_of(students) not in ("", grade_id_of(teachers.cell))
    return same_text(teachers.visible, students["source"]) and not is_another


def _has_its_id_and_text(teachers: LabCell, students: Cell) -> bool:
    has_an_id = _has_its_id(teachers, students) or _has_its_grade_id(teachers, students)
    return has_an_id and _has_its_text(teachers, students) and not teachers.is_answer


def _has_both_ids(teachers: LabCell, students: Cell) -> bool:
    return _has_its_id(teachers, students) and _has_its_grade_id(teachers, students)


def _has_its_text_and_kind(teachers: LabCell, students: Cell) -> bool:
    """A blank cell, or one that is only a stub, looks like too many others to be found so."""
    is_telling = first_line(teachers.visible) not in ("", CODE_STUB[0], TEXT_STUB[0])
    is_same_kind = teachers.cell["cell_type"] == students["cell_type"]
    return is_telling and is_same_kind and _has_its_text(teachers, students)


def _begins_as_the_answer(teachers: LabCell, students: Cell) -> bool:
    opening = first_line(teachers.visible)
    is_telling = teachers.is_answer and opening not in (CODE_STUB[0], TEXT_STUB[0])
    return is_telling and first_line(students["source"]).startswith(opening)


# The surest sign comes first. A cell that is copied or split passes its nbgrader id on to both.
_SIGNS: list[Callable[[LabCell, Cell], bool]] = [
    _has_its_id_and_text,
    _has_both_ids,
    _has_its_grade_id,
    _has_its_id,
    _has_its_text_and_kind,
    _begins_as_the_answer,
]


def find_places(lab: Lab, cells: list[Cell]) -> Places:
    """Give the place of each lab cell that the student's notebook has."""
    places: Places = {}
    for is_it in _SIGNS:
        for teachers in lab.cells:
            if teachers.number in places:
                continue
            # Of several that fit, take the first that keeps the lab's order.
            start = place_after_those_before(teachers, places)
            taken = set(places.values())
            for index in [*range(start, len(cells)), *range(start)]:
                if index not in taken and is_it(teachers, cells[index]):
                    places[teachers.number] = index
                    break
    _find_by_position(lab, cells, places)
    return places


def place_after_those_before(teachers: LabCell, places: Places) -> int:
    """Give the index that follows the nearest earlier cell of the lab that was found."""
    earlier = [number for number in places if number < teachers.number]
    if not earlier:
        return 0
    return places[max(earlier)] + 1


def _find_by_position(lab: Lab, cells: list[Cell], places: Places) -> None:
    """Find the cells that have no telling text, where the cells around them leave no doubt."""
    gap: list[LabCell] = []
    for teachers in [*lab.cells, None]:
        if teachers and teachers.number not in places:
            gap.append(teachers)
            continue
        if gap:
            end = places[teachers.number] if teachers else len(cells)
            between = range(place_after_those_before(gap[0], places), end)
            _fill_gap(gap, {index: cells[index] for index in between}, places)
        gap = []


def _fill_gap(gap: list[LabCell], between: dict[int, Cell], places: Places) -> None:
    """Pair off the lab's cells in a gap with the student's, if each of them fits."""
    taken = set(places.values())
    free = [index for index in between if index not in taken]
    while len(free) > len(gap) and not between[free[-1]]["source"].strip():
        free.pop()  # Shift+Enter on the last cell adds an empty one
    if len(free) != len(gap):
        return
    for teachers, index in zip(gap, free, strict=True):
        students = between[index]
        is_same_kind = teachers.cell["cell_type"] == students["cell_type"]
        if not is_same_kind or not (teachers.is_answer or _has_its_text(teachers, students)):
            return
    places.update(zip((teachers.number for teachers in gap), free, strict=True))


def cut_script(lab: Lab, script: str) -> list[Cell]:
    """Cut a script into cells, wherever it holds the visible text of a given cell or a test."""
    cells = []
    for teachers in lab.code_cells:
        text = teachers.visible.strip()
        if teachers.is_answer or not text:
            continue
        # An indented line after it would belong to it, and the script would not be the same.
        found = re.search(rf"^{re.escape(text)}[ \t]*$(?!\s*\n[ \t]+\S)", script, re.MULTILINE)
        if found:
            cells += [code_cell(script[: found.start()]), code_cell(text)]
            script = script[found.end() :]
    return [*cells, code_cell(script)]
