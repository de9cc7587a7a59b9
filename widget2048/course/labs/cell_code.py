"""The Python in a cell, and the names that it sets and reads."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

# A block is an unindented line, and all that belongs to it: its body, its `else`, its last bracket.
_BEGINS_A_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_ONLOOKING_MAGIC = re.compile(r"\A\s*(%%(time|watch))\b.*")
MAX_UNREADABLE = 100  # blocks in one cell
IPYTHONS_REFUSALS = SyntaxError, RuntimeError  # the second, for over 500 magics in one cell


class Unreadable(NamedTuple):
    """A line that is not Python."""

    line: int
    text: str
    reason: str


def without_onlooker(source: str) -> str:
    """Make a comment of `%%time` or `%%watch`.

    They only add an output, and would make one statement of a whole cell.
    """
    return _ONLOOKING_MAGIC.sub(r"# \1", source)


def without_unreadable(python: str) -> tuple[str, list[Unreadable]]:
    """Blank each block that has a syntax error, and say where those errors were."""
    lines = python.split("\n")
    faults = []
    for _ in range(MAX_UNREADABLE):
        try:
            _parse("\n".join(lines))
        except SyntaxError as error:
            index = _nearest_written_line(lines, (error.lineno or 1) - 1)
            faults.append(Unreadable(index + 1, lines[index].strip(), error.msg))
            for other in _block_around(lines, index):
                lines[other] = ""
        except (ValueError, RecursionError, MemoryError) as error:  # Python names no line
            return "", [Unreadable(1, lines[0].strip(), str(error))]
        else:
            return "\n".join(lines), faults
    return "", faults


def _parse(python: str) -> ast.Module:
    """Parse Python, and keep its warnings about a student's backslashes to ourselves."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(python)


def _nearest_written_line(lines: list[str], index: int) -> int:
    """Go back over blank lines, since Python may put an error at the very end."""
    index = min(index, len(lines) - 1)
    while index > 0 and not lines[index].strip():
        index -= 1
    return index


def _block_around(lines: list[str], index: int) -> range:
    """Give the indexes of the block that holds a syntax error."""
    starts = [n for n, line in enumerate(lines) if _BEGINS_A_BLOCK.match(line)]
    start = max((n for n in starts if n <= index), default=0)
    # After a `def` or an `if` with no body, Python blames the line that follows.
    earlier = max((n for n in starts if n < start), default=None)
    if earlier is not None and start == index and _lacks_a_body(lines[earlier:start]):
        return range(earlier, start)
    end = min((n for n in starts if n > index), default=len(lines))
    return range(start, end)


def _lacks_a_body(block: list[str]) -> bool:
    """Say whether a block ends in a colon, but for comments."""
    code = [line.partition("#")[0].rstrip() for line in block]
    return "".join(code).endswith(":")


def statements_in(source: str) -> list[ast.stmt]:
    """Give the statements that Python can read in a cell, with its magics turned into calls."""
    from IPython.core.inputtransformer2 import TransformerManager  # slow to load

    python = without_onlooker(source)
    with suppress(*IPYTHONS_REFUSALS):  # that block is left out below
        python = TransformerManager().transform_cell(python)  # type: ignore[no-untyped-call]
    readable, _ = without_unreadable(python)
    return _parse(readable).body


def names_set(node: ast.AST) -> Iterator[str]:
    """Give the names that a statement sets or deletes in the scope where it stands."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif not isinstance(node, ast.comprehension | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from names_set(child)


def names_read(node: ast.AST) -> set[str]:
    """Give the names that are read anywhere in a piece of code."""
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def is_import(statement: ast.stmt) -> bool:
    """Say whether a statement is an import of either kind."""
    return isinstance(statement, ast.Import | ast.ImportFrom)


def modules_imported(source: str) -> Iterator[str]:
    """Give each module that the code may import. `from a import b` may mean the module a.b.

    A relative import has a leading dot for each level.
    """
    for statement in statements_in(source):
        for node in ast.walk(statement):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                start = "." * node.level
                if node.module:
                    start += f"{node.module}."
                yield from (start + alias.name for alias in node.names)
