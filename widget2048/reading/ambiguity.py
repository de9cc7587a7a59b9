"""The one place that decides whether a text clearly means one board."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import isqrt

from ..values.text import brief
from .tables import SPACED_CELL, Table, inside_frame, is_rule
from .tiles import could_be_square
from .wrapper import word_in_a_row

WIDEST_PITCH = 8  # characters from one column to the next, in a board that is not square
_WRITE_ZEROS = "Write 0 for each empty cell, and remove what is not a cell."
_QUESTIONS = {
    "header": "The table's blank first line could be a header or an empty row.",
    "dashes": "A line of dashes could be a drawn line or an empty row.",
    "markdown": "The dashes in line 2 could be a drawn line or an empty row.",
    "bullets": "The dashes that begin each row could be bullets.",
    "stars": "The stars that begin each row could be bullets.",
    "margins": "This could be {} x {} with blank cells at its edge, or a smaller board with a "
    "spare line or delimiter there.",
}


def choose(boards: list[Table], titles: list[str]) -> Table:
    """The first board takes the text at its word. Two things can speak for another one: that it
    is square, and that it writes its empty cells in one way while the first one mixes them.
    """
    literal = chosen = boards[0]
    for other in boards[1:]:
        squarer = other.is_square and not literal.is_square
        steadier = len(other.empty_marks) <= 1 < len(literal.empty_marks)
        if other.left_out == "header":
            possible, clear = not literal.is_square or steadier, squarer or steadier
        elif other.left_out in ("margins", "markdown"):
            possible, clear = squarer or steadier, other.is_square and steadier
        elif other.left_out == "stars":
            possible, clear = not literal.is_square or steadier, False
        else:  # dashes that somebody typed are never dropped on a guess
            possible, clear = steadier, False
        if clear:
            chosen = other
        elif possible:
            question = _QUESTIONS[other.left_out].format(len(literal.rows), len(literal.rows[0]))
            raise ValueError(f"{question} {_WRITE_ZEROS}")
    for doubt in _doubts(chosen, titles):
        raise ValueError(doubt)
    return chosen


def _doubts(board: Table, titles: list[str]) -> Iterator[str]:
    """Signs that the text holds more cells than this board, or holds them in another shape."""
    height, width = len(board.rows), len(board.rows[0])
    for title in titles:
        if word := word_in_a_row(title, board):
            yield (
                f"{brief(word)} in the line {brief(title.strip())} is not a tile. If that line is "
                "a row, correct it; if it is a title, end it with a colon."
            )
    if not board.lines:
        return
    if 1 in (height, width) and could_be_square(height * width):
        line, advice = ("row", "[[2, 4, ...]]") if height == 1 else ("column", "[[2], [4], ...]")
        side = isqrt(height * width)
        yield (
            f"These {side * side} numbers could be one {line} or a {side} x {side} board. For "
            f"{side} x {side}, put a / or a new line after every {side} numbers; for one {line}, "
            f"write {advice}."
        )
    for r, row in enumerate(board.rows):
        if width == 1 and re.fullmatch(r"0\d+", row[0]):
            yield f"{brief(row[0])} in row {r} could be one cell or several. Put spaces between."
    if "-" in board.empty_marks and width > 1 and "-" * width in map(str.strip, board.lines):
        yield f"The dashes in {'-' * width!r} could be an empty row. {_WRITE_ZEROS}"
    if sum(map(is_rule, board.lines)) > max(2, height):
        return  # every cell has its own box
    lines = [line for line in board.lines if not is_rule(line)]
    filled = [number for number, line in enumerate(lines) if line.strip(" ")]
    steps = [b - a for a, b in pairwise(filled)]
    double_spaced = 1 not in steps and width > 1
    if max(steps, default=1) > 1 and not board.is_square and not double_spaced:
        r = next(number for number, step in enumerate(steps) if step > 1)
        yield (
            f"The blank line after row {r} could be an empty row or the start of another "
            "board. Remove it, or write 0 for each empty cell."
        )
    if not board.writes_empties:
        yield from (f"{sign}, so some cells may be blank. {_WRITE_ZEROS}" for sign in _gaps(board))


def _gaps(board: Table) -> Iterator[str]:
    """Spaces cannot show where a cell is missing, but they can show that one may be."""
    height, width = len(board.rows), len(board.rows[0])
    lines = [line for line in board.lines if line and not is_rule(line)]
    frame = inside_frame(lines)
    if frame and height == width + 2 and all(line[0] == line[-1] == " " for line in lines):
        yield "There are spaces outside the outer bars"
    texts = frame or lines
    if board.delimiter and any(board.delimiter in text for text in texts):
        return
    spans = [[cell.span() for cell in SPACED_CELL.finditer(text)] for text in texts if text.strip()]
    if not spans:
        if len(texts[0]) > 3:
            yield "The frame has room for another column"
        return
    if any(len(row) != width for row in spans):
        return  # labels stand over the columns, and count them
    padded = bool(frame) or (len(set(map(len, texts))) == 1 and len(spans) < len(texts))
    if padded and len(spans) < len(texts) and not board.delimiter:
        yield "A line holds only spaces"
    starts = [[start for start, _ in column] for column in zip(*spans, strict=True)]
    ends = [[end for _, end in column] for column in zip(*spans, strict=True)]
    gaps = [b[0] - a[1] for row in spans for a, b in pairwise(row)]
    if any(max(start) >= min(end) for start, end in zip(starts, ends, strict=True)):
        indented_alike = len(set(starts[0])) == 1 or (board.is_square and not frame)
        widest_gap = max(end - start for row in spans for start, end in row) + 1
        if not indented_alike or max(gaps, default=0) > (widest_gap if board.is_square else 2):
            yield "The numbers do not stand under each other"
        return

    # The numbers stand in columns. Is a blank strip beside one as wide as a column could be?
    columns = [(min(start), max(end)) for start, end in zip(starts, ends, strict=True)]
    size, widest = min(map(len, texts)), max(end - start for start, end in columns)
    strips = [b[0] - a[1] for a, b in pairwise(columns)] + [size - columns[-1][1]]
    pitches = [max(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(columns)] or [widest + 2]
    if padded:
        strips.append(columns[0][0])
    if len(texts) != width:
        pitches.append(max(WIDEST_PITCH, widest + 1))
    if padded and len(texts) > width and size % len(texts) == 0 and size // len(texts) > widest:
        pitches.append(size // len(texts))  # as it would be on a square board
    if max(strips) >= min(pitches) + (len(texts) == width):
        yield "The spaces leave room for another column"
