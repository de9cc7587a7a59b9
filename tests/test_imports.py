"""Imports point down, between the folders and between the modules."""

import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from .design import ROOT

WIDGETS = {"ipywidgets", "ipycanvas", "anywidget"}
FOR_ALL = {"values", "guard"}
PLAY = FOR_ALL | {"reading", "drawing", "model"}
CHECKING = "teaching.checking"
RECORDING = "teaching.stepping.recording"
SHOWING = "teaching.stepping.showing"
LABS = "course.labs"
MARKING = "course.marking"
MAY_IMPORT = {
    "values": set(),
    "guard": {"values"},
    # Play
    "drawing": {"values"},
    "reading": {"values"},
    "model": PLAY,
    "bots": PLAY,
    "explanation": PLAY,
    "ui.page": set(),
    "ui.link": {"values", "drawing", "ui.page"} | WIDGETS,
    "ui": PLAY | WIDGETS | {"bots", "explanation", "ui.link"},
    # Teach
    CHECKING: FOR_ALL | {"drawing"},
    "teaching.canvas": PLAY | WIDGETS | {"ui", "ui.link"},
    "teaching.exercises": PLAY | {CHECKING, "teaching.canvas"},
    "teaching.costing": FOR_ALL | {"drawing", CHECKING, "teaching.exercises"},
    RECORDING: FOR_ALL | {"drawing", "model"},
    SHOWING: {"values", "drawing", "ui.page", RECORDING},
    "teaching.stepping": FOR_ALL | {RECORDING, SHOWING},
    "teaching.check": FOR_ALL | {CHECKING, "teaching.exercises", "teaching.costing"},
    # Validate, and run a course
    LABS: set(),
    "course.terminal": set(),
    "course.sockets": set(),
    "course.validating": FOR_ALL | {LABS, "course.terminal", "course.sockets", "model"},
    f"{MARKING}.submissions": {LABS},
    f"{MARKING}.running": FOR_ALL | {LABS, CHECKING, "drawing", "course.sockets"},
    f"{MARKING}.marks": {LABS, "model", f"{MARKING}.submissions", f"{MARKING}.running"},
    f"{MARKING}.reports": {"values", LABS}
    | {f"{MARKING}.{room}" for room in ("submissions", "running", "marks")},
    f"{MARKING}.command": {"values", LABS, "course.terminal"}
    | {f"{MARKING}.{room}" for room in ("submissions", "running", "marks", "reports")},
    "course.handing_out": {"model", LABS, "course.terminal", f"{MARKING}.running"},
    "course.command": {LABS, "course.terminal", "course.handing_out"},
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
    top = {module for module in top if not module.endswith("__init__")}
    assert top == {"__main__", "lite", "grade"}


def test_no_modules_import_each_other_in_a_circle():
    TopologicalSorter({module: imports_of(module) & FILES.keys() for module in FILES}).prepare()


def test_no_rooms_import_each_other_in_a_circle():
    TopologicalSorter({room: MAY_IMPORT[room] - {room} for room in MAY_IMPORT}).prepare()


def test_playing_loads_nothing_of_teaching_or_the_course():
    loaded = modules_after("import widget2048\nwidget2048.GameWidget().press('left', 'h')")
    assert "widget2048.ui.game_widget" in loaded
    assert not re.findall(r"widget2048\.(?:teaching|course)\S*", loaded)


def modules_after(code, folder=None):
    command = [sys.executable, "-c", f"import sys\n{code}\nprint(*sys.modules)"]
    return subprocess.check_output(command, text=True, cwd=folder)


def test_a_game_loads_the_guard_only_for_a_students_own_slide(tmp_path):
    plain = """import copy, pickle
from widget2048 import Game
game = Game().play("left up")
game.subscribe(repr), game.undo(), game.restart(), game.save("a.json"), Game.load("a.json")
pickle.loads(pickle.dumps(game)), copy.deepcopy(game), game.history, game.board.points("up")"""
    assert "widget2048.guard" not in modules_after(plain, tmp_path)
    own = "from widget2048 import Game\nGame(slide=list).move('up')"
    assert "widget2048.guard.session" in modules_after(own)


def test_the_players_command_loads_nothing_of_marking(tmp_path):
    code = "from widget2048.course.command import main\nassert main(['--no-launch']) == 0"
    assert not re.findall(r"\S*(?:marking|psutil|zmq)\S*", modules_after(code, tmp_path))


def test_each_class_has_a_name_of_its_own():
    text = "\n".join(file.read_text(encoding="utf-8") for file in FILES.values())
    names = Counter(re.findall(r"(?m)^class _?(\w+)", text))
    assert [name for name in names if names[name] > 1] == []


@pytest.mark.parametrize("module", [name for name in FILES if name.endswith(".__init__")])
def test_a_reading_order_names_only_files_that_are_there(module):
    for name in re.findall(r"\b\w+\.py\b", FILES[module].read_text(encoding="utf-8")):
        assert FILES[module].with_name(name).exists(), name
