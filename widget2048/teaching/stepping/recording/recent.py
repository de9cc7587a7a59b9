"""Remember facts about the latest collections, without filling the memory with old ones."""

from collections.abc import Sized
from typing import Generic, TypeVar

MAX_HELD = 1_000_000  # items, in all the collections together

Facts = TypeVar("Facts")


class Recent(Generic[Facts]):
    """Like a dictionary by identity. It holds each collection, or another could get its id."""

    def __init__(self) -> None:
        self._entries: dict[int, tuple[Sized, int, Facts]] = {}  # the oldest first
        self._held = 0

    def get(self, collection: Sized) -> Facts | None:
        entry = self._entries.get(id(collection))
        return entry[2] if entry else None

    def put(self, collection: Sized, facts: Facts, size: int | None = None) -> None:
        """The size is the collection's length, unless another is given."""
        self._drop(id(collection))
        # A huge one counts as less, so that it does not push out all the others.
        size = min(size or len(collection), MAX_HELD // 10)
        self._entries[id(collection)] = collection, size, facts
        self._held += size
        while self._held > MAX_HELD:
            self._drop(next(iter(self._entries)))

    def _drop(self, key: int) -> None:
        if key in self._entries:
            _, size, _ = self._entries.pop(key)
            self._held -= size
