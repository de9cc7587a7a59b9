"""`%%watch` does what the cell does, and shows its steps."""

import builtins
import traceback

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from widget2048.course.labs.cell_code import names_set, statements_in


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
    with pytest.raises(RuntimeError, match="The cell did not finish"):
        watched(shell, "n = 0\nwhile True:\n    n += 1")


def test_it_may_ask_for_input(shell, monkeypatch):
    monkeypatch.setattr(builtins, "input", lambda prompt: f"{prompt}!")
    assert watched(shell, "input('well')")[0] == "well!"


def test_the_marker_sees_the_statements_of_a_watched_cell():
    statements = statements_in("%%watch\na = 1\ndef f():\n    pass")
    assert [name for each in statements for name in names_set(each)] == ["a", "f"]
