import tracemalloc

import numpy as np
import pandas as pd
import pytest

from widget2048 import check, cost

from .on_arrays import CASES, grows


@pytest.mark.parametrize("name", CASES)
def test_the_growth_of_array_code(name):
    fn, inputs, steps, memory = CASES[name]
    found = cost(fn, inputs=inputs)
    assert (found.growth, found.memory) == (steps, memory)


@pytest.mark.parametrize(
    "fn",
    [
        lambda a: np.convolve(a, a),
        lambda a: np.linalg.det(np.diag(a)),
        lambda a: np.einsum("i,j", a, a),
        lambda a: np.diff(a, len(a) - 1),
        lambda a: np.vectorize(abs)(a),
        lambda a: np.frompyfunc(abs, 1, 1)(a),
        lambda a: np.apply_along_axis(sorted, 0, a),
        lambda a: a.astype(object) * 2,
        lambda a: np.matrix(a) * 2,
        lambda a: pd.Series(a) + 1,
        lambda a: a.flat[1:],
    ],
)
def test_what_no_rule_covers_has_no_growth(fn):
    found = cost(fn, inputs="arrays")
    assert (found.growth, found.memory) == (None, None)
    assert "cannot be counted" in repr(found)


LONG = np.arange(30_000)


@pytest.mark.parametrize(
    "fn",
    [
        lambda a: LONG[:, None] + LONG,
        lambda a: np.outer(LONG, LONG),
        lambda a: np.ones((30_000, 30_000)),
        lambda a: LONG[:, None] @ LONG[None],
        lambda a: np.broadcast_to(LONG, (30_000, 30_000)).copy(),
        lambda a: np.tile(LONG, 30_000),
        lambda a: a[:, None, None, None] + a[:, None, None] + a[:, None] + a,
    ],
)
def test_a_large_result_is_never_made(fn):
    tracemalloc.start()
    try:
        found = cost(fn, inputs="arrays")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 100_000_000
    assert found.growth in (None, "more")


def test_the_words_name_the_line_and_say_what_numpy_gains():
    text = repr(cost(grows, sum, inputs="arrays"))
    assert "concatenate() makes a new array" in text
    assert text.count("far quicker") == 1
    assert "quicker" not in repr(cost(sum, inputs="arrays"))


def test_a_check_refuses_a_slow_answer_on_arrays():
    options = {"inputs": "arrays", "lengths": [2], "growth": "n"}
    assert check(lambda a: a + 0.0, grows, **options)
    assert "its steps grow like n^2" in str(check(grows, grows, **options))
