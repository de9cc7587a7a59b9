"""What `explain=True` adds to a board: its indexes, and the stages of the last move."""

from ..drawing.graphics import Picture
from ..drawing.svg import to_svg
from ..explanation import Explanation, explain, stages_picture
from ..model.timeline import State

MAX_SIDE = 8  # the stages of a larger board are too small to read


def explanation_of(state: State) -> Explanation | None:
    """Explain the move that led to a state, if there is one and its board is small enough."""
    move = state.last_move
    if move is None or max(state.board.shape) > MAX_SIDE:
        return None
    return explain(move)


def picture_of(state: State) -> Picture | None:
    explanation = explanation_of(state)
    return stages_picture(explanation) if explanation else None


def html_of(state: State) -> str:
    rows, columns = state.board.shape
    indexes = (
        f'<div class="w2048-columns">{_numbers(columns)}</div>'
        f'<div class="w2048-rows">{_numbers(rows)}</div>'
    )
    if picture := picture_of(state):
        stages = to_svg(picture)
    elif max(rows, columns) > MAX_SIDE:
        stages = f"The stages are shown for boards of up to {MAX_SIDE} x {MAX_SIDE}."
    else:
        stages = "Make a move, and its stages appear here."
    return (
        f'<div class="w2048-indexes" aria-hidden="true">{indexes}</div>'
        f'<div class="w2048-stages" aria-hidden="true">{stages}</div>'
    )


def _numbers(count: int) -> str:
    return "".join(f"<span>{index}</span>" for index in range(count))
