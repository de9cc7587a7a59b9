"""Imports point down, between the folders and between the modules."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from .design import ROOT

WIDGETS = {"ipywidgets", "ipycanvas", "anywidget"}
BASE = {"values", "reading", "drawing", "guard", "model"}
MAY_IMPORT = {
    "values": set(),
    "drawing": {"values"},
    "reading": {"values"},
    "guard": {"values"},
    "model": BASE,
    "bots": BASE,
    "explanation": BASE,
    "tracer": {"values", "drawing", "guard"},
    "checker": {"values", "drawing", "guard", "tracer", "checker.exercises"},
    "checker.exercises": BASE | {"checker"},
    "ui.link": {"drawing", "ui.page"} | WIDGETS,
    "ui.page": set(),
    "ui": BASE | WIDGETS | {"bots", "tracer", "checker", "checker.exercises", "ui.link", "ui.page"},
    "course": BASE | {"checker", "tracer"},
}
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts): file
    for file in (ROOT / "widget2048").rglob("*.py")
}


def imports_of(module):
    """Wherever they stand: late, or only for mypy."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            named = (f"{base}.{alias.name}" for alias in node.names)
            found |= {name if name in FILES else base for name in named}
    return found


def room_of(module):
    if not module.startswith("widget2048."):
        return module.partition(".")[0] if module.partition(".")[0] in WIDGETS else None
    rooms = [room for room in MAY_IMPORT if f"{module}.".startswith(f"widget2048.{room}.")]
    return max(rooms, key=len, default="top")


@pytest.mark.parametrize("room", MAY_IMPORT)
def test_a_folder_imports_only_those_below_it(room):
    modules = [module for module in FILES if room_of(module) == room]
    assert modules
    for module in modules:
        assert set(map(room_of, imports_of(module))) <= MAY_IMPORT[room] | {room, None}, module


def test_every_module_has_a_room():
    top = {module.partition(".")[2] for module in FILES if room_of(module) == "top"}
    assert top <= {"__init__", "__main__", "lite", "grade"}


def test_no_modules_import_each_other_in_a_circle():
    TopologicalSorter({module: imports_of(module) & FILES.keys() for module in FILES}).prepare()
