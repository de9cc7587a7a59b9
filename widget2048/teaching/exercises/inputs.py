"""The rows and boards that `check` tries, simplest first. They are the same on every run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, product
from typing import Any

from ...model import steps
from ...model.lines import Shape
from ...model.spawns import random_bits
from ...reading.moves import DIRECTIONS
from ...reading.tiles import Row, Rows

VALUES = (0, 2, 4, 8)
LARGE_VALUES = (0, 1024, 1024, 2048, 65536)
EXHAUSTIVE_LENGTH, MAX_LENGTH = 6, 12


def sides_of(given: Row | Rows) -> frozenset[int]:
    """Give the length of a row, or the height and the width of a board."""
    if given and isinstance(given[0], list):
        return frozenset({len(given), len(given[0])})
    return frozenset({len(given)})


def with_empty(value: Any, empty: int | None) -> Any:
    """Copy a row or a board, with the course's own empty cell in place of each 0."""
    if type(value) not in (list, tuple):
        return value
    items: list[Any] = []
    for item in value:
        if type(item) is not int:
            items.append(with_empty(item, empty))
        elif item == 0:
            items.append(empty)
        else:  # adding makes each large tile an object of its own, so `is` fails as it does in play
            items.append(item + 0)
    return type(value)(items)


def _numbers(seed: int) -> Iterator[int]:
    """Give random numbers without end, the same on every Python."""
    return (random_bits(seed, number) >> 32 for number in count())


def _sample(values: Sequence[int], length: int, numbers: Iterator[int]) -> Row:
    return [values[next(numbers) % len(values)] for _ in range(length)]


def _simplicity(row: Row) -> tuple[int, bool, int, list[int]]:
    """Rank a row: few tiles, small ones, near the left. One tile shows more than none does."""
    tiles = len(row) - row.count(0)
    return max(tiles, 1), not tiles, sum(row), [-value for value in row]


def _by_length(lengths: Sequence[int]) -> list[int]:
    """Put the game's own length first, and the empty row last, since it has nothing to show."""
    return sorted(lengths, key=lambda length: (length != 4, length == 0, length))


def rows(lengths: Sequence[int], packed: bool = False) -> Iterator[Row]:
    """Give every short row of small tiles, samples of longer ones, and some with large tiles."""
    for length in _by_length(lengths):
        numbers = _numbers(length)
        if length <= EXHAUSTIVE_LENGTH:
            found = [list(row) for row in product(VALUES, repeat=length)]
        else:
            found = [_sample(VALUES, length, numbers) for _ in range(300)]
        found += [_sample(LARGE_VALUES, length, numbers) for _ in range(30)]
        distinct = {tuple(steps.remove_zeros(row) if packed else row) for row in found}
        large_last = sorted(distinct, key=lambda row: (sum(row) > 1000, _simplicity(list(row))))
        yield from map(list, large_last)


def packed_rows(lengths: Sequence[int]) -> Iterator[Row]:
    return rows(lengths, packed=True)


def _shapes(lengths: Sequence[int]) -> list[Shape]:
    """Give each height with each width: 4 x 4 first, then by size, and single lines last."""

    def order(shape: Shape) -> tuple[bool, bool, int, Shape]:
        height, width = shape
        return shape != (4, 4), 1 in shape, height * width, shape

    sides = [length for length in lengths if length]
    return sorted(product(sides, sides), key=order)


def _numbers_for(shape: Shape) -> Iterator[int]:
    height, width = shape
    return _numbers(100 * height + width)


def _distinct_boards(found: Iterable[Sequence[int]], shape: Shape) -> Iterator[Rows]:
    """Cut each list of cells into rows, and leave out those that have come before."""
    _, width = shape
    for cells in dict.fromkeys(map(tuple, found)):
        yield [list(cells[start : start + width]) for start in range(0, len(cells), width)]


def _with(cells: Row, value: int, *places: int) -> Row:
    """Copy the cells, with a value at these places."""
    return [value if index in places else old for index, old in enumerate(cells)]


def _cells_to_move(shape: Shape) -> list[Row]:
    size = shape[0] * shape[1]
    numbers = _numbers_for(shape)
    if shape == (4, 4):
        # One tile that can go every way, then tiles on no axis of symmetry, which show a turn.
        found = [_with([0] * size, 2, place) for place in (6, 7, 4, 8, 13, 14, 11, 2, 1)]
        for line in sorted(map(list, product((0, 2, 4), repeat=4)), key=_simplicity):
            as_row_1 = [0] * 4 + line + [0] * 8
            as_column_1 = [value for tile in line for value in (0, tile, 0, 0)]
            found += [as_row_1, as_column_1]
        samples = 40
    else:
        found = [_with([0] * size, 2, place) for place in (min(size - 1, 1), size - 1)]
        samples = 4
    found += [_sample(VALUES, size, numbers) for _ in range(samples)]
    return [*found, _sample(LARGE_VALUES, size, numbers)]


def moves(lengths: Sequence[int]) -> Iterator[tuple[Rows, str]]:
    """Give boards with a direction: one direction after the other, as students write them."""
    found: list[Rows] = []
    for shape in _shapes(lengths):
        found += _distinct_boards(_cells_to_move(shape), shape)
    return ((rows, direction) for direction in DIRECTIONS for rows in found)


def boards(lengths: Sequence[int]) -> Iterator[Rows]:
    """Give boards for any exercise: sparse, crowded, jammed, empty, and with no two tiles alike."""
    for shape in _shapes(lengths):
        size = shape[0] * shape[1]
        all_different = [2 ** (index % 60 + 1) for index in range(size)]
        found = [*_cells_to_move(shape), *_cells_near_the_end(shape), all_different, [0] * size]
        found.sort(key=lambda cells: _simplicity(cells)[:3])
        yield from _distinct_boards(found, shape)


def _jammed(shape: Shape, values: Sequence[int], numbers: Iterator[int]) -> Row:
    """Fill a board so that no two neighbours are equal."""
    height, width = shape
    cells: Row = []
    for index in range(height * width):
        left = cells[-1] if index % width else 0
        above = cells[-width] if index >= width else 0
        cells += _sample([value for value in values if value not in (left, above)], 1, numbers)
    return cells


def _cells_near_the_end(shape: Shape) -> list[Row]:
    height, width = shape
    size = height * width
    chequered = [4 if (r + c) % 2 else 2 for r in range(height) for c in range(width)]
    if size == 1:
        return [chequered]
    side_by_side = [(index, index + 1) for index in range(size) if (index + 1) % width]
    one_above_the_other = [(index, index + width) for index in range(size - width)]
    pairs = side_by_side + one_above_the_other

    going = [_with(chequered, 0, index) for index in range(size)]
    going += [_with(chequered, 8, *pair) for pair in pairs]
    going.append(_with(chequered, 2048, *pairs[-1]))
    if shape != (4, 4):  # about ten of them are enough
        going = going[:: max(1, len(going) // 8)] + going[-2:]
    going += [_with([0] * size, 2, index) for index in (0, size - 1)]
    numbers = _numbers_for(shape)
    jammed = [_jammed(shape, (2, 4, 8, 16), numbers) for _ in going]
    return [chequered, *going, *jammed]


def endings(lengths: Sequence[int]) -> Iterator[Rows]:
    """Give jammed boards, and as many that just one pair or one empty cell keeps going."""
    for shape in _shapes(lengths):
        yield from _distinct_boards(_cells_near_the_end(shape), shape)


def spawns(lengths: Sequence[int]) -> Iterator[Rows]:
    """Give boards from empty to full. Each is tried many times, so only some shapes are."""
    shapes = _shapes(lengths)
    for shape in shapes[:4] + shapes[4::6]:
        size = shape[0] * shape[1]
        numbers = _numbers_for(shape)
        full = _jammed(shape, (8, 16, 32), numbers)
        found = [[0] * size, _with([0] * size, 8, 0), _sample((0, 0, 2, 4, 8), size, numbers)]
        found += [_with(full, 0, 0, size - 1), _with(full, 0, 0), _with(full, 0, size - 1), full]
        yield from _distinct_boards(found, shape)


def hard_rows(length: int) -> list[Row]:
    """Give rows to count on: gaps everywhere, all the gaps first, only pairs, and no tiles."""
    gaps = length // 2
    tiles = [2 + 2 * (index % 2) for index in range(length - gaps)]
    return [([0, 2] * length)[:length], [0] * gaps + tiles, [2] * length, [0] * length]


def hard_packed_rows(length: int) -> list[Row]:
    return [steps.remove_zeros(row) for row in hard_rows(length)]


def hard_boards(side: int) -> list[Rows]:
    jammed = [[2 + 2 * ((r + c) % 2) for c in range(side)] for r in range(side)]
    with_gaps, _, only_pairs, _ = hard_rows(side)
    return [jammed, *([list(row) for _ in range(side)] for row in (with_gaps, only_pairs))]


def hard_moves(side: int) -> list[tuple[Rows, str]]:
    return list(product(hard_boards(side)[1:], ("left", "down")))


NAMED: dict[str, Callable[[Sequence[int]], Iterator[Any]]] = {"rows": rows, "boards": boards}
HARD: dict[str, Callable[[int], list[Any]]] = {"rows": hard_rows, "boards": hard_boards}
