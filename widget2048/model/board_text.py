"""Text to rows of cells, as it is typed or pasted. Nothing in it is ever evaluated.

The text loses its wrapping (fences, prompts, comments, titles), and is then read either as
nested brackets or as a table. Where two readings are plausible, it is refused.
"""

import re
from itertools import pairwise
from math import isqrt

from ..drawing.grid import could_be_square
from .text_brackets import OPENS_DATA, split_brackets
from .text_tables import is_rule, split_table
from .tiles import MAX_SIDE, spelled_number
from .typed_moves import FULL_WIDTH
from .wording import brief

MAX_TEXT = 200_000
MAX_LINES = 5_000

_PLAIN = (
    FULL_WIDTH
    | dict.fromkeys(range(0x2500, 0x2580), "+")
    | dict.fromkeys(map(ord, "─━═"), "-")
    | dict.fromkeys(map(ord, "│┃║┆┊"), "|")
    | dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"), " ")
    | dict.fromkeys(map(ord, "“”"), '"')
    | dict.fromkeys(map(ord, "‘’"), "'")
    | dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"), "")
    | {ord("、"): ","}
)
_COLOR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")
_PROMPT = re.compile(r"^ {0,20}(?:>>> |(?:In |Out)\[\d{1,9}\]: ?)")
_COMMENT = re.compile(r"#{1,6} |//|/\*")  # #REF! and #N/A are a spreadsheet's cells
_TOKEN_BREAK = re.compile(r"[\s,;|/&]+")
_WORD = re.compile(r"\b(?:[^\W\d_]{3,}|[^\W\d_a-zA-Z]{2,})\b")
_ALMOST_A_CELL = re.compile(r"[\dol]+|zero|two|four|eight|sixteen", re.IGNORECASE)


def split_board(text: str) -> list[list[str]]:
    if len(text) > MAX_TEXT or len(text.splitlines()) > MAX_LINES:
        raise ValueError(
            f"This text is over the limit for a board, {MAX_TEXT:,} characters "
            f"in {MAX_LINES:,} lines."
        )
    lines = _unwrap(_COLOR_CODE.sub("", text).translate(_PLAIN))
    captions = _take_captions(lines) if any(map(_is_data, lines)) else []
    rows, flat = None, True
    if any(OPENS_DATA.search(line) for line in lines):
        rows, lines = split_brackets("\n".join(lines))
        flat = rows is None
    if rows is None:
        rows = split_table(lines)
    if flat and len(rows) == 1:
        _refuse_flat_square(rows[0], "row", "put [[ ]] around them")
    elif flat and all(len(row) == 1 for row in rows):
        _refuse_flat_square([cell for (cell,) in rows], "column", "write [[2], [4], ...]")
    if rows:
        for caption in captions:
            _refuse_mistyped_row(caption, len(rows[0]))
    return rows


def _unwrap(text: str) -> list[str]:
    """The lines without code fences, prompts, comments and the quotes of a pasted string."""
    quoted = text.strip()
    for quote in ('"""', "'''", '"', "'", "`"):
        inside = quoted[len(quote) : -len(quote)]
        if quoted == quote + inside + quote and quote[0] not in inside:
            text = inside.replace("\\r", "\r").replace("\\n", "\n").replace("\\t", "\t")
            break
    lines = []
    for line in text.splitlines():
        if line.lstrip().startswith(("```", "~~~")):
            continue
        line = _PROMPT.sub("", line)
        # Only words make a comment: in "2 # 4" the sign may well stand for a cell.
        if (comment := _COMMENT.search(line)) and _has_word(line[comment.end() :]):
            line = line[: comment.start()]
            if not line.strip():
                continue
        lines.append(line)
    return lines


def _has_word(text: str) -> bool:
    words = (word for token in _tokens(text) if token[0] != "#" for word in _WORD.findall(token))
    return not all(map(_is_like_cell, words))


def _is_like_cell(token: str) -> bool:
    return spelled_number(token[:100]) is not None or bool(_ALMOST_A_CELL.fullmatch(token))


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN_BREAK.split(line) if token]


def _is_caption(line: str) -> bool:
    """Mostly words, or words with a lone number here and there."""
    if OPENS_DATA.search(line) or line.rstrip().endswith("=") or not _has_word(line):
        return False
    if re.match(r" *\|? *[,;|]", line.lstrip().removeprefix("|")) or line.startswith("\t"):
        return False  # the words come after a blank cell
    cells = [_is_like_cell(token) and token not in "-–—" for token in _tokens(line)]
    return _is_mostly_words(cells) or not any(map(all, pairwise(cells)))


def _is_mostly_words(are_cells: list[bool]) -> bool:
    return are_cells.count(False) >= max(3, are_cells.count(True)) and not are_cells[0]


def _is_data(line: str) -> bool:
    return bool(line.strip()) and not _is_caption(line)


def _take_captions(lines: list[str]) -> list[str]:
    """Remove the titles above the board and the notes below it, and return them."""
    captions = []
    for end in (0, -1):
        while lines and (not lines[end].strip(" ") or _is_caption(lines[end])):
            following = lines[1:2] if end == 0 else []
            if "|" in lines[end] and any(map(is_rule, following)):
                break  # a table's header, which the table reader knows
            captions.append(lines.pop(end))
    return captions


def _refuse_mistyped_row(caption: str, width: int) -> None:
    """A caption with a number in it and a row's length may be a row with a slip of the pen."""
    tokens = _tokens(caption)
    fields = max(len(caption.split(delimiter)) for delimiter in "\t,;")
    cells = [_is_like_cell(token) for token in tokens]
    if caption.rstrip().endswith(":") or not any(cells) or _is_mostly_words(cells):
        return
    if width in (len(tokens), fields if fields > 1 else None) and not tokens[0].endswith(":"):
        word = next(token for token in tokens if not _is_like_cell(token))
        raise ValueError(
            f"{brief(word)} in the line {brief(caption.strip())} is not a tile. If that line is "
            "a row, correct it; if it is a title, end it with a colon."
        )


def _refuse_flat_square(row: list[str], line: str, advice: str) -> None:
    if len(row) <= MAX_SIDE**2 and could_be_square(len(row)) and all(map(_is_like_cell, row)):
        side = isqrt(len(row))
        raise ValueError(
            f"These {len(row)} numbers could be one {line} or a {side} x {side} board. For "
            f"{side} x {side}, put a / or a new line after every {side} numbers; for one {line}, "
            f"{advice}."
        )
