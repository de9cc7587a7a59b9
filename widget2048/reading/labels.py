"""Take a header and an index column off a table."""

from .tiles import Words, is_blank, spelled_number


def without_labels(rows: Words, is_underlined: bool) -> Words:
    """Give the rows without their labels. `is_underlined` says that a rule follows the first.

    A first row of 0 1 may only be mistyped. So numbers count as a header only with an index beside
    them, a rule under them, or a square board below them.
    """
    if len(rows) < 2:
        return rows
    header, *body = rows
    width = len(body[0])
    if len(header) == width - 1:  # pandas prints nothing above the index
        header = ["", *header]
    if len(header) != width or width < 2:
        return rows
    is_square_below = len(body) == width
    if is_underlined and is_blank(*header) and is_square_below:  # Markdown must have a header
        return body

    begins_with_a_number = spelled_number(header[0]) is not None
    has_corner = (is_blank(header[0]) or not begins_with_a_number) and not _counts_up(header)
    is_large_enough = width + len(body) > 3  # one cell with one label could be anything
    has_index = is_large_enough and _counts_up([row[0] for row in body])
    if has_corner and has_index and _are_names(header[1:], is_underlined):
        return [row[1:] for row in body]

    is_surely_a_header = (
        is_underlined or not begins_with_a_number or (is_square_below and width > 2)
    )
    if is_surely_a_header and _are_names(header, is_underlined):
        return body
    return rows


def _are_names(cells: list[str], is_underlined: bool) -> bool:
    """Say whether these can name columns: by counting up, or as words with a rule under them."""
    are_words = all(cell[:3].isalpha() and spelled_number(cell) is None for cell in cells)
    return _counts_up(cells) or (is_underlined and are_words)


def _counts_up(cells: list[str]) -> bool:
    """Say whether these go as 0 1 2, A B C or col1 col2 do."""
    names = [cell.strip("\"'*:").lower() for cell in cells]
    stem, first = names[0][:-1], names[0][-1:]
    steps = range(len(names))
    if first in ("0", "1"):
        return names == [f"{stem}{int(first) + step}" for step in steps]
    if first == "a":
        return names == [f"{stem}{chr(ord('a') + step)}" for step in steps]
    return False
