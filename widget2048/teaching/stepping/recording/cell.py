"""Run a notebook's cell, and record its steps. That is the work of `%%watch`."""

import ast
import copy
import gc
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from ....guard.functions import nested_codes
from ....guard.session import run
from ....guard.streams import allowing_input
from ....guard.tracer import Tracer
from ....guard.twin import call_listener, with_listener
from .calls import Call
from .layout import StepBuilder
from .output import limiting_output
from .recorder import LIMITS, Recorder
from .source import Source, read_tree
from .subscripts import AddSpy
from .traces import Trace
from .uses import COMPREHENSIONS
from .variables import Named


class ReadCell(NamedTuple):
    """A cell as IPython has read it."""

    python: str
    file: str
    tree: ast.Module
    compile: Callable[[ast.Module, str, str], CodeType]  # it knows the earlier `__future__` imports


def trace_cell(cell: ReadCell, notebook: Named) -> tuple[Trace, Any]:
    """Run a cell among a notebook's variables. Gives its steps, and its last expression's value."""
    recorder = _CellRecorder(cell, notebook)
    problem = run(partial(exec, recorder.twin, notebook), (), LIMITS, recorder).problem
    if problem and problem.kind == "recursion":  # it is not the cell that calls itself
        problem = replace(problem, what="raised RecursionError")
    words = problem.describe(with_message=False) if problem else "ran to its end"
    return recorder.trace("The cell", words, problem, ()), recorder.last_value


class _CellRecorder(Recorder):
    def __init__(self, cell: ReadCell, notebook: Named) -> None:
        python, file, tree, _ = cell
        names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        roots = [notebook.get(name) for name in sorted(names)]
        super().__init__(roots, StepBuilder(in_game=False))
        self._notebook = notebook
        self._plain = cell.compile(tree, file, "exec")
        with warnings.catch_warnings(record=True):  # the line above has given the same warnings
            twin = cell.compile(_rewritten(tree), file, "exec")
        self.twin = with_listener(twin, self._spy)

        own_code = _without_definitions(tree)
        self._source = Source(file, list(enumerate(python.expandtabs(4).splitlines(), 1))[1:])
        read_tree(own_code, self._source)
        self._sources[self.twin] = self._source
        self._set_at: dict[int | None, set[str]] = {}  # the names that each statement sets
        self._shown = self._read_names(own_code)

    @property
    def last_value(self) -> Any:
        return self._spy.last_value

    def _read_names(self, tree: ast.Module) -> set[str]:
        """Note where each name is set, and give those that the cell takes from the notebook."""
        first_read: dict[str, int] = {}
        first_set: dict[str, int] = {}
        for name, number, is_set in _names_in(tree):
            line = self._source.statement_of.get(number, number)
            firsts = first_set if is_set else first_read
            firsts[name] = min(line, firsts.get(name, line))
            if is_set:
                self._set_at.setdefault(line, set()).add(name)
        return {name for name, line in first_read.items() if line <= first_set.get(name, line)}

    @contextmanager
    def attached(self, tracer: Tracer) -> Iterator[None]:
        with (
            super().attached(tracer),
            limiting_output(tracer.printed),
            allowing_input(tracer.budget.clock),
        ):
            try:
                yield
            finally:
                self._make_functions_plain()

    def _make_functions_plain(self) -> None:
        """Give each function that the cell has defined the code that a plain run would give it."""
        twins, plain = list(nested_codes(self.twin)), list(nested_codes(self._plain))
        if len(twins) == 1 or len(twins) != len(plain):
            return
        plain_of = {id(twin): code for twin, code in zip(twins, plain, strict=True)}
        for holder in gc.get_referrers(*twins[1:]):
            if isinstance(holder, FunctionType) and id(holder.__code__) in plain_of:
                holder.__code__ = plain_of[id(holder.__code__)]

    def _has_steps(self, code: CodeType) -> bool:
        return code is self.twin or super()._has_steps(code)

    def _variables_of(self, frame: FrameType, call: Call) -> Named:
        """A variable that the cell sets is shown from then on, and not with an earlier value."""
        if frame.f_code is not self.twin:
            return super()._variables_of(frame, call)
        self._shown |= self._set_at.get(call.line, set())  # that line has just run
        return {name: self._notebook[name] for name in sorted(self._shown & set(self._notebook))}


def _rewritten(tree: ast.Module) -> ast.Module:
    """Give the tree for the twin. It also hands the spy the value that Jupyter would show."""
    twin: ast.Module = AddSpy().visit(copy.deepcopy(tree))
    if twin.body and isinstance(last := twin.body[-1], ast.Expr):
        last.value = ast.copy_location(call_listener("keep", last.value), last.value)
    return ast.fix_missing_locations(twin)


def _without_definitions(tree: ast.Module) -> ast.Module:
    """Leave out the bodies of functions and classes, whose names are not the cell's."""
    tree = copy.deepcopy(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            node.body = []
    return tree


def _names_in(node: ast.AST) -> Iterator[tuple[str, int, bool]]:
    """Give each use of a variable: its name, its line, and whether it is set there."""
    own = set()  # the variables of a comprehension or a lambda
    if isinstance(node, ast.Name):
        yield node.id, node.lineno, isinstance(node.ctx, ast.Store)
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        yield node.target.id, node.lineno, False
    elif isinstance(node, COMPREHENSIONS):
        own = {name for loop in node.generators for name, _, _ in _names_in(loop.target)}
    elif isinstance(node, ast.Lambda):
        own = {argument.arg for argument in node.args.args}
    for child in ast.iter_child_nodes(node):
        yield from (use for use in _names_in(child) if use[0] not in own)
