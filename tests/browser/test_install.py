"""The package as a user gets it: in a new environment, away from the checkout."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from ..design import ROOT
from ..notebook_runs import assert_passed, nbval
from ..test_docs import blocks
from .jupyter import Notebook, Server, wait_for

pytestmark = pytest.mark.install


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def clone(source):
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    return source


def wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", source.parent, source)
    (file,) = source.parent.glob("*.whl")
    names = set(zipfile.ZipFile(file).namelist())
    for name in ("py.typed", "ui/page/screen.js", "ui/page/game.css", "notebooks/play.ipynb"):
        assert f"widget2048/{name}" in names
    assert not [name for name in names if "conftest" in name or "checkpoint" in name]
    return file.as_uri()


def git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@localhost",
        "commit",
        "-mtest",
        cwd=source,
    )
    return f"git+file://localhost{source}"


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """An environment that was made by the tutorials' own commands."""
    source = clone(tmp_path_factory.mktemp("clone"))
    install, nbval_too, _ = blocks("docs/tutorials/ci.md", "sh")
    commands = (install + nbval_too).replace("python3", sys.executable)
    run("bash", "-ec", commands, cwd=source)
    return source / ".venv/bin"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_command_opens_a_game_that_outlives_a_re_run(package, scripts, chromium, tmp_path):
    source = clone(tmp_path / "source")
    run(scripts / "pip", "uninstall", "--yes", "widget2048")
    run(scripts / "pip", "install", f"widget2048[lab] @ {package(source)}")
    shutil.rmtree(source)

    server = Server(tmp_path, [scripts / "widget2048"])
    try:
        page = chromium.new_context().new_page()
        notebook = Notebook(server, page, "lab", f"{server.url}?token={server.token}")
        assert notebook.file.name == "play.ipynb"
        notebook.kernel(after="import os; os.environ.pop('WIDGET2048_SEED', None)")
        notebook.run(1)
        assert notebook.kernel("__import__('widget2048').__file__").startswith(str(scripts.parent))
        notebook.kernel(after="w = widget")
        first_seed = notebook.kernel("w.game.seed")
        notebook.click_board()
        notebook.press(*"wasd")
        wait_for(lambda: notebook.kernel("len(w.game.history)") >= 2)
        wait_for(lambda: notebook.tiles() == notebook.kernel("w.game.board.to_list()"))
        assert notebook.page.evaluate("jupyterapp.hasPlugin('widget2048:plugin')")
        notebook.run(1)
        assert notebook.kernel("(widget.game.seed, len(widget.game.history) >= 2)") == (
            first_seed,
            True,
        )
        notebook.kernel.client.stop_channels()
        page.context.close()
    finally:
        server.stop()

    run(scripts / "widget2048", "--solutions", "--no-launch", cwd=tmp_path)
    solutions = tmp_path / "widget2048-solutions"
    for lesson in (ROOT / "notebooks").glob("[0-9]*.ipynb"):
        assert (solutions / lesson.name).read_bytes() == lesson.read_bytes()
    # These need all of the package's data and libraries. The main suite has run the others.
    samples = ["2-remove-zeros.ipynb", "7-build-the-whole-game.ipynb"]
    assert_passed(nbval(solutions, *samples, python=scripts / "python"))
