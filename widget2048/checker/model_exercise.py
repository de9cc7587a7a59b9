"""An exercise from a teacher's model function."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..guard.functions import name_of
from ..guard.guard import Guard
from ..guard.mishaps import Mishap
from ..guard.streams import Printed
from ..values.copies import copy_of, is_lazy, settled
from ..values.equality import is_float, same, shares_rows
from ..values.kinds import is_list, is_number
from ..values.text import brief, call_text
from . import hints
from .answers import NotAnAnswer, WrongAnswer, require_kind, require_something
from .exercise import Arguments, Ask, Case, Exercise, InPlace, InputsOfSize, Outcome

MODEL_LINES, MODEL_SECONDS = 20_000_000, 20  # for one call

Accept = Callable[[Any, Any, Any], object]


@dataclass(frozen=True)
class Solved(Case):
    """`expected` is what the model returned."""

    afterwards: Arguments = ()
    is_lazy: bool = False


@dataclass(frozen=True)
class ModelExercise(Exercise):
    model: Callable[..., Any]
    accept: Accept | None
    changes: tuple[int, ...]  # which of its arguments the model changes
    returns_more: bool  # whether it returns something besides those

    @property
    def expected_label(self) -> str:  # type: ignore[override]
        return "one possible answer" if self.accept else "expected"

    def other_places(self) -> list[InPlace]:
        return [] if self.changes else super().other_places()

    def call(self, guard: Guard, case: Any, arguments: Arguments) -> tuple[Any, Mishap | None]:
        return guard.call(*arguments, then=settled if case.is_lazy else None)

    def _places(self, case: Case) -> tuple[int, ...]:
        """The arguments that the result is read from. If there are none, it is what is returned."""
        if self.in_place is not True or self.changes:
            return self.changes if self.in_place is True else ()
        is_list_result = is_list(case.expected)
        kinds = [
            is_list(x) if is_list_result else type(x) is type(case.expected) for x in case.arguments
        ]
        can_change = is_list_result or isinstance(case.expected, dict | set)
        return (kinds.index(True),) if can_change and any(kinds) else ()

    def _result(self, case: Case, arguments: Arguments, returned: Any) -> Any:
        found = [arguments[place] for place in self._places(case) if place < len(arguments)]
        return (tuple(found) if len(found) > 1 else found[0]) if found else returned

    def _expected(self, case: Any) -> Any:
        return self._result(case, case.afterwards, case.expected) if self.changes else case.expected

    def expected(self, case: Case) -> Any:
        return _plain(self._expected(case))

    def got(self, case: Case, outcome: Outcome) -> Any:
        return self._result(case, outcome.arguments, outcome.returned)

    def facts(self, case: Case, outcome: Outcome) -> tuple[Any, Any, Any]:
        given, expected, got = super().facts(case, outcome)
        if self.accept and self.returns_more:
            return given, (expected, copy_of(case.expected)), (got, copy_of(outcome.returned))
        return given, expected, got

    def judge(self, case: Any, ask: Ask) -> None:
        outcome = ask()
        if self.accept:
            return self._judge_by(self.accept, case, outcome)
        got, expected = self.got(case, outcome), self._expected(case)
        if len(places := self._places(case)) > 1 and not same(got, expected):
            place = next(n for n in places if not same(outcome.arguments[n], case.afterwards[n]))
            hint = hints.difference_hint(case.afterwards[place], outcome.arguments[place])
            raise WrongAnswer(f"Look at {self.parameters[place]}. {hint}")
        if not same(got, expected) and not self._is_only_rounding(case, got):
            require_kind(got, expected)
            raise WrongAnswer(hints.difference_hint(expected, got))
        if shares_rows(got) and not shares_rows(expected):
            raise WrongAnswer(hints.SHARED_ROWS)
        if self.returns_more and not same(outcome.returned, case.expected):
            raise NotAnAnswer(
                f"The list is correct, but the function must also return {brief(case.expected)}, "
                f"and it returned {brief(outcome.returned)}."
            )

    def _judge_by(self, accept: Accept, case: Case, outcome: Outcome) -> None:
        trouble = ""
        try:
            if accept(*self.facts(case, outcome)):
                return
        except Exception as error:  # as when an index that the student gave is outside the list
            trouble = f" (For the teacher: accept raised {type(error).__name__} on it.)"
        if self.expected(case) is not None:
            require_something(self.got(case, outcome))
        raise WrongAnswer(f"Several answers may be right, but this is not one of them.{trouble}")

    def _is_only_rounding(self, case: Case, got: Any) -> bool:
        """Where large numbers cancel, little but rounding is left of the model's own result. That
        shows when a nudge to the last digits of the input changes it. A tiny product stays put.
        """
        numbers, expected = list(map(abs, _numbers_in(case.arguments))), self._expected(case)
        if not same(got, expected, noise=1e-13 * sum(x for x in numbers if x < 1e300)):
            return False
        nudged = _nudged(copy_of(case.arguments), [0])
        returned, mishap = Guard(self.model, MODEL_LINES).call(*nudged, then=settled)
        if mishap:
            return same(expected, 0)
        again = self._result(case, nudged, returned) if self.changes else returned
        return not same(again, expected) or same(expected, 0)


def _numbers_in(value: Any) -> Iterator[Any]:
    if is_number(value):
        yield value
    elif is_list(value) or isinstance(value, dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(item)


def _nudged(value: Any, done: list[int]) -> Any:
    if is_float(value) or type(value) is int:
        done[0] += 1
        return value * (1 + done[0] % 7 * 1e-14)
    if type(value) is dict:
        return {key: _nudged(x, done) for key, x in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_nudged(x, done) for x in value)
    return value * (1 + 1e-14) if type(value).__name__ == "ndarray" else value


def _plain(value: Any) -> Any:
    """An array or a Board as lists."""
    if type(value).__module__ == "numpy":
        return value.tolist()
    return value.to_list() if is_list(value) and hasattr(value, "to_list") else value


def model_exercise(
    model: Callable[..., Any],
    inputs: list[Case],
    in_place: InPlace,
    of_size: InputsOfSize | None,
    accept: Accept | None,
) -> ModelExercise:
    """The model runs first, on every input, so that its faults never count as a student's."""
    guard = Guard(model, MODEL_LINES, seconds=MODEL_SECONDS)
    with guard.session(Printed(), seed=0):
        cases = [_solve(guard, case) for case in inputs]
    pairs = (enumerate(zip(c.afterwards, c.arguments, strict=True)) for c in cases)
    changes = sorted({n for pair in pairs for n, (now, old) in pair if not same(now, old)})
    if all(case.expected is None for case in cases):
        if not changes or in_place == "allowed":
            advice = "It changes its input, so give in_place=True." if changes else "Add a return."
            raise ValueError(f"The exercise's model {name_of(model)} returns nothing. {advice}")
        in_place = True
    if changes and not in_place:
        in_place = "allowed"  # an answer may do whatever the model does
    if in_place is not True:
        changes = []
    returns_more = bool(changes) and any(
        c.expected is not None and not same(c.expected, c.afterwards[changes[0]]) for c in cases
    )
    parameters = _parameters(model, max(len(case.arguments) for case in cases))
    exercise = ModelExercise(
        name_of(model),
        parameters,
        cases,
        in_place,
        of_size,
        model,
        accept,
        (*changes,),
        returns_more,
    )
    if accept:
        _require_model_accepted(exercise, cases)
    return exercise


def _solve(guard: Guard, case: Case) -> Solved:
    arguments = copy_of(case.arguments)
    result, mishap = guard.call(*arguments, then=lambda x: (is_lazy(x), settled(x)))
    if not mishap:
        (lazy, value), budget = result, guard.budget
        used = budget.lines_in_call, budget.seconds_in_call
        return Solved(case.arguments, copy_of(value), case.sides, *used, arguments, lazy)
    call = call_text(name_of(guard.fn), case.arguments)[:300]
    if hints.arguments_hint(guard.fn, ["given"] * len(arguments)):
        raise ValueError(
            f"The exercise's model cannot be called as {call}. In inputs=, give a tuple of "
            "arguments for each call: a list of them, or a function that makes them for a size."
        )
    raise ValueError(
        f"The fault is in the exercise, not in the answer: its model {call} {mishap.tell()}\n"
        "Mend the model, or leave that input out, as lengths=range(1, 7) does the empty list."
    ) from (mishap.error if mishap.kind == "error" else None)


def _require_model_accepted(exercise: ModelExercise, cases: list[Solved]) -> None:
    as_the_model = exercise if exercise.changes else replace(exercise, in_place=False)
    for case in cases:
        outcome = Outcome(case.afterwards, case.expected, None, "")
        try:
            as_the_model.judge(case, lambda: outcome)  # noqa: B023
        except WrongAnswer as wrong:
            raise ValueError(
                "The fault is in the exercise: accept(given, expected, got) refuses the model's "
                f"answer for {brief(exercise.given(case))}. {str(wrong).partition('them.')[2]}"
            ) from None


def _parameters(model: Callable[..., Any], count: int) -> tuple[str, ...]:
    """The names of the model's first parameters."""
    try:
        parameters = inspect.signature(model).parameters.values()
        names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    except ValueError:  # some built-in functions do not say
        names = []
    return (*names[:count], *(f"argument {n + 1}" for n in range(len(names), count)))
