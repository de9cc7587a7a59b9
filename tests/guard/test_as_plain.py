"""Under `check`, `simulate`, `watch` and `cost`, a function does what it does without them."""

import math
import multiprocessing
import os
import random
import signal
import sys
import time
from dataclasses import dataclass, fields
from typing import ClassVar

import pytest
from joblib import Parallel, delayed

from widget2048 import Game, check, cost, simulate, watch

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks safely.")


def under_check(fn):
    results = []
    assert check(lambda x: results.append(fn()) or x, lambda x: x, inputs=[1])
    return results[0]


def under_simulate(fn):
    results = []

    def bot(board):
        if not results:
            results.append(fn())
        return board.legal_moves[0]

    simulate(bot, 1, size=2)
    return results[0]


def under_watch(fn):
    results = []
    assert " returned " in repr(watch(lambda: results.append(fn())))
    return results[0]


TOOLS = [under_check, under_simulate, under_watch]


def state_of_the_process(_=None):
    stand_ins = [sys.stdout, sys.stderr, input, time.sleep]
    handler = signal.getsignal(signal.SIGINT)
    kinds = [type(each).__name__ for each in stand_ins]
    return kinds, sys.getrecursionlimit(), repr(sys.gettrace()), repr(handler)


def in_a_child():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(state_of_the_process)


def a_long_loop_in_a_child():
    def work():
        for _ in range(2_000_000):
            pass
        time.sleep(0.01)

    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join()
    return child.exitcode


def through_joblib():
    def first(row):
        return [value for value in row if value][0]  # noqa: RUF015

    return Parallel(2)(delayed(first)([0, n]) for n in range(1, 3))


def a_docstring():
    def inner():
        """Its words."""

    return inner.__doc__


def a_huge_range():
    numbers = (n for n in range(10**20) if n > 2)
    return next(numbers)


def annotations():
    @dataclass
    class Tile:
        made: ClassVar[int] = 0
        row: list[int] | None = None

    return [(field.name, field.type) for field in fields(Tile)]


@needs_fork
@pytest.mark.parametrize("fn", [in_a_child, a_long_loop_in_a_child])
@pytest.mark.parametrize("tool", TOOLS)
def test_a_forked_child_is_rid_of_the_guard(tool, fn):
    assert tool(fn) == fn()


def chance():
    return random.random(), Game().seed


@needs_fork
def test_forked_children_do_not_share_their_chance():
    def draws():
        found = []
        for _ in range(2):
            with multiprocessing.get_context("fork").Pool(1) as pool:
                found += pool.apply(chance)
        return found

    assert len(set(under_check(draws))) == 4


@needs_fork
def test_a_child_of_os_fork_may_come_back_through_the_guard():
    parent = os.getpid()
    limit = sys.getrecursionlimit()
    try:
        child = under_check(os.fork)
        is_sound = sys.getrecursionlimit() == limit
    except BaseException:
        is_sound = False
    if os.getpid() != parent:
        os._exit(0 if is_sound else 1)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.parametrize(
    "fn",
    [a_docstring, a_huge_range, annotations, pytest.param(through_joblib, marks=pytest.mark.slow)],
)
@pytest.mark.parametrize("tool", TOOLS)
def test_a_twin_gives_what_its_function_gives(tool, fn):
    assert tool(fn) == fn()


@pytest.mark.parametrize("fn", [a_docstring, a_huge_range])
def test_so_does_one_that_counts(fn):
    expected = fn()
    assert cost(lambda _: 1 / (fn() == expected)).growth == "1"


@pytest.mark.parametrize("name", ["isqrt", "gcd", "lcm", "factorial", "comb", "perm"])
def test_the_functions_on_integers_have_a_price_on_every_python(name):
    function = getattr(math, name)
    arguments = (5, 2) if name in ("gcd", "lcm", "comb", "perm") else (5,)
    assert cost(lambda _: function(*arguments)).growth == "1"
