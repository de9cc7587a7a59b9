"""An exercise whose expected results come from a teacher's model. models.py makes one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...guard.limits import Limits
from ...guard.session import Outcome, Session, run
from ...values.copies import copy_of, settled
from ...values.equality import same, shared_rows
from ...values.kinds import is_labelled, is_list
from ...values.text import brief
from . import hints
from .answers import NotAnAnswer, WrongAnswer, require_kind, require_something
from .exercise import Arguments, Ask, Call, Case, Exercise, Facts, InPlace
from .rounding import nudged, rounding_noise

MODEL_LIMITS = Limits(steps=20_000_000, seconds=20)

Accept = Callable[[Any, Any, Any], object]


@dataclass(frozen=True)
class ModelExercise(Exercise):
    """A case's `expected` is what the model returned."""

    model: Callable[..., Any]
    accept: Accept | None
    changes: tuple[int, ...]  # the arguments in which the model leaves its result
    returns_more: bool  # whether it returns something besides those

    @property
    def expected_label(self) -> str:
        return "one possible answer" if self.accept else "expected"

    def other_places(self) -> list[InPlace]:
        return [] if self.changes else super().other_places()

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
        if is_list(result) and hasattr(result, "to_list") and not is_labelled(result):
            return result.to_list()
        return result

    def got(self, case: Case, call: Call) -> Any:
        return self._result(case, call.arguments, call.returned)

    def facts(self, case: Case, call: Call) -> Facts:
        """Where the model also returns a value, `expected` and `got` are pairs with that value."""
        given, expected, got = super().facts(case, call)
        if self.accept and self.returns_more:
            return Facts(given, (expected, copy_of(case.expected)), (got, copy_of(call.returned)))
        return Facts(given, expected, got)

    # Whether it is right.

    def judge(self, case: Case, ask: Ask) -> None:
        if self.accept:
            self._judge_by_accept(self.accept, case, ask())
        else:
            self._judge_by_equality(case, ask())

    def _judge_by_equality(self, case: Case, call: Call) -> None:
        got = self.got(case, call)
        expected = self._models_result(case, case.afterwards, case.expected)
        if not same(got, expected):
            self._name_the_wrong_argument(case, call)
            if not self._is_only_rounding(case, got, expected):
                require_kind(got, expected)
                raise WrongAnswer(hints.difference_hint(expected, got))
        if shared_rows(got) and not shared_rows(expected):
            raise WrongAnswer(hints.SHARED_ROWS)
        if self.returns_more and not same(call.returned, case.expected):
            raise NotAnAnswer(
                f"The list is correct, but the function must also return {brief(case.expected)}, "
                f"and it returned {brief(call.returned)}."
            )

    def _name_the_wrong_argument(self, case: Case, call: Call) -> None:
        """Raise WrongAnswer for the first that differs, if the result is in several arguments."""
        places = self._places(case)
        if len(places) < 2:
            return
        for place in places:
            if not same(call.arguments[place], case.afterwards[place]):
                hint = hints.difference_hint(case.afterwards[place], call.arguments[place])
                raise WrongAnswer(f"Look at {self.parameters[place]}. {hint}")

    def _judge_by_accept(self, accept: Accept, case: Case, call: Call) -> None:
        hint = "Several answers may be right, but this is not one of them."
        try:
            if accept(*self.facts(case, call)):
                return
        except Exception as error:  # as when an index that the student gave is outside the list
            hint += f" (For the teacher: accept raised {type(error).__name__} on it.)"
        if self.expected(case) is not None:
            require_something(self.got(case, call))
        raise WrongAnswer(hint)

    def _is_only_rounding(self, case: Case, got: Any, expected: Any) -> bool:
        """Say whether a result differs only where the model's own is little but rounding."""
        if not same(got, expected, noise=rounding_noise(case.arguments)):
            return False
        if same(expected, 0):
            return True
        arguments = nudged(copy_of(case.arguments))
        outcome = run(self.model, arguments, MODEL_LIMITS, then=settled)
        if outcome.mishap:
            return False
        return not same(self._models_result(case, arguments, outcome.value), expected)
