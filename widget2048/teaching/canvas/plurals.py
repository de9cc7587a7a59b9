"""The arguments of a method such as `fill_rects`, which draws several shapes."""

from typing import Any

import numpy as np

from ...values.kinds import is_list


def one_by_one(*arguments: Any) -> list[tuple[Any, ...]]:
    """Give the arguments of each shape. A single value stands for all of them.

    >>> one_by_one([10, 160], 10, 130)
    [(10, 10, 130), (160, 10, 130)]
    """
    shapes = min((len(each) for each in arguments if is_list(each)), default=1)
    columns = [list(each) if is_list(each) else [each] * shapes for each in arguments]
    return list(zip(*columns, strict=False))


def css_colors(color: Any, alpha: Any) -> list[str]:
    """Give a text for each red, green and blue.

    >>> css_colors([(255, 0, 0), (0, 0, 255)], 0.5)
    ['rgba(255, 0, 0, 0.5)', 'rgba(0, 0, 255, 0.5)']
    """
    colors = np.reshape(color, (-1, 3)).tolist()
    return [f"rgba({r}, {g}, {b}, {opacity})" for (r, g, b), opacity in one_by_one(colors, alpha)]


def cut_apart(points: Any, sizes: Any) -> list[Any]:
    """Give each shape's points. `sizes` is their number in each, or in all, or None if apart."""
    if sizes is None:
        return list(points)
    points = np.reshape(points, (-1, 2))
    if is_list(sizes):
        return np.split(points, np.cumsum(sizes)[:-1])
    return np.split(points, len(points) // sizes)
