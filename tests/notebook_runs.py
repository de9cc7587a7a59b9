"""Running nbval the way a maintainer does, on notebooks in a scratch folder."""

import os
import subprocess
import sys
import threading

from widget2048.course.validating import refresh as refreshing


def nbval(folder, *arguments, python=sys.executable, flag="--nbval", **env):
    command = [python, "-m", "pytest", flag, "--nbval-current-env", "-q", "--color=no"]
    return subprocess.run(
        [*command, *arguments],
        cwd=folder,
        env={**os.environ, **env},
        capture_output=True,
        text=True,
    )


def assert_passed(run):
    assert run.returncode == 0, run.stdout + run.stderr
    assert " passed" in run.stdout
    assert "skipped" not in run.stdout


def assert_cell_failed(run):
    assert run.returncode == 1, run.stdout + run.stderr
    assert "Notebook cell execution failed" in run.stdout


def refresh(path):
    """Store a notebook's outputs, and say whether they have changed."""
    result = refreshing.refresh(path, threading.Event())
    assert result.word != "FAILED", result.detail
    return result.word == "refreshed"
