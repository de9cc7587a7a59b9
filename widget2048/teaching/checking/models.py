"""A teacher's own exercise: a model solves each input, and an answer is compared with it."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, NoReturn

from ...drawing.cells import holds_tiles
from ...guard.functions import name_of
from ...guard.limits import Limits
from ...guard.problems import Problem
from ...guard.session import Outcome, Session, run
from ...values.copies import copy_of, is_lazy, settled
from ...values.equality import is_float, same, shared_rows
from ...values.kinds import is_array, is_list, is_number, is_pandas_series
from ...values.text import brief, call_text
from . import hints
from .array_hints import as_array, wrong_shape_hint
from .exercise import (
    Arguments,
    Ask,
    CallResult,
    Case,
    Exercise,
    Facts,
    InPlace,
    InputsOfSize,
    NotAnAnswer,
    Variant,
    WrongAnswer,
    copy_arguments,
)
from .hints import require_kind, require_something

MODEL_LIMITS = Limits(lines=20_000_000, seconds=20)

Accept = Callable[[Any, Any, Any], object]


@dataclass(frozen=True)
class ModelExercise(Exercise):
    """A case's `expected` is what the model returned."""

    model: Callable[..., Any]
    accept: Accept | None
    changes: tuple[int, ...]  # the arguments in which the model leaves its result
    returns_more: bool  # whether it returns something besides those
    # In a variant: gives a case with what another task would expect.
    twist: Callable[[Callable[..., Any], Case], Case] | None = None

    @property
    def expected_label(self) -> str:
        return "one possible answer" if self.accept else "expected"

    def other_places(self) -> list[InPlace]:
        return [] if self.changes else super().other_places()

    def variants(self) -> Iterator[Variant]:
        if not self.accept and any(map(_is_a_grid, self.cases[-1].arguments)):
            does = "works along the other axis: on rows in place of columns, or the other way round"
            yield Variant(does, replace(self, twist=_along_the_other_axis))
        if not self.accept and _is_a_grid(self.cases[-1].expected):
            yield Variant("gives the transpose of the result", replace(self, twist=_transposed))

    def run(self, session: Session, case: Case, arguments: Arguments, limits: Limits) -> Outcome:
        return session.run(arguments, limits, then=settled if case.is_lazy else None)

    # Where the result is.

    def _places(self, case: Case) -> tuple[int, ...]:
        """Give the arguments that hold the result. If there are none, it is what is returned."""
        if self.in_place is not True:
            return ()
        if self.changes:
            return self.changes
        # The model returns its result, and an answer must leave it in the first argument that can.
        for place, argument in enumerate(case.arguments):
            both_are_lists = is_list(argument) and is_list(case.expected)
            is_same_kind = type(argument) is type(case.expected)
            if both_are_lists or (is_same_kind and isinstance(argument, dict | set)):
                return (place,)
        return ()

    def _result(self, case: Case, arguments: Arguments, returned: Any) -> Any:
        found = [arguments[place] for place in self._places(case) if place < len(arguments)]
        if not found:
            return returned
        return found[0] if len(found) == 1 else tuple(found)

    def _models_result(self, case: Case, arguments: Arguments, returned: Any) -> Any:
        return self._result(case, arguments, returned) if self.changes else returned

    def expected(self, case: Case) -> Any:
        """Give the model's result, with an array or a Board as lists."""
        result = self._models_result(case, case.afterwards, case.expected)
        if type(result).__module__ == "numpy":
            return result.tolist()
        if is_list(result) and hasattr(result, "to_list") and not is_pandas_series(result):
            return result.to_list()
        return result

    def expected_to_show(self, case: Case) -> Any:
        """Keep an array, since a list has no shape."""
        result = self._models_result(case, case.afterwards, case.expected)
        return result if is_array(result) else self.expected(case)

    def got(self, case: Case, call: CallResult) -> Any:
        return self._result(case, call.arguments, call.returned)

    def facts(self, case: Case, call: CallResult) -> Facts:
        """Where the model also returns a value, `expected` and `got` are pairs with that value."""
        given, expected, got = super().facts(case, call)
        if self.accept and self.returns_more:
            return Facts(given, (expected, copy_of(case.expected)), (got, copy_of(call.returned)))
        return Facts(given, expected, got)

    def hidden_return(self, case: Case, call: CallResult) -> tuple[Any, Any] | None:
        if self.accept and self.returns_more and not same(call.returned, case.expected):
            return case.expected, call.returned
        return None

    @property
    def is_about_tiles(self) -> bool:
        """A list of zeros alone may be anything, so all the inputs decide."""
        firsts = [case.arguments[0] for case in self.cases if case.arguments]
        if not all(map(holds_tiles, firsts)):
            return False
        return any(number for first in firsts for number in _numbers_in(first))

    # Whether it is right.

    def judge(self, case: Case, ask: Ask) -> None:
        if self.twist:
            case = self.twist(self.model, case)
        if self.accept:
            self._judge_by_accept(self.accept, case, ask())
        else:
            self._judge_by_equality(case, ask())

    def _judge_by_equality(self, case: Case, call: CallResult) -> None:
        got = self.got(case, call)
        expected = self._models_result(case, case.afterwards, case.expected)
        if not same(got, expected):
            self._name_the_wrong_argument(case, call)
            if not self._is_only_rounding(case, got, expected):
                if not wrong_shape_hint(expected, got):  # which says more than the kind does
                    require_kind(got, expected)
                raise WrongAnswer(hints.difference_hint(expected, got))
        if shared_rows(got) and not shared_rows(expected):
            raise WrongAnswer(hints.SHARED_ROWS)
        if self.returns_more and not same(call.returned, case.expected):
            raise NotAnAnswer(
                f"The list is correct, but the function must also return {brief(case.expected)}, "
                f"and it returned {brief(call.returned)}."
            )

    def _name_the_wrong_argument(self, case: Case, call: CallResult) -> None:
        """Raise WrongAnswer for the first that differs, if the result is in several arguments."""
        places = self._places(case)
        if len(places) < 2:
            return
        for place in places:
            if not same(call.arguments[place], case.afterwards[place]):
                hint = hints.difference_hint(case.afterwards[place], call.arguments[place])
                raise WrongAnswer(f"Look at {self.parameters[place]}. {hint}")

    def _judge_by_accept(self, accept: Accept, case: Case, call: CallResult) -> None:
        hint = "Several answers may be right, but this is not one of them."
        try:
            if accept(*self.facts(case, call)):
                return
        except Exception as error:  # as when an index that the student gave is outside the list
            hint += f" Testing it raised {type(error).__name__}."
        if self.expected(case) is not None:
            require_something(self.got(case, call))
        raise WrongAnswer(hint)

    def _is_only_rounding(self, case: Case, got: Any, expected: Any) -> bool:
        """Say whether a result differs only where the model's own is little but rounding."""
        if not same(got, expected, noise=rounding_noise(case.arguments)):
            return False
        if same(expected, 0) or _differs_only_at_zeros(got, expected):
            return True
        arguments = nudged(copy_of(case.arguments))
        outcome = run(self.model, arguments, MODEL_LIMITS, then=settled)
        if outcome.problem:
            return False
        return not same(self._models_result(case, arguments, outcome.value), expected)


# The tasks that students solve on a grid, in place of the one that was set.


def _is_a_grid(value: Any) -> bool:
    return is_array(value) and value.ndim == 2


def _turned(value: Any) -> Any:
    return value.T.copy() if _is_a_grid(value) else value


def _transposed(model: Callable[..., Any], case: Case) -> Case:
    return replace(case, expected=_turned(case.expected))


def _along_the_other_axis(model: Callable[..., Any], case: Case) -> Case:
    arguments = tuple(map(_turned, copy_arguments(case.arguments)))
    outcome = run(model, arguments, MODEL_LIMITS, then=settled, quiet=True)
    if outcome.problem:
        return case
    return replace(case, expected=_turned(outcome.value), afterwards=tuple(map(_turned, arguments)))


# From a model to its exercise.


def model_exercise(
    model: Callable[..., Any],
    inputs: list[Case],
    in_place: InPlace,
    of_size: InputsOfSize | None,
    accept: Accept | None,
) -> ModelExercise:
    """Raises ValueError if the model fails, or `accept` refuses it."""
    with Session(model, seed=0, quiet=True) as session:
        cases = [_solve(session, case) for case in inputs]
    changes = _changed_arguments(cases)
    in_place = _settle_in_place(model, cases, bool(changes), in_place)
    if in_place is not True:
        changes = ()

    returns_more = False
    if changes:
        returning = [case for case in cases if case.expected is not None]
        returns_more = any(not same(x.expected, x.afterwards[changes[0]]) for x in returning)
    exercise = ModelExercise(
        name=name_of(model),
        parameters=_parameters(model, max(len(case.arguments) for case in cases)),
        cases=cases,
        in_place=in_place,
        of_size=of_size,
        model=model,
        accept=accept,
        changes=changes,
        returns_more=returns_more,
    )
    if accept:
        _require_model_accepted(exercise)
    return exercise


def _solve(session: Session, case: Case) -> Case:
    """Give a case with what the model made of it."""
    arguments = copy_arguments(case.arguments)
    outcome = session.run(arguments, MODEL_LIMITS, then=lambda x: (is_lazy(x), settled(x)))
    if outcome.problem:
        _blame_the_exercise(session.fn, case, outcome.problem)
    was_lazy, result = outcome.value
    return replace(
        case,
        expected=copy_of(result),
        model_lines=outcome.lines,
        model_seconds=outcome.seconds,
        afterwards=arguments,
        is_lazy=was_lazy,
    )


def _blame_the_exercise(model: Callable[..., Any], case: Case, problem: Problem) -> NoReturn:
    call = call_text(name_of(model), case.arguments)[:300]
    if hints.arguments_hint(model, ["given"] * len(case.arguments)):
        raise ValueError(
            f"The exercise's model cannot be called as {call}. In inputs=, give a tuple of "
            "arguments for each call: a list of them, or a function that makes them for a size."
        )
    advice = "Mend the model, or leave that input out, as lengths=range(1, 7) does the empty list."
    if isinstance(problem.error, TypeError) and all(map(is_number, case.arguments)):
        advice = hints.ONE_LIST_AS_INPUTS
    raise ValueError(
        f"The fault is in the exercise, not in the answer: its model {call} {problem.describe()}\n"
        f"{advice}"
    ) from problem.cause


def _changed_arguments(cases: list[Case]) -> tuple[int, ...]:
    """Give the places of the arguments that the model changes, on any input."""
    places = set()
    for case in cases:
        for place, given in enumerate(case.arguments):
            if not same(case.afterwards[place], given):
                places.add(place)
    return tuple(sorted(places))


def _settle_in_place(
    model: Callable[..., Any], cases: list[Case], changes_its_input: bool, asked: InPlace
) -> InPlace:
    """Give the `in_place` that fits what the model does."""
    if any(case.expected is not None for case in cases):
        if changes_its_input and asked is False:
            return "allowed"  # an answer may do whatever the model does
        return asked
    if changes_its_input and asked != "allowed":
        return True
    advice = (
        "It changes its input, so give in_place=True." if changes_its_input else "Add a return."
    )
    raise ValueError(f"The exercise's model {name_of(model)} returns nothing. {advice}")


def _require_model_accepted(exercise: ModelExercise) -> None:
    """Judge the model as if it were an answer."""
    as_the_model = exercise if exercise.changes else replace(exercise, in_place=False)
    for case in exercise.cases:
        try:
            as_the_model.judge(case, partial(CallResult, case.afterwards, case.expected))
        except WrongAnswer as wrong:
            _, _, what_accept_raised = str(wrong).partition("them.")
            raise ValueError(
                "The fault is in the exercise: accept(given, expected, got) refuses the model's "
                f"answer for {brief(exercise.given(case))}.{what_accept_raised}"
            ) from None


def _parameters(model: Callable[..., Any], count: int) -> tuple[str, ...]:
    """Give the names of the model's first parameters, and number those that have none."""
    try:
        parameters = list(inspect.signature(model).parameters.values())
    except ValueError:  # some built-in functions do not say
        parameters = []
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    names += [f"argument {place + 1}" for place in range(len(names), count)]
    return tuple(names[:count])


# Where large numbers cancel, as in 1e16 + 1 - 1e16, a float result is little but rounding, and
# another order of adding gives another result. Such a result shows itself: it changes when the last
# digits of the input are nudged. A result that is only tiny, such as a product, does not.


NOISE = 1e-13  # of the inputs' sizes; a float has about 16 digits
NUDGE = 1e-14
LARGEST = 1e300  # a larger number could make the sum infinite


def _differs_only_at_zeros(got: Any, expected: Any) -> bool:
    array = as_array(got) if is_array(expected) else None
    if array is None or array.shape != expected.shape:
        return False
    is_not_zero = expected != 0
    return same(array[is_not_zero], expected[is_not_zero])


def rounding_noise(arguments: Any) -> float:
    """Give the most that rounding can add to a sum of these arguments' numbers."""
    sizes = [abs(number) for number in _numbers_in(arguments)]
    return float(NOISE * sum(size for size in sizes if size < LARGEST))


def _numbers_in(value: Any) -> Iterator[Any]:
    if isinstance(value, dict):
        value = list(value.values())
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()  # NumPy's own numbers could overflow
    if is_number(value):
        yield value
    elif is_list(value):
        for item in value:
            yield from _numbers_in(item)


def nudged(arguments: Any) -> Any:
    """Change the last digits of each number. Each gets another nudge, or they would cancel too."""
    turns = count(1)

    def nudge(value: Any) -> Any:
        if is_float(value) or type(value) is int:
            return value * (1 + next(turns) % 7 * NUDGE)
        if type(value) is dict:
            return {key: nudge(item) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(nudge(item) for item in value)
        if is_array(value) and value.dtype.kind in "iuf" and value.size:
            return as_array(nudge(value.ravel().tolist())).reshape(value.shape)
        return value

    return nudge(arguments)
