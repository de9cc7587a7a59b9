"""What stands around a board in a text: quotes, code fences, prompts, comments and titles."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..values.text import brief
from .brackets import OPENING
from .moves import FULL_WIDTH
from .tables import Words, is_rule
from .tiles import spelled_number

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
# Colours, clearing, and the cursor's going home. Other codes move it, and so would move the cells.
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-9;:?]{0,40}[mJKhl]|\[(?:[01];[01])?H|\(B|c)")
_NOISE = re.compile(
    r"""^\ {0,20}(?:>>>\ |(?:In\ |Out)\[\d{1,9}\]:\ ?)  # a prompt
      | ^\s{0,40}(?:```|~~~).*                          # a code fence
      | \\(?:begin|end)(?:\{[^{}]{1,80}\}){1,2}|\\hline # LaTeX
      | \[,\d\d?\]|^\ ?\[\d\d?,\]                       # R's labels
      | ^\d\d?×\d\d?\ .{1,60}:$                         # Julia's heading
    """,
    re.VERBOSE,
)
_COMMENT = re.compile(r"#{1,6} |//|/\*")  # #REF! and #N/A are a spreadsheet's cells
_GAME_HEADLINE = re.compile(r"Score \d+, best \d+, \d+ moves?")
_WORD = re.compile(r"\b(?:[^\W\d_]{3,}|[^\W\d_a-zA-Z]{2,})\b")
_ALMOST_A_CELL = re.compile(r"[\dol]+|zero|two|four|eight|sixteen", re.IGNORECASE)


def unwrap(text: str) -> tuple[list[str], list[str]]:
    """The board's lines, and the titles that stood above and below them."""
    text, lines = _TERMINAL_CODE.sub("", text), []
    if "\x1b" in text:
        raise ValueError("This text has codes that move a terminal's cursor. Copy it as it shows.")
    for line in _unquote(text.translate(_PLAIN)).splitlines():
        rest = _NOISE.sub("", line)
        # Only words make a comment: in "2 # 4" the sign may well stand for a cell.
        if (comment := _COMMENT.search(rest)) and _has_word(rest[comment.end() :]):
            rest = rest[: comment.start()]
        if rest == line or rest.strip():
            lines.append(rest)
    data = [line for line in lines if line.strip() and not _is_title(line)]
    titles = []
    for end in (0, -1) if data else ():
        # Spaces that are as long as a row may be an empty row, so they stay.
        while _is_title(line := lines[end]) or (not line.strip(" ") and len(line) < len(data[0])):
            if end == 0 and "|" in line and is_rule(lines[1]):
                break  # a table's header
            titles.append(lines.pop(end))
    return lines, titles


def doubtful_titles(titles: list[str], rows: Words) -> Iterator[str]:
    """A line that was taken for a title may be a row with a typing error, or words for cells."""
    for title in titles:
        tokens = _tokens(title)
        words = [token for token in tokens if not _is_like_cell(token)]
        is_label = not words or title.rstrip().endswith(":") or tokens[0].endswith(":")
        if is_label or _GAME_HEADLINE.match(title.strip()):
            continue
        has_cell, fits = len(words) < len(tokens), len(tokens) == len(rows[0])
        if len(words) > 1 and len(set(words)) == 1:  # such as "blank blank 2"
            may_be_row = has_cell or fits
        else:  # but a sentence is a title, unless the board is one row short of a square
            may_be_row = has_cell and fits and (len(words) < 3 or len(rows) + 1 == len(rows[0]))
        if may_be_row:
            yield (
                f"{brief(words[0])} in the line {brief(title.strip())} is not a tile. If that line "
                "is a row, correct it; if it is a title, end it with a colon."
            )


def _unquote(text: str) -> str:
    """The inside of a string that was pasted with its quotes."""
    quoted = text.strip()
    for quote in ('"""', "'''", '"', "'", "`"):
        inside = quoted[len(quote) : -len(quote)]
        if quoted == quote + inside + quote and quote[0] not in inside:
            return inside.replace("\\r", "\r").replace("\\n", "\n").replace("\\t", "\t")
    return text


def _is_title(line: str) -> bool:
    """Mostly words, or words with a lone number here and there."""
    if OPENING.search(line) or line.rstrip().endswith("=") or not _has_word(line):
        return False
    if re.match(r" *\|? *[,;|]", line.lstrip().removeprefix("|")) or line.startswith("\t"):
        return False  # the words come after a blank cell
    cells = [_is_like_cell(token) and token not in "-–—" for token in _tokens(line)]
    mostly_words = cells.count(False) >= max(3, cells.count(True)) and not cells[0]
    return mostly_words or not any(map(all, pairwise(cells)))


def _has_word(text: str) -> bool:
    words = (word for token in _tokens(text) if token[0] != "#" for word in _WORD.findall(token))
    return not all(map(_is_like_cell, words))


def _is_like_cell(token: str) -> bool:
    if re.fullmatch(r"[-_*=]{2,}|\*", token):  # in a title, these are ornaments
        return False
    return spelled_number(token) is not None or bool(_ALMOST_A_CELL.fullmatch(token))


def _tokens(line: str) -> list[str]:
    return re.findall(r"[^\s,;|/&]+", line)
