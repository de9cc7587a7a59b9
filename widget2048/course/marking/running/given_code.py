"""Find the teacher's statements in a student's cells, so that none of them runs twice.

A cell that was merged with another, split or edited is not found by its id or its text.
"""

import ast
from collections import Counter
from collections.abc import Iterable

from ...labs.cell_code import is_import, names_read, names_set, statements_in

_ONLY_SHOW = {"print", "display"}


def texts_of(source: str) -> list[str]:
    """Give a cell's statements, each in one spelling. An import is harmless to repeat."""
    return [text_of(each) for each in statements_in(source) if not is_import(each)]


def text_of(statement: ast.stmt) -> str:
    return ast.dump(statement)


def has_trace_of(given: str, sources: Iterable[str], other_given: Iterable[str]) -> bool:
    """Say whether a given cell lives on in some form, in code that is not of other given cells.

    It does if that code has one of its statements, sets one of its variables afresh, or calls a
    function that the cell calls for its effect.
    """
    accounted_for = Counter(text for source in other_given for text in texts_of(source))
    traces: set[str] = set()
    for source in sources:
        for statement in statements_in(source):
            if accounted_for[text_of(statement)] > 0:
                accounted_for[text_of(statement)] -= 1
            elif not is_import(statement):
                traces |= _what_it_does(statement)
    return any(_its_purpose(statement) & traces for statement in statements_in(given))


def _what_it_does(statement: ast.stmt) -> set[str]:
    afresh = set(names_set(statement)) - names_read(statement)
    parts = list(ast.walk(statement))
    calls = {ast.dump(part.func) for part in parts if isinstance(part, ast.Call)}
    return afresh | calls | {text_of(part) for part in parts if isinstance(part, ast.stmt)}


def _its_purpose(statement: ast.stmt) -> set[str]:
    if is_import(statement):
        return set()
    purpose = {text_of(statement), *names_set(statement)}
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        function = statement.value.func
        if ast.unparse(function) not in _ONLY_SHOW:
            purpose.add(ast.dump(function))
    return purpose


def find_in_order(wanted: list[str], sources: dict[int, str]) -> dict[int, list[str]]:
    """Give the statements that each source holds, if together they hold all, in this order."""
    waiting = list(wanted)
    found: dict[int, list[str]] = {}
    for index, source in sources.items():
        for text in texts_of(source):
            if waiting and text == waiting[0]:
                found.setdefault(index, []).append(waiting.pop(0))
    if waiting:
        return {}
    return found
