"""What each game last read from, or wrote to, each file. Autosave replaces nothing else."""

import hashlib
import weakref
from pathlib import Path

Books = dict[Path, bytes]  # a digest of the content, for each file

# By the game's id, since a subclass may compare games by their values.
_books: dict[int, Books] = {}


def books_of(game: object) -> Books:
    """Give a game's books, which last as long as it does."""
    if id(game) not in _books:
        _books[id(game)] = {}
        weakref.finalize(game, _books.pop, id(game), None).atexit = False  # autosave runs then
    return _books[id(game)]


def digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
