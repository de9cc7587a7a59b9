"""Lay out one moment of a run as a step: its lists, their arrows, and the cells that it touches."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from ..drawing.cells import MAX_DRAWN, differing
from ..values.kinds import is_list, whole
from ..values.text import brief
from .lists import ShownList, label_shared_rows, paths_of, show
from .source import Source, read_source
from .subscripts import Access
from .variables import Named, is_drawn

RESULT = "return value"  # no variable can have this name


@dataclass(frozen=True)
class Step:
    """The moment before a line runs, with the cells that the line then touches."""

    note: str
    calls: tuple[str, ...] = ()
    source: Source | None = None
    line: int | None = None
    lists: tuple[ShownList, ...] = ()
    others: tuple[str, ...] = ()
    printed: str = ""


@dataclass
class _Latest:
    """A frame's latest step."""

    lists: list[tuple[Any, ShownList]]
    rows_taken: dict[int, tuple[Any, Any, int]] = field(default_factory=dict)  # row, board, index


class Layout:
    def __init__(self, in_game: bool) -> None:
        self._in_game = in_game
        self._sources: dict[CodeType, Source] = {}
        self._latest: dict[FrameType, _Latest] = {}
        # Holding each list keeps another one from getting its id.
        self._seen: dict[int, tuple[object, list[list[int | str]]]] = {}

    def source_of(self, code: CodeType) -> Source:
        if code not in self._sources:
            self._sources[code] = read_source(code)
        return self._sources[code]

    def step(
        self, frames: list[FrameType], line: int, variables: Named, outer: Named, result: Any
    ) -> Step:
        """`frames` are the running function's and its callers', whose variables are `outer`."""
        frame, callers = frames[0], [each for each in frames[1:] if each in self._latest]
        source = self.source_of(frame.f_code)
        drawn = {name: x for name, x in variables.items() if is_drawn(name, x, source)}
        others = tuple(f"{name} = {brief(x)}" for name, x in variables.items() if name not in drawn)
        drawn |= {name: x for name, x in outer.items() if is_drawn(name, x, source)}
        if is_drawn(RESULT, result, source) and all(result is not x for x in drawn.values()):
            drawn[RESULT] = result

        names_by_list: dict[int, list[str]] = {}
        for name, value in drawn.items():
            names_by_list.setdefault(id(value), []).append(name)
        lists = [
            (drawn[names[0]], self._show(drawn[names[0]], tuple(names)))
            for names in names_by_list.values()
        ]
        for _, shown in lists:
            shown.arrows = _arrows(shown, source, variables)
        label_shared_rows(lists)
        self._latest[frame] = _Latest(lists)
        calls = tuple(each.f_code.co_name for each in reversed([frame, *callers]))
        # The callers' lists come last. Boards are tall, so they come first and stand side by side.
        in_order = sorted(
            (shown for _, shown in lists),
            key=lambda shown: (shown.names[0] not in (*variables, RESULT), not shown.is_board),
        )
        return Step("", calls, source, line, tuple(in_order), others)

    def _show(self, value: Any, names: tuple[str, ...]) -> ShownList:
        shown = show(value, names, self._in_game)
        _, rows_before = self._seen.get(id(value), (None, shown.rows))
        self._seen[id(value)] = value, shown.rows
        as_text = [[[str(x) for x in row] for row in rows] for rows in (shown.rows, rows_before)]
        shown.changed = differing(*as_text)
        return shown

    def mark(self, frames: Iterable[FrameType], access: Access) -> None:
        """A subscript has run. It belongs to the latest step of its function."""
        latest = next(filter(None, map(self._latest.get, frames)), None)
        if latest is None or not (is_list(access.container) or type(access.container) is str):
            return
        for path, is_inside in paths_of(access.container, access.position):
            if is_inside and access.is_first_of_two and whole(access.position) is not None:
                latest.rows_taken[id(access.result)] = access.result, access.container, path[0]
                if any(x is access.container and shown.is_board for x, shown in latest.lists):
                    continue  # only the cell in that row is read
            _, board, row = latest.rows_taken.get(id(access.container), (None, None, 0))
            for value, shown in latest.lists:
                if value is access.container:
                    shown.mark(path, access, is_inside)
                elif shown.is_board:
                    rows = value[:MAX_DRAWN] if isinstance(value, list) else []
                    found = {r for r, each in enumerate(rows) if each is access.container}
                    for r in found | {row} if value is board else found:
                        shown.mark((r, path[0]), access, is_inside)


def _arrows(
    shown: ShownList, source: Source, variables: dict[str, Any]
) -> list[tuple[str, int, int]]:
    arrows = set()
    for into, axis, name in source.pointers:
        index = variables.get(name)
        is_index = whole(index) is not None and not isinstance(index, float)
        if into in shown.names and is_index and (shown.is_board or axis == 0):
            arrows.add((name, axis, max(-MAX_DRAWN - 1, min(int(index or 0), MAX_DRAWN))))
    return sorted(arrows)
