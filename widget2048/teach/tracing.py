"""Run a student's function, and record each line with the variables as they stood."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from types import CodeType, FrameType, ModuleType
from typing import Any

from ..drawing.sheet import Tiles
from ..guard.calling import Guard
from ..guard.diverting import Printed
from ..guard.functions import is_comprehension, name_of, require_function
from ..guard.mishaps import Mishap
from ..reading.tiles import is_series, read_row, whole
from ..reading.wording import brief
from .source import Source, read_source
from .values import MAX_DRAWN, as_tiles, differing, is_list

MAX_RECORDED = 500
MAX_RUN = 200_000
MAX_CHANGES_IN_TEXT = 20
CALLERS_SHOWN = 2


@dataclass(frozen=True)
class ShownList:
    names: tuple[str, ...]  # more than one, if they are names for the same list
    tiles: Tiles
    pointers: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Step:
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
        """The outcome and the lists' values in turn. Unlike the steps, no Python version differs
        in these.
        """
        outcome = self.mishap.tell(with_message=False) if self.mishap else f"returned {self.result}"
        more = ["..."] if len(self.changes) > MAX_CHANGES_IN_TEXT else []
        return "\n  ".join([f"{self.call} {outcome}", *self.changes[:MAX_CHANGES_IN_TEXT], *more])


def trace(fn: Callable[..., Any], row: Iterable[Any]) -> Trace:
    require_function(fn, "The first argument of watch")
    cells = _read_argument(row)
    call = f"{name_of(fn)}({cells})"
    recorder = _Recorder(fn)
    with recorder.guard.session(recorder.printed, seed=0):
        value, mishap = recorder.guard.call(cells)

    steps, result = recorder.steps, brief(value)
    note = f"{call} {mishap.tell()}" if mishap else f"{call} returned {result}"
    if recorder.overflowed:
        note += f"\nOnly its first {MAX_RECORDED} steps are shown, and this is the last of them."
    if steps and not (mishap or recorder.overflowed):
        steps[-1] = replace(steps[-1], note=note)
    else:
        steps.append(replace(steps[-1], note=note) if steps else Step(note))
    return Trace(call, steps, recorder.changes, result, mishap)


def _read_argument(row: Any) -> list[Any]:
    """A copy of a row, or of a board's rows, as plain lists. None stays None."""
    given = list(row) if is_series(row) else row
    if isinstance(given, list) and given and all(map(is_series, given)):
        return [_read_cells(list(line)) for line in given]
    return _read_cells(given)


def _read_cells(given: Any) -> list[int | None]:
    numbers = read_row(given)
    if len(numbers) > MAX_DRAWN:
        raise ValueError(f"watch draws rows of up to {MAX_DRAWN} cells, not {len(numbers)}.")
    return [None if old is None else new for old, new in zip(given, numbers, strict=True)]


class _Recorder:
    def __init__(self, fn: Callable[..., Any]) -> None:
        self.guard = Guard(fn, MAX_RUN, observer=self._observe)
        self.printed = Printed()
        self.steps: list[Step] = []
        self.changes: list[str] = []
        self.overflowed = False
        self._sources: dict[CodeType, Source] = {}
        self._lines: dict[FrameType, int] = {}
        self._unwinding = False
        # Holding each list keeps another one from getting its id.
        self._seen: dict[int, tuple[object, list[list[int | str]]]] = {}

    def _observe(self, frame: FrameType, event: str, arg: Any) -> None:
        if self.overflowed or event in ("call", "opcode") or not self._is_shown(frame):
            return
        self._unwinding = event == "exception" or (self._unwinding and event == "return")
        if self._unwinding:
            return
        source = self._source(frame.f_code)
        line = source.statement_of.get(frame.f_lineno, frame.f_lineno)
        if event == "return":
            note = f"{frame.f_code.co_name} returns {brief(arg)}"
        elif self._lines.get(frame) == line and line not in source.one_line_loops:
            return  # still the same statement: a comprehension, or one of several lines
        else:
            note = f"Line {line} runs next."
        self._lines[frame] = line
        if len(self.steps) == MAX_RECORDED:
            self.overflowed = True
        else:
            with self.guard.budget.clock:
                self.steps.append(self._snapshot(frame, line, note, arg))

    def _is_shown(self, frame: FrameType) -> bool:
        code = frame.f_code
        return self.guard.follower.is_students(code) and not is_comprehension(code)

    def _source(self, code: CodeType) -> Source:
        if code not in self._sources:
            self._sources[code] = read_source(code)
        return self._sources[code]

    def _callers(self, frame: FrameType | None) -> list[FrameType]:
        """The student's frames, from this one outwards."""
        return [each for each in self.guard.follower.frames(frame) if self._is_shown(each)]

    def _snapshot(self, frame: FrameType, line: int, note: str, returned: object) -> Step:
        frames = self._callers(frame)
        used = (name for name in frame.f_code.co_names if is_list(frame.f_globals.get(name)))
        variables = _locals(frame) | {name: frame.f_globals[name] for name in used}
        others = tuple(f"{name} = {brief(x)}" for name, x in variables.items() if not is_list(x))
        named = dict(variables)
        for caller in frames[1 : 1 + CALLERS_SHOWN]:
            for name, value in _locals(caller).items():
                named.setdefault(f"{name} in {caller.f_code.co_name}", value)
        if all(returned is not value for value in named.values()):
            named["returned"] = returned

        names_by_list: dict[int, list[str]] = {}
        for name, value in named.items():
            if is_list(value):
                names_by_list.setdefault(id(value), []).append(name)
        source = self._source(frame.f_code)
        lists = []
        for names in names_by_list.values():
            indexes = sorted({index for name, index in source.indexes if name in names})
            places = ((index, whole(variables.get(index))) for index in indexes)
            pointers = [(index, place) for index, place in places if place is not None]
            lists.append(self._show(named[names[0]], names, pointers))
        calls = tuple(f.f_code.co_name for f in reversed(frames))
        return Step(note, calls, source, line, tuple(lists), others, self.printed.start())

    def _show(self, value: Any, names: list[str], pointers: list[tuple[str, int]]) -> ShownList:
        rows = as_tiles(value) or []
        _, before = self._seen.get(id(value), (None, None))
        self._seen[id(value)] = value, rows
        if rows != before and names != ["returned"]:
            self.changes.append(f"{' = '.join(names)}: {brief(value)}")
        changed = differing(rows, before or rows)
        # A negative index counts from the end, as in Python.
        arrows = [(name, i + len(value) if -len(value) <= i < 0 else i) for name, i in pointers]
        return ShownList(
            tuple(names), Tiles(rows, names[0], changed), tuple(arrows) if len(rows) == 1 else ()
        )


def _locals(frame: FrameType) -> dict[str, Any]:
    """In a fixed order, without functions and modules."""
    code, values = frame.f_code, frame.f_locals
    names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
    return {
        name: values[name]
        for name in sorted(set(names), key=lambda n: (n not in names[: code.co_argcount], n))
        if name in values and not callable(values[name]) and type(values[name]) is not ModuleType
    }
