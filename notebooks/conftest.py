"""Gives the play notebook's fresh game a fixed seed while nbval runs it."""

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    # nbval starts the kernel in here, and no other test should see the variable.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIDGET2048_SEED", "2048")
        return (yield)
