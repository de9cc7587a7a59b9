"""Nothing that `check` or `cost` tells a student is false."""

import functools
import random
import re
from collections import OrderedDict

import numpy as np
import pandas as pd
import pytest

from widget2048 import check, cost, watch
from widget2048.teaching.checking import forbid as bans
from widget2048.teaching.checking import trial
from widget2048.teaching.checking.report import notice_of
from widget2048.teaching.stepping.recording import layout

from ...examples import cell_text
from ..costing.textbook import binary_search, number, searches


def test_one_list_that_stands_twice_is_two_arguments():
    def popping(left, right):
        return [left.pop() for _ in range(len(left))] + [right.pop() for _ in range(len(right))]

    def twice(n):
        return [(values := [0] * n, values)]

    assert check(popping, lambda a, b: a + b, inputs=twice, in_place="allowed", growth="n")
    assert cost(popping, inputs=twice).steps[8] > 2 * 8


class Node:
    def __init__(self, rest=None):
        self.rest = rest


def test_a_node_stays_inside_its_own_list():
    def is_next(head, node):
        return head.rest is node

    last = Node()
    assert check(is_next, lambda head, node: True, inputs=[(Node(last), last)])


def test_a_spawn_that_is_endless_only_on_a_full_board_is_tried_on_every_board(monkeypatch):
    def spawn(rows):
        rows = [list(row) for row in rows]
        while True:
            row = random.choice(rows)
            column = random.randrange(len(row))
            if row[column] == 0:
                row[column] = 2
                return rows

    monkeypatch.setattr(trial, "MAX_RUNAWAYS", 20)
    assert "was correct on 85% of the inputs." in str(check(spawn, "spawn"))


def test_there_is_no_share_where_inputs_were_left_untried():
    def stuck_on_three(values):
        while len(values) == 3:
            pass
        return values

    report = check(stuck_on_three, list, inputs=[[1], [2], *([n] * 3 for n in range(9)), [1] * 4])
    assert "stuck_on_three had to be stopped, so not every input was tried." in str(report)
    assert report.score == 0


def test_a_series_needs_its_labels_and_ties_may_change_places():
    def counts(values):
        return pd.Series(values).value_counts()

    options = {"inputs": [[5, 5, 7, 9]]}
    report = check(lambda values: counts(values).reset_index(drop=True), counts, **options)
    assert "their labels should be [5, 7, 9], and yours are [0, 1, 2]" in str(report)
    assert check(lambda values: pd.Series({5: 2, 9: 1, 7: 1}), counts, **options)
    assert check(lambda values: [2, 1, 1], counts, **options)


@pytest.mark.real_budgets
def test_an_open_archive_in_scope_is_no_fault_of_the_students(tmp_path):
    np.savez(tmp_path / "d.npz", a=[1])
    with np.load(tmp_path / "d.npz") as archive:

        def total(values):
            for _ in range(50_000):
                pass
            return sum(values) * len(archive.files)

        assert check(total, sum, inputs=[[1, 2]])


@pytest.mark.parametrize(
    ("owner", "method", "use"),
    [
        (bans.ForbidProbe, "_read_line", lambda fn: check(fn, lengths=[1], forbid=["sort"])),
        (layout.StepBuilder, "fill", lambda fn: watch(fn, [2])),
        (layout.StepBuilder, "mark", lambda fn: watch(fn, [2])),
    ],
)
def test_a_fault_of_ours_is_raised_as_ours(monkeypatch, owner, method, use):
    def catches_everything(row):
        try:
            return [row[0]]
        except BaseException:
            return []

    monkeypatch.setattr(owner, method, lambda *_: 1 / 0)
    with pytest.raises(RuntimeError, match="The fault is not yours"):
        use(catches_everything)


def sort_behind_passes(values):
    for _ in range(30):
        values = [value + 1 for value in values]
    return sorted(values)


def segment_tree(values):
    size = len(values)
    tree = [0] * size + list(values)
    for _ in range(20):
        for i in range(size - 1, 0, -1):
            tree[i] = tree[2 * i] + tree[2 * i + 1]
    for i in range(size):
        place = i + size
        while place > 1:
            place //= 2
    return tree


def from_the_tenth(values):
    return [a for a in values[10:] if a] + [0 for a in values[200:]] + [min(values)]


def only_when_long(values):
    if len(values) > 500:
        return max(values)
    return min(values)


def dict_by_copying(values):
    d = {}
    for x in values:
        d = {**d, x: 1}
    return d


def dict_by_union(values):
    d = {}
    for x in values:
        d = d | {x: 1}
    return d


def dict_in_place(values):
    d = {}
    for x in values:
        d |= {x: 1}
    return d


def list_by_star(values):
    found = []
    for x in values:
        found = [*found, x]
    return found


def call_by_star(values):
    return [(lambda *more: more[0])(*values) for _ in values]


def keys_in_common(values):
    d = dict.fromkeys(values)
    return [len(d.keys() & d.keys()) for _ in values]


def text_by_adding(values):
    text = ""
    for x in values:
        text += str(x) + ","
    return text


def text_by_formatting(values):
    text = ""
    for x in values:
        text = f"{text}{x},"
    return text


def text_in_a_list(values):
    lines = [""]
    for _ in values:
        lines[0] += "x"
    return lines


def joined(values):
    return ",".join(str(x) for x in values)


def joined_and_trimmed(values):
    return " ".join([f"{x:d}" for x in values]).strip()[1:]


def all_places(values):
    places, start = [], 0
    for _ in range(values.count(0)):
        start = values.index(0, start) + 1
        places.append(start)
    return places


def halving_with_numpy(values):
    n = len(values)
    while n > 1:
        n = int(np.floor(n / 2))


def decimal_digits(values):
    n, digits = len(values), []
    while n:
        n, digit = divmod(n, 10)
        digits += [digit] * 3
    return digits


def rest_by_matching(values):
    while True:
        match values:
            case [_, *values]:
                pass
            case _:
                return


@pytest.mark.parametrize(
    ("fn", "growth", "memory"),
    [
        (sort_behind_passes, "n log n", "n"),
        (segment_tree, "n log n", "n"),
        (from_the_tenth, "n", "n"),
        (only_when_long, "n", "1"),
        (dict_by_copying, "n^2", "n"),
        (dict_by_union, "n^2", "n"),
        (dict_in_place, "n", "n"),
        (list_by_star, "n^2", "n"),
        (call_by_star, "n^2", "n"),
        (keys_in_common, "n^2", "n"),
        (text_by_adding, "n^2", "n"),
        (text_by_formatting, "n^2", "n"),
        (text_in_a_list, "n^2", "n"),
        (joined, "n", "n"),
        (joined_and_trimmed, "n", "n"),
        (all_places, "n", "n"),
        (halving_with_numpy, "log n", "1"),
        (decimal_digits, "log n", "log n"),
        (rest_by_matching, "n^2", "n"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_growth_that_hides(fn, growth, memory):
    found = cost(fn)
    assert (found.growth, found.memory) == (growth, memory)


def test_the_line_that_grows_fastest_is_the_one_named():
    assert "return sorted(values)" in str(
        check(sort_behind_passes, sort_behind_passes, inputs="lists", growth="n")
    )


def subset_sums(values, i=0, total=0):
    if i == len(values):
        return int(total == 0)
    return subset_sums(values, i + 1, total) + subset_sums(values, i + 1, total + values[i])


def test_memory_is_never_named_too_low_and_a_right_bound_passes():
    assert cost(subset_sums).memory in ("n", None)
    options = {"inputs": "lists", "lengths": [2]}
    assert not check(subset_sums, subset_sums, memory="log n", **options)
    assert check(subset_sums, subset_sums, memory="n", **options)


@pytest.mark.parametrize("make", [lambda n: [i for i in range(n)], lambda n: list(range(n))])  # noqa: C416
def test_counting_stops_at_the_last_size_that_the_inputs_reach(make):
    def slow_inputs(n):
        return [(make(n), target) for target in range(-1, n + 1)]

    assert check(binary_search, binary_search, inputs=slow_inputs, growth="log n")


def never_stops(n):
    return never_stops(n - 2) if n != 0 else 0


def stops_only_when_small(n):
    return stops_only_when_small(n + 1) if n > 40 else 0


@pytest.mark.parametrize(
    ("fn", "options", "words"),
    [
        (binary_search, {}, "cost(binary_search, inputs=lambda n: [(list(range(n)), -1)])"),
        (binary_search, {}, "It takes 2 arguments, (values, target)"),
        (sum, {"inputs": lambda n: list(range(n))}, "inputs=lambda n: [list(range(n))]"),
        (binary_search, {"inputs": lambda n: (list(range(n)), 0)}, "a list of tuples"),
        (never_stops, {"inputs": number}, "size 3, it was still calling itself"),
        (stops_only_when_small, {"inputs": number}, "size 48, it was still calling itself"),
    ],
)
def test_what_cannot_be_counted_says_what_to_do(fn, options, words):
    assert words in cell_text(cost(fn, **options))


def test_inputs_given_in_the_wrong_way_say_what_to_write():
    with pytest.raises(ValueError, match=r"inputs=\[\[3, 1, 2\]\]"):
        check(sorted, sorted, inputs=[3, 1, 2])
    with pytest.raises(TypeError, match="cost makes its own inputs"):
        cost(binary_search, searches(3))


def test_a_wrong_return_value_is_shown_beside_a_right_list():
    def dedupe(values):
        kept = sorted(set(values))
        values[: len(kept)] = kept
        return len(kept)

    def same_length(given, expected, got):
        return got[1] == expected[1]

    options = {"inputs": [[2, 1, 1]], "in_place": True, "accept": same_length}
    text = str(check(lambda values: dedupe(values) + 76, dedupe, **options))
    assert re.search(r"with the return value: +2\nyours returned: +78", text)


def test_the_order_of_an_ordered_dict_counts():
    def places(values):
        return OrderedDict.fromkeys(values)

    report = check(lambda values: places(sorted(values)), places, inputs=[[2, 1]])
    assert "The keys should be [2, 1], and yours are [1, 2]" in report.failure.hint
    assert check(dict.fromkeys, places, inputs=[[2, 1]])


def test_a_zero_is_an_empty_tile_only_among_tiles():
    def drawn(inputs):
        report = check(lambda values: [] if values == [0] else values, list, inputs=inputs)
        return [each.text for each in notice_of(report).picture.graphics if hasattr(each, "text")]

    assert "0" in drawn([[0], [3, 5]])
    assert "0" not in drawn("rows")


def test_a_cost_names_the_loop_that_calls_a_helper_and_the_variable_that_grows():
    def total(values):
        result = 0
        for value in values:
            result += value
        return result

    def shares(values):
        seen = set()
        for i, value in enumerate(values):
            seen.add((i, value - total(values)))
        return len(seen)

    place = str(check(shares, len, inputs="lists", growth="n")).splitlines()[1:3]
    assert place[0].endswith("seen.add((i, value - total(values)))")
    assert "this line calls total" in place[1]
    assert "variable seen in shares" in str(check(shares, len, inputs="lists", memory="1"))


def packed(row):
    result = [value for value in row if value]
    while len(result) < len(row):
        result.append(0)
    return result


@pytest.mark.parametrize("forbid", [[], ["append"]])
def test_a_function_that_gives_its_name_to_another_list_is_told_so_first(forbid):
    def pack(row):
        row = packed(row)

    report = check(pack, "remove_zeros", in_place=True, forbid=forbid)
    assert "`row = ...` only gives the name to another list" in report.failure.hint
    assert "append" not in str(report).splitlines()[0]
    assert (report.score == 0, "also uses append" in str(report)) == (bool(forbid), bool(forbid))


def test_a_decorated_stub_does_not_need_itself():
    def largest(values):
        raise NotImplementedError

    wrapped = functools.wraps(largest)(lambda values: largest(values))
    assert str(check(wrapped, len, inputs="lists")) == "largest is not written yet."


def test_a_costly_answer_is_plotted_beside_what_was_asked_for_up_to_the_quoted_size():
    report = check(lambda row: len(list(row)), len, inputs="lists", memory="1")
    assert "O(1)" not in str(report)
    assert "Its memory must stay the same at any size." in str(report)
    texts = [getattr(graphic, "text", "") for graphic in report.failure.plot.graphics]
    assert {"asked for: the same at any size", "4,096"} <= set(texts)
