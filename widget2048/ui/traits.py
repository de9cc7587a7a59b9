"""Two kinds of trait: one that checks its value, and one that is read afresh each time."""

from collections.abc import Callable
from typing import Any

from traitlets import HasTraits, TraitError, TraitType

Check = Callable[[object, str], Any]  # takes a value and its name; gives it in good form, or raises


class Setting(TraitType):  # type: ignore[type-arg]
    """A stored trait."""

    def __init__(self, default: Any, check: Check, help: str) -> None:
        super().__init__(default, help=help)
        self._check = check

    def validate(self, widget: HasTraits, value: object) -> Any:
        return self._check(value, str(self.name))


class LiveTrait(TraitType):  # type: ignore[type-arg]
    """A trait that stores nothing, like a property. So it is never out of date."""

    def __init__(
        self,
        read: Callable[[Any], Any],
        write: Callable[[Any, Any], object] | None = None,
        check: Check | None = None,
        *,
        help: str,
    ) -> None:
        super().__init__(read_only=write is None, help=help)
        self._read = read
        self._write = write
        self._check = check

    def validate(self, widget: HasTraits, value: object) -> Any:
        assert self._check, "a trait that can be set has a check"
        return self._check(value, str(self.name))

    def accept(self, widget: HasTraits, value: object) -> Any:
        """Give a value as our check, and then a subclass's `@validate`, would have it."""
        return self._validate(widget, value)

    def get(self, widget: HasTraits, cls: object = None) -> Any:
        return self._read(widget)

    def set(self, widget: HasTraits, value: Any) -> None:
        if self._write:
            self._write(widget, self.accept(widget, value))
        elif value != self._read(widget):  # hold_trait_notifications sets each trait to itself
            raise TraitError(f'The "{self.name}" trait is read-only.')
