"""Time and memory are watched from outside, and no process outlives the command."""

import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from pathlib import Path

import psutil
import pytest

from widget2048.course.marking.running import kernel, launcher

from ..labs import Course, answer, filled, hidden, write

pytestmark = pytest.mark.slow
LAB = [answer("return 2 * x", "def double(x):"), hidden("t", "assert double(3) == 6")]
RIGHT = "def double(x):\n    return x + x"


def student(source):
    return filled(LAB, {0: source})


def test_a_statement_over_a_limit_is_all_that_is_lost(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "WAITING_SECONDS", 1)
    monkeypatch.setattr(kernel, "GIGABYTES", 0.5)
    sources = {
        "one operation": f"10**10**10\n{RIGHT}",
        "prints": f"while True:\n    try: print(input())\n    except: print(1)\n{RIGHT}",
        "endless": "def double(x):\n    while True: pass",
        "sleeps": "import time\ndouble = lambda x: time.sleep(9999)",
        "swells": "import time\nif big := b'x' * 2**30:\n    time.sleep(9999)",
    }
    course = Course(tmp_path, LAB)
    rows = course.rows({f"{k}.ipynb": student(v) for k, v in sources.items()}, "--seconds", 2)
    assert [rows[name]["total"] for name in sources] == ["1", "1", "0", "0", "0"]
    for name, words in [("endless", "2 s of processor"), ("sleeps", "waiting"), ("swells", "GB")]:
        assert words in rows[name]["note"]
        assert words in course.page(name)


def test_more_seconds_run_again_only_what_was_stopped(tmp_path, capsys):
    slow = "import time\ndef double(x):\n    end = time.process_time() + 1.5\n"
    slow += "    while time.process_time() < end: pass\n    return 2 * x"
    files = {"slow.ipynb": student(slow), "quick.ipynb": student(RIGHT)}
    course = Course(tmp_path, LAB)
    assert course.rows(files, "--seconds", 0.3)["slow"]["total"] == "0"
    assert course.rows(files)["slow"]["total"] == "1"
    assert "quick: 1 (unchanged)" in capsys.readouterr().out


def starts_a_child(file, then):
    """An answer that leaves its kernel's id, and that of a child which has left its family."""
    child = "[sys.executable, '-c', 'import time; time.sleep(600)'], start_new_session=True"
    parent = f"import subprocess, sys; print(subprocess.Popen({child}, stdout=-3, stderr=-3).pid)"
    return (
        "import os, pathlib, subprocess, sys\n"
        f"child = int(subprocess.check_output([sys.executable, '-c', {parent!r}]))\n"
        f"pathlib.Path({str(file)!r}).write_text(f'{{os.getpid()}} {{child}} .')\n{then}"
    )


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    raise TimeoutError


def have_ended(file):
    for pid in map(int, file.read_text().split()[:2]):
        if psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            return False
    return True


def test_a_students_children_end_with_the_kernel(tmp_path):
    source = starts_a_child(tmp_path / "ids", RIGHT)
    assert Course(tmp_path, LAB).rows({"a.ipynb": student(source)})["a"]["total"] == "1"
    wait_until(lambda: have_ended(tmp_path / "ids"))


@pytest.mark.skipif(not launcher.MAY_FORK, reason="it compares a fork with a new Python")
def test_a_kernel_in_a_new_python_gives_the_marks_of_a_fork(tmp_path, monkeypatch):
    ids = tmp_path / "ids"
    sources = {
        "right": starts_a_child(ids, RIGHT),
        "ends": f"import os\nos._exit(1)\n{RIGHT}",
        "chance": "import random, numpy\n"
        "double = lambda x: [random.random(), numpy.random.rand(), hash('a')]",
    }
    files = {f"{name}.ipynb": student(source) for name, source in sources.items()}
    forked, new = Course(tmp_path / "forked", LAB), Course(tmp_path / "new", LAB)
    expected = forked.rows(files)
    assert [expected[name]["total"] for name in sources] == ["1", "1", "0"]
    monkeypatch.setattr(launcher, "MAY_FORK", False)
    assert new.rows(files) == expected
    assert all(new.page(name) == forked.page(name) for name in sources)
    wait_until(lambda: have_ended(ids))


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C there goes to the whole console")
def test_ctrl_c_leaves_no_kernel(tmp_path):
    ids = tmp_path / "ids"
    Course(tmp_path, LAB)
    write(tmp_path, {"in/a.ipynb": student(starts_a_child(ids, "10**10**10"))})
    # A shell ignores Ctrl+C in its background jobs, and their children inherit that.
    start = "import runpy, signal as s; s.signal(s.SIGINT, s.default_int_handler); "
    start += "runpy.run_module('widget2048.grade', run_name='__main__')"
    command = [sys.executable, "-c", start, "lab/lab.ipynb", "in", "--seconds", "9999"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        wait_until(lambda: ids.exists() and ids.read_text().endswith("."))
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    wait_until(lambda: have_ended(ids))
    assert not (tmp_path / "marks/marks.csv").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a Pool fork by default")
def test_memory_that_workers_share_counts_once(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "GIGABYTES", 0.5)
    pool = """import multiprocessing, time
big = b"x" * 200_000_000
with multiprocessing.get_context("fork").Pool(8) as pool:
    pool.map(time.sleep, [1] * 8)
    double = lambda x: 2 * x"""
    assert Course(tmp_path, LAB).rows({"a.ipynb": student(pool)})["a"]["total"] == "1"


@pytest.mark.skipif(sys.platform == "win32", reason="a kernel there needs no socket file")
def test_a_long_folder_for_temporary_files(tmp_path, monkeypatch):
    (long := tmp_path / ("x" * 120)).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(long))
    assert Course(tmp_path, LAB).rows({"a.ipynb": student(RIGHT)})["a"]["total"] == "1"


def test_a_student_cannot_uninstall_a_package(tmp_path):
    metadata = "Metadata-Version: 2.1\nName: victim\nVersion: 1"
    venv.create(tmp_path / "env", with_pip=False, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths(vars={"base": str(tmp_path / "env")})
    files = {"victim-1.dist-info/METADATA": metadata, "victim-1.dist-info/RECORD": "victim.py,,"}
    write(Path(paths["purelib"]), files | {"victim.py": ""})
    command = [sys.executable, "-m", "pip", "--python", str(tmp_path / "env")]
    command += ["uninstall", "-y", "victim"]
    source = f"import subprocess\nsubprocess.run({command!r})\n{RIGHT}"
    assert Course(tmp_path, LAB).rows({"a.ipynb": student(source)})["a"]["total"] == "1"
    assert Path(paths["purelib"], "victim.py").exists()
    subprocess.run(command, check=True)  # outside marking, that command does remove it
    assert not Path(paths["purelib"], "victim.py").exists()


def test_work_that_missed_a_file_runs_again(tmp_path):
    files = {"a.ipynb": student(f"exec(open({str(tmp_path / 'mine.py')!r}).read())")}
    course = Course(tmp_path, LAB)
    assert course.rows(files)["a"]["total"] == "0"
    write(tmp_path, {"mine.py": RIGHT})
    assert course.rows(files)["a"]["total"] == "1"


@pytest.mark.slow
@pytest.mark.parametrize("search", ["environ", "children"])
def test_a_kernel_ends_whatever_the_search_for_its_children_does(tmp_path, monkeypatch, search):
    def fail(*_, **__):
        raise SystemError

    monkeypatch.setattr(psutil.Process, search, fail)
    with kernel.started_kernel(tmp_path, kernel.KernelLimits()) as started:
        assert started.process.is_running()
    started.process.wait(60)
