"""`widget2048 refresh`, and the other programs that run notebooks."""

import json
import re
import signal
import subprocess
import sys
import tempfile
import time

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from widget2048.course.command import main
from widget2048.course.validating.running import tidied
from widget2048.values.jupyter import WIDGET_VIEW

from ...notebook_runs import nbval
from ...test_docs import blocks

IMPORTS = "from widget2048 import *"


def write(file, *cells):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=cells, metadata={"authors": ["me"]}), file)
    return file


def tagged(source, tag):
    return new_code_cell(source, metadata={"tags": [tag]})


@pytest.mark.slow
def test_what_is_stored_passes_nbval_and_is_the_same_on_a_second_run(tmp_path, capsys):
    (tmp_path / "data.txt").write_text("beside it")
    file = write(
        tmp_path / "a.ipynb",
        f"{IMPORTS}\nGameWidget(Game(seed=1))",
        "",
        "watch(sorted, [2, 1])",
        tagged("check(sorted, lengths=[2])", "shows-failure"),
        tagged("1 / 0", "raises-exception"),
        "# NBVAL_SKIP\n1 / 0",
        "# NBVAL_IGNORE_OUTPUT\nimport time\ntime.time()",
        "from IPython.display import clear_output\nprint(1)\nclear_output()\nprint(2)",
        "open('data.txt').read();",
    )
    assert main(["refresh", str(tmp_path), str(file)]) == 0
    assert capsys.readouterr().out == f"refreshed {file}: cells 0, 2, 3, 4, 6, 7, 8\n"
    notebook = nbformat.read(file, as_version=4)
    assert notebook.metadata == {"authors": ["me"]}
    assert notebook.cells[3].metadata == {"tags": ["shows-failure"]}
    assert set(notebook.cells[0].outputs[0].data) == {"image/png", "text/plain"}
    assert "8 passed, 1 skipped" in nbval(tmp_path).stdout

    written = file.stat().st_mtime_ns
    assert main(["refresh", str(file)]) == 0
    assert (capsys.readouterr().out, file.stat().st_mtime_ns) == (f"unchanged {file}\n", written)


@pytest.mark.slow
def test_a_broken_notebook_stays_as_it_is_and_the_others_are_stored(tmp_path, capsys):
    write(tmp_path / "a.ipynb", "1", "[][0]")
    write(tmp_path / "b.ipynb", IMPORTS, "check(sorted, lengths=[2]);")
    write(tmp_path / "c.ipynb", "import os\nos._exit(1)")
    (tmp_path / "d.ipynb").write_text('{"cells": [')
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    write(tmp_path / "e.ipynb", IMPORTS, "Game()")
    assert main(["refresh", str(tmp_path)]) == 1
    printed = capsys.readouterr().out
    for words in (
        "a.ipynb: cell 1 ([][0]) raised IndexError",
        "Failed: sorted was correct on",
        "c.ipynb: cell 0 (import os) ended the kernel",
        "d.ipynb: it is cut off",
        "e.ipynb: cells 0, 1\n    This notebook makes a game with no seed",
    ):
        assert words in printed
    assert {file: file.read_bytes() for file in before} == before


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_an_interrupt_names_the_cell_and_changes_nothing(tmp_path):
    file = write(tmp_path / "a.ipynb", "1", "open('begun', 'w').close()\nwhile True: pass")
    before = file.read_bytes()
    command = [sys.executable, "-m", "widget2048", "refresh", file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        while not (tmp_path / "begun").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        printed, _ = process.communicate()
    assert (process.returncode, file.read_bytes()) == (1, before)
    assert "cell 1 (open('begun', 'w').close()) was interrupted" in printed


@pytest.mark.slow
def test_the_cells_that_vary_are_named_and_the_ways_out_lead_to_a_pass(
    tmp_path, capsys, monkeypatch
):
    monkeypatch.delenv("PYTEST_CURRENT_TEST")  # with which ipykernel leaves a child's prints alone
    varying = [
        "import warnings\nwarnings.warn('old')",
        "print('same')\nprint(set('abcdefghijklmnop'))",
        "from matplotlib import pyplot\npyplot.plot([1, 2]);",
    ]
    steady = ["import os, time\nos.system('echo child')\ntime.sleep(0.3)", "print('a\\rb')"]
    file = write(tmp_path / "a.ipynb", *varying, *steady)
    assert main(["refresh", str(file)]) == 0
    printed = capsys.readouterr().out
    assert re.findall(r"nbval will refuse cell (\d)", printed) == ["0", "1", "2"]
    assert re.search(r"first run:  \{.*\n *second run: \{", printed)
    assert "nbval-ignore-output" in printed

    write(
        file,
        tagged(varying[0], "nbval-ignore-output"),
        f"# PYTEST_VALIDATE_IGNORE_OUTPUT\n{varying[1]}",
        f"{varying[2]}\npyplot.show()",
        *steady,
    )
    assert main(["refresh", str(file)]) == 0
    assert "nbval will" not in capsys.readouterr().out
    assert "5 passed" in nbval(tmp_path).stdout


@pytest.mark.slow
def test_odd_notebooks_each_get_their_word(tmp_path, capsys, monkeypatch):
    long_folder = tmp_path / ("long" * 30)
    long_folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(long_folder))

    def spoil(name, change, *cells):
        notebook = json.loads(write(tmp_path / f"{name}.ipynb", *cells).read_text())
        change(notebook, notebook["cells"][0])
        (tmp_path / f"{name}.ipynb").write_text(json.dumps(notebook))

    def with_a_widget(notebook, cell):
        notebook["metadata"]["widgets"] = {"state": "kept"}
        shown = {"output_type": "display_data", "data": {WIDGET_VIEW: {}}, "metadata": {}}
        cell["outputs"] = [shown]

    error = {"output_type": "error", "ename": "IndexError", "evalue": "", "traceback": []}
    r = {"kernelspec": {"name": "ir", "display_name": "R"}}
    spoil("count", lambda _, cell: cell.pop("execution_count"), "1")
    spoil("source", lambda _, cell: cell.pop("source"), "1")
    spoil("r", lambda notebook, _: notebook.update(metadata=r), "print(1)")
    spoil("meant", lambda _, cell: cell.update(outputs=[error]), "[][0]")
    spoil("widget", with_a_widget, "# NBVAL_SKIP", "1")
    write(tmp_path / "exit.ipynb", IMPORTS, "exit()", "1")
    write(tmp_path / "magic.ipynb", "%matplotlb inline")
    write(tmp_path / "last.ipynb", IMPORTS, "exit()")
    write(tmp_path / "once.ipynb", "import os\nos.mkdir('made')")
    assert main(["refresh", str(tmp_path)]) == 1
    printed = capsys.readouterr().out
    found = re.findall(r"(?m)^(\w+) .*?(\w+)\.ipynb", printed)
    assert {name: word for word, name in found} == {
        **dict.fromkeys(["count", "widget", "last", "once"], "refreshed"),
        **dict.fromkeys(["source", "meant", "exit", "magic"], "FAILED"),
        "r": "skipped",
    }
    for words in "raises-exception", "before it called exit()", "on a second run cell 0":
        assert printed.count(words) == 1
    assert '"state": "kept"' in (tmp_path / "widget.ipynb").read_text()


def test_a_folder_of_folders_is_told_which_to_name(tmp_path, capsys):
    for folder in "week1", "week2", "week2/.ipynb_checkpoints":
        (tmp_path / folder).mkdir()
        write(tmp_path / folder / "a.ipynb", "1")
    with pytest.raises(SystemExit):
        main(["refresh", str(tmp_path)])
    assert capsys.readouterr().err.endswith(f"refresh {tmp_path / 'week1'} {tmp_path / 'week2'}\n")


SPIES_ON_THE_END = """import pathlib, time
kernel = get_ipython().kernel

async def slow_end(*request, end=kernel.shutdown_request, sleep=time.sleep):
    await end(*request)
    sleep(0.3)

def spy(kernel=kernel, stop=kernel.iopub_thread.stop, file=pathlib.Path("sending.txt")):
    file.write_text(str(kernel.control_thread.is_alive()))
    stop()

kernel.control_handlers["shutdown_request"] = slow_end
kernel.iopub_thread.stop = spy"""


@pytest.mark.slow
def test_a_kernel_closes_its_output_only_when_nothing_is_sending(tmp_path):
    assert main(["refresh", str(write(tmp_path / "a.ipynb", SPIES_ON_THE_END))]) == 0
    assert (tmp_path / "sending.txt").read_text() == "False"


def test_a_progress_bar_leaves_no_trace():
    def printed(text):
        return {"output_type": "stream", "name": "stdout", "text": text}

    bar = {"output_type": "display_data", "data": {}, "metadata": {}}
    assert tidied([printed("a"), bar, printed("b")]) == [printed("ab")]


def test_the_help_names_the_subcommands_and_each_has_its_own(capsys):
    for arguments in [], ["refresh"], ["grade"], ["lite"]:
        with pytest.raises(SystemExit):
            main([*arguments, "--help"])
        assert capsys.readouterr().out.startswith(" ".join(["usage: widget2048", *arguments]))
    with pytest.raises(SystemExit):
        main(["--no-launch", "grade"])
    assert "./grade" in capsys.readouterr().err


SPHINX = "sphinx -q -D nb_execution_raise_on_error=1 . out"


def run(folder, command):
    (folder / "conf.py").write_text("extensions = ['myst_nb']\nroot_doc = 'a'")
    command = [sys.executable, "-m", *command.split()]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def for_any_runner(file, *cells):
    notebook = nbformat.read(write(file, *cells), as_version=4)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "3", "language": "python"}
    nbformat.write(notebook, file)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "jupyter execute a.ipynb",
        pytest.param("pytest --nbmake a.ipynb", marks=pytest.mark.runners),
        pytest.param("papermill a.ipynb out.json", marks=pytest.mark.runners),
        pytest.param(SPHINX, marks=pytest.mark.runners),
    ],
)
def test_the_manuals_line_stops_another_runner(tmp_path, command):
    (line,) = blocks("docs/validating.md", "python")
    for function, passes in ("slide", True), ("sorted", False):
        for_any_runner(tmp_path / "a.ipynb", f"{IMPORTS}\nmy_slide = {function}\n{line}")
        done = run(tmp_path, command)
        assert (done.returncode == 0) is passes, done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "nbconvert --execute --to html --output-dir out a.ipynb",
        pytest.param(SPHINX, marks=pytest.mark.runners),
    ],
)
def test_an_exported_page_has_the_board(tmp_path, monkeypatch, command):
    monkeypatch.setenv("JPY_SESSION_NAME", "other.ipynb")  # as when a notebook's cell starts it
    for_any_runner(tmp_path / "a.ipynb", f"{IMPORTS}\nGameWidget(Game(seed=1))")
    run(tmp_path, command).check_returncode()
    page = (tmp_path / "out/a.html").read_text(encoding="utf-8")
    assert 'src="data:image/png' in page or 'src="_images/' in page
    assert 'widget-view+json">' not in page
