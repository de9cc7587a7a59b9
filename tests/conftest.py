import matplotlib
import pytest
from hypothesis import HealthCheck, settings

from widget2048.model import guarded_slide
from widget2048.teaching.canvas import game_canvas
from widget2048.teaching.checking import trial
from widget2048.teaching.stepping.recording import recorder
from widget2048.values import copies

SLOW_LESSONS = ("5-", "6-", "7-", "8-", "9-", "10-", "11-")

matplotlib.use("agg")  # or a plot opens a window on Windows and macOS

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the browser tests and slow ones")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")
        if item.path.name.startswith(SLOW_LESSONS):
            item.add_marker("slow")
    if not config.getoption("--slow"):
        slow = [x for x in items if x.get_closest_marker("slow") or x.get_closest_marker("browser")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


@pytest.fixture(autouse=True)
def small_budgets(request, monkeypatch):
    """An endless loop ends the same way under any budget, so only one test waits for ours."""
    if not request.node.get_closest_marker("real_budgets"):
        monkeypatch.setattr(trial, "RESERVE_LINES", 10_000)
        monkeypatch.setattr(trial, "MAX_RUNAWAYS", 2)
        monkeypatch.setattr(recorder, "LIMITS", recorder.LIMITS._replace(lines=20_000))
        monkeypatch.setattr(recorder, "MAX_FOLLOWED", 700)
        monkeypatch.setattr(game_canvas, "LINES_PER_CALL", 20_000)
        monkeypatch.setattr(copies, "MAX_YIELDED", 20_000)
        monkeypatch.setattr(guarded_slide, "LINES_PER_ROW", 10_000)
        monkeypatch.setattr(guarded_slide, "RESERVE_LINES", 10_000)
