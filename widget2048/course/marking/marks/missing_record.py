"""Make a record for a folder of marks that has none: it is of version 1, or it was deleted.

The feedback pages still say what we gave. So whatever differs in the sheet was typed.
"""

import re
from html import unescape
from pathlib import Path

from ...labs.lab import Lab
from ..running.journal import Verdict
from .record import Identity, Record, StudentRecord, page_name
from .results import Result
from .sheet import MarksSheet

_TITLE = re.compile(r"<h1>(.*?): ")
_TEST = re.compile(r"<h2>([^\n]*): ([\d.]+) of [\d.]+</h2>\n(.*?)(?=\n<h2>|\n</html>)", re.DOTALL)
_CHANGED = re.compile(r"The mark for (.*) was changed by hand, from ([\d.]+) to [\d.]+\.")
_TOTAL = re.compile(r"<p><b>([\d.]+) of ")
_NOTE = re.compile(r"^<p>([^<]+)</p>$", re.MULTILINE)


def record_from_pages(out: Path, sheet: MarksSheet, lab: Lab, identity: Identity) -> Record | None:
    """Give None if the folder is another lab's."""
    record = Record(identity)
    titles = set()
    taken: set[str] = set()
    for row in sheet.rows:
        name, id_ = row.text("student"), row.text("id")
        file = out / "feedback" / page_name(name, id_, taken)
        if not name or not file.exists():
            continue  # a row that the teacher added, all of which is typed
        page = file.read_text(encoding="utf-8", errors="replace")
        titles |= {unescape(title) for title in _TITLE.findall(page)}
        result = _result_on(page, lab)
        entry = StudentRecord(name, id_, result, file.name, note=" ".join(_notes_on(page)))
        if total := _TOTAL.search(page):
            entry.total = float(total[1])
        record.entries.append(entry)

    has_its_columns = any(sheet.has_column(worth.name) for worth in lab.tests + lab.questions)
    if not has_its_columns or titles - {lab.file.stem}:
        return None
    return record


def _notes_on(page: str) -> list[str]:
    top = page.partition("<h2>")[0]
    return [unescape(note) for note in _NOTE.findall(top)]


def _result_on(page: str, lab: Lab) -> Result:
    """Read what the tests gave, before any mark was changed by hand."""
    result = Result()
    before_the_change = {}
    for note in _notes_on(page):
        if changed := _CHANGED.fullmatch(note):
            before_the_change[changed[1]] = changed[2]
        else:
            result.notes.append(note)
    for heading, points, html in _TEST.findall(page):
        name = unescape(heading)
        if any(test.name == name for test in lab.tests):
            result.verdicts[name] = Verdict(name, float(before_the_change.get(name, points)), html)
            result.is_marked = True
    return result
