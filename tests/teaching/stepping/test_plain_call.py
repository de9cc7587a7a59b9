"""`watch(f, x)` does what `f(x)` does."""

import copy
from collections import deque

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from widget2048 import watch
from widget2048.values.text import in_full


class Stack:
    def __init__(self, items=()):
        self.items = list(items)

    def __len__(self):
        return len(self.items)

    def __iter__(self):
        while self.items:
            yield self.items.pop()

    def __getitem__(self, index):
        return self.items[index]

    def __repr__(self):
        return f"Stack({self.items})"


def set_first(x):
    x[0] = x[-1]
    return x


def set_corner(x):
    x[0][0] = 2
    return x


def stacked(x):
    stacks = [Stack(x)]
    return stacks[0][0], list(stacks[0])


def pairs(x):
    for i in range(1, len(x)):
        yield x[i - 1], x[i]


def careful(x):
    try:
        del x[1:]
        return x[5]
    except (IndexError, KeyError):
        return x


FUNCTIONS = [
    set_first,
    set_corner,
    stacked,
    pairs,
    careful,
    sorted,
    lambda x: x * 2,
    lambda x: "".join(x),
]
cells = st.integers(-2, 4) | st.sampled_from(["2", ".", None, 2.0, (0, 2)])
rows = st.lists(cells, max_size=30)
arguments = st.one_of(
    cells,
    rows,
    rows.map(tuple),
    rows.map(deque),
    rows.map(lambda row: [row] * 2),
    st.lists(st.integers(0, 8), max_size=4).map(np.array),
    st.dictionaries(st.integers(-1, 1), rows),
    st.text("ab", max_size=4),
)


@settings(max_examples=300)
@given(st.sampled_from(FUNCTIONS), arguments)
def test_the_outcome_is_that_of_a_plain_call(fn, argument):
    before = in_full(argument)
    try:
        result = fn(copy.deepcopy(argument))
        outcome = (
            f"yielded {in_full(list(result))}" if fn is pairs else f"returned {in_full(result)}"
        )
    except Exception as error:
        outcome = f"raised {type(error).__name__}"
    stepper = watch(fn, argument)
    assert repr(stepper).splitlines()[0].endswith(f") {outcome}")
    assert in_full(argument) == before


MISSING, DECK = object(), [Stack()]


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda: watch(lambda: 1), "<lambda>() returned 1"),
        (lambda: watch(sorted, [1, 2], reverse=True), "reverse=True) returned [2, 1]"),
        (lambda: watch(lambda a, b: a is b, *[[1]] * 2), "returned True"),
        (lambda: watch(lambda x: x is MISSING, MISSING), "returned True"),
        (lambda: watch(lambda card: card in DECK, DECK[0]), "returned True"),
        (lambda: watch(sum, (n for n in range(4))), "returned 6"),
        (lambda: watch(lambda: iter(int, 1)), "0, ...], and goes on"),
    ],
)
def test_any_arguments(call, text):
    assert text in repr(call())


def test_the_text_has_every_change_of_a_long_list():
    def number(values):
        for i in range(len(values)):
            values[i] = 1

    lines = repr(watch(number, [0] * 300)).splitlines()
    assert lines[1:] == [f"  values: {[1] * n + [0] * (300 - n)}" for n in range(301)]
    assert repr(watch(number, [0] * 3000)).endswith(f"at the end: {[1] * 3000}")
