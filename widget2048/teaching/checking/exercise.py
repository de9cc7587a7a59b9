"""What every exercise can do: give its inputs, call a function, and judge what came of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

from ...guard.limits import Limits
from ...guard.problems import Problem
from ...guard.session import Outcome, Session
from ...values.copies import copy_of, is_plain_data

InPlace = bool | Literal["allowed"]
Arguments = tuple[Any, ...]
InputsOfSize = Callable[[int], Iterable[Any]]


def copy_arguments(arguments: Arguments) -> Arguments:
    """Give each argument its own copy, as typing the call would, even if one list stands twice.

    Objects are copied together, so that a node that was in a linked list is in its copy too.
    """
    are_plain = [is_plain_data(argument) for argument in arguments]
    if not all(are_plain):
        arguments = copy_of(arguments)
    pairs = zip(arguments, are_plain, strict=True)
    return tuple(copy_of(argument) if is_plain else argument for argument, is_plain in pairs)


@dataclass(frozen=True)
class Case:
    arguments: Arguments
    expected: Any
    sides: frozenset[int] = frozenset()  # the `lengths` that it belongs to
    # The rest is what a teacher's model did with it. An answer may take as much as the model.
    model_lines: int = 0
    model_seconds: float = 0
    afterwards: Arguments = ()  # the arguments, as the model left them
    is_lazy: bool = False  # the model gave an iterator


class CallResult(NamedTuple):
    """One call of the student's function."""

    arguments: Arguments  # as the call left them
    returned: Any
    problem: Problem | None = None
    printed: str = ""


Ask = Callable[[], CallResult]  # calls the function once more


class Facts(NamedTuple):
    """What a teacher's `accept` or `hint` gets."""

    given: Any
    expected: Any
    got: Any


class Variant(NamedTuple):
    """Another task that students often solve in place of the one that was set."""

    does: str  # follows "it"
    exercise: "Exercise"
    advice: str = ""


@dataclass(frozen=True)
class Exercise:
    """Each kind of exercise writes `judge`, `expected` and `got`, and may change the rest."""

    name: str
    parameters: tuple[str, ...]
    cases: Sequence[Case]  # simplest first
    in_place: InPlace
    of_size: InputsOfSize | None  # for counting what an answer costs

    # In a variant: what becomes of each argument on its way to the function.
    convert: Callable[[Any], Any] | None = field(default=None, kw_only=True)

    our_seconds: ClassVar[float] = 0  # that each call takes for work of ours

    def judge(self, case: Case, ask: Ask) -> None:
        """Ask the function as often as it takes. Raises WrongAnswer, with the hint."""
        raise NotImplementedError

    def expected(self, case: Case) -> Any:
        raise NotImplementedError

    def got(self, case: Case, call: CallResult) -> Any:
        """Give a call's result, which may be in its arguments."""
        raise NotImplementedError

    def arguments(self, case: Case) -> Arguments:
        """Give fresh arguments, as the function gets them."""
        return copy_arguments(case.arguments)

    def run(self, session: Session, case: Case, arguments: Arguments, limits: Limits) -> Outcome:
        return session.run(arguments, limits)

    # For a report.

    @property
    def expected_label(self) -> str:
        return "expected"

    @property
    def is_about_tiles(self) -> bool:
        return True

    def expected_to_show(self, case: Case) -> Any:
        return self.expected(case)

    def hidden_return(self, case: Case, call: CallResult) -> tuple[Any, Any] | None:
        """Give the expected and the returned value, if they differ and `got` does not show it."""
        return None

    def given(self, case: Case) -> Any:
        """Give the one argument, or a tuple of several."""
        arguments = self.arguments(case)
        return arguments[0] if len(arguments) == 1 else arguments

    def direction(self, case: Case) -> str | None:
        return None

    def labelled(self, case: Case) -> list[tuple[str, Any]]:
        """Give each argument with the words that stand before it."""
        arguments = self.arguments(case)
        if len(arguments) == 1:
            return [("given", arguments[0])]
        named = zip(self.parameters, arguments, strict=False)
        return [(f"given {name}", argument) for name, argument in named]

    def watched(self, case: Case) -> Arguments | None:
        """Give the arguments with which `watch` repeats this case, if it can."""
        return self.arguments(case)

    def facts(self, case: Case, call: CallResult) -> Facts:
        """Give copies, so that a teacher's function cannot change the report."""
        return Facts(self.given(case), copy_of(self.expected(case)), copy_of(self.got(case, call)))

    def more_on(self, case: Case, problem: Problem) -> str:
        """Give a sentence to put before the usual hint on a call that gave no result, or ""."""
        return ""

    def variants(self) -> Iterator[Variant]:
        return iter(())

    def other_places(self) -> list[InPlace]:
        """Give the other values of `in_place` that a teacher could choose."""
        places: list[InPlace] = ["allowed", True, False]
        return [place for place in places if place != self.in_place]


class WrongAnswer(Exception):
    """Its message is the hint."""


class NotAnAnswer(WrongAnswer):
    """The result is not even of the kind that the exercise asks for."""
