"""The JavaScript and CSS that run in the browser.

A widget or an output takes its script as one text, and holds a copy of it. So modules are joined
here, without their comments and indentation. That needs no Node, but it has two rules: an import
stands on one line and renames nothing, and no two modules have a name in common.

Reading order:
    screen.js      numbers the keys and takes the views; painter.js and presence.js are its parts
    controls.js    one view of a game; buttons.js, notes.js and overlay.js are its parts
    layout.js      how large the board is, and where the rest stands; game.css goes with it
    keys.js        keeps keys from the notebook; gestures.js gives them their names
    rerun.js       Shift+Enter on the board
"""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import \{.*\} from "(.+)";$', re.MULTILINE)


@cache
def script_of(entry: Path) -> str:
    """Give a module as one text, after all that it imports. Only its default export stays one."""
    text = "\n".join(file.read_text(encoding="utf-8") for file in _with_imports(entry))
    text = _IMPORT.sub("", text)
    return _compact(re.sub(r"(?m)^export (?!default)", "", text))


@cache
def style_of(file: Path) -> str:
    return _compact(file.read_text(encoding="utf-8")).replace("\n", " ")


def _with_imports(file: Path) -> list[Path]:
    """List a module's imports, their imports before them, and last the module itself."""
    files = []
    for name in _IMPORT.findall(file.read_text(encoding="utf-8")):
        files += _with_imports((file.parent / name).resolve())
    return list(dict.fromkeys([*files, file]))


def _compact(source: str) -> str:
    source = re.sub(r"(?s)/\*.*?\*/", "", source)
    lines = [line.strip() for line in source.split("\n")]
    return "\n".join(line for line in lines if line and not line.startswith("//"))
