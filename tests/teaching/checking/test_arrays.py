"""Exercises on NumPy's arrays."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as numpys

from widget2048 import check, watch
from widget2048.teaching.checking import inputs
from widget2048.teaching.checking.report import draw_parts

PIXELS = np.array([100, 200], np.uint8)


def column_sums(grid):
    return grid.sum(axis=0)


def test_the_named_inputs():
    assert [each.tolist() for each in inputs.arrays(3)] == list(inputs.lists(3))
    grids = list(inputs.grids(4))
    assert {grid.shape for grid in grids} == {(1, 4), (4, 1), (3, 4), (4, 3), (4, 4)}
    assert {each.dtype.name for each in [*grids, *inputs.arrays(0)]} == {"int64"}
    assert list(inputs.grids(0)) == []
    with pytest.raises(ValueError, match="100"):
        check(column_sums, column_sums, inputs="grids", lengths=[101])


@pytest.mark.parametrize(
    ("answer", "model", "name"),
    [
        (lambda g: [sum(column) for column in zip(*g, strict=True)], column_sums, "grids"),
        (lambda g: np.ones(len(g)) @ g, column_sums, "grids"),
        (lambda g: sum(g).astype(np.int16), column_sums, "grids"),
        (lambda a: [x > 0 for x in a], lambda a: a > 0, "arrays"),
        (lambda a: np.array([x > 0 for x in a]), lambda a: a > 0, "arrays"),
        (lambda g: [list(row > 0) for row in g], lambda g: g > 0, "grids"),
        (lambda a: (a / 10).cumsum(), lambda a: a.cumsum() / 10, "arrays"),
        (lambda a: a.cumsum() / 10, lambda a: (a / 10).cumsum(), "arrays"),
        (lambda g: g @ np.full(g.shape[1], 1 / g.shape[1]), lambda g: g.mean(1), "grids"),
        pytest.param(
            lambda g: np.matrix(g).T,
            np.transpose,
            "grids",
            marks=pytest.mark.filterwarnings("ignore::PendingDeprecationWarning"),
        ),
        (lambda g: [], lambda g: g[:0], "grids"),
        (lambda a: int((a > 0).sum() > 0), lambda a: (a > 0).any(), "arrays"),
        (lambda a: (a / 3).astype(np.float32), lambda a: a / 3, "arrays"),
    ],
)
def test_a_right_answer_passes_in_any_form(answer, model, name):
    assert check(answer, model, inputs=name, lengths=range(4))


def halves(values):
    out = np.zeros_like(values)
    for i, value in enumerate(values):
        out[i] = value / 2
    return out


def is_symmetric(grid):
    return np.array_equal(grid, grid.T)


def sorts_rows(grid):
    grid.sort(axis=1)


@pytest.mark.parametrize(
    ("answer", "model", "words"),
    [
        (
            lambda g: g.sum(0, keepdims=True),
            column_sums,
            "be (3,), and yours is (1, 3). The values",
        ),
        (lambda g: g.sum(), column_sums, "yours is one value"),
        (lambda g: g.max(keepdims=True), np.max, "yours is an array of shape (1, 1)"),
        (lambda g: g[:, :0].T[:, :1], lambda g: g[:0], "be (0, 3), and yours is (0, 1)"),
        (lambda g: g.sum(axis=1), column_sums, "the other axis"),
        (lambda g: g[::-1], lambda g: g[:, ::-1], "the other axis"),
        (lambda g: g.sort(axis=0), sorts_rows, "the other axis"),
        (lambda g: g[::-1], lambda g: g[::-1].T, "the transpose"),
        (halves, lambda g: g / 2, "int64, which holds whole numbers"),
        (lambda g: g // 2.0, lambda g: g / 2, "lost their fractions"),
        (lambda g: g.sum() // g.size, np.mean, "loses their fractions"),
        (lambda g: (g**4).astype(np.int8), lambda g: g**4, "overflow: yours has the dtype int8"),
        (lambda g: np.where(g > 2, 1, 0), lambda g: g > 2, "a mask of True and False"),
        (lambda g: [int(x > 2) for x in g[0]], lambda g: g[0] > 2, "a mask of True and False"),
        (
            lambda g: (g > 2, (g < 2) * 1),
            lambda g: (g > 2, g < 2),
            "1. The result should be a mask",
        ),
        (lambda g: g - g.sum(1), lambda g: g - g.sum(1)[:, None], "Line them up at the right"),
        (lambda g: g.sum(0).sum(1), np.sum, "no such axis"),
        (
            lambda g: g[None] * 2,
            lambda g: g[None],
            "grid at index 0. The first difference is at row",
        ),
        (lambda g: np.negative(g[:], out=g[:]), np.negative, "A slice of an array is a view"),
        (lambda g: g.shape == g.T.shape and all(g[0] == g.T[0]), is_symmetric, "should be False"),
        (lambda g: {"it": g[:0].T}, lambda g: {"it": g[:0]}, "The shape is wrong"),
    ],
)
def test_a_usual_slip_is_named(answer, model, words):
    assert words in check(answer, model, inputs="grids", lengths=range(4)).failure.hint


def test_another_fault_is_not_taken_for_one_of_those():
    hint = check(lambda g: g.max(axis=1) + 0.25, column_sums, inputs="grids").failure.hint
    assert hint == "The shape is wrong: it should be (3,), and yours is (2,)."


def test_one_of_numpys_functions_may_be_an_argument():
    inputs = [(np.ones(2), np.add)]
    assert not check(lambda a, op: op(a, a), lambda a, op: op(a, 2), inputs=inputs)


def test_the_pictures_of_two_shapes_differ():
    report = check(lambda g: g.sum(0, keepdims=True), column_sums, inputs="grids")
    graphics = draw_parts(report.failure.parts, are_tiles=False).graphics
    assert {"expected (3,)", "got (1, 3)"} <= {getattr(each, "text", "") for each in graphics}


def blend(one, other):
    return (one + other) // 2


def test_an_overflow_on_the_way_is_named_and_the_watch_line_shows_it():
    report = check(blend, lambda one, other: other, inputs=[(PIXELS, PIXELS)])
    assert "overflows" in report.failure.hint
    assert "    one = one.astype(np.int64)" in report.failure.hint
    stepper = eval(report.failure.watch_line, {"watch": watch, "np": np, "blend": blend})
    assert "returned [100, 72]" in repr(stepper)


def packed(tiles):
    kept = tiles[tiles != 0]
    return np.concatenate([kept, np.zeros(len(tiles) - len(kept), int)])


def test_an_answer_that_needs_an_array_gets_the_line_to_add():
    assert check(packed, "remove_zeros").failure.hint.endswith("\n    tiles = np.array(tiles)")
    assert "np.array" not in str(check(packed, "remove_zeros", forbid=["numpy"]))
    assert "np.array" not in str(check(packed, "slide"))
    assert "np.array" not in str(check(lambda v: v.sort() or v, sorted, inputs="lists"))


@np.vectorize
def doubled_by_cell(cell):
    return 2 * cell


DOUBLED = np.frompyfunc(lambda cell: 2 * cell, 1, 1)


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        (lambda a: np.vectorize(lambda x: 2 * x)(a), "vectorize"),
        (doubled_by_cell, "vectorize"),
        (lambda a: doubled_by_cell(a), "vectorize"),
        (lambda a: DOUBLED(a), "frompyfunc"),
        (lambda a: np.apply_along_axis(lambda row: 2 * row, 0, a), "apply_along_axis"),
    ],
)
def test_to_forbid_loops_forbids_those_in_numpys_clothes(answer, name):
    options = {"inputs": "arrays", "lengths": [1]}
    assert check(answer, lambda a: 2 * a, forbid=["while"], **options)
    assert f"uses {name}" in str(check(answer, lambda a: 2 * a, forbid=["for"], **options))


arrays = numpys.arrays(
    st.sampled_from([bool, np.uint8, np.int64, float]),
    numpys.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=2),
)
results = st.one_of(arrays, arrays.map(np.ndarray.tolist), st.tuples(arrays, arrays))


@settings(max_examples=300)
@given(results, results)
def test_any_two_results_give_a_report(expected, got):
    report = check(lambda _: got, lambda _: expected, inputs=[0])
    assert report._repr_mimebundle_()
    if isinstance(expected, np.ndarray) and isinstance(got, np.ndarray) and report:
        assert expected.shape == got.shape
