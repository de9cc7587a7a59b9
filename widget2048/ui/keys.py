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
    "undo": "undo",  # the page's name for Ctrl+Z
    "redo": "redo",
}
REPLAY_KEYS = {
    "arrowleft": "back",
    "arrowright": "forward",
    "arrowup": "forward",
    "arrowdown": "back",
    "home": "first",
    "end": "last",
    "space": "autoplay",
    "undo": "back",
    "redo": "forward",
}


def read_key(key: object, keys: Mapping[str, str]) -> str:
    """Give the meaning of a key that is given to `press`, where "left" is the left arrow."""
    if not isinstance(key, str):
        raise TypeError(f"A key is text, not {brief(key)}. Write press('left', 'up').")
    name = key.lower().replace(" ", "space")
    if name in NAMES:
        name = f"arrow{NAMES[name]}"
    if name not in keys:
        known = ", ".join(each.removeprefix("arrow") for each in keys)
        raise ValueError(
            f"{brief(key)} is not a key of the game. Give each key on its own, as in "
            f"press('left', 'up'). The keys are {known}."
        )
    return keys[name]
