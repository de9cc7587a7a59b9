"""What `explain=True` shows beside a board: the stages of the last move.

They are HTML and not a picture, so that they wrap to the room there is, and keep their size.
"""

from functools import lru_cache

from ..drawing.board import LARGE_NUMBER_COLOR, LARGE_TILE_COLOR, TILE_COLORS
from ..explanation import Explanation, explain, marked_cells, title_of
from ..model.moves import differences
from ..model.timeline import State

MAX_SIDE = 8  # the stages of a larger board are too many cells to follow


def explanation_of(state: State) -> Explanation | None:
    """Explain the move that led to a state, if there is one and its board is small enough."""
    move = state.last_move
    if move is None or max(state.shape) > MAX_SIDE:
        return None
    return explain(move)


def html_of(state: State) -> str:
    if max(state.shape) > MAX_SIDE:
        return f"The stages are shown for boards of up to {MAX_SIDE} x {MAX_SIDE}."
    move = state.last_move
    if move is None:
        return "After each move, its stages appear here."
    explanation = explain(move)
    title = title_of(explanation)
    if not differences(move):
        title += ", by the rules"
    largest = max(max(row) for row in explanation.stages[-1].rows)
    widest = max(len(stage.rows[0]) for stage in explanation.stages)  # some may be transposed
    sizes = f"--widest:{widest};--side:{max(state.shape)};--digits:{len(str(largest))}"
    stages = "".join(_stage(explanation, number) for number in range(len(explanation.stages)))
    return f'<b>{title}</b><div style="{sizes}">{stages}</div>'


def _stage(explanation: Explanation, number: int) -> str:
    stage = explanation.stages[number]
    caption = f"{number}. {stage.name}"
    if stage.points:
        caption += f" +{stage.points}"
    marked = marked_cells(explanation, number)
    tiles = []
    for r, row in enumerate(stage.rows):
        for c, value in enumerate(row):
            tiles.append(_tile(value, (r, c) in marked))
    grid = f'<div style="--columns:{len(stage.rows[0])}">{"".join(tiles)}</div>'
    return f"<figure><figcaption>{caption}</figcaption>{grid}</figure>"


@lru_cache(maxsize=256)
def _tile(value: int, is_marked: bool) -> str:
    style = f"background:{LARGE_TILE_COLOR};color:{LARGE_NUMBER_COLOR}"
    if value in TILE_COLORS:
        style = f"background:{TILE_COLORS[value]}"
    tag = "mark" if is_marked else "span"
    return f'<{tag} style="{style}">{value or ""}</{tag}>'
