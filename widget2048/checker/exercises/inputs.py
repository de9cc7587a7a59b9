"""The rows and boards that `check` tries, simplest first. They are the same on every run."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, product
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
    """The length of a row, or the height and width of a board."""
    return frozenset(len(x) for x in (given, *given[:1]) if isinstance(x, list))


def with_empty(value: Any, empty: int | None) -> Any:
    """A copy of a row or a board, with the course's empty cell."""
    if type(value) in (list, tuple):
        # `+ 0` makes each large tile an object of its own, so that `is` fails as it does in play.
        return type(value)(
            [x + 0 or empty if type(x) is int else with_empty(x, empty) for x in value]
        )
    return value


def _numbers(seed: int) -> Iterator[int]:
    return (random_bits(seed, number) >> 32 for number in count())


def _sample(values: Sequence[int], length: int, numbers: Iterator[int]) -> Row:
    return [values[next(numbers) % len(values)] for _ in range(length)]


def _simplicity(row: Row) -> tuple[int, bool, int, list[int]]:
    """Few tiles, small ones, near the left. One tile shows more than none does."""
    tiles = len(row) - row.count(0)
    return max(tiles, 1), not tiles, sum(row), [-value for value in row]


def _by_length(lengths: Sequence[int]) -> list[int]:
    """The game's own length first. The empty row comes last, since it has nothing to show."""
    return sorted(lengths, key=lambda length: (length != 4, length == 0, length))


def rows(lengths: Sequence[int], packed: bool = False) -> Iterator[Row]:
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
    sides = [length for length in lengths if length]
    return sorted(product(sides, sides), key=lambda s: (s != (4, 4), 1 in s, s[0] * s[1], s))


def _board(cells: Row, shape: Shape) -> Rows:
    return [cells[start : start + shape[1]] for start in range(0, len(cells), shape[1])]


def _boards_to_move(lengths: Sequence[int]) -> Iterator[Rows]:
    for shape in _shapes(lengths):
        size, numbers = shape[0] * shape[1], _numbers(shape[0] * 100 + shape[1])
        # One tile that can go every way, then tiles on no axis of symmetry, which show a turn.
        places = [6, 7, 4, 8, 13, 14, 11, 2, 1] if shape == (4, 4) else [min(size - 1, 1), size - 1]
        found = [[2 * (index == place) for index in range(size)] for place in places]
        if shape == (4, 4):
            for line in sorted(map(list, product((0, 2, 4), repeat=4)), key=_simplicity):
                found.append([0] * 4 + line + [0] * 8)
                found.append([value for tile in line for value in (0, tile, 0, 0)])
        found += [_sample(VALUES, size, numbers) for _ in range(40 if shape == (4, 4) else 4)]
        found.append(_sample(LARGE_VALUES, size, numbers))
        for cells in dict.fromkeys(map(tuple, found)):
            yield _board(list(cells), shape)


def moves(lengths: Sequence[int]) -> Iterator[tuple[Rows, str]]:
    """One direction after the other, as students write them."""
    found = list(_boards_to_move(lengths))
    return ((rows, direction) for direction in DIRECTIONS for rows in found)


def boards(lengths: Sequence[int]) -> Iterator[Rows]:
    """For any exercise on boards: sparse, crowded, jammed, empty, and with no two tiles alike."""
    for shape in _shapes(lengths):
        size = shape[0] * shape[1]
        sides = sorted(set(shape))
        found = chain(_boards_to_move(sides), endings(sides))
        cells = [tuple(chain(*rows)) for rows in found if (len(rows), len(rows[0])) == shape]
        cells += [tuple(2 ** (index % 60 + 1) for index in range(size)), (0,) * size]
        for each in sorted(dict.fromkeys(cells), key=lambda each: _simplicity(list(each))[:3]):
            yield _board(list(each), shape)


def _jammed(shape: Shape, values: Sequence[int], numbers: Iterator[int]) -> Row:
    cells: Row = []
    width = shape[1]
    for index in range(shape[0] * width):
        left, above = cells[-1] if index % width else 0, cells[-width] if index >= width else 0
        cells += _sample([value for value in values if value not in (left, above)], 1, numbers)
    return cells


def _with(cells: Row, value: int, *places: int) -> Row:
    return [value if index in places else old for index, old in enumerate(cells)]


def endings(lengths: Sequence[int]) -> Iterator[Rows]:
    """Jammed boards, and as many that just one pair or one empty cell keeps going."""
    for shape in _shapes(lengths):
        (height, width), numbers = shape, _numbers(shape[0] * 100 + shape[1])
        size = height * width
        chequered = [2 + 2 * (sum(divmod(index, width)) % 2) for index in range(size)]
        pairs = [(i, i + 1) for i in range(size) if (i + 1) % width]
        pairs += [(i, i + width) for i in range(size - width)]
        going = [_with(chequered, 0, index) for index in range(size) if size > 1]
        going += [_with(chequered, 8, *pair) for pair in pairs]
        going += [_with(chequered, 2048, *pair) for pair in pairs[-1:]]
        if shape != (4, 4):
            going = going[:: max(1, len(going) // 8)] + going[-2:]
        going += [_with([0] * size, 2, index) for index in (0, size - 1) if size > 1]
        jammed = [_jammed(shape, (2, 4, 8, 16), numbers) for _ in going]
        for cells in dict.fromkeys(map(tuple, [chequered, *going, *jammed])):
            yield _board(list(cells), shape)


def spawns(lengths: Sequence[int]) -> Iterator[Rows]:
    shapes = _shapes(lengths)
    for shape in dict.fromkeys(shapes[:4] + shapes[4::6]):
        size, numbers = shape[0] * shape[1], _numbers(shape[0] * 100 + shape[1])
        full = _jammed(shape, (8, 16, 32), numbers)
        found = [[0] * size, _with([0] * size, 8, 0), _sample((0, 0, 2, 4, 8), size, numbers)]
        found += [_with(full, 0, 0, size - 1), _with(full, 0, 0), _with(full, 0, size - 1), full]
        for cells in dict.fromkeys(map(tuple, found)):
            yield _board(list(cells), shape)


def hard_rows(length: int) -> list[Row]:
    """For counting: gaps everywhere, all the gaps first, nothing but pairs, and nothing at all."""
    gaps = length // 2
    tiles = [2 + 2 * (index % 2) for index in range(length - gaps)]
    return [([0, 2] * length)[:length], [0] * gaps + tiles, [2] * length, [0] * length]


def hard_packed_rows(length: int) -> list[Row]:
    return [steps.remove_zeros(row) for row in hard_rows(length)]


def hard_boards(side: int) -> list[Rows]:
    jammed = [[2 + 2 * ((r + c) % 2) for c in range(side)] for r in range(side)]
    return [jammed, *([list(row) for _ in range(side)] for row in hard_rows(side)[::2])]


def hard_moves(side: int) -> list[tuple[Rows, str]]:
    return list(product(hard_boards(side)[1:], ("left", "down")))


NAMED: dict[str, Callable[[Sequence[int]], Iterator[Any]]] = {"rows": rows, "boards": boards}
HARD: dict[str, Callable[[int], list[Any]]] = {"rows": hard_rows, "boards": hard_boards}
