"""Text to rows of cells, as it is typed or pasted. Nothing in it is ever evaluated.

1. Strip the wrapping: quotes, prompts, comments and titles (wrapping.py), brackets (brackets.py).
2. Make each table that the lines could stand for (tables.py).
3. Keep the tables that are boards.
4. Take the one that the text clearly means, or say why it is unclear (ambiguity.py).
"""

from .ambiguity import choose
from .brackets import OPENING, split_brackets
from .tables import Table, Words, tables_in
from .tiles import TILES, spelled_number
from .wrapper import unwrap

MAX_TEXT = 200_000
MAX_LINES = 5_000


def split_board(text: str) -> Words:
    """The board's cells. If there is no board, the nearest table, whose fault the caller names."""
    if len(text) > MAX_TEXT or len(text.splitlines()) > MAX_LINES:
        raise ValueError(
            f"This text is over the limit for a board, {MAX_TEXT:,} characters "
            f"in {MAX_LINES:,} lines."
        )
    lines, titles = unwrap(text)
    has_brackets = any(OPENING.search(line) for line in lines)
    tables = split_brackets(lines) if has_brackets else tables_in(lines)
    boards = [table for table in tables if any(table.rows) and not _faults(table)]
    return choose(boards, titles).rows if boards else min(tables, key=_faults).rows


def _faults(table: Table) -> int:
    ragged = [row for row in table.rows if len(row) != len(table.rows[0])]
    return len(ragged) + sum(spelled_number(x) not in TILES for row in table.rows for x in row)
