"""Count the work on NumPy's arrays, by the rules of array_rules.py."""

import operator
from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import Any

from ...guard.functions import is_students_function, name_of, nested_codes, reached
from ...values.copies import parts_in
from ...values.kinds import is_array, owner_of
from .array_rules import (
    CELL_BY_CELL,
    PRODUCT,
    SEARCH,
    SELECTS,
    Rule,
    cells_of,
    largest_list,
    rule_of,
)
from .tally import Tally

# What the counting takes, beside 1 for a round of a loop.
EFFORT_PER_SUBSCRIPT = 2
EFFORT_PER_OPERATION = 8


def is_numpys(thing: object) -> bool:
    """Say whether this is NumPy itself, or one of its functions, methods or values."""
    homes = [type(thing).__module__]
    if isinstance(thing, ModuleType):
        homes.append(thing.__name__)
    elif callable(thing):
        homes += [
            getattr(thing, "__module__", ""),
            type(getattr(thing, "__self__", None)).__module__,
        ]
    return any(str(home).partition(".")[0] == "numpy" for home in homes)


def arrays_named_by(fn: object) -> list[Any]:
    return list(filter(is_array, parts_in(reached([fn]))))


def may_meet_arrays(fn: object, inputs: list[Any]) -> bool:
    """Say whether a function names NumPy, imports it, or is given an array."""
    things = list(reached([fn]))
    functions = filter(is_students_function, things)
    names = [name for x in functions for code in nested_codes(x.__code__) for name in code.co_names]
    if "numpy" in names or any(map(is_numpys, things)):
        return True
    return any(map(is_array, parts_in([inputs])))


class ArrayWork:
    def __init__(self, tally: Tally, reasons: dict[int, str]) -> None:
        self._tally = tally
        self._reasons = reasons

    def operate(self, site: int, name: str, *operands: Any) -> Any:
        """Count an operator such as `+` or `<`, and give its result."""
        rule = PRODUCT if name == "matmul" else CELL_BY_CELL
        return self._run(site, "NumPy", rule, getattr(operator, name), operands, {})

    def update(self, site: int, name: str, old: Any, new: Any) -> None:
        """Count an operator such as `+=`. On an array, it needs no memory."""
        if name == "matmul":
            self._tally.give_up(site, "uses @=")
        self._require_countable(site, [old, new])
        self._charge(site, f"NumPy {CELL_BY_CELL.reason}", CELL_BY_CELL.steps(old, new))
        if isinstance(old, int | float):
            self._tally.hold(site, cells_of(new))

    def search(self, site: int, item: Any, array: Any) -> bool:
        """Count `item in array`, which compares all the cells."""
        return bool(self._run(site, "`in`", SEARCH, operator.contains, (array, item), {}))

    def call(self, site: int, fn: Any, /, *given: Any, **named: Any) -> Any:
        """Count a call of one of NumPy's functions or methods, and give its result."""
        rule = rule_of(fn)
        # `diff(a, n)` goes through the cells n times.
        if rule is None or (name_of(fn) == "diff" and (given[1:] or "n" in named)):
            return self._call_on_numbers(site, fn, given, named)
        return self._run(site, f"{name_of(fn)}()", rule, fn, given, named)

    def call_built_in(self, site: int, fn: Any, /, *given: Any, **named: Any) -> Any:
        """Count a function such as `abs`, which is free unless it is given an array."""
        if not any(map(is_array, given)):
            return fn(*given, **named)
        rule = PRODUCT if fn is operator.matmul else CELL_BY_CELL
        return self._run(site, f"{name_of(fn)}()", rule, fn, given, named)

    def _call_on_numbers(
        self, site: int, fn: Any, given: Sequence[Any], named: dict[str, Any]
    ) -> Any:
        """Call a function with no rule. It is free if it takes and gives single numbers."""
        operands = [getattr(fn, "__self__", None), *given, *named.values()]
        if not any(isinstance(value, Iterable) for value in operands):
            result = fn(*given, **named)
            if not isinstance(result, Iterable) and not callable(result):
                return result
        self._tally.give_up(site, f"calls {name_of(fn)}")

    def select(self, site: int, array: Any, index: Any) -> Any:
        """Count `array[index]`, and give it. One cell is free, and so is a view."""
        parts = self._begin_a_subscript(site, array, index)
        if is_array(array) and not any(map(cells_of, parts)):
            return array[index]
        return self._run(site, "NumPy", SELECTS, lambda *_: array[index], parts, {})

    def write(self, site: int, array: Any, index: Any) -> None:
        """Count `array[index] = ...`, which goes through the cells that a read would give."""
        parts = self._begin_a_subscript(site, array, index)
        if any(map(cells_of, parts)):
            self._tally.require_room(SELECTS.foresee(*parts))
        cells = max(map(cells_of, [array[index], *parts]))
        self._charge(site, "NumPy writes each of those cells", cells)

    def _begin_a_subscript(self, site: int, array: Any, index: Any) -> tuple[Any, ...]:
        """Give the index's part for each axis."""
        self._require_countable(site, [array])
        self._tally.spend(EFFORT_PER_SUBSCRIPT)
        return index if isinstance(index, tuple) else (index,)

    def _run(
        self,
        site: int,
        who: str,
        rule: Rule,
        fn: Callable[..., Any],
        given: Sequence[Any],
        named: dict[str, Any],
    ) -> Any:
        """Count what is known before the work, so that too much of it is never begun."""
        owner = getattr(fn, "__self__", None)
        arguments = [owner, *given] if is_array(owner) else list(given)
        operands = [*arguments, *named.values()]
        self._require_countable(site, [owner, *operands])
        self._tally.spend(EFFORT_PER_OPERATION)
        try:
            steps = rule.steps(*arguments, **named)
            copied = rule.copies(*arguments, **named)
            foreseen = rule.foresee(*arguments, **named)
        except (TypeError, IndexError, ValueError):
            fn(*given, **named)  # which mostly says what is wrong
            self._tally.give_up(site, f"calls {name_of(fn)}")
        self._tally.require_room(max([foreseen, *map(_repeated_cells, operands)]))
        self._charge(site, f"{who} {rule.reason}", steps)
        result = fn(*given, **named)

        new_cells = _new_cells(result, operands)
        self._charge(site, f"{who} {rule.reason}", new_cells - steps)
        self._tally.hold(site, int(max(new_cells, copied, largest_list(*operands))))
        return result

    def _charge(self, site: int, reason: str, steps: float) -> None:
        if steps >= 1:
            self._reasons[site] = reason
            self._tally.has_array_steps = True
            self._tally.charge(site, steps)

    def _require_countable(self, site: int, values: Iterable[Any]) -> None:
        for value in values:
            self._tally.require_plain(site, value)
            if is_array(value) and value.dtype.hasobject:
                self._tally.give_up(site, "works on an array of Python objects")
            if type(value).__name__ == "ufunc" and not rule_of(value):
                self._tally.give_up(site, f"calls {name_of(value)}")


def _repeated_cells(value: Any) -> int:
    """Give the cells of a view that has more than its owner, as `broadcast_to` makes."""
    if is_array(value) and value.size > owner_of(value).size:
        return int(value.size)
    return 0


def _new_cells(result: Any, operands: list[Any]) -> int:
    """Give the cells of a result, but for those that are an operand's."""
    if isinstance(result, tuple | list) and result and is_array(result[0]):
        return sum(1 + _new_cells(part, operands) for part in result)
    if is_array(result):
        owners = [owner_of(value) for value in operands if is_array(value)]
        if any(owner_of(result) is owner for owner in owners):
            return 0
    return cells_of(result)


class Subscripted:
    """Stands for an array before its brackets. As a target, it may stand for a list of arrays."""

    def __init__(self, work: ArrayWork, site: int, values: Any, is_target: bool) -> None:
        self._work = work
        self._site = site
        self._values = values
        self._is_target = is_target

    def __getitem__(self, index: Any) -> Any:
        if is_numpys(self._values):
            found = self._work.select(self._site, self._values, index)
        else:
            found = self._values[index]
        if self._is_target and is_array(found):  # as in `rows[i] += 1`
            self._work.update(self._site, "add", found, 0)
        return found

    def __setitem__(self, index: Any, value: Any) -> None:
        if is_numpys(self._values):
            self._work.write(self._site, self._values, index)
        self._values[index] = value
