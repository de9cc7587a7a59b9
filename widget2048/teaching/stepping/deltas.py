"""Store a value as its difference from the one before. `patched` in page/stepper.js undoes it."""

from typing import Any


def delta(old: Any, new: Any) -> Any:
    """Give `[new]` for a value that is replaced, or else a dictionary of the parts that differ.

    >>> delta({"line": 1, "row": [2, 4, 8]}, {"line": 1, "row": [2, 0]})
    {'row': {1: [0], 'length': [2]}}
    """
    if isinstance(old, list) and isinstance(new, list):
        parts = _changed_parts(dict(enumerate(old)), dict(enumerate(new)))
        if len(new) < len(old):
            parts["length"] = [len(new)]  # in JavaScript, setting that cuts the list
        return parts
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        return _changed_parts(old, new)
    return [new]


def _changed_parts(old: dict[Any, Any], new: dict[Any, Any]) -> dict[Any, Any]:
    changed = [key for key in new if key not in old or old[key] != new[key]]
    return {key: delta(old.get(key), new[key]) for key in changed}
