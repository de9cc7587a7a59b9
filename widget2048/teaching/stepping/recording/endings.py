"""How a call has ended. A trace function hears "return" also for a yield and for an error."""

import dis
import inspect
import traceback
from types import FrameType
from typing import Literal

from .calls import Call

Ending = Literal["returned", "yielded", "raised", "waits", "closed"]

_RETURNING = ("RETURN_VALUE", "RETURN_CONST")
_RAISING = ("RAISE_VARARGS", "RERAISE")


class Endings:
    """Hears of each error, so that it can tell the endings apart."""

    def __init__(self) -> None:
        self.last_error: BaseException | None = None
        # For each frame since it was last resumed: its errors, by the instruction that met them.
        self._errors: dict[FrameType, dict[int, BaseException]] = {}
        self._just_raised: tuple[FrameType, Call] | None = None

    def hear_error(self, frame: FrameType, error: BaseException) -> None:
        """Note an error that has reached a frame. It may be caught there."""
        self.last_error = error
        errors = self._errors.setdefault(frame, {})
        errors.pop(frame.f_lasti, None)  # so that the latest comes last
        errors[frame.f_lasti] = error
        self.name_the_error(error)

    def name_the_error(self, error: BaseException) -> None:
        """Put right the call that this error came out of.

        Python does not tell of an error that is raised again, so that call may have named one that
        it had caught meanwhile.
        """
        if self._just_raised:
            frame, call = self._just_raised
            if any(each is frame for each, _ in traceback.walk_tb(error.__traceback__)):
                call.result = type(error).__name__
            self._just_raised = None

    def ending_of(self, frame: FrameType, result: object, call: Call | None) -> Ending:
        """Say what a "return" event means, by the instruction at which the frame stands.

        If that is an error, the call is told so.
        """
        errors = self._errors.pop(frame, {})
        flags = frame.f_code.co_flags
        instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if instruction in _RETURNING:
            return "returned"
        has_raised = instruction in _RAISING or (frame.f_lasti in errors and result is None)
        if flags & inspect.CO_GENERATOR and not has_raised:
            return "yielded"
        if flags & (inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR) and not has_raised:
            return "waits"

        if call:
            latest = next(reversed(errors.values()), self.last_error)
            if any(type(error) is GeneratorExit for error in errors.values()):
                return "closed"  # the loop over this generator was left
            call.ending = "raised"
            call.result = type(latest).__name__ if latest else "an error"
            self._just_raised = frame, call
        return "raised"
