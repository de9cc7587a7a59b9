"""Make a record for a folder of marks that has none, as those of version 0.3 do not.

The feedback pages still say what each test gave. So a mark that differs in the sheet was typed.
"""

import re
from html import unescape
from pathlib import Path

from ..lab import Lab
from .cache import digest_of
from .journal import Verdict
from .record import Entry, Identity, Record, page_name
from .results import Result
from .sheet import Sheet
from .tables import read_number

_TITLE = re.compile(r"<h1>(.*?): ")
_TEST = re.compile(r"<h2>([^\n]*): ([\d.]+) of [\d.]+</h2>\n(.*?)(?=\n<h2>|\n</html>)", re.DOTALL)


def record_from_pages(out: Path, sheet: Sheet, lab: Lab, identity: Identity) -> Record | None:
    """Give None if the folder is another lab's."""
    record = Record(identity)
    titles = set()
    taken: set[str] = set()
    tests = {test.name for test in lab.tests}
    for row in sheet.rows:
        name, id_ = row.text("student"), row.text("id")
        file = out / "feedback" / page_name(name, id_, taken)
        if not name or not file.exists():
            continue  # a row that the teacher added, all of which is typed
        page = file.read_text(encoding="utf-8", errors="replace")
        titles |= {unescape(title) for title in _TITLE.findall(page)}
        result = Result(notes=[row.text("note")] if row.text("note") else [])
        for test, points, html in _TEST.findall(page):
            if unescape(test) in tests:
                result.verdicts[unescape(test)] = Verdict(unescape(test), float(points), html)
                result.is_marked = True
        total = read_number(row.text("total"))
        record.entries.append(
            Entry(name, id_, result, file.name, total=total, note=row.text("note"))
        )
        record.digests[f"feedback/{file.name}"] = digest_of(file.read_bytes())

    has_its_columns = any(sheet.has_column(worth.name) for worth in lab.tests + lab.questions)
    if not has_its_columns or titles - {lab.file.stem}:
        return None
    return record
