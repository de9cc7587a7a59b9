"""What every exercise can do: give its inputs, call a function, and judge what came of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..guard.guard import Guard
from ..guard.mishaps import Mishap
from ..values.copies import copy_of
from .hints import mishap_hint

InPlace = bool | Literal["allowed"]
Arguments = tuple[Any, ...]
InputsOfSize = Callable[[int], Iterable[Any]]


@dataclass(frozen=True)
class Case:
    arguments: Arguments
    expected: Any
    sides: frozenset[int] = frozenset()  # the `lengths` that it belongs to
    model_lines: int = 0  # what the model took, so that an answer may take as much
    model_seconds: float = 0


@dataclass(frozen=True)
class Outcome:
    """One call of the student's function."""

    arguments: Arguments  # as the call left them
    returned: Any
    mishap: Mishap | None
    printed: str


Ask = Callable[[], Outcome]  # calls the function once more


class Variant(NamedTuple):
    """Another task that students often solve in place of the one that was set."""

    does: str  # follows "it"
    exercise: "Exercise"
    option: str = ""  # of `check`, which would accept it


@dataclass(frozen=True)
class Exercise:
    name: str
    parameters: tuple[str, ...]
    cases: Sequence[Case]  # simplest first
    in_place: InPlace
    of_size: InputsOfSize | None  # for counting what an answer costs

    expected_label = "expected"

    def arguments(self, case: Case) -> Arguments:
        """Fresh ones, as the function gets them."""
        return tuple(copy_of(case.arguments))

    def call(self, guard: Guard, case: Case, arguments: Arguments) -> tuple[Any, Mishap | None]:
        return guard.call(*arguments)

    def judge(self, case: Case, ask: Ask) -> None:
        """Raises WrongAnswer, with the hint."""
        raise NotImplementedError

    def expected(self, case: Case) -> Any:
        raise NotImplementedError

    def got(self, case: Case, outcome: Outcome) -> Any:
        raise NotImplementedError

    def given(self, case: Case) -> Any:
        arguments = self.arguments(case)
        return arguments[0] if len(arguments) == 1 else arguments

    def direction(self, case: Case) -> str | None:
        return None

    def labelled(self, case: Case) -> list[tuple[str, Any]]:
        """The arguments as a report shows them."""
        named = zip(self.parameters, self.arguments(case), strict=False)
        return [(f"given {name}" if len(case.arguments) > 1 else "given", x) for name, x in named]

    def watched(self, case: Case) -> Arguments | None:
        """The arguments with which `watch` repeats this case, if it can."""
        return self.arguments(case)

    def facts(self, case: Case, outcome: Outcome) -> tuple[Any, Any, Any]:
        """What a teacher's function gets: copies of what was given, expected and got."""
        return self.given(case), copy_of(self.expected(case)), copy_of(self.got(case, outcome))

    def mishap_hint(self, case: Case, mishap: Mishap) -> str:
        return mishap_hint(mishap)

    def variants(self) -> Iterator[Variant]:
        return iter(())

    def other_places(self) -> list[InPlace]:
        """The other values of `in_place` that a teacher could choose."""
        return [mode for mode in ("allowed", True, False) if mode != self.in_place]
