"""The stepper on NumPy's arrays, and on grids."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view

from widget2048 import watch
from widget2048.teaching.stepping.showing.film import film_of
from widget2048.teaching.stepping.showing.scenes import scene_of
from widget2048.teaching.stepping.showing.tints import Tints
from widget2048.teaching.stepping.showing.tree import place_calls
from widget2048.values.text import in_full

from ...examples import cell_image
from .test_watch import cells, steps_at, touching, trace

# Random views of one array.

VIEWS = [
    lambda a: a,
    lambda a: a.T,
    lambda a: a[::-1],
    lambda a: a[..., ::2],
    lambda a: a[1:],
    lambda a: a[..., :2],
    lambda a: a[-1] if a.ndim > 1 and len(a) else a,
    lambda a: a.reshape(-1),
    lambda a: a[None] if a.ndim < 3 else a,
    lambda a: a.copy(order="F"),
]
ways = st.lists(st.sampled_from(VIEWS), max_size=3)
owners = st.sampled_from(
    [
        lambda: np.arange(12).reshape(3, 4),
        lambda: np.arange(12, dtype=np.uint8).reshape(3, 4).copy(),
        lambda: np.asfortranarray(np.arange(12.0).reshape(4, 3)),
        lambda: np.arange(24).reshape(2, 3, 4).transpose(1, 2, 0) + 0,
    ]
)


def view_of(array, way):
    for step in way:
        array = step(array)
    return array


def through_both(one, others):
    one.reshape(-1)[:1] = 50  # this writes to a copy, unless the cells lie evenly
    one += 100
    other = others["it"]
    return one, other, np.shares_memory(one, other), one.strides, other.flags.c_contiguous


@settings(max_examples=200)
@given(owners, ways, ways)
def test_views_of_one_array_give_the_result_of_a_plain_call(make, first, second):
    def arguments(owner):
        return view_of(owner, first), {"it": view_of(owner, second)}

    owner, plain = make(), arguments(make())
    if plain[0].size and plain[1]["it"].size:  # the strides of an empty array mean nothing
        expected = f"returned {in_full(through_both(*plain))}"
        assert trace(through_both, *arguments(owner)).outcome == expected
        assert (owner == make()).all()


def fills(one, other):
    one[...] = 77


@settings(max_examples=200)
@given(owners, ways, ways)
def test_the_framed_cells_are_those_that_then_change(make, first, second):
    owner = make()
    one, other = view_of(owner, first), view_of(owner, second)
    before, after = trace(fills, one, other).steps
    for framed, changed in zip(before.lists, after.lists, strict=True):
        if framed.cells.size:
            assert cells(framed, "written") == cells(changed, "changed")
    if one is not other and one.size and other.size:
        assert any(shown.sharing for shown in before.lists) == np.shares_memory(one, other)


TABLE = np.zeros((2, 2), int)


def test_a_view_of_a_global_stays_one_and_a_read_only_array_stays_so():
    def through(column):
        column[0] += 1
        return TABLE[0, 1] == column[0]

    assert trace(through, TABLE[:, 1]).outcome == "returned True"
    assert "raised ValueError" in trace(fills, np.broadcast_to(1, 3), None).outcome


# Captions and the cell's text.


def takes_views(grid):
    row = grid[1]
    apart = grid[0].copy()
    same = apart
    row *= 2
    same[:] = row
    return grid.T[::-1]


def test_a_view_is_named_and_a_copy_is_not():
    grid = np.arange(6, dtype=np.uint8).reshape(2, 3)
    assert repr(watch(takes_views, grid)).splitlines() == [
        "takes_views(np.array([[0, 1, 2], [3, 4, 5]], dtype=np.uint8)) "
        "returned [[2, 10], [1, 8], [0, 6]]",
        "  grid: [[0, 1, 2], [3, 4, 5]]",
        "  row (view of grid): [3, 4, 5]",
        "  apart: [0, 1, 2]",
        "  grid: [[0, 1, 2], [6, 8, 10]]",
        "  row (view of grid): [6, 8, 10]",
        "  apart = same: [6, 8, 10]",
    ]
    scenes = scene_of(trace(takes_views, grid).steps[-1])["lists"]
    assert {scene["title"]: scene["about"] for scene in scenes} == {
        "grid": "shape (2, 3), uint8",
        "return value": "view of grid, shape (3, 2), uint8",
        "apart and same": "2 names for one array, shape (3,), uint8",
        "row": "view of grid, shape (3,), uint8",
    }


@pytest.mark.parametrize(("line", "mark"), [("row *= 2", "written"), ("same[:] = row", "read")])
def test_a_whole_view_is_framed_in_each_array_that_has_its_cells(line, mark):
    (step,) = steps_at(line, takes_views, np.ones((2, 3)))
    found = {shown.names[0]: cells(shown, mark) for shown in step.lists}
    assert found["grid"] == {(1, 0), (1, 1), (1, 2)}
    assert found["row"] == {(0, 0), (0, 1), (0, 2)}
    assert found["apart"] == set()


@pytest.mark.parametrize(
    ("views", "words"),
    [
        (lambda a: (a[:4], a[2:]), ["shares cells with other", "shares cells with one"]),
        (lambda a: (a[:3], a[3:]), ["", ""]),
        (lambda a: (a[::2], a[1::2]), ["", ""]),
        (lambda a: (a[1:2], a[:4]), ["view of other", ""]),
        (lambda a: (a[::-1], a[:]), ["view of other", ""]),
        (lambda a: (sliding_window_view(a, 3), a), ["view of other", ""]),
    ],
)
def test_the_words_on_sharing(views, words):
    shown = trace(lambda one, other: None, *views(np.arange(6))).steps[0].lists
    assert [each.sharing for each in sorted(shown, key=lambda each: each.names)] == words


def rounds(grid):
    for _ in range(100):
        new = grid.copy()
        new[20, 20] += 1
        grid = new
    return grid


def test_a_large_array_has_a_short_text_that_still_shows_each_change():
    grid = np.zeros((50, 50), int)
    text = repr(watch(rounds, grid))
    assert len(text) < 3000
    assert "after 100 values, grid = new: <50 x 50 cells: 0, 0, ..., 0; checksum" in text
    grid[30, 30] = 1
    other = repr(watch(rounds, grid))
    assert not set(text.splitlines()) & set(other.splitlines()) - {"  ..."}


@pytest.mark.parametrize(
    "array",
    [
        np.zeros((0, 3)),
        np.zeros((3, 0, 2)),
        np.array(5),
        np.array([np.nan, np.inf] * 10),
        np.array([["#", "."], ["S", "."]]),
        np.array([[None, [1]], [2, "x"]], dtype=object),
        np.array([(1, 2.0)], dtype=[("a", int), ("b", float)]),
        np.array(["2020-01-01"], dtype="datetime64[D]"),
        np.array([1j, 2]),
        np.ones((2, 2, 2, 3), bool),
        np.ones((2000, 70)),
        np.ones(5000),
        np.broadcast_to(0, (10**5, 10**5)),
        np.ma.array([1, 2], mask=[True, False]),
    ],
    ids=lambda array: f"{array.dtype} {array.shape}",
)
def test_any_array_can_be_shown_and_is_no_news_while_it_stays(array):
    recorded = trace(touching("x[...]\n    x[..., None]"), array)
    assert recorded.outcome == "returned None"
    assert not any(shown.is_news for step in recorded.steps[1:] for shown in step.lists)
    assert film_of(recorded)["deltas"]


# Stacks.


def doubles_each(boards):
    for k in range(2):
        boards[k, 0] *= 2


def test_a_stack_is_its_first_few_planes_and_its_last():
    boards = np.arange(40_000).reshape(10_000, 2, 2)
    _, step = steps_at("boards[k", doubles_each, boards)
    scenes = scene_of(step)["lists"]
    assert [each["plane"] for each in scenes] == ["[0]", "[1] ◀ k", "[2]", "[9999]"]
    assert [each["follows_a_gap"] for each in scenes] == [False] * 3 + [True]
    assert scenes[-1]["rows"] == [["39996", "39997"], ["39998", "39999"]]
    assert [list(each["marks"]) for each in scenes] == [[], ["0,0", "0,1"], [], []]
    assert cell_image(watch(doubles_each, boards)).height < 1000


def test_a_plane_that_an_index_points_at_is_shown_too():
    step = trace(touching("i = 6\n    x[i, 0] = 1"), np.zeros((9, 2, 2))).steps[1]
    scenes = scene_of(step)["lists"]
    assert [each["plane"] for each in scenes if each["follows_a_gap"]] == ["[6] ◀ i", "[8]"]
    assert [each["plane"] for each in scenes if each["marks"]] == ["[6] ◀ i"]
    assert not scene_of(step)["has_news"]


# Tints, changes and arrows.


def fill(grid, r, c):
    grid[r][c] = 3
    for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        if 0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0]) and grid[r + dr][c + dc] == 0:
            fill(grid, r + dr, c + dc)


WALLS = [[0, 0, 1, 0], [0, 1, 0, 0], [0, 1, 0, 1]]


@pytest.mark.parametrize("kind", [list, np.array])
def test_a_fill_has_steady_tints_and_one_change_for_each_cell(kind):
    steps = trace(fill, kind(WALLS), 0, 0).steps
    scenes = [scene_of(step, Tints(steps)) for step in steps]
    tints = scenes[0]["lists"][0]["tints"]
    assert len({tints[text] for text in "013"}) == 3
    assert all(scene["lists"][0]["tints"] == tints for scene in scenes)
    assert sum(scene["has_news"] for scene in scenes) == 1 + 4


def test_a_grid_that_all_the_calls_share_is_left_out_of_their_labels():
    _, second, *_ = place_calls(trace(fill, WALLS, 0, 0)).values()
    assert second["short"] == "(…,0,1)"


def test_a_table_that_gets_many_values_is_never_tinted():
    def number(grid):
        for i in range(12):
            grid[i // 4][i % 4] = i

    steps = trace(number, WALLS).steps
    assert set(Tints(steps).of(steps[0].lists[0])) == {"True", "False"}


def test_a_list_that_shrinks_is_news():
    assert [step.lists[0].is_news for step in trace(touching("x.pop()"), [1]).steps] == [True] * 2


LOOP = "r, c = 1, 0\n    for dr, dc in [(-1, 1)]:\n        "


@pytest.mark.parametrize(
    ("code", "arrows"),
    [
        (LOOP + "x[r + dr][c + dc]", [("c", 1, 0), ("r", 0, 1)]),
        (LOOP + "x[dr + r, dc + c]", [("c", 1, 0), ("r", 0, 1)]),
        (LOOP + "x[r - dr][c]", [("c", 1, 0), ("r", 0, 1)]),
        ("for d in range(-1, 0):\n        x[d + i]", [("i", 0, 1)]),
        ("for j in range(1):\n        x[i + j]", [("i", 0, 1)]),
        ("x[1:][i]", []),
        ("x[:, 0][i]", []),
        ("x[None, i]", []),
        ("x[..., i]", []),
        ("x[:, i]", [("i", 1, 1)]),
        ("x[0 * 2 + i]", []),
    ],
)
def test_only_a_place_gets_an_arrow(code, arrows):
    assert trace(touching(code), np.array(WALLS)).steps[-1].lists[0].arrows == arrows
