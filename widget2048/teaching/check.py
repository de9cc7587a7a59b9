"""`check`: try a student's function on many inputs, and report the simplest that goes wrong."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from math import inf
from typing import Any

from ..guard.functions import name_of
from ..guard.problems import UNWRITTEN, Problem
from ..guard.session import Session
from ..values.arguments import require_function, true_or_false, whole_number
from ..values.copies import copy_of
from ..values.kinds import is_list_like
from ..values.text import brief
from .checking import inputs as lists
from .checking.audited import hand_over
from .checking.conventions import other_convention
from .checking.exercise import Case, Exercise, InPlace, InputsOfSize
from .checking.forbid import ForbidProbe, read_forbidden
from .checking.hints import TeachersHint, hint_for, in_place_hint, is_never_in_place, leftover_hint
from .checking.inputs import MAX_INPUTS, as_arguments, cells_in, made_by
from .checking.models import Accept, model_exercise
from .checking.report import Failure, Report, failure_of, failure_of_the_whole
from .checking.shared_variables import SharedVariables
from .checking.trial import Findings, Trial
from .costing.cost import INPUT_NAMES, inputs_to_count_on, too_costly
from .costing.growth import read_growth
from .exercises import inputs as tiles
from .exercises.table import NAMES, built_in


def check(
    fn: Callable[..., Any],
    exercise: str | Callable[..., Any] = "slide",
    *,
    lengths: Iterable[int] | None = None,
    empty: int | None = 0,
    in_place: InPlace = False,
    inputs: str | Iterable[Any] | Callable[[int], Iterable[Any]] | None = None,
    hint: TeachersHint = None,
    forbid: Iterable[str] = (),
    accept: Accept | None = None,
    growth: str | None = None,
    memory: str | None = None,
) -> Report:
    """Try a function on many inputs, and report the simplest one that it gets wrong.

    An error or an endless loop in the function ends in a report too.

    Args:
        fn: The function to check. Give its name, with no brackets after it.
        exercise: A built-in exercise: `"remove_zeros"`, `"merge"`, `"slide"`, `"points"`,
            `"transpose"`, `"move"`, `"spawn"`, `"is_over"` or `"draw"`. Or a *model*: a function
            that solves your own exercise, and so gives the expected results.
        lengths: The sizes of the inputs to try, `range(7)` by default. `[4]` suits code for
            4 x 4 only, and a model such as `max` needs `range(1, 7)`.
        empty: `None`, if an empty cell of a row or a board is `None` and not 0.
        in_place: Where the result is. With `False` it is returned, and the arguments must stay as
            they are, unless the model changes its own. With `"allowed"` it is returned, and the
            arguments may change. With `True` the function must change its list into the
            result, as `list.sort` does. Of several arguments, those count that the model changes,
            or else the first list. A model that returns nothing implies `True`.
        inputs: Only with a model. `"lists"` or `"sorted lists"`; NumPy's `"arrays"` or `"grids"`;
            `"rows"` of tiles (the default) or `"boards"`. Or a list of inputs, or a function that
            takes a size and gives such a list. An input with several arguments is a tuple.
        hint: A text to show for a wrong result, in place of ours. Or a function
            `(given, expected, got)` that gives a text, or `None` for ours.
        forbid: What the function may not use: names such as `"sorted"`, `"pop"` or `"heapq"`, and
            `"for"`, `"while"`, `"in"`, `"del"`, `"slice"` or `"recursion"`.
        accept: Only with a model. A function `(given, expected, got)` that says whether a result is
            right, for an exercise with several right answers.
        growth: The most that the steps may grow with the size: `"1"`, `"log n"`, `"n"`,
            `"n log n"`, `"n^2"` or `"n^3"`. They are counted as `cost` counts them.
        memory: The same, for the memory.

    Returns:
        A report, which counts as true if the function passed. A cell shows it in full.

    Raises:
        TypeError: `fn` is not a function, or an option has the wrong type.
        ValueError: An option has a wrong value or would do nothing, or the model fails.
        AssertionError: The line is `assert check(...)`, and the function failed. The message is
            the report.

    Examples:
        >>> report = check(lambda row: sorted(row, reverse=True), "remove_zeros")
        >>> report.failure.given, report.failure.got
        ([2, 4, 0, 0], [4, 2, 0, 0])
        >>> report.failure.hint
        'The tiles changed order. They slide along, and never pass each other.'

        With a model:

        >>> def largest(values):
        ...     return sorted(values)[-1]
        >>> print(check(largest, max, inputs="lists", lengths=range(1, 5)))
        Passed: largest was right on every input.
        >>> bool(check(largest, max, inputs="lists", lengths=[3], forbid=["sorted"]))
        False
    """
    __tracebackhide__ = True  # for pytest
    require_function(fn, "The first argument of check")
    if not (hint is None or isinstance(hint, str) or callable(hint)):
        raise TypeError(f"hint must be a text or a function, not {brief(hint)}.")
    probe = ForbidProbe(fn, read_forbidden(forbid, NAMES, fn, exercise), exercise)
    chosen = read_exercise(exercise, inputs, lengths, empty, in_place, accept)
    if growth is not None:
        growth = read_growth(growth, "growth")
    if memory is not None:
        memory = read_growth(memory, "memory")
    if (growth or memory) and not chosen.of_size:
        raise ValueError(
            "growth= and memory= try longer and longer inputs, so a fixed list of inputs will not "
            'do. Write inputs="lists", or a function that makes the inputs of any size n, such as '
            "inputs=lambda n: [list(range(n))]."
        )

    report = _judge(fn, chosen, probe, hint)
    if isinstance(exercise, str):
        report = replace(report, exercise=exercise)
    if report and chosen.of_size and (growth or memory):
        failure = too_costly(fn, chosen.of_size, growth, memory)
        if failure:
            report = replace(report, score=0, failure=failure)
    return hand_over(report, caller=sys._getframe(1))


def _judge(
    fn: Callable[..., Any], exercise: Exercise, probe: ForbidProbe, teachers_hint: TeachersHint
) -> Report:
    """Try every input, and make a report of the results."""
    name = name_of(fn)
    if not name.isidentifier():
        name = "your function"
    # A student has never heard of the teacher's model, so the exercise takes the answer's name.
    passed = Report(exercise=name, score=1.0, failure=None, function=name)

    shared = SharedVariables(fn)
    with Session(fn, probe, seed=0, quiet=True) as session:
        trial = Trial(session)
        findings = trial.try_all(exercise)
        failed = findings.shown

        fault = _fault_of_the_whole(name, findings, probe, trial, exercise)
        if fault:
            return replace(passed, score=0, failure=fault)
        if failed is None:
            return passed

        hint = hint_for(failed, trial, exercise, teachers_hint)
        if not trial.ran_away:
            cases = findings.failed + findings.passed
            if leftover := leftover_hint(failed, trial, exercise, shared):
                hint = leftover
            elif other := other_convention(trial, exercise, cases, probe.allows_numpy):
                hint = f"{hint}\n{other}"
        failure = failure_of(failed, fn, exercise, hint)

    if len(findings.passed) + len(findings.failed) < len(exercise.cases):
        # The inputs come in order, so those that were tried say little about the rest.
        return replace(passed, score=0, failure=failure, tried_all=False)
    return replace(passed, score=len(findings.passed) / len(exercise.cases), failure=failure)


def _fault_of_the_whole(
    name: str, findings: Findings, probe: ForbidProbe, trial: Trial, exercise: Exercise
) -> Failure | None:
    """Give a failure that is not that of one input, and leaves no score."""
    failed = findings.shown
    problem = failed.call.problem if failed else None
    if problem and problem.kind == "unwritten" and not findings.passed:
        is_only_wrapped = problem.what.startswith(f"needs {name},")  # as by a decorator
        return failure_of_the_whole(UNWRITTEN if is_only_wrapped else problem)

    forbidden = probe.found()
    if forbidden and failed and is_never_in_place(failed, trial, exercise):
        # That is the deeper fault. What is forbidden serves only to make the other list.
        problem = Problem("forbidden", "does not work in place")
        hint = in_place_hint(exercise.got(failed.case, failed.call))
        return failure_of_the_whole(problem, f"{hint} Your function also {forbidden.what}.")
    fault = forbidden or findings.timed_out
    return failure_of_the_whole(fault) if fault else None


# From the arguments to an exercise. An option that would do nothing is an error.


USUAL_LENGTHS = range(7)
MAX_LENGTH = 10_000
MAX_SIDE_OF_A_GRID = 100

# Each name, with the function that makes its inputs, and the largest size.
_TO_CHECK_ON: dict[str, tuple[InputsOfSize, int]] = {
    "lists": (lists.lists, MAX_LENGTH),
    "sorted lists": (lists.sorted_lists, MAX_LENGTH),
    "arrays": (lists.arrays, MAX_LENGTH),
    "grids": (lists.grids, MAX_SIDE_OF_A_GRID),
}


def read_exercise(
    exercise: Any, inputs: Any, lengths: Any, empty: Any, in_place: Any, accept: Accept | None
) -> Exercise:
    """Raises TypeError or ValueError for an option that will not do."""
    if empty is not None and (type(empty) is not int or empty != 0):
        raise ValueError(f"empty must be 0 or None, not {brief(empty)}.")
    in_place = _read_in_place(in_place)
    if accept is not None and not callable(accept):
        raise TypeError(f"accept must be a function (given, expected, got), not {brief(accept)}.")
    if callable(exercise):
        return _own_exercise(exercise, inputs, lengths, empty, in_place, accept)

    if not isinstance(exercise, str) or exercise not in NAMES:
        raise ValueError(
            f"{brief(exercise)} is not an exercise. Choose {', '.join(NAMES)}, "
            "or give a function that solves your own."
        )
    for name, value in [("inputs", inputs), ("accept", accept)]:
        if value is not None:
            raise ValueError(
                f"The exercise {exercise!r} takes no {name}=. That option is for an exercise of "
                "your own, where a function that solves it stands in place of the name."
            )
    sides = _read_lengths(lengths, tiles.MAX_LENGTH)
    chosen = built_in(exercise, sides, empty, in_place)
    if not chosen.cases:
        raise ValueError(f"lengths={sides} leaves nothing to try.")
    return chosen


def _read_in_place(in_place: Any) -> InPlace:
    if not isinstance(in_place, str):
        return true_or_false(in_place, "in_place")
    if in_place != "allowed":
        raise ValueError(f'in_place must be True, False or "allowed", not {brief(in_place)}.')
    return "allowed"


def _read_lengths(lengths: Any, longest: int) -> list[int]:
    if lengths is None:
        lengths = USUAL_LENGTHS
    if not is_list_like(lengths) and not isinstance(lengths, set):
        raise TypeError(f"lengths must be a list such as [4], not {brief(lengths)}.")
    return sorted({whole_number(length, "A length", 0, longest) for length in lengths})


def _own_exercise(
    model: Callable[..., Any],
    inputs: Any,
    lengths: Any,
    empty: int | None,
    in_place: InPlace,
    accept: Accept | None,
) -> Exercise:
    if inputs is None:
        inputs = "rows"
    cases = list(islice(_cases(inputs, lengths, empty), MAX_INPUTS + 1))
    if not 1 <= len(cases) <= MAX_INPUTS:
        raise ValueError(f"inputs and lengths must give from 1 to {MAX_INPUTS:,} inputs.")
    has_any_size = callable(inputs) or isinstance(inputs, str)
    of_size = inputs_to_count_on(inputs, empty) if has_any_size else None
    return model_exercise(model, cases, in_place, of_size, accept)


def _cases(inputs: Any, lengths: Any, empty: int | None) -> Iterable[Case]:
    """Give a case for each input. The model has yet to fill in what is expected."""
    name = inputs if isinstance(inputs, str) else ""
    if name in tiles.NAMED:
        made = tiles.NAMED[name](_read_lengths(lengths, tiles.MAX_LENGTH))
        return (Case((tiles.with_empty(x, empty),), None, tiles.sides_of(x)) for x in made)
    if empty is None:
        raise ValueError('empty=None would do nothing here. It goes with "rows" and "boards".')
    if name in _TO_CHECK_ON:
        of_size, largest = _TO_CHECK_ON[name]
        cases = _cases_of_each_length(of_size, _read_lengths(lengths, largest))
        return _telling_grids_first(cases) if name == "grids" else cases
    if callable(inputs):
        return _cases_of_each_length(partial(made_by, inputs), _read_lengths(lengths, MAX_LENGTH))
    if is_list_like(inputs):
        return _listed_cases(inputs, lengths)

    message = (
        f"inputs must be {INPUT_NAMES}, a function of the size or a list, not {brief(inputs)}."
    )
    if name:
        raise ValueError(message)
    raise TypeError(message)


def _cases_of_each_length(of_size: InputsOfSize, lengths: list[int]) -> Iterator[Case]:
    for length in lengths:
        for given in of_size(length):
            yield Case(as_arguments(given), None, frozenset({length}))


def _telling_grids_first(cases: Iterable[Case]) -> list[Case]:
    """Put those of 2 x 3 first. On a smaller one, a report could not show rows from columns."""
    return sorted(cases, key=lambda case: case.arguments[0].shape != (2, 3))


def _listed_cases(inputs: Iterable[Any], lengths: Any) -> list[Case]:
    """Give the smallest first, but an empty input last, since it has the least to show."""
    if lengths is not None:
        raise ValueError("lengths= would do nothing here, since inputs= lists every input.")
    given = [as_arguments(copy_of(each)) for each in islice(inputs, MAX_INPUTS + 1)]
    given.sort(key=lambda arguments: cells_in(arguments) or inf)
    return [Case(arguments, None) for arguments in given]
