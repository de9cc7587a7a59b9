"""One recorded step as a still picture, for a reader who has no widget."""

from ..drawing.graphics import Picture
from ..drawing.sheet import BAD, FAINT, INK, MARK, Sheet, Tiles
from .recorder import Trace

SOURCE_LINES = 28


def draw_step(trace: Trace, number: int) -> Picture:
    step = trace.steps[number]
    sheet = Sheet()
    sheet.write(
        f"Step {number + 1} of {len(trace.steps)}{inside(step.calls)}", face="bold", size=14
    )
    if step.source and step.source.lines and step.line:
        lines = step.source.lines
        start = max(0, min(step.line - lines[0][0] - SOURCE_LINES // 2, len(lines) - SOURCE_LINES))
        sheet.code(lines[start : start + SOURCE_LINES], step.line)
    failed = trace.mishap and number == len(trace.steps) - 1
    sheet.write(step.note, BAD if failed else INK)
    for shown in step.lists:
        if len(shown.names) > 1:
            names = f"{' = '.join(shown.names)}: one list, {len(shown.names)} names"
            sheet.write(names, MARK, size=13)
        arrows = [] if shown.is_board else [(name, index) for name, _, index in shown.arrows]
        sheet.row(Tiles(shown.rows, shown.names[0], shown.changed), pointers=arrows)
    if step.others:
        sheet.write(",  ".join(step.others), face="code", size=13)
    if step.printed:
        sheet.write(f"Printed:\n{step.printed}", FAINT, "code", 13)
    return sheet.picture()


def inside(calls: tuple[str, ...]) -> str:
    """
    >>> inside(("slide", "merge"))
    ', in slide > merge'
    """
    if len(calls) > 4:
        calls = (calls[0], "...", *calls[-2:])
    return f", in {' > '.join(calls)}" if calls else ""
