"""A set or a dictionary as it stood at one step: its newest entries, and those that matter now."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ....values.text import in_order
from .recent import Recent

NEWEST_SHOWN = 12
MOST_SHOWN = 36
MAX_COMPARED = 5000  # in a larger one, only the entries that a line names are seen to change
MAX_TEXT = 24
_ABSENT = object()

TextOf = Callable[[Any, int], str]


@dataclass
class ShownEntries:
    names: tuple[str, ...]
    kind: str  # "set", "dictionary", or the name of an object's class
    length: int | None = None  # None if this is only a title, and the parts are shown one by one
    texts: dict[Any, str] = field(default_factory=dict)  # by key, in the order in which they came
    changed: set[Any] = field(default_factory=set)  # since the step before
    read: set[Any] = field(default_factory=set)
    written: set[Any] = field(default_factory=set)
    absent: list[str] = field(default_factory=list)  # the keys that the line looks for in vain
    shared: dict[tuple[Any, ...], str] = field(default_factory=dict)  # letters, as in a list


@dataclass
class _EarlierEntries:
    contents: dict[Any, Any]  # a set's members too, in the order in which they came
    shown: ShownEntries


class EntryReader:
    """Turns sets and dictionaries into texts. It remembers each, to find its changes."""

    def __init__(self, text_of: TextOf) -> None:
        self.work = 0
        self._text_of = text_of
        self._seen: Recent[_EarlierEntries] = Recent()

    def read(self, value: Any, names: tuple[str, ...]) -> ShownEntries:
        """Give a set or a dictionary as it is now."""
        before = self._seen.get(value)
        contents = _contents_of(value, before.contents if before else {})
        self.work += len(contents)
        shown = ShownEntries(names, kind_of(value), len(value))
        lately: set[Any] = set()
        if before:
            old = before.contents
            shown.changed = {key for key in contents if old.get(key, _ABSENT) is not contents[key]}
            lately = before.shown.read | before.shown.written

        newest = set(islice(reversed(contents), NEWEST_SHOWN))
        wanted = newest | shown.changed | lately
        keys = [key for key in lately if key not in contents and key in value]
        keys += [key for key in contents if key in wanted]
        shown.texts = {key: self._entry_text(value, key) for key in keys[-MOST_SHOWN:]}
        if before:  # a list among the values may have grown
            old_texts = before.shown.texts
            shown.changed |= {
                x for x, text in shown.texts.items() if old_texts.get(x, text) != text
            }
        self._seen.put(value, _EarlierEntries(contents, shown))
        return shown

    def mark(self, shown: ShownEntries, value: Any, key: Any, writes: bool) -> None:
        """Note that the step's line looks for a key, and see that its entry is shown."""
        try:
            is_there = key in value
        except TypeError:  # the student's own line reports that
            return
        if not is_there:
            if not writes and len(shown.absent) < NEWEST_SHOWN:
                shown.absent.append(self._text_of(key, MAX_TEXT))
            return
        touched = shown.written if writes else shown.read
        touched.add(key)
        if key not in shown.texts and len(shown.texts) < MOST_SHOWN:
            shown.texts = {key: self._entry_text(value, key)} | shown.texts

    def _entry_text(self, value: Any, key: Any) -> str:
        text = self._text_of(key, MAX_TEXT)
        if isinstance(value, dict):
            text += f": {self._text_of(dict.get(value, key), MAX_TEXT)}"
        return text


def kind_of(value: object) -> str:
    if isinstance(value, dict):
        return "dictionary"
    if isinstance(value, set | frozenset):
        return "set"
    return type(value).__name__


def _contents_of(value: Any, before: dict[Any, Any]) -> dict[Any, Any]:
    """Copy the entries. A set has no order of its own, so its new members go last."""
    if isinstance(value, dict):
        if len(value) > MAX_COMPARED:
            return dict(reversed(list(islice(reversed(value.items()), NEWEST_SHOWN))))
        return dict(value)
    if len(value) > MAX_COMPARED:
        return {}
    kept = [member for member in before if member in value]
    return dict.fromkeys(kept + in_order(value - before.keys()))
