"""Directions and lists of moves, as people type them."""

import difflib
import re
from collections.abc import Iterable
from itertools import islice
from numbers import Number

from ..values.kinds import is_list_like
from ..values.text import brief

DIRECTIONS = ("left", "right", "up", "down")
# "The move was right" would read as praise.
TOWARDS = {"left": "to the left", "right": "to the right", "up": "upwards", "down": "downwards"}

MAX_MOVES = 1_000_000
MAX_MOVES_TEXT = 12_000_000
_TOO_MANY = f"The limit is {MAX_MOVES:,} moves, or {MAX_MOVES_TEXT:,} characters, at a time."
_NUMBER = "{} is ambiguous: courses number the directions differently. Use names such as 'left'."

_NAMES_OF = {
    "left": "left arrowleft leftarrow keya ← ⬅ ⇦ ⇐ ◀",
    "right": "right arrowright rightarrow keyd → ➡ ⮕ ⇨ ⇒ ▶",
    "up": "up top arrowup uparrow keyw ↑ ⬆ ⇧ ⇑ ▲",
    "down": "down bottom arrowdown downarrow keys ↓ ⬇ ⇩ ⇓ ▼",
}
NAMES = {name: direction for direction in _NAMES_OF for name in _NAMES_OF[direction].split()}
LETTERS = {
    "lurd": {"l": "left", "u": "up", "r": "right", "d": "down"},
    "wasd": {"w": "up", "a": "left", "s": "down", "d": "right"},
}
_NAME = re.compile("|".join(sorted(NAMES, key=len, reverse=True)))
_SEPARATOR = re.compile(r"(?<=-)>|[\s,;/|.\-\[\]()'\"、\ufe0f\ufeff\u200b]+")
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # to plain ASCII


def read_direction(direction: object) -> str:
    """Read one direction, as "left", "right", "up" or "down"."""
    if isinstance(direction, str) and direction in DIRECTIONS:
        return str(direction)
    moves = read_moves([direction])
    if len(moves) != 1:
        raise ValueError(
            f"{brief(direction)} is not one direction. Write 'left', 'right', 'up' or 'down'; "
            "game.play(...) takes several."
        )
    return moves[0]


def read_moves(moves: str | Iterable[object], keys: str | None = None) -> list[str]:
    """Read every move in a text or a list. `keys` says which letters are meant."""
    if keys is not None and str(keys).lower() not in LETTERS:
        raise ValueError(f"keys must be 'lurd' or 'wasd', not {brief(keys)}.")
    words = _words(moves)
    spelled = {word: _spell(word, words) for word in dict.fromkeys(words)}
    letters = {part for parts in spelled.values() for part in parts} - NAMES.keys()
    meaning = NAMES | LETTERS[_choose_letters(letters, keys)]
    if sum(len(spelled[word]) for word in words) > MAX_MOVES:
        raise ValueError(_TOO_MANY)
    return [meaning[part] for word in words for part in spelled[word]]


def _words(moves: str | Iterable[object]) -> list[str]:
    """Cut a text, or a list of texts, into words."""
    items = list(islice(moves, MAX_MOVES + 1)) if is_list_like(moves) else [moves]
    texts = []
    for given in items:
        item = getattr(given, "direction", given)  # a Move stands for its direction
        if isinstance(item, Number) and not isinstance(item, bool):
            raise ValueError(_NUMBER.format(brief(item)))
        if not isinstance(item, str):
            raise TypeError(f"A direction is text such as 'left', not {brief(item)}.")
        texts.append(item)
    if len(texts) > MAX_MOVES or sum(map(len, texts)) > MAX_MOVES_TEXT:
        raise ValueError(_TOO_MANY)
    return _SEPARATOR.sub(" ", " ".join(texts).translate(FULL_WIDTH)).split()


def _spell(word: str, words: list[str]) -> list[str]:
    """Give the names, or else the key letters, that a word consists of."""
    text = word.lower()
    if len(text) > MAX_MOVES:
        raise ValueError(_TOO_MANY)
    names = _NAME.findall(text)
    if "".join(names) == text:
        return names
    if set(text) <= set("lurdwas"):
        return list(text)
    if text.isdecimal():
        raise ValueError(_NUMBER.format(brief(word)))
    place = f" (word {words.index(word) + 1})" if len(words) > 1 else ""
    nearest = difflib.get_close_matches(text[:20], [*DIRECTIONS, "top", "bottom"], 1, 0.5)
    guess = f" Did you mean {NAMES[nearest[0]]!r}?" if nearest else ""
    raise ValueError(
        f"{brief(word)}{place} is not a direction.{guess} "
        "Write left, right, up or down, or the letters LURD or WASD."
    )


def _choose_letters(letters: set[str], keys: str | None) -> str:
    """Give the set of keys that these letters belong to. Raises ValueError if that is not clear."""
    fitting = [name for name, meaning in LETTERS.items() if letters <= meaning.keys()]
    if keys is not None:
        if strays := letters - LETTERS[keys.lower()].keys():
            raise ValueError(f"{min(strays)!r} is not one of the letters of keys={keys!r}.")
        return keys.lower()
    if not fitting:
        raise ValueError(
            f"These moves mix {min(letters & set('lur'))!r} of LURD with "
            f"{min(letters & set('was'))!r} of WASD. Use one set of letters, or names."
        )
    if letters == {"d"}:
        raise ValueError(
            "'d' alone is ambiguous: it is down in LURD and right in WASD. Write 'down' or "
            "'right', or choose with game.play(moves, keys='lurd') or keys='wasd'."
        )
    return fitting[0]
