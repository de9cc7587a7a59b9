"""Gives fresh games a fixed seed while nbval runs, and keeps it from a player's saved game."""

import tempfile
from pathlib import Path

import pytest

SCRATCH = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
START_UP = Path(SCRATCH.name, "start_up.py")
START_UP.write_text(
    f"import os, tempfile\nos.chdir(tempfile.mkdtemp(dir={SCRATCH.name!r}))\ndel os, tempfile\n",
    encoding="utf-8",
)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    # nbval starts the kernel in here, and no other test should see the variables.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIDGET2048_SEED", "2048")
        patch.setenv("PYTHONSTARTUP", str(START_UP))
        return (yield)
