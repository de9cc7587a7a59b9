"""The names in `forbid`, as a teacher writes them. One that means nothing is an error."""

import difflib
import keyword
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ...guard.functions import globals_of
from ...values.kinds import is_series
from ...values.text import brief

SYNTAX = ("for", "while", "in", "del", "slice", "recursion")
# NumPy is last, since it takes time to load.
MODULES = """builtins collections bisect heapq itertools functools math statistics random copy
    operator re string array queue widget2048 numpy"""


def read_forbidden(forbid: Any, exercises: Iterable[str], *functions: object) -> frozenset[str]:
    """Give plain names: "list.sort", ".sort()" and "sort" all mean the same.

    A name may also be that of an exercise, or one that the notebook of one of the functions has.
    """
    given = forbid.replace(",", " ").split() if isinstance(forbid, str) else forbid
    if not is_series(given) and not isinstance(given, set | frozenset):
        raise TypeError(f'forbid must be a list of names such as ["sort"], not {brief(forbid)}.')
    names = set()
    for item in given:
        if not isinstance(item, str):
            raise TypeError(f'forbid takes names in quotes, such as "sort", not {brief(item)}.')
        parts = item.strip().removesuffix("()").split(".")
        module, name = parts[0], parts[-1]
        if name not in SYNTAX and (not name.isidentifier() or keyword.iskeyword(name)):
            raise ValueError(f"{brief(item)} in forbid is not a name, or one of {SYNTAX}.")
        if name not in exercises:
            _require_known(name, module, functions)
        names.add(name)
    return frozenset(names)


def _require_known(name: str, module: str, functions: tuple[object, ...]) -> None:
    """Raise ValueError for a name that forbids nothing, such as a misspelt one."""
    if any(name in names for names in _known(functions)):
        return
    is_module = module in sys.modules or (module.isidentifier() and find_spec(module))
    if is_module and (name == module or hasattr(import_module(module), name)):
        return
    known = {each for names in _known(functions) for each in names}
    nearest = difflib.get_close_matches(name, known, n=1)
    guess = f" Did you mean {nearest[0]!r}?" if nearest else ""
    raise ValueError(
        f"{name!r} in forbid is not a function, method, class or module that we know.{guess} "
        'For one from another library, write its module too, as in "pandas.unique".'
    )


def _known(functions: tuple[object, ...]) -> Iterator[list[str]]:
    """Give the names that we know, group by group, so that a search can stop early."""
    yield [*SYNTAX, "np", *(getattr(fn, "__name__", "") for fn in functions)]
    for fn in functions:
        yield list(globals_of(fn))
    for module in map(import_module, MODULES.split()):
        yield dir(module)
        classes = (x for x in list(vars(module).values()) if isinstance(x, type))
        yield [name for kind in classes for name in dir(kind)]
