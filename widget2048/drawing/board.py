"""The board's geometry and colours, for the canvas and the PNG alike."""

from collections.abc import Sequence
from functools import lru_cache

from .graphics import Graphic, Picture, Rect, Text

Rows = Sequence[Sequence[int]]

# In the original's pixels: a cell every 150, with a tile of 130 in its middle.
PITCH = 150
TILE = 130
NUMBER_WIDTH = 114

BOARD_COLOR = "#bbada0"
EMPTY_COLOR = "#cdc0b4"  # rgba(238, 228, 218, 0.35) over the board
TILE_COLORS = {
    0: EMPTY_COLOR,
    2: "#eee4da",
    4: "#ece0c8",
    8: "#f2b179",
    16: "#f59563",
    32: "#f67c5f",
    64: "#f65e3b",
    128: "#edcf72",
    256: "#edcc61",
    512: "#edc850",
    1024: "#edc53f",
    2048: "#edc22e",
}
LARGE_TILE_COLOR = "#3c3a32"
LARGE_NUMBER_COLOR = "#f9f6f2"
NOT_A_TILE_COLOR = "#ffffff"


def pitch_for(shape: tuple[int, int], width: int) -> float:
    """Give the distance between cells. A tall board stops growing at twice `width` in height."""
    rows, columns = shape
    return min(width / columns, 2 * width / rows)


def size_for(shape: tuple[int, int], pitch: float) -> tuple[int, int]:
    """Give the board's width and height in pixels."""
    return max(1, round(shape[1] * pitch)), max(1, round(shape[0] * pitch))


@lru_cache(maxsize=8192)
def square(row: float, column: float, pitch: float, side: float, color: str) -> Rect:
    """Give a square centred on a cell, with `side` in the original's pixels."""
    half = side / PITCH / 2
    left = round((column + 0.5 - half) * pitch)
    top = round((row + 0.5 - half) * pitch)
    right = round((column + 0.5 + half) * pitch)
    bottom = round((row + 0.5 + half) * pitch)
    return Rect(left, top, right - left, bottom - top, color)


def draw_map(shape: tuple[int, int], pitch: float = PITCH) -> list[Graphic]:
    """Give the empty board.

    >>> draw_map((4, 4))[2]
    Rect(x=160, y=10, width=130, height=130, color='#cdc0b4')
    """
    graphics: list[Graphic] = [Rect(0, 0, *size_for(shape, pitch), BOARD_COLOR)]
    for row in range(shape[0]):
        for column in range(shape[1]):
            graphics += draw_number(0, row, column, pitch)
    return graphics


@lru_cache(maxsize=8192)
def draw_number(
    value: int | str, row: float, column: float, pitch: float = PITCH, zoom: float = 1
) -> tuple[Graphic, ...]:
    """Give one tile and its number. A sliding tile is between cells, and a growing one is zoomed.

    Text stands for something in a student's list that is not a tile.

    >>> draw_number(8, 1, 0)[0]
    Rect(x=10, y=160, width=130, height=130, color='#f2b179')
    """
    if isinstance(value, str):
        fill, ink = NOT_A_TILE_COLOR, "#000000"
    elif value in TILE_COLORS:
        fill, ink = TILE_COLORS[value], "#000000"
    else:
        fill = LARGE_TILE_COLOR
        ink = LARGE_NUMBER_COLOR
    tile = square(row, column, pitch, TILE * zoom, fill)
    if not value:
        return (tile,)
    label = str(value)
    scale = zoom * pitch / PITCH
    size = min(60, NUMBER_WIDTH / (0.6 * len(label)))  # a bold digit is under 0.6 em wide
    x = round((column + 0.5) * pitch)
    y = round((row + 0.5) * pitch)
    room = max(1, round(NUMBER_WIDTH * scale))
    return tile, Text(x, y, label, max(1, round(size * scale)), ink, room)


def draw_board(rows: Rows, width: int = 600) -> Picture:
    """Give the map with every tile on it."""
    shape = len(rows), len(rows[0])
    pitch = pitch_for(shape, width)
    graphics = draw_map(shape, pitch)
    for r, row in enumerate(rows):
        for c, value in enumerate(row):
            if value:
                graphics += draw_number(value, r, c, pitch)
    return Picture(*size_for(shape, pitch), graphics)
