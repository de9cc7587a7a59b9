"""Hypothesis strategies, and small things that several test files need."""

import base64
import io
import json

import ipywidgets
from hypothesis import strategies as st
from PIL import Image

from widget2048 import Game
from widget2048.bots import tables

from .design import DATA

DIRECTIONS = ["left", "right", "up", "down"]
MOVES = [json.loads(line) for line in (DATA / "moves.jsonl").read_text().splitlines()]
TYPED = json.loads((DATA / "typed-input.json").read_text(encoding="utf-8"))
MORE_BOARDS = json.loads((DATA / "more-boards.json").read_text())["boards"]
MISTAKES = json.loads((DATA / "mistakes.json").read_text())["mistakes"]

small_tiles = st.sampled_from([0, 0, 2, 2, 4, 8])
tiles = small_tiles | st.integers(1, 40).map(lambda power: 2**power)
rows = st.lists(small_tiles, max_size=9)
directions = st.sampled_from(DIRECTIONS)
seeds = st.integers(0, 2**64 - 1)


@st.composite
def boards(draw, tiles=tiles, sides=(1, 6)):
    height, width = draw(st.integers(*sides)), draw(st.integers(*sides))
    return [[draw(tiles) for _ in range(width)] for _ in range(height)]


@st.composite
def games(draw):
    """A game with moves, undos, restarts and assigned boards behind it."""
    game = Game(
        draw(st.none() | boards()),
        seed=draw(seeds),
        four_chance=draw(st.floats(0, 1)),
        goal=draw(st.sampled_from([8, 2048])),
        spawn=draw(st.booleans()),
    )
    actions = directions | directions | st.sampled_from(["undo", "redo", "restart"]) | boards()
    for action in draw(st.lists(actions, max_size=25)):
        if isinstance(action, list):
            game.board = action
        elif action in DIRECTIONS:
            game.move(action)
        else:
            getattr(game, action)()
    return game


def facts(game):
    return game.board, game.score, game.best, game.seed, game.won, game.over, list(game.history)


def open_widgets():
    registry = getattr(ipywidgets.widgets.widget, "_instances", None)  # from ipywidgets 8
    return set(ipywidgets.Widget.widgets if registry is None else registry)


def cell_text(thing):
    return thing._repr_mimebundle_()[0]["text/plain"]


def cell_image(thing):
    png = base64.b64decode(thing._repr_mimebundle_()[0]["image/png"])
    return Image.open(io.BytesIO(png)).convert("RGB")


def merges_twice(row):
    tiles = []
    for value in filter(None, row):
        tiles.append(value)
        while len(tiles) > 1 and tiles[-1] == tiles[-2]:
            tiles[-2:] = [2 * tiles[-1]]
    return tiles + [0] * (len(row) - len(tiles))


def pack_only_small_tiles(monkeypatch):
    """Let a tile of 128 outgrow the packed form, as one of 65,536 really does."""
    monkeypatch.setattr(tables, "RANKS", {x: rank for x, rank in tables.RANKS.items() if x < 128})
    monkeypatch.setattr(tables, "MOVABLE", tables.MOVABLE * 0 + tables.UNKNOWN)
