"""Keep a student's `list` or `check` out of a test, and a test's imports out of the student's code.

A test runs among the student's variables, as in Jupyter. Only where a name there means something
else than the teacher meant does the test read it under another name: `list` as `_teachers_list`.
"""

import ast
import builtins
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any

from ....labs.cell_code import is_import, names_read, names_set, statements_in
from ..journal import Job
from ..meanings import Meanings

PREFIX = "_teachers_"
_ABSENT = object()
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class TeachersNames:
    """For each test, call `begin_test`, and then `run_import` or `protect` for each statement."""

    def __init__(self, job: Job, variables: dict[str, Any]) -> None:
        self._job = job
        self._variables = variables
        self._shared: set[str] = set()  # the names that a test takes from the notebook
        self._meant: dict[str, Any] = {}  # what the teacher means by the others
        self._package = sys.modules["widget2048"]
        self._package_at_first = dict(vars(self._package))
        # Every name that the student sets, in any cell.
        self._students_names: set[str] = set()
        for planned in job.cells_to_run:
            if planned.is_students_own:
                for statement in statements_in(planned.source):
                    if not is_import(statement):
                        self._students_names |= set(names_set(statement))

    def begin_test(self, meanings: Meanings, statements: list[ast.stmt]) -> None:
        """Give the names that a test reads the meanings which the lab has given them so far."""
        self._undo_tampering()
        needed = {name for statement in statements for name in names_read(statement)}
        meant: dict[str, Any] = {}
        for source, gives_data in meanings.fixed:
            names = set(names_set(ast.parse(source)))
            imports_everything = "*" in names
            if imports_everything or names & needed:
                values: dict[str, Any] = {}
                with suppress(Exception):  # then the test finds the notebook's name, or none
                    exec(source, {}, values)
                for name, value in values.items():
                    is_code = callable(value) or isinstance(value, ModuleType)
                    meant[name] = value if is_code or gives_data else _ABSENT
        self._shared = meanings.shared
        self._meant = {name: meant[name] for name in meant.keys() - meanings.shared}

    def _undo_tampering(self) -> None:
        """Put back our public names, and any module of the teacher's that was overwritten."""
        for name in self._package.__all__:
            vars(self._package).pop(name, None)  # it is then imported anew on first use
            if name in self._package_at_first:
                setattr(self._package, name, self._package_at_first[name])
        for name, content in self._job.teachers_modules.items():
            file = self._job.folder / name
            with suppress(OSError):
                if not file.exists() or file.read_bytes() != content:
                    file.write_bytes(content)
                    sys.modules.pop(name.removesuffix(".py").replace("/", "."), None)

    def run_import(self, source: str) -> None:
        """Run a test's import. The notebook gets only those names that it does not have yet."""
        imported: dict[str, Any] = {}
        exec(source, imported)
        del imported["__builtins__"]
        self._meant |= imported
        for name, value in imported.items():
            if not hasattr(builtins, name):
                self._variables.setdefault(name, value)

    def protect(self, statement: ast.stmt) -> ast.stmt:
        """Rename what a statement of a test would otherwise take from the student."""
        own = set(names_set(statement))
        clashes = set()
        for name in names_read(statement) - own:
            meant = self._meaning_of(name)
            found = self._variables.get(name, getattr(builtins, name, _ABSENT))
            differs_now = found is not meant
            # A helper that this test defines may be called after more of the student's cells.
            may_differ_later = name in self._students_names
            if meant is not _ABSENT and (differs_now or may_differ_later):
                # A built-in is seen everywhere, and adds nothing to the student's variables.
                setattr(builtins, PREFIX + name, meant)
                clashes.add(name)
        for name in own:  # from here on, the test means the notebook's variable
            self._meant.pop(name, None)
        _rename(statement, clashes)
        return statement

    def _meaning_of(self, name: str) -> object:
        if name in self._meant:
            return self._meant[name]
        # `super` works only under its own name, and `_` is IPython's last result.
        if name in self._shared or name == "super" or name.startswith("_"):
            return _ABSENT
        return getattr(builtins, name, _ABSENT)


def _rename(node: ast.AST, names: set[str]) -> None:
    """Put the prefix before these names, but not in a function that has its own of that name."""
    if isinstance(node, ast.Name) and node.id in names:
        node.id = PREFIX + node.id
    if isinstance(node, Function):
        parameters = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        local = {name for part in ast.iter_child_nodes(node) for name in names_set(part)}
        names = names - parameters - local
    for child in ast.iter_child_nodes(node):
        _rename(child, names)
