"""Nothing that a stepper shows is false."""

import copy
import functools
import linecache
import textwrap
import tracemalloc
from collections import deque
from contextlib import contextmanager, nullcontext, suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from widget2048 import Board, watch
from widget2048.teaching.stepping.recording import recorder
from widget2048.teaching.stepping.showing.scenes import scene_of
from widget2048.teaching.stepping.showing.tree import place_calls

from . import lectures

# How each call ends, in small programs that are put together from parts.


class Countdown:
    def __init__(self):
        self.left = 2

    def __iter__(self):
        return self

    def __next__(self):
        if not self.left:
            raise StopIteration
        self.left -= 1


def endless():
    try:
        while True:
            yield
    finally:
        with suppress(KeyError):
            {}[0]


@contextmanager
def tidily():
    yield


SIMPLE = ["pass", "return 1", "return", "[][0]", "raise KeyError", "CALL", "return CALL"]
AROUND = [
    "try:\n{}\nfinally:\n{}",
    "try:\n{}\nexcept IndexError:\n{}",
    "try:\n{}\nexcept LookupError:\n{}\n    raise",
    "with nullcontext():\n{}\n{}",
    "with tidily():\n{}\n{}",
    "with suppress(KeyError):\n{}\n{}",
    "for _ in Countdown():\n{}\n{}",
    "for _ in endless():\n{}\n{}\n    break",
]


def nest(form, *blocks):
    return form.format(*(textwrap.indent(block, "    ") for block in blocks))


blocks = st.recursive(
    st.sampled_from(SIMPLE),
    lambda inner: st.builds(nest, st.sampled_from(AROUND), inner, inner),
    max_leaves=5,
)


def program(bodies, wrap):
    """Give f0, which may call f1, and so on."""
    source = ""
    for number, body in enumerate([*bodies, "return 2"]):
        source += nest(f"def f{number}():\n{{}}\n", body.replace("CALL", f"f{number + 1}()"))
    file = f"<{source}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    names = dict(globals(), nullcontext=nullcontext)
    exec(compile(source, file, "exec"), names)
    for number in range(len(bodies) + 1):
        names[f"f{number}"] = wrap(names[f"f{number}"])
    return names["f0"]


@settings(max_examples=200, deadline=None)
@given(st.lists(blocks, min_size=1, max_size=3))
def test_each_call_ends_as_in_a_plain_run(bodies):
    endings = []

    def noting(fn):
        def noted():
            endings.append(ending := [fn.__name__])
            try:
                result = fn()
            except Exception as error:
                ending += ["raised", type(error).__name__]
                raise
            ending += ["returned", repr(result)]
            return result

        return noted

    with suppress(LookupError):
        program(bodies, noting)()
    calls = recorder.trace(program(bodies, lambda fn: fn), ()).calls
    told = [[call.function, call.ending, call.result] for call in calls]
    assert [each for each in told if each[0][0] == "f"] == endings
    assert all(ending == "yielded" for name, ending, _ in told if name == "endless")


# Arguments, caches and memos.


class Node:
    pass


TOP, LEAF = Node(), Node()
GRAPH = {TOP: [LEAF], LEAF: []}
VISITED = {"so far": {(LEAF, 1)}}


def test_an_object_stays_the_key_or_the_member_that_it_is():
    assert "returned 1" in repr(watch(lambda node: len(GRAPH.get(node, [])), TOP))
    assert "returned True" in repr(watch(lambda path: (path[0], 1) in VISITED["so far"], [LEAF]))


def test_a_full_cache_or_memo_is_named_and_an_empty_one_is_not():
    @functools.cache
    def stairs(n):
        return 1 if n < 2 else stairs(n - 1) + stairs(n - 2)

    assert "cache" not in repr(watch(stairs, 4))
    assert "run stairs.cache_clear() first" in repr(watch(stairs, 4))
    assert "run stairs.cache_clear() first" in repr(watch(stairs, 6))
    lectures.memo.clear()
    assert "earlier" not in repr(watch(lectures.remembered_fib, 5))
    assert "empty memo first" in repr(watch(lectures.remembered_fib, 5))
    assert "earlier" not in repr(watch(lectures.remembered_fib, 1))


# Stretches.


def sliced(text):
    start, end = 2, 5
    return text[start:end]


def sliced_with_its_end(text):
    start, end = 2, 5
    return text[start : end + 1]


def lower_bound(text):
    lo, hi = 2, 5
    while lo < hi:
        mid = (lo + hi) // 2
        if text[mid] < "a":
            lo = mid + 1
        else:
            return mid


def between_two_misses(text):
    lo, hi = 2, 5
    while hi - lo > 1:
        mid = (lo + hi) // 2
        if text[mid] < "a":
            lo = mid
        else:
            return mid


def palindrome(text):
    i, j = 2, 5
    while i < j:
        if text[i] != text[j]:
            return False


def fixed_window(text, k=3):
    count = len(text[:k])
    for i in range(5, 6):
        return count + (text[i] == "a") - (text[i - k] == "a")


def fixed_slice(text, k=3):
    for i in range(2, 3):
        return text[i : i + k]


def finds_a_word(text, word="cde"):
    for i in range(2, 3):
        return text[i : i + len(word)] == word


def looks_back(text):
    for end in range(4, 5):
        return text[end - 3 + 1 : end + 1]


@pytest.mark.parametrize(
    ("fn", "cells", "unsure"),
    [
        (sliced, [2, 3, 4], []),
        (sliced_with_its_end, [2, 3, 4, 5], []),
        (lower_bound, [2, 3, 4], [5]),
        (between_two_misses, [3, 4], [2, 5]),
        (palindrome, [2, 3, 4, 5], []),
        (fixed_window, [3, 4, 5], []),
        (fixed_slice, [2, 3, 4], []),
        (finds_a_word, [2, 3, 4], []),
        (looks_back, [2, 3, 4], []),
    ],
)
def test_only_the_cells_that_belong_are_coloured(fn, cells, unsure):
    step = recorder.trace(fn, ("abcdefgh",)).steps[-1]
    (shown,) = step.lists
    assert (list(shown.stretch), shown.unsure_ends) == (cells, unsure)
    assert "k" not in [arrow.name for arrow in shown.arrows]
    marks = scene_of(step)["lists"][0]["marks"]
    assert [cell for cell in marks if "unsure" in marks[cell]] == [f"0,{end}" for end in unsure]


@given(st.sets(st.integers(0, 40), min_size=1).map(sorted), st.data())
def test_a_search_never_shows_its_target_as_ruled_out(values, data):
    def search(a, target):
        lo, hi = 0, len(a) - 1
        while lo < hi:
            mid = (lo + hi) // 2
            if a[mid] < target:
                lo = mid + 1
            else:
                hi = mid
        return lo

    place = data.draw(st.integers(0, len(values) - 1))
    for step in recorder.trace(search, (values, values[place])).steps[1:]:
        (shown,) = step.lists
        assert place in [*shown.stretch, *shown.unsure_ends]


def test_an_arrow_beyond_the_cells_that_are_kept_tells_its_index():
    steps = recorder.trace(lectures.binary_search, (list(range(3000)), 2999)).steps
    names = {arrow.name for step in steps[:6] for arrow in step.lists[0].arrows}
    assert {"low", "high = 2999", "middle = 1499"} <= names


def test_a_sentence_is_shown_whole_and_a_short_window_is_never_cut():
    def far_window(text, k):
        for i in range(100, 101):
            return text[i] == text[i - k]

    sentence = "the quick brown fox jumps over the lazy dog"
    scene = scene_of(recorder.trace(fixed_window, (sentence,)).steps[-1])["lists"][0]
    assert (len(scene["heads"]), scene["bars"]) == (len(sentence), None)
    scene = scene_of(recorder.trace(far_window, (sentence * 5, 20)).steps[-1])["lists"][0]
    assert set(map(str, range(81, 101))) <= set(scene["heads"])


def test_a_calls_short_label_keeps_the_arguments_that_differ():
    def search(values, target, low, high):
        if low < high:
            search(values, target, low + 1, high)

    nodes = place_calls(recorder.trace(search, (list(range(1000, 1030)), 7, 0, 2))).values()
    assert [node["short"] for node in nodes] == ["search(…,7,0,2)", "(…,7,1,2)", "(…,7,2,2)"]


# Sharing.


class Box:
    def __init__(self):
        self.items = [1]


def letters_of(step):
    return {shown.names[0]: shown.shared for shown in step.lists + step.entries if shown.shared}


@pytest.mark.parametrize("make", [list, dict, set, deque, bytearray, Box, lambda: np.zeros(2)])
def test_any_mutable_value_has_one_letter_in_all_its_places(make):
    def share():
        inner = make()
        mixed = [1, inner, make()]
        table = {"key": (), **dict.fromkeys(range(12), 0), "it": inner}
        return len(mixed) + len(table)

    letters = letters_of(recorder.trace(share, ()).steps[-1])
    assert letters == {"inner": {(): "A"}, "mixed": {(0, 1): "A"}, "table": {("it",): "A"}}


@pytest.mark.parametrize("value", [(1, 2, 3), "abc", frozenset([1]), len, Board([[2, 2]]), 2.5])
def test_a_value_that_cannot_change_has_no_letter(value):
    def repeat(value):
        twice = [0, value, value]
        return len(twice)

    assert letters_of(recorder.trace(repeat, (value,)).steps[-1]) == {}


def test_a_shallow_copy_shares_and_a_deep_one_does_not():
    def copies(mixed):
        shallow = list(mixed)
        deep = copy.deepcopy(mixed)
        return shallow == deep

    step = recorder.trace(copies, ([1, [2, 3]],)).steps[-1]
    assert letters_of(step) == {"mixed": {(0, 1): "A"}, "shallow": {(0, 1): "A"}}
    assert [scene["cell_letters"] for scene in scene_of(step)["lists"]].count({"0,1": "A"}) == 2


@pytest.mark.parametrize(("value", "kind"), [({"row": [2], "n": 1}, "dictionary"), (Box(), "Box")])
def test_a_second_name_is_told_from_a_copy_where_the_parts_are_shown_one_by_one(value, kind):
    def names(a):
        b = a
        c = copy.copy(a)
        return b is c

    titles = scene_of(recorder.trace(names, (value,)).steps[-1])["entries"]
    assert [(x["title"], x["about"]) for x in titles] == [("a and b", f"2 names for one {kind}")]


# Large values.


@pytest.mark.slow
@pytest.mark.real_budgets
@pytest.mark.parametrize("piece", ["x" * 250, [0] * 50], ids=["text", "list"])
def test_a_value_that_grows_is_not_kept_at_each_size(piece):
    def grow(piece):
        whole = piece
        for _ in range(1000):
            whole = whole + piece

    tracemalloc.start()
    try:
        watch(grow, piece)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 50_000_000  # all its sizes together are 125 MB or more


def test_the_text_keeps_to_its_limit():
    text = repr(watch(lambda values: values.reverse(), list(range(100_000))))
    assert len(text) <= 500_000
    assert text.endswith("2, 1, 0]")
