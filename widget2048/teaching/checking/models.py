"""Make an exercise from a teacher's model.

The model runs first, on every input, so that its faults never count as a student's.
"""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from ...guard.functions import name_of
from ...guard.problems import Mishap
from ...guard.session import Session
from ...values.copies import copy_of, is_lazy, settled
from ...values.equality import same
from ...values.kinds import is_number
from ...values.text import brief, call_text
from . import hints
from .answers import WrongAnswer
from .exercise import Call, Case, InPlace, InputsOfSize, copy_arguments
from .model_exercise import MODEL_LIMITS, Accept, ModelExercise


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
    if outcome.mishap:
        _blame_the_exercise(session.fn, case, outcome.mishap)
    was_lazy, result = outcome.value
    return replace(
        case,
        expected=copy_of(result),
        model_steps=outcome.steps,
        model_seconds=outcome.seconds,
        afterwards=arguments,
        is_lazy=was_lazy,
    )


def _blame_the_exercise(model: Callable[..., Any], case: Case, mishap: Mishap) -> NoReturn:
    call = call_text(name_of(model), case.arguments)[:300]
    if hints.arguments_hint(model, ["given"] * len(case.arguments)):
        raise ValueError(
            f"The exercise's model cannot be called as {call}. In inputs=, give a tuple of "
            "arguments for each call: a list of them, or a function that makes them for a size."
        )
    advice = "Mend the model, or leave that input out, as lengths=range(1, 7) does the empty list."
    if isinstance(mishap.error, TypeError) and all(map(is_number, case.arguments)):
        advice = hints.ONE_LIST_AS_INPUTS
    raise ValueError(
        f"The fault is in the exercise, not in the answer: its model {call} {mishap.describe()}\n"
        f"{advice}"
    ) from mishap.cause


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
            as_the_model.judge(case, partial(Call, case.afterwards, case.expected))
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
