"""Run a student's function, and record each line with the variables as they stood."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from types import CodeType, FrameType
from typing import Any

from ..drawing.cells import MAX_DRAWN, differing, holds_tiles
from ..guard.functions import is_comprehension, name_of, require_function
from ..guard.guard import Guard
from ..guard.interrupts import Changes
from ..guard.mishaps import Mishap
from ..guard.streams import Printed
from ..values.kinds import whole
from ..values.text import brief, call_text
from .arguments import read_arguments
from .lists import ShownList, label_shared_rows, paths_of, show
from .source import Source, read_source
from .twin import Access, Spy, spying
from .variables import global_lists_of, is_drawn, locals_of, unpacked

MAX_RECORDED = 500
MAX_RUN = 200_000
MAX_CHANGES_IN_TEXT = 20
CALLERS_SHOWN = 2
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


@dataclass(frozen=True)
class Trace:
    call: str
    steps: list[Step]
    changes: list[str]
    result: str
    mishap: Mishap | None

    def text(self) -> str:
        """The outcome, and the lists' values in turn. Every Python gives the same."""
        outcome = self.mishap.tell(with_message=False) if self.mishap else f"returned {self.result}"
        more = ["..."] if len(self.changes) > MAX_CHANGES_IN_TEXT else []
        return "\n  ".join([f"{self.call} {outcome}", *self.changes[:MAX_CHANGES_IN_TEXT], *more])


def trace(fn: Callable[..., Any], row: Iterable[Any], *more: Any) -> Trace:
    require_function(fn, "The first argument of watch")
    arguments = read_arguments(row, more)
    call = call_text(name_of(fn), arguments)
    recorder = _Recorder(fn, in_game=holds_tiles(arguments[0]))
    spy = Changes(spying(Spy(recorder.mark), [fn, *arguments]))
    with spy, recorder.guard.session(recorder.printed, seed=0):
        value, mishap = recorder.guard.call(*arguments)

    steps, result = recorder.steps, brief(value)
    note = f"{call} {mishap.tell()}" if mishap else f"{call} returned {result}"
    if recorder.overflowed:
        note += f"\nOnly its first {MAX_RECORDED} steps are shown, and this is the last of them."
    if steps and not (mishap or recorder.overflowed):
        steps[-1] = replace(steps[-1], note=note)
    else:
        steps.append(replace(steps[-1], note=note) if steps else Step(note))
    return Trace(call, steps, recorder.changes, result, mishap)


@dataclass
class _Latest:
    """A frame's latest step."""

    line: int
    variables: dict[str, Any]  # a caller's are not read anew: it may be inside a comprehension
    lists: list[tuple[Any, ShownList]]
    rows_taken: dict[int, tuple[Any, Any, int]] = field(default_factory=dict)  # row, board, index


class _Recorder:
    def __init__(self, fn: Callable[..., Any], in_game: bool) -> None:
        self.guard = Guard(fn, MAX_RUN, observer=self._observe)
        self.printed = Printed()
        self.steps: list[Step] = []
        self.changes: list[str] = []
        self.overflowed = False
        self._in_game = in_game
        self._sources: dict[CodeType, Source] = {}
        self._latest: dict[FrameType, _Latest] = {}
        self._unwinding = False
        # Holding each list keeps another one from getting its id.
        self._seen: dict[int, tuple[object, list[list[int | str]], str]] = {}

    def _observe(self, frame: FrameType, event: str, arg: Any) -> None:
        if self.overflowed or event in ("call", "opcode") or not _has_steps(frame.f_code):
            return
        self._unwinding = event == "exception" or (self._unwinding and event == "return")
        if self._unwinding:
            return
        if frame.f_code not in self._sources:
            self._sources[frame.f_code] = read_source(frame.f_code)
        source, latest = self._sources[frame.f_code], self._latest.get(frame)
        line = source.statement_of.get(frame.f_lineno, frame.f_lineno)
        if event == "line" and latest and latest.line == line and line not in source.one_line_loops:
            return  # still the same statement: a comprehension, or one of several lines
        if len(self.steps) == MAX_RECORDED:
            self.overflowed = True
            return
        with self.guard.budget.clock:
            note = f"{frame.f_code.co_name} returns {brief(arg)}" if event == "return" else ""
            self.steps.append(self._step(frame, source, line, note, arg))

    def _step(self, frame: FrameType, source: Source, line: int, note: str, result: Any) -> Step:
        frames = [each for each in self.guard.follower.frames(frame) if each in self._latest]
        callers = [each for each in frames if each is not frame]
        own = locals_of(frame)
        variables = unpacked(own) | global_lists_of(frame)
        drawn = {name: x for name, x in variables.items() if is_drawn(name, x, source)}
        others = tuple(f"{name} = {brief(x)}" for name, x in variables.items() if name not in drawn)
        for caller in callers[:CALLERS_SHOWN]:
            for name, value in unpacked(self._latest[caller].variables).items():
                if is_drawn(name, value, self._sources[caller.f_code]):
                    drawn.setdefault(f"{name} in {caller.f_code.co_name}", value)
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
        self._latest[frame] = _Latest(line, own, lists)
        calls = tuple(each.f_code.co_name for each in reversed([frame, *callers]))
        # The callers' lists come last. Boards are tall, so they come first and stand side by side.
        in_order = sorted(
            (shown for _, shown in lists),
            key=lambda shown: (shown.names[0] not in (*variables, RESULT), not shown.is_board),
        )
        return Step(note, calls, source, line, tuple(in_order), others, self.printed.start())

    def _show(self, value: Any, names: tuple[str, ...]) -> ShownList:
        shown, text = show(value, names, self._in_game), brief(value)
        _, rows_before, text_before = self._seen.get(id(value), (None, shown.rows, None))
        self._seen[id(value)] = value, shown.rows, text
        if text != text_before and names != (RESULT,):
            self.changes.append(f"{' = '.join(names)}: {text}")
        as_text = [[[str(x) for x in row] for row in rows] for rows in (shown.rows, rows_before)]
        shown.changed = differing(*as_text)
        return shown

    def mark(self, access: Access) -> None:
        """A subscript has run. It belongs to the latest step of its function."""
        follower = self.guard.follower
        if self.overflowed or not follower.active:
            return
        latest = next(filter(None, map(self._latest.get, follower.frames(access.frame))), None)
        if latest is None:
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


def _has_steps(code: CodeType) -> bool:
    """An import or an `eval` runs code of its own, but is one step for the student."""
    return code.co_name != "<module>" and not is_comprehension(code)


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
