"""Lay out one moment of a run as a step: its lists, their arrows, and the cells that it touches."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...values.kinds import is_list, whole
from .calls import Call
from .entries import EntryReader, ShownEntries
from .lists import (
    MAX_LENGTH,
    MAX_ROWS,
    Arrow,
    ListReader,
    Path,
    ShownList,
    label_shared_rows,
    paths_of,
)
from .source import Source
from .subscripts import Access
from .variables import Named, has_entries, is_drawn

RESULT = "return value"  # no variable can have this name
MAX_OTHER_TEXT = 200
WORK_PER_STEP = 100
SHORT_LIST = 24  # a loop over a longer one gets an arrow, since its item must be shown


@dataclass
class Step:
    """The moment before a line runs, with the cells that the line then touches."""

    number: int = 0  # in the whole run, from 0
    call: Call | None = None
    source: Source | None = None
    line: int | None = None
    note: str = ""
    lists: list[ShownList] = field(default_factory=list)
    entries: list[ShownEntries] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    printed: str = ""


class _Row(NamedTuple):
    """What `board[r]` gave. An array makes a new object for it each time."""

    row: Any
    board: Any
    place: int


@dataclass
class _Latest:
    """The values behind a call's latest step."""

    lists: list[tuple[Any, ShownList]] = field(default_factory=list)
    entries: list[tuple[Any, ShownEntries]] = field(default_factory=list)
    rows_taken: dict[int, _Row] = field(default_factory=dict)  # by the row's id


class Layout:
    def __init__(self, in_game: bool) -> None:
        self._lists = ListReader(in_game)
        self._entries = EntryReader(self._lists.text_of)
        self._latest: dict[Call, _Latest] = {}
        self._steps = 0

    @property
    def work(self) -> int:
        """What all the steps so far have taken. It is counted, so every machine keeps the same."""
        return WORK_PER_STEP * self._steps + self._lists.work + self._entries.work

    def fill(self, step: Step, own: Named, callers: Named, result: Any) -> None:
        """Put into a step the running function's variables, its callers' and its result."""
        assert step.source
        assert step.call
        self._steps += 1
        drawn = {name: x for name, x in own.items() if is_drawn(name, x, step.source)}
        for name, value in own.items():
            if name not in drawn:
                step.others.append(f"{name} = {self._lists.text_of(value, MAX_OTHER_TEXT)}")
        drawn |= {name: x for name, x in callers.items() if is_drawn(name, x, step.source)}
        if is_drawn(RESULT, result, step.source) and all(result is not x for x in drawn.values()):
            drawn[RESULT] = result

        latest = self._latest[step.call] = _Latest()
        for value, names in _with_all_their_names(drawn):
            if has_entries(value):
                latest.entries.append((value, self._entries.read(value, names)))
            else:
                shown = self._lists.read(value, names, not step.source.tables.isdisjoint(names))
                _add_arrows(shown, value, step, own)
                latest.lists.append((value, shown))
        label_shared_rows(latest.lists)

        def order(shown: ShownList) -> tuple[bool, bool]:
            """Put the callers' lists last. Boards are tall, so they come first, side by side."""
            return shown.names[0] in callers, not shown.is_board

        step.lists = sorted((shown for _, shown in latest.lists), key=order)
        step.entries = [shown for _, shown in latest.entries]

    def mark(self, call: Call, access: Access) -> None:
        """Note a subscript that has run. It belongs to the latest step of its call."""
        latest = self._latest.get(call)
        if latest is None:
            return
        for value, entries in latest.entries:
            if value is access.container:
                self._entries.mark(entries, value, access.position, access.writes)
        if is_list(access.container) or type(access.container) is str:
            for path, is_inside in paths_of(access.container, access.position):
                _mark_cell(latest, access, path, is_inside)


def _with_all_their_names(variables: Named) -> list[tuple[Any, tuple[str, ...]]]:
    names: dict[int, list[str]] = {}
    for name, value in variables.items():
        names.setdefault(id(value), []).append(name)
    return [(variables[each[0]], tuple(each)) for each in names.values()]


def _mark_cell(latest: _Latest, access: Access, path: Path, is_inside: bool) -> None:
    """Mark a cell in its own list, and in each board that has this list as a row."""
    container = access.container
    if is_inside and access.is_first_of_two and whole(access.position) is not None:
        latest.rows_taken[id(access.result)] = _Row(access.result, container, path[0])
        if any(value is container and shown.is_board for value, shown in latest.lists):
            return  # only the cell in that row is read
    for value, shown in latest.lists:
        if value is container:
            shown.mark(path, access.writes, is_inside)
        elif shown.is_board:
            for row in _places_in(value, container, latest):
                shown.mark((row, path[0]), access.writes, is_inside)


def _places_in(board: Any, row: Any, latest: _Latest) -> set[int]:
    """Give the places at which a board has this very row."""
    places = set()
    if isinstance(board, list) and not isinstance(row, str):  # equal texts may be one object
        places = {place for place, each in enumerate(board[:MAX_ROWS]) if each is row}
    taken = latest.rows_taken.get(id(row))
    if taken and taken.board is board:
        places.add(taken.place)
    return places


def _add_arrows(shown: ShownList, value: Any, step: Step, variables: Named) -> None:
    """Give a list an arrow for each of its pointers, and the stretch between two of them."""
    assert step.source
    arrows = set(_arrows_of_walks(shown, value, step))
    for into, axis, name in step.source.pointers:
        if into in shown.names and (shown.is_board or axis == 0):
            place = whole(variables.get(name))
            if place is not None and not isinstance(variables[name], float):
                arrows.add(Arrow(name, axis, max(-1, min(place, MAX_LENGTH))))
    shown.arrows = sorted(arrows)

    places = {arrow.name: arrow.place for arrow in shown.arrows}
    for low, high in step.source.bounds:
        if low in places and high in places and not shown.is_board:
            shown.stretch = range(places[low], places[high] + 1)
            return


def _arrows_of_walks(shown: ShownList, value: Any, step: Step) -> list[Arrow]:
    """Show how far a loop with no index has come, through a text or a long list."""
    assert step.source
    assert step.call
    if shown.is_board or not (isinstance(value, str) or len(value) > SHORT_LIST):
        return []
    arrows = []
    for walk in step.source.walks:
        is_in_its_body = step.line in walk.lines[1:]
        if is_in_its_body and walk.through in shown.names and walk.lines[0] in step.call.rounds:
            arrows.append(Arrow(walk.item, 0, min(step.call.rounds[walk.lines[0]], MAX_LENGTH)))
    return arrows
