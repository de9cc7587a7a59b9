"""Bring together what the tests gave and what the teacher typed.

The rules:
1. A mark by hand, a comment, and any row or column of the teacher's own are always kept.
2. A mark that the teacher changed in a test's column is kept until the work or the test changes.
3. New work replaces a student's earlier work. Work that was replaced does not come back, and
   an upload with no work in it replaces nothing.
4. The total and the note are ours, and are written anew.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from ...labs.headings import Worth
from ...labs.lab import Lab
from .record import Record, StudentRecord
from .sheet import FILE, MarksSheet, SheetRow
from .tables import number_text, read_number

ROUNDING = 0.0051  # a spreadsheet that shows two decimals also saves only two


@dataclass
class Standing:
    """Where one student stands. One whom the teacher added to the sheet has no entry."""

    name: str
    id: str
    entry: StudentRecord | None
    marks: dict[str, float] = field(default_factory=dict)  # by test or question, if there is one
    comment: str = ""
    notes: list[str] = field(default_factory=list)  # which the student reads too
    reminders: list[str] = field(default_factory=list)  # only for the teacher
    is_of_an_earlier_lab: bool = False

    @property
    def total(self) -> float | None:
        if self.marks or (self.entry and self.entry.result.is_marked):
            return sum(self.marks.values())
        return None

    @property
    def note(self) -> str:
        return " ".join(self.notes + self.reminders)

    def lacks(self, lab: Lab) -> list[str]:
        """Name the tests and questions that have no mark yet."""
        return [name for name, _ in lab.tests + lab.questions if name not in self.marks]


@dataclass
class Update:
    standings: list[Standing] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)  # of what was typed, each as a sentence
    news: list[str] = field(default_factory=list)


def _plain(text: str) -> str:
    """Give a name or an id as a spreadsheet may have left it: `007` becomes `7`."""
    text = text.strip()
    return text.lstrip("0") if text.isdigit() else text


def _find_rows(
    free: list[SheetRow], students: list[tuple[str, str]]
) -> dict[tuple[str, str], SheetRow]:
    """Find each student's row: by name and id, or by one of them where that leaves no doubt."""
    ways: list[Callable[[str, str], object]] = [
        lambda name, id_: (name.strip(), id_),
        lambda name, id_: (_plain(name), _plain(id_)),
        lambda _, id_: _plain(id_),
        lambda name, _: _plain(name),
    ]
    found: dict[tuple[str, str], SheetRow] = {}
    for way in ways:
        rows: dict[object, list[SheetRow]] = {}
        for row in free:
            rows.setdefault(way(row.text("student"), row.text("id")), []).append(row)
        waiting = [student for student in students if student not in found]
        keys = [way(*student) for student in waiting]
        for student, key in zip(waiting, keys, strict=True):
            fitting = rows.get(key, []) if key else []
            if len(fitting) > 1 and way is ways[0]:
                raise ValueError(f"{FILE} has two rows for {student[0]}. Delete one")
            if len(fitting) == 1 and keys.count(key) == 1 and not _is_another(student, fitting[0]):
                found[student] = fitting[0]
        used = set(found.values())
        free = [row for row in free if row not in used]
    return found


def _is_another(student: tuple[str, str], row: SheetRow) -> bool:
    """Say whether a row has someone else's id. Excel writes a long id as 1.23E+15."""
    ids = {_plain(student[1]), _plain(row.text("id"))}
    return len(ids) == 2 and all(id_ and "E+" not in id_ for id_ in ids)


def require_readable(sheet: MarksSheet, record: Record, lab: Lab) -> None:
    """Raise ValueError now for what would stop `update_sheet` after the class has run."""
    entries = {(entry.name, entry.id): entry for entry in record.entries}
    owners = {
        row: entries[student] for student, row in _find_rows(sheet.rows, list(entries)).items()
    }
    for row in sheet.rows:
        for column in ("total", "note", "comment"):
            row.text(column)
        if row.text("student") or row.text("id"):
            for worth in lab.tests + lab.questions:
                _require_in_range(row, worth, owners.get(row))


def _require_in_range(row: SheetRow, worth: Worth, entry: StudentRecord | None) -> None:
    name, most = worth
    mark = row.number(name)
    if mark is None or 0 <= mark <= most + ROUNDING:
        return
    ours = entry.result.verdicts.get(name) if entry else None
    if ours and abs(mark - ours.points) < ROUNDING:  # the test was worth more at that time
        return
    raise ValueError(
        f"{FILE}: the mark of {row.text('student')} for {name} is {row.text(name)}. "
        f"Write a number from 0 to {number_text(most)} there"
    )


def update_sheet(
    sheet: MarksSheet, record: Record, marked: list[StudentRecord], lab: Lab, lab_digest: str
) -> Update:
    """Put newly marked students into the sheet and the record, and keep everyone else."""
    update = Update()
    earlier = {(entry.name, entry.id): entry for entry in record.entries}
    fresh = {(entry.name, entry.id): entry for entry in marked}
    _update_columns(sheet, record, lab, update)
    rows = _find_rows(sheet.rows, list(earlier))
    for student in rows.keys() & fresh.keys():
        fresh[student] = _newer_of(earlier[student], fresh[student], update)
    entries = earlier | fresh
    _add_rows(sheet, rows, earlier, fresh, update)

    owners = {row: student for student, row in rows.items()}
    record.entries = []
    for row in sheet.rows:
        if row in owners:
            student = owners[row]
            standing = _update_row(row, earlier.get(student), entries[student], lab, update)
            standing.is_of_an_earlier_lab = entries[student].lab_digest != lab_digest
            if standing.is_of_an_earlier_lab and standing.total is not None:
                standing.reminders.append("Marked with an earlier version of the lab.")
            _write_row(row, standing, earlier.get(student), lab, update)
            record.entries.append(entries[student])
            update.standings.append(standing)
        elif row.text("student") or row.text("id"):
            update.standings.append(_teachers_own_row(row, lab))
    return update


def _add_rows(
    sheet: MarksSheet,
    rows: dict[tuple[str, str], SheetRow],
    earlier: dict[tuple[str, str], StudentRecord],
    fresh: dict[tuple[str, str], StudentRecord],
    update: Update,
) -> None:
    """Give a row to each student who was just marked, and to all if the sheet was deleted."""
    was_deleted = not sheet.rows
    # A newcomer may take a row that the teacher added, but never that of an earlier student.
    free = [row for row in sheet.rows if row not in rows.values()]
    rows |= _find_rows(free, [student for student in fresh if student not in rows])
    for name, id_ in earlier | fresh:
        if (name, id_) in rows:
            continue
        if (name, id_) not in fresh and not was_deleted:
            update.news.append(f"You have deleted the row of {name}, so it stays out.")
            continue
        rows[name, id_] = sheet.add_row(name, id_)
        if not id_ and any(other_id for _, other_id in earlier):
            update.news.append(f"{name} has a new row, with no id. Is that a new student?")


def _newer_of(before: StudentRecord, now: StudentRecord, update: Update) -> StudentRecord:
    """Choose a student's entry. The class's first zip must not undo work that came late."""
    if now.work_digest in before.replaced:
        update.news.append(f"{now.name}: the work that was marked later still counts.")
        return before
    if _has_work(before) and not _has_work(now):
        why = " ".join(now.result.notes)
        if now.result.is_marked:
            why = "It is the blank handout."
        before.later_upload = (
            f"These marks are for earlier work, since the last upload gave none. {why}"
        )
        return before
    now.replaced = dict(before.replaced)
    if before.work_digest not in ("", now.work_digest):
        now.replaced[before.work_digest] = before.result.total
    return now


def _has_work(entry: StudentRecord) -> bool:
    return entry.result.is_marked and not entry.result.is_untouched


def _update_columns(sheet: MarksSheet, record: Record, lab: Lab, update: Update) -> None:
    """Give the sheet the columns of the lab as it is now."""
    names = [cell.worth.name for cell in lab.cells if cell.worth]
    now = {name.casefold() for name in names}
    for name in record.tests + record.questions:
        if name.casefold() in now or not sheet.has_column(name):
            continue
        if name in record.tests:
            sheet.remove_column(name)
            update.losses.append(f"The lab no longer has the test {name}, so its column is gone.")
        else:
            update.news.append(
                f"The lab no longer asks {name}. Its column stays, and adds nothing."
            )
    sheet.add_columns(["student", "id", *names, "total", "note", "comment"])
    record.tests = [test.name for test in lab.tests]
    record.questions = [question.name for question in lab.questions]


def _teachers_own_row(row: SheetRow, lab: Lab) -> Standing:
    """Add up a row for which no work was marked, such as that of a student who used paper."""
    standing = Standing(row.text("student"), row.text("id"), None, comment=row.text("comment"))
    for name, _ in lab.tests + lab.questions:
        if (mark := row.number(name)) is not None:
            standing.marks[name] = mark
    if standing.marks:
        row.set_number("total", standing.total)
    return standing


def _update_row(
    row: SheetRow, before: StudentRecord | None, now: StudentRecord, lab: Lab, update: Update
) -> Standing:
    """Work out a student's marks from their row, their earlier entry and their new one."""
    standing = Standing(row.text("student"), row.text("id"), now, comment=row.text("comment"))
    if now.result.is_marked or all(row.number(name) is None for name, _ in lab.tests):
        standing.notes += now.result.notes
    else:  # the teacher has marked what we could not, so the student need not hear of that
        standing.reminders += now.result.notes
    for test in lab.tests:
        _take_test(row.number(test.name), test, before, now, standing, update)
    outdated = {}
    for question in lab.questions:
        mark = row.number(question.name)
        if mark is None:
            continue
        standing.marks[question.name] = mark
        if before and _is_outdated(mark, question.name, before, now):
            outdated[question.name] = mark
            standing.reminders.append(f"The answer to {question.name} changed after you marked it.")
    now.outdated = outdated
    if now.later_upload:
        standing.notes.append(now.later_upload)
    if now.replaced:
        totals = " and ".join(map(number_text, now.replaced.values()))
        standing.reminders.append(f"This replaces earlier work, whose tests gave {totals}.")
    return standing


def _take_test(
    typed: float | None,
    test: Worth,
    before: StudentRecord | None,
    now: StudentRecord,
    standing: Standing,
    update: Update,
) -> None:
    """Give a student the test's mark, or the one that the teacher typed in its place."""
    name = test.name
    verdict = now.result.verdicts.get(name)
    if verdict:
        standing.marks[name] = verdict.points
    written = before.result.verdicts.get(name) if before else None
    if typed is None or (written and abs(typed - written.points) < ROUNDING):
        return
    if verdict and abs(typed - verdict.points) < ROUNDING:
        return
    if before and verdict and (changed := _what_changed(name, before, now)):
        dropped = f"mark of {number_text(typed)} for {name} is dropped, since {changed} changed."
        standing.reminders.append(f"Your {dropped}")
        update.losses.append(f"{standing.name}: your {dropped}")
        return
    standing.marks[name] = typed
    if verdict:
        old, new = number_text(verdict.points), number_text(typed)
        standing.notes.append(f"The mark for {name} was changed by hand, from {old} to {new}.")


def _what_changed(test: str, before: StudentRecord, now: StudentRecord) -> str:
    if before.work_digest not in ("", now.work_digest):
        return "the work"
    if before.test_digests.get(test) not in (None, now.test_digests.get(test)):
        return "the test"
    return ""


def _is_outdated(mark: float, question: str, before: StudentRecord, now: StudentRecord) -> bool:
    """Say whether a mark by hand is for an answer that the student has changed since."""
    old, new = before.result.answers.get(question), now.result.answers.get(question)
    has_changed = before.work_digest != now.work_digest and old is not None and old != new
    return has_changed or before.outdated.get(question) == mark


def _write_row(
    row: SheetRow, standing: Standing, before: StudentRecord | None, lab: Lab, update: Update
) -> None:
    """Write our cells of a row, and say if the teacher had typed in the total or the note."""
    assert standing.entry
    our_totals = [standing.total, before.total if before else None]
    total = read_number(row.text("total"))
    is_ours = total is not None and any(
        ours is not None and abs(total - ours) < ROUNDING for ours in our_totals
    )
    if row.text("total") and not is_ours:
        update.losses.append(
            f"{standing.name}: the total {row.text('total')} is replaced by the sum of the marks. "
            "To change a total, change a mark."
        )
    if row.text("note") not in ("", standing.note, before.note if before else ""):
        update.losses.append(f"{standing.name}: your text in note is replaced. Use comment.")

    for test in lab.tests:
        row.set_number(test.name, standing.marks.get(test.name))
    row.set_number("total", standing.total)
    row.set_text("note", standing.note)
    row.set_text("comment", standing.comment)
    standing.entry.total = standing.total
    standing.entry.note = standing.note
