"""The limits hold, and no verdict depends on the machine's load or on an Interrupt's timing."""

import builtins
import contextlib
import itertools
import random
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from widget2048 import Game, check, simulate, slide, watch
from widget2048.guard import limits
from widget2048.guard import limits as clock
from widget2048.guard import tracer as tracer
from widget2048.teaching.checking import trial

from ..examples import cell_text


@pytest.fixture(autouse=True)
def usual_interrupts():
    """Under nohup, or in the background, Python starts with SIGINT ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


@pytest.mark.parametrize(("work", "passes"), [(0.5, True), (0, False), (11, False)])
def test_a_busy_machine_changes_no_verdict(monkeypatch, work, passes):
    """Each call takes 40 seconds by the wall. With no work in them, it was only waiting."""
    clocks = {"wall": 0, "processor": 0}

    def slow(row):
        clocks.update(wall=clocks["wall"] + 40, processor=clocks["processor"] + work)
        row = slide(row)
        for _ in range(2000):
            pass
        return row

    monkeypatch.setattr(tracer, "SECONDS_BETWEEN_LOOKS", -1)
    monkeypatch.setattr(clock, "_processor_time", lambda: clocks["processor"])
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: clocks["wall"]))
    assert bool(check(slow, lengths=[1])) == passes
    assert ("returned [4, 0]" in cell_text(watch(slow, [2, 2]))) == passes


@pytest.mark.parametrize(("inside", "passes"), [("import slow_import", True), ("work()", False)])
def test_an_import_takes_none_of_the_time(inside, passes, tmp_path, monkeypatch):
    work = "import time\ndef work():\n    end = time.thread_time() + 0.3\n"
    work += "    while time.thread_time() < end:\n        sum(range(9999))\n"
    (tmp_path / "slow_import.py").write_text(f"{work}work()")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(trial, "TOTAL_SECONDS", 0.2)
    names = {"slide": slide}
    exec(f"{work}def answer(row):\n    {inside}\n    return slide(row)", names)
    assert bool(check(names["answer"], lengths=[1])) == passes


def test_numpy_is_seeded_even_if_the_function_is_the_first_to_import_it():
    code = """from widget2048 import check
def noisy(row):
    import numpy as np
    return [np.random.rand()]
assert check(noisy, lengths=[1]) == check(noisy, lengths=[1])"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.fixture
def wait(monkeypatch):
    """A clock that moves only when the function under test calls this, as if it waited."""
    now = [0]
    monkeypatch.setattr(tracer, "SECONDS_BETWEEN_LOOKS", -1)
    monkeypatch.setattr(tracer, "real_sleep", lambda seconds: None)
    monkeypatch.setattr(clock, "_processor_time", lambda: 0)
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now[0]))
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


def test_a_whole_check_has_a_limit(monkeypatch, wait):
    def naps(row):
        time.sleep(0.01)
        return slide(row)

    def waits(row):
        wait(0.2)
        return slide(row)

    monkeypatch.setattr(trial, "TOTAL_SECONDS", 0.1)
    report = check(naps)
    assert (report.score, cell_text(report).splitlines()[0]) == (
        0,
        "Failed: naps did not finish in time, because it sleeps.",
    )
    assert "time.sleep(0.01)" in cell_text(report)
    assert check(naps, lengths=[0])
    assert "did not finish all the inputs in time" in cell_text(check(waits))


def test_a_loop_that_only_waits_ends(wait):
    rounds = []

    def waits(row):
        while True:
            rounds.append(wait(1))

    assert "did not finish" in cell_text(watch(waits, [2]))
    assert limits.WAITING_SECONDS <= len(rounds) <= limits.WAITING_SECONDS + 2


DOUBLING = """
import resource, numpy as np
from widget2048 import check
def nested(rows, direction):
    while True: rows[2] += rows[2]
def text(rows, direction):
    s = "x"
    while True: s += s
def pairs(rows, direction):
    t = (2,)
    while True: t = t + t
def array(rows, direction):
    a = np.array(rows)
    while True: a = np.append(a, a)
kept = [2]
def across_calls(rows, direction):
    kept.extend(kept)
    return rows
reports = [check(fn, "move") for fn in (nested, text, pairs, array, across_calls)]
assert all("filling the memory" in str(report) for report in reports[:4])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of memory")
@pytest.mark.slow
def test_doubling_ends_in_a_report_before_it_fills_the_memory():
    assert int(subprocess.check_output([sys.executable, "-c", DOUBLING])) < 400 * 1024


def test_a_large_table_is_not_swelling():
    table = np.zeros(2 * 10**7)

    def looks_up(row):
        return [value + int(table[value]) for value in slide(row)]

    assert check(looks_up, lengths=[4])


@pytest.mark.parametrize("exercise", ["slide", "points", "is_over", "transpose", sum, sorted])
@pytest.mark.parametrize("shape", [lambda x: x, lambda x: [x] * 4, lambda x: [[x] * 4] * 4])
def test_a_huge_number_gives_a_report(exercise, shape):
    report = check(lambda given: shape(10**5000), exercise, lengths=[4])
    for text in (str(report), repr(report), repr(report.failure), cell_text(report)):
        assert "more than 38 digits" in text or report.failure.hint in text
    assert not report


def settings():
    handler = signal.getsignal(signal.SIGINT)
    changed = builtins.input, sys.stdin, sys.stdout, time.sleep, sys.gettrace(), handler
    return changed, random.getstate(), np.random.get_state()[1].tolist()


def stubborn(row):
    with contextlib.suppress(BaseException):
        signal.raise_signal(signal.SIGINT)
    while True:
        with contextlib.suppress(BaseException):
            len(row)


USES = {
    "check": lambda fn: check(fn, lengths=[1]),
    "watch": lambda fn: watch(fn, [2]),
    "slide": lambda fn: Game([[0, 2]], slide=fn).move("left"),
    "bot": lambda fn: simulate(fn, 1, progress=False),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_an_interrupt_cannot_be_swallowed(use):
    before = settings()
    with pytest.raises(KeyboardInterrupt):
        use(stubborn)
    assert sys.exc_info() == (None, None, None)
    assert settings() == before


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # in a finalizer
@pytest.mark.slow
def test_an_interrupt_at_any_moment_leaves_everything_as_it_was():
    """A profile function sends it as the nth function starts or ends, for every n."""
    before = settings()

    def events_until_the_end(interrupt_at):
        events = itertools.count()

        def profile(frame, event, arg):
            if next(events) == interrupt_at:
                signal.getsignal(signal.SIGINT)(signal.SIGINT, frame)

        sys.setprofile(profile)
        try:
            check(lambda row: [*row, random.random()][:-1], lengths=[0])
        finally:
            sys.setprofile(None)
        return next(events)

    events_until_the_end(None)  # fills the caches
    for moment in range(events_until_the_end(None) - 2):
        try:
            reached = events_until_the_end(moment)
        except KeyboardInterrupt:
            pass
        else:
            assert reached <= moment + 2, "the Interrupt was lost"
        assert settings() == before, moment
