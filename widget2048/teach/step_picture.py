"""One recorded step as a picture: the source, the lists as tiles, and the other variables."""

from ..drawing.graphics import Picture
from ..drawing.sheet import BAD, FAINT, INK, MARK, Sheet
from .tracing import Trace

SOURCE_LINES = 28


def draw_step(trace: Trace, number: int) -> Picture:
    step = trace.steps[number]
    sheet = Sheet()
    calls = step.calls if len(step.calls) <= 4 else (step.calls[0], "...", *step.calls[-2:])
    inside = f", in {' > '.join(calls)}" if calls else ""
    sheet.write(f"Step {number + 1} of {len(trace.steps)}{inside}", face="bold", size=14)
    if step.source and step.source.lines and step.line:
        lines = step.source.lines
        start = max(0, min(step.line - lines[0][0] - SOURCE_LINES // 2, len(lines) - SOURCE_LINES))
        sheet.code(lines[start : start + SOURCE_LINES], step.line)
    failed = trace.mishap and number == len(trace.steps) - 1
    sheet.write(step.note, BAD if failed else INK)
    for shown in step.lists:
        if len(shown.names) > 1:
            sheet.write(
                f"{' = '.join(shown.names)}: one list, {len(shown.names)} names", MARK, size=13
            )
        sheet.row(shown.tiles, pointers=shown.pointers)
    if step.others:
        sheet.write(",  ".join(step.others), face="code", size=13)
    if step.printed:
        sheet.write(f"Printed:\n{step.printed}", FAINT, "code", 13)
    return sheet.picture()
