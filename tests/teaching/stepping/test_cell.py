"""`%%watch` does what the cell does, and shows its steps."""

import builtins
import re
import traceback

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbclient import NotebookClient
from traitlets.config import Config

from widget2048.course.labs.cell_code import names_set, statements_in
from widget2048.teaching.stepping.recording import output
from widget2048.teaching.stepping.showing.stepper import Stepper


@pytest.fixture
def shell():
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.run_line_magic("load_ext", "widget2048")
    yield shell
    shell.cleanup()
    InteractiveShell.clear_instance()
    for name in ("__IPYTHON__", "display", "get_ipython"):
        vars(builtins).pop(name, None)


def watched(shell, cell):
    """Give a cell's value, the stepper's text and what was printed."""
    with capture_output() as captured:
        value = shell.run_cell_magic("watch", "", cell)
    return value, captured.outputs[0].data["text/plain"], captured.stdout


def test_the_cell_runs_once_and_its_variables_stay(shell):
    shell.run_cell("a = [1]\nunused = [9]\nb = ['old']")
    value, text, printed = watched(shell, "print('hi')\nb = a\nb.append(2)\nlen(a)")
    assert (value, printed, shell.user_ns["b"]) == (2, "hi\n", [1, 2])
    assert text == "The cell ran to its end\n  a: [1]\n  a = b: [1, 2]"
    assert watched(shell, "len(a);")[0] is None


def test_it_steps_into_old_and_new_functions_and_leaves_them_plain(shell):
    shell.run_cell("def first(row):\n    return row[0]")
    source = "class Box:\n    size = 1\ndef twice(row):\n    return 2 * first(row) + row[0]\n"
    _, text, _ = watched(shell, f"{source}x = twice([4])")
    assert text.endswith("calls:\n    twice([4]) returned 12\n      first([4]) returned 4")
    assert {type(each) for each in shell.user_ns["twice"].__code__.co_consts} <= {int, type(None)}
    shell.run_cell("from widget2048 import cost\nfound = cost(lambda row: row and twice(row))")
    assert shell.user_ns["found"].growth == "1"


def test_an_error_is_shown_and_then_raised_with_its_line(shell):
    with capture_output() as captured, pytest.raises(IndexError) as raised:
        shell.run_cell_magic("watch", "", "\nrow = [1]\nrow[1] = 2\nnever = 1")
    assert (
        "raised IndexError\nin the cell, line 4: row[1] = 2"
        in captured.outputs[0].data["text/plain"]
    )
    assert traceback.extract_tb(raised.tb)[-1].line == "row[1] = 2"
    assert ("row" in shell.user_ns, "never" in shell.user_ns) == (True, False)


def test_an_endless_cell_ends_in_an_error(shell):
    with pytest.raises(
        RuntimeError, match=r"(?s)The cell did not finish.*stops a cell after [\d,]+ lines"
    ):
        watched(shell, "n = 0\nwhile True:\n    n += 1")


def test_it_may_ask_for_input(shell, monkeypatch):
    monkeypatch.setattr(builtins, "input", lambda prompt: f"{prompt}!")
    assert watched(shell, "input('well')")[0] == "well!"


def test_the_marker_sees_the_statements_of_a_watched_cell():
    statements = statements_in("%%watch\na = 1\ndef f():\n    pass")
    assert [name for each in statements for name in names_set(each)] == ["a", "f"]


PIECES = [
    "class Node:\n    def after(self, others: list[Node]) -> Node:\n        return self",
    "@dataclass\nclass Tile:\n    made: ClassVar[int] = 0\n    row: list[int] = 2\nprint(Tile(8))",
    "def f(a: list[int]) -> dict[str, int]:\n    'Its words.'\nprint(f.__annotations__, f.__doc__)",
    "def outer():\n    def inner():\n        'Inner.'\n    return inner.__doc__\nprint(outer())",
    "def g(row):\n    return row[0]\nprint(pickle.loads(pickle.dumps(by_value(g)))([7]))",
    "print(next(n for n in range(10**20) if n > 2))",
    "print(sys.stdin.isatty())",
    "row = [1, 2]\nrow[2]",
    "try:\n    [][0]\nexcept IndexError as error:\n    raise ValueError('no') from error",
    "for n in range(3)\n    pass",
    "if True:\nprint(1)",
    "%no_such_magic",
]
ENDINGS = ["", "6 * 7", "6 * 7;", "6 * 7;  # quiet", "6 * 7  # shown;", "'a;'", "6 * 7;\n\n# end"]
FUTURE = "from __future__ import annotations\n"
EARLIER = """import sys
from dataclasses import dataclass
from typing import ClassVar
import pickle
from joblib import wrap_non_picklable_objects as by_value"""


def ending_of(shell, earlier, cell):
    """Give a cell's prints and traceback, its result and its error."""
    shell.reset(new_session=False)
    shell.compile = shell.compiler_class()
    shell.run_cell(earlier + EARLIER)
    with capture_output(display=False) as captured:
        result = shell.run_cell(cell, store_history=True)
    text = re.sub(r"\x1b\[[\d;]*m|\[\d+\]|<ipython-input-[-\w]+>|# plain", "", captured.stdout)
    error = result.error_before_exec or result.error_in_exec
    return text.split(), captured.stderr, result.result, type(error)


@settings(max_examples=80)
@given(
    st.sampled_from([("", ""), (FUTURE, ""), ("", FUTURE)]),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=3),
    st.sampled_from(ENDINGS),
)
def test_a_watched_cell_ends_as_the_plain_one(shell, monkeypatch, futures, pieces, ending):
    earlier, own = futures
    cell = own + "\n".join([*pieces, ending])
    monkeypatch.setattr(Stepper, "_ipython_display_", lambda _: None)
    shell.InteractiveTB.set_mode("Plain")
    plain = ending_of(shell, earlier, f"# plain\n{cell}")
    assert ending_of(shell, earlier, f"%%watch\n{cell}") == plain


KERNEL_CELLS = [
    "with ProcessPoolExecutor(2) as pool:\n    sizes = list(pool.map(len, ['a', 'bc']))\nsizes",
    "def first(row):\n    return row[0]\nParallel(2)(delayed(first)([n]) for n in range(2))",
    "for n in range(3)\n    pass",
    "def last(row):\n    return row[len(row)]\nlast([2])",
]


@pytest.mark.slow
def test_in_a_kernel_a_watched_cell_has_the_outputs_of_the_plain_one():
    def outputs_under(first_line):
        imports = [
            "from concurrent.futures import ProcessPoolExecutor",
            "from joblib import Parallel, delayed",
            "from widget2048 import watch",
        ]
        cells = ["\n".join(imports), *(f"{first_line}\n{cell}" for cell in KERNEL_CELLS)]
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        replies = []
        client = NotebookClient(notebook, allow_errors=True)
        client.on_cell_executed = lambda execute_reply, **_: replies.append(execute_reply)
        client.execute()
        found = [reply["content"]["status"] for reply in replies]
        for each in (each for cell in notebook.cells for each in cell.outputs):
            if each.output_type == "execute_result":
                found.append(each.data["text/plain"])
            if each.output_type == "error":
                text = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(each.traceback))
                found.append(re.findall(r"(?m)^ *(?:Cell|File|\w+Error:) .*", text))
        return found

    plain = outputs_under("# plain")
    assert plain[:7] == ["ok", "ok", "ok", "error", "error", "[1, 2]", "[0, 1]"]
    assert outputs_under("%%watch") == plain


@pytest.mark.parametrize(
    ("line", "count", "limit"),
    [
        ("print('x')", 30, "30 lines"),
        ("print('x\\n' * 7, end='')", 30, "30 lines"),
        ("print('x' * 9, end='')", 200, "200 characters"),
    ],
)
def test_an_endless_loop_prints_only_so_much(shell, monkeypatch, line, count, limit):
    monkeypatch.setattr(output, "MAX_LINES", 30)
    monkeypatch.setattr(output, "MAX_CHARACTERS", 200)
    with capture_output() as captured, pytest.raises(RuntimeError):
        shell.run_cell_magic("watch", "", f"while True:\n    {line}")
    assert captured.stdout.count("x") == count
    assert captured.stdout.endswith(f"the first {limit}. The rest of the output is left out.\n")


def test_a_stream_that_was_kept_from_an_earlier_cell_has_the_limit_too(shell):
    with capture_output() as captured:
        shell.run_cell("from sys import stderr")
        shell.run_cell_magic("watch", "", "print('x\\n' * 3000, file=stderr)")
    assert captured.stderr == "x\n" * output.MAX_LINES


def test_displays_have_a_limit_which_an_animation_does_not_reach(shell, monkeypatch):
    monkeypatch.setattr(output, "MAX_DISPLAYS", 3)
    for clear, shown in [("", 3), ("clear_output()", 1)]:
        loop = f"for n in range(9):\n    {clear}\n    display(n)"
        with capture_output() as captured:
            shell.run_cell_magic("watch", "", f"from IPython.display import clear_output\n{loop}")
        assert len(captured.outputs) == shown + 1  # and the stepper
        assert ("the first 3 displays" in captured.stdout) == (not clear)
