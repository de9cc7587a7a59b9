"""The most useful hint that is true of a failed case. `hint_for` chooses it."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any

from ...guard.functions import variable_of
from ...guard.limits import Limits
from ...guard.problems import Problem
from ...guard.session import run
from ...values.equality import is_nan, same, shared_rows
from ...values.kinds import (
    is_array,
    is_board,
    is_list,
    is_number,
    is_pandas_series,
    is_truth_value,
    whole,
)
from ...values.text import brief, count, in_full
from . import array_hints
from .array_hints import dtype_hint, mask_hint, wrong_shape_hint
from .exercise import Exercise, NotAnAnswer
from .shared_variables import SharedVariables
from .trial import RESERVE_LINES, FailedCase, Trial

TeachersHint = str | Callable[[Any, Any, Any], str | None] | None


def hint_for(failed: FailedCase, trial: Trial, exercise: Exercise, teachers: TeachersHint) -> str:
    """Speak of the first of these that went wrong: the call, the input, the kind, the value."""
    case, call = failed.case, failed.call
    if call.problem:
        never_began = isinstance(call.problem.error, TypeError) and not call.problem.place
        if never_began:
            return arguments_hint(trial.fn, exercise.parameters) or "The call failed."
        return f"{exercise.more_on(case, call.problem)} {problem_hint(call.problem)}".strip()

    got = exercise.got(case, call)
    if failed.changed and (got is None or not failed.wrong):
        place = failed.changed[0]
        name = f"input called {exercise.parameters[place]}" if len(case.arguments) > 1 else "input"
        return changed_hint(name, call.arguments[place], returned_nothing=got is None)
    if isinstance(failed.wrong, NotAnAnswer):
        return str(failed.wrong)
    if is_never_in_place(failed, trial, exercise):
        return in_place_hint(got)
    return _hint_on_the_value(failed, exercise, teachers)


def is_never_in_place(failed: FailedCase, trial: Trial, exercise: Exercise) -> bool:
    """Say whether a function that should change its list has left it alone, on every input."""
    if failed.call.problem or exercise.in_place is not True:
        return False
    is_read_from_an_argument = exercise.got(failed.case, failed.call) is not failed.call.returned
    return is_read_from_an_argument and not trial.ever_changed_its_input


def in_place_hint(given: Any) -> str:
    return array_hints.NOT_IN_PLACE if is_array(given) else NOT_IN_PLACE


def _hint_on_the_value(failed: FailedCase, exercise: Exercise, teachers: TeachersHint) -> str:
    """Give the teacher's hint if there is one, and else ours."""
    ours = str(failed.wrong)
    if _sharing_does_harm(exercise.got(failed.case, failed.call), exercise.expected(failed.case)):
        ours = SHARED_ROWS
    if not callable(teachers):
        return teachers or ours
    outcome = run(teachers, exercise.facts(failed.case, failed.call), Limits(RESERVE_LINES))
    if outcome.problem:  # the mark is already certain, so the student need not lose the report
        return f"{ours} The exercise's own hint is missing, since it {outcome.problem.what}."
    return str(outcome.value or ours)


def _sharing_does_harm(got: Any, expected: Any) -> bool:
    """Say whether two rows are one list where they should differ."""
    if not is_list(expected):
        return False
    pairs = [(one, other) for one, other in shared_rows(got) if other < len(expected)]
    return any(not same(expected[one], expected[other]) for one, other in pairs)


def leftover_hint(
    failed: FailedCase, trial: Trial, exercise: Exercise, shared: SharedVariables
) -> str | None:
    """Blame the variables that outlive a call, but only if they really decide this result."""
    names = shared.changed()
    if not names:
        return None
    with shared.as_at_first():
        fresh_failure = trial.attempt(exercise, failed.case)
        # It still fails. But the leftover may be from before this check: then each call differs.
        if fresh_failure:
            first = brief(fresh_failure.call.returned), fresh_failure.call.arguments
            again = trial.call(exercise, failed.case)
            if same((brief(again.returned), again.arguments), first):
                return None
    return (
        f"An earlier call left something behind in {' or '.join(names)}, and it changed this "
        "result. A global variable or a default value is made once, and all calls share it."
    )


# Hints that are true of any exercise.


NOT_IN_PLACE = (
    "The list that was given ends as it began. In place means changing its own cells. "
    "`row[i] = ...` does that, while `row = ...` only gives the name to another list. "
    "If you do change the cells, is each change undone again?"
)
SHARED_ROWS = "Several of your rows are one and the same list: a change to one shows in all."

ONE_LIST_AS_INPUTS = (
    "inputs= must give a list of inputs, and each item of it is one call. To try one list, put it "
    "in another: inputs=[[3, 1, 2]], or inputs=lambda n: [list(range(n))]."
)
_LEAVE_IT = "The code that calls your function may still need it, so work on a copy."

_PROBLEM_HINTS = {
    "unwritten": "Write what is missing, and check again.",
    "unfinished": "That line stands in for code that is still to be written. "
    "Write what this input needs, or delete the line if you have.",
    "endless": "It took too many steps. If a loop never ends, "
    "what must change each time round for it to stop?",
    "memory": "A value keeps growing. What is added each time round, and when does that stop?",
    "sleep": "A check calls your function many times, so it cannot wait. Take the sleep out.",
    "slow": "A check calls your function many times. What takes so long in each call?",
    "recursion": "The function keeps calling itself. When should it stop, and does it get there?",
    "input": "Nobody is there to type. All that the function needs is in its arguments.",
    "exit": "exit() ends the whole program. A function hands its answer back with return.",
    "forbidden": "The exercise is to find a way without it.",
}
_ERROR_HINTS = {
    "raised UnboundLocalError": "A variable is used before it has a value. Is it set on every "
    "way to that line, also when a loop never runs or an `if` is false?",
    "raised IndexError": "An index is outside its list, or the list is empty. "
    "Which indexes exist when that line runs?",
    "raised NameError": "A name is used before it has a value. Is it spelled correctly, "
    "and has its cell run?",
}


def problem_hint(problem: Problem) -> str:
    """Give a question that leads to the cause of a problem."""
    usual = "Python stopped at that line. What do its variables hold for this input?"
    on_the_error = _ERROR_HINTS.get(problem.what) or array_hints.error_hint(problem.error)
    return on_the_error or _PROBLEM_HINTS.get(problem.kind, usual)


def changed_hint(name: str, now: Any, returned_nothing: bool) -> str:
    """Give the hint for an argument that should have stayed as it was."""
    change = f"{name} was changed: it is now {brief(now)}."
    if returned_nothing:
        return f"Nothing was returned, and the {change} Methods such as sort() only return None."
    if is_array(now):
        return f"The {change} {_LEAVE_IT} {array_hints.SLICES_ARE_VIEWS}"
    return f"The {change} {_LEAVE_IT}"


def arguments_hint(fn: Callable[..., Any], names: Sequence[str]) -> str | None:
    """Say that a function cannot be called with these arguments, or give None if it can."""
    try:
        signature = inspect.signature(fn, follow_wrapped=False)
        signature.bind(*names)
    except TypeError:
        return (
            f"The function could not be called. It takes ({', '.join(signature.parameters)}), "
            f"but it gets {count(len(names), 'argument')}: ({', '.join(names)})."
        )
    except ValueError:  # some built-in functions do not say what they take
        pass
    return None


def inputs_hint(fn: Callable[..., Any], inputs: list[Any], size: int) -> str | None:
    """Say how to write `inputs=`, if the inputs of a size do not fit a function."""
    needed = _required_parameters(fn)
    given = [each if type(each) is tuple else (each,) for each in inputs]
    if len(needed) > 1 and any(len(arguments) < len(needed) for arguments in given):
        example = ", ".join(["list(range(n))", *["-1"] * (len(needed) - 1)])
        return (
            f"It takes {len(needed)} arguments, ({', '.join(needed)}), and each input has fewer. "
            "Give inputs= a function that makes a list of tuples, one tuple for each call:\n"
            f"cost({variable_of(fn)}, inputs=lambda n: [({example})])"
        )
    is_one_list = len(inputs) >= size and all(map(is_number, inputs))
    return ONE_LIST_AS_INPUTS if is_one_list else None


def _required_parameters(fn: Callable[..., Any]) -> list[str]:
    try:
        parameters = inspect.signature(fn).parameters.values()
    except ValueError:  # some built-in functions do not say what they take
        return []
    by_position = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    return [each.name for each in by_position if each.default is each.empty]


def difference_hint(expected: Any, got: Any) -> str:
    """Say how two values differ."""
    hint = wrong_shape_hint(expected, got) or mask_hint(expected, got)
    return hint or f"{_value_hint(expected, got)} {dtype_hint(expected, got)}".strip()


def _value_hint(expected: Any, got: Any) -> str:
    if is_number(expected) and is_number(got) and not is_nan(expected) and not is_nan(got):
        return f"Your result is too {'large' if got > expected else 'small'}."
    if is_pandas_series(expected) and is_pandas_series(got) and same(list(got), list(expected)):
        labels = f"{brief(list(expected.index))}, and yours are {brief(list(got.index))}"
        return f"The values are correct, but their labels should be {labels}."
    if isinstance(expected, Mapping) and isinstance(got, Mapping):
        return _entry_hint(expected, got)
    if isinstance(expected, Set) and (isinstance(got, Set) or is_list(got)):
        with suppress(TypeError):
            return _member_hint(set(expected), {tuple(x) if is_list(x) else x for x in got})
    if is_list(expected) and is_list(got):
        return _list_hint(expected, got)
    return f"The result should be {brief(expected)}, and yours is {brief(got)}."


def _list_hint(expected: Any, got: Any) -> str:
    are_several_arrays = not is_array(expected) and all(map(is_array, expected))
    if are_several_arrays and len(got) == len(expected):
        index, right, wrong = _differing(expected, got)
        return f"Look at the array at index {index}. {difference_hint(right, wrong)}"
    if is_board(expected) and is_board(got):
        return shape_hint(expected, got) or _first_difference(expected, got)
    if len(got) != len(expected):
        return (
            f"The length is wrong: the result has {count(len(expected), 'item')}, "
            f"and yours has {len(got)}."
        )
    if sorted(map(in_full, got)) == sorted(map(in_full, expected)):
        return f"The items are correct, but their order is not. {_first_difference(expected, got)}"
    return _first_difference(expected, got)


def _entry_hint(expected: Mapping[Any, Any], got: Mapping[Any, Any]) -> str:
    if expected.keys() != got.keys():
        return f"The keys are wrong. {_member_hint(set(expected), set(got))}"
    wrong_keys = [key for key in expected if not same(got[key], expected[key])]
    if not wrong_keys:
        order = f"{brief(list(expected))}, and yours are {brief(list(got))}"
        return f"The entries are correct, but their order is not. The keys should be {order}."
    key = wrong_keys[0]
    if is_list(expected[key]) and is_list(got[key]):
        return f"Look at {brief(key)}. {difference_hint(expected[key], got[key])}"
    return f"For {brief(key)} you have {brief(got[key])}, not {brief(expected[key])}."


def _member_hint(expected: set[Any], got: set[Any]) -> str:
    """Name one member: the least by its text, since a set's order changes from run to run."""
    if missing := expected - got:
        return f"Yours lacks {min(map(brief, missing))}."
    if extra := got - expected:
        return f"Yours has {min(map(brief, extra))}, which does not belong."
    return "An item comes more than once in yours."


def shape_hint(expected: Any, got: Any) -> str | None:
    """Say how a board's shape is wrong, or give None if it is right."""
    lengths, needed = [len(row) for row in got], [len(row) for row in expected]
    if lengths == needed:
        return None
    if len(set(needed)) == 1 and lengths == [len(needed)] * needed[0]:
        return (
            f"The board is on its side: the result is {len(needed)} x {needed[0]}, "
            f"and yours is {needed[0]} x {len(needed)}."
        )
    if len(lengths) != len(needed):
        return (
            f"The shape is wrong: the result has {count(len(needed), 'row')}, "
            f"and yours has {len(lengths)}."
        )
    row = next(r for r, length in enumerate(lengths) if length != needed[r])
    return (
        f"The length of row {row} is wrong: it should be {needed[row]}, "
        f"and yours is {lengths[row]}."
    )


def _first_difference(expected: Any, got: Any) -> str:
    index, right, wrong = _differing(expected, got)
    place = f"index {index}"
    if is_array(expected) and expected.ndim > 2 and is_board(wrong):
        return f"Look at the grid at {place}. {_list_hint(right, wrong)}"
    if is_board(expected) and is_board(got) and not same(list(wrong), list(right)):
        column, right, wrong = _differing(right, wrong)
        place = f"row {index}, column {column}"
    return f"The first difference is at {place}: you have {brief(wrong)}, not {brief(right)}."


def _differing(expected: Any, got: Any) -> tuple[int, Any, Any]:
    """Give the first index at which two lists differ, and their items there."""
    for index, (right, wrong) in enumerate(zip(expected, got, strict=True)):
        if not same(wrong, right):
            return index, right, wrong
    raise ValueError("These lists do not differ.")


# Results that are no answer at all.


def require_something(value: object) -> None:
    """Raise NotAnAnswer for None."""
    if value is None:
        raise NotAnAnswer(
            "Nothing was returned, or only None. Does every way through the function return a "
            "result? Printing is not returning, and append() and sort() only return None."
        )


def require_list(value: Any, what: str, depth: int) -> None:
    """Raise NotAnAnswer unless the value is a list (depth 1) or a list of lists (depth 2)."""
    require_something(value)
    if isinstance(value, Iterator):
        raise NotAnAnswer(f"That is an iterator, which is not a list yet. Return {what}.")
    if not is_list(value):
        raise NotAnAnswer(f"That is not a list. Return {what}.")
    is_several = isinstance(value, tuple) and len(value) > 1
    if is_several and max(map(_depth, value)) == depth:  # as after `return row, score`
        raise NotAnAnswer(f"That is a tuple of several things. Return only {what}.")


def _depth(value: Any) -> int:
    if not is_list(value):
        return 0
    return 2 if any(map(is_list, value)) else 1


def read_truth(value: object) -> bool:
    """Read True, False, 1 or 0. Raises NotAnAnswer for anything else."""
    require_something(value)
    if not is_truth_value(value) and whole(value) not in (0, 1):
        raise NotAnAnswer("That is neither True nor False.")
    return bool(value)


def require_kind(value: Any, expected: Any) -> None:
    """Raise NotAnAnswer if a wrong result is not even of the expected one's kind."""
    if expected is not None:
        require_something(value)
    if is_truth_value(expected):
        read_truth(value)
    elif is_number(expected) and not is_number(value):
        raise NotAnAnswer("That is not a number. Return the number alone.")
    elif is_list(expected) and not (isinstance(value, tuple) and isinstance(expected, tuple)):
        what = "a list of rows" if is_board(expected) else "a list or a tuple"
        if is_array(expected):
            what = f"an array of shape {expected.shape}"
        require_list(value, what, _depth(expected))
