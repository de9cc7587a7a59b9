"""Mark a class's submissions: widget2048 grade NOTEBOOK SUBMISSIONS"""

import argparse
import math
import signal
import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from joblib import cpu_count

from ...values.text import count
from ..labs.lab import Lab, read_lab
from ..terminal import allow_any_script, say
from .marks import sheet
from .marks.cache import digest_of
from .marks.folder import (
    CLASS_PAGE,
    FEEDBACK_ZIP,
    GRADEBOOK,
    MarksFolder,
    held,
    require_closed,
    require_usable,
)
from .marks.grader import Grader, Marked
from .marks.lab_faults import require_markable
from .marks.record import Identity, StudentRecord, page_name
from .marks.standings import Standing, update_sheet
from .marks.tables import number_text
from .reports import feedback_zip
from .reports.class_page import class_page
from .reports.feedback import feedback_page
from .reports.gradebook import Gradebook
from .running.kernel import SECONDS, KernelLimits
from .submissions.exports import Export, read_export


def grade(
    notebook: Path, submissions: Path, out: Path, limits: KernelLimits, gradebook: Gradebook | None
) -> None:
    """Mark an export. All that can be refused is refused before any student's code runs."""
    lab = read_lab(notebook)
    require_markable(lab)
    ours = [out, notebook, *([gradebook.file] if gradebook else [])]
    try:
        export = read_export(submissions, notebook.stem, ours)
    except ValueError as error:
        raise ValueError(f"{submissions}: {error}") from None
    if gradebook:
        gradebook.require_same_platform(export.layout)
        require_closed(out / GRADEBOOK)
    grader = Grader(lab, out, limits, [*ours, submissions])
    identity = Identity.of(lab, grader.names_to_write)
    require_usable(out, lab, identity)

    say(f"Found {count(len(export.students), 'student')}. The layout is: {export.layout}.")
    entries = _mark_all(grader, export, limits)

    folder = MarksFolder(out, lab, identity)  # again, since the teacher may have typed meanwhile
    standings = _write_marks(folder, entries, grader)
    try:
        _write_pages(folder, standings, lab)
        _write_feedback_zip(folder, standings, lab)
        _write_gradebook(folder, standings, lab, gradebook)
    finally:
        folder.write_record()
    grader.cache.keep_only({grader.trial_key, *(entry.key for entry in folder.record.entries)})
    _say_what_is_left(folder, standings, lab)


def _mark_all(grader: Grader, export: Export, limits: KernelLimits) -> list[StudentRecord]:
    """Mark the lab itself, and then each student, on as many cores as this process may use."""
    # A kernel waits as it starts and ends, so one more than the cores keeps them all busy.
    pool = ThreadPoolExecutor(cpu_count() + 1)
    entries = []
    try:
        grader.require_sound(pool)
        futures = [pool.submit(grader.mark_student, student) for student in export.students]
        for number, future in enumerate(futures, 1):
            marked = _result_of(future)
            say(f"[{number}/{len(futures)}] {_summary(marked)}")
            entries.append(_entry_of(marked, grader, export.layout))
    finally:
        limits.cancelled.set()  # each thread ends its kernel at this sign
        pool.shutdown(cancel_futures=True)
    return entries


def _result_of(future: Future[Marked]) -> Marked:
    """Wait in short spans, since Windows hears no Ctrl+C during a wait."""
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()


def _summary(marked: Marked) -> str:
    words = [f"{marked.student.name}:"]
    if marked.result.verdicts:
        words.append(number_text(marked.result.total))
    if not marked.was_run:
        words.append("(unchanged)")
    return " ".join(words + marked.result.notes)


def _entry_of(marked: Marked, grader: Grader, layout: str) -> StudentRecord:
    tests = {
        cell.worth.name: digest_of(cell.source, cell.worth.points)
        for cell in grader.lab.cells
        if cell.worth and cell.is_test
    }
    return StudentRecord(
        marked.student.name,
        marked.student.id,
        marked.result,
        layout=layout,
        upload_names=marked.student.upload_names,
        key=marked.key,
        work_digest=marked.work_digest,
        lab_digest=grader.lab_digest,
        test_digests=tests,
    )


def _write_marks(
    folder: MarksFolder, entries: list[StudentRecord], grader: Grader
) -> list[Standing]:
    """Write the sheet and its record, and give where each student stands."""
    pages = {(entry.name, entry.id): entry.page for entry in folder.record.entries}
    taken = {page.casefold() for page in pages.values()}
    for entry in entries:
        entry.page = pages.get((entry.name, entry.id)) or page_name(entry.name, entry.id, taken)
    update = update_sheet(folder.sheet, folder.record, entries, grader.lab, grader.lab_digest)
    folder.make_room()
    folder.news += update.news + update.losses
    folder.write(sheet.FILE, folder.sheet.as_bytes(), keep_a_copy=bool(update.losses))
    folder.write_record()
    say(f"Wrote {folder.out / sheet.FILE}")
    return update.standings


def _write_pages(folder: MarksFolder, standings: list[Standing], lab: Lab) -> None:
    for standing in standings:
        if standing.entry:
            folder.write(f"feedback/{standing.entry.page}", feedback_page(standing, lab))
    folder.remove_pages_but({entry.page for entry in folder.record.entries})
    folder.write(CLASS_PAGE, class_page(standings, lab))
    say(
        f"Wrote {folder.out / CLASS_PAGE}, and a page for each student in {folder.out / 'feedback'}"
    )


def _write_feedback_zip(folder: MarksFolder, standings: list[Standing], lab: Lab) -> None:
    if any(entry.layout in feedback_zip.PLATFORMS for entry in folder.record.entries):
        content, left_out = feedback_zip.pack_feedback(standings, lab)
        folder.write(FEEDBACK_ZIP, content)
        say(f"Wrote {folder.out / FEEDBACK_ZIP}")
        if left_out:
            say(f"  Not in it, since the platform has no place for them: {'; '.join(left_out)}")


def _write_gradebook(
    folder: MarksFolder, standings: list[Standing], lab: Lab, gradebook: Gradebook | None
) -> None:
    file = folder.out / GRADEBOOK
    if gradebook is None:
        if file.exists():
            folder.news.append(
                f"{file} is from an earlier run. Give --gradebook to bring it up to date."
            )
        return
    filled = gradebook.fill(standings, lab)
    folder.write(GRADEBOOK, filled.content)
    say(f"Wrote {file}, with {count(filled.count, 'total')} in {gradebook.column}")
    for reason, names in filled.left.items():
        say(f"  Left out ({reason}): {'; '.join(names)}")
    if remark := gradebook.remark_on_scale(lab):
        say(f"  {remark}")


def _say_what_is_left(folder: MarksFolder, standings: list[Standing], lab: Lab) -> None:
    for line in folder.news:
        say(line)
    marked = [standing for standing in standings if standing.total is not None]
    for name, _ in lab.questions:
        if waiting := sum(name not in standing.marks for standing in marked):
            say(f"Left for you to mark by hand: {name}, for {count(waiting, 'student')}")
    if noted := sum(bool(standing.note) for standing in standings):
        say(f"Read the note on {count(noted, 'student')}.")


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a number above 0")
    return seconds


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="widget2048 grade",
        description="Mark a class's submissions. Their code runs with your rights.",
    )
    add = parser.add_argument
    add("notebook", type=Path, help="yours, with the solutions and the tests")
    add("submissions", type=Path, help="a platform's zip, a folder, or one student's notebook")
    add("--out", type=Path, default="marks", metavar="FOLDER", help="default: marks")
    seconds = f"the processor time that one statement may take; default: {SECONDS:g}"
    add("--seconds", type=_seconds, default=SECONDS, metavar="N", help=seconds)
    add("--gradebook", type=Path, metavar="FILE", help="a sheet as Canvas or Moodle exports it")
    add("--column", metavar="NAME", help="the header of the column to fill, or the start of it")
    return parser


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    parser = _parser()
    options = parser.parse_args(arguments)
    if bool(options.gradebook) != bool(options.column):
        parser.error("--gradebook and --column go together")
    allow_any_script()
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # ends the kernels too
    try:
        gradebook = Gradebook(options.gradebook, options.column) if options.gradebook else None
        limits = KernelLimits(options.seconds)
        with held(options.out):
            grade(options.notebook, options.submissions, options.out, limits, gradebook)
    except (OSError, ValueError) as error:
        print(f"widget2048 grade: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("widget2048 grade: stopped. Run it again to go on from here.", file=sys.stderr)
        return 130
    finally:
        signal.signal(signal.SIGTERM, usual)
    return 0
