"""What stands around a board in a text: quotes, code fences, prompts, comments and titles."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..values.text import brief
from .brackets import OPENING
from .moves import FULL_WIDTH
from .tables import is_rule
from .tiles import Words, spelled_number

# For each character that only looks special, the plain one. 0x2500 begins those that draw boxes.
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
    """Give the board's lines, and the titles that stood above and below them."""
    text = _TERMINAL_CODE.sub("", text)
    if "\x1b" in text:
        raise ValueError("This text has codes that move a terminal's cursor. Copy it as it shows.")
    lines = []
    for line in _unquote(text.translate(_PLAIN)).splitlines():
        rest = _without_comment(_NOISE.sub("", line))
        was_only_noise = rest != line and not rest.strip()
        if not was_only_noise:
            lines.append(rest)
    return _split_off_titles(lines)


def _without_comment(line: str) -> str:
    """Cut off a comment. Only words make one: in "2 # 4" the sign may well stand for a cell."""
    sign = _COMMENT.search(line)
    if sign and _has_word(line[sign.end() :]):
        return line[: sign.start()]
    return line


def _split_off_titles(lines: list[str]) -> tuple[list[str], list[str]]:
    """Take the titles and the blank lines off both ends."""
    rows = [line for line in lines if line.strip() and not _is_title(line)]
    if not rows:
        return lines, []

    def is_outside(line: str) -> bool:
        """Spaces that are as long as a row may be an empty row, so they stay."""
        is_short_and_blank = not line.strip(" ") and len(line) < len(rows[0])
        return is_short_and_blank or _is_title(line)

    titles = []
    while is_outside(lines[0]):
        is_a_tables_header = "|" in lines[0] and is_rule(lines[1])
        if is_a_tables_header:
            break
        titles.append(lines.pop(0))
    while is_outside(lines[-1]):
        titles.append(lines.pop())
    return lines, titles


def doubtful_titles(titles: list[str], rows: Words) -> Iterator[str]:
    """Doubt each title that may be a row with a typing error, or with words for its cells."""
    for title in titles:
        tokens = _tokens(title)
        words = [token for token in tokens if not _is_like_cell(token)]
        is_label = not words or title.rstrip().endswith(":") or tokens[0].endswith(":")
        if is_label or _GAME_HEADLINE.match(title.strip()):
            continue
        has_a_cell = len(words) < len(tokens)
        is_as_long_as_a_row = len(tokens) == len(rows[0])
        repeats_one_word = len(words) > 1 and len(set(words)) == 1  # such as "blank blank 2"
        if repeats_one_word:
            may_be_a_row = has_a_cell or is_as_long_as_a_row
        else:
            would_make_a_square = len(rows) + 1 == len(rows[0])
            is_a_sentence = len(words) >= 3 and not would_make_a_square
            may_be_a_row = has_a_cell and is_as_long_as_a_row and not is_a_sentence
        if may_be_a_row:
            yield (
                f"{brief(words[0])} in the line {brief(title.strip())} is not a tile. If that line "
                "is a row, correct it; if it is a title, end it with a colon."
            )


def _unquote(text: str) -> str:
    """Give the inside of a string that was pasted with its quotes."""
    quoted = text.strip()
    for quote in ('"""', "'''", '"', "'", "`"):
        inside = quoted[len(quote) : -len(quote)]
        if quoted == quote + inside + quote and quote[0] not in inside:
            return inside.replace("\\r", "\r").replace("\\n", "\n").replace("\\t", "\t")
    return text


def _is_title(line: str) -> bool:
    """Say whether a line is mostly words, or words with a lone number here and there."""
    is_code = OPENING.search(line) or line.rstrip().endswith("=")
    if is_code or not _has_word(line):
        return False
    after_the_frame = line.lstrip().removeprefix("|")
    begins_with_a_blank_cell = re.match(r" *[,;|]", after_the_frame) or line.startswith("\t")
    if begins_with_a_blank_cell:
        return False
    are_cells = [_is_like_cell(token) and token not in "-–—" for token in _tokens(line)]
    words, cells = are_cells.count(False), are_cells.count(True)
    is_mostly_words = words >= max(3, cells) and not are_cells[0]
    has_two_cells_together = any(one and other for one, other in pairwise(are_cells))
    return is_mostly_words or not has_two_cells_together


def _has_word(text: str) -> bool:
    """Say whether a text has a word that cannot be meant as a cell."""
    tokens = [token for token in _tokens(text) if not token.startswith("#")]
    words = [word for token in tokens for word in _WORD.findall(token)]
    return any(not _is_like_cell(word) for word in words)


def _is_like_cell(token: str) -> bool:
    """Say whether this is a cell, or a slip for one, such as "1o24" or "two"."""
    if re.fullmatch(r"[-_*=]{2,}|\*", token):  # in a title, these are ornaments
        return False
    return spelled_number(token) is not None or bool(_ALMOST_A_CELL.fullmatch(token))


def _tokens(line: str) -> list[str]:
    return re.findall(r"[^\s,;|/&]+", line)
