"""The last step as a still picture, for a reader whose page runs no script."""

from itertools import groupby

from ....drawing.board import BOARD_COLOR, TILE_COLORS
from ....drawing.graphics import Arrow, Line, Picture, Rect, Text
from ....drawing.sheet import BAD, FAINT, INK, MARGIN, MARK, Sheet
from ..recording.layout import Step
from ..recording.lists import BAR_HEIGHT
from ..recording.traces import Trace
from .scenes import GAP, Bars, EntriesScene, ListScene, scene_of
from .tints import Tints
from .tree import BOX_HEIGHT, LEVEL_HEIGHT, Node, place_calls

NARROWEST, WIDEST = 600, 1100
SOURCE_LINES = 28
TREE_LEVELS = 10
CALLS_AT_EACH_END = 3
CELL_HEIGHT = 26
CELL_COLOR = "#eceff1"
STRETCH_COLOR = "#c8e6c9"
STRIPE_COLOR = "#a5d6a7"
BAR_COLOR = "#90a4ae"
FRAMES = {"read": "#1976d2", "written": "#d95f00"}
BARS_HEIGHT = 60
BESIDE_A_PLANE = 50  # the room for its rows' indexes and arrows


def heading(trace: Trace, index: int) -> str:
    """Say which step this is."""
    number = trace.steps[index].number + 1
    if trace.is_counted:
        return f"Step {number:,} of {trace.steps[-1].number + 1:,}"
    if index == len(trace.steps) - 1:
        return "The last step"
    return f"Step {number:,} of over {trace.steps[-1].number:,}"


def left_out(trace: Trace) -> str:
    """Say which steps were not kept, if any."""
    for index, step in enumerate(trace.steps):
        is_the_last = index == len(trace.steps) - 1
        if is_the_last and not trace.is_counted:
            return f"The steps between {index:,} and the last are left out."
        if step.number != index:
            return f"Steps {index + 1:,} to {step.number:,} are left out."
    return ""


def draw_last_step(trace: Trace) -> Picture:
    step = trace.steps[-1]
    scene = scene_of(step, Tints(trace.steps))
    nodes = list(place_calls(trace).values())
    tree_width = max((node["x"] + node["width"] // 2 for node in nodes), default=0)
    sheet = Sheet(max(NARROWEST, min(tree_width + 2 * MARGIN, WIDEST)))

    sheet.write(
        heading(trace, len(trace.steps) - 1) + _stack_words(step, nodes), face="bold", size=14
    )
    for words in filter(None, [left_out(trace), trace.remark]):
        sheet.write(words, FAINT, size=13)
    if step.source and step.source.lines and step.line:
        lines = step.source.lines
        start = min(step.line - lines[0][0] - SOURCE_LINES // 2, len(lines) - SOURCE_LINES)
        start = max(0, start)
        sheet.code(lines[start : start + SOURCE_LINES], step.line)
    sheet.write(step.note, BAD if trace.problem else INK)
    if step.others:
        sheet.write(",  ".join(step.others), face="code", size=13)
    for _, planes in groupby(scene["lists"], key=lambda shown: shown["names"]):
        _draw_list(sheet, list(planes))
    for entries in scene["entries"]:
        _draw_entries(sheet, entries)
    if step.printed:
        sheet.write(f"Printed:\n{step.printed}", FAINT, "code", 13)
    if len(nodes) > 1:
        _draw_tree(sheet, nodes)
    return sheet.picture()


def _stack_words(step: Step, nodes: list[Node]) -> str:
    if step.call is None:
        return ""
    if len(nodes) == 1:
        return f", in {step.call.function}"
    labels = [call.label for call in step.call.stack()]
    if len(labels) > 2 * CALLS_AT_EACH_END + 1:
        labels[CALLS_AT_EACH_END:-CALLS_AT_EACH_END] = [f"... {step.call.depth} calls deep ..."]
    return f", in {' > '.join(labels)}"


def _plain(text: str) -> str:
    """Do without a sign that a font may lack."""
    return text.replace(GAP, "..").replace("◀", "<")


def _with_letter(text: str, letter: str) -> str:
    if letter:
        return f"{text} ({letter})"
    return text


def _draw_title(sheet: Sheet, scene: ListScene | EntriesScene) -> None:
    title = scene["title"]
    if scene["about"]:
        title += f": {scene['about']}"
    sheet.write(_with_letter(title, scene["letter"]), INK, "bold", 13)
    sheet.y -= 6


def _draw_cell(sheet: Sheet, x: int, width: int, text: str, marks: str, color: str) -> None:
    """Draw one cell at the sheet's height, with the frame and the underline of its marks."""
    y = sheet.y
    ink = "#000000"
    if "stretch" in marks:
        color = STRETCH_COLOR
    if "outside" in marks:
        color, ink = BAD, "#ffffff"
    frames = [FRAMES[mark] for mark in marks.split() if mark in FRAMES]
    sheet.graphics.append(Rect(x, y, width, CELL_HEIGHT, frames[-1] if frames else color))
    sheet.graphics.append(Rect(x + 3, y + 3, width - 6, CELL_HEIGHT - 6, color))
    if "unsure" in marks:
        for stripe in range(x + 3, x + width - 6, 6):
            sheet.graphics.append(Rect(stripe, y + 3, 3, CELL_HEIGHT - 6, STRIPE_COLOR))
    middle = x + width // 2, y + CELL_HEIGHT // 2
    sheet.graphics.append(Text(*middle, _plain(text), 12, ink, width - 4, face="code"))
    if "changed" in marks:
        sheet.graphics.append(Rect(x + 8, y + CELL_HEIGHT - 6, width - 16, 2, ink))


def _color_of(text: str, scene: ListScene) -> str:
    if scene["are_tiles"] and text.isdigit():
        return TILE_COLORS.get(int(text), BOARD_COLOR)
    return scene["tints"].get(text, CELL_COLOR)


def _draw_list(sheet: Sheet, planes: list[ListScene]) -> None:
    scene = planes[0]
    _draw_title(sheet, scene)
    if scene["bars"]:
        _draw_bars(sheet, scene["bars"])
    columns = len(scene["heads"])
    if not columns:
        sheet.write("[ ] no cells", FAINT, size=13)
        return
    longest = max(len(text or "") for each in planes for row in each["rows"] for text in row)
    if scene["cell_letters"]:
        longest += len(" (A)")
    pitch = max(34, 8 * longest + 12)
    room = sheet.inner - 100  # the rest is for the rows' indexes and arrows
    if scene["is_board"]:
        _draw_boards(sheet, planes, max(10, min(pitch, room // columns)))
        return
    per_line = max(1, room // pitch)
    for start in range(0, columns, per_line):
        _draw_columns(sheet, scene, range(columns)[start : start + per_line], pitch)


def _draw_boards(sheet: Sheet, planes: list[ListScene], pitch: int) -> None:
    """Draw one board, or the planes of a stack side by side."""
    start, top, bottom = MARGIN, sheet.y, sheet.y
    for scene in planes:
        width = pitch * len(scene["heads"]) + BESIDE_A_PLANE
        if start > MARGIN and start + width > sheet.width:
            start, top = MARGIN, bottom
        sheet.y = top
        if scene["plane"]:
            label = f"{GAP} {scene['plane']}" if scene["follows_a_gap"] else scene["plane"]
            sheet.graphics.append(
                Text(start, top + 6, _plain(label), 12, INK, width, centred=False)
            )
            sheet.y += 14
        _draw_columns(sheet, scene, range(len(scene["heads"])), pitch, start)
        start += width
        bottom = max(bottom, sheet.y)
    sheet.y = bottom


def _draw_columns(
    sheet: Sheet, scene: ListScene, columns: range, pitch: int, start: int = MARGIN
) -> None:
    left = start + (20 if scene["is_board"] else 0)
    edges = {column: left + pitch * (column - columns.start) for column in columns}
    for column, x in edges.items():
        head = Text(
            x + pitch // 2, sheet.y + 5, scene["heads"][column], 10, FAINT, pitch, face="plain"
        )
        sheet.graphics.append(head)
    sheet.y += 12
    for row, texts in enumerate(scene["rows"]):
        middle = sheet.y + CELL_HEIGHT // 2
        if scene["is_board"]:
            head = Text(start + 8, middle, scene["row_heads"][row], 10, FAINT, 20, face="plain")
            sheet.graphics.append(head)
        for column, x in edges.items():
            if (text := texts[column]) is not None:
                marks = scene["marks"].get(f"{row},{column}", "")
                lettered = _with_letter(text, scene["cell_letters"].get(f"{row},{column}", ""))
                _draw_cell(sheet, x, pitch - 2, lettered, marks, _color_of(text, scene))
        arrows = [f"< {name}" for name in scene["beside"][row]]
        beside = " ".join([scene["row_letters"][row], *arrows])
        right = left + pitch * len(columns) + 4
        sheet.graphics.append(Text(right, middle, beside.strip(), 12, MARK, 90, centred=False))
        sheet.y += CELL_HEIGHT + 2

    for column, x in edges.items():
        for level, name in enumerate(scene["below"][column]):
            sheet.graphics.append(Arrow(x + pitch // 2, sheet.y, 6, MARK))
            sheet.graphics.append(
                Text(x + pitch // 2, sheet.y + 14 + 12 * level, name, 11, MARK, 70)
            )
    sheet.y += 10 + 12 * max(len(scene["below"][column]) for column in columns)


def _draw_bars(sheet: Sheet, bars: Bars) -> None:
    heights = bars["heights"]
    pitch = min(18, sheet.inner / len(heights))
    colors = [BAR_COLOR] * len(heights)
    for mark, start, stop in bars["marks"]:
        if mark == "stretch":
            across = MARGIN + round(start * pitch), sheet.y, round((stop - start) * pitch) + 1
            sheet.graphics.append(Rect(*across, BARS_HEIGHT, STRETCH_COLOR))
        else:
            colors[start:stop] = [FRAMES.get(mark, INK)] * (stop - start)
    # The marked bars come last, since in a long list several share one pixel.
    for index in sorted(range(len(heights)), key=lambda index: colors[index] != BAR_COLOR):
        height = max(1, heights[index] * BARS_HEIGHT // BAR_HEIGHT)
        corner = MARGIN + round(index * pitch), sheet.y + BARS_HEIGHT - height
        sheet.graphics.append(Rect(*corner, max(1, int(pitch) - 1), height, colors[index]))
    sheet.y += BARS_HEIGHT
    for index in 0, len(heights) - 1:
        middle = MARGIN + round((index + 0.5) * pitch), sheet.y + 7
        sheet.graphics.append(Text(*middle, str(index), 10, FAINT, 30, face="plain"))
    sheet.y += 16
    sheet.write("Close up:", FAINT, size=11)
    sheet.y -= 6


def _draw_entries(sheet: Sheet, scene: EntriesScene) -> None:
    _draw_title(sheet, scene)
    x = MARGIN
    for entry, marks, letter in scene["entries"]:
        text = _with_letter(entry, letter)
        width = max(32, 8 * len(text) + 12)
        if x + width > MARGIN + sheet.inner:
            x = MARGIN
            sheet.y += CELL_HEIGHT + 2
        _draw_cell(sheet, x, width, text, marks, CELL_COLOR)
        x += width + 2
    sheet.y += CELL_HEIGHT + 10 if scene["entries"] else 6


def _draw_tree(sheet: Sheet, nodes: list[Node]) -> None:
    """Draw as much of the tree as fits around its top."""
    tree_width = max(node["x"] + node["width"] // 2 for node in nodes)
    hidden_left = max(0, min(nodes[0]["x"] - sheet.inner // 2, tree_width - sheet.inner))

    def fits(node: Node) -> bool:
        left = node["x"] - node["width"] // 2 - hidden_left
        is_inside = left >= -1 and left + node["width"] <= sheet.inner + 2
        return is_inside and node["y"] < TREE_LEVELS * LEVEL_HEIGHT

    shown = [node for node in nodes if fits(node)]
    for node in shown:
        x, y, width = MARGIN + node["x"] - hidden_left, sheet.y + node["y"], node["width"]
        if node["caller"] is not None and fits(caller := nodes[node["caller"]]):
            rise = BOX_HEIGHT - LEVEL_HEIGHT
            sheet.graphics.append(Line(x, y, caller["x"] - node["x"], rise, FAINT))
        sheet.graphics.append(
            Rect(x - width // 2, y, width, BOX_HEIGHT, node["tint"] or CELL_COLOR)
        )
        for down, text in (8, node["short"]), (21, node["result"]):
            sheet.graphics.append(Text(x, y + down, _plain(text), 11, INK, width, face="code"))
    sheet.y += max((node["y"] for node in shown), default=0) + LEVEL_HEIGHT
    if len(shown) < len(nodes):
        sheet.write(f"{len(nodes) - len(shown):,} more calls do not fit here.", FAINT, size=13)
