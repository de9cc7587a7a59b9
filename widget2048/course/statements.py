"""A cell or a script as statements that can run one by one, whatever else is wrong in it."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import suppress

from ..guard.functions import lines_of

MAX_CHUNKS = 200  # unindented lines inside one statement, as in a long text

_BEGINS_A_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_FOR_JUPYTER = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)


def _without_magics(text: str) -> str:
    return _FOR_JUPYTER.sub(r"\1pass", re.sub(r"(?m)^( *)%time +", r"\1", text))


def syntax_error_in(source: str) -> str:
    try:
        ast.parse(_without_magics(textwrap.dedent(source)))
    except (SyntaxError, ValueError, RecursionError) as error:
        line = getattr(error, "text", None) or ""
        return f"Python cannot read this line: {getattr(error, 'msg', error)}\n{line.strip()[:200]}"
    return ""


def _parsed(lines: list[str], before: int) -> list[ast.stmt] | None:
    text = "\n" * before + "\n".join(lines)
    for version in (text, _without_magics(text)):
        with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(version).body
    return None


def statements_in(source: str) -> tuple[list[ast.stmt], str]:
    """Those that Python can read, and the source with all other lines blank."""
    lines = textwrap.dedent(source).split("\n")
    found = _parsed(lines, 0)
    if found is None:
        found = []
        starts = [n for n, line in enumerate(lines) if _BEGINS_A_STATEMENT.match(line)]
        ends, done = [*starts[1:], len(lines)], 0
        for index, start in enumerate(starts):
            for end in ends[index : index + MAX_CHUNKS] if start >= done else ():
                if (parts := _parsed(lines[start:end], start)) is not None:
                    found, done = found + parts, end
                    break
    kept = {n for part in found if not isinstance(part, ast.Pass) for n in lines_of(part)}
    return found, "\n".join(line if n in kept else "" for n, line in enumerate(lines, 1))


def names_bound(node: ast.AST) -> Iterator[str]:
    """The global names that a statement gives a value."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.alias):
        yield node.asname or node.name
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from names_bound(child)


def modules_imported(source: str) -> Iterator[str]:
    """With a leading dot for each level of a relative import. `from a import b` may mean a.b."""
    for statement in statements_in(source)[0]:
        for node in ast.walk(statement):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                start = "." * node.level + (f"{node.module}." if node.module else "")
                yield from (start + alias.name for alias in node.names)
