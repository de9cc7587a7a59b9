"""Textbook exercises, and the everyday Python in which teachers set them and students answer."""

import heapq as hq
import itertools
import math
import statistics
from bisect import bisect_right
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from widget2048 import check, remove_zeros

from ...examples import cell_text

ROWS = [[6, 1, 9, 3], [5, 8], [7], [2, 2, 10]]


class Node:
    def __init__(self, value, rest=None):
        self.value, self.rest = value, rest


class Strict:
    __slots__ = ("x",)

    def __init__(self, x):
        self.x = x

    def __eq__(self, other):
        return self.x == other.x


@dataclass
class Summary:
    mean: float
    values: object


def linked(values):
    head = None
    for value in values:
        head = Node(value, head)
    return head


def ring(values):
    head = Node(values)
    head.rest = head
    return head


def drain(values):
    return [values.pop(values.index(min(values))) for _ in range(len(values))]


def totals(values):
    total = 0
    for value in values:
        total += value
        yield total


def groups(values):
    found = defaultdict(list)
    for value in values:
        found[value % 2].append(value)
    return found


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def total(values):
    return values[0] + total(values[1:]) if values else 0


def bubble_sort(values):
    values = list(values)
    for _ in values:
        for i in range(len(values) - 1):
            if values[i] > values[i + 1]:
                values[i], values[i + 1] = values[i + 1], values[i]
    return values


def move_top(source, target):
    target.append(source.pop())


MODELS = {
    "a generator": totals,
    "a map": lambda v: map(abs, v),
    "iterators in a tuple": lambda v: (reversed(v), enumerate(v)),
    "a generator of generators": lambda v: (iter(v[:n]) for n in range(len(v))),
    "a long iterator": lambda v: iter(range(20_000)),
    "keys": lambda v: dict.fromkeys(v).keys(),
    "items": lambda v: Counter(v).items(),
    "a defaultdict": groups,
    "sets in a set": lambda v: {frozenset(pair) for pair in itertools.combinations(v, 2)},
    "a set with NaN": lambda v: {float("nan"), *v},
    "NaN in float32": lambda v: np.float32([*v, np.nan]),
    "an array in a dictionary": lambda v: {"squares": np.square(v), "most": math.inf},
    "a table": lambda v: pd.DataFrame({"a": v, "b": math.nan}),
    "a series": pd.Series,
    "a dataclass with an array": lambda v: Summary(math.nan, np.array(v)),
    "a long linked list": lambda v: linked(v * 500),
    "a ring": ring,
    "slots": Strict,
    "exact numbers": lambda v: (Fraction(v[0], 3), Decimal(v[0]), complex(v[0], 1), b"x"),
    "a deque": deque,
    "a function": lambda v: lambda: v,
    "a list that is used up": drain,
    "a list that is sorted": list.sort,
    "rows that are one list": lambda v: [v] * 2,
}


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_a_model_passes_against_itself_and_a_stranger_does_not(model):
    assert check(model, model, inputs=ROWS)
    assert not check(lambda v: 4.5, model, inputs=ROWS)


def searches(size):
    values = sorted([*range(size - 1), 0][:size])
    return [(values, target) for target in range(-1, size)]


def first_index(values, target):
    return values.index(target) if target in values else -1


def is_an_index(given, expected, got):
    values, target = given
    return got == -1 if expected == -1 else got >= 0 and values[got] == target


def last_index(values, target):
    return bisect_right(values, target) - 1 if target in values else -1


def partition(values):
    values.sort(key=lambda value: value >= 0)
    return sum(value < 0 for value in values)


def is_partition(given, expected, got):
    (values, count), (_, right_count) = got, expected
    return (
        sorted(values) == sorted(given)
        and all(x < 0 for x in values[:right_count])
        and count == right_count
    )


def one_pass_variance(v):
    return sum(x * x for x in v) / len(v) - (sum(v) / len(v)) ** 2


RIGHT = {
    "any index": (last_index, first_index, {"inputs": searches, "accept": is_an_index}),
    "any partition": (
        lambda v: v.sort() or sum(x < 0 for x in v),
        partition,
        {"inputs": "lists", "in_place": True, "accept": is_partition},
    ),
    "using up the list": (drain, sorted, {"inputs": "lists", "in_place": "allowed"}),
    "a list for a generator": (lambda v: [*itertools.accumulate(v)], totals, {"inputs": "lists"}),
    "a dictionary in place": (
        lambda d: d.update(a=1),
        lambda d: d | {"a": 1},
        {"inputs": [{}], "in_place": True},
    ),
    "the second argument in place": (
        lambda x, v: v.append(x),
        lambda x, v: [*v, x],
        {"inputs": [(1, [2])], "in_place": True},
    ),
    "large numbers that cancel": (
        lambda v: sum(v[::-1]),
        sum,
        {"inputs": [[1e5 + 0.1, 2e5 + 0.2, -3e5 - 0.3]]},
    ),
    "no variance": (one_pass_variance, statistics.pvariance, {"inputs": [[0.1] * 3]}),
    "tenths": (lambda v: sum(x / 10 for x in v), lambda v: sum(v) / 10, {"inputs": "lists"}),
    "float32": (lambda v: sum(map(float, v)), np.sum, {"inputs": [np.float32([0.1, 0.7, 3.3])]}),
    "as slow as the model": (fibonacci, fibonacci, {"inputs": [23]}),
    "deep recursion": (total, sum, {"inputs": [list(range(920))]}),
    "a bubble sort": (bubble_sort, sorted, {"inputs": [list(range(300, 0, -1))]}),
    "a loop's in is no test": (
        bubble_sort,
        sorted,
        {"inputs": ROWS, "forbid": "in while del recursion"},
    ),
    "recursion is no loop": (total, sum, {"inputs": "sorted lists", "forbid": "for while sum"}),
}


@pytest.mark.parametrize(("fn", "model", "options"), RIGHT.values(), ids=RIGHT)
def test_a_right_answer_passes(fn, model, options):
    assert check(fn, model, **options)


def collect(values, found=[]):  # noqa: B006
    found += values
    return found


best = 0


def running_best(values):
    global best
    best = max(best, *values)
    return best


calls = 0


def counted_and_wrong(values):
    global calls
    calls += 1
    return 0


def last_place(values):
    for place, _ in enumerate(values):  # noqa: B007
        pass
    return place + 1


def code_after_the_raise(values):
    raise NotImplementedError
    return sorted(values)


def returns_none(values):
    return None


def by_deleting(values):
    values = list(values)
    while 0 in values:
        del values[values.index(0)]
    return values


def by_importing(values):
    from heapq import nsmallest as least

    return least(len(values), values)


def even(n):
    return n == 0 or odd(n - 1)


def odd(n):
    return n != 0 and even(n - 1)


def case(fn, model, words, inputs=ROWS, **options):
    return pytest.param(fn, model, {"inputs": inputs, **options}, words, id=words[:30])


@pytest.mark.parametrize(
    ("fn", "model", "options", "words"),
    [
        case(lambda v: 0.0, math.prod, "too small", [[1e-5] * 5]),
        case(lambda n: 0.0, lambda n: 1 / math.factorial(n), "too small", [25]),
        case(lambda v: sum(v) * 1.000001, sum, "too large", [[1e200, 1e200]]),
        case(lambda v: sum(map(abs, v)), sum, "given:    [-1]", "lists"),
        case(lambda v: sorted(set(v)), sorted, "given:    [0, 0]", "lists"),
        case(lambda v: max(v) - min(v), lambda v: v[-1] - v[0] if v else 0, "[]", "sorted lists"),
        case(lambda v: iter(range(10_000)), lambda v: iter(range(10_001)), "10001 items"),
        case(lambda v: itertools.count(), totals, "over 1,000,000 items"),
        case(lambda v: (1 // 0 for _ in v), totals, "raised ZeroDivisionError"),
        case(lambda v: linked(v[::-1]), linked, "Node(value=8, rest=Node(value=5"),
        case(lambda v: v[0], lambda v: Strict(v[0]), "should be Strict(x=7)"),
        case(lambda v: pd.DataFrame({"a": v}) * 0, lambda v: pd.DataFrame({"a": v}), "Failed"),
        case(lambda n: [[0]] * (n - 1) + [5], lambda n: [[0] for _ in range(n)], "29", [30]),
        case(lambda s, t: s.pop(), move_top, "Look at target.", [([1, 2], [])], in_place=True),
        case(lambda a, b: b.clear() or a, lambda a, b: a, "b changed to: []", [([1], [2])]),
        case(
            lambda v, t: 99,
            first_index,
            "Testing it raised IndexError",
            [([1], 1)],
            accept=is_an_index,
        ),
        case(drain, sorted, "except that it changes the list"),
        case(lambda v: [*dict.fromkeys(drain(v))], sorted, "got:      [2, 10]"),
        case(lambda v: v.sort(), sorted, "sort() only return None"),
        case(collect, list, "left something behind in the default value of found"),
        case(running_best, max, "left something behind in best", [[1], [7], [5, 2]]),
        case(counted_and_wrong, sum, "Hint: Your result is too small."),
        case(last_place, len, "when a loop never runs", [[]]),
        case(code_after_the_raise, sorted, "delete the line"),
        case(returns_none, sorted, "Nothing was returned"),
        case(lambda v: v[:-1], list, "497, 498]", [list(range(500))]),
        case(lambda v: v + "x", str, "aax'", ["a" * 900]),
        case(
            lambda v, d: next(iter(d)),
            lambda v, d: min(d),
            "{'b': 1, 'a': 2})",
            [([1], {"b": 1, "a": 2})],
        ),
        case(
            lambda v: v[::-1],
            sorted,
            "got:      [2, 1]",
            [[1, 2]],
            hint=lambda *facts: facts[2].sort(),
        ),
        *(case(by_deleting, list, f"uses {x},", [[0]], forbid=[x]) for x in ("while", "in", "del")),
        case(lambda v: [x for x in v], list, "uses for,", forbid=["for"]),  # noqa: C416
        case(even, lambda n: n % 2 == 0, "uses recursion,", [4], forbid=["recursion"]),
        case(lambda v: bisect_right(v, 0), len, "uses bisect,", forbid=["bisect"]),
        case(lambda v: hq.nsmallest(9, v), sorted, "uses heapq,", forbid=["heapq"]),
        case(by_importing, sorted, "uses heapq,", forbid=["heapq"]),
        case(lambda v: np.sort(v), sorted, "uses numpy,", forbid=["numpy"]),
        case(lambda v: bubble_sort(v), bubble_sort, "uses bubble_sort,", forbid=["bubble_sort"]),
    ],
)
def test_a_wrong_answer_is_told_why(fn, model, options, words):
    assert words in cell_text(check(fn, model, **options))


def test_a_loop_is_seen_in_a_function_with_no_source():
    names = {}
    exec("def f(v):\n for _ in v: pass\n n = 0\n while n < len(v): n += 1\n return n", names)
    exec("def g(v):\n for _ in v: pass\n return len(v)", names)
    assert "uses while" in str(check(names["f"], len, inputs=ROWS, forbid=["while"]))
    assert check(names["g"], len, inputs=ROWS, forbid=["while"])


def test_inputs_that_were_not_tried_count_as_failed():
    def stuck_on_short_ones(values):
        while len(values) < 3:
            pass
        return len(values)

    assert check(stuck_on_short_ones, len, inputs="lists").score == 0


def test_a_report_names_the_students_function_in_real_text():
    def 打包(row):
        print("<b>$你好$</b>")
        return row

    def pack(row):
        return remove_zeros(row)

    page = check(打包, lengths=[2])._repr_mimebundle_()[0]["text/html"]
    assert "Failed: 打包 was" in page
    assert "&lt;b&gt;$你好$&lt;/b&gt;" in page
    passed = check(pack, "remove_zeros", lengths=[2])._repr_mimebundle_()[0]
    assert "Passed: pack was" in passed["text/html"]
    assert passed["text/plain"] == "Passed: remove_zeros was right on every input."


atoms = st.integers() | st.floats() | st.text(max_size=3) | st.none() | st.booleans()
values = st.recursive(
    atoms | st.frozensets(atoms, max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(atoms, inner, max_size=3)
        | st.builds(Node, inner)
    ),
)


@given(values)
def test_any_value_is_the_same_as_itself(value):
    assert check(lambda x: [x], lambda x: [x], inputs=[(value,)])
    assert not check(lambda x: [[x, x, x, x]], lambda x: [x], inputs=[(value,)])
