"""What is drawn of a step. The stepper and its still picture both draw these scenes.

A scene holds only texts, numbers, lists and dictionaries, so that it can go to the page as JSON.
"""

from collections.abc import Iterable
from typing import TypedDict

from ..recording.arrays import ShownArray
from ..recording.entries import ShownEntries
from ..recording.layout import Step
from ..recording.shown import MARKS, Cell, Shown
from .tints import Tints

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
    letter: str  # if the whole is shared
    plane: str  # such as "[0]", for one of a stack's grids, which follow each other
    follows_a_gap: bool  # the plane before it is left out
    is_board: bool
    are_tiles: bool
    tints: dict[str, str]  # from a cell's text to its colour
    heads: list[str]  # the index of each column
    row_heads: list[str]
    rows: list[list[str | None]]  # None where a row has no cell
    marks: dict[str, str]  # from "row,column" as drawn, to such words as "read written"
    below: list[list[str]]  # the arrows under each column
    beside: list[list[str]]  # and beside each row
    row_letters: list[str]
    cell_letters: dict[str, str]  # from "row,column" as drawn
    bars: Bars | None


class EntriesScene(TypedDict):
    names: list[str]
    title: str
    about: str
    letter: str
    entries: list[tuple[str, str, str]]  # a text, its marks and its letter


class StepScene(TypedDict):
    line: int | None
    note: str
    has_news: bool  # a list or an array is new, or has changed
    others: list[str]
    lists: list[ListScene]
    entries: list[EntriesScene]
    printed: str


def scene_of(step: Step, tints: Tints | None = None) -> StepScene:
    """Give a step's scene. Its tints are those of the whole run, or else its own."""
    tints = tints or Tints([step])
    return {
        "line": step.line,
        "note": step.note,
        "has_news": any(shown.is_news for shown in step.lists),
        "others": step.others,
        "lists": [_list_scene(shown, tints) for shown in step.lists],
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
    """The rows or the columns of a list, as they are drawn. A *position* is where one is drawn."""

    def __init__(self, length: int, places: list[Place], arrows: list[tuple[str, int]]) -> None:
        self.length = length
        self.places = places
        self.position_of = {place: position for position, place in enumerate(places)}
        self.indexes = [place for place in places if place is not None and self.has(place)]
        self.heads = [str(place) if self.has(place) else "" for place in places]
        self.arrows: list[list[str]] = [[] for _ in places]
        for name, place in arrows:
            self.arrows[self.position_of[max(-1, min(place, length))]].append(name)
        # The first index that each cell or gap stands for, by its position.
        self.starts: dict[int, int] = {}
        for position, each in enumerate(places):
            if each is None:
                self.starts[position] = self.starts[position - 1] + 1
            elif self.has(each):
                self.starts[position] = each

    def has(self, place: Place) -> bool:
        return place is not None and 0 <= place < self.length


def _axes_of(shown: Shown, missed: list[Cell]) -> tuple[_Axis, _Axis]:
    height, width = shown.size
    touched_rows, touched_columns = shown.touched()
    row_axis, column_axis = (0, 1) if shown.is_board else (None, 0)
    row_arrows = [(x.name, x.place) for x in shown.arrows if x.axis == row_axis]
    column_arrows = [(x.name, x.place) for x in shown.arrows if x.axis == column_axis]
    needed_rows = [place for _, place in row_arrows] + [r for r, _ in missed]
    needed_columns = [place for _, place in column_arrows] + [c for _, c in missed]
    stretch = _stretch_inside(shown, width)
    if len(stretch) <= ALL_SHOWN:  # a short window is never cut
        needed_columns += stretch
    needed_columns += [place for place in shown.unsure_ends if 0 <= place < width]
    all_up_to = LETTERS_SHOWN if shown.is_text else ALL_SHOWN
    row_places = choose_places(height, needed_rows, touched_rows)
    column_places = choose_places(width, needed_columns, touched_columns, all_up_to)
    return _Axis(height, row_places, row_arrows), _Axis(width, column_places, column_arrows)


def _list_scene(shown: Shown, tints: Tints) -> ListScene:
    missed = [_missed_cell(shown, path) for path in sorted(shown.outside)]
    rows, columns = _axes_of(shown, missed)
    texts = _texts(shown, rows, columns)
    marks = _marks(shown, rows, columns)
    for path, (r, c) in zip(sorted(shown.outside), missed, strict=True):
        row, column = rows.position_of[r], columns.position_of[c]
        texts[row][column] = "".join(f"[{max(-9999, min(index, 9999))}]" for index in path)
        marks[f"{row},{column}"] = "outside"

    title, about = _caption(shown)
    return {
        "names": list(shown.names),
        "title": title,
        "about": about,
        "letter": shown.shared.get((), ""),
        "plane": _plane_label(shown),
        "follows_a_gap": isinstance(shown, ShownArray) and shown.follows_a_gap,
        "is_board": shown.is_board,
        "are_tiles": shown.are_tiles,
        "tints": tints.of(shown),
        "heads": columns.heads,
        "row_heads": rows.heads,
        "rows": texts,
        "marks": marks,
        "below": columns.arrows,
        "beside": rows.arrows,
        "row_letters": ["" if r is None else shown.shared.get((r,), "") for r in rows.places],
        "cell_letters": _cell_letters(shown, rows, columns),
        "bars": _bars(shown),
    }


def _cell_letters(shown: Shown, rows: _Axis, columns: _Axis) -> dict[str, str]:
    letters = {}
    for path, letter in shown.shared.items():
        if len(path) == 2 and path[0] in rows.position_of and path[1] in columns.position_of:
            letters[f"{rows.position_of[path[0]]},{columns.position_of[path[1]]}"] = letter
    return letters


def _missed_cell(shown: Shown, path: tuple[int, ...]) -> Cell:
    """Give the place just outside a list at which an index that does not exist is drawn."""
    height, _ = shown.size
    if not shown.is_board:
        path = (0, *path)
    r = max(-1, min(path[0], height))
    if len(path) == 1:
        return r, 0
    length = shown.length_of(r if 0 <= r < height else 0)
    return r, max(-1, min(path[1], length))


def _texts(shown: Shown, rows: _Axis, columns: _Axis) -> list[list[str | None]]:
    """Give the cells' texts, with the gaps between them, and None outside the list."""
    texts = shown.texts_at(rows.indexes, columns.indexes)
    for position, place in enumerate(rows.places):
        if not rows.has(place):
            texts.insert(position, [GAP if place is None else None for _ in columns.indexes])
    for position, place in enumerate(columns.places):
        if not columns.has(place):
            for row, r in zip(texts, rows.places, strict=True):
                row.insert(position, GAP if place is None or r is None else None)
    return texts


def _marks(shown: Shown, rows: _Axis, columns: _Axis) -> dict[str, str]:
    """Give each drawn cell its marks. A gap gets those of the cells that it stands for."""
    row_positions, column_positions = list(rows.starts), list(columns.starts)
    starts = list(rows.starts.values()), list(columns.starts.values())
    found: dict[str, str] = {}
    for mark in MARKS:
        for r, c in sorted(shown.marked(mark, *starts)):
            _add_mark(found, f"{row_positions[r]},{column_positions[c]}", mark)
    for position, index in columns.starts.items():
        if index in shown.stretch:
            _add_mark(found, f"0,{position}", "stretch")
        elif index in shown.unsure_ends:
            _add_mark(found, f"0,{position}", "unsure")
    return found


def _add_mark(marks: dict[str, str], cell: str, mark: str) -> None:
    marks[cell] = f"{marks[cell]} {mark}" if cell in marks else mark


def _caption(shown: Shown) -> tuple[str, str]:
    """Give the title, and the words that follow it."""
    if isinstance(shown, ShownArray):
        title, other_names = _title(shown.names, "array")
        words = [other_names, shown.sharing, f"shape {shown.shape}", shown.dtype]
        if shown.is_cut:
            words.append(f"its first {' x '.join(map(str, shown.size[-len(shown.shape) :]))} cells")
    else:
        title, other_names = _title(shown.names, "text" if shown.is_text else "list")
        words = [other_names, _size(shown)]
    return title, ", ".join(filter(None, words))


def _plane_label(shown: Shown) -> str:
    if not isinstance(shown, ShownArray) or not shown.plane:
        return ""
    label = str(list(shown.plane))
    pointers = [arrow.name for arrow in shown.arrows if arrow.axis < 0]
    if pointers:
        label += f" ◀ {', '.join(pointers)}"
    return label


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


def _size(shown: Shown) -> str:
    height, width = shown.size
    items = f"{width:,} {'characters' if shown.is_text else 'items'}"
    if shown.is_cut:
        return f"its first {height} rows" if shown.is_board else f"its first {items}"
    return items if width > ALL_SHOWN and not shown.is_board else ""


def _stretch_inside(shown: Shown, length: int) -> range:
    return range(max(shown.stretch.start, 0), min(shown.stretch.stop, length))


def _bars(shown: Shown) -> Bars | None:
    if shown.bars is None:
        return None
    length = len(shown.bars)
    each_cell = [0], list(range(length))
    indexes = {
        "arrow": [arrow.place for arrow in shown.arrows],
        "read": [c for _, c in shown.marked("read", *each_cell)],
        "written": [c for _, c in shown.marked("written", *each_cell)],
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
    left_out = (shown.length or 0) - len(shown.texts)
    if left_out > 0:
        entries.append((f"{GAP} {left_out:,} more", "gap", ""))
    marked = {"changed": shown.changed, "read": shown.read, "written": shown.written}
    for key, text in shown.texts.items():
        marks = " ".join(mark for mark, keys in marked.items() if key in keys)
        entries.append((text, marks, shown.shared.get((key,), "")))
    entries += [(f"no {text}", "absent", "") for text in dict.fromkeys(shown.absent)]
    title, other_names = _title(shown.names, shown.kind)
    return {
        "names": list(shown.names),
        "title": title,
        "about": "; ".join(filter(None, [_number_of_entries(shown), other_names])),
        "letter": shown.shared.get((), ""),
        "entries": entries,
    }


def _number_of_entries(shown: ShownEntries) -> str:
    if shown.length is None:
        return ""
    if shown.length == 0:
        return f"an empty {shown.kind}"
    return f"a {shown.kind} of {shown.length:,}"
