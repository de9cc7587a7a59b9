"""What each key means."""

from collections.abc import Mapping

from ..reading.moves import NAMES
from ..values.text import brief

MOVE_KEYS = {
    "arrowleft": "left",
    "arrowright": "right",
    "arrowup": "up",
    "arrowdown": "down",
    "a": "left",
    "d": "right",
    "w": "up",
    "s": "down",
}
GAME_KEYS = {
    **MOVE_KEYS,
    "u": "undo",
    "r": "redo",
    "n": "new game",
    "h": "hint",
    "p": "autoplay",
    "enter": "keep going",
}


def read_key(key: object, keys: Mapping[str, str]) -> str:
    """Give the meaning of a key that is given to `press`, where "left" is the left arrow."""
    if not isinstance(key, str):
        raise TypeError(f"A key is text, not {brief(key)}. Write press('left', 'up').")
    name = key.lower()
    if name in NAMES:
        name = f"arrow{NAMES[name]}"
    if name not in keys:
        more = "".join(f", {key} ({does})" for key, does in keys.items() if key not in MOVE_KEYS)
        raise ValueError(
            f"{brief(key)} is not a key of the game. Give each key on its own, as in "
            f"press('left', 'w'). The keys are left, right, up, down, w, a, s, d{more}."
        )
    return keys[name]
