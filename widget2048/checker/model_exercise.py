"""An exercise from a teacher's model function."""

import copy
import inspect
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NoReturn

from ..drawing.cells import holds_tiles
from ..guard.functions import name_of
from ..guard.mishaps import Mishap
from ..guard.streams import Printed
from ..values.equality import same, shares_rows
from ..values.kinds import is_list, is_series
from ..values.text import brief, call_text
from . import hints
from .exercises import answers, inputs
from .exercises.answers import WrongAnswer
from .exercises.inputs import Case, as_arguments, size_of_input
from .exercises.table import Ask, Exercise
from .report import Style
from .trial import Convention, guard_for, with_empty

MAX_INPUTS = 100_000
_GENERATED: dict[str, Callable[[Sequence[int]], Any]] = {
    "rows": inputs.rows,
    "boards": inputs.boards,
}


def own_exercise(model: Callable[..., Any], inputs: Any, convention: Convention) -> Exercise:
    """The model runs first, on every input, so that its faults never count as a student's."""
    solved = _solve(model, _read_inputs(inputs, convention), convention.in_place)
    style = Style(
        _parameters(model, max((len(case.arguments) for case in solved), default=1)),
        tiles_given=all(holds_tiles(x) for case in solved for x in case.arguments if is_list(x)),
        tiles_expected=all(holds_tiles(case.expected) for case in solved),
    )
    return Exercise(name_of(model), lambda _: solved, answers.read_like, _judge, style, own=True)


def _judge(case: Case, ask: Ask) -> None:
    if not same(answer := ask(), case.expected):
        raise WrongAnswer(hints.difference_hint(case.expected, answer))
    if shares_rows(answer) and not shares_rows(case.expected):
        raise WrongAnswer(hints.SHARED_ROWS)


def _read_inputs(inputs: Any, convention: Convention) -> list[tuple[Any, ...]]:
    if isinstance(inputs, str) and inputs in _GENERATED:
        made = _GENERATED[inputs](convention.lengths)
        return [(with_empty(given, convention.empty),) for given in made]
    if not is_series(inputs):
        raise (ValueError if isinstance(inputs, str) else TypeError)(
            f'inputs must be "rows", "boards" or a list of inputs, not {brief(inputs)}.'
        )
    given = [as_arguments(x) for x in islice(inputs, MAX_INPUTS + 1)]
    if not 1 <= len(given) <= MAX_INPUTS:
        raise ValueError(f"inputs must have from 1 to {MAX_INPUTS:,} inputs.")
    return sorted(copy.deepcopy(given), key=size_of_input)


def _solve(model: Callable[..., Any], inputs: list[tuple[Any, ...]], in_place: bool) -> list[Case]:
    guard = guard_for(model, inputs)
    returned, afterwards = [], []
    with guard.session(Printed(), seed=0):
        for arguments in inputs:
            copies = copy.deepcopy(arguments)
            value, mishap = guard.call(*copies)
            if mishap:
                _blame_the_exercise(model, arguments, mishap)
            returned.append(answers.as_expected(value))
            afterwards.append(copies[0] if copies else None)

    solved = list(zip(inputs, returned, afterwards, strict=True))
    changes = any(given and is_list(now) and not same(now, given[0]) for given, _, now in solved)
    if in_place and changes:
        returns_more = any(value is not None and not same(value, now) for _, value, now in solved)
        return [Case(given, now, (value,) if returns_more else ()) for given, value, now in solved]
    if solved and all(value is None for value in returned):
        advice = "It changes its input, so add in_place=True." if changes else "Add a return."
        raise ValueError(f"The exercise's model {name_of(model)} returns nothing. {advice}")
    return [Case(given, value) for given, value, _ in solved]


def _blame_the_exercise(
    model: Callable[..., Any], arguments: tuple[Any, ...], mishap: Mishap
) -> NoReturn:
    call = call_text(name_of(model), arguments)
    if hints.arguments_hint(model, ["given"] * len(arguments)):
        raise ValueError(
            f"The exercise's model cannot be called as {call}. "
            "In inputs=, give a tuple of arguments for each call."
        )
    raise ValueError(
        f"The fault is in the exercise, not in the answer: its model {call} {mishap.tell()}\n"
        "Mend the model, or leave that input out with lengths= or inputs=."
    ) from (mishap.error if mishap.kind == "error" else None)


def _parameters(model: Callable[..., Any], count: int) -> tuple[str, ...]:
    """The names of the model's first parameters."""
    try:
        parameters = inspect.signature(model).parameters.values()
        names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    except ValueError:  # some built-in functions do not say
        names = []
    return (*names[:count], *(f"argument {n + 1}" for n in range(len(names), count)))
