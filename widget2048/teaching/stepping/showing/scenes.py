"""What is drawn of a step. The stepper and its still picture both draw these scenes.

A scene holds only texts, numbers, lists and dictionaries, so that it can go to the page as JSON.
"""

from collections.abc import Iterable
from typing import TypedDict

from ..recording.entries import ShownEntries
from ..recording.layout import Step
from ..recording.lists import Cell, ShownList

ALL_SHOWN = 24  # of a longer list, only the cells that matter are shown
LETTERS_SHOWN = 60  # likewise of a text, which then takes a few lines
CHOSEN = 11  # at least this many, with their neighbours
MOST_CHOSEN = 48
GAP = "…"

Place = int | None  # an index, which may lie just outside the list; None stands for those left out


class Bars(TypedDict):
    """A long list seen whole."""

    heights: list[int]
    marks: list[tuple[str, int, int]]  # what, from which index, and up to which


class ListScene(TypedDict):
    names: list[str]
    title: str
    about: str  # follows the title
    is_board: bool
    are_tiles: bool
    heads: list[str]  # the index of each column
    row_heads: list[str]
    rows: list[list[str | None]]  # None where a row has no cell
    marks: dict[str, str]  # from "row,column" as drawn, to such words as "read written"
    below: list[list[str]]  # the arrows under each column
    beside: list[list[str]]  # and beside each row
    shared: list[str]
    bars: Bars | None


class EntriesScene(TypedDict):
    names: list[str]
    title: str
    about: str
    entries: list[tuple[str, str]]  # a text, and its marks


class StepScene(TypedDict):
    line: int | None
    note: str
    others: list[str]
    lists: list[ListScene]
    entries: list[EntriesScene]
    printed: str


def scene_of(step: Step) -> StepScene:
    return {
        "line": step.line,
        "note": step.note,
        "others": step.others,
        "lists": [_list_scene(shown) for shown in step.lists],
        "entries": [_entries_scene(shown) for shown in step.entries],
        "printed": step.printed,
    }


def _runs(indexes: Iterable[int]) -> list[range]:
    """Join neighbouring indexes.

    >>> _runs([7, 1, 2, 3])
    [range(1, 4), range(7, 8)]
    """
    runs: list[range] = []
    for index in sorted(set(indexes)):
        if runs and runs[-1].stop == index:
            runs[-1] = range(runs[-1].start, index + 1)
        else:
            runs.append(range(index, index + 1))
    return runs


def choose_places(
    length: int, pointed_at: list[int], touched: list[int], all_up_to: int = ALL_SHOWN
) -> list[Place]:
    """Choose the indexes to draw on one axis: all, or else each arrow's and each touched one.

    Of a long run of touched cells, as in a slice, the two ends are enough.

    >>> choose_places(100, [50], [])
    [0, 1, 2, None, 48, 49, 50, 51, 52, None, 97, 98, 99]
    """
    chosen = {max(-1, min(index, length)) for index in pointed_at}
    if length <= all_up_to:
        return [*sorted(chosen | set(range(length)))]

    for run in _runs(index for index in touched if index < length):
        if len(chosen) < MOST_CHOSEN:
            chosen |= set(run) if len(run) <= CHOSEN else {run[0], run[-1]}
    centres = [*sorted(chosen), 0, length - 1]
    chosen |= {0, length - 1}
    neighbours = (
        index + side * distance
        for distance in range(1, CHOSEN)
        for index in centres
        for side in (-1, 1)
    )
    for index in neighbours:
        if len(chosen) >= CHOSEN:
            break
        if 0 <= index < length:
            chosen.add(index)

    places: list[Place] = []
    for run in _runs(chosen):
        places += [*run, None]
    return places[:-1]


class _Axis:
    """The rows or the columns of a list, as they are drawn."""

    def __init__(self, length: int, places: list[Place], arrows: list[tuple[str, int]]) -> None:
        self.length = length
        self.places = places
        self._positions = {place: position for position, place in enumerate(self.places)}
        self.heads = [str(place) if self.has(place) else "" for place in self.places]
        self.arrows: list[list[str]] = [[] for _ in self.places]
        for name, place in arrows:
            self.arrows[self._positions[self.clamp(place)]].append(name)

    def has(self, place: Place) -> bool:
        return place is not None and 0 <= place < self.length

    def clamp(self, index: int) -> int:
        return max(-1, min(index, self.length))

    def position_of(self, index: int) -> int:
        """Give where an index is drawn: in a cell of its own, or in the gap that stands for it."""
        if index in self._positions:
            return self._positions[index]
        before = max(place for place in self.places if place is not None and place < index)
        return self._positions[before] + 1


def _list_scene(shown: ShownList) -> ListScene:
    height, width = len(shown.rows), max(map(len, shown.rows), default=0)
    missed = [_missed_cell(shown, path) for path in sorted(shown.outside)]
    touched = [*shown.read, *shown.written, *shown.changed]
    touched = [(r, c) for r, c in touched if r < height and c < len(shown.rows[r])]
    column_axis = 1 if shown.is_board else 0
    row_arrows = [(x.name, x.place) for x in shown.arrows if x.axis != column_axis]
    column_arrows = [(x.name, x.place) for x in shown.arrows if x.axis == column_axis]
    needed_rows = [place for _, place in row_arrows] + [r for r, _ in missed]
    needed_columns = [place for _, place in column_arrows] + [c for _, c in missed]
    stretch = _stretch_inside(shown, width)
    if len(stretch) <= ALL_SHOWN:  # a short window is never cut
        needed_columns += stretch
    all_up_to = LETTERS_SHOWN if shown.is_text else ALL_SHOWN
    row_places = choose_places(height, needed_rows, [r for r, _ in touched])
    column_places = choose_places(width, needed_columns, [c for _, c in touched], all_up_to)
    rows = _Axis(height, row_places, row_arrows)
    columns = _Axis(width, column_places, column_arrows)

    texts = [[_text_at(shown, r, c) for c in columns.places] for r in rows.places]
    marks = _marks(shown, set(touched), rows, columns)
    for path, (r, c) in zip(sorted(shown.outside), missed, strict=True):
        row, column = rows.position_of(r), columns.position_of(c)
        texts[row][column] = "".join(f"[{max(-9999, min(index, 9999))}]" for index in path)
        marks[f"{row},{column}"] = "outside"

    shared = [shown.shared[r or 0] if shown.shared and rows.has(r) else "" for r in rows.places]
    title, sharing = _title(shown.names, "text" if shown.is_text else "list")
    return {
        "names": list(shown.names),
        "title": title,
        "about": ", ".join(filter(None, [sharing, _size(shown, width)])),
        "is_board": shown.is_board,
        "are_tiles": any(isinstance(cell, int) for row in shown.rows for cell in row[:ALL_SHOWN]),
        "heads": columns.heads,
        "row_heads": rows.heads,
        "rows": texts,
        "marks": marks,
        "below": columns.arrows,
        "beside": rows.arrows,
        "shared": shared,
        "bars": _bars(shown, width),
    }


def _missed_cell(shown: ShownList, path: tuple[int, ...]) -> Cell:
    """Give the place just outside a list at which an index that does not exist is drawn."""
    if not shown.is_board:
        path = (0, *path)
    r = max(-1, min(path[0], len(shown.rows)))
    if len(path) == 1:
        return r, 0
    row = shown.rows[r] if 0 <= r < len(shown.rows) else shown.rows[0]
    return r, max(-1, min(path[1], len(row)))


def _text_at(shown: ShownList, r: Place, c: Place) -> str | None:
    if r is None or c is None:
        return GAP
    if 0 <= r < len(shown.rows) and 0 <= c < len(shown.rows[r]):
        return str(shown.rows[r][c])
    return None


def _marks(shown: ShownList, inside: set[Cell], rows: _Axis, columns: _Axis) -> dict[str, str]:
    """Give each drawn cell its marks. A gap gets those of the cells that it stands for."""
    found: dict[tuple[int, int], list[str]] = {}
    for mark, cells in ("changed", shown.changed), ("read", shown.read), ("written", shown.written):
        positions = {(rows.position_of(r), columns.position_of(c)) for r, c in cells & inside}
        for position in sorted(positions):
            found.setdefault(position, []).append(mark)
    for column, place in enumerate(columns.places):
        # A gap lies in the stretch if the index after the one before it does.
        index = (columns.places[column - 1] or 0) + 1 if place is None else place
        if index in shown.stretch and columns.has(index):
            found.setdefault((0, column), []).append("stretch")
    return {f"{row},{column}": " ".join(marks) for (row, column), marks in found.items()}


def _title(names: tuple[str, ...], kind: str) -> tuple[str, str]:
    """Give a value's title, and the words on its other names.

    >>> _title(("a", "b"), "list")
    ('a and b', '2 names for one list')
    >>> _title(("left", "half in merge_sort"), "list")
    ('left', 'the same list as half in merge_sort')
    """
    own = [name for name in names if " in " not in name] or [names[0]]
    others = [name for name in names if name not in own]
    words = []
    if len(own) > 1:
        words.append(f"{len(own)} names for one {kind}")
    if others:
        words.append(f"the same {kind} as {' and '.join(others)}")
    return " and ".join(own), ", ".join(words)


def _size(shown: ShownList, width: int) -> str:
    items = f"{width:,} {'characters' if shown.is_text else 'items'}"
    if shown.is_cut:
        return f"its first {len(shown.rows)} rows" if shown.is_board else f"its first {items}"
    return items if width > ALL_SHOWN and not shown.is_board else ""


def _stretch_inside(shown: ShownList, length: int) -> range:
    return range(max(shown.stretch.start, 0), min(shown.stretch.stop, length))


def _bars(shown: ShownList, length: int) -> Bars | None:
    if shown.bars is None:
        return None
    indexes = {
        "arrow": [arrow.place for arrow in shown.arrows],
        "read": [c for _, c in shown.read],
        "written": [c for _, c in shown.written],
    }
    marks = []
    if stretch := _stretch_inside(shown, length):
        marks.append(("stretch", stretch.start, stretch.stop))
    for mark, places in indexes.items():
        for run in _runs(place for place in places if 0 <= place < length):
            marks.append((mark, run.start, run.stop))
    return {"heights": shown.bars, "marks": marks}


def _entries_scene(shown: ShownEntries) -> EntriesScene:
    entries = []
    left_out = shown.length - len(shown.texts)
    if left_out > 0:
        entries.append((f"{GAP} {left_out:,} more", "gap"))
    marked = {"changed": shown.changed, "read": shown.read, "written": shown.written}
    for key, text in shown.texts.items():
        entries.append((text, " ".join(mark for mark, keys in marked.items() if key in keys)))
    entries += [(f"no {text}", "absent") for text in dict.fromkeys(shown.absent)]
    kind = "set" if shown.is_set else "dictionary"
    about = f"a {kind} of {shown.length:,}" if shown.length else f"an empty {kind}"
    title, sharing = _title(shown.names, kind)
    if sharing:
        about += f", {sharing}"
    return {"names": list(shown.names), "title": title, "about": about, "entries": entries}
