import os
import sys

import pytest

from widget2048 import __version__
from widget2048.course import command

from ..design import ROOT

NAMES = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture(autouse=True)
def launches(tmp_path, monkeypatch):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        command, "_launch", lambda folder, options, first: calls.append((str(folder), options))
    )
    return calls


def test_copying_keeps_a_file_that_is_not_ours(tmp_path, capsys, launches):
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab/play.ipynb").write_text("mine")
    assert command.main(["lab", "--no-launch"]) == 0
    assert sorted(os.listdir("lab")) == [".widget2048-handout.json", *NAMES]
    assert (tmp_path / "lab/play.ipynb").read_text() == "mine"
    assert "kept" in capsys.readouterr().out
    assert launches == []


def test_the_teacher_gets_the_sources_in_a_folder_of_their_own(tmp_path):
    command.main(["--no-launch"])
    command.main(["--no-launch", "--solutions"])
    source = (ROOT / "notebooks/5-homework.ipynb").read_bytes()
    assert (tmp_path / "widget2048-solutions/5-homework.ipynb").read_bytes() == source
    assert b"SOLUTION" not in (tmp_path / "widget2048-notebooks/5-homework.ipynb").read_bytes()


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("", "widget2048-notebooks", ""),
        ("--port 9999", "widget2048-notebooks", "--port 9999"),
        ("--port 9999 lab", "lab", "--port 9999"),
        ("--custom-css lab", "lab", "--custom-css"),
        ("-y lab --ip 127.0.0.1", "lab", "-y --ip 127.0.0.1"),
        ("--no-browser lab --port=9999", "lab", "--no-browser --port=9999"),
    ],
)
def test_other_options_go_to_jupyter(launches, line, folder, options):
    command.main(line.split())
    assert launches == [(folder, options.split())]


@pytest.mark.parametrize(
    ("platform", "python"), [("linux", "'my env/python'"), ("win32", '"my env/python"')]
)
def test_without_jupyterlab_it_says_what_to_install(monkeypatch, capsys, platform, python):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    monkeypatch.setattr(sys, "executable", "my env/python")
    monkeypatch.setattr(sys, "platform", platform)
    assert command.main([]) == 1
    assert f"{python} -m pip install jupyterlab" in capsys.readouterr().err


def test_the_version_is_printed_and_nothing_is_copied(capsys, launches):
    with pytest.raises(SystemExit, match="0"):
        command.main(["--version"])
    assert (capsys.readouterr().out, os.listdir(), launches) == (
        f"widget2048 {__version__}\n",
        [],
        [],
    )


def test_bad_arguments(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert command.main(["file"]) == 1
    assert "cannot write to file" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        command.main(["--no-launch", "--solution"])
    assert os.listdir() == ["file"]
