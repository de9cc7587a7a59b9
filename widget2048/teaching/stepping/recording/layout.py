"""Make a step of one moment of a run: its lists, their arrows, and the cells that it touches."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ....values.kinds import is_array, is_list, owner_of, whole
from .arrays import ArrayReader, ShownArray
from .calls import Call
from .entries import EntryReader, ShownEntries, kind_of
from .lists import ListReader, paths_of
from .pointers import Pointer
from .sharing import letter_what_is_shared
from .shown import MAX_LENGTH, MAX_ROWS, Path, PointerPlace, Shown
from .source import Source
from .subscripts import Access
from .uses import WholeUse
from .variables import Named, can_change, has_entries, is_drawn
from .views import LiveArray, mark_everywhere, name_the_views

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
    has_run: bool = False  # this is the moment after the line, as the function returns
    note: str = ""
    lists: list[Shown] = field(default_factory=list)  # and arrays
    entries: list[ShownEntries] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    printed: str = ""


class _TakenRow(NamedTuple):
    """What `board[r]` gave. An array makes a new object for it each time."""

    row: Any
    board: Any
    place: int


@dataclass
class _LiveValues:
    """The objects that a call's latest step shows, each with the part that shows it.

    The step's line runs after the step is made. Its subscripts are then matched with these.
    """

    lists: list[tuple[Any, Shown]] = field(default_factory=list)
    entries: list[tuple[Any, ShownEntries]] = field(default_factory=list)
    arrays: list[LiveArray] = field(default_factory=list)  # their planes are among the lists too
    rows_taken: dict[int, _TakenRow] = field(default_factory=dict)  # by the row's id


class StepBuilder:
    """Call `fill` before a line runs, and `mark` for each subscript while it runs."""

    def __init__(self, in_game: bool) -> None:
        self._lists = ListReader(in_game)
        self._arrays = ArrayReader(in_game)
        self._entries = EntryReader(self._lists.text_of)
        self._live: dict[Call, _LiveValues] = {}
        self._steps = 0

    @property
    def work(self) -> int:
        """What all the steps so far have taken. It is counted, so every machine keeps the same."""
        readers = self._lists.work + self._arrays.work + self._entries.work
        return WORK_PER_STEP * self._steps + readers

    def fill(self, step: Step, own: Named, callers: Named, result: Any) -> None:
        """Put into a step the running function's variables, its callers' and its result."""
        assert step.source
        assert step.call
        self._steps += 1
        drawn = _variables_to_draw(own, callers, result, step.source)
        for name, value in own.items():
            if name not in drawn:
                step.others.append(f"{name} = {self._lists.text_of(value, MAX_OTHER_TEXT)}")

        live = _LiveValues()
        for value, names in _with_all_their_names(drawn):
            if has_entries(value):
                live.entries.append((value, self._entries.read(value, names)))
            elif is_array(value):
                pointers = _pointers_into(names, step, own)
                wanted = [place for pointer, place in pointers if pointer.axis == 0]
                planes = self._arrays.read(value, names, step.number, wanted)
                live.arrays.append(LiveArray(value, planes, self._arrays.first_step_of(value)))
                live.lists += [(value, plane) for plane in planes]
            else:
                is_a_table = any(name in step.source.tables for name in names)
                live.lists.append((value, self._lists.read(value, names, is_a_table)))
        for value, shown in live.lists:
            _add_arrows(shown, value, step, own)
        titles = _titles_of(step.call.variables | own, drawn)
        letter_what_is_shared([*live.lists, *live.entries, *titles])
        name_the_views(live.arrays)
        if not step.has_run:
            self._mark_whole_uses(live, step.source.whole_uses.get(step.line, []), own)
        self._live[step.call] = live

        def order(shown: Shown) -> tuple[bool, bool]:
            """Put the callers' lists last. Boards are tall, so they come first, side by side."""
            return shown.names[0] in callers, not shown.is_board

        step.lists = sorted((shown for _, shown in live.lists), key=order)
        step.entries = [shown for _, shown in live.entries]
        step.entries += [title for _, title in titles if title.shared or len(title.names) > 1]

    def _mark_whole_uses(self, live: _LiveValues, uses: list[WholeUse], variables: Named) -> None:
        """Mark a whole array that the line writes, or a view that it reads.

        Frames around every array that is read would hide those that tell something.
        """
        written = {use.name for use in uses if use.writes}
        for use in uses:
            for each in live.arrays:
                is_worth_a_frame = use.name in written or each.planes[0].view_of
                if each.array is variables.get(use.name) and is_worth_a_frame:
                    self._arrays.work += mark_everywhere(live.arrays, each.array, ..., use.writes)

    def forget(self, call: Call) -> None:
        self._live.pop(call, None)

    def mark(self, call: Call, access: Access) -> None:
        """Note a subscript that has run. It belongs to the latest step of its call."""
        live = self._live.get(call)
        if live is None:
            return
        for value, entries in live.entries:
            if value is access.container:
                self._entries.mark(entries, value, access.position, access.writes)
        if is_array(access.container) and not _only_takes_a_view(access):
            work = mark_everywhere(live.arrays, access.container, access.position, access.writes)
            self._arrays.work += work
        if is_list(access.container) or type(access.container) is str:
            for path, is_inside in paths_of(access.container, access.position):
                _mark_cell(live, access, path, is_inside)


def _only_takes_a_view(access: Access) -> bool:
    """Say whether this is the `grid[0]` of `grid[0][1]` or of `len(grid[0])`."""
    if not access.only_takes or not is_array(access.result):
        return False
    return owner_of(access.result) is owner_of(access.container)


def _variables_to_draw(own: Named, callers: Named, result: Any, source: Source) -> Named:
    drawn = {
        name: value for name, value in (own | callers).items() if is_drawn(name, value, source)
    }
    has_a_name = any(result is value for value in drawn.values())
    if is_drawn(RESULT, result, source) and not has_a_name:
        drawn[RESULT] = result
    return drawn


def _with_all_their_names(variables: Named) -> list[tuple[Any, tuple[str, ...]]]:
    """Give each object once, with all the names that it has."""
    names_by_id: dict[int, list[str]] = {}
    for name, value in variables.items():
        names_by_id.setdefault(id(value), []).append(name)
    return [(variables[names[0]], tuple(names)) for names in names_by_id.values()]


def _titles_of(variables: Named, drawn: Named) -> list[tuple[Any, ShownEntries]]:
    """Give a title to each mutable value that is not drawn as a whole, to say if it is shared."""
    others = {name: x for name, x in variables.items() if name not in drawn and can_change(x)}
    return [(x, ShownEntries(names, kind_of(x))) for x, names in _with_all_their_names(others)]


def _mark_cell(live: _LiveValues, access: Access, path: Path, is_inside: bool) -> None:
    """Mark a cell in its own list, and in each board that has this list as a row."""
    container = access.container
    takes_a_row = is_inside and access.only_takes and whole(access.position) is not None
    if takes_a_row:
        live.rows_taken[id(access.result)] = _TakenRow(access.result, container, path[0])
        if any(value is container and shown.is_board for value, shown in live.lists):
            return  # a second subscript may mark one cell of that row
    for value, shown in live.lists:
        if value is container:
            shown.mark(path, access.writes, is_inside)
        elif shown.is_board:
            for row in _places_in(value, container, live):
                shown.mark((row, path[0]), access.writes, is_inside)


def _places_in(board: Any, row: Any, live: _LiveValues) -> set[int]:
    """Give the places at which a board has this very row."""
    places = set()
    if isinstance(board, list) and not isinstance(row, str):  # equal texts may be one object
        places = {place for place, each in enumerate(board[:MAX_ROWS]) if each is row}
    taken = live.rows_taken.get(id(row))
    if taken and taken.board is board:
        places.add(taken.place)
    return places


def _pointers_into(
    names: tuple[str, ...], step: Step, variables: Named
) -> list[tuple[Pointer, int]]:
    """Give each pointer into a list that holds an index now, with that index."""
    assert step.source
    found = []
    for pointer in step.source.pointers:
        value = variables.get(pointer.variable)
        place = whole(value) if pointer.into in names else None
        if place is not None and not isinstance(value, float):
            found.append((pointer, place))
    return found


def _add_arrows(shown: Shown, value: Any, step: Step, variables: Named) -> None:
    """Give a list an arrow for each of its pointers, and the stretch between two of them."""
    assert step.source
    arrows = set(_arrows_of_walks(shown, value, step))
    plane = shown.plane if isinstance(shown, ShownArray) else ()
    for pointer, place in _pointers_into(shown.names, step, variables):
        axis = pointer.axis - len(plane)  # below 0, it points at one of the planes
        if axis < 0 and plane[axis] == place:
            arrows.add(PointerPlace(pointer.variable, axis, place))
        elif axis == 0 or (axis == 1 and shown.is_board):
            just_outside_at_most = max(-1, min(place, MAX_LENGTH))
            label = pointer.variable
            if shown.is_cut and place >= MAX_LENGTH:  # it stands for a cell that is not kept
                label = f"{pointer.variable} = {place}"
            arrows.add(PointerPlace(label, axis, just_outside_at_most))
    shown.arrows = sorted(arrows)

    names = {arrow.name.partition(" = ")[0] for arrow in shown.arrows}
    for stretch in step.source.stretches:
        is_on_this_list = stretch.pointers <= names and stretch.into in ("", *shown.names)
        if is_on_this_list and not shown.is_board:
            shown.stretch, shown.unsure_ends = stretch.cells(variables)
            return


def _arrows_of_walks(shown: Shown, value: Any, step: Step) -> list[PointerPlace]:
    """Show how far a loop with no index has come, through a text or a long list."""
    assert step.source
    assert step.call
    if shown.is_board or not (isinstance(value, str) or len(value) > SHORT_LIST):
        return []
    arrows = []
    for walk in step.source.walks:
        is_in_its_body = step.line in walk.lines[1:]
        if is_in_its_body and walk.through in shown.names and walk.lines[0] in step.call.rounds:
            arrows.append(
                PointerPlace(walk.item, 0, min(step.call.rounds[walk.lines[0]], MAX_LENGTH))
            )
    return arrows
