"""Whatever a student's function does by mistake, we come back and say what it was."""

import builtins
import contextlib
import functools
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import pytest

from widget2048 import Game, check, slide, watch
from widget2048.guard.limits import Limits
from widget2048.guard.session import run

from ..examples import cell_text, facts, merges_twice


def endless(row):
    i = 0
    while i < len(row):
        slide(row)
        row = list(row)


def one_line(row):
    while True: pass  # noqa: E701  # fmt: skip


def swallows_everything(row):
    while True:
        try:
            return int(input("A row? "))
        except:  # noqa: E722
            pass


def keeps_the_errors(row):
    errors = []
    while True:
        try:
            while True:
                errors = errors[-5:]
        except BaseException as error:
            errors.append(error)


def doubles(row):
    while row != "done":
        row = [0, *row, *row]


def chatters(row):
    while True:
        print("still here")


def recurses(row):
    return recurses(slide(row))


def hides_its_recursion(row):
    def pack(row):
        try:
            return pack(row)
        except:  # noqa: E722
            return row

    row, i = pack(list(row)), 0
    while i < len(row):
        pass


def hides_a_recursion_through_c(row):
    @functools.cache
    def deeper(depth):
        with contextlib.suppress(RecursionError):
            return max(map(deeper, [depth + 1]))
        return depth

    while deeper(0):
        pass


def sleeps(row):
    sleep(60)


def asks(row):
    return input()


def exits(row):
    exit()


def exits_through_sys(row):
    sys.exit(3)


def fails_deep_down(row):
    return [1 // value for value in [0]]


MISTAKES = [
    (endless, "did not finish", "while i < len(row):"),
    (one_line, "did not finish", "while True: pass"),
    (swallows_everything, "did not finish", "while True:"),
    (keeps_the_errors, "did not finish", "while True:"),
    (doubles, "filling the memory", 'while row != "done":'),
    (chatters, "did not finish", "while True:"),
    (recurses, "called itself without end", "return recurses(slide(row))"),
    (hides_its_recursion, "did not finish", "while i < len(row):"),
    (hides_a_recursion_through_c, "did not finish", "while deeper(0):"),
    (sleeps, "because it sleeps", "sleep(60)"),
    (asks, "called input()", "return input()"),
    (exits, "called exit()", "exit()"),
    (exits_through_sys, "called exit()", "sys.exit(3)"),
    (fails_deep_down, "raised ZeroDivisionError", "in fails_deep_down, line"),
]


@pytest.mark.parametrize(("fn", "what", "line"), MISTAKES, ids=[m[0].__name__ for m in MISTAKES])
def test_mistakes_are_survived_off_the_main_thread(fn, what, line, capsys):
    game = Game(seed=1, slide=fn)
    before = facts(game)
    with ThreadPoolExecutor(1) as pool:
        report, stepper = pool.submit(check, fn).result(), pool.submit(watch, fn, [2, 0]).result()
        assert capsys.readouterr().out == ""
        error = pool.submit(game.move, "left").exception()
    assert isinstance(error, ValueError)
    assert facts(game) == before
    for text in (cell_text(report), cell_text(stepper), str(error)):
        assert what in text
        assert line in text
        assert "widget2048" not in text
    assert "\n  row: [2, 0]" in cell_text(stepper)
    assert not sys.stdin.closed


def test_pythons_own_words_are_shown_but_not_compared():
    report = check(lambda row: row[9], lengths=[2])
    assert "IndexError: list index out of range" in str(report)
    assert "out of range" not in cell_text(report)


def test_a_slow_loop_runs_out_of_time():
    def works():
        while True:
            sum(range(10_000))

    def naps():
        while True:
            time.sleep(0.001)

    assert run(works, [], Limits(10**9, seconds=0.05)).problem.kind == "endless"
    assert run(naps, [], Limits(10**9, seconds=0.05)).problem.kind == "sleep"


def test_the_tracer_and_the_streams_are_put_back():
    lines = []

    def tracer(frame, event, arg):
        if frame.f_code is merges_twice.__code__:
            lines.append(event)

    earlier, streams = sys.gettrace(), (sys.stdout, sys.stdin, builtins.input)
    sys.settrace(tracer)
    try:
        for fn in (slide, swallows_everything, recurses):
            check(fn, lengths=[1])
            assert sys.gettrace() is tracer
        merges_twice([2])
    finally:
        sys.settrace(earlier)
    assert lines == ["call"]
    assert (sys.stdout, sys.stdin, builtins.input) == streams


def test_only_the_students_prints_are_caught(capsys):
    def prints(row):
        print("mine")
        other = threading.Thread(target=print, args=["another thread's"])
        other.start()
        other.join()

    assert "Printed:\nmine\nwatch(" in cell_text(check(prints, lengths=[0]))
    assert set(capsys.readouterr().out.splitlines()) == {"another thread's"}


def test_an_interrupt_gets_through():
    def interrupted(row):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check(interrupted)
